"""Whole games: one scripted, and others at random, with changes by hand among the commands."""

import contextlib
import random

import pytest

from rules_engine.assist.generate import generate_for
from rules_engine.battle import state
from rules_engine.battle.commands import EndOnTime, OverrideUnit
from rules_engine.battle.engine import replay
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.battle.random_play import random_command
from rules_engine.combat.roller import RandomDice
from rules_engine.formats.game_data import read_game_data
from rules_engine.rulesets.playtest6.battle.rules import BATTLE
from tests.battle.playing import Table, play_at_random
from tests.rulesets.playtest6.battle.playing import (
    CANNON,
    GUN,
    Game,
    hero,
    setup_from,
    setup_of,
    start,
    starter_report,
    truck,
    unit,
)
from tests.rulesets.playtest6.combat.making import models, vehicle


def starters(points=500, mission="dawn-of-war", players=2):
    names = ("lamplighter-companies", "drowned-court") * 2
    return setup_from([starter_report(f"{n}-{points}") for n in names[:players]], points, mission)


def menagerie(mission="dawn-of-war"):
    """Two armies of all that the starters lack."""

    def army(side):
        powers = [("Ward", "Modify\nThe unit is Fearless (2) until later.")]
        wave = "Wave: 9 4 - Assault D6, Shock Wave, Psychic"
        bombs = ("Bomb: - 5 4 Bomb 1, Blast", "Fire: - 5 4 Bomb 1, Inferno, One Shot")
        titan = "Titan, Super-heavy, Structure Points (2), Void Shields (2)"
        beast = {"type": "Gargantuan Creature", "W": 4, "T": 6}
        return [
            hero(f"{side} seer", "Force weapon", wave, rules="Psyker (2), Repair", powers=powers),
            unit(
                f"{side} mob", models(4, GUN, rules="Rage, Overwatch, Random Movement, Hit & Run")
            ),
            unit(
                f"{side} jets", models(3, "24 4 - Heavy 1, Rail, Entangling", type="Jet Pack", W=2)
            ),
            unit(f"{side} spies", models(3, "Flamer", rules="Infiltration, Cold-blooded, Beacon")),
            truck(f"{side} tank", "Tank, Open-topped", "Smoke Launchers, Scouts"),
            unit(f"{side} jet", vehicle("Flyer", *bombs, rules="Rapid Insertion"), capacity=6),
            unit(f"{side} titan", vehicle("Walker", CANNON, GUN, rules=titan, WS=3, S=9, I=2, A=2)),
            unit(f"{side} beast", models(1, "24 * 4 Assault 1, Barrage", **beast)),
        ]

    return setup_of(army("Red"), army("Blue"), mission=mission)


def generated(shared, name, seed, points=600):
    path = shared / "data" / "systems" / f"{name}.zip"
    [data] = read_game_data([(path.name, path.read_bytes())])
    generator = random.Random(seed)
    factions = generator.choices(data.factions, k=2)
    armies = [generate_for(data, faction.id, points, generator) for faction in factions]
    return setup_from([army.report for army in armies], points)


def meddle(setup, seed, real_dice=False):
    """Random play, in which any unit may be put in any state at any moment."""
    generator = random.Random(seed)
    played = Table(setup, BATTLE, None if real_dice else RandomDice(generator))
    for _ in range(20_000):
        game = played.game
        if game.over:
            break
        if generator.random() < 0.06:
            piece = generator.choice(game.units(place=None) + list(setup.pieces)[:3])
            changes = {
                "wounds": tuple(generator.choice((0, n)) for n in game.full_wounds(piece)),
                "conditions": tuple(generator.sample(BATTLE.conditions, generator.randint(0, 2))),
                "place": generator.choice(("table", "table", "reserve", "gone")),
            }
            with contextlib.suppress(RefusedCommand):
                played.send(OverrideUnit(0, piece, **dict([generator.choice([*changes.items()])])))
        else:
            played.send(random_command(played.engine, played.battle, generator))
        for piece in setup.pieces:
            BATTLE.unit_notes(played.game, piece)
        if played.prompt and played.prompt.preview:
            played.prompt.preview(played.prompt.defaults)
    assert replay(played.events) == played.battle.state
    return played


@pytest.mark.rule("game-cycle", "victory", "annihilation", "seize-ground", "dawn-of-war")
def test_a_scripted_game_reaches_the_score_worked_out_by_hand():
    ada = [unit("Reds", models(2, GUN), points=60, scoring=True), unit("Gunner", models(1, CANNON))]
    bo = [unit("Blues", models(2, GUN, Sv="3+"), points=101), truck()]
    game = start(ada, bo).to("Shooting")
    game.do("shoot", "Gunner", "Truck", dice=[2, 1, 5])  # Hit, penetrated, wrecked: 1 kill point.
    game.do("shoot", "Reds", "Blues", dice=[2, 2, 4, 1, 1, 3, 4])  # One dies; 7 passes.
    game.to("Shooting", 1).do("shoot", "Blues", "Gunner", dice=[6, 6]).agree()  # 1 kill point.
    game.to("Movement", 0, 2, until="objectives")
    game.say("objectives", **{"objective 1": ["Reds"]})  # 3 points, now and in cycles 3 to 6.
    game.to("Shooting", 0, 2).do("shoot", "Reds", "Blues", dice=[6, 6, 6, 1, 2])  # 101 / 50: 3.
    game.to("Movement", 0, 7)  # The objective counts double at the end: 6.
    assert (game.game.round, game.score) == (6, (1 + 3 + 5 * 3 + 6, 1))
    assert game.game.get(state.WINNERS) == (0,)


@pytest.mark.parametrize(
    ("setup", "real_dice"),
    [(starters, False), (starters, True), (lambda: starters(500, "eye-of-the-storm", 3), False)],
)
def test_random_games_end_and_replay(setup, real_dice):
    assert play_at_random(setup(), BATTLE, 1, real_dice=real_dice).game.round >= 5


@pytest.mark.parametrize("name", ["wh40k-5e", "wh40k-7e"])
def test_random_games_with_community_data_end_and_replay(shared, name):
    assert play_at_random(generated(shared, name, 2), BATTLE, 2).game.round == 6


def test_no_change_by_hand_stops_a_game():
    assert meddle(menagerie(), 3).game.over


def test_a_game_can_be_ended_before_its_first_turn():
    game = Game(starters())
    game.send(EndOnTime(1))
    assert (game.game.over, game.score) == (True, (0, 0))

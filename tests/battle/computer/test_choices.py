"""What the hard level does in small positions on a bare table, in Ada's first turn."""

import random
from dataclasses import replace

import pytest

from rules_engine.battle.commands import Act, Answer
from rules_engine.battle.computer.player import next_command
from rules_engine.battle.computer.temperament import TEMPERAMENTS
from rules_engine.battle.computer.trials import engine_for, steps
from rules_engine.battle.computer.view import View
from rules_engine.battle.engine import Battle, Engine
from rules_engine.battle.geometry.layouts import outline
from rules_engine.battle.geometry.maps import Map, dump_map
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.board import board_of
from rules_engine.battle.measuring.table import MeasuringTable
from rules_engine.combat.roller import RandomDice
from rules_engine.rulesets.playtest6.battle import keys as own_keys
from rules_engine.rulesets.playtest6.battle.rules import BATTLE
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase
from tests.rulesets.playtest6.battle.playing import CANNON, GUN, setup_of, unit
from tests.rulesets.playtest6.combat.making import models, vehicle

FAR_AWAY = ((70, 2),)
TANK = unit("Tank", vehicle("Tank", Front=12, Side=12, Rear=12), points=100)
MOB = unit("Mob", models(10), points=100)


class Position:
    def __init__(self, ada, bo, at, objectives=FAR_AWAY, terrain=()):
        """`at` gives each unit's place; its models stand in a row from there."""
        features = [BATTLE.tabletop.feature(k, outline(k, size, x, y)) for k, size, x, y in terrain]
        layout = {"map": dump_map(Map(features=tuple(features)))}
        setup = replace(setup_of(ada, bo), table="measuring", layout=layout)
        self.engine = Engine(setup, BATTLE, MeasuringTable(), luck=False)
        self.dice, self.tried, self.calls = RandomDice(random.Random(1)), set(), []
        step = self.engine.start(self.dice)
        while prompt := step.prompt:
            answers = {"first": "0"} if prompt.key == "first" else {}
            step = self.engine.execute(step.battle, Answer(prompt.player, answers), self.dice)
        state = {**step.battle.state, keys.OBJECTIVES.path(): objectives}
        state[own_keys.OBJECTIVES.path()] = len(objectives)
        for name, (x, y) in at.items():
            row = range(setup.pieces[name].side.count)
            state[keys.AT.path(name)] = tuple((x + 1.2 * n, y, 270, 0) for n in row)
        self.battle = Battle(state)

    @property
    def game(self):
        return self.engine.game(self.battle)

    def play(self, phase):
        while self.game.phase == phase and self.game.active == 0:
            prompt = self.engine.prompt(self.battle)
            player = prompt.player if prompt else 0
            command = next_command(self.engine, self.battle, player, "hard", 1, self.tried)
            self.calls += [command.call] if isinstance(command, Act) else []
            self.battle = self.engine.execute(self.battle, command, self.dice).battle
        return self

    def did(self, name):
        return [call[1:3] for call in self.calls if call[0] == name]

    def centre(self, name):
        return board_of(self.game).standing(name).centre


def test_the_unit_that_scores_goes_for_the_objective():
    ada = [unit("Guards", models(3)), unit("Troops", models(3), scoring=True)]
    at = {"Guards": (20, 40), "Troops": (40, 40), "Mob": (50, 2)}
    position = Position(ada, [MOB], at, objectives=((32, 35),)).play("Movement")
    assert position.centre("Troops") == pytest.approx((32, 35), abs=3)


def test_two_units_take_two_objectives():
    ada = [unit(name, models(3), scoring=True) for name in ("Left", "Right")]
    at = {"Left": (30, 40), "Right": (36, 40), "Mob": (50, 2)}
    position = Position(ada, [MOB], at, objectives=((23, 38), (38, 35))).play("Movement")
    assert position.centre("Left") == pytest.approx((23, 38), abs=3.5)
    assert position.centre("Right") == pytest.approx((38, 35), abs=3.5)


def test_each_weapon_is_fired_at_what_it_can_hurt():
    ada = [unit("Rifles", models(5, GUN)), unit("Gunner", models(1, CANNON))]
    at = {"Rifles": (20, 36), "Gunner": (40, 40), "Tank": (22, 20), "Mob": (30, 18)}
    position = Position(ada, [TANK, MOB], at, objectives=()).play("Movement").play("Shooting")
    assert sorted(position.did("shoot")) == [("Gunner", "Tank"), ("Rifles", "Mob")]


def test_a_heavy_weapon_with_a_target_stands_still():
    at = {"Gunner": (30, 40), "Tank": (30, 10)}
    position = Position([unit("Gunner", models(1, CANNON))], [TANK], at, objectives=())
    assert position.play("Movement").did("move") == []


@pytest.mark.parametrize(("attacks", "assaults"), [((4, 1), True), ((1, 4), False)])
def test_it_assaults_only_what_it_should_beat(attacks, assaults):
    own, other = (models(5, A=number, Sv=f"{7 - number}+") for number in attacks)
    at = {"Reds": (30, 30), "Blues": (30, 24)}
    position = Position([unit("Reds", own)], [unit("Blues", other)], at, objectives=())
    assert position.play("Movement").did("assault") == [("Reds", "Blues")] * assaults


def test_unarmed_troops_under_fire_take_cover():
    at, wood = {"Reds": (30, 40), "Blues": (30, 10)}, ("wood", (10, 8), 22, 40)
    bo = [unit("Blues", models(5, "Gun: 48 4 - Assault 1", A=5))]
    position = Position([unit("Reds", models(3))], bo, at, objectives=(), terrain=[wood])
    board = board_of(position.play("Movement").game)
    assert board.cover(board.leader("Blues"), board.standing("Reds"))


def test_it_judges_distances_by_eye():
    game = Position([MOB], [TANK], {"Mob": (30, 40), "Tank": (30, 10)}).game
    true = board_of(game).distance("Mob", "Tank")
    judged = [View(game, 0, TEMPERAMENTS["hard"], seed).judge("Mob", "Tank") for seed in range(20)]
    assert true not in judged
    assert true - 6 < min(judged) < true < max(judged) < true + 6


def test_infiltrators_start_in_reserve_and_come_on_in_the_first_turn():
    spies = unit("Spies", models(2, GUN, rules="Infiltration"), scoring=True)
    engine, log = engine_for(setup_of([unit("Reds"), spies], [unit("Blues")]), BATTLE, 1), []
    for step in steps(engine, ("hard", "easy"), 1):
        log += [event.text for event in step.events]
        if engine.game(step.battle).round == 2:
            break
    assert "Spies arrives from reserve." in log


def test_it_bids_buys_and_deploys_alike_whatever_the_other_player_has_planned():
    setup = setup_of([unit("Reds", scoring=True)], [unit("Blues")])
    ada, bo = setup.armies
    plan = {"1": Basket((Purchase("its-a-trap"),)).to_document()}
    secret = replace(setup, armies=(ada, replace(bo, facts={"plan": plan})))
    engines, log = [engine_for(each, BATTLE, 1) for each in (setup, secret)], []
    for step in steps(engines[0], ("hard", "hard"), 1):
        log += [event.text for event in step.events]
        one, other = (next_command(each, step.battle, 0, "hard", 1) for each in engines)
        assert one == other
        if engines[0].game(step.battle).round:
            break
    assert {"Ada deploys.", "Bo deploys."} <= set(log)
    assert any(" and buys " in line and "nothing" not in line for line in log)

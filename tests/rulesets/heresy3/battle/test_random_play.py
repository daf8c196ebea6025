"""Random legal commands, and random overrides, must always reach the end of the game."""

import contextlib
import random
from dataclasses import replace

import pytest

from benchmarks.armies import heaviest_heresy
from rules_engine.battle.commands import EndOnTime, OverrideUnit
from rules_engine.battle.engine import replay
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.battle.random_play import random_command
from rules_engine.battle.setup import Setup
from rules_engine.combat.roller import RandomDice
from rules_engine.formats.rosters import read_roster
from rules_engine.rulesets import check
from rules_engine.rulesets.heresy3.battle.rules import BATTLE
from tests.battle.playing import Table, play_at_random
from tests.formats.codex.building import Army
from tests.rulesets.heresy3.test_units_in_combat import CODEX, FOLDER


def setup_of(*reports, limit=1000, mission="heart"):
    armies = tuple(r.ruleset.army(r, p, ("Ann", "Bob")[p]) for p, r in enumerate(reports))
    return Setup("heresy3", armies, limit, mission)


def starter_report():
    name = "cinder-march-levy-1000.ros"
    reading = read_roster(name, (FOLDER / "armies" / name).read_bytes(), [Army(CODEX).data])
    return check(reading.roster, reading.data)


@pytest.fixture(scope="module")
def starters():
    report = starter_report()
    return setup_of(report, report)


def play_with_overrides(setup, seed, real_dice=False):
    generator = random.Random(seed)
    table = Table(setup, BATTLE, None if real_dice else RandomDice(generator))
    while not table.game.over:
        if generator.random() < 0.15:
            unit = generator.choice(list(setup.pieces))
            full = table.game.full_wounds(unit)
            change = generator.choice(
                [
                    {"wounds": (0,) * len(full)},
                    {"wounds": full},
                    {"wounds": tuple(generator.randint(0, most) for most in full)},
                    {
                        "conditions": tuple(
                            generator.sample(BATTLE.conditions, generator.randint(0, 2))
                        )
                    },
                    {"place": generator.choice(["table", "table", "reserve", "gone"])},
                ]
            )
            with contextlib.suppress(RefusedCommand):
                table.send(OverrideUnit(0, unit, **change))
        if (prompt := table.prompt) and prompt.preview:
            prompt.preview(prompt.defaults)
        table.send(random_command(table.engine, table.battle, generator))
    assert replay(table.events) == table.battle.state
    return table


@pytest.mark.parametrize(("seed", "real_dice"), [(1, False), (2, True)])
def test_the_starter_armies_play_to_the_end(starters, seed, real_dice):
    assert play_at_random(starters, BATTLE, seed, real_dice=real_dice).game.round >= 1


def test_overrides_at_any_moment_leave_a_game_that_can_be_finished(starters):
    assert play_with_overrides(starters, 3).game.over


@pytest.mark.usefixtures("shared")
def test_armies_from_real_data_play_to_the_end():
    report = check(*heaviest_heresy())
    whole = setup_of(report, report, limit=3000)
    armies = tuple(replace(army, pieces=army.pieces[n::4]) for n, army in enumerate(whole.armies))
    assert play_at_random(replace(whole, armies=armies), BATTLE, 4).game.over


def test_time_can_be_called_before_deployment(starters):
    table = Table(starters, BATTLE, None)
    table.send(EndOnTime(0))
    assert table.log[-1] == "The battle is over. It is a draw."

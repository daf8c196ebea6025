"""The starter armies and saved rosters, as they take the field and through random games."""

import pytest

from tests.battle.playing import play_at_random
from tests.rulesets.mustering import saved
from tests.rulesets.strikes.test_data import example
from tests.rulesets.turns.armies import play_with_overrides, setup_from


def fielded(report):
    army = report.ruleset.army(report, 0, "Ada")
    return army, {piece.name: piece for piece in army.pieces}


def test_an_eleventh_roster_brings_its_attachments_and_its_holds():
    army, pieces = fielded(example("eleventh"))
    assert pieces["Orchard Reeve"].attached_to in [piece.id for piece in army.pieces]
    assert pieces["Harvest Wain"].facts["hold"] == "12 Infantry models"


def test_a_ninth_roster_brings_its_command_points_and_its_psykers():
    army, pieces = fielded(example("ninth"))
    assert (army.facts["cp"], pieces["Resonant"].facts["casts"]) == (6, 1)
    assert (pieces["Ringers 1"].facts["secures"], pieces["Resonant"].facts["secures"]) == (1, 0)


def test_powers_and_ways_of_deploying_are_read_from_game_data(shared):
    _, pieces = fielded(saved(shared, "9e-craftworlds-2000"))
    seer = pieces["Eldrad Ulthran"].facts
    assert (seer["casts"], seer["denies"], len(seer["powers"])) == (3, 2, 3)
    assert pieces["Rangers 1"].facts["infiltrates"]
    assert pieces["Baharroth"].facts["arrives"]


@pytest.mark.parametrize("key", ["ninth", "eleventh"])
def test_starter_armies_play_to_the_end_whatever_is_overridden(key):
    report = example(key)
    assert play_with_overrides(setup_from(report, report), report.ruleset.battle, 1).game.round == 5


@pytest.mark.parametrize("name", ["9e-tyranids-450", "10e-tyranids-420"])
def test_saved_rosters_play_to_the_end_with_real_dice(shared, name):
    report = saved(shared, name)
    played = play_at_random(setup_from(report, report), report.ruleset.battle, 1, real_dice=True)
    assert played.game.round == 5

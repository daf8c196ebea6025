"""Points add up, every weapon is carried and no unit is empty, on a seeded sample of all data."""

import random

import pytest

from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.relink import relink
from tests.roster.units.armies import game
from tests.roster.units.sweep import equipped, faults, root_entries
from tests.roster.units.test_inference import STARTERS


def sample_faults(data, size):
    entries = root_entries(data)
    chosen = random.Random(1).sample(entries, min(size, len(entries)))
    return [
        fault
        for seed, (catalogue_id, option) in enumerate(chosen)
        for fault in faults(equipped(data, catalogue_id, option, seed, clicks=6))
    ]


@pytest.mark.parametrize("system", ["wh40k-5e", "wh40k-7e", "wh40k-9e", "wh40k-11e", "heresy-3e"])
def test_community_data_with_random_options(shared, system):
    assert sample_faults(game(shared / "data" / "systems" / f"{system}.zip"), 40) == []


def test_starters_with_random_options():
    assert sample_faults(game(STARTERS), 40) == []


@pytest.mark.parametrize("case", ["7e-necrons-1845", "8e-tau-empire-1981", "10e-orks-995"])
def test_saved_rosters(shared, case):
    folder = shared / "data" / "rosters" / case
    data, file = game(folder / "data.zip"), next(folder.glob("roster.*"))
    roster = relink(read_saved_roster(file.name, file.read_bytes()).roster, data)
    selections = evaluate(roster, data).selections
    assert selections
    assert [fault for top in selections for fault in faults(top)] == []

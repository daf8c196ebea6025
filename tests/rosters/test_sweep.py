"""A seeded sample of scripts/sweep_entries.py, which takes every entry of every faction."""

import random

import pytest

from rules_engine.formats.game_data import read_game_data
from tests.rosters.sweeping import Sweep

SYSTEMS = ["wh40k-5e", "wh40k-7e", "wh40k-9e", "wh40k-11e", "heresy-3e"]
OLDER = ["8e-necrons-785", "10e-tyranids-420"]


@pytest.mark.parametrize(
    "path",
    [*(f"systems/{name}.zip" for name in SYSTEMS), *(f"rosters/{r}/data.zip" for r in OLDER)],
)
def test_root_entries_are_added_with_their_defaults_and_drawn(shared, path):
    chance = random.Random(path)
    data = read_game_data([("data.zip", (shared / "data" / path).read_bytes())])[0]
    sweep = Sweep(data, chance.choice(data.factions).id)
    for option in chance.sample(sweep.entries, min(10, len(sweep.entries))):
        sweep.add_and_draw(option)

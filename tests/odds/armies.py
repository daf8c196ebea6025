"""The example armies, with or without a database."""

from functools import cache
from pathlib import Path

import rules_engine
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster.relink import relink

STARTERS = Path(rules_engine.__file__).parent / "starters"
RULESETS = ("playtest6", "ninth", "eleventh", "heresy3")


@cache
def example(ruleset, place=0):
    """One of a ruleset's example armies, and its data."""
    folder = STARTERS / ruleset
    (data,) = read_game_data([(file.name, file.read_bytes()) for file in folder.glob("*.yaml")])
    file = sorted(folder.glob("armies/*.ros"))[place]
    return relink(read_saved_roster(file.name, file.read_bytes()).roster, data), data


def saved_example(owner, ruleset, name, place=0):
    from listbuilder.rosters import services, starting

    key = sorted((STARTERS / ruleset).glob("armies/*.ros"))[place].stem
    record = starting.copy_example(owner, starting.examples()[key])
    services.rename(record, record.version, name)
    return record

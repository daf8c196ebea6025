"""The tables that a battle can be played on, by the name in its setup."""

from __future__ import annotations

from rules_engine.battle.table import AskingTable, Table

ASKING, MEASURING = "asking", "measuring"


def table_named(name: str) -> Table:
    if name != MEASURING:
        return AskingTable()
    # Imported here so that only those who measure pay for loading Shapely.
    from rules_engine.battle.measuring.table import MeasuringTable

    return MeasuringTable()

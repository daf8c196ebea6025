"""A model's characteristics at the wounds that it has left."""

from __future__ import annotations

import re

from rules_engine.combat.sides import Models, Stats

_NUMBER = re.compile(r"\d{1,4}")


def _first_number(text: str) -> int:
    found = _NUMBER.search(text)
    return int(found[0]) if found else 1


def printed_wounds(models: Models) -> int:
    return _first_number(models.stats.get("W", ""))


def fewest_wounds(row: Stats) -> int:
    """The lower end of a row's `4-6` or `7+`."""
    return min(map(int, _NUMBER.findall(row.get("remaining", ""))), default=1)


def stats_at(models: Models, left: int | None) -> Stats:
    """`left` is None for an unhurt model."""
    if not models.track:
        return models.stats
    rows = sorted(models.track, key=fewest_wounds, reverse=True)
    row = next((row for row in rows if left is None or fewest_wounds(row) <= left), rows[-1])
    return {**models.stats, **row}

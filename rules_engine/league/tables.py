"""Which game is played on which table."""

from collections.abc import Sequence
from random import Random

from rules_engine.league.history import History
from rules_engine.league.matching import cheapest_pairs
from rules_engine.league.model import Game

_LUCK = 2**20


def seat(
    round_number: int, pairs: Sequence[tuple[str, str]], history: History | None = None
) -> list[Game]:
    """Games in table order. The first pair has table 1, unless `history` is given.

    Then games move, as little as they can, to tables that their players have not had.
    """
    numbers = _fresh_tables(pairs, history) if history else range(1, len(pairs) + 1)
    return [
        Game(round_number, a, b, table=table)
        for table, (a, b) in sorted(zip(numbers, pairs, strict=True))
    ]


def _fresh_tables(pairs: Sequence[tuple[str, str]], history: History) -> list[int]:
    count, luck = len(pairs), Random(0)
    costs = {}
    for place, (a, b) in enumerate(pairs):
        visits = history.tables[a] + history.tables[b]
        reach = len(visits) + 2
        for table in range(max(place - reach, 0), min(place + reach + 1, count)):
            moved = (table - place) ** 2
            costs[place, count + table] = visits[table + 1], moved, luck.randrange(_LUCK)
    return [node - count + 1 for _, node in cheapest_pairs(2 * count, costs)]

"""The columns of a chart of results, placed in percentages so that it fits any width."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from listbuilder.odds.wording import percent

Chances = Mapping[int, float]

MOST_COLUMNS = 21
ROOMY_COLUMNS = 9
_TOP, _BASE = 24, 174
_WORTH_SHOWING = 0.0005


@dataclass(frozen=True)
class Column:
    label: str
    exactly: float
    at_least: float
    is_rolled: bool
    left: float
    width: float

    @property
    def middle(self) -> float:
        return round(self.left + self.width / 2, 2)

    @property
    def caption(self) -> str:
        return percent(self.at_least, 0).removesuffix("%")

    @property
    def bars(self) -> list[tuple[str, float, float]]:
        """The class, top and height of each."""
        heights = (("at-least", self.at_least), ("exactly", self.exactly))
        return [
            (name, round(_BASE - height, 1), round(height, 1))
            for name, chance in heights
            for height in [chance * (_BASE - _TOP)]
        ]

    @property
    def caption_at(self) -> float:
        return round(self.bars[0][1] - 5, 1)


def span(spreads: Sequence[Chances], rolled: Sequence[int] = ()) -> range:
    """The results to draw, the same for charts that are compared; its step is a column's width."""
    likely = [n for spread in spreads for n, chance in spread.items() if chance >= _WORTH_SHOWING]
    possible = max(n for spread in spreads for n in spread)
    first, last = min(*likely, *rolled, possible), max(*likely, *rolled, min(possible, 5))
    first = 0 if last < MOST_COLUMNS else first
    return range(first, last + 1, math.ceil((last + 1 - first) / MOST_COLUMNS))


def columns(spread: Chances, shown: range, rolled: int | None = None) -> list[Column]:
    found, pitch = [], 100 / len(shown)
    for place, low in enumerate(shown):
        high = min(low + shown.step, shown.stop) - 1
        found.append(
            Column(
                f"{low}–{high}" if high > low else str(low),
                sum(chance for n, chance in spread.items() if low <= n <= high),
                min(1.0, sum(chance for n, chance in spread.items() if n >= low)),
                rolled is not None and low <= rolled <= high,
                round((place + 0.08) * pitch, 2),
                round(0.84 * pitch, 2),
            )
        )
    return found

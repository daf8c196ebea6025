"""The geometry of the charts and the bracket. Templates draw it as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import TypeVar

from rules_engine.league.knockout import Bracket, Match

HUES = 6
MOST_DOTS = 60
_STEPS = (10, 20, 50, 100, 200, 500, 1000)

Dot = TypeVar("Dot")


@dataclass(frozen=True)
class Series:
    name: str
    hue: int
    dots: list[tuple[str, str]]
    last: int

    @property
    def segments(self) -> list[tuple[str, str, str, str]]:
        return [(*start, *end) for start, end in pairwise(self.dots)]


@dataclass(frozen=True)
class LineChart:
    """Positions are percentages, so the chart fills any width and its text keeps its size."""

    series: list[Series]
    ticks: list[tuple[str, int]]
    start: datetime
    end: datetime


def thinned(dots: Sequence[Dot]) -> Sequence[Dot]:
    """At most `MOST_DOTS`, evenly spread, with the first and the last."""
    if len(dots) <= MOST_DOTS:
        return dots
    return [dots[n * (len(dots) - 1) // (MOST_DOTS - 1)] for n in range(MOST_DOTS)]


def over_time(lines: Sequence[tuple[str, Sequence[tuple[datetime, int]]]]) -> LineChart | None:
    """Named runs of dated values, in at most `HUES` colours. None if there is nothing to draw."""
    points = [point for _, line in lines for point in line]
    if not points:
        return None
    # Evenly spaced, so that a tournament's day is not one upright stroke beside months of league.
    moments = {at: n for n, at in enumerate(sorted({at for at, _ in points}))}
    start, end = min(moments), max(moments)
    least, most = min(value for _, value in points), max(value for _, value in points)
    step = next((size for size in _STEPS if most - least <= 5 * size), _STEPS[-1])
    low, high = least // step * step, (most // step + 1) * step

    def x(at: datetime) -> str:
        return f"{100 * moments[at] / (len(moments) - 1) if end > start else 50:.1f}%"

    def y(value: int) -> str:
        return f"{100 * (high - value) / (high - low):.1f}%"

    series = [
        Series(name, n % HUES + 1, [(x(at), y(value)) for at, value in line], line[-1][1])
        for n, (name, line) in enumerate(lines)
    ]
    return LineChart(
        series, [(y(value), value) for value in range(low, high + 1, step)], start, end
    )


BOX_WIDTH, BOX_HEIGHT, _GAP_X, _GAP_Y, _HEADING = 208, 60, 36, 16, 32


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    headings: list[tuple[int, str]]
    boxes: list[tuple[int, int, Match]]
    links: str
    """The path of the lines that lead each match to the next."""


def drawn(bracket: Bracket) -> Drawing:
    headings, boxes, links = [], [], []
    for column, stage in enumerate(bracket.stages):
        x, pitch = column * (BOX_WIDTH + _GAP_X) + 1, (BOX_HEIGHT + _GAP_Y) * 2**column
        headings.append((x, stage.name))
        for row, match in enumerate(stage.matches):
            middle = _HEADING + pitch * row + pitch // 2 - _GAP_Y // 2
            boxes.append((x, middle - BOX_HEIGHT // 2, match))
            if len(stage.matches) > 1:
                rise = pitch // 2 * (-1 if row % 2 else 1)
                links.append(f"M{x + BOX_WIDTH} {middle}h{_GAP_X // 2}v{rise}h{_GAP_X // 2}")
    width = len(bracket.stages) * (BOX_WIDTH + _GAP_X) - _GAP_X + 2
    height = _HEADING + len(bracket.stages[0].matches) * (BOX_HEIGHT + _GAP_Y)
    return Drawing(width, height, headings, boxes, "".join(links))

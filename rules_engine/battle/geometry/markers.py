"""Blasts, templates and lines: what each touches, and where it touches most."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules_engine.battle.geometry.bases import (
    SNUG,
    Bases,
    Flags,
    Floats,
    R,
    close_to,
    direction,
    heading,
    norm,
    point_gaps,
)

_HEAD = np.linspace(-1, 1, 15)


class Marker(NamedTuple):
    """A `circle` is at x, y and `size` wide. A `template` or `line` runs from there to x2, y2."""

    shape: str
    x: float
    y: float
    x2: float
    y2: float
    size: float
    z: float = 0
    width: float = 0
    """Of a template's round end."""

    @classmethod
    def of(
        cls, shape: str, start: Floats, end: Floats, size: float, z: float = 0, width: float = 0
    ) -> Marker:
        x, y, x2, y2 = np.concatenate([start, end]).round(2).tolist()
        return cls(shape, x, y, x2, y2, size, z, width)

    def between(self, start: Floats, end: Floats) -> Marker:
        return Marker.of(self.shape, start, end, self.size, self.z, self.width)

    @property
    def start(self) -> Floats:
        return np.array([self.x, self.y])

    @property
    def end(self) -> Floats:
        return np.array([self.x2, self.y2])

    @property
    def outline(self) -> BaseGeometry:
        if self.shape == "circle":
            return shapely.Point(self.start).buffer(self.size / 2)
        return cast(BaseGeometry, _outlines([self])[0])


def _outlines(markers: Sequence[Marker]) -> NDArray[Any]:
    """Of lines, or of templates of one size: teardrops with their tips at the start."""
    first, ends = markers[0], np.array([marker[1:5] for marker in markers]).reshape(-1, 2, 2)
    if first.shape == "line":
        return np.asarray(shapely.linestrings(ends))
    radius, ways = first.width / 2, heading(ends[:, 1] - ends[:, 0])[:, None]
    turn = 90 + np.degrees(np.arcsin(radius / (first.size - radius)))
    head = ends[:, 1:] + radius * (direction(ways + turn * _HEAD) - direction(ways))
    return np.asarray(shapely.polygons(np.concatenate([ends[:, :1], head], axis=1)))


def touched(markers: Sequence[Marker], models: Bases) -> Flags:
    """For each marker, all of one shape, the models on its level that it touches."""
    if not markers or not len(models):
        return np.zeros((len(markers), len(models)), dtype=bool)
    values = np.array([marker[1:] for marker in markers], dtype=float)
    if markers[0].shape == "circle":
        under = point_gaps(values[:, :2], models) <= values[:, 4:5] / 2
    else:
        under = close_to(_outlines(markers)[:, None], models.cores(), models.rows[:, R])
    return np.asarray(under & (values[:, 5:6] == models.z))


def ranked(markers: Sequence[Marker], targets: Bases, spared: Bases) -> list[Marker]:
    """Those that touch a target and none of those to be spared; first what touches most."""
    counts = touched(markers, targets).sum(axis=1)
    found = [markers[at] for at in (-counts).argsort(kind="stable").tolist() if counts[at]]
    grazes = np.asarray(touched(found, spared).any(axis=1))
    return [marker for marker, graze in zip(found, grazes, strict=True) if not graze]


def centred(targets: Bases, size: float) -> list[Marker]:
    return [Marker("circle", x, y, x, y, size, z) for x, y, _, z in targets.poses]


def circles(targets: Bases, size: float) -> list[Marker]:
    """Over each model, between neighbours, and overlapping each from every side."""
    first, second = np.nonzero(np.triu(norm(targets.xy[:, None] - targets.xy) < size + 1, 1))
    ring = direction(np.arange(6) * 60.0) * size / 2
    points = [(targets.xy[first] + targets.xy[second]) / 2, *(targets.xy + out for out in ring)]
    heights = np.concatenate([targets.z[first], *[targets.z] * len(ring)]).tolist()
    rows = zip(np.concatenate(points).round(2).tolist(), heights, strict=True)
    return [*centred(targets, size), *(Marker("circle", x, y, x, y, size, z) for (x, y), z in rows)]


def touching(last: Marker, number: int = 24, turned: float = 0) -> list[Marker]:
    """Circles that touch another, evenly spaced round it."""
    points = last.start + direction(np.arange(number) * 360 / number + turned) * last.size
    return [last.between(point, point) for point in points]


def rim_towards(firer: Bases, point: Floats) -> tuple[Floats, Floats]:
    """Just outside one model on the way to a point, and that direction."""
    out = direction(heading(point - firer.xy[0]))
    return firer.xy[0] + out * (float(firer.extent(out)[0]) + SNUG), out


def templates(
    firer: Bases, targets: Bases, size: float, width: float, reach: float
) -> list[Marker]:
    """At each target, with the tip at the firer or up to `reach` from it."""
    found = []
    for point, z in zip(targets.xy, targets.z.tolist(), strict=True):
        rim, out = rim_towards(firer, point)
        away = float(norm(point - rim))
        for tip in {min(reach - SNUG, max(0.0, away - size * share)): 0 for share in (0.8, 0.4, 9)}:
            start = rim + out * tip
            found.append(Marker.of("template", start, start + out * size, size, z, width))
    return found


def lines(firer: Bases, targets: Bases, size: float) -> list[Marker]:
    """Through each target: on past the farthest, or else only as far as that one."""
    found, farthest = [], float(norm(targets.xy - firer.xy).max(initial=0))
    for point, z in zip(targets.xy, targets.z.tolist(), strict=True):
        rim, out = rim_towards(firer, point)
        for length in (farthest, float(norm(point - rim))):
            found.append(Marker.of("line", rim, rim + out * min(size, length), size, z))
    return found

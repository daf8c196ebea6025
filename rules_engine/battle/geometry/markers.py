"""Blasts, templates and lines: what each touches, and where it touches most."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules_engine.battle.geometry.bases import (
    Bases,
    Flags,
    Floats,
    R,
    close_to,
    direction,
    norm,
    point_gaps,
)

_ROUND_END = 1 / 3
"""The width of a template's round end, as a share of its length."""


class Marker(NamedTuple):
    """A `circle` is at x, y and `size` wide. A `template` or `line` runs from there to x2, y2."""

    shape: str
    x: float
    y: float
    x2: float
    y2: float
    size: float
    z: float = 0

    @classmethod
    def of(cls, shape: str, start: Floats, end: Floats, size: float, z: float = 0) -> Marker:
        x, y, x2, y2 = np.concatenate([start, end]).round(2).tolist()
        return cls(shape, x, y, x2, y2, size, z)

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
        if self.shape == "line":
            return shapely.LineString([self.start, self.end])
        centre = self.end + (self.start - self.end) * _ROUND_END / 2
        head = shapely.Point(centre).buffer(self.size * _ROUND_END / 2)
        return head.union(shapely.Point(self.start)).convex_hull


def touched(markers: Sequence[Marker], models: Bases) -> Flags:
    """For each marker, all of one shape, the models on its level that it touches."""
    if not markers or not len(models):
        return np.zeros((len(markers), len(models)), dtype=bool)
    values = np.array([marker[1:] for marker in markers], dtype=float)
    if markers[0].shape == "circle":
        under = point_gaps(values[:, :2], models) <= values[:, 4:5] / 2
    else:
        outlines = np.array([marker.outline for marker in markers], dtype=object)
        under = close_to(outlines[:, None], models.cores(), models.rows[:, R])
    return np.asarray(under & (values[:, 5:] == models.z))


def best(markers: Sequence[Marker], targets: Bases, spared: Bases) -> Marker | None:
    """The first that touches most targets: at least one, and none of those to be spared."""
    counts = touched(markers, targets).sum(axis=1) * ~touched(markers, spared).any(axis=1)
    return markers[int(counts.argmax())] if counts.any() else None


def circles(targets: Bases, size: float) -> list[Marker]:
    """Over each model, between neighbours, and overlapping each from every side."""
    first, second = np.nonzero(np.triu(norm(targets.xy[:, None] - targets.xy) < size + 1))
    order = (first != second).argsort(kind="stable")
    first, second = first[order], second[order]
    ring = direction(np.arange(6) * 60.0) * size / 2
    points = [(targets.xy[first] + targets.xy[second]) / 2, *(targets.xy + out for out in ring)]
    heights = np.concatenate([targets.z[first], *[targets.z] * len(ring)]).tolist()
    rows = zip(np.concatenate(points).round(2).tolist(), heights, strict=True)
    return [Marker("circle", x, y, x, y, size, z) for (x, y), z in rows]


def touching(last: Marker) -> list[Marker]:
    """Circles that touch another."""
    points = last.start + direction(np.arange(24) * 15.0) * last.size
    return [Marker.of("circle", point, point, last.size, last.z) for point in points]


def rays(shape: str, firers: Bases, targets: Bases, size: float, reach: float) -> list[Marker]:
    """From each firer at each target. A template's tip may be up to `reach` from the firer."""
    found = []
    for firer in range(len(firers)):
        for point, z in zip(targets.xy, targets.z.tolist(), strict=True):
            away = max(float(norm(point - firers.xy[firer])), 1e-6)
            out = (point - firers.xy[firer]) / away
            rim = float(firers[firer].extent(out)[0]) + 0.05
            for tip in dict.fromkeys((0.0, min(reach, max(0.0, away - rim - size * 0.6)))):
                start = firers.xy[firer] + out * (rim + tip)
                length = size if shape == "template" else min(size, away + 6)
                found.append(Marker.of(shape, start, start + out * length, size, z))
    return found

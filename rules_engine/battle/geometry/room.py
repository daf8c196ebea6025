"""Where a model may stand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules_engine.battle.geometry.bases import (
    Bases,
    Flags,
    Floats,
    R,
    distances,
    gaps,
    linked,
    norm,
    overlapping,
)
from rules_engine.battle.geometry.terrain import Terrain

ROUNDING = 0.01


@cache
def lattice(rings: int) -> Floats:
    """Points one apart within so many of the origin, the nearest first."""
    row, column = np.mgrid[-2 * rings : 2 * rings + 1, -2 * rings : 2 * rings + 1].reshape(2, -1)
    points = np.column_stack([column + row / 2, row * 3**0.5 / 2])
    points = points[norm(points) <= rings + 1e-9]
    return points[norm(points).round(6).argsort(kind="stable")]


@dataclass(frozen=True)
class Spacing:
    """A ruleset's distances within a unit."""

    coherency: float
    stacked: float
    """Between two models of which one stands over the other, a level up."""
    level: float

    def distances(self, these: Bases, those: Bases) -> Floats:
        return distances(these, those, self.stacked, self.level)

    def links(self, these: Bases, those: Bases) -> Flags:
        return self.distances(these, those) <= self.coherency + 1e-6

    def strays(self, unit: Bases) -> Flags:
        """The models outside the largest chain."""
        links, left = self.links(unit, unit), np.ones(len(unit), dtype=bool)
        largest = ~left
        while left.sum() > largest.sum():
            chain = linked(links, [int(left.argmax())])
            left, largest = left & ~chain, max(largest, chain, key=np.count_nonzero)
        return ~largest


@dataclass(frozen=True, eq=False)
class Room:
    """The table as one unit finds it."""

    terrain: Terrain
    spacing: Spacing
    others: Bases
    keep: Floats
    """How far it must stay from each of the others."""
    flies: bool = False
    barred: tuple[str, ...] = ()
    """Traits of terrain that it may not touch."""
    area: BaseGeometry | None = None
    """What it must be wholly within."""

    def free(self, spots: Bases) -> Flags:
        """Which of the places for one model are open to it."""
        found = np.ones(len(spots), dtype=bool)
        for _, fails in self._tests(spots) if len(spots) else ():
            found &= ~fails
        return found

    def faults(self, unit: Bases) -> list[str]:
        """Why each model cannot stand where it is; empty if it can."""
        found = [""] * len(unit)
        for alike in kinds(unit):
            for reason, fails in self._tests(unit[alike]):
                for at in np.flatnonzero(alike)[fails]:
                    found[at] = found[at] or reason
        crowded = overlapping(unit, unit).sum(axis=1) > 1
        strays = self.spacing.strays(unit)
        apart = f'is more than {self.spacing.coherency:g}" from the rest of its unit'
        return [
            reason or "stands on another model" * bool(crowded[at]) or apart * bool(strays[at])
            for at, reason in enumerate(found)
        ]

    def _tests(self, spots: Bases) -> Iterator[tuple[str, Flags]]:
        terrain, raised = self.terrain, spots.z > 0
        yield "is off the table", terrain.to_edge(spots) < 0
        if self.area is not None:
            yield "is outside the area where it may be set up", ~inside(self.area, spots)
        yield "is in impassable terrain", terrain.meets(spots, ("impassable",)) & ~raised
        if raised.any():
            yield "has no floor under it", raised & (terrain.floor_under(spots, self.flies) < 0)
        if self.barred:
            yield f"is in {' or '.join(self.barred)} terrain", terrain.meets(spots, self.barred)
        margin = self.keep + spots.outer[0]
        near = self.others.near(spots.xy.min(axis=0), spots.xy.max(axis=0), margin)
        if near.any():
            others, keep = self.others[near], self.keep[near]
            between, level = gaps(spots, others), spots.z[:, None] == others.z
            yield "stands on another model", ((between < 0) & level).any(axis=1)
            close = ((between < keep - 1e-6) & level).any(axis=1)
            yield f'is within {keep.max():g}" of an enemy', close


def kinds(unit: Bases) -> list[Flags]:
    """The unit's models, by size."""
    sizes = unit.outer + 1000 * unit.inner
    return [sizes == size for size in dict.fromkeys(sizes.tolist())]


def inside(area: BaseGeometry, spots: Bases) -> Flags:
    """Which models, all of one size, are wholly within an area."""
    shrunk = area.buffer(ROUNDING - spots.rows[0, R])
    shapely.prepare(shrunk)
    if spots.is_round:
        return np.asarray(shapely.contains_xy(shrunk, spots.xy))
    corners = spots.corners()
    found = np.asarray(shapely.contains_xy(shrunk, corners[..., 0], corners[..., 1]).all(axis=1))
    found[found] = shapely.contains(shrunk, spots[found].cores())
    return found

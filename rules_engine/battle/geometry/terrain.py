"""A map made ready for measuring."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules_engine.battle.geometry.bases import CONTACT, Bases, Flags, Floats, R, close_to, norm
from rules_engine.battle.geometry.figures import Point
from rules_engine.battle.geometry.maps import Feature

_AXES = np.eye(2)


def polygon_of(outline: Sequence[Point]) -> BaseGeometry:
    """An outline that crosses itself stands for all that it spans."""
    shape = Polygon(outline)
    return shape if shape.is_valid else shape.convex_hull


def outline_of(shape: BaseGeometry) -> tuple[Point, ...]:
    """Of its largest part, without holes."""
    part = max(shapely.get_parts(shape), key=lambda each: each.area)
    return tuple((x, y) for x, y in shapely.get_coordinates(part.exterior)[:-1].round(2).tolist())


class Terrain:
    def __init__(
        self, width: float, depth: float, features: Sequence[Feature], level: float
    ) -> None:
        """`level` is the height from one floor to the next."""
        self.level = level
        self.size = np.array([width, depth], dtype=float)
        self.table = shapely.box(0, 0, width, depth)
        self.features = tuple(features)
        self.shapes: NDArray[Any] = np.array([polygon_of(f.outline) for f in features], object)
        shapely.prepare(self.shapes)
        self.bounds: Floats = shapely.bounds(self.shapes).reshape(-1, 4)
        self.middles = (self.bounds[:, :2] + self.bounds[:, 2:]) / 2
        self.radii = norm(self.bounds[:, 2:] - self.middles)
        self.heights = np.array([each.height for each in features], dtype=float)
        self.covers = np.array([each.cover for each in features], dtype=int)
        self.rings = [shapely.get_coordinates(shape) for shape in self.shapes]
        self._having: dict[tuple[str, ...], Flags] = {}
        self._regions: dict[tuple[tuple[str, ...], float], BaseGeometry] = {}

    def having(self, *traits: str) -> Flags:
        """Which features have any of these traits. All that are not impassable are `rough`."""
        if traits not in self._having:
            self._having[traits] = np.array(
                [
                    any(trait in each.traits for trait in traits)
                    or ("rough" in traits and "impassable" not in each.traits)
                    for each in self.features
                ],
                dtype=bool,
            )
        return self._having[traits]

    def near(self, low: Floats, high: Floats, margin: float = 0) -> Flags:
        """Which features might be within a margin of a box."""
        inside = (self.bounds[:, :2] <= high + margin) & (self.bounds[:, 2:] >= low - margin)
        return np.asarray(inside.all(axis=1))

    def touched(self, bases: Bases) -> Flags:
        """For each model, the features that it is within: those that it touches."""
        return self.met(bases.cores(), bases.rows[:, R] + CONTACT / 4)

    def met(self, shapes: NDArray[Any], radii: Floats) -> Flags:
        return close_to(self.shapes[None], shapes[:, None], radii[:, None])

    def meets(self, bases: Bases, traits: tuple[str, ...]) -> Flags:
        """Which models, all of one size, stand partly on terrain with any of these traits."""
        if not len(bases) or not self.having(*traits).any():
            return np.zeros(len(bases), dtype=bool)
        radius = float(bases.rows[0, R])
        if bases.is_round:
            return np.asarray(shapely.contains_xy(self._region(traits, radius), bases.xy))
        return np.asarray(shapely.intersects(self._region(traits, radius), bases.cores()))

    def holds(self, points: Floats, traits: tuple[str, ...]) -> Flags:
        """Which points are on terrain with any of these traits."""
        return np.asarray(shapely.contains_xy(self._region(traits, 0), points))

    def _region(self, traits: tuple[str, ...], grown: float) -> BaseGeometry:
        if (traits, grown) not in self._regions:
            region = shapely.union_all(self.shapes[self.having(*traits)]).buffer(grown)
            shapely.prepare(region)
            self._regions[traits, grown] = region
        return self._regions[traits, grown]

    def to_edge(self, bases: Bases) -> Floats:
        """From each model to the nearest table edge; below 0 it hangs over."""
        reach = np.stack([bases.extent(axis) for axis in _AXES], axis=1)
        return np.asarray((np.minimum(bases.xy, self.size - bases.xy) - reach).min(axis=1))

    def floors(self, number: int, flies: bool) -> list[float]:
        """The heights above the ground at which a model can stand in one feature."""
        feature = self.features[number]
        if "impassable" in feature.traits:
            return [feature.height] * (flies and "roof" in feature.traits)
        return [self.level * level for level in range(1, feature.levels + 1)]

    def floor_under(self, bases: Bases, flies: bool) -> NDArray[np.int_]:
        """The feature that holds each model up at its height; -1 for none."""
        found = np.full(len(bases), -1)
        for number in np.flatnonzero(self.near(bases.xy.min(axis=0), bases.xy.max(axis=0))):
            if floors := self.floors(int(number), flies):
                over = shapely.contains_xy(self.shapes[number], bases.xy)
                found[over & np.isin(bases.z, floors)] = number
        return found

    def highest(self, point: Floats, flies: bool) -> list[float]:
        """Every height at which a model could stand at a point, from the top down."""
        under = np.flatnonzero(shapely.contains_xy(self.shapes, *point))
        return sorted({0.0, *(z for n in under for z in self.floors(int(n), flies))}, reverse=True)

"""Ready-made maps and random ones. All are fair: each piece has a twin half a turn round."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable

import shapely

from rules_engine.battle.geometry.figures import Point
from rules_engine.battle.geometry.maps import Feature, Map
from rules_engine.battle.tabletop import Tabletop

_Spot = tuple[str, float, float, float]
"""A kind of terrain, its centre and how far it is turned."""

_NATURAL = ("wood", "rocks", "crater", "grass", "marsh", "water")
_RAGGED = (1, 0.9, 1.04, 0.94, 1, 0.88, 1.03, 0.93, 0.98, 0.9)
_READY_MADE: dict[str, tuple[str, tuple[_Spot, ...]]] = {
    "farmland": (
        "Farmland",
        (("wood", 14, 14, 20), ("ruin", 46, 13, 0), ("hedge", 29, 17, 0), ("grass", 62, 18, 70),
         ("wall", 26, 8, 0)),
    ),
    "ruined-town": (
        "Ruined town",
        (("ruin", 13, 15, 0), ("ruin", 45, 16, 90), ("building", 28, 11, 0), ("crater", 62, 18, 0),
         ("barricade", 57, 9, 0), ("barricade", 28, 22, 80)),
    ),
    "no-mans-land": (
        "No man's land",
        (("crater", 14, 19, 0), ("crater", 43, 18, 40), ("wire", 27, 18, 10), ("ruin", 59, 11, 10),
         ("barricade", 22, 11, 0), ("barricade", 42, 10, 0), ("rocks", 5, 9, 60)),
    ),
    "fenland": (
        "Fenland",
        (("water", 8, 21, 30), ("marsh", 26, 18, 0), ("wood", 47, 14, -15), ("wood", 17, 7, 0),
         ("rocks", 62, 15, 20)),
    ),
}  # fmt: skip
_LARGE = ("wood", "ruin", "ruin", "wood", "building", "rocks", "crater", "grass")
_SMALL = ("wall", "barricade", "hedge", "crater", "wire")
_COVERED = 0.22
_LANE = 4.5
"""The gap between the pieces of a random map, which a tank can drive through."""
_TRIES = 200


def outline(kind: str, size: Point, x: float, y: float, degrees: float = 0) -> tuple[Point, ...]:
    """A rectangle, or for what nature made a ragged oval."""
    points: Iterable[Point] = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    if kind in _NATURAL:
        turns = (math.tau * n / len(_RAGGED) for n in range(len(_RAGGED)))
        points = ((r * math.cos(t), r * math.sin(t)) for r, t in zip(_RAGGED, turns, strict=True))
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    scaled = ((u * size[0] / 2, v * size[1] / 2) for u, v in points)
    return tuple(
        (round(x + u * cos - v * sin, 2), round(y + u * sin + v * cos, 2)) for u, v in scaled
    )


def _twins(rules: Tabletop, spot: _Spot, width: float, depth: float) -> list[Feature]:
    kind, x, y, degrees = spot
    first = outline(kind, rules.terrain[kind].size, x, y, degrees)
    second = tuple((round(width - x, 2), round(depth - y, 2)) for x, y in first)
    return [rules.feature(kind, first), rules.feature(kind, second)]


def with_twins(
    rules: Tabletop, name: str, spots: Iterable[_Spot], width: float = 72, depth: float = 48
) -> Map:
    features = tuple(each for spot in spots for each in _twins(rules, spot, width, depth))
    return Map(name, width, depth, features)


def ready_made(rules: Tabletop) -> dict[str, Map]:
    """By a key that stays the same."""
    return {key: with_twins(rules, name, spots) for key, (name, spots) in _READY_MADE.items()}


def random_map(
    rules: Tabletop, generator: random.Random, width: float = 72, depth: float = 48
) -> Map:
    """Large pieces over about a quarter of the table, and then a few small ones."""
    features: list[Feature] = []
    shapes: list[shapely.Polygon] = []
    inner = shapely.box(2, 4, width - 2, depth - 4)
    for kinds, share in ((_LARGE, _COVERED), (_SMALL, _COVERED + 0.01)):
        for _ in range(_TRIES):
            if sum(shape.area for shape in shapes) >= share * width * depth or len(shapes) > 40:
                break
            x, y = generator.uniform(0, width), generator.uniform(0, depth / 2)
            spot = (generator.choice(kinds), x, y, generator.randrange(0, 180, 15))
            pair = _twins(rules, spot, width, depth)
            first, second = (shapely.Polygon(each.outline) for each in pair)
            if (
                inner.contains(first)
                and first.distance(shapely.MultiPolygon([second, *shapes])) > _LANE
            ):
                features += pair
                shapes += [first, second]
    return Map("Random map", width, depth, tuple(features))

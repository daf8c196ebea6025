"""Ready-made maps and random ones. All are fair: each piece has a twin half a turn round."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from rules_engine.battle.geometry.figures import Point
from rules_engine.battle.geometry.maps import MOST_FEATURES, Feature, Map
from rules_engine.battle.tabletop import Tabletop

_Spot = tuple[str, float, float, float, float]
"""A kind of terrain, its centre, how far it is turned, and its size beside the usual one."""

_NATURAL = ("wood", "rocks", "crater", "grass", "marsh", "water")
_RAGGED = (1, 0.9, 1.04, 0.94, 1, 0.88, 1.03, 0.93, 0.98, 0.9)
_READY_MADE: dict[str, tuple[str, tuple[_Spot, ...]]] = {
    "farmland": (
        "Farmland",
        (("wood", 12, 15, 20, 1.45), ("ruin", 46, 13, 0, 1.15), ("grass", 63, 17, 70, 1.5),
         ("building", 27, 7, 0, 1), ("hedge", 29, 16, 0, 1.2), ("wall", 61, 6, 0, 1),
         ("wood", 26.5, 24.5, 60, 1)),
    ),
    "ruined-town": (
        "Ruined town",
        (("ruin", 12, 15, 0, 1.25), ("ruin", 46, 14, 90, 1.25), ("building", 29, 10, 0, 1.2),
         ("crater", 62, 18, 0, 1.5), ("barricade", 60, 8, 0, 1), ("ruin", 27, 23, 0, 0.85),
         ("barricade", 36, 19, 0, 0.7)),
    ),
    "no-mans-land": (
        "No man's land",
        (("crater", 13, 19, 0, 1.7), ("crater", 44, 18, 40, 1.7), ("wire", 28, 20, 10, 1.2),
         ("ruin", 60, 12, 10, 1.3), ("barricade", 42, 8, 0, 1.2), ("rocks", 7, 7, 30, 1.4),
         ("ruin", 26, 10, -10, 1.1)),
    ),
    "fenland": (
        "Fenland",
        (("water", 8, 20, 30, 1.2), ("marsh", 26, 19, 0, 1.5), ("wood", 47, 13, -15, 1.5),
         ("wood", 18, 7, 0, 1.2), ("rocks", 64, 15, 20, 1.3), ("grass", 33, 7, 10, 1)),
    ),
}  # fmt: skip
_MIX = (
    (("wood", "ruin"), 0.12, 1.35),
    (("building", "rocks"), 0.15, 1.3),
    (("crater", "grass", "marsh"), 0.23, 1.45),
    (("wall", "barricade", "hedge", "wire"), 0.237, 1.1),
)
"""Kinds of terrain, the share of the table that is covered once they are down, and their size."""
_LANE, _WIDE_LANE = 2.5, 4.5
"""Between any two pieces; and beside an impassable one, so that a tank can pass."""
_OVER = 0.035
"""How far a share may be overshot."""
_ENOUGH, _ATTEMPTS, _TRIES = 0.22, 6, 120
_ROOM_FOR_EACH = 200
"""Square inches of table for each piece, at least: more pieces slow every sight line."""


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
    kind, x, y, degrees, scale = spot
    long, wide = rules.terrain[kind].size
    first = outline(kind, (long * scale, wide * scale), x, y, degrees)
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
    """About a quarter of the table: tall cover, solid blocks, low cover, and then a few walls."""
    best: tuple[float, list[Feature]] = (0, [])
    for _ in range(_ATTEMPTS):
        best = max(best, _scattered(rules, generator, width, depth), key=lambda each: each[0])
        if best[0] >= _ENOUGH:
            break
    return Map("Random map", width, depth, tuple(best[1]))


def _scattered(
    rules: Tabletop, generator: random.Random, width: float, depth: float
) -> tuple[float, list[Feature]]:
    """The share of the table that is covered, and the pieces."""
    features: list[Feature] = []
    covered, table, inner = 0.0, width * depth, shapely.box(1, 3, width - 1, depth - 3)
    most = min(max(10, table / _ROOM_FOR_EACH - 1), MOST_FEATURES - 16)
    taken: BaseGeometry = shapely.Polygon()
    for kinds, share, scale in _MIX:
        for tried in range(_TRIES):
            if covered >= share * table or len(features) >= most:
                break
            x, y = generator.uniform(5, width - 5), generator.uniform(5, depth / 2)
            size = scale * generator.uniform(0.9, 1.1) * (1 - 0.4 * tried / _TRIES)
            spot = (generator.choice(kinds), x, y, generator.randrange(0, 180, 15), size)
            pair = _twins(rules, spot, width, depth)
            first, second = (shapely.Polygon(each.outline) for each in pair)
            lane = _WIDE_LANE if "impassable" in pair[0].traits else _LANE
            fits = inner.contains(first) and covered + 2 * first.area < (share + _OVER) * table
            if fits and first.distance(second) > lane and not first.intersects(taken):
                features += pair
                covered += 2 * first.area
                taken = shapely.union_all([taken, first.buffer(lane, 2), second.buffer(lane, 2)])
    return covered / table, features

"""The table at a glance: sight and cover between many points at once, by their centres alone."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from rules_engine.battle.geometry.bases import Flags, Floats
from rules_engine.battle.geometry.terrain import Terrain

_HIDES = 2.0
"""The height of terrain that hides most models."""
_GLIMPSE = 0.2
"""How much of a unit shows, as a rule, when its centre is hidden."""
_ALONG = np.linspace(0.15, 1, 6)[:, None, None]


@dataclass(frozen=True)
class Glance:
    """A row for each place, and a column for each enemy."""

    seen: Floats
    sheltered: Flags
    """Whether the place has cover from the enemy."""
    screened: Flags
    """Whether the enemy has cover from the place."""


def glance(terrain: Terrain, places: Floats, enemies: Floats) -> Glance:
    shape = (len(places), len(enemies))
    standing = np.flatnonzero(terrain.heights > 0)
    if not len(standing) or not all(shape):
        return Glance(np.ones(shape), np.zeros(shape, dtype=bool), np.zeros(shape, dtype=bool))
    crossed = _crossed([terrain.rings[n] for n in standing], places, enemies)
    shapes, open_ = terrain.shapes[standing], ~terrain.having("impassable")[standing]
    here = shapely.contains_xy(shapes, places[:, :1], places[:, 1:])[:, None] & open_
    there = shapely.contains_xy(shapes, enemies[:, :1], enemies[:, 1:])[None] & open_
    between, covers = crossed & ~here & ~there, terrain.covers[standing] > 0
    hidden = (between & (terrain.heights[standing] >= _HIDES)).any(axis=-1)
    return Glance(
        np.where(hidden, _GLIMPSE, 1.0),
        np.asarray(((between | here) & covers).any(axis=-1)),
        np.asarray(((between | there) & covers).any(axis=-1)),
    )


def _crossed(rings: list[Floats], starts: Floats, ends: Floats) -> Flags:
    """By start, end and ring: whether the line between the two crosses that outline."""
    corners = np.concatenate([ring[:-1] for ring in rings])
    nexts = np.concatenate([ring[1:] for ring in rings])

    def side(one: Floats, other: Floats, points: Floats) -> Flags:
        x, y = (other - one)[..., 0], (other - one)[..., 1]
        return x * points[..., 1] - y * points[..., 0] > x * one[..., 1] - y * one[..., 0]

    parted = side(corners, nexts, starts[:, None])[:, None] != side(corners, nexts, ends[:, None])
    line = starts[:, None, None], ends[None, :, None]
    meets = parted & (side(*line, corners) != side(*line, nexts))
    firsts = np.cumsum([0, *(len(ring) - 1 for ring in rings[:-1])])
    return np.asarray(np.logical_or.reduceat(meets, firsts, axis=-1))


def crosses(terrain: Terrain, start: Floats, ends: Floats, traits: tuple[str, ...]) -> Flags:
    """Which of the straight ways from a point meet terrain with any of these traits."""
    points = start + _ALONG * (ends - start)
    return np.asarray(terrain.holds(points.reshape(-1, 2), traits).reshape(-1, len(ends)).any(0))

"""Putting models down: a unit round a point, or one model at the nearest place with room."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rules_engine.battle.geometry.bases import (
    NOBODY,
    SNUG,
    Bases,
    Floats,
    gaps,
    linked,
    norm,
)
from rules_engine.battle.geometry.room import Room, kinds, lattice

LOOSE = 0.6
"""The gap between the models of a unit that has room to spread out."""
_ANCHORS, _LEAST_STEPS = 8, 21


def gather(room: Room, unit: Bases, point: Floats, spread: float = LOOSE) -> Bases:
    """As many of its models as fit in coherency round a point, keeping their facing and height."""
    step = float(2 * unit.inner.min() + spread + SNUG) / 2
    width = float(np.sqrt(((2 * unit.outer + spread) ** 2).sum()))
    points = point + step * lattice(min(22, int(1.3 * width / step) + 2))
    spots: dict[int, Bases] = {}
    open_to: dict[int, int] = {}
    for kind, alike in enumerate(kinds(unit)):
        every = unit[int(alike.argmax())].at(points)
        spots[kind] = every[room.free(every)]
        open_to |= dict.fromkeys(np.flatnonzero(alike).tolist(), kind)
    nearest = {kind: np.full(len(each), np.inf) for kind, each in spots.items()}
    placed: list[Bases] = []
    for at in (-unit.outer).argsort(kind="stable").tolist():
        gap = nearest[open_to[at]]
        fits = (gap >= spread) & ((gap <= room.spacing.coherency) | (not placed))
        if fits.any():
            placed.append(unit[at].at(spots[open_to[at]].xy[fits.argmax()]))
            for kind, each in spots.items():
                nearest[kind] = np.minimum(nearest[kind], gaps(each, placed[-1])[:, 0])
    return Bases.joined(placed)


def set_down(room: Room, unit: Bases, point: Floats) -> Bases:
    """The unit as near to a point as it fits whole; failing that, as many as fit anywhere."""
    best = NOBODY
    for anchor in _anchors(room, unit[int(unit.outer.argmax())], point):
        for spread in (LOOSE, SNUG):
            best = max(best, gather(room, unit, anchor, spread), key=len)
            if len(best) == len(unit):
                return best
    return best


def _anchors(room: Room, model: Bases, point: Floats) -> Iterator[Floats]:
    if room.free(model.at(point))[0]:
        yield point
    bounds = (room.terrain.table if room.area is None else room.area).bounds
    if np.isnan(bounds).any():
        return
    step = max(0.5, np.sqrt((bounds[2] - bounds[0]) * (bounds[3] - bounds[1]) / 1200))
    sides = (bounds[0::2], bounds[1::2])
    axes = (np.linspace(a, b, max(_LEAST_STEPS, int((b - a) / step))) for a, b in sides)
    grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    spots = model.at(grid[norm(grid - point).argsort(kind="stable")])
    left = spots.xy[room.free(spots)]
    for _ in range(_ANCHORS):
        if len(left):
            yield left[0]
            left = left[norm(left - left[0]) > 5]


def nearest_spot(room: Room, model: Bases, friends: Bases, chain: Bases = NOBODY) -> Bases:
    """The nearest free place, in coherency with one of `chain` if there are any; or nobody."""
    others = Bases.joined((room.others, friends))
    room = replace(room, others=others, keep=np.concatenate([room.keep, np.zeros(len(friends))]))
    origin, heights = model.xy[0], [float(model.z[0]), 0.0]
    sets = [origin + step * lattice(12) for step in (0.2, 0.7, 3, 8)]
    if len(chain):
        closest = chain[room.spacing.distances(model, chain)[0].argmin()]
        step = float(closest.outer[0] + model.outer[0] + room.spacing.coherency) / 12
        sets, heights = [closest.xy[0] + step * lattice(12), *sets], [float(closest.z[0]), 0.0]
    for points in sets:
        for z in dict.fromkeys(heights):
            spots = model.at(points[norm(points - origin).argsort(kind="stable")], z=z)
            if len(chain):
                spots = spots[room.spacing.links(spots, chain).any(axis=1)]
            if (free := room.free(spots)).any():
                return spots[int(free.argmax())]
    return NOBODY


def reform(room: Room, unit: Bases, leader: int) -> Bases:
    """Stragglers come the shortest way back to the leader's chain, the nearest first."""
    unit = Bases(unit.rows.copy())
    for _ in range(len(unit)):
        chain = linked(room.spacing.links(unit, unit), [leader])
        if chain.all():
            break
        away = room.spacing.distances(unit, unit[chain]).min(axis=1)
        at = int(np.where(chain, np.inf, away).argmin())
        spot = nearest_spot(room, unit[at], unit[np.arange(len(unit)) != at], unit[chain])
        if not len(spot):
            break
        unit.rows[at] = spot.rows[0]
    return unit

"""Moves that the table works out itself: towards a point, and into contact with an enemy.

Models go one at a time to the best place that they can reach. Those that have yet to go keep
their places meanwhile, so that each can always stay where it is.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from rules_engine.battle.geometry.bases import (
    CONTACT,
    FACING,
    NOBODY,
    SNUG,
    Bases,
    Flags,
    Floats,
    direction,
    gaps,
    heading,
    norm,
    overlapping,
    paired_gaps,
)
from rules_engine.battle.geometry.moves import Mover
from rules_engine.battle.geometry.room import lattice
from rules_engine.battle.geometry.ways import point_along

_ROUND_A_FOE = np.arange(16) * 22.5
_NEAREST_FOES = 12
_BATCHES = (slice(0, 6), slice(6, 60), slice(60, None))


class _March:
    def __init__(self, mover: Mover) -> None:
        self.mover = mover
        self.ends = Bases(mover.unit.rows.copy())
        self.moved = np.zeros(len(mover.unit), dtype=bool)
        self.present = np.full(len(mover.unit), mover.doors is None)

    def within_reach(self, at: int, spots: Bases) -> Flags:
        """As the crow flies."""
        away = norm(spots.xy[:, None] - self.mover.starts(at)).min(axis=1)
        return np.asarray(away <= self.mover.inches - self.mover.doorstep(at) + 0.01)

    def coherent(self, spots: Bases) -> Flags:
        links = self.mover.room.spacing.links(spots, self.ends[self.moved])
        return np.asarray(links.any(axis=1) | (not self.moved.any()))

    def take(self, at: int, spots: Bases, costs: Floats, *, known_free: bool = False) -> bool:
        """Move a model to the cheapest of the places that is free and that it can reach."""
        wanted = np.isfinite(costs) & self.within_reach(at, spots)
        spots = spots[np.flatnonzero(wanted)[costs[wanted].argsort(kind="stable")]]
        friends = self.ends[self.present & (np.arange(len(self.ends)) != at)]
        for batch in _BATCHES:
            some = spots[batch]
            if len(some):
                some = some[~overlapping(some, friends).any(axis=1)]
                some = some if known_free else some[self.mover.room.free(some)]
            if len(some) and (reached := self.mover.reaches(at, some)).any():
                self.ends.rows[at] = some.rows[reached.argmax()]
                self.moved[at] = self.present[at] = True
                return True
        return False

    def around(self, at: int, aim: Floats) -> Floats:
        """Places for one model: close together near its aim, and thinly over all its reach."""
        starts = self.mover.starts(at)
        start, inches = starts[norm(starts - aim).argmin()], min(self.mover.inches, 60)
        inches = max(0, inches - self.mover.doorstep(at))
        aim = start + (aim - start) * min(1, inches / max(float(norm(aim - start)), 1e-9))
        step = max(0.45, float(self.ends.inner[at]) / 2)
        return np.concatenate([aim + step * lattice(7), start + inches / 6 * lattice(6)])


def toward(mover: Mover, point: Floats, facing: float | None = None, z: float = 0) -> Bases | None:
    """A legal move that takes the unit's middle as near to a point as it finds a way to.

    None if there is none; the unit then stays where it is.
    """
    if mover.bogged().any():
        return None
    if z or mover.unit.z.any():
        for each in dict.fromkeys((mover.on_the_level(), mover.climbing())):
            reach = each.inches >= 0 and (each.climb is not None or (mover.unit.z == z).all())
            if reach and (found := _toward(each, point, facing, z)) is not None:
                return found
        return None
    return _toward(mover, point, facing, z)


def _toward(mover: Mover, point: Floats, facing: float | None, z: float) -> Bases | None:
    unit, centre = mover.unit, mover.unit.centre
    route = _way_round(mover, centre, point)
    if facing is None and norm(point - centre) > CONTACT:
        facing = float(heading(point - centre))
    extra = 0 if mover.doors is None else float(norm(mover.doors[:, :2] - centre).max())
    for share in (1, 0.6, 0.25):
        shift = (point_along(route, (mover.inches - 0.01) * share + extra) - centre).round(2)
        shifted = unit.at(unit.xy + shift, facing, z)
        stands = mover.doors is None and not any(mover.room.faults(shifted))
        if stands and not any(mover.faults(shifted)):
            return shifted
        march = _March(mover)
        for at in norm(unit.xy - point).argsort(kind="stable").tolist():
            spots = shifted[at].at(march.around(at, shifted.xy[at]))
            costs = np.where(march.coherent(spots), norm(spots.xy - shifted.xy[at]), np.inf)
            if not march.take(at, spots, costs):
                break
        else:
            return march.ends
    return None


def _way_round(mover: Mover, start: Floats, point: Floats) -> Floats:
    """The way to a point past terrain alone, however far it is."""
    room = replace(mover.room, others=NOBODY, keep=np.empty(0))
    widest = mover.unit[int(mover.unit.inner.argmax())].at(start)
    return Mover(room, widest, float(norm(point - start)) + 6).ways(0).route(start, point)


def close_with(mover: Mover, foes: Bases, also: Bases = NOBODY, *, piles: bool) -> Bases | None:
    """Into contact: each model with an untouched foe if it can, else any, else as near as it gets.

    In an assault the first model must reach one of `foes`, or nobody moves and this gives None.
    The rest keep coherency with those that have moved, and may touch `also`.
    """
    if not len(foes) or (mover.bogged().any() and not piles):
        return None
    level = mover.on_the_level()
    climbs = mover.climb and (mover.unit.z.any() or foes.z.any())
    for each in (level, mover.climbing()) if climbs else (level,):
        if each.inches >= 0 and (found := _Assault(each, foes, also).go(piles)) is not None:
            return found
    return None


class _Assault(_March):
    def __init__(self, mover: Mover, foes: Bases, also: Bases) -> None:
        super().__init__(mover)
        self.away = gaps(mover.unit, foes)
        self.foes = foes[self.away.min(axis=0).argsort(kind="stable")[:_NEAREST_FOES]]
        self.every = Bases.joined((foes, also))
        self.targets = Bases.joined((self.foes, also))
        self._contacts: dict[tuple[float, float], tuple[Bases, Flags]] = {}

    def touching(self, models: Bases) -> Flags:
        return self.mover.room.spacing.distances(models, self.every) <= CONTACT

    def go(self, piles: bool) -> Bases | None:
        order = self.away.min(axis=1).argsort(kind="stable").tolist()
        if piles:
            self.moved[:] = self.touching(self.ends).any(axis=1)
        elif not (any(map(self.first, order[:3])) or self.from_below(order[0])):
            return None
        for at in order:
            if not self.moved[at] and not self.follow(at, piles) and not self.present[at]:
                return None
        return self.ends

    def beside(self, model: Bases, foes: Bases, angles: Floats) -> Bases:
        """The model facing each foe and touching it, from one direction for each."""
        out, reach = direction(angles), foes.outer + model.outer[0] + SNUG
        spots = model.at(foes.xy + out * reach[:, None], angles + 180, foes.z)
        for _ in range(0 if model.is_round and foes.is_round else 6):
            reach = reach - (paired_gaps(spots, foes) - SNUG)
            spots = spots.at(foes.xy + out * reach[:, None])
        return spots[paired_gaps(spots, foes) <= CONTACT]

    def contacts(self, at: int) -> tuple[Bases, Flags]:
        """The free places in contact for a model of this size, and whom each touches."""
        model = self.ends[at]
        size = (float(model.inner[0]), float(model.outer[0]))
        if size not in self._contacts:
            foes = self.targets[np.arange(len(self.targets)).repeat(len(_ROUND_A_FOE))]
            spots = self.beside(model, foes, np.tile(_ROUND_A_FOE, len(self.targets)))
            spots = spots[self.mover.room.free(spots)]
            self._contacts[size] = spots, self.touching(spots)
        spots, touches = self._contacts[size]
        return model.at(spots.xy, spots.rows[:, FACING], spots.z), touches

    def first(self, at: int) -> bool:
        starts, (spots, touches) = self.mover.starts(at), self.contacts(at)
        start = starts[norm(starts - self.foes.xy[0]).argmin()]
        straight = self.beside(self.ends[at], self.foes, heading(start - self.foes.xy))
        spots = Bases.joined((straight, spots[touches[:, : self.away.shape[1]].any(axis=1)]))
        return self.take(at, spots, norm(spots.xy - start))

    def from_below(self, at: int) -> bool:
        """A floor too crowded to stand on is assaulted from the level under it."""
        raised = self.foes[self.foes.z > 0]
        if self.mover.climb is None or not len(raised):
            return False
        points = (raised.xy[:, None] + 0.4 * lattice(2)).reshape(-1, 2)
        below = np.maximum(raised.z - self.mover.room.terrain.level, 0)
        spots = self.ends[at].at(points, z=below.repeat(len(lattice(2))))
        return self.take(at, spots, norm(spots.xy - self.ends.xy[at]))

    def follow(self, at: int, piles: bool) -> bool:
        (spots, touches), here = self.contacts(at), self.ends.xy[at]
        taken = self.touching(self.ends[self.moved]).any(axis=0)
        costs = norm(spots.xy - here) + 100 * ~(touches & ~taken).any(axis=1)
        costs = np.where(self.coherent(spots) | piles, costs, np.inf)
        if self.take(at, spots, costs, known_free=True):
            return True
        foe = self.foes[int(norm(self.foes.xy - here).argmin())]
        points = self.around(at, foe.xy[0])
        heights = dict.fromkeys((float(foe.z[0]), float(self.ends.z[at]), 0.0))
        facing = heading(foe.xy[0] - here)
        spots = Bases.joined(self.ends[at].at(points, facing, z) for z in heights)
        away = self.mover.room.spacing.distances(spots, self.foes).min(axis=1)
        return self.take(at, spots, away + 100 * ~self.coherent(spots))

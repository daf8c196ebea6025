"""One unit's move: how far each model has to go, and whether the move is legal."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from rules_engine.battle.geometry.bases import A, B, Bases, Flags, Floats, R, point_gaps
from rules_engine.battle.geometry.room import ROUNDING, Room
from rules_engine.battle.geometry.ways import Ways

_HAZARDS = ("dangerous", "mined")
_LEEWAY = 2 * ROUNDING


@dataclass(frozen=True, eq=False)
class Mover:
    room: Room
    unit: Bases
    inches: float
    climb: float | None = 0
    """What the whole move loses if any model changes level; None if none can."""
    doors: Floats | None = None
    """For a unit that leaves a transport: each way out, as a point and an outward direction."""
    _ways: dict[tuple[float, float], Ways] = field(default_factory=dict, init=False)

    def starts(self, at: int) -> Floats:
        if self.doors is None:
            return self.unit.xy[at : at + 1]
        return np.asarray(self.doors[:, :2] + self.doors[:, 2:] * (self.unit.inner[at] + _LEEWAY))

    def doorstep(self, at: int) -> float:
        """A passenger starts just behind the door, and has gone this far once it is outside."""
        return 0 if self.doors is None else 2 * float(self.unit.inner[at])

    def ways(self, at: int, z: float = 0) -> Ways:
        """Models of the unit itself are never in the way, nor are those on another level."""
        key = (float(self.unit.inner[at]), z)
        if key not in self._ways:
            self._ways[key] = self._find_ways(*key)
        return self._ways[key]

    def _find_ways(self, radius: float, z: float) -> Ways:
        room, terrain = self.room, self.room.terrain
        low, high = np.full(2, radius), terrain.size - radius
        if room.flies:
            return Ways(np.empty((0, 3)), (), low, high)
        alike = np.flatnonzero(self.unit.inner == radius)
        starts = np.concatenate([self.starts(int(at)) for at in alike])
        between = point_gaps(starts, room.others).min(axis=0) - radius
        # It may walk away from an enemy that it starts too near, and from under or over a model.
        keep = np.where(between < room.keep - _LEEWAY, 0, room.keep)
        matters = (between < self.inches + keep) & (between > -_LEEWAY) & (room.others.z == z)
        others, clearance = room.others[matters], (keep + radius + room.others.rows[:, R])[matters]
        boxes = (others.rows[:, A] + others.rows[:, B]) > 0
        corners = others[boxes].corners()[:, [0, 1, 2, 3, 0]]
        rings = list(zip(corners, clearance[boxes].tolist(), strict=True))
        solid = terrain.having("impassable", *room.barred)
        solid = solid & terrain.near(starts.min(axis=0), starts.max(axis=0), self.inches + radius)
        rings += [(terrain.rings[number], radius) for number in np.flatnonzero(solid)]
        return Ways(np.column_stack([others.xy, clearance])[~boxes], rings, low, high)

    def lengths(self, at: int, spots: Bases) -> Floats:
        """How far one model has to go to each of some places."""
        found = np.full(len(spots), np.inf)
        for z in dict.fromkeys(spots.z.tolist()):
            level, ways = spots.z == z, self.ways(at, z)
            for start in self.starts(at):
                lengths = ways.lengths(start, spots.xy[level], self.inches + _LEEWAY)
                found[level] = np.minimum(found[level], lengths)
        return np.asarray(found + self.doorstep(at))

    def climbs(self, starts: Bases, ends: Bases) -> Flags:
        """Going from an upper floor of one piece to that of another is a climb too."""
        if not (starts.z.any() or ends.z.any()):
            return np.zeros(len(ends), dtype=bool)
        under = self.room.terrain.floor_under
        return np.asarray((starts.z != ends.z) | (under(starts, True) != under(ends, True)))

    def reaches(self, at: int, spots: Bases) -> Flags:
        """It takes no account of what a climb costs."""
        found = self.lengths(at, spots) <= self.inches + _LEEWAY
        return found & ~self.climbs(self.unit[at], spots) if self.climb is None else found

    def on_the_level(self) -> Mover:
        return replace(self, climb=None) if self.climb else self

    def climbing(self) -> Mover:
        """With the climb paid for."""
        return replace(self, inches=self.inches - self.climb, climb=0) if self.climb else self

    def allowance(self, ends: Bases) -> float:
        return self.inches - (self.climb or 0) * bool(self.climbs(self.unit, ends).any())

    def travelled(self, ends: Bases) -> list[float]:
        return [float(self.lengths(at, ends[at])[0]) for at in range(len(ends))]

    def stays(self, ends: Bases) -> bool:
        return self.doors is None and ends.poses == self.unit.poses

    def faults(self, ends: Bases) -> list[str]:
        """What is wrong with each model's part of the move. Standing still is always legal."""
        if self.stays(ends):
            return [""] * len(ends)
        found, most = self.room.faults(ends), self.allowance(ends)
        climbs = self.climbs(self.unit, ends) & (self.climb is None)
        bogged = self.bogged()
        for at, length in enumerate(self.travelled(ends)):
            if climbs[at]:
                found[at] = "cannot climb"
            elif bogged[at]:
                found[at] = f"starts in {' or '.join(self.room.barred)} terrain"
            elif length > most + _LEEWAY and (np.isfinite(length) or not found[at]):
                far = f'would move {length:.1f}", and may move {max(0, most):g}"'
                found[at] = far if np.isfinite(length) else f'has no way there within {most:g}"'
        return found

    def bogged(self) -> Flags:
        """Which models start in terrain that bars this move. Those that fly just leave it."""
        room = self.room
        if not room.barred or room.flies or self.doors is not None:
            return np.zeros(len(self.unit), dtype=bool)
        touched = room.terrain.touched(self.unit)[:, room.terrain.having(*room.barred)]
        return np.asarray(touched.any(axis=1))

    def routes(self, ends: Bases) -> tuple[list[Floats], Flags]:
        """Each model's path and the features that it meets. It goes round hazards if it can."""
        routes = [self._route(at, ends[at]) for at in range(len(ends))]
        met, terrain = self._met(routes, ends), self.room.terrain
        exposed = np.flatnonzero(met[:, terrain.having(*_HAZARDS)].any(axis=1)).tolist()
        if not exposed or self.room.flies:
            return routes, met
        room = replace(self.room, barred=(*self.room.barred, *_HAZARDS))
        careful, most = replace(self, room=room), self.allowance(ends) + _LEEWAY
        for at in exposed:
            if careful.lengths(at, ends[at])[0] <= most:
                routes[at] = careful._route(at, ends[at])
        return routes, self._met(routes, ends)

    def _route(self, at: int, end: Bases) -> Floats:
        ways = self.ways(at, float(end.z[0]))
        if len(starts := self.starts(at)) > 1:
            lengths = [ways.lengths(start, end.xy, self.inches + 1)[0] for start in starts]
            starts = starts[[int(np.argmin(lengths))]]
        return ways.route(starts[0], end.xy[0])

    def _met(self, routes: list[Floats], ends: Bases) -> Flags:
        terrain = self.room.terrain
        met = terrain.touched(ends)
        if not self.room.flies:
            lines = np.array([shapely.linestrings(route) for route in routes], dtype=object)
            met |= terrain.met(lines, ends.inner - 2 * _LEEWAY)
            if self.doors is None:
                met |= terrain.touched(self.unit)
        return met

    def to_edge(self) -> float:
        """The shortest way that any model has to a table edge."""
        size, best = self.room.terrain.size, np.inf
        if self.doors is not None:
            return best
        for at in np.flatnonzero(self.room.terrain.to_edge(self.unit) <= self.inches).tolist():
            (x, y), r = self.unit.xy[at], self.unit.inner[at]
            ends = np.array([(r, y), (size[0] - r, y), (x, r), (x, size[1] - r)])
            best = min(best, float(self.lengths(at, self.unit[at].at(ends, z=0)).min()))
        return best

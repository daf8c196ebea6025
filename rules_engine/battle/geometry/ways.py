"""Shortest paths for a disc among discs and polygons.

A path bends only where it grazes an obstacle, so its corners are among points ringed round each
disc and each polygon's corners. That graph is built only if a straight line is blocked.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rules_engine.battle.geometry.bases import Flags, Floats, direction, norm

_SIDES = 12
_NORMALS = direction(np.arange(_SIDES) * 360.0 / _SIDES)
_OUTSIDE = 1 / math.cos(math.pi / _SIDES)
_GRAZES = math.sin(math.pi / _SIDES) + 0.08
_SLACK = 0.02
"""How far a path may cut into an obstacle, so that a model can leave one that it touches."""


class Ways:
    def __init__(
        self, discs: Floats, rings: Sequence[tuple[Floats, float]], low: Floats, high: Floats
    ) -> None:
        """`discs` are rows of x, y and radius, and `rings` closed outlines with their clearance.

        Both already allow for the size of what moves. Its centre stays between `low` and `high`.
        """
        corners = [np.column_stack([ring[:-1], np.full(len(ring) - 1, r)]) for ring, r in rings]
        self._discs = np.concatenate([discs, *corners])
        self._corners = np.concatenate([np.empty((0, 3)), *corners])
        self._edges = np.concatenate([np.empty((0, 2)), *(r[1:] - r[:-1] for r, _ in rings)])
        self._low, self._high = low, high
        self._from: dict[bytes, tuple[Floats, Floats]] = {}

    def clear(self, starts: Floats, ends: Floats) -> Flags:
        """Which straight lines meet nothing."""
        step = ends - starts
        if not len(self._discs):
            return np.ones(len(step), dtype=bool)
        x, y = step[:, :1], step[:, 1:]
        dx, dy = self._discs[:, 0] - starts[..., :1], self._discs[:, 1] - starts[..., 1:]
        along = ((dx * x + dy * y) / np.maximum(x * x + y * y, 1e-12)).clip(0, 1)
        hit = (dx - along * x) ** 2 + (dy - along * y) ** 2 < (self._discs[:, 2] - _SLACK) ** 2
        if edges := len(self._edges):
            dx, dy, (ex, ey) = dx[..., -edges:], dy[..., -edges:], self._edges.T
            side, turn, other = dx * y - dy * x, x * ey - y * ex, dx * ey - dy * ex
            hit[:, -edges:] |= (side * (side - turn) < 0) & (other * (other - turn) < 0)
        return np.asarray(~hit.any(axis=1))

    def lengths(self, start: Floats, ends: Floats, most: float = math.inf) -> Floats:
        """To each end; infinite if there is no way. Ends beyond `most` are not looked into."""
        found = norm(ends - start)
        blocked = (found <= most) & (found > 0)
        blocked[blocked] = ~self.clear(start, ends[blocked])
        if blocked.any():
            found[blocked] = self._by_nodes(start, ends[blocked], most).min(axis=1, initial=np.inf)
        return found

    def route(self, start: Floats, end: Floats) -> Floats:
        """The corners of the shortest path; a straight line if there is none."""
        if self.clear(start, end[None])[0]:
            return np.array([start, end])
        totals = self._by_nodes(start, end[None], math.inf)[0]
        if not np.isfinite(totals).any():
            return np.array([start, end])
        (direct, best), node = self._reached(start), int(totals.argmin())
        path = [node]
        while direct[node] > best[node] + 1e-9:
            node = int((best + self._links[node]).argmin())
            path.append(node)
        return np.array([start, *self._nodes[0][path[::-1]], end])

    @cached_property
    def _nodes(self) -> tuple[Floats, Floats]:
        """Each point, and the way that it looks out from its obstacle."""
        reach = self._discs[:, None, 2:] * _OUTSIDE
        points = (self._discs[:, None, :2] + reach * _NORMALS).reshape(-1, 2)
        normals = np.tile(_NORMALS, (len(self._discs), 1))
        keep = ((points >= self._low) & (points <= self._high)).all(axis=1)
        keep &= (norm(points[:, None] - self._discs[:, :2]) >= self._discs[:, 2] - _SLACK).all(1)
        offset = points[:, None] - self._corners[:, :2]
        square = np.maximum((self._edges**2).sum(axis=1), 1e-12)
        along = ((offset * self._edges).sum(axis=-1) / square).clip(0, 1)
        keep &= (norm(offset - along[..., None] * self._edges) >= self._corners[:, 2] - _SLACK).all(
            1
        )
        return points[keep], normals[keep]

    def _grazing(self, others: Floats) -> tuple[Floats, Flags]:
        """From each other point to each node: how far, and whether a path could bend there."""
        points, normals = self._nodes
        dx, dy = points[:, 0] - others[:, :1], points[:, 1] - others[:, 1:]
        length = np.sqrt(dx * dx + dy * dy)
        return length, (np.abs(dx * normals[:, 0] + dy * normals[:, 1]) <= _GRAZES * length + 0.15)

    def _seen(self, others: Floats, length: Floats, wanted: Flags) -> Floats:
        rows, columns = np.nonzero(wanted)
        wanted[rows, columns] = self.clear(others[rows], self._nodes[0][columns])
        return np.where(wanted, length, np.inf)

    @cached_property
    def _links(self) -> Floats:
        points = self._nodes[0]
        length, grazes = self._grazing(points)
        links = self._seen(points, length, np.triu(grazes & grazes.T & (length > 1e-6), 1))
        return np.minimum(links, links.T)

    def _reached(self, start: Floats) -> tuple[Floats, Floats]:
        """The way to every node: in a straight line, and at best."""
        key = start.tobytes()
        if key not in self._from:
            direct = self._seen(start[None], *self._grazing(start[None]))[0]
            best, fresh = direct, np.isfinite(direct)
            while fresh.any():
                onward = (best[fresh, None] + self._links[fresh]).min(axis=0)
                fresh, best = onward < best - 1e-9, np.minimum(best, onward)
            self._from[key] = direct, best
        return self._from[key]

    def _by_nodes(self, start: Floats, ends: Floats, most: float) -> Floats:
        best = self._reached(start)[1]
        length, grazes = self._grazing(ends)
        return best + self._seen(ends, length, grazes & (best + length < min(most, 1e6) + 1e-6))


def point_along(route: Floats, inches: float) -> Floats:
    marks = np.concatenate([[0], norm(route[1:] - route[:-1]).cumsum()])
    return np.array([np.interp(inches, marks, route[:, axis]) for axis in (0, 1)])

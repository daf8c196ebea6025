"""Many models at once, as arrays, and the distances between them.

Every outline is a rectangle grown by a radius. That makes a round base, an oval and a hull with
blunt corners the same kind of thing, and gives exact distances with no polygons.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from rules_engine.battle.geometry.figures import Figure, Pose

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

CONTACT = 0.06
"""Models this close touch. Positions are kept to a hundredth of an inch."""
SNUG = 0.025
"""The gap that a model is given when it is moved into contact."""
_HULL_CORNER = 0.1

X, Y, FACING, Z, COS, SIN, A, B, R, H, HULL, LARGE, ID = range(13)
_SIGNS = np.array([[1.0, 1.0, -1.0, -1.0], [1.0, -1.0, -1.0, 1.0]])


class Bases:
    """One row for each model. `A` and `B` are half the length and width of its rectangle."""

    __slots__ = ("rows",)

    def __init__(self, rows: Floats) -> None:
        self.rows = rows

    @classmethod
    def of(cls, models: Iterable[tuple[Figure, Pose, int]]) -> Bases:
        """From each model's figure, its pose and a number to know it by."""
        return cls(np.array([_row(*model) for model in models]).reshape(-1, ID + 1))

    @classmethod
    def joined(cls, parts: Iterable[Bases]) -> Bases:
        return cls(np.concatenate([NOBODY.rows, *(part.rows for part in parts)]))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: Any) -> Bases:
        return Bases(self.rows[which].reshape(-1, ID + 1))

    @property
    def xy(self) -> Floats:
        return self.rows[:, : Y + 1]

    @property
    def z(self) -> Floats:
        return self.rows[:, Z]

    @property
    def ids(self) -> list[int]:
        return [int(each) for each in self.rows[:, ID]]

    @property
    def inner(self) -> Floats:
        """Half of each one's width: the gap that it needs to pass through is twice this."""
        return np.minimum(self.rows[:, A], self.rows[:, B]) + self.rows[:, R]

    @property
    def outer(self) -> Floats:
        return np.hypot(self.rows[:, A], self.rows[:, B]) + self.rows[:, R]

    @property
    def is_round(self) -> bool:
        return not self.rows[:, A : B + 1].any()

    @property
    def centre(self) -> Floats:
        return np.asarray(self.xy.mean(axis=0))

    @property
    def poses(self) -> list[Pose]:
        return [(x, y, facing, z) for x, y, facing, z in self.rows[:, : Z + 1].tolist()]

    def at(
        self, xy: Floats, facing: Floats | float | None = None, z: Floats | float | None = None
    ) -> Bases:
        """The same models elsewhere; one model is repeated at every point."""
        xy = xy.reshape(-1, 2)
        rows = np.repeat(self.rows, len(xy), axis=0) if len(self) == 1 else self.rows.copy()
        rows[:, : Y + 1] = xy.round(2)
        if facing is not None:
            rows[:, FACING] = np.round(facing) % 360
            turned = np.radians(rows[:, FACING])
            rows[:, COS], rows[:, SIN] = np.cos(turned), np.sin(turned)
        if z is not None:
            rows[:, Z] = z
        return Bases(rows)

    def extent(self, towards: Floats) -> Floats:
        """How far each reaches from its centre in a direction, which has length 1."""
        return _reach(self.rows, towards[..., 0], towards[..., 1]) + self.rows[:, R]

    def corners(self, grown: bool = False) -> Floats:
        """Of each rectangle, front right first; if `grown`, of the box round the whole outline."""
        return np.stack(_corners(self.rows, grown), axis=-1)

    def cores(self) -> NDArray[Any]:
        """Shapely geometries; each outline is its core grown by `R`."""
        if self.is_round:
            return np.asarray(shapely.points(self.xy))
        return np.asarray(shapely.convex_hull(shapely.multipoints(self.corners())))

    def outlines(self) -> NDArray[Any]:
        return np.asarray(shapely.buffer(self.cores(), self.rows[:, R], quad_segs=6))

    def near(self, low: Floats, high: Floats, margin: Floats | float) -> Flags:
        """Which might be within a margin of a box; a quick way to leave the others out."""
        slack = (self.outer + margin)[:, None]
        return np.asarray(((self.xy >= low - slack) & (self.xy <= high + slack)).all(axis=1))


NOBODY = Bases(np.empty((0, ID + 1)))


def _row(figure: Figure, pose: Pose, number: int) -> tuple[float, ...]:
    radius = min(_HULL_CORNER if figure.hull else math.inf, figure.width / 2, figure.length / 2)
    turned = math.radians(pose[2])
    return (
        *pose, math.cos(turned), math.sin(turned), figure.length / 2 - radius,
        figure.width / 2 - radius, radius, figure.height, figure.hull, figure.large, number,
    )  # fmt: skip


def gaps(these: Bases, those: Bases) -> Floats:
    """Between every one of these and every one of those, seen from above; below 0 they overlap."""
    return _gap(these.rows[:, None], those.rows[None], these.is_round, those.is_round)


def paired_gaps(these: Bases, those: Bases) -> Floats:
    return _gap(these.rows, those.rows, these.is_round, those.is_round)


def distances(these: Bases, those: Bases, stacked: float, level: float) -> Floats:
    """With height. One that stands over another, a `level` up, is `stacked` inches from it."""
    flat = gaps(these, those)
    if not (these.z.any() or those.z.any()):
        return np.maximum(flat, 0)
    rise = np.abs(these.z[:, None] - those.z)
    over = (flat < 0) & (rise > 0) & (rise <= level)
    return np.where(over, stacked, np.hypot(np.maximum(flat, 0), rise))


def point_gaps(points: Floats, those: Bases) -> Floats:
    points = points.reshape(-1, 2)
    cores = _to_core(points[:, :1], points[:, 1:], those.rows[None], those.is_round)
    return cores - those.rows[:, R]


def overlapping(these: Bases, those: Bases) -> Flags:
    return np.asarray((gaps(these, those) < 0) & (these.z[:, None] == those.z))


def close_to(these: Any, those: Any, inches: Any) -> Flags:
    """Which Shapely geometries are within some inches of others; all three are broadcast."""
    return np.asarray(shapely.dwithin(these, those, inches))


def linked(links: Flags, first: Sequence[int]) -> Flags:
    """Which models a chain of links joins to the first ones."""
    found = np.zeros(len(links), dtype=bool)
    found[list(first)] = True
    while (more := found | links[found].any(axis=0)).sum() > found.sum():
        found = more
    return found


def heading(step: Floats) -> Floats:
    return np.asarray(np.degrees(np.arctan2(step[..., 1], step[..., 0])))


def direction(degrees: NDArray[Any] | float) -> Floats:
    turned = np.radians(degrees)
    return np.stack([np.cos(turned), np.sin(turned)], axis=-1)


def norm(steps: Floats) -> Floats:
    return np.asarray(np.hypot(steps[..., 0], steps[..., 1]))


def _gap(p: Floats, q: Floats, p_round: bool, q_round: bool) -> Floats:
    if p_round:
        core = _to_core(p[..., X], p[..., Y], q, q_round)
    elif q_round:
        core = _to_core(q[..., X], q[..., Y], p, False)
    else:
        core = np.minimum(_corner_gap(p, q), _corner_gap(q, p)) * (_apart(p, q) | _apart(q, p))
    return np.asarray(core - p[..., R] - q[..., R])


def _to_core(x: Floats, y: Floats, q: Floats, is_round: bool) -> Floats:
    dx, dy = x - q[..., X], y - q[..., Y]
    if not is_round:
        along = np.abs(dx * q[..., COS] + dy * q[..., SIN]) - q[..., A]
        across = np.abs(dy * q[..., COS] - dx * q[..., SIN]) - q[..., B]
        dx, dy = np.maximum(along, 0), np.maximum(across, 0)
    return np.asarray(np.sqrt(dx * dx + dy * dy))


def _corners(p: Floats, grown: bool = False) -> tuple[Floats, Floats]:
    p = p[..., None, :]
    more = p[..., R] * grown
    along, across = (p[..., A] + more) * _SIGNS[0], (p[..., B] + more) * _SIGNS[1]
    return (
        p[..., X] + along * p[..., COS] - across * p[..., SIN],
        p[..., Y] + along * p[..., SIN] + across * p[..., COS],
    )


def _corner_gap(p: Floats, q: Floats) -> Floats:
    return np.asarray(_to_core(*_corners(p), q[..., None, :], False).min(axis=-1))


def _reach(p: Floats, x: Floats, y: Floats) -> Floats:
    along, across = x * p[..., COS] + y * p[..., SIN], y * p[..., COS] - x * p[..., SIN]
    return np.asarray(np.abs(along) * p[..., A] + np.abs(across) * p[..., B])


def _apart(p: Floats, q: Floats) -> Flags:
    """Whether a line along one of p's sides parts the two rectangles."""
    dx, dy, cos, sin = q[..., X] - p[..., X], q[..., Y] - p[..., Y], p[..., COS], p[..., SIN]
    along = np.abs(dx * cos + dy * sin) > p[..., A] + _reach(q, cos, sin)
    return np.asarray(along | (np.abs(dy * cos - dx * sin) > p[..., B] + _reach(q, -sin, cos)))

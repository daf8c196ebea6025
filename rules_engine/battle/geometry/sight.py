"""Line of sight: from the top centre of a model to sample points on another."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from rules_engine.battle.geometry.bases import ID, Bases, Flags, Floats, H, Z, close_to, norm
from rules_engine.battle.geometry.terrain import Terrain

_ACROSS = np.array([-0.7, 0.0, 0.7])
_UP = np.array([0.15, 0.5, 0.95])
_NO_COVER = 7


@dataclass(frozen=True)
class Sight:
    """A row for each viewer and a column for each target."""

    hidden: Floats
    """The share of the target's sample points that cannot be reached."""
    cover: NDArray[np.int_]
    """The best save of all that obscures any part of the target; 0 for none."""

    @property
    def visible(self) -> Flags:
        return self.hidden < 1


@dataclass(frozen=True)
class _Lines:
    """Indexed by viewer, target and sample across the target."""

    start: Floats
    step: Floats
    eye: Floats
    rise: Floats
    """To each sample up the target, on one more axis."""

    @classmethod
    def between(cls, viewers: Bases, targets: Bases) -> _Lines:
        step = targets.xy[None] - viewers.xy[:, None]
        side = step[..., ::-1] * (-1, 1) / np.maximum(norm(step), 1e-9)[..., None]
        spread = (side * targets.extent(side)[..., None])[:, :, None] * _ACROSS[:, None]
        eye = (viewers.z + viewers.rows[:, H])[:, None, None, None]
        heights = targets.z[:, None] + targets.rows[:, H, None] * _UP
        return cls(
            viewers.xy[:, None, None], step[:, :, None] + spread, eye, heights[:, None] - eye
        )

    def under(self, ring: Floats, height: float) -> Flags:
        """Which lines cross a closed outline lower than a height."""
        corner, edge = ring[:-1] - self.start[..., None, :], ring[1:] - ring[:-1]
        x, y = self.step[..., :1], self.step[..., 1:]
        with np.errstate(divide="ignore", invalid="ignore"):
            scale = 1 / (x * edge[:, 1] - y * edge[:, 0])
            along = (corner[..., 0] * edge[:, 1] - corner[..., 1] * edge[:, 0]) * scale
            share = (corner[..., 0] * y - corner[..., 1] * x) * scale
        crosses = (along > 0) & (along < 1) & (share >= 0) & (share <= 1)
        first = np.where(crosses, along, 2).min(axis=-1, keepdims=True)
        last = np.where(crosses, along, -1).max(axis=-1, keepdims=True)
        lowest = self.eye + np.minimum(first * self.rise, last * self.rise)
        return np.asarray((last > 0) & (lowest < height))


def look(terrain: Terrain, hulls: Bases, viewers: Bases, targets: Bases, hull_cover: int) -> Sight:
    """A piece does not block sight to or from a model within it, unless it is impassable.

    It still gives cover to a target within it, and takes none from a viewer looking out.
    """
    shape = (len(viewers), len(targets))
    blocked, cover = np.zeros((*shape, 3, 3), dtype=bool), np.full(shape, _NO_COVER)
    if not all(shape):
        return Sight(np.ones(shape), np.zeros(shape, dtype=int))
    both = Bases.joined((viewers, targets))
    span, margin = shapely.MultiPoint(both.xy).convex_hull, float(both.outer.max())
    lines = _Lines.between(viewers, targets)
    features = np.flatnonzero(shapely.dwithin(terrain.shapes, span, margin) & (terrain.heights > 0))
    within = terrain.touched(both) & ~terrain.having("impassable") if len(features) else blocked
    for number in features:
        height = terrain.heights[number]
        crossed = lines.under(terrain.rings[number], height)
        looks_out, stands_in = within[: shape[0], number, None], within[shape[0] :, number]
        blocked |= crossed & ~(looks_out | stands_in)[..., None, None]
        obscured = crossed.any(axis=(2, 3)) & ~looks_out
        if stands_in.any():
            inside = shapely.contains_xy(terrain.shapes[number], targets.xy)
            obscured |= inside & (targets.z + _UP[0] * targets.rows[:, H] < height)
        cover[obscured] = np.minimum(cover[obscured], terrain.covers[number] or _NO_COVER)
    if len(hulls):
        hulls = hulls[close_to(shapely.points(hulls.xy), span, hulls.outer + margin)]
    for row, corners in zip(hulls.rows, hulls.corners(grown=True), strict=True):
        others = (viewers.rows[:, ID, None] != row[ID]) & (targets.rows[:, ID] != row[ID])
        crossed = lines.under(corners[[0, 1, 2, 3, 0]], row[Z] + row[H]) & others[..., None, None]
        blocked |= crossed
        obscured = crossed.any(axis=(2, 3))
        cover[obscured] = np.minimum(cover[obscured], hull_cover or _NO_COVER)
    return Sight(blocked.mean(axis=(2, 3)), cover % _NO_COVER)


def screening(viewer: Bases, targets: Bases, models: Bases) -> Flags:
    """Which of the models would partly hide a target from one viewer, were they solid."""
    lines = _Lines.between(viewer, targets)
    step, offset = lines.step.reshape(-1, 1, 2), models.xy - viewer.xy
    along = (step * offset).sum(axis=-1) / np.maximum((step * step).sum(axis=-1), 1e-9)
    passes = (along > 0) & (along < 1) & (norm(offset - along[..., None] * step) < models.inner)
    rise = np.repeat(lines.rise[0, :, 0], len(_ACROSS), axis=0)[:, None]
    heights = lines.eye.item() + along[..., None] * rise
    through = (heights > models.z[:, None]) & (heights < (models.z + models.rows[:, H])[:, None])
    return np.asarray((passes & through.any(axis=-1)).any(axis=0))

"""Line of sight: from the top centre of a model, or a weapon on it, to sample points on another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from rules_engine.battle.geometry.bases import (
    CONTACT,
    FACING,
    ID,
    LARGE,
    Bases,
    Flags,
    Floats,
    H,
    R,
    close_to,
    direction,
    heading,
    norm,
)
from rules_engine.battle.geometry.figures import ALL_ROUND, Mount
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
    """The best save of all that obscures enough of the target; 0 for none."""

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
    def between(cls, viewers: Bases, targets: Bases, mount: Mount = ALL_ROUND) -> _Lines:
        start = _place_of(mount, viewers)
        step = targets.xy[None] - start[:, None]
        side = step[..., ::-1] * (-1, 1) / np.maximum(norm(step), 1e-9)[..., None]
        spread = (side * targets.extent(side)[..., None])[:, :, None] * _ACROSS[:, None]
        eye = (viewers.z + viewers.rows[:, H] * mount.up)[:, None, None, None]
        heights = targets.z[:, None] + targets.rows[:, H, None] * _UP
        return cls(start[:, None, None], step[:, :, None] + spread, eye, heights[:, None] - eye)

    def under(self, rings: Sequence[Floats], heights: Floats) -> Flags:
        """Which lines cross each closed outline lower than its height, on one more axis."""
        corners = np.concatenate([ring[:-1] for ring in rings])
        ex, ey = (np.concatenate([ring[1:] for ring in rings]) - corners).T
        firsts = np.cumsum([0, *(len(ring) - 1 for ring in rings[:-1])])
        cx, cy = corners[:, 0] - self.start[..., :1], corners[:, 1] - self.start[..., 1:]
        x, y = self.step[..., :1], self.step[..., 1:]
        with np.errstate(divide="ignore", invalid="ignore"):
            scale = 1 / (x * ey - y * ex)
            along, share = (cx * ey - cy * ex) * scale, (cx * y - cy * x) * scale
        crosses = (along > 0) & (along < 1) & (share >= 0) & (share <= 1)
        first = np.minimum.reduceat(np.where(crosses, along, 2), firsts, axis=-1)[..., None, :]
        last = np.maximum.reduceat(np.where(crosses, along, -1), firsts, axis=-1)[..., None, :]
        rise = self.rise[..., None]
        lowest = self.eye[..., None] + np.minimum(first * rise, last * rise)
        return np.asarray((last > 0) & (lowest < heights))


def _place_of(mount: Mount, viewers: Bases) -> Floats:
    if not mount.out:
        return viewers.xy
    out = direction(viewers.rows[:, FACING] + mount.heading)
    return np.asarray(viewers.xy + out * (viewers.extent(out) * mount.out)[:, None])


def bears(mount: Mount, viewers: Bases, targets: Bases) -> Flags:
    """Which targets are at least partly in each viewer's arc.

    An arc of half a circle starts at the middle line, so that two flanks leave no blind lane.
    """
    if mount.arc >= 360:
        return np.ones((len(viewers), len(targets)), dtype=bool)
    apex = viewers.xy if mount.arc >= 180 else _place_of(mount, viewers)
    step = targets.xy[None] - apex[:, None]
    off = (heading(step) - viewers.rows[:, FACING, None] - mount.heading + 180) % 360 - 180
    wide = np.degrees(np.arcsin((targets.inner / np.maximum(norm(step), 1e-9)).clip(0, 1)))
    return np.asarray(np.abs(off) - wide <= mount.arc / 2)


@dataclass(frozen=True, eq=False)
class Solids:
    """All that can be in the way."""

    terrain: Terrain
    hulls: Bases
    hull_covers: NDArray[np.int_]
    large_share: float
    """How much of a large model must be obscured for it to have cover."""

    def look(self, viewers: Bases, targets: Bases, mount: Mount = ALL_ROUND) -> Sight:
        shape = (len(viewers), len(targets))
        if not all(shape):
            return Sight(np.ones(shape), np.zeros(shape, dtype=int))
        terrain, both = self.terrain, Bases.joined((viewers, targets))
        middles = np.concatenate([terrain.middles, self.hulls.xy])
        near = _near_lane(viewers, targets, middles, np.append(terrain.radii, self.hulls.outer))
        features = np.flatnonzero(near[: len(terrain.radii)] & (terrain.heights > 0))
        hulls = self.hulls[near := near[len(terrain.radii) :]]
        if not len(features) + len(hulls):
            return Sight(np.zeros(shape), np.zeros(shape, dtype=int))
        rings = [terrain.rings[number] for number in features]
        rings += list(hulls.corners(grown=True)[:, [0, 1, 2, 3, 0]])
        heights = np.append(terrain.heights[features], hulls.z + hulls.rows[:, H])
        crossed = _Lines.between(viewers, targets, mount).under(rings, heights)
        touches, open_to, inside = self._within(both, features, hulls)
        viewer, target = np.s_[: shape[0], None, None, None], np.s_[shape[0] :, None, None]
        blocked = (crossed & ~(open_to[viewer] | open_to[target])).any(axis=-1)
        low = (targets.z[:, None] + targets.rows[:, H, None] * _UP)[:, None, :, None] < heights
        obscured = crossed & ~touches[viewer] | inside[target] & low
        obscured[..., len(features) :] &= ~open_to[target][..., len(features) :]
        saves = np.append(terrain.covers[features], self.hull_covers[near])
        giving = obscured.any(axis=(2, 3)) & (saves > 0)
        cover = np.where(giving, saves, _NO_COVER).min(axis=-1) % _NO_COVER
        enough = (
            obscured.any(axis=-1).mean(axis=(2, 3)) >= self.large_share * targets.rows[:, LARGE]
        )
        return Sight(blocked.mean(axis=(2, 3)), cover * enough)

    def _within(self, models: Bases, features: Any, hulls: Bases) -> tuple[Flags, Flags, Flags]:
        """By model and solid: it touches it, it is seen and sees through it, and it is inside it.

        A model sees through a dense piece that it touches, any other that it stands in, and itself.
        """
        shapes, itself = (
            self.terrain.shapes[features],
            models.rows[:, ID, None] == hulls.rows[:, ID],
        )
        touches = close_to(shapes, models.cores()[:, None], models.rows[:, R, None] + CONTACT / 4)
        touches &= ~self.terrain.having("impassable")[features]
        inside = touches & shapely.contains_xy(shapes, models.xy[:, :1], models.xy[:, 1:])
        open_to = inside | touches & self.terrain.having("dense")[features]
        return (
            np.hstack([touches, itself]),
            np.hstack([open_to, itself]),
            np.hstack([inside, itself & False]),
        )


def _near_lane(viewers: Bases, targets: Bases, middles: Floats, radii: Floats) -> Flags:
    """Which circles might be between two groups of models; a quick way to leave the rest out."""
    start, end = viewers.centre, targets.centre
    wide = max(
        (norm(each.xy - at) + each.outer).max() for each, at in ((viewers, start), (targets, end))
    )
    step, offset = end - start, middles - start
    along = (offset @ step / max(float(step @ step), 1e-9)).clip(0, 1)
    return np.asarray(norm(offset - along[:, None] * step) <= radii + wide)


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

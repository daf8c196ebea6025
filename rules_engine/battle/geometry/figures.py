"""The size and shape of a model."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

Pose = tuple[float, float, float, float]
"""Where a model stands: x, y, its facing, and the height of the floor under it."""
Point = tuple[float, float]
Face = Literal["front", "left", "right", "rear"]

MM = 1 / 25.4


@dataclass(frozen=True)
class Figure:
    """A round or oval base, or a box-shaped hull. Its length lies along its facing."""

    length: float
    width: float
    height: float
    hull: bool = False
    """It has no base, and so blocks sight as terrain does."""
    large: bool = False
    """It stops a vehicle that would push smaller models aside, and needs more cover."""
    faced: bool = False
    """Its facing matters to the rules, so pages show it."""
    doors: tuple[Face, ...] = ()
    """Where passengers get in and out. Round a base they may also use any other point."""
    cover: int = 0
    """The save for being partly behind it, if it is a hull."""


class Mount(NamedTuple):
    """Where a weapon looks from, and how far it turns. By default: the top centre, all round."""

    heading: float = 0
    """In degrees from the model's facing; 90 is to its right."""
    arc: float = 360
    out: float = 0
    """How far out it sits along its heading, as a share of the way to the model's edge."""
    up: float = 1
    """As a share of the model's height."""


ALL_ROUND = Mount()

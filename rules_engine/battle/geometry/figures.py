"""The size and shape of a model."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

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
    """It stops a vehicle that would push smaller models aside."""
    faced: bool = False
    """Its facing matters to the rules, so pages show it."""
    doors: tuple[Face, ...] = ()
    """Where passengers get in and out; with none, anywhere round it."""

"""Queries that go model by model, or marker by marker. Only a table that measures answers them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from rules_engine.battle.geometry.figures import ALL_ROUND, Mount
from rules_engine.battle.table import Finer


@dataclass(frozen=True)
class LongEdge(Finer):
    """The table's length in inches."""


@dataclass(frozen=True)
class Sectors(Finer):
    """For pages: the rings round each of the strips of `InSector`, by its number as text."""

    sectors: int


@dataclass(frozen=True)
class CanAim(Finer):
    """Whether any of a unit's models has a target's model in the arc of a mount, and in sight."""

    unit: str
    target: str
    mount: Mount = ALL_ROUND
    blind: bool = False
    """The arc alone counts."""


@dataclass(frozen=True)
class Ranges(CanAim):
    """By group id, the inches from each living model to the nearest that it can aim at."""


@dataclass(frozen=True)
class CoverWithin(Finer):
    """The best save that at least half of a unit's models have from the terrain they stand in."""

    unit: str


@dataclass(frozen=True)
class Opponents(Finer):
    """By group id, the pieces that each living model of a locked unit can strike.

    They are those that it touches or, if it touches none, those that others of its own piece touch
    who are within some inches of it.
    """

    unit: str
    inches: float


class Impact(NamedTuple):
    models: int
    side: str = ""
    """For a circle whose centre is beside a vehicle and not over it, the side that is there."""


@dataclass(frozen=True)
class Impacts(Finer):
    """An `Impact` on a unit for each marker that the last `UnderMarker` of this name laid."""

    name: str
    unit: str


class Hazard(NamedTuple):
    feature: int
    name: str
    models: int
    traits: tuple[str, ...]


@dataclass(frozen=True)
class Hazards(Finer):
    """A `Hazard` for each piece with a trait that a unit met in its last move, in that order."""

    unit: str
    trait: str


@dataclass(frozen=True)
class HaltAt(Finer):
    """Put a unit back where its last move met a piece of terrain."""

    unit: str
    feature: int


@dataclass(frozen=True)
class GoOn(Finer):
    """After `HaltAt`, it finishes the move after all."""

    unit: str


@dataclass(frozen=True)
class StepBack(Finer):
    """Move models the shortest way clear of enemies that their unit is not locked with."""

    unit: str

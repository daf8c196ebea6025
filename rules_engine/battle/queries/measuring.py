"""Queries that only look: distance, sight, cover and who stands where."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Literal

from rules_engine.battle.game import Game
from rules_engine.battle.geometry.figures import Mount
from rules_engine.battle.prompts import Field
from rules_engine.battle.queries.asking import Units, models_in, named, names, within
from rules_engine.battle.table import Query


@dataclass(frozen=True)
class Distance(Query):
    """Inches between two units. Players give only the band, and rules get its far end."""

    unit: str
    other: str
    marks: tuple[float, ...]
    """The distances at which something changes, such as each weapon's range and half range."""
    likely: float | None = None

    def field(self, game: Game, key: str) -> Field | None:
        marks = sorted(set(self.marks))
        if not marks:
            return None
        bands = [(f"{mark:g}", f'Within {mark:g}"') for mark in marks]
        likely = next((m for m in marks if self.likely is not None and m >= self.likely), marks[-1])
        choices = (*bands, ("inf", f'Over {marks[-1]:g}"'))
        return Field(key, f"How far is {game.name(self.other)}?", "choice", f"{likely:g}", choices)

    def result(self, answer: Any) -> float:
        return math.inf if answer is None else float(answer)


@dataclass(frozen=True)
class Sees(Query):
    unit: str
    target: str

    def field(self, game: Game, key: str) -> Field:
        return Field(key, "In line of sight", "yes", True)


@dataclass(frozen=True)
class Cover(Query):
    """The target's cover save, or 0; where the ruleset has no `saves`, whether it has cover."""

    unit: str
    target: str
    saves: tuple[int, ...] = ()

    def field(self, game: Game, key: str) -> Field:
        if not self.saves:
            return Field(key, "The target is in cover", "yes", False)
        choices = (("0", "None"), *((str(save), f"{save}+") for save in self.saves))
        return Field(key, "Cover", "choice", "0", choices)

    def result(self, answer: Any) -> int | bool:
        return int(answer) if self.saves else bool(answer)


@dataclass(frozen=True)
class Facing(Query):
    """`Front`, `Side` or `Rear`: which of a vehicle's sides a unit is on."""

    unit: str
    target: str

    def field(self, game: Game, key: str) -> Field:
        sides = tuple((side, side) for side in ("Front", "Side", "Rear"))
        return Field(key, "Facing hit", "choice", "Front", sides)


@dataclass(frozen=True)
class Fighting(Query):
    """How many of a unit's models, joined characters included, are close enough to fight."""

    unit: str
    inches: float
    """How near a model must be to a friend who touches the enemy."""

    def field(self, game: Game, key: str) -> Field | None:
        models = sum(map(game.alive, game.members(self.unit)))
        label = f"{game.name(self.unit)}: models that can fight"
        return Field(key, label, "number", models, most=models) if models > 1 else None

    def result(self, answer: Any) -> int:
        return 1 if answer is None else int(answer)


@dataclass(frozen=True)
class Near(Query):
    """Which of the candidates are within some inches of a unit; with 0, in contact with it."""

    unit: str
    inches: float
    candidates: tuple[str, ...]
    likely: tuple[str, ...] = ()
    marker: str = ""
    """Measure from the unit's marker of this name, left by its last `Move`, and not from it."""
    why: str = ""
    """What follows for them, in a player's words."""
    casualty: int | None = None
    """Measure from where one of its models fell; they are counted from 0 in that order."""

    def field(self, game: Game, key: str) -> Field | None:
        origin = f"the {self.marker}" if self.marker else game.name(self.unit)
        label = f"{within(self.inches).capitalize()} {origin}"
        choices = named(game, self.candidates)
        field = Field(key, label, "several", self.likely, choices, help=self.why)
        return field if choices else None

    def result(self, answer: Any) -> tuple[str, ...]:
        return tuple(answer or ())


@dataclass(frozen=True)
class AtObjective(Query):
    """Which of the candidates are within some inches of an objective (from 1; 0 is any)."""

    objective: int
    inches: float
    candidates: tuple[str, ...]
    likely: tuple[str, ...] = ()
    """Such as those that were there last time."""

    def field(self, game: Game, key: str) -> Field | None:
        which = f"objective {self.objective}" if self.objective else "an objective"
        label = f'Within {self.inches:g}" of {which}'
        likely = tuple(unit for unit in self.likely if unit in self.candidates)
        choices = named(game, self.candidates)
        return Field(key, label, "several", likely, choices) if choices else None

    def result(self, answer: Any) -> tuple[str, ...]:
        return tuple(answer or ())


@dataclass(frozen=True)
class Within(Query):
    """Whether a unit is within some inches of any of the others; with 0, in contact."""

    unit: str
    inches: float
    others: tuple[str, ...]
    likely: bool = False
    called: str = ""
    """What players call the others, such as `an enemy`, if their names would be too many."""
    seen: bool = False
    """Count only those that it can see."""
    wholly: bool = False
    """Whether all of its models must be."""
    leader: bool = False
    """Measure from its leader alone."""
    flat: bool = False
    """Leave heights out."""

    def field(self, game: Game, key: str) -> Field | None:
        others = self.called or names(game, self.others, "or")
        label = f"{game.name(self.unit)} is {'wholly ' * self.wholly}{within(self.inches)} {others}"
        return (
            Field(key, label + ", in sight" * self.seen, "yes", self.likely)
            if self.others
            else None
        )

    def result(self, answer: Any) -> bool:
        return bool(answer)


@dataclass(frozen=True)
class ModelsNear(Query):
    """How many of a unit's models are within some inches of another unit, or of its wreck."""

    unit: str
    other: str
    inches: float
    likely: Literal["one", "all"] = "one"
    casualty: int | None = None
    """Of the other unit, as for `Near`."""

    def field(self, game: Game, key: str) -> Field:
        most = max(1, models_in(game, self.unit))
        label = f"{game.name(self.unit)}: models {within(self.inches)} {game.name(self.other)}"
        return Field(key, label, "number", most if self.likely == "all" else 1, most=most)


@dataclass(frozen=True)
class Nearest(Query):
    """The nearest of the candidates that a unit can see; empty if it sees none."""

    unit: str
    candidates: tuple[str, ...]

    def field(self, game: Game, key: str) -> Field | None:
        choices = (*named(game, self.candidates), ("", "It sees none of them"))
        label = f"Nearest in sight of {game.name(self.unit)}"
        return Field(key, label, "choice", choices[0][0], choices) if self.candidates else None

    def result(self, answer: Any) -> str:
        return str(answer or "")


@dataclass(frozen=True)
class Between(Units):
    """Which of the candidates partly hide the target from a unit's leader."""

    unit: str
    target: str
    candidates: tuple[str, ...]

    def field(self, game: Game, key: str) -> Field | None:
        return self.several(game, key, "Units in the line of fire", self.candidates)


@dataclass(frozen=True)
class Blocking(Units):
    """Which of the candidates block a way out of a transport, or of its wreck."""

    transport: str
    candidates: tuple[str, ...]

    def field(self, game: Game, key: str) -> Field | None:
        label = f"Blocking an exit of {game.name(self.transport)}"
        return self.several(game, key, label, self.candidates)


@dataclass(frozen=True)
class InSector(Units):
    """Which candidates have their leader in one of the equal strips between the short edges."""

    sector: int
    """From 1."""
    sectors: int
    candidates: tuple[str, ...]

    def field(self, game: Game, key: str) -> Field | None:
        return self.several(game, key, f"Leaders in sector {self.sector}", self.candidates)


@dataclass(frozen=True)
class HasTerrain(Query):
    """Whether any piece on the table has a trait, such as `dangerous`."""

    trait: str

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"Some terrain is {self.trait}", "yes", False)


@dataclass(frozen=True)
class InTerrain(Query):
    """Whether at least half of a unit's models stand in terrain."""

    unit: str

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"At least half of {game.name(self.unit)} is in terrain", "yes", False)


@dataclass(frozen=True)
class StandsIn(Query):
    """Whether any of a unit's models touches terrain with a trait."""

    unit: str
    trait: str

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"{game.name(self.unit)} is in {self.trait} terrain", "yes", False)


@dataclass(frozen=True)
class CanGetOut(Query):
    """Whether a unit's transport has a door that is not blocked."""

    unit: str
    transport: str
    same_exit: bool = False
    """Only the one that it went in by counts."""

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"{game.name(self.transport)} has a way out", "yes", True)


@dataclass(frozen=True)
class UnderMarker(Query):
    """How many of the target's models a unit's blasts, templates or lines touch.

    Markers are placed to cover most. They stay there until others of this name are placed.
    """

    unit: str
    target: str
    name: str
    """The weapon's."""
    shape: Literal["circle", "clover", "template", "line"]
    size: float
    """A circle's width, or the length of a template or a line."""
    markers: int = 1
    """Each further circle touches the last. The result is the sum over all of them."""
    scatter: float = 0
    direction: int = 0
    """Where it scatters to, on a clock face with 12 towards the first player's far edge."""
    likely: int = 0
    guns: tuple[tuple[str, Mount], ...] = ()
    """The group that bears each copy of the weapon, and its mount. Every model of the group that
    can lays a template or a line for it; circles are aimed by the nearest."""
    blind: bool = False
    """It needs no line of sight."""
    width: float = 0
    """Of a template's round end."""
    reach: float = 0
    """How far from its firer a template's tip may be, or the nearest target of a circle."""
    petals: tuple[int, ...] = ()
    """The circles of a clover that go off: 0 is the middle one, and 1 to 4 are round it."""
    dropped: bool = False
    """It falls on a model that the unit passed over. A template scatters along that way."""
    aimed: tuple[int, ...] | None = None
    """If set, nothing is aimed anew: these of the markers last aimed are kept, or scatter."""

    def instruction(self, game: Game) -> str:
        moved = f"{self.name} scatters {self.scatter:g}\" towards {self.direction} o'clock."
        return moved if self.scatter and self.direction else ""

    def field(self, game: Game, key: str) -> Field:
        most = max(1, models_in(game, self.target)) * self.markers
        label = f"{self.name}: models of {game.name(self.target)} touched"
        note = f"Add up all {self.markers} markers." * (self.markers > 1)
        return Field(key, label, "number", min(self.likely, most), most=most, help=note)


@dataclass(frozen=True)
class AlsoUnder(Units):
    """Which of the candidates the last `UnderMarker` of this name also touches."""

    name: str
    candidates: tuple[str, ...]

    def field(self, game: Game, key: str) -> Field | None:
        return self.several(game, key, f"{self.name}: other units touched", self.candidates)


@dataclass(frozen=True)
class ModelsUnder(Query):
    """How many of a unit's models the last `UnderMarker` of this name touches, where it lies."""

    name: str
    unit: str

    def field(self, game: Game, key: str) -> Field:
        label = f"{self.name}: models of {game.name(self.unit)} touched"
        return Field(key, label, "number", 1, most=max(1, models_in(game, self.unit)))


@dataclass(frozen=True)
class OverHull(Query):
    """Whether the centre of the last `UnderMarker` of this name is over a vehicle."""

    name: str
    unit: str

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"{self.name}: its centre is over {game.name(self.unit)}", "yes", False)

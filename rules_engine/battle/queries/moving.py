"""Queries that move models. Rules roll any dice first, and log what the move may be."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field
from rules_engine.battle.queries.asking import Units, models_in, named, names
from rules_engine.battle.table import Query


@dataclass(frozen=True)
class Gait:
    """How a move meets terrain and models."""

    flies: bool = False
    """It passes over terrain and models, and must only be able to stand where it ends."""
    barred: tuple[str, ...] = ()
    """Traits of terrain that it may not start in, cross or end in, such as `difficult`."""
    climb: float | None = 0
    """The inches that it loses, once, for changing level; None if it cannot."""
    gap: float = 1
    """How far it keeps from enemies that it is not moving into combat with."""


@dataclass(frozen=True)
class Move(Query):
    """Its owner moves a unit up to some inches. The result is whether it is still on the table.

    With 0 inches the models only turn. Nothing is asked unless it can leave.
    """

    unit: str
    inches: float
    gait: Gait = Gait()
    toward: str = ""
    """It must end as near as it can to this unit, or to `own edge`."""
    out_of: str = ""
    """The transport from whose unblocked exits it is measured."""
    same_exit: bool = False
    """It must leave the transport where it went in."""
    straight: float = 0
    """If set, it goes straight ahead, and at least this far."""
    marker: str = ""
    """If set, it first re-enters by a table edge, facing a marker of this name that it places."""
    may_leave: bool = False
    """Whether it leaves the table if it reaches an edge or has no room; else it stops there."""
    _: KW_ONLY
    arc: float = 360
    """How wide the arc ahead of it is, in which the edge and the marker must lie."""
    clear_of: str = ""
    """A unit that is driving at it. Unless its owner says otherwise it steps out of that lane."""

    def instruction(self, game: Game) -> str:
        if not self.may_leave or self.straight:
            return ""
        where = " towards its own table edge" * (self.toward == "own edge")
        return f'Move {game.name(self.unit)} {"" if where else "up to "}{self.inches:g}"{where}.'

    def field(self, game: Game, key: str) -> Field | None:
        label = f"{game.name(self.unit)} leaves the table"
        return Field(key, label, "yes", False) if self.may_leave else None

    def result(self, answer: Any) -> bool:
        return not answer


@dataclass(frozen=True)
class Reaches(Query):
    """Move a unit up to some inches into combat with all its targets, if it can get there."""

    unit: str
    targets: tuple[str, ...]
    inches: float
    gait: Gait = Gait()
    out_of: str = ""
    """The transport from whose unblocked exits it is measured."""
    clear_inches: float = 0
    """A longer reach that it has if it crosses no difficult terrain."""
    ram: bool = False
    """It goes in a straight line, through anything small, and stops `gait.gap` short."""
    others: tuple[str, ...] = ()
    """Enemies that its later models may touch as well, if its owner wants."""
    _: KW_ONLY
    same_exit: bool = False
    """It must leave the transport where it went in."""

    def instruction(self, game: Game) -> str:
        longer = f', or {self.clear_inches:g}" clear of difficult terrain' * bool(self.clear_inches)
        start = f" from {game.name(self.out_of)}" if self.out_of else ""
        line = " in a straight line" * self.ram
        return f'{game.name(self.unit)} can move {self.inches:g}"{start}{line}{longer}.'

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"It reaches {names(game, self.targets)}", "yes", True)


@dataclass(frozen=True)
class DriveOn(Query):
    """A ramming unit goes on for the rest of its reach: how many of the target's models it hits."""

    unit: str
    target: str
    through: bool
    """Whether it passes through them, or stops at the first."""
    likely: int = 1

    def field(self, game: Game, key: str) -> Field:
        most = models_in(game, self.target) if self.through else 1
        label = f"Models of {game.name(self.target)} in its path"
        return Field(key, label, "number", min(self.likely, most), most=most)


@dataclass(frozen=True)
class PileIn(Query):
    """Move a unit into contact with the enemies that it is fighting. Gives those it then touches.

    With only one of them, players are taken to reach it.
    """

    unit: str
    inches: float
    enemies: tuple[str, ...]
    gait: Gait = Gait()

    def field(self, game: Game, key: str) -> Field | None:
        label = f'{game.name(self.unit)}, after piling in {self.inches:g}", touches'
        choices = named(game, self.enemies)
        return Field(key, label, "several", self.enemies, choices) if len(choices) > 1 else None

    def result(self, answer: Any) -> tuple[str, ...]:
        return self.enemies if answer is None else tuple(answer)


@dataclass(frozen=True)
class Reform(Query):
    """Move stragglers the shortest way back to within some inches of the rest of their units."""

    units: tuple[str, ...]
    inches: float

    def field(self, game: Game, key: str) -> None:
        return None


@dataclass(frozen=True)
class GetsIn(Query):
    """Whether a unit's leader is within some inches of a transport's door that is not blocked."""

    unit: str
    transport: str
    inches: float

    def field(self, game: Game, key: str) -> Field:
        label = f'Its leader is within {self.inches:g}" of an unblocked access point'
        return Field(key, label, "yes", True)


@dataclass(frozen=True)
class Crossed(Units):
    """Which candidates have met terrain with a trait this turn. One that flew, only at its end."""

    trait: str
    """`dangerous`, `difficult`, `mined`, or `rough` for any that is not clear."""
    candidates: tuple[str, ...]

    def field(self, game: Game, key: str) -> Field | None:
        return self.several(game, key, f"Moved through {self.trait} terrain", self.candidates)


@dataclass(frozen=True)
class ModelsCrossed(Query):
    """How many of a unit's models have met such terrain this turn, by moving or being set up."""

    unit: str
    trait: str
    likely: Literal["none", "all"] = "none"

    def field(self, game: Game, key: str) -> Field:
        most = models_in(game, self.unit)
        label = f"{game.name(self.unit)}: models that met {self.trait} terrain"
        return Field(key, label, "number", most * (self.likely == "all"), most=most)


@dataclass(frozen=True)
class PassedOver(Query):
    """Whether a unit's last move took it over a model of the target."""

    unit: str
    target: str

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"It passed over {game.name(self.target)}", "yes", True)

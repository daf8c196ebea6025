"""The queries that every ruleset puts to its table. A ruleset adds its own beside its rules."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field
from rules_engine.battle.table import Query


def _named(game: Game, units: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((unit, game.name(unit)) for unit in units)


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
    """Which of the candidates are within some inches of a unit."""

    unit: str
    inches: float
    candidates: tuple[str, ...]
    likely: tuple[str, ...] = ()

    def field(self, game: Game, key: str) -> Field | None:
        label = f'Within {self.inches:g}" of {game.name(self.unit)}'
        choices = _named(game, self.candidates)
        return Field(key, label, "several", self.likely, choices) if choices else None

    def result(self, answer: Any) -> tuple[str, ...]:
        return tuple(answer or ())


@dataclass(frozen=True)
class AtObjective(Query):
    """Which of the candidates are within some inches of an objective, numbered from 1."""

    objective: int
    inches: float
    candidates: tuple[str, ...]
    likely: tuple[str, ...] = ()
    """Such as those that were there last time."""

    def field(self, game: Game, key: str) -> Field | None:
        label = f'Within {self.inches:g}" of objective {self.objective}'
        likely = tuple(unit for unit in self.likely if unit in self.candidates)
        choices = _named(game, self.candidates)
        return Field(key, label, "several", likely, choices) if choices else None

    def result(self, answer: Any) -> tuple[str, ...]:
        return tuple(answer or ())


@dataclass(frozen=True)
class Reaches(Query):
    """Move a unit up to some inches into combat with all its targets, if it can get there."""

    unit: str
    targets: tuple[str, ...]
    inches: float

    def instruction(self, game: Game) -> str:
        return f'{game.name(self.unit)} can move {self.inches:g}".'

    def field(self, game: Game, key: str) -> Field:
        return Field(key, f"It reaches {' and '.join(map(game.name, self.targets))}", "yes", True)

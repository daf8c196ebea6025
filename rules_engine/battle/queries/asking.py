"""What queries share when they put themselves to the players."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field
from rules_engine.battle.table import Query


def named(game: Game, units: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((unit, game.name(unit)) for unit in units)


def names(game: Game, units: Iterable[str], last: str = "and") -> str:
    found = [game.name(unit) for unit in units]
    return f" {last} ".join(filter(None, (", ".join(found[:-1]), *found[-1:])))


def within(inches: float) -> str:
    return f'within {inches:g}" of' if inches else "in contact with"


def models_in(game: Game, unit: str) -> int:
    return sum(map(game.alive, game.members(unit)))


def folded(field: Field) -> Field:
    """A field whose default is nearly always right, which a page may keep out of the way."""
    return replace(field, details={**field.details, "rare": True})


class Units(Query):
    """A query whose result is a tuple of units; most likely none."""

    def several(self, game: Game, key: str, label: str, units: tuple[str, ...]) -> Field | None:
        return Field(key, label, "several", (), named(game, units)) if units else None

    def result(self, answer: Any) -> tuple[str, ...]:
        return tuple(answer or ())


@dataclass(frozen=True)
class Rarely(Query):
    """Another query, whose likely answer is nearly always right. It gives that query's result."""

    query: Query

    def field(self, game: Game, key: str) -> Field | None:
        field = self.query.field(game, key)
        return field and folded(field)

    def instruction(self, game: Game) -> str:
        return self.query.instruction(game)

    def result(self, answer: Any) -> Any:
        return self.query.result(answer)

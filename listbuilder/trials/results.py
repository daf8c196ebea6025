"""A trial's games as they are stored, and summed up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

if TYPE_CHECKING:
    from rules_engine.battle.computer.trials import GameResult, Summary


@cache
def _games() -> "TypeAdapter[GameResult]":
    from rules_engine.battle.computer.trials import GameResult  # It brings the geometry.

    return TypeAdapter(GameResult)


def dump(result: "GameResult") -> Any:
    """The opponent's units are not reported on, so they are not kept."""
    own = tuple(unit for unit in result.units if unit.player == 0)
    return _games().dump_python(replace(result, units=own), mode="json")


def summary(stored: Sequence[Any]) -> "Summary":
    from rules_engine.battle.computer.trials import summarise

    return summarise([_games().validate_python(each) for each in stored])

"""The game's procedures by name. Stored battles hold these names, so they must not change."""

from typing import TypeVar

from rules_engine.battle.rules import Procedure

Function = TypeVar("Function", bound=Procedure)

PROCEDURES: dict[str, Procedure] = {}


def procedure(function: Function) -> Function:
    PROCEDURES[function.__name__] = function
    return function

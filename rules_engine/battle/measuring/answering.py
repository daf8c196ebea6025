"""How each kind of query is answered on the measuring table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query

F = TypeVar("F", bound=Callable[..., Any])

LOOKS: dict[type[Query], Callable[[Game, Any], Any]] = {}
DEEDS: dict[type[Query], Callable[[Run, Prompt, Any], Any]] = {}


def looks(kind: type[Query]) -> Callable[[F], F]:
    """Registers the answer to a query that changes nothing and asks nobody."""

    def register(answer: F) -> F:
        LOOKS[kind] = answer
        return answer

    return register


def does(kind: type[Query]) -> Callable[[F], F]:
    """Registers the answer to a query that moves or places something, and may ask how."""

    def register(answer: F) -> F:
        DEEDS[kind] = answer
        return answer

    return register

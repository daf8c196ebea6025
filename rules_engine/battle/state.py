"""A battle's state: one flat mapping of plain values, read and written through typed keys.

An event lists the entries that it changed, so a log replays with no rules at all.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

T = TypeVar("T")

State = Mapping[str, Any]
"""Values are numbers, text, booleans, or tuples of such values."""
Lifetime = Literal["phase", "turn", "round", "game"]
Call = tuple[Any, ...]
"""A procedure's name, then its arguments."""


@dataclass(frozen=True)
class Key(Generic[T]):
    """A named value, kept for each owner (a unit's id, a player's number) or for the whole game.

    It goes back to its default when the phase, turn or round that it `lasts` for ends.
    """

    name: str
    default: T
    lasts: Lifetime = "game"

    @cached_property
    def prefix(self) -> str:
        return f"{self.lasts}/{self.name}/"

    def path(self, owner: str | int = "") -> str:
        return f"{self.prefix}{owner}"


ROUND = Key("round", 0)
"""0 before the first."""
ACTIVE = Key("active", 0)
"""The player whose turn it is."""
PHASE = Key("phase", "")
AGENDA: Key[tuple[Call, ...]] = Key("agenda", ())
"""Procedures that run before anybody may act again."""
ENDING = Key("ending", "")
"""Why the game is over; empty while it goes on."""
WINNERS: Key[tuple[int, ...]] = Key("winners", ())
"""Empty for a draw."""

SCORE: Key[tuple[tuple[int, str, int], ...]] = Key("score", ())
"""A player's victory points: the round, what they were for, and how many."""
RESOURCE = Key("resource", 0)
"""A player's command, reaction or stratagem points."""

WOUNDS: Key[tuple[int, ...] | None] = Key("wounds", None)
"""What each of a unit's models has left, group by group; 0 is dead. None is unhurt."""
CONDITIONS: Key[tuple[str, ...]] = Key("conditions", ())
PLACE = Key("place", "table")
"""`table`, `reserve`, `embarked`, `gone` (left the battle alive), or `absent` for a piece that is
no part of its army unless something buys or summons it. Pages leave absent pieces out."""
ABOARD = Key("aboard", "")
"""The transport that a unit is embarked on."""
JOINED = Key("joined", "")
"""The unit that a character is part of."""
ENGAGED: Key[tuple[str, ...]] = Key("engaged", ())
"""The enemies that a unit is locked in combat with."""


@dataclass(frozen=True)
class Event:
    kind: str
    """`phase`, `dice`, `attack`, `casualties`, `score`, `override`, `note`, or a ruleset's own."""
    text: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    """The state's entries that it sets; None removes one."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """JSON for the pages and the report: who did it, the dice, what was expected."""


def difference(before: State, after: State) -> dict[str, Any]:
    changes = {path: value for path, value in after.items() if before.get(path) != value}
    return changes | dict.fromkeys(before.keys() - after.keys())


def applied(state: State, changes: Mapping[str, Any]) -> dict[str, Any]:
    return {path: value for path, value in {**state, **changes}.items() if value is not None}


def frozen(value: Any) -> Any:
    """A JSON value with its lists as tuples, as the state holds them."""
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, dict):
        return {key: frozen(inner) for key, inner in value.items()}
    return value

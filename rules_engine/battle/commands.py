"""What a player can send to a battle."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules_engine.battle.state import Call


@dataclass(frozen=True)
class Act:
    """Take one of the actions on offer."""

    player: int
    call: Call


@dataclass(frozen=True)
class Answer:
    """Answer the open prompt. What is left out takes its default."""

    player: int
    answers: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class OverrideUnit:
    """Set a unit's state by hand. What is None stays as it is."""

    player: int
    unit: str
    wounds: tuple[int, ...] | None = None
    conditions: tuple[str, ...] | None = None
    place: str | None = None


@dataclass(frozen=True)
class OverridePoints:
    """Set a player's totals by hand. What is None stays as it is."""

    player: int
    whose: int
    victory_points: int | None = None
    resource: int | None = None


@dataclass(frozen=True)
class Concede:
    player: int


@dataclass(frozen=True)
class EndOnTime:
    """Stop here, and score the end of the game as things stand."""

    player: int


Command = Act | Answer | OverrideUnit | OverridePoints | Concede | EndOnTime

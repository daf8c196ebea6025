"""What comes of reading a roster: the roster, its data, and what its file said besides."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_engine.catalogue.game_data import GameData
from rules_engine.roster.model import Roster
from rules_engine.roster.problems import Problem

LEAVE_OUT = "-"
"""The choice to do without something that is unmatched."""


@dataclass(frozen=True)
class Unmatched:
    """Something that a text list names and the data does not."""

    key: str
    """Stands for it among the reader's `choices`."""
    line: int
    text: str
    where: str = ""
    """The unit that it is listed under, if any."""
    candidates: tuple[str, ...] = ()
    """The nearest names in the data, best first."""
    node_id: str = ""
    is_known: bool = False
    """The unit can have it, but not together with the rest that is listed."""

    @property
    def problem(self) -> Problem:
        nearest = f" Nearest: {'; '.join(self.candidates[:3])}." if self.candidates else ""
        fault = "does not fit with the rest" if self.is_known else "matches nothing"
        message = f"Line {self.line}: “{self.text}” {fault} and is left out.{nearest}"
        return Problem("error", self.where or self.text, message, self.node_id, "unmatched")


@dataclass(frozen=True)
class Reading:
    roster: Roster
    data: GameData
    layout: str = ""
    """The format that was recognised, in a player's words."""
    notes: tuple[str, ...] = ()
    """What was assumed, guessed or passed over."""
    unmatched: tuple[Unmatched, ...] = ()
    stated_total: float | None = None
    stated_points: Mapping[str, float] = field(default_factory=dict)
    """What the file says that each top-level selection costs, by its id."""
    is_text: bool = False

    @property
    def problems(self) -> list[Problem]:
        return [line.problem for line in self.unmatched]

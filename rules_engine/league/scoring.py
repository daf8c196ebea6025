"""How a game's result turns into points in the table."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from rules_engine.league.model import InvalidSetting, Outcome

DEFAULT_MARGINS = (5, 10, 15, 20, 25, 30, 35, 40, 45, 50)
DEFAULT_TIE_BREAKERS = ("strength_of_schedule", "victory_points", "head_to_head")


class System(StrEnum):
    RESULTS = "results"
    BATTLE_POINTS = "battle_points"
    MARGIN = "margin"

    @property
    def label(self) -> str:
        return {
            System.RESULTS: "Points for a win, draw and loss",
            System.BATTLE_POINTS: "Battle points: the victory points scored",
            System.MARGIN: "20-0 by the margin of victory",
        }[self]


@dataclass(frozen=True)
class Scoring:
    system: System = System.RESULTS
    win: float = 3
    draw: float = 1
    loss: float = 0
    margins: tuple[float, ...] = DEFAULT_MARGINS
    """The widest gap that gives 10-10, then 11-9, and so on; past the last it is 20-0."""
    bye: float | None = None
    """For a bye or a win by forfeit. None: a win, or what that round's winners averaged."""
    tie_breakers: tuple[str, ...] = DEFAULT_TIE_BREAKERS
    """Keys of `tie_breakers.TIE_BREAKERS`, in the order in which they apply."""

    def __post_init__(self) -> None:
        if not self.win >= self.draw >= self.loss:
            raise InvalidSetting("A win cannot be worth less than a draw, nor a draw than a loss.")
        rising = all(low < high for low, high in pairwise(self.margins))
        if not self.margins or self.margins[0] < 0 or not rising:
            raise InvalidSetting("The margins must rise from 0 or more, such as 5, 10, 15.")

    @property
    def draw_within(self) -> float:
        """A game that splits its points evenly is a draw."""
        return self.margins[0] if self.system == System.MARGIN else 0

    def points(self, outcome: Outcome, scored: float, conceded: float) -> float:
        """What one player earns from a game that was played."""
        if self.system == System.BATTLE_POINTS:
            return scored
        if self.system == System.MARGIN:
            return len(self.margins) + self._swing(outcome, round(scored - conceded, 6))
        if outcome is Outcome.DRAW:
            return self.draw
        return self.win if outcome is Outcome.WIN else self.loss

    def _swing(self, outcome: Outcome, lead: float) -> int:
        if outcome is Outcome.DRAW:
            return 0
        # A player named the winner against the scores takes the narrowest win.
        sign = 1 if outcome is Outcome.WIN else -1
        return sign * max(1, bisect_left(self.margins, sign * lead))

    def margin_table(self) -> list[tuple[str, int, int]]:
        """Rows to show: the gap in words, the winner's points and the loser's."""
        half = len(self.margins)
        gaps = [f"up to {gap:g}" for gap in self.margins] + [f"over {self.margins[-1]:g}"]
        return [(gap, half + step, half - step) for step, gap in enumerate(gaps)]

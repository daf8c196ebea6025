"""What a ruleset supplies for a whole game. Each has one, as `Ruleset.battle`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules_engine.battle.state import Call
from rules_engine.combat.roller import Request
from rules_engine.combat.rules import Setting
from rules_engine.combat.sides import Models

if TYPE_CHECKING:
    from rules_engine.battle.computer.tactics import Tactics
    from rules_engine.battle.game import Game
    from rules_engine.battle.guide import Guide
    from rules_engine.battle.run import Run
    from rules_engine.battle.tabletop import Tabletop

Procedure = Callable[..., None]
"""Takes a `Run` and then its call's arguments."""


@dataclass(frozen=True)
class Action:
    """Something that a player may do now, or may not, and why."""

    call: Call
    label: str
    unit: str = ""
    """The unit that does it; empty for the player's own, such as ending the phase."""
    target: str = ""
    """Actions of one unit with one label are shown together, as a choice of target."""
    refusal: str = ""
    help: str = ""
    advances: bool = False
    """Whether it moves the game on, as ending a phase does."""


@dataclass(frozen=True)
class Mission:
    key: str
    name: str
    summary: str
    players: tuple[int, ...] = (2,)


class BattleRules(ABC):
    procedures: Mapping[str, Procedure]
    """By the names that calls use. `begin` starts the game; `finish` scores its end, also when it
    ends early on time, and calls `Run.end`. Stored battles hold these names, so keep them."""
    missions: tuple[Mission, ...]
    phases: tuple[str, ...]
    """Those of one turn, in order, as players call them."""
    options: tuple[Setting, ...] = ()
    conditions: tuple[str, ...] = ()
    """What players can set by hand on a unit."""
    round_name = "Round"
    resource_name = ""
    """What `RESOURCE` counts, such as `CP`."""
    tabletop: Tabletop | None = None
    """With one, its games can be played on the table that measures."""
    tactics: Tactics | None = None
    """With these as well, the computer can play them."""
    guide: Guide | None = None
    """With this too, it has a guided first game."""

    @abstractmethod
    def full_wounds(self, models: Models) -> int:
        """A model's Wounds or hull points, at least 1. It is asked often."""

    @abstractmethod
    def actions(self, game: Game, player: int) -> list[Action]:
        """Asked when nothing is pending. Until the end, somebody has one that is not refused."""

    def unit_notes(self, game: Game, unit: str) -> list[str]:
        """Short words on what it has done or cannot do, such as `Advanced`."""
        return []

    def player_notes(self, game: Game, player: int) -> list[str]:
        """Such as the stratagems bought, or the objectives held."""
        return []

    def second_chance(
        self, run: Run, player: int, request: Request, faces: Sequence[int]
    ) -> Sequence[int]:
        """The faces that count, once a player has seen a throw and could pay to re-roll it."""
        return faces

    def kill_points(self, game: Game, player: int) -> float | None:
        """What a player has earned, for a league's tie-breakers; None if the game counts none."""
        return None

    def after_override(self, run: Run) -> None:  # noqa: B027
        """Tidy up after players changed the state by hand, such as a combat with a dead unit."""

"""What the shared procedures need to know of an edition."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import cast

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field
from rules_engine.battle.queries import Gait
from rules_engine.battle.rules import Action, BattleRules
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.sides import Models
from rules_engine.rulesets.strikes import tracks
from rules_engine.rulesets.strikes.shared import StrikeRules


def _nothing(run: Run) -> None:
    pass


@dataclass(frozen=True)
class Phase:
    name: str
    actions: Callable[[Game, int], list[Action]] = lambda game, player: []
    """Without the one that ends it, unless it has its own."""
    start: Callable[[Run], None] = _nothing
    end: Callable[[Run], None] = _nothing
    waits: Callable[[Game], bool] | None = None
    """Whether there is anything to decide in it; by default, whether a unit can act."""


@dataclass(frozen=True)
class Stratagem:
    name: str
    cost: int
    effect: str
    once: bool = False
    """Whether it is used once in a battle, and not once in a phase."""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.cost} CP)"


@dataclass(frozen=True)
class Cap:
    """The most that some kinds of victory points can come to together."""

    kinds: tuple[str, ...]
    most: int
    each_round: bool = False


@dataclass
class Form:
    """An edition's part of the form before an attack.

    An answer that has the key of one of `CombatRules.options` sets that option.
    """

    queries: dict[str, Query] = field(default_factory=dict)
    fields: list[Field] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    marks: list[float] = field(default_factory=list)
    """Distances that matter besides the weapons' ranges."""
    read: Callable[[Answers], Mapping[str, str]] = lambda answers: {}
    """Further options that follow from the answers."""
    stratagems: dict[str, Stratagem] = field(default_factory=dict)
    """To be paid for if the answer of that key is yes."""


class Edition(BattleRules):
    resource_name = "CP"

    combat: StrikeRules
    turn: tuple[Phase, ...]
    engagement_range: float
    second_rank: float = 0
    """How near a model may be to an engaged unit-mate, and still attack."""
    reserve_gap: float
    """How far from the enemy a unit arrives."""
    reroll_steps: frozenset[str]
    """The rolls that Command Re-roll can be used on."""
    rerolls_one_die = False
    """Whether it re-rolls one die of a sum, other than a charge."""
    caps: tuple[Cap, ...]
    secures_objectives = False

    def full_wounds(self, models: Models) -> int:
        return max(1, tracks.printed_wounds(models))

    def stratagem_refusal(self, game: Game, unit: str) -> str:
        """Why a unit cannot receive a stratagem."""
        return ""

    @abstractmethod
    def scored_by_hand(self, game: Game) -> tuple[str, ...]:
        """The kinds of victory points that players enter themselves."""

    @abstractmethod
    def claim(self, game: Game, piece: str, models: int) -> tuple[bool, int]:
        """For so many models at an objective: whether they outrank others, and their weight."""

    @abstractmethod
    def gait(self, game: Game, unit: str) -> tuple[Gait, int]:
        """How a unit moves, and the inches that it gives up for that."""

    def after_move(self, run: Run, unit: str) -> None:
        """What a move or a charge sets off."""

    @abstractmethod
    def embark_refusal(self, game: Game, unit: str) -> str: ...

    @abstractmethod
    def target_refusal(self, game: Game, unit: str, target: str) -> str:
        """Why a unit that can shoot cannot shoot at this enemy."""

    @abstractmethod
    def shot_form(self, game: Game, unit: str, target: str, overwatch: bool) -> Form: ...

    @abstractmethod
    def fight_form(self, game: Game, unit: str, target: str) -> Form: ...

    @abstractmethod
    def opens_fights(self, game: Game, rank: int, due: int) -> int:
        """Who picks first among the units of a rank, given whose pick it would have been."""

    def strike_refusal(self, game: Game, unit: str, target: str) -> str:
        """Why a unit cannot attack an enemy that it is engaged with."""
        return ""

    @abstractmethod
    def end_turn(self, run: Run) -> None: ...

    @abstractmethod
    def score_turn(self, run: Run) -> None:
        """The mission's points for the end of a turn."""


def edition(game: Game) -> Edition:
    return cast(Edition, game.rules)

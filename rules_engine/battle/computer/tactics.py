"""What a ruleset tells the computer: what its actions are for, and what things are worth."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules_engine.battle.prompts import Answers, Prompt
from rules_engine.combat.plan import Plan
from rules_engine.combat.sides import Situation

if TYPE_CHECKING:
    from rules_engine.battle.game import Game
    from rules_engine.battle.rules import Action


@dataclass(frozen=True)
class Go:
    """A move, whose end the table then asks for."""

    inches: float
    shoots: bool = False
    """Whether the unit can shoot afterwards."""
    barred: tuple[str, ...] = ()
    flies: bool = False
    unloads: bool = False
    """Whether its passengers can get out afterwards."""


@dataclass(frozen=True)
class Assault:
    """A move into combat with the action's target."""

    inches: float
    shoots: bool = False


@dataclass(frozen=True)
class Shoot:
    """At the action's target."""


@dataclass(frozen=True)
class Chore:
    """Worth doing as soon as it is offered."""


Intent = Go | Assault | Shoot | Chore


@dataclass(frozen=True)
class Bearing:
    """What a unit can do as it now stands. Distances are inches in a turn."""

    pace: float
    """Moving so that it can still shoot."""
    dash: float
    reach: float
    """In an assault; 0 if it makes none."""
    holds: float
    """The victory points that it earns each time that it is scored on an objective."""
    vigour: float = 1
    """The share of its attacks that its condition lets it make."""
    flight: float = 0
    """How far it runs for its own edge if its nerve fails; 0 if it never does."""
    has_moved: bool = False
    """Whether it has made its move of this turn."""


class Tactics(ABC):
    holding_distance: float

    @abstractmethod
    def intent(self, game: Game, action: Action) -> Intent | None:
        """None for an action that the computer does not take."""

    @abstractmethod
    def bearing(self, game: Game, unit: str) -> Bearing: ...

    @abstractmethod
    def may_shoot(self, game: Game, unit: str) -> bool:
        """Whether it will, after the move that it is now asked to make."""

    @abstractmethod
    def scorings(self, game: Game, player: int) -> Sequence[float]:
        """For this move and each later one: how many times an objective then held is scored."""

    @abstractmethod
    def bounty(self, game: Game, piece: str) -> float:
        """The victory points for destroying it."""

    @abstractmethod
    def ranges(self, game: Game, piece: str) -> Iterable[float]:
        """The distances past which its shooting gets weaker."""

    @abstractmethod
    def attack(
        self, game: Game, unit: str, target: str, situation: Situation, *, fresh: bool = False
    ) -> Plan:
        """Shooting or blows. If `fresh`, of single pieces as they took the field."""

    @abstractmethod
    def harm(self, plan: Plan) -> float:
        """A quick mean of what a plan takes from its target, as a share of all that it has."""

    @abstractmethod
    def answers(
        self, game: Game, prompt: Prompt, skilled: bool, generator: random.Random
    ) -> Iterator[Answers]:
        """Wishes for a prompt's ordinary fields. Each joins the answer if that stays legal."""

"""An attack described once, for the solver and the roller to run alike.

A plan is a target and a list of stages. In a `Volley`, each attack runs a tree of rolls that ends
in `Wound`s. When all are rolled the wounds go to the target one at a time, lowest `order` first.
For each, the target gives a second tree (saves, damage), and changes its state by what comes of it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import Then
from rules_engine.errors import LimitExceeded
from rules_engine.limits import ATTACK_DICE, ATTACK_MODELS

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Wound:
    """Something for the target to resolve. `kind` is the ruleset's own hashable description.

    Wounds of equal order go in the order of their pools, then as they first appear in the tree.
    """

    kind: Any
    order: float = 0


@dataclass(frozen=True, slots=True)
class Aside:
    """A leaf that is only counted, since it does not befall the target: a weapon overheating."""

    name: str


class Target(ABC, Generic[State]):
    """What is attacked, as a machine of small hashable states.

    Keep states few: the solver visits each one that can be reached, so cap any counter in them.
    """

    start: State
    models: int

    @abstractmethod
    def facing(self, state: State, kind: Any) -> Hashable | None:
        """All that `defence` needs of the state, such as who is hit. None if it has no effect."""

    @abstractmethod
    def defence(self, facing: Any, kind: Any) -> Then:
        """The rolls that a wound leads to, down to leaves of the ruleset's choosing."""

    @abstractmethod
    def apply(self, state: State, kind: Any, leaves: Mapping[Any, int]) -> State:
        """The state after one wound, given how many of each leaf came of it (perhaps none)."""

    @abstractmethod
    def slain(self, state: State) -> int: ...

    @abstractmethod
    def lost(self, state: State) -> float:
        """Wounds or hull points removed, without wasted damage."""

    def marks(self, state: State) -> Iterable[str]:
        """What else is so, such as `Broken` or `Immobilised`; the page shows each one's chance."""
        return ()

    def figures(self, state: State) -> Mapping[str, float]:
        """Further numbers to give the mean of, such as `Attackers slain` in a round of combat."""
        return {}


@dataclass(frozen=True, slots=True)
class Pool:
    """`count` weapons alike, each making `attacks` attacks that each run `tree`."""

    name: str
    count: int
    attacks: Dice
    tree: Then
    why: tuple[str, ...] = ()
    """How the number of attacks came about."""
    minimum: int = 0
    """The least that one weapon's attacks count as."""
    bundle: float = 1
    """The attacks that one run of `tree` stands for, where a rule ties several together."""


@dataclass(frozen=True, slots=True)
class Volley:
    """Pools whose dice are all rolled before any of their wounds is resolved."""

    pools: tuple[Pool, ...]


@dataclass(frozen=True, slots=True)
class Branch:
    """Stages that depend on how things stand: a morale check, or the survivors striking back.

    `key` reduces a state to what matters; `stages` gives what happens for each key.
    """

    key: Callable[[Any], Hashable]
    stages: Callable[[Any], Iterable[Stage]]


@dataclass(frozen=True, slots=True)
class Update:
    """A change of state with no dice."""

    change: Callable[[Any], Hashable]


Stage = Volley | Branch | Update


def once(name: str, *tree: Hashable) -> Volley:
    """A stage of a single tree, such as a morale check."""
    return Volley((Pool(name, 1, Dice.fixed(1), tree),))


@dataclass(frozen=True, slots=True)
class Question:
    """A printed `*`, `X` or blank that the player must give a value for."""

    key: str
    """Under which `Situation.answers` holds the reply."""
    label: str
    printed: str


@dataclass(frozen=True)
class Plan:
    target: Target[Any]
    stages: tuple[Stage, ...]
    applied: tuple[str, ...] = ()
    """The special rules that were taken into account."""
    not_applied: tuple[str, ...] = ()
    """Every rule of either side that the ruleset does not know."""
    notes: tuple[str, ...] = ()
    """The policy used where a player has a choice, and weapons that could not be used and why."""
    questions: tuple[Question, ...] = ()
    """Weapons that wait for an answer are left out until they have one."""

    def __post_init__(self) -> None:
        check_size(self.target.models, self.stages)


def check_size(models: int, stages: Iterable[Stage] = ()) -> None:
    if models > ATTACK_MODELS:
        raise LimitExceeded(f"target: {models:,} models is past the limit of {ATTACK_MODELS}.")
    pools = [pool for stage in stages if isinstance(stage, Volley) for pool in stage.pools]
    dice = round(sum(p.count * max(p.attacks.highest, p.minimum) * p.bundle for p in pools))
    if dice > ATTACK_DICE:
        raise LimitExceeded(f"attackers: {dice:,} dice is past the limit of {ATTACK_DICE:,}.")

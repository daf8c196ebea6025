"""A unit under attack: what troops and vehicles have in common, with allocation in rounds (R17)."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules_engine.combat import trees
from rules_engine.combat.rolls import Then
from rules_engine.rulesets.playtest6.combat.attack import Blow
from rules_engine.rulesets.playtest6.combat.saves import Shelter, saves_of
from rules_engine.rulesets.playtest6.combat.units import Saves, Squad


@dataclass(frozen=True)
class GroupResult:
    """How one of a side's `models` stands after an attack."""

    id: str
    name: str
    alive: int
    slain: int = 0
    hurt: tuple[int, ...] = ()
    """For `Models.hurt`: the Wounds lost, or Weapons results taken, by each hurt survivor."""
    reeling: bool = False
    """Whether a survivor was hit by Stun, and so strikes last in the next Assault phase."""


@dataclass(frozen=True)
class UnitResult:
    groups: tuple[GroupResult, ...]
    """In the order of the side's `models`."""
    conditions: frozenset[str] = field(default_factory=frozenset)
    """What a vehicle is left with, in the words of `settings.CONDITIONS`."""
    events: frozenset[str] = field(default_factory=frozenset)
    """What its checks came to, in the words of `morale`: `Broken`, `Falls back`, `Swept`."""
    exploded: int = 0
    """How many of the slain were vehicles that blew up; the others are wrecks."""

    @property
    def alive(self) -> int:
        return sum(group.alive for group in self.groups)

    @property
    def slain(self) -> int:
        return sum(group.slain for group in self.groups)


class Turn(NamedTuple):
    """How far allocation has gone round the armour groups. Empty where there is only one."""

    quotas: tuple[int, ...] = ()
    taken: int = 0

    def group(self) -> int:
        left = self.taken
        for index, quota in enumerate(self.quotas):
            if left < quota:
                return index
            left -= quota
        return 0

    def next(self) -> Turn:
        return Turn(self.quotas, (self.taken + 1) % sum(self.quotas)) if self.quotas else self


class Body(ABC):
    """One unit's part of a plan's state. Its states are named tuples with a `turn`."""

    start: Any

    def __init__(self, squad: Squad, shelter: Shelter) -> None:
        self.squad, self.shelter = squad, shelter
        self.models = sum(squad.counts)
        self.saves = [saves_of(group, i, shelter) for i, group in enumerate(squad.groups)]
        by_saves: dict[Saves, list[int]] = {}
        for index, group in enumerate(squad.groups):
            if group.count:
                by_saves.setdefault(self.saves[index], []).append(index)
        self.armour_groups = list(by_saves.values()) or [[]]
        self._worth: dict[Hashable, float] = {}

    def fresh_turn(self, left: Sequence[int]) -> Turn:
        """Each armour group takes as many wounds in a round as its models have left."""
        quotas = tuple(sum(left[index] for index in group) for group in self.armour_groups)
        return Turn(quotas) if len(quotas) > 1 and any(quotas) else Turn()

    def victim(self, turn: Turn, left: Sequence[int], directed: bool) -> int | None:
        """The first group in the list that has a model left, or the last for a directed hit."""
        group = self.armour_groups[turn.group()]
        return next((i for i in (reversed(group) if directed else group) if left[i]), None)

    def worth(self, blow: Hashable) -> float:
        """The mean harm of one blow, by which weapons are chosen."""
        if blow not in self._worth:
            facing = self.facing(self.start, blow) if isinstance(blow, Blow) else None
            tree = (
                self.defence(facing, blow) if facing is not None and isinstance(blow, Blow) else ()
            )
            leaves = trees.leaves(tree)
            rows = trees.outcomes(tree, {leaf: i for i, leaf in enumerate(leaves)}, len(leaves))
            self._worth[blow] = sum(
                chance * number * self.harm(leaf)
                for counts, chance in rows
                for leaf, number in zip(leaves, counts, strict=True)
            )
        return self._worth[blow]

    @abstractmethod
    def harm(self, leaf: Any) -> float: ...

    @abstractmethod
    def facing(self, state: Any, blow: Blow) -> Hashable | None: ...

    @abstractmethod
    def defence(self, facing: Any, blow: Blow) -> Then: ...

    @abstractmethod
    def apply(self, state: Any, blow: Blow, leaves: Mapping[Any, int]) -> Any: ...

    @abstractmethod
    def settle(self, state: Any) -> Any:
        """Between volleys: allocation starts afresh, and breaches begin to count."""

    @abstractmethod
    def destroy(self, state: Any) -> Any: ...

    @abstractmethod
    def alive(self, state: Any) -> tuple[int, ...]: ...

    @abstractmethod
    def lost(self, state: Any) -> int: ...

    @abstractmethod
    def score(self, state: Any) -> int:
        """What it has lost towards a combat's result (R64)."""

    @abstractmethod
    def marks(self, state: Any) -> Iterable[str]: ...

    @abstractmethod
    def result(self, state: Any) -> UnitResult: ...

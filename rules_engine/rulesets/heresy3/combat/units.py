"""A unit in typed values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Question
from rules_engine.combat.printed import Change
from rules_engine.rulesets.heresy3.combat.vocabulary import Rules

LEADERS = frozenset({"sergeant", "command", "paragon"})
DUELLISTS = frozenset({"command", "champion", "paragon"})


@dataclass(frozen=True, eq=False)
class Arm:
    """One profile of a weapon."""

    name: str
    item: str = ""
    melee: bool = False
    count: int = 1
    attacks: Change | Dice = field(default_factory=Change)
    strength: Change = field(default_factory=Change)
    initiative: Change = field(default_factory=Change)
    ap: int = 0
    """0 for none."""
    damage: Dice = field(default_factory=lambda: Dice.fixed(1))
    reach: tuple[float, float] | None = None
    """Its least and greatest range, if that is stated."""
    skill: int | None = None
    """A BS or WS of its own."""
    rules: Rules = field(default_factory=Rules)
    questions: tuple[Question, ...] = ()
    known: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Group:
    """Models that are alike, down to the Wounds that each has lost."""

    name: str
    count: int
    stats: Mapping[str, int]
    """Those that are known. A dash is 0, and a vehicle's Hull Points are its `W`."""
    types: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    rules: Rules = field(default_factory=Rules)
    arms: tuple[Arm, ...] = ()
    hurt: int = 0
    questions: Mapping[str, Question] = field(default_factory=dict)
    """By stat, for those printed as `*` or left blank."""
    known: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    id: str = ""

    @cached_property
    def wounds(self) -> int:
        return max(self.stats.get("W", 1), 1)

    @cached_property
    def vehicle(self) -> bool:
        return "vehicle" in self.types

    def changed(self, changes: Mapping[str, int]) -> Group:
        stats = {name: max(x + changes.get(name, 0), 0) for name, x in self.stats.items()}
        return replace(self, stats=stats)


@dataclass(frozen=True, eq=False)
class Squad:
    name: str
    groups: tuple[Group, ...]
    """In the order in which wounds are allocated."""
    statuses: frozenset[str] = frozenset()
    conditions: frozenset[str] = frozenset()

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return tuple(group.count for group in self.groups)

    @cached_property
    def rules(self) -> Rules:
        """Those that any of its models has."""
        return Rules(rule for group in self.groups for rule in group.rules)

    @cached_property
    def types(self) -> frozenset[str]:
        return frozenset(kind for group in self.groups for kind in group.types)

    @property
    def vehicle(self) -> bool:
        return bool(self.groups) and self.groups[0].vehicle

    @property
    def takes_statuses(self) -> bool:
        immune = {"automata", "flyer", "ordinatus", "malefic"}
        return not all(group.types & immune for group in self.groups)

    def living(self, counts: Sequence[int]) -> Iterator[tuple[Group, int]]:
        return ((group, n) for group, n in zip(self.groups, counts, strict=True) if n)

    def majority(self, stat: str, counts: Sequence[int]) -> int:
        """The commonest value, and the higher of two that tie."""
        tally: Counter[int] = Counter()
        for group, count in self.living(counts):
            tally[group.stats.get(stat, 0)] += count
        return max(tally, key=lambda value: (tally[value], value), default=0)

    def for_check(self, stat: str, counts: Sequence[int]) -> int:
        """The lowest value, unless a Sergeant, Command model or Paragon lends a better one."""
        living = [group for group, _ in self.living(counts)]
        living = [group for group in living if "automata" not in group.types] or living
        lowest = min((group.stats.get(stat, 0) for group in living), default=0)
        return max([lowest, *(g.stats.get(stat, 0) for g in living if g.types & LEADERS)])

    def only(self, groups: Iterable[Group]) -> Squad:
        return replace(self, groups=tuple(groups))

    def as_target(self) -> Squad:
        """A vehicle is always a unit of one, whatever it was bought with."""
        if self.vehicle:
            first = self.groups[0]
            return self if self.counts == (1,) else self.only([replace(first, count=1)])
        return (
            self.only(g for g in self.groups if not g.vehicle) if "vehicle" in self.types else self
        )

    def facing_fear(self, enemy: Squad) -> Squad:
        """Fear (X) lowers the mental characteristics of enemies within 12"."""
        fear = enemy.rules.level("Fear")
        changes = dict.fromkeys(("Ld", "CL", "WP"), -fear)
        return self.only(group.changed(changes) for group in self.groups) if fear else self


JOINERS = frozenset({"command", "specialist", "paragon"})
"""The Types and Sub-Types whose lone models can join a unit."""


def suits(character: Collection[str], host: Collection[str]) -> bool:
    """By their Types: a model joins a unit of its own, which for a Paragon is Infantry."""
    own = [kind for kind in ("infantry", "cavalry", "walker", "automata") if kind in character]
    alike = any(kind in host for kind in own or ["infantry"])
    return alike and ("malefic" in character) == ("malefic" in host)

"""A unit in typed values: its type, characteristics, saves, rules with levels, and weapons.

`reading.read_squad` makes these from a `Side`. They are immutable, and compare by identity.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules_engine.combat.plan import Question
from rules_engine.rulesets.playtest6.combat.unit_types import UnitType
from rules_engine.rulesets.playtest6.combat.vocabulary import Rules
from rules_engine.rulesets.playtest6.combat.weapons import Mode


class Saves(NamedTuple):
    """The score for each; 0 for none. Models with equal saves form an armour group."""

    armour: int = 0
    invulnerable: int = 0
    rigid: int = 0
    cover: int = 0
    """From wargear or a rule, not from terrain."""
    parry: int = 0
    reroll: bool = False
    deflects: bool = False
    """Whether failed invulnerable saves are re-rolled, as with a channelled witchblade."""


class Armour(NamedTuple):
    front: int
    side: int
    rear: int


@dataclass(frozen=True, eq=False)
class Arm:
    """A weapon that each model of a group has `count` of. It uses one mode at a time."""

    name: str
    modes: tuple[Mode, ...]
    count: int = 1
    distance: float | None = None
    """From its bearers to the target, where that is known model by model."""


@dataclass(frozen=True, eq=False)
class Group:
    """Models that are alike. A characteristic that is a dash or absent is 0."""

    name: str
    id: str
    count: int
    type: UnitType
    typed: bool
    """Whether its type was stated. A bare profile is not held to the limits on Shooting actions."""
    ws: int
    bs: int
    strength: int
    toughness: int
    shot_toughness: int
    """Against Shooting actions (R129)."""
    wounds: int
    initiative: int
    attacks: int
    leadership: int | None
    """None for a model with none, which is Fearless (2) and otherwise tests on 10 (R7)."""
    armour: Armour | None
    saves: Saves
    rules: Rules
    """Its own, its type's, and the universal rules of its unit."""
    arms: tuple[Arm, ...]
    hurt: tuple[int, ...]
    """Wounds lost by each hurt model; for vehicles, the Damaged - Weapons results of each."""
    asks: Mapping[str, Question]
    """The stats that are absent or special, by name. An attack asks for those that it needs."""
    character: bool = False

    @property
    def vehicle(self) -> bool:
        return self.armour is not None

    @property
    def multi_targeting(self) -> int:
        return self.rules.level("Multi-targeting")


@dataclass(frozen=True, eq=False)
class Squad:
    name: str
    groups: tuple[Group, ...]
    """One for each of the side's `models`, in the same order."""
    leader: int
    """The index of the squad leader's group."""
    rules: Rules
    """Those that hold for the unit as a whole."""
    conditions: Rules
    """See `settings.CONDITIONS`."""
    foes: tuple[str, ...] = ()
    """Whom its Preferred Enemy is against; an empty name is everybody."""
    words: str = ""
    """Its names and keywords, in which a preferred enemy is looked for."""
    not_applied: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return tuple(group.count for group in self.groups)

    @cached_property
    def present(self) -> tuple[Group, ...]:
        return tuple(group for group in self.groups if group.count)

    @property
    def vehicle(self) -> bool:
        return any(group.vehicle for group in self.present)

    def any_has(self, rule: str) -> bool:
        return any(rule in group.rules for group in self.present)

    def all_have(self, rule: str) -> bool:
        return all(rule in group.rules for group in self.present)

    def with_counts(self, counts: Iterable[int]) -> Squad:
        """Some of its models. Groups keep their places, even if none of them is left."""
        groups = tuple(
            replace(group, count=count, hurt=group.hurt[:count])
            for group, count in zip(self.groups, counts, strict=True)
        )
        return replace(self, groups=groups)

    def led_by(self, alive: Sequence[int]) -> Group:
        """The leader, or whoever takes over: at worst the opponent's pick (R135)."""
        left = [group for group, count in zip(self.groups, alive, strict=True) if count]
        if alive[self.leader] or not left:
            return self.groups[self.leader]
        for rule in ("Independent Character", "Standard Bearer"):
            if heirs := [group for group in left if rule in group.rules]:
                return heirs[0]
        return min(left, key=lambda group: (group.leadership or 10, group.initiative))

    def majority(self, stat: str, alive: Sequence[int] | None = None) -> int:
        """Of one of `Group`'s characteristics, such as `toughness`."""
        counts = self.counts if alive is None else alive
        return majority([(getattr(g, stat), n) for g, n in zip(self.groups, counts, strict=True)])


def majority(values: Sequence[tuple[int, int]]) -> int:
    """The best value that at least half the models equal or beat (R8), from (value, count)."""
    total, seen = sum(count for _, count in values), 0
    for value, count in sorted(values, reverse=True):
        seen += count
        if count and 2 * seen >= total:
            return value
    return 0


def is_independent(squad: Squad, role: str) -> bool:
    """Real data often leaves Independent Character out, so a lone man-sized HQ is taken for one."""
    is_large = any(group.type.name.endswith("Creature") for group in squad.groups)
    implied = role == "HQ" and sum(squad.counts) == 1 and not is_large
    return (implied or squad.any_has("Independent Character")) and not squad.vehicle


def cannot_join(character: Squad, host: Squad) -> str:
    """R136."""
    if host.vehicle:
        return "A character cannot join vehicles."
    kinds = {group.type.name for group in character.groups}
    giants = {g.type.name for g in host.present if g.type.name.endswith("Creature")}
    return "Only their own kind can join such creatures." if giants - kinds else ""

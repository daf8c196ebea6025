"""An attack and a model's defences while special rules are still changing them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar

from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import Reroll
from rules_engine.combat.sides import Situation
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.strikes.values import NO_SAVE

Changes = list[tuple[int, str]]
"""Amounts, each with the rule behind it."""

LARGE = frozenset({"monster", "vehicle"})


@dataclass(frozen=True)
class Scene:
    """The situation, and what is known of the target when it is picked."""

    situation: Situation
    keywords: frozenset[str] = frozenset()
    models: int = 0
    led: bool = False
    """Whether the target is a character with a bodyguard."""
    most_wounds: int = 1

    @property
    def melee(self) -> bool:
        return self.situation.phase == "melee"

    def option(self, key: str) -> str:
        return self.situation.options.get(key, "")

    def ticked(self, key: str) -> bool:
        return self.situation.options.get(key) == "on"

    def number(self, key: str, least: int = 0, most: int = 999) -> int | None:
        text = self.option(key).strip()
        if not text:
            return None
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise UnreadableInput(f"{key}: “{text[:40]}” is not a whole number, {least} to {most}.")


@dataclass
class Test:
    """A hit roll or a wound roll."""

    modifiers: Changes = field(default_factory=list)
    reroll: Reroll = ""
    critical: int = 6
    least: int = 2
    """Lower natural rolls always fail."""
    enough: int = 6
    """This natural roll succeeds whatever is needed."""
    why: list[str] = field(default_factory=list)


@dataclass
class Attack:
    """One mode of a weapon in the hands of `models` models."""

    scene: Scene
    name: str
    item: str
    models: int
    each: int
    """How many of the weapon each model has."""
    keywords: frozenset[str]
    wounds_left: int | None
    """The bearer's, if it is hurt."""
    attacks: Dice
    strength: Dice
    ap: int
    damage: Dice
    reach: tuple[float, float] | None = None
    skill: int | None = None
    kinds: set[str] = field(default_factory=set)
    """Marks that other rules look for, such as `assault`."""
    rules: list[str] = field(default_factory=list)
    """The names of those taken into account."""
    barred: str = ""
    """Why it cannot be used."""

    more_attacks: dict[str, Dice] = field(default_factory=dict)
    """By ability, so that copies of one do not add up."""
    least_attacks: int = 0
    additional: int = 0
    """Attacks with each such weapon on top of the bearer's own."""
    most_attacks: int | None = None
    hit_rolls: int = 1
    attacks_why: list[str] = field(default_factory=list)

    skill_changes: Changes = field(default_factory=list)
    cover: str = ""
    """What gives the target cover."""
    hit: Test = field(default_factory=Test)
    automatic: str = ""
    may_reroll_hits: bool = True
    more_hits: Dice | None = None
    lethal: bool = False
    overheats: str = ""

    wound: Test = field(default_factory=Test)
    devastating: bool = False
    mortals: Dice | None = None
    mortals_instead: bool = False
    critical_ap: int = 0

    save_changes: Changes = field(default_factory=list)
    save_why: list[str] = field(default_factory=list)
    damage_bonus: dict[str, Dice] = field(default_factory=dict)
    least_damage: int = 1
    damage_why: list[str] = field(default_factory=list)

    near: bool = False
    """The distance given is half the weapon's range, or less."""

    @property
    def within_half_range(self) -> bool:
        distance = self.scene.situation.distance
        if self.scene.melee:
            return False
        if distance is None or self.reach is None:
            return self.near or self.scene.ticked("half_range")
        return self.near

    @property
    def large(self) -> bool:
        return bool(self.keywords & LARGE)

    def bar(self, reason: str) -> None:
        self.barred = self.barred or reason


def keep_best(held: dict[str, Dice], ability: str, amount: Dice) -> None:
    if ability not in held or amount.mean > held[ability].mean:
        held[ability] = amount


@dataclass
class Defences:
    """One kind of model's."""

    toughness: int
    save: int = NO_SAVE
    invulnerable: int = NO_SAVE
    save_bonus: int = 0
    save_reroll: Reroll = ""
    save_why: list[str] = field(default_factory=list)
    halves: bool = False
    reduces: int = 0
    damage_why: list[str] = field(default_factory=list)
    ignores: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The roll that keeps a wound and its rule, by what it works against; empty for anything."""
    demise: Dice | None = None
    steadfast: str = ""


class Rule:
    """A special rule. `name` is how its owner prints it, for the reasons beside the dice."""

    defensive: ClassVar[bool] = False

    def change(self, attack: Attack, name: str) -> None:
        """Change its owner's attack; or, if defensive, one at a unit whose models all have it."""

    def protect(self, model: Defences, name: str) -> None:
        """Change its owner's defences."""


class DefensiveRule(Rule):
    defensive = True

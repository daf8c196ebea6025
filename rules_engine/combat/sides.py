"""Who fights and how things stand, with values as the edition prints them.

A roster's unit, a typed-in profile and a file for `rollcall odds` all become these. Each ruleset
reads them into its own typed values when it makes a plan.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Stats = Mapping[str, str]


@dataclass(frozen=True)
class Ability:
    """A special rule, item or ability by its printed name, with its prose if it has any."""

    name: str
    text: str = ""


@dataclass(frozen=True)
class Effect:
    """What a player says that an ability does, picked from the ruleset's `effects`."""

    kind: str
    value: str = ""
    phase: Literal["", "shooting", "melee"] = ""
    """Where it holds; empty for both."""
    source: str = ""
    """The ability that it stands for, which then counts as applied."""


@dataclass(frozen=True)
class Weapon:
    """One mode of a weapon. Modes of one weapon share `item`, and a model uses one of them."""

    name: str
    stats: Stats
    """Any of `range`, `type`, `A`, `BS`, `WS`, `S`, `AP`, `D`, `I`. In melee `S`, `A` and `I` may
    be changes to the bearer's own, such as `User`, `+1` or `x2`."""
    rules: tuple[Ability, ...] = ()
    melee: bool = False
    count: int = 1
    """How many each model has."""
    item: str = ""


@dataclass(frozen=True)
class Models:
    """Models that are alike."""

    name: str
    count: int
    stats: Stats
    """Any of `M`, `WS`, `BS`, `S`, `T`, `W`, `I`, `A`, `Ld`, `Sv`, `Inv`, `HP`, `Front`, `Side`,
    `Rear`, `AV` (the facing that is hit), and an edition's own, such as `OC` or `CL`."""
    weapons: tuple[Weapon, ...] = ()
    rules: tuple[Ability, ...] = ()
    keywords: tuple[str, ...] = ()
    hurt: tuple[int, ...] = ()
    """Wounds already lost, for each model that has lost some."""
    track: tuple[Stats, ...] = ()
    """Rows of a damage track; each gives the wounds left that it covers as `remaining`."""
    id: str = ""


@dataclass(frozen=True)
class Side:
    """A unit, with any that are attached to it."""

    name: str
    models: tuple[Models, ...]
    points: float = 0
    rules: tuple[Ability, ...] = ()
    keywords: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    conditions: frozenset[str] = frozenset()
    """The ruleset's words for its state in a battle, such as `Immobilised`."""

    @property
    def count(self) -> int:
        return sum(group.count for group in self.models)


@dataclass(frozen=True)
class Situation:
    """By default a shot in range but too far for any bonus, at a target that moved, in the open."""

    phase: str = "shooting"
    """`shooting`, `melee` (one side's blows), or another of the ruleset's `phases`."""
    distance: float | None = None
    cover: bool | int = False
    """True for the edition's ordinary cover, or the save that it gives."""
    attacker_moved: bool | None = None
    """None for neither a penalty for moving nor a bonus for standing still."""
    target_moved: bool = True
    charged: bool = False
    options: Mapping[str, str] = field(default_factory=dict)
    """Values of the ruleset's own `options`, by key. A ticked one is `on`."""
    weapons: frozenset[str] | None = None
    """The names of the weapons to use. None leaves the choice to the ruleset's stated policy."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """Values for what is printed as `*`, `X` or a blank, by `Question.key`."""

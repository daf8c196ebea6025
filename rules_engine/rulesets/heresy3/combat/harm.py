"""What an attack hands to its target. `side` says whom it befalls."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine.combat.dice import Dice
from rules_engine.rulesets.heresy3.combat.vocabulary import Named

TARGET, ATTACKER = 0, 1


@dataclass(frozen=True, slots=True)
class Blow:
    """A wound, or on a vehicle a penetrating hit."""

    side: int
    damage: Dice
    ap: int = 0
    why: tuple[str, ...] = ()
    """The rules that changed its Damage."""
    bypass: bool = False
    precise: bool = False
    deflagrates: bool = False
    unshrouded: str = ""
    """The wargear that works against Shrouded."""
    on_wound: frozenset[Named] = frozenset()
    on_unsaved: frozenset[Named] = frozenset()


@dataclass(frozen=True, slots=True)
class Glance:
    side: int


@dataclass(frozen=True, slots=True)
class Tag:
    """Something to remember for later: a Check that is due, a status, a miss in a challenge."""

    side: int
    tags: frozenset[Named]


@dataclass(frozen=True, slots=True)
class Miss:
    """An attack in a challenge that missed a duellist with Guard Up."""

    side: int


@dataclass(frozen=True, slots=True)
class Advantage:
    side: int


Harm = Blow | Glance | Tag | Miss | Advantage

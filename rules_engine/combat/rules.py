"""What a ruleset supplies for attacks. Each has one, as `Ruleset.combat`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules_engine.catalogue.model import Profile
from rules_engine.combat.plan import Plan
from rules_engine.combat.sides import Side, Situation
from rules_engine.roster.model import Roster
from rules_engine.roster.units import Unit

Reading = Literal["read", "special", "unread"]


@dataclass(frozen=True)
class Setting:
    """A control on the odds page: one of a ruleset's situation options, or a kind of effect."""

    key: str
    label: str
    kind: Literal["tick", "number", "choice"] = "tick"
    choices: tuple[tuple[str, str], ...] = ()
    """Values and their labels; the first is the default."""
    phases: tuple[str, ...] = ()
    """Where it matters; empty for everywhere."""
    group: str = ""
    """A heading, such as `Stratagems`. For an effect, `Attacking` or `Defending`."""
    help: str = ""


class CombatRules(ABC):
    phases: tuple[tuple[str, str], ...] = (("shooting", "Shooting"), ("melee", "Close combat"))
    """The kinds of attack it can plan, with their labels."""
    options: tuple[Setting, ...] = ()
    effects: tuple[Setting, ...] = ()
    cover_saves: tuple[int, ...] = ()
    """The saves that cover can give; empty where cover is just yes or no."""
    model_columns: tuple[str, ...] = ()
    """The stats to ask for when a model is typed in."""
    weapon_columns: tuple[str, ...] = ()
    known_rules: tuple[str, ...] = ()
    """Names that can be typed as rules, to suggest."""
    typical_targets: tuple[Side, ...] = ()
    """A few plain opponents: light infantry, heavy infantry, a monster, a tank."""

    def options_of(self, roster: Roster) -> Mapping[str, str]:
        """The `options` that a roster has settled for its own attacks, such as house rules."""
        return {}

    def may_join(self, character: Unit, host: Side) -> bool:
        """Whether a lone model can join a unit on the table, whatever its roster says."""
        return False

    @abstractmethod
    def side(self, unit: Unit, attached: Sequence[Unit] = ()) -> Side:
        """A roster's unit, with the characters attached to it."""

    @abstractmethod
    def plan(self, attacker: Side, target: Side, situation: Situation) -> Plan:
        """For a nonsense value, raises `UnreadableInput` naming its owner and its field."""

    @abstractmethod
    def reading(self, profile: Profile) -> Reading | None:
        """How far a model's or weapon's profile reads into typed values; None for others."""

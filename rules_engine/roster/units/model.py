"""A unit as it stands on the table: its models, who carries what, and its rules."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine.catalogue.model import Profile, Rule
from rules_engine.roster.nodes import Node


@dataclass(frozen=True)
class Gear:
    """A weapon or an item. A weapon has one profile for each of its modes."""

    name: str
    count: int = 1
    """How many each model of the group carries."""
    weapons: tuple[Profile, ...] = ()
    abilities: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()
    node_id: str = ""


@dataclass(frozen=True)
class ModelGroup:
    """Models with the same profile and the same gear."""

    name: str
    count: int
    profiles: tuple[Profile, ...] = ()
    """Its stat line; several where it changes with damage."""
    gear: tuple[Gear, ...] = ()
    unit_type: str = ""
    node_id: str = ""
    kind: str = ""
    """Shared by groups that differ only in gear. A correction names models by it."""


@dataclass(frozen=True)
class Unit:
    id: str
    """Its selection's id; stable across edits."""
    name: str
    """The data's name. The player's own is `custom_name`."""
    node: Node
    role: str = ""
    points: float = 0
    """Without any unit that was split out of it, such as its dedicated transport."""
    models: tuple[ModelGroup, ...] = ()
    gear: tuple[Gear, ...] = ()
    """Upgrades of the unit as a whole."""
    abilities: tuple[Profile, ...] = ()
    """Every profile that is neither a model's nor a weapon's, its gear's included, once each."""
    rules: tuple[Rule, ...] = ()
    """Every rule in it, its gear's included, once each."""
    keywords: tuple[str, ...] = ()
    unit_type: str = ""
    custom_name: str = ""
    notes: str = ""
    transport_for: str = ""
    """For a dedicated transport, the id of the unit that bought it."""
    container: str = ""
    """The name of the platoon or formation whose slot it shares."""
    guesses: tuple[str, ...] = ()
    """What was inferred and not stated by the data, in a player's words."""
    unique: bool = False
    """Whether it is a special character, of which an army may hold one."""
    corrected: bool = False
    """Whether the player has changed what was inferred."""

    @property
    def title(self) -> str:
        return self.custom_name or self.name

    @property
    def model_count(self) -> int:
        return sum(group.count for group in self.models)

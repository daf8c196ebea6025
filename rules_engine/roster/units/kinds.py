"""What a profile describes, told from its columns: the names of profile types are unreliable."""

from functools import lru_cache
from typing import Literal

from rules_engine.catalogue.model import Profile

Kind = Literal["model", "vehicle", "weapon", "ability"]

_ARMOUR = {"front", "front armour", "primary", "primary armour", "armour", "armour value", "av"}
_TOUGHNESS = {"t", "toughness"}
_PIERCING = {"ap", "armour penetration"}


def kind_of(profile: Profile) -> Kind:
    """A `vehicle` is a model with armour values in place of Toughness."""
    columns = profile.characteristics
    return _kind(tuple([column.name for column in columns])) if len(columns) > 2 else "ability"


def is_stat_line(profile: Profile) -> bool:
    return kind_of(profile) in ("model", "vehicle")


def can_be_hurt(profile: Profile) -> bool:
    """A tank's commander has a stat line with no Toughness, and is no model of his own."""
    return kind_of(profile) == "vehicle" or (profile.get(*_TOUGHNESS) or "").strip("-– ") != ""


@lru_cache(maxsize=1024)
def _kind(columns: tuple[str, ...]) -> Kind:
    names = {name.strip().casefold() for name in columns}
    if names & _TOUGHNESS:
        return "model"
    if names & _PIERCING:
        return "weapon"
    return "vehicle" if names & _ARMOUR else "ability"

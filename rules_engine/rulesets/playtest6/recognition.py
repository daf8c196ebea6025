"""Tells 5th- and 7th-edition game systems by the columns of their profiles; ids vary by author."""

from rules_engine.catalogue.model import DataFile

_MODEL = frozenset({"ws", "bs", "s", "t", "w", "i", "a", "ld"})
_VEHICLE = frozenset({"bs", "front", "side", "rear"})
_WEAPON = frozenset({"range", "s", "ap", "type"})
_SPELLINGS = {
    "weapon skill": "ws",
    "ballistic skill": "bs",
    "strength": "s",
    "str": "s",
    "toughness": "t",
    "wounds": "w",
    "initiative": "i",
    "attacks": "a",
    "leadership": "ld",
    "move": "m",
    "movement": "m",
    "hull points": "hp",
    "front armour": "front",
    "side armour": "side",
    "rear armour": "rear",
}


def is_playable(system: DataFile) -> bool:
    """Initiative but no Movement, three armour facings, and weapons with no Damage."""
    kinds = _profile_columns(system)
    return (
        any(columns >= _MODEL and "m" not in columns for columns in kinds)
        and any(columns >= _VEHICLE for columns in kinds)
        and any(columns >= _WEAPON and not columns & {"d", "damage"} for columns in kinds)
    )


def has_own_detachments(system: DataFile) -> bool:
    """Hull Points mark 7th-edition data, whose armies are made of detachments and formations."""
    return any(columns >= _VEHICLE and "hp" in columns for columns in _profile_columns(system))


def _profile_columns(system: DataFile) -> list[set[str]]:
    printed = (
        (name.strip().casefold() for _, name in kind.characteristics)
        for kind in system.profile_types
    )
    return [{_SPELLINGS.get(name, name) for name in names} for names in printed]

"""The rulebook's charts. A score of None is impossible, and one of 1 needs no roll."""

from __future__ import annotations

AUTOMATIC = 1
RESULTS = ("", "Shaken", "Stunned", "Weapons", "Immobilised", "Wrecked", "Explodes")
"""The Vehicle Damage table, by row."""
SHAKEN, STUNNED, WEAPONS, IMMOBILISED, WRECKED, EXPLODES = range(1, 7)


def to_strike(skill: int, defence: int) -> int | None:
    """Close combat, WS against WS (R12)."""
    if not skill:
        return None
    if not defence:
        return AUTOMATIC
    if skill > defence:
        return 2 if skill >= 2 * defence else 3
    return 6 if defence >= 3 * skill else 5 if defence >= 2 * skill else 4


def to_shoot(skill: int, evasion: int) -> int | None:
    """Shooting, BS against Evasion (R13)."""
    if not skill:
        return None
    return max(2, min(6, 4 + evasion - skill)) if evasion > 0 else AUTOMATIC


def to_wound(strength: int, toughness: int) -> int | None:
    """Strength against Toughness (R14)."""
    if not strength or toughness - strength > 3:
        return None
    return max(2, min(6, 4 + toughness - strength)) if toughness else AUTOMATIC


def wounds_by_strength(strength: int, toughness: int) -> int:
    """The Wounds that one unsaved wound takes: more than one is Instant Death (R19)."""
    return max(1, strength - toughness - 2)

"""Action types, and what bars them. A bar on any one of an action's types bars it (R9)."""

from __future__ import annotations

from typing import Literal

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.table import Query
from rules_engine.rulesets.playtest6.battle import keys, units

Type = Literal[
    "Move", "Assault", "Combat", "Shooting", "Psychic", "Support", "Stationary", "Disembarked",
    "Disengaged", "Headlong",
]  # fmt: skip
"""`Headlong` is not the book's word: it stands for Ramming and Flat Out."""

_BY_CONDITION: dict[str, tuple[str, tuple[Type, ...]]] = {
    "Stunned": ("It is stunned.", ("Move", "Combat", "Shooting", "Psychic", "Support")),
    "Broken": ("It is broken.", ("Support", "Assault", "Headlong")),
    "Shaken": ("It is shaken.", ("Support",)),
    "Locked": ("It is locked in combat.", ("Move", "Shooting", "Support", "Disengaged")),
    "Flying": ("It is flying supersonic.", ("Stationary", "Support", "Assault")),
    "Smoke": ("It has launched its smoke.", ("Shooting",)),
}
_BY_MOVE: dict[str, tuple[str, tuple[Type, ...]]] = {
    "run": ("It has run or cruised.", ("Shooting",)),
    "charge": ("It has charged.", ("Shooting",)),
    "flat out": ("It has moved flat out.", ("Psychic", "Shooting", "Support")),
    "ram": ("It has rammed.", ("Psychic", "Shooting", "Support")),
}


def barred(game: Game, unit: str, *types: Type, locked_too: bool = False) -> str:
    """Why the unit cannot take an action of these types; empty if it can."""
    for name in units.conditions(game, unit):
        reason, bars = _BY_CONDITION.get(name, ("", ()))
        if any(each in bars for each in types) and not (locked_too and name == "Locked"):
            return reason
    squad, did = units.squad(game, unit), game.get(keys.DID, unit)
    reason, bars = _BY_MOVE.get(did, ("", ()))
    excused = did in ("run", "charge") and squad.all_have("Fast")
    if any(each in bars for each in types) and not excused:
        return reason
    if "Stationary" in types and not is_steady(game, unit):
        return "It has moved."
    if ("Move" in types or "Support" in types) and units.is_stuck(game, unit):
        return "It is immobile."
    if ("Assault" in types or "Combat" in types) and "Intractable" in squad.rules:
        return "It is intractable, and cannot fight."
    if is_embarked(game, unit) and ("Disembarked" in types or "Support" in types):
        return "It is embarked."
    return ""


def unless(game: Game, query: Query, reason: str) -> str:
    """The reason, if the table already knows that the answer is no."""
    return reason if game.table.hint(game, query) is False else ""


def is_embarked(game: Game, unit: str) -> bool:
    return game.get(state.PLACE, unit) == "embarked"


def is_steady(game: Game, unit: str) -> bool:
    """Whether it counts as stationary for its own shooting (R48, R52)."""
    if not game.get(keys.MOVED, unit):
        return True
    gentle = game.get(keys.DID, unit) in ("combat", "engage")
    return gentle and units.squad(game, unit).all_have("Fast")

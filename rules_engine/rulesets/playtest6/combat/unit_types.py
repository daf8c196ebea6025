"""The unit types, each with its Move and the rules that it brings."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from rules_engine.combat import printed
from rules_engine.rulesets.playtest6.combat.vocabulary import Levelled, Rules, listed


@dataclass(frozen=True)
class UnitType:
    name: str
    move: int
    """In inches, before Fleet."""
    rules: Rules


def _type(name: str, move: int, rules: str = "") -> UnitType:
    return UnitType(name, move, Rules(listed(rules)))


_BIKE = "Fast, Flesh & Steel, Jink, Multi-targeting (1), Relentless"
_MONSTER = "Monstrous, Massive, Multi-targeting (2), Relentless"
_VEHICLE = "Vehicle, Fearless (2), Multi-targeting (1), Relentless"
_HULK = f"{_VEHICLE}, Hulk, Intractable"

INFANTRY = _type("Infantry", 6)
GROUND_VEHICLE = _type("Ground Vehicle", 6, _HULK)
WALKER = _type("Walker", 6, f"{_VEHICLE}, Massive")
ARTILLERY = _type("Artillery", 3, f"{_VEHICLE}, Massive, Crew (0)")
FORTIFICATION = _type("Fortification", 0, f"{_HULK}, Immobile, Massive")

_CREATURES = {
    "gargantuan": _type(
        "Gargantuan Creature", 9, f"{_MONSTER}, Fearless (3), Cleansing Smash, Gargantuan"
    ),
    "monste?rous": _type("Monstrous Creature", 6, _MONSTER),
    "eldar jet ?bike": _type("Eldar Jetbikes", 8, f"{_BIKE}, Airborne, Fleet, Draw Back"),
    "jet ?bike": _type("Jetbikes", 8, f"{_BIKE}, Airborne, Fleet"),
    r"\bbikes?\b": _type("Bikes", 8, _BIKE),
    "jet ?pack": _type(
        "Jet Pack Infantry", 9, "Airborne, Draw Back, Deep Strike, Jump, Relentless"
    ),
    "flying": _type("Flying Infantry", 9, "Airborne, Jump, Deep Strike"),
    r"\bjump\b": _type("Jump Infantry", 9, "Jump, Deep Strike"),
    r"\bbeasts?\b|cavalry": _type("Beasts and Cavalry", 7, "Gallop"),
    "infantry|artillery": INFANTRY,
}
_VEHICLES = {
    "fortification|building": FORTIFICATION,
    "walker": WALKER,
    "artillery": ARTILLERY,
    r"flyer|fast(?! attack)\b.*skimmer|skimmer.*\bfast\b(?! attack)": _type(
        "Fast Skimmer", 8, f"{_HULK}, Airborne, Fast, Jink"
    ),
    "skimmer": _type("Skimmer", 8, f"{_HULK}, Airborne"),
    "vehicle|tank": GROUND_VEHICLE,
}
UNIT_TYPES = {kind.name: kind for kind in (*_CREATURES.values(), *_VEHICLES.values())}

_MARKS = {
    r"\btank\b(?! hunter)": "Tank",
    "open.?topped": "Open-topped",
    "super.?heavy": "Super-heavy",
    r"\bfast\b(?! attack)": "Fast",
    r"\bflyer\b": "Flyer, Supersonic",
    r"\bimmobile\b": "Immobile",
    r"\bcharacter\b": "Character",
    "independent character": "Independent Character",
    r"\bswarms?\b": "Swarm",
    r"\bmassive\b": "Massive",
    r"\bjink\b": "Jink",
    r"\bbehemoth\b": "Behemoth",
    r"\bpsyker\b": "Psyker",
}
_BROUGHT = {
    "Tank": "Massive, Ram",
    "Super-heavy": "Massive, Lumbering",
    "Behemoth": "Multi-targeting (3)",
    "Titan": "Agile, Cleansing Smash",
    "Fighter Aircraft": "Flyer, Supersonic, Multi-targeting (4)",
    "Swarm": "Eternal Warrior (1), Vulnerable to Blasts/Templates",
    "Cleansing Smash": "Monstrous",
    "Independent Character": "Character",
    "Storm Shield": "Invulnerable Save (3)",
    "Grenade Launcher": "Assault Grenades",
    "Sniper": "Pinning, Rending, Poison (4+), Directed Hits",
    "Apocalyptic Barrage": "Blast (5), Pinning, Indirect",
    "Barrage": "Blast (3), Pinning, Indirect",
}


@lru_cache(maxsize=1024)
def unit_type(words: str, armoured: bool) -> UnitType | None:
    """The type that a profile's words name. Only a model with Armour Values is a vehicle."""
    plain = printed.tidy(words)
    table = _VEHICLES if armoured else _CREATURES
    return next((kind for pattern, kind in table.items() if re.search(pattern, plain)), None)


@lru_cache(maxsize=1024)
def rules_beside_type(words: str) -> tuple[Levelled, ...]:
    """Rules that profiles print with the type, as in `Vehicle (Tank, Open-topped)`."""
    plain = printed.tidy(words)
    return listed(", ".join(rule for pattern, rule in _MARKS.items() if re.search(pattern, plain)))


def with_brought(rules: Rules) -> Rules:
    """With the rules that others bring, such as a Tank's Massive. A stated Poison stands."""
    brought = [pair for name in rules if name in _BROUGHT for pair in listed(_BROUGHT[name])]
    return rules.plus(pair for pair in brought if pair[0] != "Poison" or "Poison" not in rules)

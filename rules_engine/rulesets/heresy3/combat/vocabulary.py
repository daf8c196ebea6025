"""Special rules by name, as the data spells them, with the value of their X."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from rules_engine.combat.printed import tidy

Named = tuple[str, int | str]
"""A rule and its X: a number, a word in lower case, or 0 if it has none."""

NEVER = 7
STATUSES = ("Routed", "Pinned", "Suppressed", "Stunned")


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


TYPES = frozenset(
    _names(
        "infantry, cavalry, walker, automata, paragon, vehicle, command, champion, sergeant, "
        "specialist, heavy, light, skirmish, antigrav, rapid, stable, superheavy, flyer, knight, "
        "titan, transport, unique, malefic, ordinatus"
    )
)
_SCORED = _names(
    "Armour-breaker, Breaching, Bypass, Critical Hit, Explodes, Feel No Pain, Invulnerable Save, "
    "Medic, Poisoned, Precision, Rending, Shred, Shrouded"
)
_COUNTED = _names(
    "Blast, Bulky, Deflagrate, Duellist's Edge, Eternal Warrior, Fear, Firing Protocols, Melta, "
    "Overload, Reaping Blow, Void Shields"
)
_MAYBE_COUNTED = _names("Aflame, Barrage, Limited, Panic, Pinning, Stun, Suppressive")
_WORDED = _names("Force, Hatred, Heavy, Impact, Ordnance, Phage, Shock")
_PLAIN = _names(
    "Armourbane, Assault, Augury Scanner, Automated Fire Protocols, Auxilia Vexilla, Combi, "
    "Defensive, Demolition Vehicle, Detonation, Firestorm, Flare Launchers, Flare Shield, "
    "Frag Grenades, Hold the Line, Implacable Advance, Independent Fire, Macro-auspex, Medic!, "
    "Pistol, Pre-emptive Strike, Rapid Tracking, Searchlights, Shot Selector, Skyfire, "
    "Surgical Suite, Template"
)
KNOWN = (
    *(f"{name} (5+)" for name in _SCORED),
    *(f"{name} (1)" for name in (*_COUNTED, *_MAYBE_COUNTED) if name not in ("Blast", "Melta")),
    *_names('Blast (3"), Blast (5"), Melta (6), Force (D), Hatred (Infantry), Heavy (FP)'),
    *_names("Heavy (D), Impact (S), Ordnance (D), Phage (T), Shock (Pinned)"),
    *_PLAIN,
)
"""Each rule as it may be typed."""

_ALIASES = {
    "Auxilia Vexilla": "Cohorts Vexilla",
    "Critical Hit": "Critical Hits",
    "Duellist's Edge": "Duelist's Edge",
    "Feel No Pain": "FNP",
    "Poisoned": "Poison",
    "Searchlights": "Searchlight",
    "Surgical Suite": "Narthecium",
    "Void Shields": "Void Shield",
}
_ELSEWHERE = _names(
    "Access Points, Armoured Warfare, Assault Vehicle, Auto-repair, Battlesmith, Bitter Duty, "
    "Close Order, Combat Veterans, Command Vox, Command Vox and Vox Interlocks, Compact, "
    "Deep Strike, Dozer Blade, Expendable, Fast, Heedless, Independent Sentries, Infiltrate, "
    "Light Transport, Line, Logistical Benefit, Master Sergeant, Medicae Support, "
    "Move Through Cover, Nuncio-vox, Officer of the Line, Outflank, Paragon of Battle, "
    "Precision Bombardment, Prime Unit, Slow and Purposeful, Special Assignment, Support Unit, "
    "Triage, Vanguard, Vox Interlock, Ætherlabe Staff, Loyalist, Traitor, Psyker, None, "
    # Traits of weapons, which do nothing by themselves.
    "Arc, Auto, Bayonet, Bolt, Chain, Charnabal, Conversion, Disintegrator, Flame, Graviton, "
    "Guided, Guided Missile, Haywire, Las, Melee, Missile, Needle, Particle, Phosphex, Plasma, "
    "Power, Psychic, Rad, Ranged, Sonic, Sword of the Order, Tactical, Volkite, Xenos"
)
"""Rules with no bearing on an attack, or whose effect is already in the profile."""

_COLUMNS = {"fp": "a", "am": "a", "rs": "s", "sm": "s", "im": "i", "pinning": "pinned"}
_CHANGEABLE = {
    "Force": "a s ap d",
    "Heavy": "a s ap d r",
    "Impact": "a s ap d i ws",
    "Ordnance": "a s ap d r",
    "Phage": "s t i ws a",
    "Shock": "pinned suppressed stunned",
}
_FORM = re.compile(r"(.*?) ?(?:\((.*)\)|(\d{1,3}[+\"]?))?\**")
_TYPE = re.compile(r"(.+?)(?:model)?(?:sub)?type")


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    return re.sub(r"[^\w!]", "", tidy(name))


_BY_KEY = {
    key_of(spelling): name
    for name in (*_SCORED, *_COUNTED, *_MAYBE_COUNTED, *_WORDED, *_PLAIN)
    for spelling in (name, _ALIASES.get(name, name))
}
_NO_BEARING = frozenset(map(key_of, _ELSEWHERE))


def type_named(name: str) -> str:
    """`walker` for `Walker`, `Walkers`, `Walker Type` or `Walker Model Type`; else its key."""
    key = key_of(name)
    key = found[1] if (found := _TYPE.fullmatch(key)) else key
    return key[:-1] if key[:-1] in TYPES and key.endswith("s") else key


@lru_cache(maxsize=4096)
def look_up(text: str) -> tuple[Named, ...] | None:
    """None if it is not known, and empty if it has no bearing on an attack."""
    plain = tidy(text)
    if save := re.fullmatch(r"([2-6])\+\+? invulnerable(?: save)?", plain):
        return (("Invulnerable Save", int(save[1])),)
    form = _FORM.fullmatch(plain)
    key, value = (key_of(form[1]), form[2] or form[3] or "") if form else ("", "")
    if key in _NO_BEARING or (not value and type_named(key) in TYPES) or plain == "melta":
        return ()
    return _with_value(_BY_KEY[key], value.strip()) if key in _BY_KEY else None


def _with_value(name: str, value: str) -> tuple[Named, ...] | None:
    if name in _WORDED:
        words = [word.strip() for word in re.split(r",|&|\band\b", value)]
        if name == "Hatred":
            return None if value in ("", "x") else tuple((name, type_named(w)) for w in words)
        words = [_COLUMNS.get(word, word) for word in words]
        known = set(words) <= set(_CHANGEABLE[name].split())
        return tuple((name, word) for word in words) if known else None
    if name in _PLAIN:
        return ((name, int(value == "hellstorm")),)
    if name in _MAYBE_COUNTED and value in ("", "-"):
        return ((name, 0),)
    digits = re.fullmatch(r"(\d{1,3})[+\"]?", value)
    if digits is None or (name in _SCORED and not 1 <= int(digits[1]) <= 6):
        return None
    return ((name, int(digits[1])),)


class Rules(frozenset[Named]):
    """The rules of a model or a weapon. Of two variants of one rule, the better counts."""

    names: frozenset[str]

    def __init__(self, found: Iterable[Named] = ()) -> None:
        self.names = frozenset(name for name, _ in self)

    def has(self, name: str) -> bool:
        return name in self.names

    def numbers(self, name: str) -> list[int]:
        if name not in self.names:
            return []
        return [x for other, x in self if other == name and isinstance(x, int)]

    def score(self, name: str) -> int:
        """The die that triggers it; `NEVER` without the rule."""
        return min(self.numbers(name), default=NEVER)

    def level(self, name: str) -> int:
        return max(self.numbers(name), default=0)

    def words(self, name: str) -> list[str]:
        if name not in self.names:
            return []
        return sorted(x for other, x in self if other == name and isinstance(x, str))

    def plus(self, others: Iterable[Named]) -> Rules:
        return Rules((*self, *others))

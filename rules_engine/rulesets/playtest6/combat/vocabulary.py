"""Special rules found by name in any spelling, and sets of them with their levels."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from rules_engine.combat import printed
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.playtest6.combat import names

Levelled = tuple[str, int]

ATTACK_RULES = (*names.UNIVERSAL, *names.UNANIMOUS, *names.INDIVIDUAL, *names.WEAPON)
_LEVEL = re.compile(r"""(?:^|[ (])(\d{1,3})(?:\+{1,2}|")?(?=[ )*]|$)""")
_BRACKETS = re.compile(r"\(.*?(?:\)|$)")
_CONDITIONAL = re.compile(
    r"\b(if|when|whilst|while|within|against|until|once|friendly|passing|power is|instead|unless"
    r"|re-?roll|ignor\w+|no|not|cannot|during|in close combat|unit he)\b"
)
_ARMOUR = re.compile(r"armou?r save (?:is|of|becomes) ([2-6])\+(?! inv)|([2-6])\+ armou?r save")
_IN_PROFILE = re.compile(r"(?:wearer|bearer|rider)(?:'s unit type)? (?:becomes \w|has \+\d \w+\.$)")
_POWER = re.compile(r"unit (?:has|is|gains) ([^.]+?) until")


class Rules(Mapping[str, int]):
    """Rules by their playtest names, each at its best level (R10). Immutable and hashable."""

    __slots__ = ("_hash", "_levels")

    def __init__(self, found: Iterable[Levelled] = ()) -> None:
        self._levels: dict[str, int] = {}
        for name, level in found:
            best = min if name in names.ROLLS else max
            self._levels[name] = best(level, self._levels.get(name, level))
        self._hash = hash(frozenset(self._levels.items()))

    def __getitem__(self, name: str) -> int:
        return self._levels[name]

    def __contains__(self, name: object) -> bool:
        return name in self._levels

    def __iter__(self) -> Iterator[str]:
        return iter(self._levels)

    def __len__(self) -> int:
        return len(self._levels)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._levels == other._levels

    def __repr__(self) -> str:
        return f"Rules({self._levels})"

    def level(self, name: str) -> int:
        """0 without the rule."""
        return self._levels.get(name, 0)

    def plus(self, more: Iterable[Levelled]) -> Rules:
        return Rules((*self._levels.items(), *more))

    def without(self, *dropped: str) -> Rules:
        return Rules(pair for pair in self._levels.items() if pair[0] not in dropped)


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """A name without its brackets, level, case, punctuation or plural."""
    plain = printed.tidy(name)
    if plain.startswith("(") and plain.endswith(")"):
        plain = plain[1:-1]
    plain = _LEVEL.sub(" ", _BRACKETS.sub(" ", plain)).replace("&", " and ")
    words = re.findall(r"[^\W_]+", plain.replace("'", "").replace("armor", "armour"))
    return "".join(word.removesuffix("s") for word in words if word != "placeholder")


_KNOWN = {key_of(name): name for name in (*ATTACK_RULES, *names.OUTSIDE_ATTACKS)}
_ALIASES = {
    key_of(name): meaning
    for table in (names.SPELLINGS, names.WARGEAR, names.SEVENTH)
    for name, meaning in table.items()
} | {key_of(name): "" for name in names.NO_BEARING}
_ALIASES |= {key_of(n): "Invulnerable Save" for n in ("Invulnerable", "Invuln", "Inv")}


@lru_cache(maxsize=8192)
def look_up(name: str) -> tuple[Levelled, ...] | None:
    """The rules that a printed name stands for; None if it is not known."""
    key = key_of(name)
    number = _LEVEL.search(printed.tidy(name))
    if key in _KNOWN:
        rule = _KNOWN[key]
        level = int(number[1]) if number else names.DEFAULT_LEVELS.get(rule, 1)
        if rule in names.ROLLS and not 2 <= level <= 6:
            if number is None:
                return None
            raise UnreadableInput(f"rules: “{name[:40]}” needs a score from 2+ to 6+.")
        return ((rule, level),)
    if key not in _ALIASES:
        return None
    meaning = _ALIASES[key]
    if number and meaning and "(" not in meaning and "," not in meaning:
        return look_up(f"{meaning} ({number[1]})")
    return listed(meaning) or (None if meaning else ())


def listed(text: str) -> tuple[Levelled, ...]:
    """The known rules in a list such as `Fearless (2), Hulk`."""
    return tuple(pair for name in printed.split_rules(text) for pair in look_up(name) or ())


def argument(name: str) -> str:
    """What stands in a name's brackets, as `Orks` does in `Preferred Enemy (Orks)`."""
    found = _BRACKETS.search(name)
    return found[0].strip("() ") if found else ""


@lru_cache(maxsize=4096)
def in_prose(text: str) -> tuple[Levelled, ...] | None:
    """The saves that prose grants outright; empty if the profile already shows all it does."""
    plain = printed.tidy(text)
    found: list[Levelled] = []
    for sentence in re.split(r"(?<=[.;])\s", plain):
        if _CONDITIONAL.search(sentence):
            continue
        if save := printed.invulnerable_save(sentence):
            found.append(("Invulnerable Save", save))
        if armour := _ARMOUR.search(sentence):
            found.append(("Armour Save", int(armour[1] or armour[2])))
    return tuple(found) if found or _IN_PROFILE.search(plain) else None


@lru_cache(maxsize=4096)
def granted_by_power(text: str) -> tuple[Levelled, ...]:
    """The rule in "the seer's unit is Fearless (2) until your next turn"."""
    found = _POWER.search(text)
    return (look_up(found[1]) or ()) if found else ()

"""A weapon's printed profile read into typed values."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from rules_engine.combat import printed
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Question
from rules_engine.combat.printed import Change
from rules_engine.combat.sides import Weapon
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.playtest6.combat import armoury, values
from rules_engine.rulesets.playtest6.combat.unit_types import with_brought
from rules_engine.rulesets.playtest6.combat.vocabulary import Levelled, Rules, key_of, look_up

Kind = Literal["Rapid Fire", "Assault", "Heavy", "Ordnance", "Pistol", "Bomb", "Combat"]
Pairs = tuple[tuple[str, str], ...]

_KINDS: dict[str, Kind] = {
    "rapid fire": "Rapid Fire", "rapid-fire": "Rapid Fire", "salvo": "Rapid Fire",
    "assault": "Assault", "assaut": "Assault", "heavy": "Heavy", "ordnance barrage": "Ordnance",
    "ordnance": "Ordnance", "primary weapon": "Ordnance", "pistol": "Pistol", "bomb": "Bomb",
    "combat": "Combat", "melee": "Combat",
}  # fmt: skip
_TYPE = re.compile(
    rf"({'|'.join(_KINDS)})(?! grenade)(?![a-z]) ?"
    r"(\d*d\d+(?: ?\+ ?\d+\b)?|-?\d+|x\b|\*)?(?:/\d+)?\** ?(.*)"
)
_RANGE = re.compile(
    r"""(?:g|up to )?(?:(\d+) ?(?:"? ?- ?|" ?))?(\d+(?:\.\d+)?|unlimited|infinite) ?(?:"|'')?\**"""
)
_NO_RANGE = re.compile(r"(template|hellstorm|torrent|bomb|melee|self|-|n/a|none)\**")
_SIZED_BLAST = re.compile(r"""\d+" ?(?=[a-z])""")
_IN_NAME = {"twinlinked": "Twin-linked", "mastercrafted": "Master-crafted"}
_TEMPLATE_LENGTH = 8.25
_ANY_RANGE: tuple[float, float | None] = (0, None)


@dataclass(frozen=True, eq=False)
class Mode:
    """One profile of a weapon. Equal profiles are read once, so modes compare by identity."""

    name: str
    kind: Kind
    strength: Change | None
    """None for a weapon with no Strength. A gun's is fixed."""
    ap: int
    """0 for none."""
    rules: Rules
    shots: Dice = Dice.fixed(1)  # noqa: RUF009
    attacks: Dice | None = None
    """For a combat weapon, a count that stands in place of its bearer's Attacks."""
    range: float | None = None
    """In inches; None if it has none or none is given."""
    least_range: float = 0
    skill: int | None = None
    """A BS or WS of its own."""
    questions: tuple[Question, ...] = ()
    """It cannot be used until these are answered."""
    unknown: tuple[str, ...] = ()
    """The rules printed on it that the ruleset does not know."""

    @property
    def melee(self) -> bool:
        return self.kind == "Combat"

    @property
    def area(self) -> str:
        """`Template`, `Blast`, `Rail` or nothing."""
        return next((name for name in ("Template", "Blast", "Rail") if name in self.rules), "")

    @property
    def actions(self) -> int:
        """The Shooting actions that firing it takes (R92)."""
        if self.kind == "Ordnance":
            return 4 if "Indirect" in self.rules and "Pinning" in self.rules else 2
        return 0 if self.kind == "Bomb" else 1

    @property
    def reach(self) -> float:
        """The greatest distance at which it can hit."""
        if "Template" in self.rules:
            return (self.range or 3) + _TEMPLATE_LENGTH * self.rules["Template"]
        bonus = 6 if "Sniper" in self.rules and self.strength is None else 0
        return math.inf if self.range is None else self.range + bonus

    @cached_property
    def in_combat(self) -> Mode:
        """A pistol as a primary weapon (R94)."""
        listed = armoury.pistol_in_combat(self.name)
        mode = read_mode(listed) if listed else replace(self, ap=5, rules=Rules(), skill=None)
        more = [("Coarse", 1)] + ([("Poison", 4)] if mode.strength is None and not listed else [])
        return replace(mode, name=self.name, kind="Combat", rules=mode.rules.plus(more))

    @cached_property
    def sweeping(self) -> Mode:
        """A template weapon in a Fire Sweep: D6 hits, with none of its other rules."""
        rules = Rules([("Fire Sweep", 1)])
        name = f"{self.name} (Fire Sweep)"
        return Mode(name, "Combat", self.strength, self.ap, rules, attacks=Dice(1))


def read_mode(weapon: Weapon, answers: Mapping[str, str] | None = None) -> Mode:
    """For a nonsense value, raises `UnreadableInput` naming the weapon and the field."""
    own = tuple(pair for pair in (answers or {}).items() if pair[0].startswith(weapon.name))
    rules = tuple(rule.name for rule in weapon.rules)
    stats = tuple(weapon.stats.items())
    return _read(weapon.name, weapon.item, stats, rules, weapon.melee, own)


@lru_cache(maxsize=4096)
def _read(
    name: str, item: str, stats: Pairs, rules: tuple[str, ...], melee: bool, answers: Pairs
) -> Mode:
    reader = values.Reader(name, dict(stats), dict(answers))
    words = [*printed.split_rules(reader.text("type") or ""), *rules]
    kind, shots, found, unknown = _read_type(words, reader)
    printed_range = printed.tidy(reader.text("range") or "")
    if kind is None and reader.text("type") == "" and not melee:
        reader.ask("type", "")
    if melee or printed_range == "melee" or (kind is None and printed_range == "-"):
        kind = "Combat"
    if marker := re.search("template|hellstorm|torrent", printed_range):
        found += look_up(marker[0]) or ()
    found += [(rule, 1) for key, rule in _IN_NAME.items() if key in key_of(name) + key_of(item)]
    if printed.tidy(reader.text("S") or "") == "d":
        found.append(("Destroyer", 1))
    known = with_brought(Rules(found))
    if kind == "Ordnance" and "Blast" in known:
        known = known.plus([("Blast", 5)])
    least, most = _ANY_RANGE if kind == "Combat" else reader.read("range", _range, _ANY_RANGE)
    count = reader.read("A", _attacks, None)
    if "Apocalyptic Barrage" in known:
        shots = Dice.fixed(max(known["Apocalyptic Barrage"], shots.highest if shots else 1))
    skill = reader.read("WS" if kind == "Combat" else "BS", values.characteristic, None)
    return Mode(
        name,
        kind or "Assault",
        _strength(reader, known, kind == "Combat"),
        reader.read("AP", lambda text: values.between(text, 0, 6), 0),
        known,
        shots or count or Dice.fixed(1),
        count if kind == "Combat" else None,
        most,
        least,
        skill,
        tuple(reader.asks.values()),
        tuple(unknown),
    )


def _read_type(
    words: list[str], reader: values.Reader
) -> tuple[Kind | None, Dice | None, list[Levelled], list[str]]:
    """The Type column: the kind of weapon, its shots, its known rules and the others."""
    kind: Kind | None = None
    shots, found, unknown = None, list[Levelled](), []
    for word in words:
        plain = printed.tidy(word)
        if match := _TYPE.fullmatch(plain):
            kind = "Combat" if _KINDS[match[1]] == "Combat" else kind or _KINDS[match[1]]
            found += [("Barrage", 1)] if match[1] == "ordnance barrage" else []
            if match[2] and shots is None:
                counter = values.Reader(reader.owner, {"shots": match[2]}, reader.answers)
                shots = counter.read("shots", _attacks, None)
                reader.asks |= counter.asks
            word = plain = match[3]
        if "psychic shooting" in plain:
            word = "Psychic"
        rule = look_up(_SIZED_BLAST.sub(lambda size: size[0].strip() + " ", word)) if word else ()
        if rule is None and armoury.modes_of(word):
            rule = tuple(read_mode(armoury.modes_of(word)[0]).rules.items())
            reader.stats = {"AP": armoury.modes_of(word)[0].stats["AP"], **reader.stats}
        found += rule or ()
        unknown += [word] if rule is None else []
    return kind, shots, found, unknown


def _attacks(text: str) -> Dice | None:
    dice = printed.dice(text)
    if dice and dice.lowest < 0:
        raise UnreadableInput(f"“{text[:40]}” can come to less than nothing.")
    return dice


def _range(text: str) -> tuple[float, float | None]:
    plain = printed.tidy(text)
    if ahead := re.fullmatch(r"""(\d+)"? ?\+? ?(?:template|hellstorm)""", plain):
        return 0, float(ahead[1])
    if _NO_RANGE.fullmatch(plain):
        return 0, None
    found = _RANGE.fullmatch(plain)
    if found is None:
        return 0, values.between(text, 0, 9999)
    return float(found[1] or 0), float(found[2]) if found[2][0].isdecimal() else math.inf


def _strength(reader: values.Reader, rules: Rules, melee: bool) -> Change | None:
    """A weapon that wounds or penetrates without a Strength need not have one."""
    text = reader.text("S")
    plain = printed.tidy(text or "")
    needless = any(name in rules for name in ("Poison", "Haywire", "Destroyer"))
    if plain == "d" or (needless and plain in ("", "x", "-", "*") and (plain or not melee)):
        return None
    if plain == "-" and not melee:
        return None
    own = Change() if melee else None
    return reader.read("S", _change, own, needed=not melee)


def _change(text: str) -> Change:
    plain = printed.tidy(text)
    if found := re.fullmatch(r"(\d) ?x? ?s(?: ?\+ ?(\d))?", plain):
        return Change(times=int(found[1]), plus=int(found[2] or 0))
    change = printed.change(text)
    if change.fixed is not None:
        values.between(str(change.fixed), 0, 10)
    return change

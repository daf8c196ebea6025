"""The attack file of `rollcall odds`, in YAML or JSON. docs/odds.md describes it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from rules_engine import limits
from rules_engine.combat import printed
from rules_engine.combat.plan import Plan
from rules_engine.combat.rules import CombatRules, Setting
from rules_engine.combat.sides import Ability, Models, Side, Situation, Weapon
from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.formats.codex import source
from rules_engine.formats.codex.faults import BrokenCodex, Faults, Path, choose_from, quoted
from rules_engine.formats.codex.names import fold
from rules_engine.formats.decoding import decode, strict_json, unfenced
from rules_engine.rulesets import RULESETS

MODEL_STATS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv", "Inv", "HP", "AV")
WEAPON_STATS = ("range", "type", "A", "BS", "WS", "S", "AP", "D", "I")

_TRUTH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
_BOUNDS = {
    **dict.fromkeys(("T", "W", "HP", "AV"), (1, 1000)),
    **dict.fromkeys(("Sv", "Inv"), (1, 7)),
    **dict.fromkeys(("BS", "WS"), (0, 10)),
    "AP": (-10, 10),
}
_OWN_FORMS = {
    **dict.fromkeys(("Sv", "Inv"), r"(?:-|[2-7]\+?) ?[/ (] ?[2-6]\+\+?\)?\**"),
    "S": r"d|\d ?x? ?s(?: ?\+ ?\d)?",
    "M": r'\d+"? ?- ?\d+"?|(?:\d+\+)?\d?d[36]"?',
}
"""One stat's own forms: `2+/4++`, Strength `D` or `2S`, an aircraft's `20-45"`."""
_FAULTS_SHOWN = 5
_PAIR = re.compile(rb"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")


@dataclass(frozen=True)
class Attack:
    ruleset: str
    attacker: Side
    target: Side
    situation: Situation

    def plan(self) -> Plan:
        """Nobody can be asked for a value here, so one that is missing is refused."""
        plan = _combat(self.ruleset).plan(self.attacker, self.target, self.situation)
        if plan.questions:
            wanted = (
                f"{ask.label} needs a value{ask.printed and f' in place of {quoted(ask.printed)}'}."
                for ask in plan.questions[:_FAULTS_SHOWN]
            )
            raise UnreadableInput(" ".join(wanted))
        return plan


def read_attack(name: str, content: bytes) -> Attack:
    """Raises `UnreadableInput` with one line that names the file, the field and the cause."""
    faults = Faults(name, kind="described attack")
    try:
        document = source.load(_as_yaml(content), faults)
        faults.raise_any()
        attack = _Reader(faults).attack(_validated(document, faults))
        faults.raise_any()
    except BrokenCodex as broken:
        shown = (f"line {fault.line}: {fault.cause}" for fault in broken.faults[:_FAULTS_SHOWN])
        raise UnreadableInput(f"{name}, {' Also '.join(shown)}") from None
    for field, side, most, things in (
        ("attackers", attack.attacker, limits.ATTACK_DICE, "dice"),
        ("target", attack.target, limits.ATTACK_MODELS, "models"),
    ):
        if side.count > most:
            cause = f"a count of {side.count:,} is past the limit of {most:,} {things}"
            raise LimitExceeded(f"{name}: {field}: {cause}.")
    return attack


def _as_yaml(content: bytes) -> bytes:
    """JSON is YAML, but for its emoji and the comments that people add."""
    if len(content) > limits.TEXT_BYTES:
        return content
    text = unfenced(decode(content))
    with suppress(ValueError, RecursionError):
        if b"/" in content and isinstance(json.loads(tidied := strict_json(text)), dict):
            content = tidied.encode()
    return _PAIR.sub(_joined, content)


def _joined(pair: re.Match[bytes]) -> bytes:
    """JSON escapes an emoji in two halves, and YAML in one piece."""
    return b"\\U%08x" % ord(json.loads(b'"%s"' % pair[0]))


def _listed(value: object) -> object:
    return [value] if isinstance(value, dict) else value


def _names(value: object) -> object:
    """YAML cuts `[Hatred (Orks, Eldar)]` at its comma, and a list may be written as one text."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    return printed.split_rules(value) if isinstance(value, str) else value


def _inches(value: object) -> object:
    return re.sub(r"""\s*(?:["”″]|''|in|inches)$""", "", value) if isinstance(value, str) else value


_Names = Annotated[list[str], BeforeValidator(_names)]


class _Part(BaseModel):
    """Keys match in any letter case, and any but `count` with no value is as good as absent."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, value: object) -> object:
        if not isinstance(value, dict):
            return value
        own = {fold(field): field for field in cls.model_fields}
        return {
            own.get(fold(key), key): item
            for key, item in value.items()
            if item != "" or fold(key) not in own.keys() - {"count"}
        }


class _Weapon(_Part):
    name: str = ""
    count: int = Field(1, ge=1)
    rules: _Names = []


class _Models(_Weapon):
    keywords: _Names = []
    weapon: _Weapon | None = None
    weapons: Annotated[list[_Weapon], BeforeValidator(_listed)] = []


class _Situation(_Part):
    distance: Annotated[float | None, BeforeValidator(_inches)] = Field(None, ge=0)
    cover: str = "false"
    attacker_moved: bool | None = None
    target_moved: bool = True
    charged: bool = False


class _File(_Part):
    ruleset: str
    phase: str = "shooting"
    attackers: Annotated[list[_Models], BeforeValidator(_listed)] = Field(min_length=1)
    target: Annotated[list[_Models], BeforeValidator(_listed)] = Field(min_length=1)
    situation: _Situation = Field(default_factory=lambda: _Situation.model_validate({}))


_CAUSES = {
    "missing": "this is missing",
    "too_short": "at least one group of models is needed",
    "model_type": "{} is not a set of keys and values",
    "list_type": "{} is not a list",
    "string_type": "{} is not a single value",
    "greater_than_equal": "{} is too small",
    "int": "{} is not a whole number",
    "bool": "{} is neither true nor false",
}


def _validated(document: object, faults: Faults) -> _File:
    if not isinstance(document, dict):
        raise UnreadableInput(f"{faults.file}: an attack needs ruleset, attackers and target.")
    try:
        return _File.model_validate(document)
    except ValidationError as error:
        reader = _Reader(faults)
        known = {fold(field) for field in _File.model_fields}
        reader.unknown((), (key for key in document if fold(key) not in known), _File.model_fields)
        for found in error.errors():
            kind = found["type"]
            cause = _CAUSES.get(kind) or _CAUSES.get(kind.partition("_")[0], "{} is not a number")
            reader.refuse(found["loc"], cause.format(quoted(found["input"])) + ".")
    raise BrokenCodex(faults.file, faults.found)


def _combat(ruleset: str) -> CombatRules:
    combat = RULESETS[ruleset].combat
    if combat is None:
        raise UnreadableInput(f"ruleset: {ruleset} has no rules for attacks.")
    return combat


class _Reader:
    """Checks what depends on the ruleset, and makes the engine's values."""

    def __init__(self, faults: Faults) -> None:
        self.faults = faults

    def refuse(self, path: Path, cause: str) -> None:
        field = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in path)
        self.faults.add(path, f"{field.lstrip('.')}: {cause}")

    def unknown(self, path: Path, keys: Iterable[str], known: Iterable[str]) -> None:
        for key in keys:
            self.refuse((*path, key), f"there is no such key.{choose_from(key, known)}")

    def one_of(self, path: Path, text: str, known: Iterable[str]) -> str:
        found = {fold(name): name for name in known}
        if fold(text) not in found:
            self.refuse(path, f"{quoted(text)} is not known.{choose_from(text, found.values())}")
            self.faults.raise_any()
        return found[fold(text)]

    def extras(self, path: Path, part: _Part, names: Iterable[str]) -> dict[str, str]:
        """The values under `names`, which are all the further keys that the part may have."""
        known = {fold(name): name for name in names}
        given: Mapping[str, Any] = part.model_extra or {}
        every = [*known.values(), *type(part).model_fields]
        self.unknown(path, (key for key in given if fold(key) not in known), every)
        values = {known[fold(key)]: value for key, value in given.items() if fold(key) in known}
        for key, value in values.items():
            if not isinstance(value, str):
                self.refuse((*path, key), f"{quoted(value)} is not a single value.")
        return {key: value for key, value in values.items() if value and isinstance(value, str)}

    def attack(self, file: _File) -> Attack:
        self.extras((), file, ())
        ruleset = self.one_of(("ruleset",), file.ruleset, RULESETS)
        self.combat = _combat(ruleset)
        self.phase = self.one_of(("phase",), file.phase, dict(self.combat.phases))
        attacker, target = self.side("attackers", file.attackers), self.side("target", file.target)
        return Attack(ruleset, attacker, target, self.situation(file.situation))

    def side(self, field: str, groups: list[_Models]) -> Side:
        if len(groups) > limits.ATTACK_MODELS:
            self.refuse((field,), f"this is past the limit of {limits.ATTACK_MODELS} models.")
            self.faults.raise_any()
        labels = [field] if len(groups) == 1 else [f"{field}[{n}]" for n in range(len(groups))]
        models = (self.models((field, n), labels[n], group) for n, group in enumerate(groups))
        return Side(f"The {field}", tuple(models))

    def models(self, path: Path, label: str, group: _Models) -> Models:
        stats = self.stats(path, group, (*MODEL_STATS, *self.combat.model_columns), changes=False)
        weapons = [
            self.weapon((*path, "weapons", n), f"{label}.weapons[{n}]", weapon)
            for n, weapon in enumerate(group.weapons)
        ]
        if group.weapon:
            weapons.insert(0, self.weapon((*path, "weapon"), f"{label}.weapon", group.weapon))
        if not weapons and path[0] == "attackers" and self.phase == "shooting":
            self.refuse((*path, "weapon"), "this is missing.")
        if path[0] == "target" and stats.get("T") == "-" and "AV" not in stats:
            self.refuse((*path, "T"), "a value is needed, or AV for a vehicle with armour.")
        rules, name = tuple(map(Ability, group.rules)), group.name or label
        return Models(name, group.count, stats, tuple(weapons), rules, tuple(group.keywords))

    def weapon(self, path: Path, label: str, weapon: _Weapon) -> Weapon:
        melee = self.phase != "shooting"
        stats = self.stats(path, weapon, (*WEAPON_STATS, *self.combat.weapon_columns), melee)
        if weapon.count > limits.ATTACK_DICE:
            self.refuse((*path, "count"), f"this is past the limit of {limits.ATTACK_DICE:,} dice.")
        if not melee and not {"A", "type"} & stats.keys():
            self.refuse((*path, "A"), "this is missing. Give it, or the weapon's type.")
        for stat in ("S", "D"):
            if stats.get(stat) == "0":
                self.refuse((*path, stat), '"0" is too small.')
        rules = tuple(map(Ability, weapon.rules))
        if "D" not in self.combat.weapon_columns and stats.get("D", "1") not in ("1", "-"):
            rules += (Ability(f"D {stats['D']}"),)  # to be listed as not applied
        return Weapon(weapon.name or label, stats, rules, melee, weapon.count, label)

    def stats(self, path: Path, part: _Part, names: Iterable[str], changes: bool) -> dict[str, str]:
        given = self.extras(path, part, names)
        stats = {stat: text.removesuffix(".0") for stat, text in given.items()}
        for stat, text in stats.items():
            if cause := _nonsense(stat, text, changes):
                self.refuse((*path, stat), f"{quoted(text)} {cause}.")
        return stats

    def situation(self, given: _Situation) -> Situation:
        settings = {setting.key: setting for setting in self.combat.options}
        options = self.extras(("situation",), given, settings)
        cover: bool | int | None = _TRUTH.get(fold(given.cover))
        if cover is None and re.fullmatch(r"[2-6]\+?", given.cover):
            cover = int(given.cover[0])
        elif cover is None:
            cause = "is not true, false or a save from 2+ to 6+"
            self.refuse(("situation", "cover"), f"{quoted(given.cover)} {cause}.")
        return Situation(
            self.phase,
            given.distance,
            cover or False,
            given.attacker_moved,
            given.target_moved,
            given.charged,
            {key: self.option(settings[key], text) for key, text in options.items()},
        )

    def option(self, setting: Setting, text: str) -> str:
        path = ("situation", setting.key)
        if setting.kind == "choice":
            return self.one_of(path, text, dict(setting.choices))
        if setting.kind == "tick":
            return "on" if _TRUTH[self.one_of(path, text, _TRUTH)] else ""
        if not re.fullmatch(r"[+-]?[0-9]{1,4}", text):
            self.refuse(path, f"{quoted(text)} is not a whole number.")
        return text


def _nonsense(stat: str, text: str, changes: bool) -> str:
    """What no edition could mean, even in a stat that this attack does not use."""
    if stat not in {*MODEL_STATS, *WEAPON_STATS} - {"type", "range"}:
        return "is less than 0" if re.match(r"-\d", text) else ""
    try:
        value = printed.number(text)
    except printed.Special:
        return ""
    except UnreadableInput:
        return "" if _is_formula(stat, text) else "is not a value that a profile can have"
    if value is None or (changes and stat in ("S", "A", "I") and text[0] in "+-"):
        return ""
    lowest, highest = _BOUNDS.get(stat, (0, 9999))
    return "" if lowest <= value <= highest else f"is not from {lowest} to {highest}"


def _is_formula(stat: str, text: str) -> bool:
    if stat in _OWN_FORMS and re.fullmatch(_OWN_FORMS[stat], printed.tidy(text)):
        return True
    for read in (printed.dice, printed.change):
        try:
            read(text.lstrip("-") if stat == "AP" else text)
        except UnreadableInput:
            continue
        return stat in ("M", "S", "A", "I", "AP", "D")
    return stat in ("A", "D") and text.isascii() and text.isdecimal()

"""Printed profiles read into typed values: what only the player can say is asked for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from rules_engine.combat import printed
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Question
from rules_engine.combat.printed import Change
from rules_engine.combat.sides import Ability, Effect, Models, Side, Weapon
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.heresy3.combat import settings
from rules_engine.rulesets.heresy3.combat.units import Arm, Group, Squad
from rules_engine.rulesets.heresy3.combat.vocabulary import (
    STATUSES,
    TYPES,
    Named,
    Rules,
    key_of,
    look_up,
    type_named,
)

Value = TypeVar("Value")
Pairs = tuple[tuple[str, str], ...]

_NUMBERS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "CL", "WP", "IN", "HP")
_ARMOUR = ("AV", "Front", "Side", "Rear", "Primary", "Exposed")
_SPELLINGS = {"LD": "Ld", "SAV": "Sv", "INV": "Inv", "FP": "A", "RS": "S", "R": "range"}
_CONDITIONAL = re.compile(r"\b(against|within|while|when|if|during|until|friendly|may)\b")
_BAND = re.compile(r'>?(\d+)"? ?- ?(\d+)"?|<(\d+)"?')


class _Reader:
    def __init__(self, owner: str, stats: Pairs, answers: Pairs) -> None:
        self.owner, self.answers = owner, dict(answers)
        self.stats = {_SPELLINGS.get(name, name): text for name, text in stats}
        self.asks: dict[str, Question] = {}

    def read(self, stat: str, parse: Callable[[str], Value], needed: bool = False) -> Value | None:
        key = f"{self.owner}: {stat}"
        text = self.answers.get(key) or self.stats.get(stat, "" if needed else None)
        try:
            return None if text is None else parse(text)
        except printed.Special:
            self.asks[stat] = Question(key, key, text or "")
        except UnreadableInput as fault:
            raise UnreadableInput(f"{key}: {fault}") from None
        return None


def _between(text: str, highest: int) -> int:
    value = printed.number(text) or 0
    if not 0 <= value <= highest:
        raise UnreadableInput(f"“{text[:40]}” is not from 0 to {highest}.")
    return value


def _characteristic(text: str) -> int:
    if text.strip().endswith("+"):
        raise UnreadableInput(f"“{text[:40]}” is a roll; this edition prints a number, such as 4.")
    return _between(text, 200)


def _save(text: str) -> int:
    """A save or an AP: 0 for none, and never better than 2."""
    value = _between(text, 7) if text.strip() else 0
    return 0 if value in (0, 7) else max(value, 2)


def _amount(text: str) -> Dice:
    return printed.dice(text) or Dice.fixed(0)


def _ranged_strength(text: str) -> Change:
    return Change(fixed=_characteristic(text))


def _melee_attacks(text: str) -> Change | Dice:
    return _amount(text) if re.search(r"(?i)d\d", text) else printed.change(text)


def _reach(text: str) -> tuple[float, float] | None:
    plain = printed.tidy(text)
    if plain.startswith(("template", "hellstorm")):
        return 0, 16 if "hellstorm" in plain else 8
    if band := _BAND.fullmatch(plain):
        return int(band[1] or 0), int(band[2] or band[3])
    return (0, _between(text, 9999)) if plain else None


def _sorted_rules(abilities: Iterable[Ability]) -> tuple[Rules, tuple[str, ...], tuple[str, ...]]:
    """The rules, then the names of those that are known and of those that are not."""
    found: list[Named] = []
    known, unknown = [], []
    for ability in abilities:
        named = look_up(ability.name)
        if named is None and (save := _granted_save(ability.text)):
            found.append(("Invulnerable Save", save))
            known.append(f"{ability.name} (its invulnerable save)")
            if ability.text.count(".") <= 1 and " and " not in ability.text:
                continue
        if named is None:
            unknown.append(ability.name)
        elif named:
            found += named
            known.append(ability.name)
    return Rules(found), tuple(known), tuple(unknown)


def _granted_save(text: str) -> int | None:
    sentences = [s for s in printed.tidy(text).split(".") if "invulnerable" in s]
    plain = sentences and not any(_CONDITIONAL.search(sentence) for sentence in sentences)
    return printed.invulnerable_save(". ".join(sentences)) if plain else None


def read_arm(weapon: Weapon, answers: Pairs = ()) -> Arm:
    stats = tuple(weapon.stats.items())
    return _arm(weapon.name, weapon.item, weapon.melee, weapon.count, stats, weapon.rules, answers)


@lru_cache(maxsize=4096)
def _arm(
    name: str,
    item: str,
    melee: bool,
    count: int,
    stats: Pairs,
    abilities: tuple[Ability, ...],
    answers: Pairs,
) -> Arm:
    reader = _Reader(name, stats, answers)
    kind, *listed = printed.split_rules(reader.stats.get("type", "")) or [""]
    if shots := re.fullmatch(r"(?i)(.*?) ?(\d*d?\d+(?:\+\d+)?)", kind):
        kind = shots[1]
        reader.stats.setdefault("A", shots[2])
    if printed.tidy(reader.stats.get("range", "")).startswith(("template", "hellstorm")):
        listed.append("Template")
    listed += [word for word in (kind, name) if key_of(word) in ("pistol", "fraggrenades")]
    listed += ["Defensive"] if re.search(r"(?i)sponson|pintle", item) else []
    listed += ["Assault"] if "pintle" in item.casefold() or key_of(kind) == "assault" else []
    rules, known, unknown = _sorted_rules((*abilities, *map(Ability, listed)))
    if melee:
        attacks = reader.read("A", _melee_attacks)
        strength = reader.read("S", printed.change)
    else:
        attacks = reader.read("A", _amount, needed=True)
        strength = reader.read("S", _ranged_strength, needed=True)
    reach = None if melee else reader.read("range", _reach)
    initiative = reader.read("I", printed.change) if melee else None
    return Arm(
        name,
        item or name,
        melee,
        count,
        attacks or Change(),
        strength or Change(),
        # Some printings show the letter I, for no change, as a 1.
        Change() if initiative in (None, Change(fixed=1)) else initiative or Change(),
        reader.read("AP", _save) or 0,
        reader.read("D", _amount) or Dice.fixed(1),
        (0, 16) if rules.level("Template") else reach,
        reader.read("WS" if melee else "BS", _characteristic),
        rules,
        tuple(reader.asks.values()),
        known,
        unknown,
    )


def _types(reader: _Reader, words: Iterable[str]) -> frozenset[str]:
    """A model's printed type outranks its unit's keywords, which speak of all its models."""
    own = re.split(r"[(),]", reader.stats["type"]) if reader.stats.get("type") else words
    types = set(map(type_named, own)) & TYPES
    if any(reader.stats.get(facing, "-").strip("- ") for facing in _ARMOUR):
        types.add("vehicle")
    elif "T" in reader.stats:
        types.discard("vehicle")
    return frozenset(types)


def _stats(reader: _Reader, rules: Rules) -> dict[str, int]:
    read = {stat: reader.read(stat, _characteristic) for stat in (*_NUMBERS, *_ARMOUR)}
    read |= {stat: reader.read(stat, _save) for stat in ("Sv", "Inv")}
    stats = {stat: value for stat, value in read.items() if value is not None}
    if stats.get("HP"):
        stats["W"] = stats["HP"]
    elif stats.get("W") == 0 and "0" in reader.stats.get("W", ""):
        raise UnreadableInput(f"{reader.owner}: W: a model has at least 1 Wound.")
    for stat in ("S", "T", "Ld", "CL", "WS", "BS"):
        if stat in stats:
            stats[stat] = max(stats[stat] + sum(rules.numbers(f"+{stat}")), 0)
    return stats


def read_groups(
    models: Models, side: Side, answers: Pairs = (), effects: tuple[Effect, ...] = ()
) -> tuple[Group, ...]:
    return _groups(
        (models.name, models.count, models.hurt, models.id),
        tuple(models.stats.items()),
        (*models.rules, *side.rules),
        (*models.keywords, *side.keywords),
        tuple(read_arm(weapon, answers) for weapon in models.weapons),
        answers,
        effects,
    )


@lru_cache(maxsize=2048)
def _groups(
    who: tuple[str, int, tuple[int, ...], str],
    stats: Pairs,
    abilities: tuple[Ability, ...],
    keywords: tuple[str, ...],
    arms: tuple[Arm, ...],
    answers: Pairs,
    effects: tuple[Effect, ...],
) -> tuple[Group, ...]:
    name, count, hurt, own_id = who
    reader = _Reader(name, stats, answers)
    rules, known, unknown = _sorted_rules(abilities)
    rules = rules.plus(rule for effect in effects for rule in settings.rules_of(effect))
    words = (*keywords, *(ability.name for ability in abilities))
    types = _types(reader, words)
    traits = {type_named(word.partition("(")[0]) for word in words} - TYPES | types
    numbers = _stats(reader, rules)
    whole = Group(
        name, count, numbers, types, frozenset(traits), rules, arms, 0, reader.asks, known, unknown
    )
    return tuple(replace(group, id=own_id) for group in _by_wounds_lost(whole, hurt))


def _by_wounds_lost(group: Group, hurt: tuple[int, ...]) -> Iterator[Group]:
    losses = Counter(min(lost, group.wounds - 1) for lost in hurt[: group.count] if lost > 0)
    for lost in sorted(losses.elements(), reverse=True):
        yield replace(group, count=1, hurt=lost)
    if group.count > losses.total():
        yield replace(group, count=group.count - losses.total())


def read_squad(side: Side, phase: str = "", answers: Mapping[str, str] | None = None) -> Squad:
    """`phase`, `shooting` or `melee`, picks the player's effects that hold."""
    pairs = tuple(answers.items()) if answers else ()
    effects = tuple(effect for effect in side.effects if effect.phase in ("", phase))
    groups = [g for models in side.models for g in read_groups(models, side, pairs, effects)]
    conditions = frozenset(condition.capitalize() for condition in side.conditions)
    return Squad(side.name, tuple(groups), conditions & frozenset(STATUSES), conditions)

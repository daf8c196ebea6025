"""A unit that is typed in: the fields that show it, and what they and their buttons make of it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine import limits
from rules_engine.combat import printed
from rules_engine.combat.rules import CombatRules
from rules_engine.combat.sides import Ability, Models, Side, Stats, Weapon

Data = Mapping[str, Any]
Part = TypeVar("Part", Models, Weapon)

MOST_GROUPS = 20
MOST_WEAPONS = 20
_LONGEST_NAME = 100
_LONGEST_LIST = 2_000
_LABELS = {"range": "Range", "type": "Type"}


def blank() -> Side:
    return Side("Typed unit", (Models("Models", 5, {}, (Weapon("Weapon", {}),)),))


def fields(prefix: str, side: Side, wrong: Data, combat: CombatRules) -> list[dict[str, Any]]:
    """For the template: each group of models, with its weapons. `wrong` is shown as typed."""
    return [
        _fields(f"{prefix}-{g}", group, wrong, combat.model_columns)
        | {
            "keywords": ", ".join(group.keywords),
            "weapons": [
                _fields(f"{prefix}-{g}-{w}", weapon, wrong, combat.weapon_columns)
                for w, weapon in enumerate(group.weapons)
            ],
        }
        for g, group in enumerate(side.models)
    ]


def read(prefix: str, side: Side, data: Data, combat: CombatRules) -> Side:
    """`side` with what its fields now hold. What has no field, such as a rule's prose, is kept."""
    if f"{prefix}-name" not in data:
        return side
    groups = (_models(f"{prefix}-{g}", own, data, combat) for g, own in enumerate(side.models))
    key = f"{prefix}-points"
    return replace(
        side,
        name=_text(data, f"{prefix}-name", "") or side.name,
        points=side.points if key in mistakes(prefix, data) else float(_text(data, key, "") or 0),
        models=tuple(groups),
    )


def mistakes(prefix: str, data: Data) -> dict[str, str]:
    """By field, why a number cannot be taken. The unit keeps its last good one."""
    found = {}
    for key in data:
        text = _text(data, key, "") if key.startswith(f"{prefix}-") else ""
        if text and key.endswith("-count") and not _is_count(text):
            owner = _text(data, key.removesuffix("count") + "name", "")
            found[key] = f"{owner}: “{text}” is not a number from 1 to {limits.ATTACK_MODELS}."
        elif (
            text and key == f"{prefix}-points" and not re.fullmatch(r"[0-9]{1,6}(\.[0-9]*)?", text)
        ):
            found[key] = f"Points: “{text}” is not a number."
    return found


def restructured(side: Side, verb: str, place: str) -> Side:
    """After a button. `place` is a group's number, or that and a weapon's, as in `0-2`."""
    groups = {str(g): group for g, group in enumerate(side.models)}
    key, _, weapon = place.partition("-")
    if verb == "clear":
        return blank()
    if verb == "add-models" and len(groups) < MOST_GROUPS:
        stats = side.models[-1].stats if side.models else {}
        groups["new"] = Models(f"Models {len(groups) + 1}", 1, stats)
    elif verb == "add-weapon" and key in groups and len(groups[key].weapons) < MOST_WEAPONS:
        number = sum(len(group.weapons) for group in side.models) + 1
        weapons = (*groups[key].weapons, Weapon(f"Weapon {number}", {}))
        groups[key] = replace(groups[key], weapons=weapons)
    elif verb == "remove" and key in groups and weapon:
        kept = tuple(own for w, own in enumerate(groups[key].weapons) if str(w) != weapon)
        groups[key] = replace(groups[key], weapons=kept)
    elif verb == "remove" and len(groups) > 1:
        groups.pop(key, None)
    return replace(side, models=tuple(groups.values()))


def _fields(key: str, part: Models | Weapon, wrong: Data, columns: Iterable[str]) -> dict[str, Any]:
    return {
        "key": key,
        "place": key.partition("-")[2],
        "part": part,
        "count": wrong.get(f"{key}-count", part.count),
        "rules": _listed(part.rules),
        "stats": [
            (f"{key}-stat-{n}", _LABELS.get(stat, stat), part.stats.get(stat, ""))
            for n, stat in enumerate(_columns(part.stats, columns))
        ],
    }


def _columns(stats: Stats, columns: Iterable[str]) -> list[str]:
    """The ruleset's, then the part's own. Those keep their places even when they are emptied."""
    return list(dict.fromkeys((*columns, *stats)))


def _models(key: str, group: Models, data: Data, combat: CombatRules) -> Models:
    weapons = tuple(
        replace(
            _part(f"{key}-{w}", weapon, data, combat.weapon_columns),
            melee=f"{key}-{w}-melee" in data,
        )
        for w, weapon in enumerate(group.weapons)
    )
    words = _text(data, f"{key}-keywords", "", _LONGEST_LIST)
    same = words == ", ".join(group.keywords)
    return replace(
        _part(key, group, data, combat.model_columns),
        weapons=weapons,
        keywords=group.keywords if same else tuple(printed.split_rules(words)),
    )


def _part(key: str, part: Part, data: Data, columns: tuple[str, ...]) -> Part:
    stats = dict(part.stats)
    for n, stat in enumerate(_columns(part.stats, columns)):
        before = stats.get(stat, "")
        text = _text(data, f"{key}-stat-{n}", before, _LONGEST_LIST)
        if text == " ".join(before.split()):
            continue
        if text or stat not in columns:
            stats[stat] = text or "-"
        else:
            del stats[stat]
    name = _text(data, f"{key}-name", "") or part.name
    number = _text(data, f"{key}-count", "")
    count = int(number) if _is_count(number) else part.count
    rules = _rules(_text(data, f"{key}-rules", "", _LONGEST_LIST), part.rules)
    return replace(part, name=name, count=count, stats=stats, rules=rules)


def _listed(rules: Iterable[Ability]) -> str:
    return ", ".join(" ".join(rule.name.split()) for rule in rules)


def _rules(text: str, before: tuple[Ability, ...]) -> tuple[Ability, ...]:
    if text == _listed(before):
        return before
    kept = [rule for rule in before if "," in rule.name and rule.name in text]
    for rule in kept:
        text = text.replace(rule.name, "")
    known = {printed.tidy(rule.name): rule for rule in before}
    named = (known.get(printed.tidy(name), Ability(name)) for name in printed.split_rules(text))
    return (*kept, *named)


def _text(data: Data, key: str, default: str, longest: int = _LONGEST_NAME) -> str:
    return " ".join(str(data.get(key, default)).replace("\0", "").split())[:longest]


def _is_count(text: str) -> bool:
    return text.isascii() and text.isdecimal() and 1 <= int(text) <= limits.ATTACK_MODELS

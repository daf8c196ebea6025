"""A roster's unit as a `Side`, with what 5th- and 7th-edition data leave unsaid filled in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rules_engine.catalogue.model import Profile
from rules_engine.combat.from_units import side_of, stats_of, weapon_of
from rules_engine.combat.rules import Reading
from rules_engine.combat.sides import Ability, Models, Side, Weapon
from rules_engine.errors import UnreadableInput
from rules_engine.roster.units import ModelGroup, Unit
from rules_engine.rulesets.playtest6.combat import armoury, unit_types
from rules_engine.rulesets.playtest6.combat.reading import read_squad
from rules_engine.rulesets.playtest6.combat.vocabulary import key_of, look_up
from rules_engine.rulesets.playtest6.combat.weapons import read_mode

_RULE_WORDS = re.compile(r"(?i)\d|roll|save|wound|\bhit|attack|strength|test|check|rule|counts as")


def side(unit: Unit, attached: Sequence[Unit] = ()) -> Side:
    """Models are listed in the order in which their owner would give them up."""
    plain = side_of(unit, attached)
    sources = [(each, group) for each in (unit, *attached) for group in each.models]
    models = [_refined(m, *source) for m, source in zip(plain.models, sources, strict=True)]
    lender = max((m for m in models if m.stats), key=lambda m: m.count, default=None)
    models = [m if m.stats or not lender else replace(m, stats=lender.stats) for m in models]
    squad = read_squad(replace(plain, models=tuple(models), effects=()))
    order = sorted(
        range(len(models)),
        key=lambda i: (squad.groups[i].character, i == squad.leader, -models[i].count),
    )
    if not any(group.character for group in squad.groups):
        order.sort(key=lambda i: -models[i].count)
    return replace(plain, models=tuple(models[i] for i in order))


def reading(profile: Profile) -> Reading | None:
    stats = _with_armour(stats_of(profile))
    try:
        if "AP" in stats and "S" in stats:
            return "special" if read_mode(weapon_of(profile)).questions else "read"
        if stats.keys() & {"T", "Front", "AV"}:
            [group] = read_squad(Side("", (Models(profile.name, 1, stats),))).groups
            return "special" if any(stat in stats for stat in group.asks) else "read"
    except UnreadableInput:
        return "unread"
    return None


def _refined(models: Models, unit: Unit, group: ModelGroup) -> Models:
    named = Counter[str]()
    for gear in group.gear:
        if not gear.weapons and armoury.modes_of(gear.name):
            named[gear.name] += gear.count
    weapons = [
        replace(w, stats=_legible(w.stats, lambda s: read_mode(Weapon("", s))))
        for w in models.weapons
    ]
    weapons += [Weapon(name, {}, count=count, item=name) for name, count in named.items()]
    flavour = {
        ability.name
        for gear in (*group.gear, *unit.gear)
        for ability in gear.abilities
        if gear.rules and ability.name == gear.name
    }
    rules = [a for a in models.rules if a.name not in flavour or not _is_flavour(a)]
    switches = {f"{gear.name} for all" for each in unit.models for gear in each.gear}
    rules = [ability for ability in rules if ability.name not in switches]
    rules += _ordnance_crew(weapons, rules)
    stats = _legible(
        _with_armour(models.stats), lambda s: read_squad(Side("", (Models("", 1, s),)))
    )
    keywords = models.keywords if group.unit_type or unit.unit_type else ("Infantry",)
    return replace(
        models,
        stats=_bracket_bike(stats, group, keywords),
        weapons=tuple(weapons),
        rules=tuple(rules),
        keywords=tuple(dict.fromkeys((*keywords, *models.keywords))),
    )


def _with_armour(stats: Mapping[str, str]) -> dict[str, str]:
    """A 7th-edition building has one Armour Value all round."""
    if "Armour Value" not in stats:
        return dict(stats)
    return {"type": "Fortification", **stats, "AV": stats["Armour Value"]}


def _is_flavour(ability: Ability) -> bool:
    """Whether an item's own text adds nothing to the rules that it lists."""
    return not (look_up(ability.name) or _RULE_WORDS.search(ability.text))


def _legible(stats: Mapping[str, str], read: Callable[[dict[str, str]], object]) -> dict[str, str]:
    """A slip in the data is no fault of the player's: the value is asked for, not refused."""

    def readable(some: dict[str, str]) -> bool:
        try:
            read(some)
        except UnreadableInput:
            return False
        return True

    if readable(dict(stats)):
        return dict(stats)
    return {key: text if readable({key: text}) else f"see {text}" for key, text in stats.items()}


def _ordnance_crew(weapons: list[Weapon], rules: list[Ability]) -> list[Ability]:
    """Older data has no Multi-targeting: a model gets enough to fire its ordnance at a halt."""
    needed = max((read_mode(weapon).actions for weapon in weapons), default=0) // 2
    stated = any(key_of(rule.name) == key_of("Multi-targeting") for rule in rules)
    return [Ability(f"Multi-targeting ({needed})")] if needed and not stated else []


def _bracket_bike(
    stats: dict[str, str], group: ModelGroup, keywords: tuple[str, ...]
) -> dict[str, str]:
    """7th edition prints a biker's Toughness with the bonus in it: its 5 is the playtest's 4(5)."""
    columns = {c.name for profile in group.profiles for c in profile.characteristics}
    kind = unit_types.unit_type(", ".join((stats.get("type", ""), *keywords)), False)
    if "Save" in columns and kind and "Flesh & Steel" in kind.rules:
        toughness = stats.get("T", "")
        if toughness.isdecimal() and int(toughness) > 1:
            return stats | {"T": f"{int(toughness) - 1}({toughness})"}
    return stats

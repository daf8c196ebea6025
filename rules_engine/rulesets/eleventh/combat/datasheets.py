"""A roster's unit as 11th-edition data means it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_engine.combat.sides import Ability, Models, Side, Weapon
from rules_engine.roster.units import Unit
from rules_engine.rulesets.eleventh.combat.abilities import BOOK
from rules_engine.rulesets.strikes import tracks, values
from rules_engine.rulesets.strikes.book import plain
from rules_engine.rulesets.strikes.shared import rank_and_file_first

_MODE = re.compile(r"➤| [-–—] |[(,:]")
_LEVEL = re.compile(r"(?: (?:\d|d\d)\S*)+$")


def side(unit: Unit, attached: Sequence[Unit]) -> Side:
    whole = rank_and_file_first(unit, attached)
    by_unit: dict[str, list[Models]] = {}
    for models in whole.models:
        by_unit.setdefault(models.id.rpartition("/")[0], []).append(models)
    groups = [
        replace(
            models,
            weapons=tuple(map(_own_item, models.weapons)),
            rules=_without_glossary(models, own),
            keywords=_keywords(models, own),
        )
        for own in by_unit.values()
        for models in own
    ]
    return replace(whole, models=tuple(groups))


def _own_item(weapon: Weapon) -> Weapon:
    """One entry may hold several weapons; only marked profiles are modes of one."""
    return weapon if _MODE.search(weapon.name) else replace(weapon, item=weapon.name)


def _keywords(models: Models, unit: list[Models]) -> tuple[str, ...]:
    """A character's retinue on the same datasheet is not made of characters."""
    if tracks.printed_wounds(models) == max(map(tracks.printed_wounds, unit)):
        return models.keywords
    return tuple(word for word in models.keywords if values.keyword(word) != "character")


def _without_glossary(models: Models, unit: list[Models]) -> tuple[Ability, ...]:
    """The data lists a core rule on a unit just because a weapon or another ability mentions it."""
    on_weapons = [plain(rule.name) for each in unit for w in each.weapons for rule in w.rules]
    core = [ability for ability in models.rules if _is_core(ability)]
    own = [ability for ability in models.rules if ability not in core]
    kept = []
    for ability in models.rules:
        name = plain(ability.name)
        if ability in core and any(rule.startswith(name) for rule in on_weapons):
            continue
        source = next((a for a in own if name in plain(a.text)), None) if ability in core else None
        if source is None:
            kept.append(ability)
        elif BOOK.ability(source, False).unknown:
            kept.append(Ability(f"{ability.name}, as far as {source.name} gives it"))
    return tuple(kept)


def _is_core(ability: Ability) -> bool:
    stem = _LEVEL.sub("", plain(ability.name))
    if stem.startswith(("invulnerable", "damaged", "deadly demise")):
        return False
    return stem.strip("-") == "anti" or any(BOOK.named(stem + end) for end in ("", " 1", " 5+"))

"""A roster's unit as a `Side`, under the common stat names. A ruleset refines what this gives."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rules_engine.catalogue.model import Profile, Rule
from rules_engine.combat import printed
from rules_engine.combat.sides import Ability, Effect, Models, Side, Weapon
from rules_engine.roster.units import Gear, ModelGroup, Unit

EFFECTS_KEY = "effects"
"""In a unit's `extras`: `{"version": 1, "effects": [{"kind", "value", "phase", "source"}]}`."""

_COLUMNS = {
    "Sv": ("sv", "save", "sav"),
    "Inv": ("insv", "inv"),
    "Ld": ("ld",),
    "Front": ("front", "front armour"),
    "Side": ("side", "side armour"),
    "Rear": ("rear", "rear armour"),
    "range": ("range", "r"),
    "type": ("type", "unit type"),
    "S": ("s", "strength", "rs", "sm"),
    "A": ("a", "fp", "am"),
    "I": ("i", "im"),
    "HP": ("hp", "hull points"),
}
_COMMON_NAME = {
    printed_as: name for name, spellings in _COLUMNS.items() for printed_as in spellings
}
_RULE_COLUMNS = ("Keywords", "Special Rules", "Traits")


def stats_of(profile: Profile) -> dict[str, str]:
    """Its characteristics; those with no common name keep their own."""
    return {_COMMON_NAME.get(c.name.casefold(), c.name): c.value for c in profile.characteristics}


def weapon_of(profile: Profile, count: int = 1, item: str = "") -> Weapon:
    stats = stats_of(profile)
    listed = [
        name for column in _RULE_COLUMNS for name in printed.split_rules(stats.pop(column, ""))
    ]
    words = (profile.type_name, stats.get("range", ""), stats.get("type", ""))
    melee = any(printed.tidy(word).startswith("melee") for word in words)
    return Weapon(
        profile.name, stats, tuple(map(Ability, listed)), melee, count, item or profile.name
    )


def ability_of(item: Profile | Rule) -> Ability:
    if isinstance(item, Rule):
        return Ability(item.name, item.description)
    return Ability(item.name, "\n".join(c.value for c in item.characteristics if c.value))


def side_of(unit: Unit, attached: Sequence[Unit] = ()) -> Side:
    """Rules and keywords sit on the models, so that an attached character keeps its own."""
    units = (unit, *attached)
    return Side(
        " + ".join(each.title for each in units),
        tuple(_models(each, group) for each in units for group in each.models),
        sum(each.points for each in units),
        effects=tuple(effect for each in units for effect in saved_effects(each)),
    )


def saved_effects(unit: Unit) -> list[Effect]:
    saved = unit.node.source.extras.get(EFFECTS_KEY, {})
    return [Effect(**effect) for effect in saved.get("effects", ())]


def _models(unit: Unit, group: ModelGroup) -> Models:
    carried = [gear for each in unit.models for gear in each.gear]
    personal = {
        ability.name for gear in carried for ability in _abilities(gear.abilities, gear.rules)
    }
    shared = _abilities(unit.node.profiles, unit.node.rules, *(gear.rules for gear in unit.gear))
    personal -= {ability.name for ability in shared}
    common = [a for a in _abilities(unit.abilities, unit.rules) if a.name not in personal]
    kinds = (group.unit_type or unit.unit_type,)
    return Models(
        group.name,
        group.count,
        stats_of(group.profiles[0]) if group.profiles else {},
        tuple(weapon_of(p, gear.count, gear.name) for gear in group.gear for p in gear.weapons),
        tuple(dict.fromkeys([*common, *_wargear((*group.gear, *unit.gear))])),
        tuple(dict.fromkeys(word for word in (*kinds, *unit.keywords) if word)),
        id=f"{unit.id}/{unit.models.index(group)}",
    )


def _abilities(*lists: Iterable[Profile | Rule]) -> list[Ability]:
    return [ability_of(item) for items in lists for item in items]


def _wargear(items: Iterable[Gear]) -> list[Ability]:
    """What gear gives its bearer. The rules on a weapon are only the text of that weapon's own."""
    found: list[Ability] = []
    for gear in items:
        found += map(ability_of, gear.abilities)
        if not gear.weapons:
            found += map(ability_of, gear.rules)
            found += [] if gear.abilities or gear.rules else [Ability(gear.name)]
    return found

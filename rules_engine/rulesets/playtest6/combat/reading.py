"""Reads a `Side`, with its values as printed, into a typed `Squad`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules_engine.combat import printed
from rules_engine.combat.sides import Ability, Models, Side, Weapon
from rules_engine.rulesets.playtest6.combat import armoury, names, settings, unit_types, values
from rules_engine.rulesets.playtest6.combat import vocabulary as words
from rules_engine.rulesets.playtest6.combat.units import Arm, Armour, Group, Saves, Squad
from rules_engine.rulesets.playtest6.combat.vocabulary import Levelled, Rules, key_of
from rules_engine.rulesets.playtest6.combat.weapons import read_mode

_PSYCHIC = re.compile(r"(?i)psychic shooting attack|witchfire")
_PAIR = re.compile(r"(?i)(a pair of|pair of|two) ")
_GRENADES = {"Assault grenades": "Assault Grenades", "Defensive grenades": "Defensive Grenades"}
_OF_THE_BEARER = (
    *_GRENADES.values(), "Grenade Launcher", "Relentless", "Furious Charge", "Preferred Enemy",
    "Night Vision", "Counter Attack", "Multi-targeting",
)  # fmt: skip
"""Rules that are the model's even where they are printed on its weapon."""
_SHORT_PROSE = 140


def read_squad(
    side: Side, phase: str = "", answers: Mapping[str, str] | None = None, *, powers: bool = False
) -> Squad:
    """`phase` picks the effects that hold: `shooting`, `melee`, or empty for those that always do.

    A psychic power on the unit works if `powers` is set or its name is among the conditions.
    For a nonsense value, raises `UnreadableInput` naming its owner and its field.
    """
    phase = phase if any(effect.phase for effect in side.effects) else ""
    return _read(_Printed(side), phase, tuple((answers or {}).items()), powers)


class _Printed:
    """A side as a cache key: its stats are plain mappings, which cannot be hashed."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self._hash = hash((side.name, side.count, side.conditions, len(side.models), side.points))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Printed) and (self.side is other.side or self.side == other.side)


@dataclass
class _Unit:
    """What the groups of one unit share while they are read."""

    side: Side
    answers: Mapping[str, str]
    powers: bool
    effects: list[Levelled]
    foes: list[str] = field(default_factory=list)
    not_applied: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@lru_cache(maxsize=512)
def _read(key: _Printed, phase: str, answers: tuple[tuple[str, str], ...], powers: bool) -> Squad:
    side = key.side
    held = [effect for effect in side.effects if effect.phase in ("", phase)]
    effects = [pair for effect in held for pair in settings.rules_of_effect(effect)]
    unit = _Unit(side, dict(answers), powers, effects)
    groups = [_group(models, unit) for models in side.models]
    shared = _shared([group for group in groups if group.count])
    unit.foes += [""] if "Preferred Enemy" in shared and not unit.foes else []
    groups = [
        replace(group, rules=group.rules.without(*names.UNANIMOUS).plus(shared.items()))
        for group in groups
    ]
    leader = max(range(len(groups)), key=lambda i: _seniority(groups[i]), default=0)
    if groups and _has_own_profile(leader, groups):
        groups[leader] = replace(groups[leader], character=True)
    explained = {effect.source for effect in side.effects}
    labels = [side.name, *side.keywords, *(w for m in side.models for w in (m.name, *m.keywords))]
    return Squad(
        side.name,
        tuple(groups),
        leader,
        shared,
        settings.conditions_of(side.conditions),
        tuple(dict.fromkeys(unit.foes)),
        key_of(" ".join(labels).replace("(", " ")),
        tuple(dict.fromkeys(name for name in unit.not_applied if name not in explained)),
        tuple(dict.fromkeys(unit.notes)),
    )


def _shared(groups: list[Group]) -> Rules:
    """Universal rules spread from one model; some others need every model (R10)."""
    return Rules(
        (name, level)
        for group in groups
        for name, level in group.rules.items()
        if name in names.UNIVERSAL
        or (name in names.UNANIMOUS and all(name in other.rules for other in groups))
    )


def _seniority(group: Group) -> tuple[int, ...]:
    marked = ("Independent Character" in group.rules, group.character)
    return (bool(group.count), *marked, group.leadership or 0, group.attacks, -group.count)


def _has_own_profile(leader: int, groups: list[Group]) -> bool:
    """Such a leader is a character, as is a lone model that is no vehicle (R134)."""

    def profile(g: Group) -> tuple[int | None, ...]:
        return g.ws, g.bs, g.strength, g.toughness, g.wounds, g.initiative, g.attacks, g.leadership

    own = groups[leader]
    others = [profile(group) for group in groups if group is not own]
    return own.count == 1 and bool(own.toughness) and profile(own) not in others


def _group(models: Models, unit: _Unit) -> Group:
    read = values.Reader(models.name, models.stats, unit.answers)
    armour = _armour(read)
    type_words = ", ".join((models.stats.get("type", ""), *models.keywords, *unit.side.keywords))
    found, items = _abilities(models, unit)
    stats = {
        stat: read.read(stat, values.characteristic, 0, needed=True)
        for stat in ("WS", "BS", "S", "I", *(() if armour else ("T",)))
    }
    type_words += "".join(f", {a.name}" for a in (*models.rules, *unit.side.rules) if _is_type(a))
    stated = unit_types.unit_type(type_words, armour is not None)
    kind = stated or unit_types.INFANTRY
    if armour and (stated is None or not re.search("(?i)tank|ground", type_words)):
        walks = stats["WS"] and stated in (None, unit_types.GROUND_VEHICLE)
        kind = unit_types.WALKER if walks else stated or unit_types.GROUND_VEHICLE
    wounds = read.read("W", lambda text: values.between(text, 0, 100), 1) or 1
    leadership = read.read("Ld", lambda t: None if _is_dash(t) else values.characteristic(t), None)
    arms = _arms([*models.weapons, *items], models, unit)
    found += [*unit_types.rules_beside_type(type_words), *unit.effects, *_given_by(arms)]
    if leadership is None and "Ld" not in read.asks and (armour or stats["T"]):
        found.append(("Fearless", 2))
    rules = _with_built_in(Rules(found), kind, armour, wounds, read)
    toughness = max(0, min(10, stats.get("T", 0) + rules.level("toughness")))
    bracketed = re.search(r"\((\d+)\)", read.text("T") or "")
    bonus = int(bracketed[1]) - stats["T"] if bracketed and not armour else "Flesh & Steel" in rules
    return Group(
        models.name, models.id, models.count, kind, stated is not None or armour is not None,
        stats["WS"], stats["BS"], stats["S"], toughness, min(10, toughness + bonus), wounds,
        stats["I"], read.read("A", lambda text: values.between(text, 0, 100), 0, needed=True),
        leadership, armour, _saves(read, rules, armour is not None), rules, arms,
        tuple(sorted(models.hurt, reverse=True))[: models.count], read.asks,
        "Character" in rules and armour is None,
    )  # fmt: skip


def _is_dash(text: str) -> bool:
    return printed.number(text) is None


def _is_type(ability: Ability) -> bool:
    return key_of(ability.name) in _TYPE_NAMES


_TYPE_NAMES = {
    key_of(name)
    for name in (*unit_types.UNIT_TYPES, "Beasts", "Cavalry", "Space Marine Bike", "Monster")
}


def _armour(read: values.Reader) -> Armour | None:
    facings = ["AV"] * 3 if read.text("AV") else ["Front", "Side", "Rear"]
    given = [stat for stat in facings if printed.tidy(read.text(stat) or "-") != "-"]
    if not given:
        return None
    front, side, rear = (
        read.read(stat if stat in given else given[0], lambda text: values.between(text, 1, 20), 0)
        for stat in facings
    )
    return Armour(front, side, rear)


def _with_built_in(
    own: Rules, kind: unit_types.UnitType, armour: Armour | None, wounds: int, read: values.Reader
) -> Rules:
    more = list(kind.rules.items())
    if "Gargantuan" in kind.rules:
        more.append(("Multi-targeting", wounds))
    if armour and "Tank" in own and armour.front >= 14:
        more.append(("Behemoth", 1))
    if armour and ("Super-heavy" in own or "Structure Points" in own):
        more.append(("Super-heavy", 1))
        if "Multi-targeting" not in own:
            more.append(
                ("Multi-targeting", own["Super-heavy"] if own.level("Super-heavy") > 1 else 3)
            )
        if "Structure Points" not in own:
            hull = read.read("HP", lambda text: values.between(text, 0, 100), 0)
            points = read.read("SP", lambda text: values.between(text, 0, 50), 0, needed=not hull)
            more.append(("Structure Points", points or -(-hull // 3)))
    return unit_types.with_brought(own.plus(more))


def _saves(read: values.Reader, rules: Rules, vehicle: bool) -> Saves:
    def best(*scores: int) -> int:
        return min(filter(None, scores), default=0)

    armour, printed_invulnerable = read.read("Sv", values.saves, (0, 0))
    invulnerable = read.read("Inv", values.save, 0)
    return Saves(
        0 if vehicle else best(armour, rules.level("Armour Save")),
        best(printed_invulnerable, invulnerable, rules.level("Invulnerable Save")),
        best(0 if vehicle else rules.level("Feel No Pain"), rules.level("Rigid Save")),
        rules.level("Cover Save"),
        reroll="reroll_saves" in rules,
    )


def _abilities(models: Models, unit: _Unit) -> tuple[list[Levelled], list[Weapon]]:
    """The rules that its abilities give, and the weapons that are named only among them."""
    carried = {key_of(name) for w in models.weapons for name in (w.name, w.item)}
    found: list[Levelled] = []
    items = []
    for ability in (*models.rules, *unit.side.rules):
        known = words.look_up(ability.name)
        is_weapon = bool(armoury.modes_of(ability.name))
        if is_weapon and key_of(ability.name) not in carried:
            carried.add(key_of(ability.name))
            items.append(Weapon(ability.name, {}))
        if known is not None:
            found += known
            if ("Preferred Enemy", 1) in known:
                unit.foes.append(words.argument(ability.name))
        elif not (is_weapon or _is_type(ability) or _is_psychic_shot(ability, carried)):
            found += _prose(ability, unit)
    return found, items


def _is_psychic_shot(ability: Ability, weapons: set[str]) -> bool:
    return key_of(ability.name) in weapons and bool(_PSYCHIC.search(ability.text))


def _prose(ability: Ability, unit: _Unit) -> tuple[Levelled, ...]:
    if granted := words.granted_by_power(ability.text):
        if unit.powers or ability.name in unit.side.conditions:
            return granted
        unit.notes.append(f"{ability.name} is not in effect.")
        return ()
    found = words.in_prose(f"{ability.name}. {ability.text}")
    if found is None or (len(ability.text) > _SHORT_PROSE and not found):
        unit.not_applied.append(ability.name)
    elif len(ability.text) > _SHORT_PROSE:
        unit.not_applied.append(ability.name)
        unit.notes.append(f"Of {ability.name}, only the save is applied.")
    return found or ()


def _arms(weapons: list[Weapon], models: Models, unit: _Unit) -> tuple[Arm, ...]:
    """Modes gathered by weapon. A weapon with no stats takes the rulebook's profile."""
    psychic = {key_of(a.name) for a in models.rules if _PSYCHIC.search(a.text)}
    arms: dict[str, Arm] = {}
    for index, weapon in enumerate(weapons):
        if key_of(weapon.item or weapon.name) in psychic:
            weapon = replace(weapon, rules=(*weapon.rules, Ability("Psychic Shooting Attack")))
        profiles = [weapon]
        if not any(weapon.stats.values()) and (book := armoury.modes_of(weapon.name)):
            profiles = [
                replace(weapon, name=mode.name if len(book) > 1 else weapon.name, stats=mode.stats)
                for mode in book
            ]
        modes = tuple(read_mode(profile, unit.answers) for profile in profiles)
        unit.not_applied += [name for mode in modes for name in mode.unknown]
        count = 2 if weapon.count == 1 and _PAIR.match(weapon.name) else weapon.count
        key = weapon.item or f"{index}"
        old = arms.get(key)
        if old is None:
            arms[key] = Arm(weapon.item or weapon.name, modes, count)
        elif modes[0] is old.modes[0]:
            arms[key] = replace(old, count=old.count + count)
        else:
            arms[key] = replace(old, modes=tuple(dict.fromkeys((*old.modes, *modes))))
    launcher = any("Grenade Launcher" in m.rules for arm in arms.values() for m in arm.modes)
    for name in ("Assault grenades", "Krak grenades") if launcher else ():
        arms.setdefault(name, Arm(name, (read_mode(armoury.modes_of(name)[0]),)))
    return tuple(arms.values())


def _given_by(arms: tuple[Arm, ...]) -> list[Levelled]:
    """What weapons give their bearer even unused, as grenades do (R122)."""
    found = []
    for arm in arms:
        book = armoury.modes_of(arm.name)
        if book and book[0].name in _GRENADES:
            found.append((_GRENADES[book[0].name], 1))
        for rule in _OF_THE_BEARER:
            found += [(rule, mode.rules[rule]) for mode in arm.modes if rule in mode.rules]
    return found

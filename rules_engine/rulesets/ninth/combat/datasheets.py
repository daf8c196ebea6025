"""A roster's unit as 8th- and 9th-edition data means it, damage track included."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_engine.catalogue.model import Profile
from rules_engine.combat.from_units import stats_of
from rules_engine.combat.sides import Ability, Models, Side, Stats, Weapon
from rules_engine.roster.units import ModelGroup, Unit
from rules_engine.rulesets.ninth.combat.choosing import BARE_HANDS
from rules_engine.rulesets.strikes import tracks
from rules_engine.rulesets.strikes.shared import rank_and_file_first

_BAND = re.compile(r"(\d+ ?(?:[-–] ?\d+)?\+?) ?(?:w\b|wounds)|\((\d+(?:[-–]\d+\+?|\+))\)", re.I)
_REMAINING = re.compile(r"remaining|^wounds$", re.I)
_STATS = ("M", "WS", "BS", "S", "T", "A", "Ld", "Sv")
_COLUMNS = {name.casefold(): name for name in _STATS} | {
    **{"move": "M", "movement": "M", "attacks": "A", "strength": "S", "toughness": "T"},
    **{"weapon skill": "WS", "ballistic skill": "BS", "save": "Sv"},
}
_SPLIT_SAVE = re.compile(r"([2-6]\+)/([2-6]\+)")
"""A daemon's saves against blows and against shots, which AP does not change."""
_BLANK = ("", "-", "n/a", "na")


def side(unit: Unit, attached: Sequence[Unit]) -> Side:
    whole = rank_and_file_first(unit, attached)
    sources = {
        f"{each.id}/{place}": (each, group)
        for each in (unit, *attached)
        for place, group in enumerate(each.models)
    }
    return replace(whole, models=tuple(_refined(m, *sources[m.id]) for m in whole.models))


def _refined(models: Models, unit: Unit, group: ModelGroup) -> Models:
    tables = [profile for profile in unit.abilities if _remaining(profile) is not None]
    stats, track = _banded(group.profiles) or (models.stats, ())
    track = track or tuple(_tabled(stats, tables))
    tabled = {profile.name for profile in tables}
    casts = {p.name for p in unit.abilities if p.type_name == "Psyker"}
    if split := _SPLIT_SAVE.fullmatch(stats.get("Sv", "")):
        saves = (f"{split[1]} invulnerable save (melee)", f"{split[2]} invulnerable save (ranged)")
        stats = {**stats, "Sv": "-"}
        models = replace(models, rules=(*models.rules, *map(Ability, saves)))
    return replace(
        models,
        stats=stats,
        track=track,
        weapons=(*_weapons(models.weapons), BARE_HANDS),
        rules=tuple(rule for rule in models.rules if rule.name not in tabled | casts),
        keywords=models.keywords + ("Psyker",) * (bool(casts) and "Psyker" not in models.keywords),
    )


def _weapons(weapons: Sequence[Weapon]) -> Iterator[Weapon]:
    """A profile with no values heads a weapon's modes, and its text goes for them all."""
    for weapon in weapons:
        modes = [other for other in weapons if other.item == weapon.item]
        heads = [mode for mode in modes if _is_heading(mode)] if len(modes) > 1 else []
        if weapon in heads:
            continue
        texts = [mode.stats.get("Abilities", "") for mode in (weapon, *heads)]
        combi = len(modes) > 1 and weapon.item.casefold().startswith("combi")
        yield replace(
            weapon,
            stats={**weapon.stats, "Abilities": "\n".join(texts).strip()},
            rules=weapon.rules + (Ability("Combi-weapon"),) * combi,
        )


def _is_heading(weapon: Weapon) -> bool:
    return all(weapon.stats.get(field, "").strip() in ("", "-", "*") for field in ("type", "S"))


def _banded(profiles: Sequence[Profile]) -> tuple[Stats, tuple[Stats, ...]] | None:
    """Whole profiles whose names give their band, as in `Tank [2] (4-6 wounds remaining)`."""
    rows = [
        {**stats_of(profile), "remaining": found[1] or found[2]}
        for profile in profiles
        if (found := _BAND.search(profile.name))
    ]
    if len(rows) < 2:
        return None
    rows.sort(key=tracks.fewest_wounds, reverse=True)
    changing = ("M", "WS", "BS", "S", "T", "A", "remaining")
    track = tuple(
        {k: v for k, v in row.items() if k in changing and v.strip().casefold() not in _BLANK}
        for row in rows
    )
    return {name: value for name, value in rows[0].items() if name != "remaining"}, track


def _remaining(profile: Profile) -> str | None:
    first = profile.characteristics[0] if len(profile.characteristics) > 1 else None
    return first.value if first and _REMAINING.search(first.name) else None


def _tabled(stats: Stats, tables: Sequence[Profile]) -> Iterator[Stats]:
    """Rows whose columns are named, or headed by a row, or else follow the `*` stats in order."""
    starred = [name for name in _STATS if "*" in stats.get(name, "")]
    headings: list[str | None] = list(starred)
    for profile in tables:
        values = [_COLUMNS.get(c.value.strip().casefold()) for c in profile.characteristics[1:]]
        headings = values if any(values) else headings
    for profile in tables if starred else ():
        remaining = _remaining(profile) or ""
        if not any(map(str.isdigit, remaining)):
            continue
        row = {"remaining": remaining}
        for place, column in enumerate(profile.characteristics[1:]):
            unnamed = headings[place] if place < len(headings) else None
            name = _COLUMNS.get(column.name.casefold(), unnamed)
            if name is not None and name in starred:
                row.setdefault(name, column.value)
        yield row

"""A unit's card and its reminders, from the battle's own copy of its profiles."""

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache, cached

from listbuilder.battles.models import Battle
from rules_engine.battle import reminders
from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.combat.sides import Ability, Stats, Weapon
from rules_engine.rulesets import RULESETS

_CELL_LENGTH = 12
_TITLES = {"range": "Range", "type": "Type", "remaining": "Wounds left"}


@dataclass(frozen=True)
class Row:
    name: str
    count: int
    cells: list[str]
    notes: list[str]
    """What is words, too long for a column."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[Row]


Profile = tuple[str, int, Stats, Iterable[str]]


def _tables(title: str, profiles: Iterable[Profile], order: Sequence[str]) -> list[Table]:
    """Profiles with the same columns share a table."""
    tables: dict[tuple[str, ...], Table] = {}
    for name, count, stats, rules in profiles:
        wordy = [key for key, value in stats.items() if key == "type" or len(value) > _CELL_LENGTH]
        figures = [key for key in dict.fromkeys((*order, *stats)) if key in stats.keys() - wordy]
        heads = [_TITLES.get(key, key) for key in figures]
        notes = [note for note in (*(stats[key] for key in wordy), *rules) if note.strip(" -")]
        row = Row(name, count, [stats[key] or "–" for key in figures], list(dict.fromkeys(notes)))
        tables.setdefault(tuple(figures), Table(title, heads, [])).rows.append(row)
    return list(tables.values())


def card(game: Game, unit: str) -> dict[str, Any]:
    side, combat = game.piece(unit).side, RULESETS[game.setup.ruleset].combat
    assert combat is not None
    wounds, models, weapons, loadouts = game.wounds(unit), Counter[str](), Counter[str](), []
    profiles: dict[str, Any] = {}
    for index, group in enumerate(side.models):
        left = sum(wounds[place] > 0 for place in game.group_places(f"{unit}/{index}")[1])
        key = repr((group.name, group.stats))
        profiles[key], models[key] = group, models[key] + left
        for weapon in group.weapons:
            key = repr((weapon.name, weapon.stats, weapon.rules))
            profiles[key], weapons[key] = weapon, weapons[key] + left * weapon.count
        loadouts.append((left, group, list(dict.fromkeys(w.item or w.name for w in group.weapons))))
    people = [(profiles[k].name, n, profiles[k].stats, ()) for k, n in models.items()]
    tracks = [(group.name, 0, row, ()) for group in side.models[:1] for row in group.track]
    arms = [_weapon(profiles[key], count) for key, count in weapons.items()]
    keywords = (*side.keywords, *(word for group in side.models for word in group.keywords))
    return {
        "tables": [
            *_tables("Model", people, combat.model_columns),
            *_tables("Damage", tracks, ("remaining", *combat.model_columns)),
            *_tables("Weapon", arms, combat.weapon_columns),
        ],
        "loadouts": loadouts,
        "abilities": reminders.abilities_of(side),
        "keywords": list(dict.fromkeys(keywords)),
    }


def _weapon(weapon: Weapon, count: int) -> Profile:
    return weapon.name, count, weapon.stats, [rule.name for rule in weapon.rules]


@dataclass(frozen=True)
class Dial:
    """One number of a unit's that can be set by hand."""

    name: str
    label: str
    value: int
    most: int


def dials(game: Game, unit: str) -> list[Dial]:
    wounds, found = game.wounds(unit), []
    groups = game.piece(unit).side.models
    for index, group in enumerate(groups):
        places, full = game.group_places(f"{unit}/{index}")[1], game.rules.full_wounds(group)
        namesakes = [other for other in groups if other.name == group.name and other is not group]
        own = [w.name for w in group.weapons if any(w not in o.weapons for o in namesakes)]
        name = f"{group.name} ({own[0]})" if own else group.name
        if full == 1:
            left = sum(wounds[place] for place in places)
            found.append(Dial(f"models-{index}", f"{name}: models left", left, group.count))
            continue
        for nth, place in enumerate(places, 1):
            label = f"{name}{f' {nth}' if group.count > 1 else ''}: wounds left"
            found.append(Dial(f"wounds-{place}", label, wounds[place], full))
    return found


@cached(LRUCache(512), key=lambda battle, game: (battle.key, game.phase), lock=threading.Lock())
def _mentions(battle: Battle, game: Game) -> dict[str, list[Ability]]:
    return {u: reminders.mentioning(p.side, game.phase) for u, p in game.setup.pieces.items()}


def phase_reminders(battle: Battle, game: Game) -> list[tuple[int, Ability, list[str]]]:
    """Each player's abilities that mention this phase, with the units left that have them."""
    found: dict[tuple[int, Ability], list[str]] = {}
    for unit, abilities in _mentions(battle, game).items():
        if abilities and game.alive(unit) and game.get(keys.PLACE, unit) not in ("gone", "absent"):
            for ability in abilities:
                found.setdefault((game.owner(unit), ability), []).append(game.name(unit))
    return [(player, ability, units) for (player, ability), units in found.items()]

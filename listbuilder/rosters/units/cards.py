"""A unit laid out for reading: its profiles as tables, its gear as lines, its rules as texts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules_engine.catalogue.model import Characteristic, Profile, Rule
from rules_engine.roster.units import Gear, Unit

_SHORT_NAMES = {
    "strength": "S",
    "save": "Sv",
    "front armour": "Front",
    "side armour": "Side",
    "rear armour": "Rear",
    "primary armour": "Primary",
    "exposed armour": "Exposed",
    "armour value": "AV",
    "hull points": "HP",
}
_WORDY = {
    *("abilities", "access points", "building type", "combat role", "details", "fire points"),
    *("keywords", "special rules", "traits", "transport capacity", "type", "unit type"),
}
_CELL_LENGTH = 12
_BLANKS = ("", "-", "–", "—", "n/a", "none")


@dataclass(frozen=True)
class Row:
    name: str
    count: int
    """How many the unit has; 0 on a further mode or damage band, which is not counted again."""
    cells: tuple[str, ...]
    notes: tuple[Characteristic, ...]
    """Characteristics that are words, too long for a column."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Text:
    name: str
    kind: str
    parts: tuple[Characteristic, ...]
    """With no name where there is only one."""


@dataclass(frozen=True)
class Card:
    stats: list[Table]
    loadouts: list[tuple[int, str, str]]
    """How many models, their name, and what each carries."""
    upgrades: str
    weapons: list[Table]
    charts: list[Table]
    """Damage tracks and other profiles that are all figures."""
    abilities: list[Text]
    rules: list[Text]


def card_of(unit: Unit) -> Card:
    stats = [(p, 0 if i else g.count) for g in unit.models for i, p in enumerate(g.profiles)]
    carried = [(gear, group.count) for group in unit.models for gear in group.gear]
    carried += [(gear, 1) for gear in unit.gear]
    weapons = [(mode, gear.count * models) for gear, models in carried for mode in gear.weapons]
    return Card(
        stats=_tables(stats),
        loadouts=[(group.count, group.name, gear_line(group.gear)) for group in unit.models],
        upgrades=gear_line(unit.gear),
        weapons=_tables(weapons),
        charts=_tables((profile, 0) for profile in unit.abilities if _is_chart(profile)),
        abilities=[_ability(profile) for profile in unit.abilities if not _is_chart(profile)],
        rules=[Text(_title(r), "", _named_parts([("", r.description)])) for r in unit.rules],
    )


def gear_line(gear: Iterable[Gear]) -> str:
    return ", ".join(
        item.name if item.count == 1 else f"{item.count}× {item.name}" for item in gear
    )


def _tables(counted: Iterable[tuple[Profile, int]]) -> list[Table]:
    """One table for each kind of profile, and one row for all that read the same."""
    kinds: dict[tuple[str, ...], Counter[tuple[str, tuple[str, ...]]]] = {}
    for profile, count in counted:
        kind = (profile.type_name, *(c.name for c in profile.characteristics))
        values = tuple(c.value.strip() for c in profile.characteristics)
        kinds.setdefault(kind, Counter())[_title(profile), values] += count
    return [_table(title, names, rows) for (title, *names), rows in kinds.items()]


def _table(title: str, names: list[str], rows: Counter[tuple[str, tuple[str, ...]]]) -> Table:
    shown = [i for i, name in enumerate(names) if name.casefold() not in _WORDY]
    lines = []
    for (name, values), count in rows.items():
        fits = [i for i in shown if len(values[i]) <= _CELL_LENGTH]
        cells = tuple(values[i] or "–" if i in fits else "↓" for i in shown)
        notes = tuple(
            Characteristic(names[i], value)
            for i, value in enumerate(values)
            if i not in fits and value.casefold() not in _BLANKS
        )
        lines.append(Row(name, count, cells, notes))
    columns = tuple(_SHORT_NAMES.get(names[i].casefold(), names[i]) for i in shown)
    return Table(title, columns, tuple(lines))


def _is_chart(profile: Profile) -> bool:
    columns = profile.characteristics
    figures = all(len(c.value) <= _CELL_LENGTH and c.name.casefold() not in _WORDY for c in columns)
    return 2 <= len(columns) <= 6 and figures


def _ability(profile: Profile) -> Text:
    parts = _named_parts([(c.name.rstrip(":"), c.value) for c in profile.characteristics])
    plain = profile.type_name.casefold() in ("abilities", "ability", profile.name.casefold())
    return Text(_title(profile), "" if plain else profile.type_name.rstrip(":"), parts)


def _named_parts(parts: list[tuple[str, str]]) -> tuple[Characteristic, ...]:
    named = len(parts) > 1
    return tuple(
        Characteristic(name if named else "", text) for name, text in parts if text.strip()
    )


def _title(item: Profile | Rule) -> str:
    return f"{item.name} ({item.annotation})" if item.annotation else item.name

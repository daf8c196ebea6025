"""The army in brief: a line for each unit, then each profile and weapon once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from listbuilder.printing import summary, tables
from listbuilder.printing.cards import UnitCard, numbers
from listbuilder.printing.tables import StatTable
from listbuilder.rosters.units.cards import Row, Table, card_of
from rules_engine.catalogue.model import Characteristic
from rules_engine.roster.arithmetic import figure
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Report

MORE = "†"
"""Stands for words that a brief table leaves out."""
_BRIEF_LETTERS = 72
_PROSE_LETTERS = 100
_FEWEST_TO_HALVE = 4
_NO_RANGE = ("melee", "-", "–", "")


@dataclass(frozen=True)
class Line:
    slot: str
    """Named on its first line only."""
    entry: summary.Entry
    card: UnitCard | None
    copies: int = 1
    paid: str = ""
    """What makes up its points."""

    @property
    def points(self) -> float:
        return self.entry.points * self.copies


Listing = list[tuple[summary.ForceLines, list[Line]]]
Band = tuple[StatTable, ...]
"""One table across the page, or its two halves side by side."""


def listing(report: Report, cards: Sequence[UnitCard]) -> Listing:
    units = {unit.node for unit in report.units}
    return [
        (force, [line for slot in force.slots for line in _lines(slot, cards, units)])
        for force in summary.forces(report, numbers(cards))
    ]


def _lines(slot: summary.SlotLines, cards: Sequence[UnitCard], units: set[Node]) -> list[Line]:
    """Units that share a card share a line, unless they belong to a platoon or a transport."""
    lines: dict[object, Line] = {}
    for place, entry in enumerate(slot.entries):
        leads = any(each.inner for each in slot.entries[place + 1 : place + 2])
        key = entry if entry.card and not (entry.inner or leads) else place
        if key in lines:
            lines[key] = replace(lines[key], copies=lines[key].copies + 1)
        else:
            card = cards[entry.card - 1] if entry.card else None
            paid = _paid(card.unit, units) if card else ""
            lines[key] = Line("" if place else slot.name, entry, card, paid=paid)
    return list(lines.values())


def _paid(unit: Unit, units: set[Node]) -> str:
    prices: dict[str, float] = {}
    counts: Counter[str] = Counter()

    def add(node: Node) -> None:
        if own := node.points - sum(child.points for child in node.children):
            prices[node.title] = prices.get(node.title, 0) + own
            counts[node.title] += node.number
        for child in node.children:
            if child not in units:
                add(child)

    add(unit.node)
    if len(prices) < 2 or abs(sum(prices.values()) - unit.points) > 0.01:
        return ""
    return " + ".join(
        f"{f'{counts[name]}× ' * (counts[name] > 1)}{name} ({figure(price)})"
        for name, price in prices.items()
    )


def profiles(report: Report, *, charts: bool = False) -> list[Table]:
    """With `charts`, damage tracks and the like follow the stat lines."""
    cards = [(unit, card_of(unit)) for unit in summary.units_by_slot(report)]
    found = [(unit, table) for unit, card in cards for table in card.stats]
    if charts:
        found += [(unit, _owned(unit, table)) for unit, card in cards for table in card.charts]
    return _merged(found)


def weapons(report: Report, kind: str = "") -> list[Table]:
    """All of them, or only the `ranged` or the `melee` ones."""
    units = summary.units_by_slot(report)
    merged = _merged((unit, table) for unit in units for table in card_of(unit).weapons)
    kept = []
    for table in merged:
        rows = [row for row in table.rows if kind in ("", _kind(table, row))]
        if rows:
            rows.sort(key=lambda row: row.name.lstrip("➤ ").casefold())
            kept.append(replace(table, rows=tuple(rows)))
    return kept


def _kind(table: Table, row: Row) -> str:
    cells = zip(table.columns, row.cells, strict=True)
    reach = next((cell for name, cell in cells if name.casefold() in ("range", "r")), None)
    close = reach is not None and reach.casefold() in _NO_RANGE
    return "melee" if close or "melee" in table.title.casefold() else "ranged"


def _owned(unit: Unit, table: Table) -> Table:
    rows = (
        row if unit.name in row.name else replace(row, name=f"{unit.name}: {row.name}")
        for row in table.rows
    )
    return replace(table, rows=tuple(rows))


def _merged(found: Iterable[tuple[Unit, Table]]) -> list[Table]:
    """Rows that read the same stand once. Those that share only a name say whose they are."""
    kinds: dict[tuple[str, tuple[str, ...]], dict[Row, list[str]]] = {}
    for unit, table in found:
        rows = kinds.setdefault((table.title, table.columns), {})
        for row in table.rows:
            rows.setdefault(replace(row, count=0), []).append(unit.title)
    return [Table(*kind, tuple(_told_apart(rows))) for kind, rows in kinds.items()]


def _told_apart(rows: dict[Row, list[str]]) -> Iterator[Row]:
    names = Counter(row.name for row in rows)
    for row, owners in rows.items():
        whose = ", ".join(dict.fromkeys(owners))
        clashes = names[row.name] > 1 and whose != row.name
        yield replace(row, name=f"{row.name} ({whose})") if clashes else row


def in_brief(table: Table) -> Table:
    def brief(note: Characteristic) -> bool:
        return len(note.value) <= _BRIEF_LETTERS or note.name in table.columns

    def shortened(row: Row) -> Row:
        notes = tuple(filter(brief, row.notes))
        return row if notes == row.notes else replace(row, name=f"{row.name} {MORE}", notes=notes)

    return replace(table, rows=tuple(map(shortened, table.rows)))


def bands(found: Iterable[Table], zoom: float) -> list[Band]:
    return [_band(table, zoom) for table in found]


def _band(table: Table, zoom: float) -> Band:
    wordy = any(len(note.value) > _PROSE_LETTERS for row in table.rows for note in row.notes)
    half = None if wordy or zoom > 1 or len(table.rows) < _FEWEST_TO_HALVE else tables.halved(table)
    if half is None:
        return tuple(tables.stat_tables([table], zoom))
    middle = ceil(len(half.lines) / 2)
    return replace(half, lines=half.lines[:middle]), replace(half, lines=half.lines[middle:])

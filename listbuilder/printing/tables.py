"""Tables for paper. Their columns are sized here, since measuring them is WeasyPrint's slowest work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString

from listbuilder.rosters.units import cards
from listbuilder.rosters.units.text import rules_inline
from rules_engine.catalogue.model import Characteristic
from rules_engine.rulesets.base import Section

WIDTHS = (4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30, 40)
"""Percentages of the page's width. Each has a class in paper.css; 0 takes what is left."""

_NAME_WIDTH = 24
_LEAST_PROSE = 12
_PERCENT_PER_LETTER = 0.85
_LONGEST_FIGURE = 12
_SEE_NOTE = {"↓": "→"}


@dataclass(frozen=True)
class Column:
    label: str
    width: int
    figure: bool = True


@dataclass(frozen=True)
class Line:
    name: str
    count: int
    cells: tuple[str, ...]
    prose: SafeString


@dataclass(frozen=True)
class StatTable:
    """Profiles of one kind, under the columns that their own edition prints."""

    title: str
    name_width: int
    columns: tuple[Column, ...]
    prose_label: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Grid:
    """A ruleset's `Section`, with each cell beside its column."""

    title: str
    note: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[tuple[str, Column], ...], ...]


def stat_table(table: cards.Table) -> StatTable:
    widths = [
        _width([label, *(row.cells[i] for row in table.rows)])
        for i, label in enumerate(table.columns)
    ]
    notes = dict.fromkeys(note.name for row in table.rows for note in row.notes)
    room = 100 - _NAME_WIDTH - (_LEAST_PROSE if notes else 0)
    roomy = [max(width, 6) for width in widths]
    widths = roomy if sum(roomy) <= room else widths
    crowded = sum(widths) > room
    if sum(widths) > room + 8:
        widths = [0] * len(widths)
    label = " · ".join(name for name in notes if name not in table.columns)
    return StatTable(
        table.title,
        16 if crowded else _NAME_WIDTH,
        tuple(Column(*pair) for pair in zip(table.columns, widths, strict=True)),
        label or ("Notes" if notes else ""),
        tuple(_line(row, table.columns) for row in table.rows),
    )


def grid(section: Section) -> Grid:
    columns = []
    for i, label in enumerate(section.columns):
        cells = [row[i] for row in section.rows if i < len(row)]
        figure = i > 0 and all(len(cell) <= _LONGEST_FIGURE for cell in cells)
        columns.append(Column(label, _width([label, *cells], 10) if figure else 0, figure))
    if sum(column.width for column in columns) > 70:
        columns = [Column(column.label, 0, column.figure) for column in columns]
    rows = tuple(tuple(zip(row, columns, strict=False)) for row in section.rows)
    return Grid(section.title, section.note, tuple(columns), rows)


def _width(texts: Iterable[str], least: int = 0) -> int:
    wanted = max(least, 1.2 + _PERCENT_PER_LETTER * max(map(len, texts)))
    return next((width for width in WIDTHS if width >= wanted), _NAME_WIDTH)


def _line(row: cards.Row, columns: Sequence[str]) -> Line:
    cells = tuple(_SEE_NOTE.get(cell, cell) for cell in row.cells)
    prose = " · ".join(_note(note, note.name in columns) for note in row.notes)
    return Line(row.name, row.count, cells, SafeString(prose))


def _note(note: Characteristic, named: bool) -> SafeString:
    text = rules_inline(note.value)
    return format_html("{}: {}", note.name, text) if named else text

"""Tables for paper. Columns are sized here, because WeasyPrint is slow to measure them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from django.utils.html import format_html
from django.utils.safestring import SafeString

from listbuilder.rosters.units import cards
from listbuilder.rosters.units.text import rules_inline
from rules_engine.catalogue.model import Characteristic
from rules_engine.rulesets.base import Section

WIDTHS = (4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 32)
"""Percentages of the page's width. Each has a class in paper.css; 0 takes what is left."""

_NAME_WIDTH, _WIDE_NAME, _HALF_NAME = 20, 32, 40
_LONG_NAME = 25
_LEAST_PROSE = 14
_PERCENT_PER_LETTER = 0.85
_LONGEST_FIGURE = 12
_NARROW = 0.625
"""The share of a card's width that `narrowed` tables get."""
_TAG = re.compile("<[^>]*>")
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


def stat_tables(tables: Iterable[cards.Table], zoom: float = 1) -> list[StatTable]:
    """Tables that stand together, with more room for long names if all of them can spare it.

    `zoom` is the size of the type, as a multiple of the usual size.
    """
    sized = [_stat_table(table, zoom) for table in tables]
    long = any(len(line.name) > _LONG_NAME for table in sized for line in table.lines)
    if long and all(_needed(table) + _WIDE_NAME - table.name_width <= 100 for table in sized):
        return [replace(table, name_width=_WIDE_NAME) for table in sized]
    return sized


def halved(table: cards.Table) -> StatTable | None:
    """The table in half a page's width, if it fits there."""
    widths = _widths(table, 1.9)
    words = max(sum(len(note.value) for note in row.notes) for row in table.rows)
    spare = 100 - sum(widths) - (max(_LEAST_PROSE, words / 2.5) if words else 0)
    if spare < _WIDE_NAME:
        return None
    name_width = _HALF_NAME if spare >= _HALF_NAME + (12 if words else 0) else _WIDE_NAME
    columns = tuple(map(Column, table.columns, widths))
    return replace(_stat_table(table, 1), name_width=name_width, columns=columns)


def height(table: StatTable, letters: float) -> float:
    """About how many lines of type it takes, where its width holds this many letters."""
    rest = max(100 - table.name_width - sum(column.width for column in table.columns), 10)

    def lines(text: str, percent: int) -> int:
        return ceil(len(text) / max(letters * percent / 100 - 3, 1))

    wraps = (
        max(1, lines(line.name, table.name_width), lines(_TAG.sub("", line.prose), rest))
        for line in table.lines
    )
    return 1.2 + sum(count + 0.26 for count in wraps)


def _needed(table: StatTable) -> float:
    """The width at which its words fit in a line or two."""
    words = max(len(line.prose) for line in table.lines)
    used = table.name_width + sum(column.width or 100 for column in table.columns)
    return used + max(_LEAST_PROSE, words * _PERCENT_PER_LETTER / 1.5)


def _widths(table: cards.Table, zoom: float) -> list[int]:
    return [
        _width([label, *(row.cells[i] for row in table.rows)], zoom=zoom)
        for i, label in enumerate(table.columns)
    ]


def _stat_table(table: cards.Table, zoom: float) -> StatTable:
    widths = _widths(table, zoom)
    notes = dict.fromkeys(note.name for row in table.rows for note in row.notes)
    room = 100 - _NAME_WIDTH - (_LEAST_PROSE if notes else 0)
    even = [max(width, 5) for width in widths]
    widths = even if sum(even) <= room else widths
    crowded = sum(widths) > room
    if sum(widths) > room + 4:
        widths = [0] * len(widths)
    label = " · ".join(name for name in notes if name not in table.columns)
    return StatTable(
        table.title,
        16 if crowded else _NAME_WIDTH,
        tuple(Column(*pair) for pair in zip(table.columns, widths, strict=True)),
        label or ("Notes" if notes else ""),
        tuple(_line(row, table.columns) for row in table.rows),
    )


def narrowed(table: StatTable) -> StatTable | None:
    """The table in part of a card's width, if it fits there."""
    if table.name_width > _NAME_WIDTH or _needed(table) > 100 * _NARROW:
        return None

    def scaled(width: int) -> int:
        return min(WIDTHS, key=lambda each: abs(each - width / _NARROW))

    columns = tuple(replace(column, width=scaled(column.width)) for column in table.columns)
    return replace(table, name_width=scaled(table.name_width), columns=columns)


def grid(section: Section, zoom: float = 1) -> Grid:
    columns = []
    for i, label in enumerate(section.columns):
        cells = [row[i] for row in section.rows if i < len(row)]
        figure = i > 0 and all(len(cell) <= _LONGEST_FIGURE for cell in cells)
        columns.append(Column(label, _width([label, *cells], 10, zoom) if figure else 0, figure))
    if sum(column.width for column in columns) > 70:
        columns = [Column(column.label, 0, column.figure) for column in columns]
    rows = tuple(tuple(zip(row, columns, strict=False)) for row in section.rows)
    return Grid(section.title, section.note, tuple(columns), rows)


def _width(texts: Iterable[str], least: int = 0, zoom: float = 1) -> int:
    wanted = max(least, 1.2 + zoom * _PERCENT_PER_LETTER * max(map(len, texts)))
    return next((width for width in WIDTHS if width >= wanted), _NAME_WIDTH)


def _line(row: cards.Row, columns: Sequence[str]) -> Line:
    cells = tuple(_SEE_NOTE.get(cell, cell) for cell in row.cells)
    # A weapon of range `Melee` and type `Melee` need not say so twice.
    notes = [note for note in row.notes if note.value not in row.cells[:1]]
    many = len(notes) > 2
    prose = " · ".join(
        _note(note, note.name in columns or (many and note is not notes[0])) for note in notes
    )
    return Line(row.name, row.count, cells, SafeString(prose))


def _note(note: Characteristic, named: bool) -> SafeString:
    text = rules_inline(note.value)
    bare = len(note.value) < 3 or not any(letter.isalpha() for letter in note.value)
    return format_html("{}: {}", note.name, text) if named or bare else text

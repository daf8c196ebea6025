"""Find the table in a CSV file as a club saved it, and gather its faults by line."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.formats.decoding import decode
from rules_engine.formats.league.cells import BadCell, unguard
from rules_engine.formats.league.columns import Layout, heading
from rules_engine.league.names import clean
from rules_engine.limits import MB, TEXT_BYTES

if TYPE_CHECKING:
    import _csv

T = TypeVar("T")

_DELIMITERS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NUL_PADDING = re.compile(r'(?<!\0)\0++(?=[,;\t|"\r\n])')
"""What an export from fields of a fixed width leaves at the end of a cell."""
_TITLE_LINES = 50
_HEADER_LENGTH = 5_000
_FAULTS_IN_MESSAGE = 20


class BadRows(UnreadableInput):
    """Rows that cannot be read. `faults` has them all; the message has the first few."""

    def __init__(self, faults: Sequence[str]) -> None:
        self.faults = tuple(faults)
        more = len(faults) - _FAULTS_IN_MESSAGE
        tail = [f"And {more:,} more."] if more > 0 else []
        super().__init__("\n".join([*faults[:_FAULTS_IN_MESSAGE], *tail]))


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]
    faults: list[tuple[int, str]]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def refuse(self, fault: str) -> None:
        self.faults.append((self.line, fault))

    def read(self, column: str, parse: Callable[[str], T]) -> T | None:
        """None if the cell is empty, or is bad and has been refused."""
        text = self[column]
        try:
            return parse(text) if text else None
        except BadCell as fault:
            self.refuse(f"{column} “{text[:40]}” {fault}.")
            return None


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    cells: list[str]
    columns: dict[str, int]


class Sheet:
    """The rows under the header, without blank rows, comments and repeats of the header."""

    def __init__(self, content: bytes, layout: Layout) -> None:
        if len(content) > TEXT_BYTES:
            raise LimitExceeded(f"The file is past the limit of {TEXT_BYTES // MB} MB for CSV.")
        lines = list(io.StringIO(_text(content), newline=None))
        header = _find_header(lines, layout)
        self.delimiter = header.delimiter
        self._faults: list[tuple[int, str]] = []
        self.rows = list(self._rows(lines, header))

    def check(self) -> None:
        """Raise `BadRows` if any row has been refused."""
        if self._faults:
            ordered = sorted(self._faults, key=lambda fault: fault[0])
            raise BadRows([f"Line {line}: {fault}" for line, fault in ordered])

    def _rows(self, lines: list[str], header: _Header) -> Iterator[Row]:
        headings = [clean(cell).casefold() for cell in header.cells]
        for line, raw in islice(self._records(lines, header), 1, None):
            cells = [clean(unguard(cell)) for cell in raw]
            if _is_decoration(cells) or [cell.casefold() for cell in cells] == headings:
                continue
            named = {column: cells[at] for column, at in header.columns.items() if at < len(cells)}
            row = Row(line, named, self._faults)
            if any(cells[len(headings) :]):
                row.refuse(
                    f"there are more cells than the header's {len(headings)}. "
                    f"Put quotes around a name or number that holds “{header.delimiter}”."
                )
            else:
                yield row

    def _records(self, lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
        # A quote left open swallows the rest of the file, and with it this last, empty line.
        reader = _reader([*lines[header.line - 1 :], "\n", "\n"], header.delimiter)
        line = header.line
        try:
            for record in reader:
                end = header.line + reader.line_num
                if end > len(lines) + 2 and record:
                    raise csv.Error
                yield line, record
                line = end
        except csv.Error:
            self._faults.append((line, "a quotation mark is never closed, or a cell is too long."))


def _is_decoration(cells: list[str]) -> bool:
    """A blank row, a rule of dashes, or a comment."""
    is_comment = bool(cells) and cells[0].startswith(("# ", "```")) and not any(cells[1:])
    return is_comment or not any(cell.strip("-–—=_: ") for cell in cells)


def _text(content: bytes) -> str:
    if content.startswith(_WORKBOOKS):
        raise UnreadableInput("This is a workbook or an archive. Save the sheet as CSV first.")
    text = decode(content)
    text = _NUL_PADDING.sub("", text)
    if "\0" in text:
        raise UnreadableInput("This is not a text file. Save the sheet as CSV first.")
    return text


def _reader(lines: Sequence[str], delimiter: str) -> _csv.Reader:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _find_header(lines: list[str], layout: Layout) -> _Header:
    """The line and separator that give most known headings; a title above may hold some too."""
    filled = (n for n, line in enumerate(lines) if line.strip(_DELIMITERS + ' "\n'))
    candidates = []
    for start in islice(filled, _TITLE_LINES):
        # Tabs go first, so that a lone column of names may hold commas.
        for delimiter in sorted(_DELIMITERS):
            cells = next(_reader([x[:_HEADER_LENGTH] for x in lines[start : start + 9]], delimiter))
            candidates.append(_Header(start + 1, delimiter, cells, layout.locate(cells)))
    if not candidates:
        raise UnreadableInput("The file is empty.")
    best = max(candidates, key=lambda header: _likelihood(header, layout))
    needed = ", ".join(layout.required)
    if not best.columns:
        raise UnreadableInput(f"No header was found. Put a row above the others with: {needed}.")
    if missing := [column for column in layout.required if column not in best.columns]:
        lacks = " or ".join(missing)
        raise BadRows([f"Line {best.line}: the header has no {lacks} column. It needs: {needed}."])
    taken = {heading(best.cells[best.columns[column]]) for column in layout.required}
    for index, cell in enumerate(best.cells):
        if heading(cell) in taken and index not in best.columns.values():
            raise BadRows([f"Line {best.line}: “{clean(cell)}” heads too many columns."])
    return best


def _likelihood(header: _Header, layout: Layout) -> tuple[int, int, int, bool]:
    required = sum(column in header.columns for column in layout.required)
    plural_title = heading("".join(header.cells)).endswith("s")
    return required, len(header.columns), len(header.cells), not plural_title

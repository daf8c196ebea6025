"""The backup file: gzipped lines of JSON that end in a checksum. docs/backups.md describes it."""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Annotated, Any, TypeVar

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.limits import MB

FORMAT = 1
LONGEST_ROW = 160 * MB
"""The largest upload, in base64, with room to spare."""
LONGEST_HEADING = MB
MOST_EXPANSION = 100
"""How many times its own size a file may unpack to. The writer keeps within it."""

_MAGIC = b"Rollcall backup, format "
_VALUE = rb'(?:"(?:[^"\\]++|\\.)*+"|[^"\[\]{},]++)'
# Checked before parsing: nested or endless lists would take many times their size in memory.
_FLAT_ROW = re.compile(rb"\[%s(?:,%s){0,255}+\]\n" % (_VALUE, _VALUE))

Row = list[Any]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{1,200}$")]


class Header(BaseModel):
    release: str = Field(pattern=r"^[A-Za-z0-9.+!-]{1,40}$")
    made_at: AwareDatetime
    secret_key: str = Field(min_length=1, max_length=4096)
    migrations: list[tuple[Name, Name]] = Field(min_length=1)


class Table(BaseModel):
    table: Name
    columns: list[Name]
    last_id: int = Field(ge=0, lt=2**62)
    """The highest ever given out. Signed links name rows by id, so none may be given twice."""


class Damaged(UnreadableInput):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} is damaged: {cause}. Nothing was restored.")


class TooNew(UnreadableInput):
    def __init__(self, path: Path, release: str = "") -> None:
        named = f" ({release})" if release else ""
        super().__init__(
            f"{path} was made by a newer release of Rollcall{named}. Upgrade, then restore it."
        )


class Writer:
    def __init__(self, file: IO[bytes], header: Header) -> None:
        self._file, self._waiting, self._sum = file, bytearray(), hashlib.sha256()
        self.line(b"%s%d" % (_MAGIC, FORMAT))
        self.line(header.model_dump_json().encode())

    def table(self, table: Table) -> None:
        self.line(table.model_dump_json().encode())

    def row(self, values: Sequence[Any]) -> None:
        self.line(json.dumps(values, separators=(",", ":")).encode())

    def line(self, content: bytes) -> None:
        if len(content) >= LONGEST_ROW:
            raise LimitExceeded(f"A stored row is past the limit of {LONGEST_ROW // MB} MB.")
        for part in (content, b"\n"):
            self._sum.update(part)
            self._waiting += part
        if len(self._waiting) > MB:
            self._flush()

    def finish(self) -> None:
        self._waiting += _last_line(self._sum.hexdigest())
        self._flush()

    def _flush(self) -> None:
        packed = gzip.compress(self._waiting, 6, mtime=0)
        if len(packed) * MOST_EXPANSION < len(self._waiting):
            packed = gzip.compress(self._waiting, 0, mtime=0)
        self._file.write(packed)
        self._waiting.clear()


class Reader:
    """Gives each table's heading and then its rows. Only reaching the end shows it to be whole."""

    def __init__(self, file: IO[bytes], path: Path) -> None:
        self.path, self._sum = path, hashlib.sha256()
        self._allowance = file.seek(0, 2) * MOST_EXPANSION
        file.seek(0)
        packed = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        self._file = gzip.GzipFile(fileobj=file, mode="rb")
        found = packed and re.fullmatch(_MAGIC + rb"([1-9]\d*)\n", self._read(len(_MAGIC) + 9))
        if not found:
            raise UnreadableInput(f"{path} is not a Rollcall backup.")
        if int(found[1]) > FORMAT:
            raise TooNew(path)
        self._sum.update(found[0])
        line = self._line(LONGEST_HEADING)
        self._sum.update(line)
        self.header = self._heading(Header, line)

    def __iter__(self) -> Iterator[Table | Row]:
        while not (line := self._line(LONGEST_ROW)).startswith(b"sha256 "):
            self._sum.update(line)
            yield self._row(line) if line.startswith(b"[") else self._heading(Table, line)
        if line != _last_line(self._sum.hexdigest()) or self._read(1):
            raise Damaged(self.path, "its checksum does not match")

    def _line(self, longest: int) -> bytes:
        line = self._read(min(longest, self._allowance + 1))
        self._allowance -= len(line)
        if self._allowance < 0:
            limit = f"{MOST_EXPANSION} times its size"
            raise LimitExceeded(f"{self.path} unpacks past the limit of {limit}.")
        if len(line) == longest and not line.endswith(b"\n"):
            raise LimitExceeded(f"{self.path} has a line past the limit of {longest // MB} MB.")
        if not line.endswith(b"\n"):
            raise Damaged(self.path, "it is cut short")
        return line

    def _read(self, longest: int) -> bytes:
        try:
            return self._file.readline(longest)
        except EOFError:
            raise Damaged(self.path, "it is cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise Damaged(self.path, "it does not unpack") from None

    def _row(self, line: bytes) -> Row:
        try:
            if _FLAT_ROW.fullmatch(line):
                row: Row = json.loads(line)
                return row
        except ValueError:
            pass
        raise Damaged(self.path, "a row cannot be read")

    def _heading(self, kind: "type[_Heading]", line: bytes) -> "_Heading":
        try:
            if len(line) <= LONGEST_HEADING:
                return kind.model_validate_json(line)
        except ValidationError:
            pass
        raise Damaged(self.path, "a heading cannot be read")


_Heading = TypeVar("_Heading", Header, Table)


def _last_line(checksum: str) -> bytes:
    return f"sha256 {checksum}\n".encode()

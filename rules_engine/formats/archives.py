"""Zip files, opened within a budget of bytes and files."""

from __future__ import annotations

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.limits import MB

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_OTHER_ARCHIVES = {b"\x1f\x8b\x08": "gzip", b"Rar!\x1a": "RAR", b"7z\xbc\xaf": "7-Zip"}
_LITTER = re.compile(r"__MACOSX|thumbs\.db|desktop\.ini|\._.*|\.(?!\.?$).*(?<!\.ros)", re.I | re.S)
_DEPTH = 3


@dataclass
class Budget:
    """What unpacking may still produce. Shared by an archive and the archives inside it."""

    total_bytes: int
    file_bytes: int
    files: int
    used_bytes: int = 0
    used_files: int = 0

    def spend(self, name: str, size: int, *, archive: bool = False) -> None:
        self.used_bytes += size
        self.used_files += not archive
        if size > self.file_bytes and not archive:
            raise LimitExceeded(f"{name} is past the limit of {self.file_bytes // MB} MB a file.")
        if self.used_bytes > self.total_bytes:
            raise LimitExceeded(
                f"{name} goes past the limit of {self.total_bytes // MB} MB unpacked."
            )
        if self.used_files > self.files:
            raise LimitExceeded(f"{name} goes past the limit of {self.files:,} files.")


def is_zip(content: bytes) -> bool:
    """More than `PK` is needed, since a list's title may start so."""
    return content.startswith((b"PK\3", b"PK\5", b"PK\7", b"PK00PK"))


def refuse_other_archives(name: str, content: bytes) -> None:
    for start, kind in _OTHER_ARCHIVES.items():
        if content.startswith(start):
            raise UnreadableInput(f"{name} is a {kind} archive. Unpack it, or use a zip instead.")


def is_clutter(path: str) -> bool:
    """What macOS and Windows add, and what is hidden; but a roster's name may start with a dot."""
    return any(map(_LITTER.fullmatch, path.replace("\\", "/").split("/")))


def members(
    name: str, content: bytes, budget: Budget, wanted: Callable[[str], bool]
) -> Iterator[tuple[str, bytes]]:
    """The wanted files of a zip. All stated sizes are charged before anything is unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            listed = (i for i in archive.infolist() if not i.filename.endswith(("/", "\\")))
            files = [info for info in listed if not is_clutter(info.filename)]
            if len(files) > budget.files:
                raise LimitExceeded(f"{name} goes past the limit of {budget.files:,} files.")
            chosen = [info for info in files if wanted(info.filename)]
            for info in chosen:
                _check_readable(name, info)
                budget.spend(f"{info.filename} in {name}", info.file_size)
            for info in chosen:
                with archive.open(info) as file:
                    yield info.filename, file.read(info.file_size + 1)
    except (*_DAMAGE, NotImplementedError, OverflowError) as fault:
        raise UnreadableInput(f"{name} is a broken zip file: it is cut off or damaged.") from fault


def check_depth(name: str, depth: int) -> None:
    if depth >= _DEPTH:
        raise LimitExceeded(f"{name} is past the limit of {_DEPTH} zips inside zips.")


def _check_readable(name: str, info: zipfile.ZipInfo) -> None:
    if info.flag_bits & 1:
        raise UnreadableInput(f"{name} is protected by a password. Zip it again without one.")
    if info.compress_type not in _BOUNDED_METHODS:
        raise UnreadableInput(
            f"{name} uses an unusual compression method. Zip it the ordinary way."
        )


def pack(name: str, content: bytes) -> bytes:
    """A zip of one file; the same input gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()

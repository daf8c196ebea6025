"""Game data on disk: a path that somebody names, and the starter armies inside the package."""

import os
from collections.abc import Iterator
from pathlib import Path

import rules_engine
from rules_engine import limits
from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.formats.archives import is_clutter, is_zip
from rules_engine.formats.game_data import is_data_name

NamedFile = tuple[str, bytes]


def read_path(path: Path) -> Iterator[NamedFile]:
    """The data files in a folder, or the one file, each read only when it is asked for."""
    try:
        if not path.is_dir():
            yield path.name, _read(path)
            return
        found = _data_files(path)
        if not found:
            raise UnreadableInput(f"There is no game system, catalogue or codex in {path}.")
        for file in found:
            yield file.relative_to(path).as_posix(), _read(file)
    except FileNotFoundError as error:
        raise UnreadableInput(f"There is no file or folder {error.filename}.") from error
    except OSError as error:
        raise UnreadableInput(f"Cannot read {error.filename or path}: {error.strerror}.") from error


def check_size(name: str, start: bytes, size: int) -> None:
    """Refuse a file by its size and first bytes, before it is read."""
    if is_zip(start):
        limit, kind = limits.DATA_PACKED_BYTES, "packed"
    else:
        limit, kind = limits.DATA_FILE_BYTES, "a file"
    if size > limit:
        raise LimitExceeded(f"{name} is past the limit of {limit // limits.MB} MB {kind}.")


def describe(names: list[str]) -> str:
    """Some files, in a few words."""
    return f"{names[0]} and {len(names) - 1} more" if len(names) > 1 else names[0]


def starter_files() -> list[NamedFile]:
    """The codices that come with Rollcall, in a folder for each ruleset."""
    folder = Path(rules_engine.__file__).parent / "starters"
    return [(file.name, file.read_bytes()) for file in sorted(folder.glob("*/*.yaml"))]


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        check_size(path.name, file.peek(4), path.stat().st_size)
        return file.read(limits.DATA_PACKED_BYTES + 1)


def _data_files(folder: Path) -> list[Path]:
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        found += [Path(parent, name) for name in names if is_data_name(name)]
        if len(found) > limits.DATA_FILES:
            raise LimitExceeded(f"{folder} is past the limit of {limits.DATA_FILES:,} files.")
    return sorted(file for file in found if file.is_file())

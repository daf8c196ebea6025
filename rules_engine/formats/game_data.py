"""Game data in whatever files people have: zips, single files, XML, JSON or codex YAML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules_engine import limits
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import DataFile, Header
from rules_engine.errors import LimitExceeded, MissingData, UnreadableInput
from rules_engine.formats.archives import (
    Budget,
    check_depth,
    is_clutter,
    is_zip,
    members,
    refuse_other_archives,
)
from rules_engine.formats.battlescribe.data_reader import read_data_file, read_header
from rules_engine.formats.decoding import decode, unfenced

_CODICES = (".yaml", ".yml")
_ARCHIVES = (".zip", ".gstz", ".catz", ".bsr")
_MAYBE_DATA = (".json", ".xml", *_CODICES)
_DATA = (".gst", ".cat", *_ARCHIVES, *_MAYBE_DATA)
_NOT_YAML = re.compile(r"""\s*(?:<|\{(?!\s*["']?codex))""", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """One unpacked file, and the game system or catalogue in it.

    A codex implies its game system, so it gives two sources with the same content.
    """

    name: str
    content: bytes
    header: Header


def is_data_name(path: str) -> bool:
    """Whether a file in a folder or zip may hold game data."""
    return _as_meant(path).endswith(_DATA) and not is_clutter(path)


def read_game_data(files: Iterable[tuple[str, bytes]]) -> list[GameData]:
    """One `GameData` for each game system in the named files. Catalogues compile on demand."""
    return [assemble(sources) for sources in by_system(unpack(files))]


def unpack(files: Iterable[tuple[str, bytes]]) -> list[Source]:
    """Every game system and catalogue in the files. Of two with one id, the newer is kept."""
    budget = Budget(limits.DATA_UNPACKED_BYTES, limits.DATA_FILE_BYTES, limits.DATA_FILES)
    found: dict[str, Source] = {}
    names, packed = [], 0
    for name, content in files:
        names.append(name)
        packed += len(content) if is_zip(content) else 0
        if packed > limits.DATA_PACKED_BYTES:
            size = limits.DATA_PACKED_BYTES // limits.MB
            raise LimitExceeded(f"{name} goes past the limit of {size} MB packed.")
        budget.spend(name, 0 if is_zip(content) else len(content), archive=is_zip(content))
        for source in _sources(name, content, budget, 0):
            other = found.get(source.header.id)
            if other is None or _revision(source) >= _revision(other):
                found[source.header.id] = source
    if not found:
        where = names[0] if len(names) == 1 else "these files"
        raise UnreadableInput(f"There is no game system, catalogue or codex in {where}.")
    return list(found.values())


def by_system(sources: Iterable[Source]) -> list[list[Source]]:
    """The sources of each game, its game system first."""
    sources = list(sources)
    games = {source.header.id: [source] for source in sources if source.header.is_system}
    for source in sources:
        if source.header.is_system:
            continue
        if source.header.system_id not in games:
            raise MissingData(
                f"{source.header.name} is a catalogue with no game system. Add the .gst file "
                f"(or game system JSON) with the id {source.header.system_id}."
            )
        games[source.header.system_id].append(source)
    return list(games.values())


def assemble(sources: Iterable[Source]) -> GameData:
    """Game data from the sources of one game."""
    by_id = {source.header.id: source for source in sources}

    def load(file_id: str) -> DataFile:
        return compile_file(by_id[file_id].name, by_id[file_id].content, file_id)

    return GameData((source.header for source in by_id.values()), load)


def compile_file(name: str, content: bytes, file_id: str) -> DataFile:
    """The game system or catalogue `file_id`, from the source that holds it."""
    if codex := _read_codex(name, content):
        return next(file for file in codex if file.header.id == file_id)
    return read_data_file(name, content)


def _read_codex(name: str, content: bytes) -> tuple[DataFile, ...]:
    """Nothing if it is not one. Its content decides, whatever its name says."""
    if _NOT_YAML.match(unfenced(decode(content[:4096]))):
        return ()
    from rules_engine.formats import codex  # pydantic is slow to import, and most data needs none

    return codex.read_codex(name, content) if codex.looks_like_codex(content) else ()


def _sources(name: str, content: bytes, budget: Budget, depth: int) -> Iterator[Source]:
    lower = _as_meant(name)
    if is_zip(content):
        check_depth(name, depth)
        single = lower.endswith((".gstz", ".catz"))  # the name inside may be anything
        wanted = (lambda _: True) if single else is_data_name
        for inner, unpacked in members(name, content, budget, wanted):
            yield from _sources(inner, unpacked, budget, depth + 1)
        return
    refuse_other_archives(name, content)
    if codex := _read_codex(name, content):
        yield from (Source(name, content, file.header) for file in codex)
    elif lower.endswith(_CODICES):
        return
    elif lower.endswith(_ARCHIVES) and not decode(content[:64]).lstrip().startswith(("<", "{")):
        raise UnreadableInput(f"{name} is a broken zip file: it does not start as one.")
    elif not _is_other_file(lower, content) and (header := read_header(name, content)):
        yield Source(name, content, header)


def _as_meant(name: str) -> str:
    """In lower case, and without the `.txt` that Notepad and some browsers add."""
    return name.lower().removesuffix(".txt")


def _is_other_file(name: str, content: bytes) -> bool:
    """Repositories hold JSON and XML that is not game data, and need not even be well formed."""
    start = decode(content[:4096])
    return name.endswith(_MAYBE_DATA) and "catalogue" not in start and "gameSystem" not in start


def _revision(source: Source) -> int:
    revision = source.header.revision
    return int(revision) if revision.isdecimal() and len(revision) < 10 else 0

"""Stored revisions as the engine's `GameData`, compiled on demand and kept in a bounded cache."""

import gc
import threading
import zlib
from collections import OrderedDict
from time import monotonic

from django.conf import settings

from listbuilder.codices import memory
from listbuilder.codices.models import Faction, Revision, RevisionFile, SourceFile
from rules_engine.catalogue import faction as engine
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.house_rules import Overlay
from rules_engine.catalogue.model import DataFile, Header
from rules_engine.errors import MissingData
from rules_engine.formats.game_data import Source, compile_file
from rules_engine.limits import MB

MOST_REVISIONS = 256
FACTIONS_ALWAYS_KEPT = 3
"""Even over the budget, so that a roster with allies is not recompiled at every click."""
IN_USE_SECONDS = 120
IN_USE_BUDGETS = 3
"""Data that is in use may take this many times the budget.

Compiling takes as long as thirty clicks, so a full room that took turns at it would stop a server.
"""


class StoredGameData(GameData):
    """A revision that reads each file from the database when a roster first needs it."""

    def __init__(self, digest: str) -> None:
        self._rows = {row.data_id: row for row in RevisionFile.objects.filter(revision=digest)}
        if not self._rows:
            raise MissingData(f"The game data revision {digest[:8]} is not on this server.")
        super().__init__(map(_header, self._rows.values()), self._read)
        self.digest = digest
        overlay = Revision.objects.values_list("house_rules", flat=True).get(pk=digest)
        self.house_rules = Overlay.from_document(overlay) if overlay else None
        self.compiled_factions: dict[str, engine.Faction] = {}
        self.used_at = monotonic()
        self._lock = threading.RLock()

    def file(self, file_id: str) -> DataFile:
        with self._lock:
            return super().file(file_id)

    def faction(self, catalogue_id: str) -> engine.Faction:
        if catalogue_id not in self.compiled_factions:
            with self._lock:
                self.compiled_factions[catalogue_id] = super().faction(catalogue_id)
        return self.compiled_factions[catalogue_id]

    def _read(self, file_id: str) -> DataFile:
        row = self._rows[file_id]
        compiled = compile_file(row.path, _content(row), file_id)
        if self.house_rules:
            compiled = self.house_rules.amend(compiled, lambda: self.system)
        memory.give_back()
        return compiled


_cache: OrderedDict[str, StoredGameData] = OrderedDict()
_cache_lock = threading.Lock()


def game_data(revision: Revision | str) -> StoredGameData:
    """A revision's data, given the revision or its digest. Once it is cached, no query is made."""
    digest = revision if isinstance(revision, str) else revision.digest
    with _cache_lock:
        if digest in _cache:
            _cache.move_to_end(digest)
            _cache[digest].used_at = monotonic()
        _trim()
        if digest not in _cache:
            _cache[digest] = StoredGameData(digest)
        return _cache[digest]


def _trim() -> None:
    """Drop the least recently used. Whoever still holds a dropped revision can go on using it.

    Data grows as rosters follow its links, far past its files' size, so the process is measured.
    """
    while len(_cache) > MOST_REVISIONS:
        _cache.popitem(last=False)
    while _over_budget():
        if _cache.popitem(last=False)[1].loaded:
            gc.collect()


def _over_budget() -> bool:
    factions = sum(len(data.compiled_factions) for data in _cache.values())
    if factions <= FACTIONS_ALWAYS_KEPT:
        return False
    is_in_use = monotonic() - next(iter(_cache.values())).used_at < IN_USE_SECONDS
    budget: int = settings.ROLLCALL_CACHE_MB * MB * (IN_USE_BUDGETS if is_in_use else 1)
    return memory.in_use() > budget


def forget() -> None:
    """Empty the cache."""
    with _cache_lock:
        _cache.clear()


def stored_game_data(user: object = None) -> list[StoredGameData]:
    """The candidates for a roster from a file: the public revisions, newest first, then clubs'."""
    found = Revision.objects.visible_to(user).order_by("system__private_key", "-imported_at")
    return [game_data(digest) for digest in found.values_list("digest", flat=True)]


def may_use(user: object, revision: Revision | str) -> bool:
    """Whether somebody may start a roster on a revision: a club's is for its members alone."""
    digest = revision if isinstance(revision, str) else revision.digest
    return Revision.objects.visible_to(user).filter(pk=digest).exists()


def newer_revision(revision: Revision, catalogue_id: str, user: object = None) -> Revision | None:
    """The revision that new rosters of this faction start on, if it is not this one."""
    current = (
        Faction.objects.current(user)
        .filter(revision__system=revision.system_id, catalogue_id=catalogue_id)
        .exclude(revision=revision)
        .first()
    )
    return current.revision if current else None


def sources(revision: Revision) -> list[Source]:
    """A revision's files as they were imported."""
    return [Source(row.path, _content(row), _header(row)) for row in revision.files.all()]


def _header(row: RevisionFile) -> Header:
    return Header(row.data_id, row.name, row.system_data_id, row.stated_revision, row.is_library)


def _content(row: RevisionFile) -> bytes:
    return zlib.decompress(SourceFile.objects.get(pk=row.source_id).compressed)

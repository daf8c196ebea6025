"""Turns files into stored revisions. Everything is checked first, and stored in one transaction."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from listbuilder.codices import library
from listbuilder.codices.files import NamedFile, starter_files
from listbuilder.codices.indexing import FactionIndex, copy_index, index_faction
from listbuilder.codices.models import Faction, GameSystem, Revision, RevisionFile, SourceFile
from listbuilder.codices.progress import Progress, silently
from rules_engine.catalogue.house_rules import Overlay
from rules_engine.catalogue.model import Header
from rules_engine.formats.game_data import Source, assemble, by_system, unpack

STARTERS = "Comes with Rollcall"
_EDITION = re.compile(r"\b(\d{1,2})(?:st|nd|rd|th)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Imported:
    revision: Revision
    is_new: bool

    def __str__(self) -> str:
        name, count = self.revision.system.name, self.revision.factions.count()
        factions = f"{count} faction{'' if count == 1 else 's'}"
        if self.is_new:
            return f"Imported {name}: {factions}, revision {self.revision}."
        return f"{name} was already here: {factions}, revision {self.revision}."


@dataclass
class _Draft:
    """A checked revision, ready to store. One that is stored already needs only its digest."""

    digest: str
    system: Header
    private_key: str = ""
    notes: list[str] = field(default_factory=list)
    contents: dict[str, SourceFile] = field(default_factory=dict)
    files: list[RevisionFile] = field(default_factory=list)
    factions: list[FactionIndex] = field(default_factory=list)


def import_files(
    files: Iterable[NamedFile],
    *,
    origin: str,
    complete: bool = False,
    progress: Progress = silently,
) -> list[Imported]:
    """Store a revision of each game in the files, or raise `UnreadableInput` and store nothing.

    `complete` says that they are all `origin` offers, so what it offered before is withdrawn.
    """
    progress("Unpacking", 0, 0)
    sources = unpack(files)
    drafts = [_draft(game, progress) for game in by_system([*sources, *_stored_partners(sources)])]
    progress("Saving", 1, 1)
    with transaction.atomic():
        if complete:
            public = Faction.objects.visible_to(None)
            public.filter(revision__origin=origin).update(is_current=False)
        return [_store(draft, origin) for draft in drafts]


@transaction.atomic
def store_private(sources: list[Source], *, key: str, name: str, origin: str) -> Revision:
    """Make these sources, the game system first, all that the private game `key` offers."""
    draft = _draft(sources, silently, key)
    draft.system = replace(draft.system, name=name)
    withdraw_private(key)
    return _store(draft, origin).revision


@transaction.atomic
def store_overlay(
    base: Revision, overlay: Overlay, *, key: str, name: str, origin: str
) -> Revision:
    """The base's files under house rules. They change nothing in the index, so it is copied."""
    document = overlay.to_document()
    system, _ = GameSystem.objects.update_or_create(
        data_id=base.system.data_id,
        edition=base.system.edition,
        private_key=key,
        defaults={"name": name},
    )
    revision, is_new = Revision.objects.get_or_create(
        digest=_hash(json.dumps([key, base.digest, document], sort_keys=True).encode()),
        defaults={
            "system": system,
            "origin": origin,
            "notes": base.notes,
            "imported_at": timezone.now(),
            "house_rules": document,
        },
    )
    if is_new:
        copy_index(base, revision)
    withdraw_private(key)
    make_current(revision)
    return revision


def withdraw_private(key: str) -> None:
    """Offer a private game to no new roster. Saved rosters keep their revisions."""
    Faction.objects.filter(revision__system__private_key=key).update(is_current=False)


def load_starters() -> list[Revision]:
    """Store the starter armies, unless these very files are stored already."""
    files = starter_files()
    wanted = {_hash(content) for _, content in files}
    revisions = Revision.objects.filter(is_starter=True).prefetch_related("files")
    held = {revision: {row.source_id for row in revision.files.all()} for revision in revisions}
    stored = [revision for revision, contents in held.items() if contents <= wanted]
    if wanted == {digest for revision in stored for digest in held[revision]}:
        return stored
    with transaction.atomic():
        loaded = [each.revision for each in import_files(files, origin=STARTERS, complete=True)]
        for revision in loaded:
            revision.is_starter, revision.origin = True, STARTERS
            revision.save()
    return loaded


@transaction.atomic
def make_current(revision: Revision) -> None:
    """Start new rosters of the revision's factions on it. Saved rosters stay where they are."""
    GameSystem.objects.select_for_update().get(pk=revision.system_id)
    catalogues = revision.factions.values("catalogue_id")
    Faction.objects.filter(
        revision__system=revision.system_id, catalogue_id__in=catalogues, is_current=True
    ).update(is_current=False)
    revision.factions.update(is_current=True)
    revision.imported_at = timezone.now()
    revision.save(update_fields=["imported_at"])


def _stored_partners(sources: list[Source]) -> Iterator[Source]:
    """The stored files that complete catalogues sent without their game system, or the reverse."""
    sent = {source.header.id for source in sources}
    systems = {source.header.id: source.header for source in sources if source.header.is_system}
    needed = {source.header.system_id for source in sources if not source.header.is_system}
    for system_id in sorted(needed ^ systems.keys()):
        stored = Revision.objects.visible_to(None).filter(system__data_id=system_id)
        if system_id in systems:
            stored = stored.filter(system__edition=_edition(systems[system_id]))
        # A newer copy of a stored catalogue belongs with the libraries of the copy it replaces.
        replaced = Q(factions__catalogue_id__in=sent, factions__is_current=True)
        base = stored.filter(replaced).first() or stored.first()
        if base:
            yield from (source for source in library.sources(base) if source.header.id not in sent)


def _draft(sources: list[Source], progress: Progress, private_key: str = "") -> _Draft:
    hashes = {source.header.id: _hash(source.content) for source in sources}
    # A codex implies its game system, so the set of contents says all, whichever codex came last.
    digest = _hash((private_key + " ".join(sorted(set(hashes.values())))).encode())
    draft = _Draft(digest, sources[0].header, private_key)
    if Revision.objects.filter(pk=draft.digest).exists():
        return draft
    data = assemble(sources)
    steps = len(sources) + len(data.factions)
    for done, source in enumerate(sources):
        progress(f"Reading {source.header.name}", done, steps)
        data.file(source.header.id)
        digest = hashes[source.header.id]
        draft.contents[digest] = SourceFile(digest, zlib.compress(source.content))
        draft.files.append(_file_row(draft.digest, digest, source))
    draft.notes = data.check()
    for done, header in enumerate(data.factions, len(sources)):
        progress(f"Listing {header.name}", done, steps)
        draft.factions.append(index_faction(data, header.id))
    return draft


def _file_row(revision: str, content_digest: str, source: Source) -> RevisionFile:
    return RevisionFile(
        revision_id=revision,
        source_id=content_digest,
        path=source.name,
        size=len(source.content),
        data_id=source.header.id,
        name=source.header.name,
        system_data_id=source.header.system_id,
        stated_revision=source.header.revision,
        is_library=source.header.library,
    )


def _store(draft: _Draft, origin: str) -> Imported:
    system, _ = GameSystem.objects.update_or_create(
        data_id=draft.system.id,
        edition=0 if draft.private_key else _edition(draft.system),
        private_key=draft.private_key,
        defaults={"name": draft.system.title},
    )
    revision, is_new = Revision.objects.get_or_create(
        digest=draft.digest,
        defaults={
            "system": system,
            "origin": origin,
            "notes": draft.notes,
            "imported_at": timezone.now(),
        },
    )
    if is_new:
        SourceFile.objects.bulk_create(draft.contents.values(), 10, ignore_conflicts=True)
        RevisionFile.objects.bulk_create(draft.files)
        for index in draft.factions:
            index.save(revision.digest)
    make_current(revision)
    return Imported(revision, is_new)


def _edition(system: Header) -> int:
    stated = _EDITION.search(system.name)
    return int(stated[1]) if stated else 0


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()

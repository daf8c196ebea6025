"""Starting, changing and restoring drafts. Every change is a new version."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import transaction
from django.http import Http404

from listbuilder.accounts.models import User
from listbuilder.codices.files import starter_files
from listbuilder.editor.editing import describe_mistake
from listbuilder.editor.models import Draft
from listbuilder.editor.sections import Section
from rules_engine.errors import RollcallError
from rules_engine.formats.codex.documents import Document, check_document, read_document, tidy
from rules_engine.formats.codex.schema import FORMAT

VERSIONS_KEPT = 200


class Refused(RollcallError):
    """A change cannot be made as things stand."""


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__("This was changed in another tab, so nothing was done. Here it is now.")


@cache
def starters() -> dict[str, Document]:
    """By file name. The playtest's come first."""
    found = {name: read_document(name, content) for name, content in starter_files()}
    return dict(sorted(found.items(), key=lambda each: each[1]["ruleset"] != "playtest6"))


def empty_codex(ruleset: str) -> Document:
    return {"format": str(FORMAT), "ruleset": ruleset}


def fork(owner: User, codex: Document, name: str, label: str) -> Draft:
    """A faction of its own: its id is new, so it never stands in for the one that it came from."""
    return create(owner, codex | {"codex": name, "id": secrets.token_hex(8)}, label)


@transaction.atomic
def create(owner: User, codex: Document, label: str) -> Draft:
    """The id is fixed now, so that rosters outlive a change of name."""
    draft = Draft(owner=owner, version=0)
    store(draft, codex | {"id": codex.get("id") or codex["codex"]}, label)
    return draft


@contextmanager
def locked(draft: Draft, seen: int | None = None) -> Iterator[Draft]:
    """The draft as it now stands, held for a change. Raises `Stale` unless that is `seen`."""
    with transaction.atomic():
        fresh = Draft.objects.select_for_update().filter(pk=draft.pk).first()
        if fresh is None:
            raise Http404
        if seen not in (None, fresh.version):
            raise Stale
        yield fresh


def store(draft: Draft, codex: Document, label: str) -> None:
    """`codex` must compile."""
    document = json.dumps(tidy(codex), ensure_ascii=False)
    if document == draft.document:
        return
    draft.document, draft.version = document, draft.version + 1
    draft.save()
    draft.versions.create(number=draft.version, label=label, document=document)
    draft.versions.filter(number__lte=draft.version - VERSIONS_KEPT).delete()


def remove(draft: Draft, seen: int, section: Section, name: str) -> None:
    with locked(draft, seen) as fresh:
        codex = fresh.codex
        if codex.get(section.key, {}).pop(name, None) is None:
            raise Stale
        if mistakes := check_document(codex).mistakes:
            users = ", ".join(other for _, other in section.users(fresh.codex, name))
            cause = f"It is used by {users}." if users else describe_mistake(*mistakes[0])
            raise Refused(f"{name} cannot be deleted yet. {cause}")
        store(fresh, codex, f"Delete {name}")


def restore(draft: Draft, seen: int, number: int) -> None:
    with locked(draft, seen) as fresh:
        earlier = fresh.versions.filter(number=number).first()
        if earlier is None:
            raise Refused("That version is no longer kept.")
        store(fresh, json.loads(earlier.document), f"Go back to version {number}")


def replace(draft: Draft, seen: int, codex: Document, file_name: str) -> None:
    """The file becomes the next version. It stays the same faction, under the same ruleset."""
    with locked(draft, seen) as fresh:
        if codex["ruleset"] != fresh.codex["ruleset"]:
            raise Refused("That file is for another ruleset. Import it as a new codex.")
        store(fresh, codex | {"id": fresh.codex["id"]}, f"Import {file_name}")

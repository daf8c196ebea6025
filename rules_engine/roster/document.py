"""A roster as the versioned JSON document that is stored. Empty fields are left out."""

from __future__ import annotations

from typing import Any

from rules_engine.errors import UnreadableInput
from rules_engine.roster.model import Force, Roster, Selection

VERSION = 1

Document = dict[str, Any]

_NESTED = ("selections", "forces")


def to_document(roster: Roster) -> Document:
    return {"version": VERSION, **_dump(roster)}


def from_document(document: Document) -> Roster:
    if document.get("version") != VERSION:
        raise UnreadableInput(
            f"This roster is stored in format {document.get('version')}; "
            f"this release of Rollcall reads format {VERSION}."
        )
    fields = {key: value for key, value in document.items() if key != "version"}
    return Roster(**{**fields, "forces": tuple(map(_force, document.get("forces", ())))})


def _dump(part: Roster | Force | Selection) -> Document:
    document: Document = {}
    for name in part.__slots__:
        value = getattr(part, name)
        if name in _NESTED:
            value = [_dump(child) for child in value]
        elif name in ("associations", "slot_notes"):
            value = [list(pair) for pair in value]
        elif name in ("extras", "limits"):
            value = dict(value)
        if value or name in ("id", "name", "entry_id", "catalogue_id", "system_id"):
            document[name] = value
    return document


def _force(document: Document) -> Force:
    fields = dict(document)
    fields["selections"] = tuple(map(_selection, document.get("selections", ())))
    fields["forces"] = tuple(map(_force, document.get("forces", ())))
    fields["slot_notes"] = tuple(map(tuple, document.get("slot_notes", ())))
    return Force(**fields)


def _selection(document: Document) -> Selection:
    fields = dict(document)
    fields["selections"] = tuple(map(_selection, document.get("selections", ())))
    fields["associations"] = tuple(map(tuple, document.get("associations", ())))
    return Selection(**fields)

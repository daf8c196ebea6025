"""A roster as the versioned JSON document that is stored. Empty fields are left out."""

from __future__ import annotations

from typing import Any

from rules_engine.errors import UnreadableInput
from rules_engine.roster.model import Force, Roster, Selection

VERSION = 1

Document = dict[str, Any]

_NESTED = ("selections", "forces")
_LARGEST = 10**100
_ANY_PART: dict[str, type] = {"name": str, "notes": str, "extras": dict}
_ROSTER = _ANY_PART | {"version": int, "system_id": str, "system_name": str}
_ROSTER |= {"forces": list, "limits": dict}
_NODE = _ANY_PART | {"id": str, "entry_id": str, "custom_name": str, "selections": list}
_FORCE = _NODE | {"catalogue_id": str, "catalogue_name": str, "forces": list, "slot_notes": list}
_SELECTION = _NODE | {"number": int, "group_id": str, "associations": list}


def to_document(roster: Roster) -> Document:
    return {"version": VERSION, **_dump(roster)}


def from_document(document: Document) -> Roster:
    if document.get("version") != VERSION:
        raise UnreadableInput(
            f"This roster is stored in format {document.get('version')!a:.20}; "
            f"this release of Rollcall reads format {VERSION}."
        )
    fields = _fields(document, _ROSTER, ("name", "system_id"))
    del fields["version"]
    for limit in fields.get("limits", {}).values():
        if not isinstance(limit, int | float) or not abs(limit) < _LARGEST:
            raise _damaged("limits")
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
    fields = _fields(document, _FORCE, ("id", "entry_id", "catalogue_id"))
    fields["selections"] = tuple(map(_selection, document.get("selections", ())))
    fields["forces"] = tuple(map(_force, document.get("forces", ())))
    fields["slot_notes"] = _rows(document, "slot_notes", 3)
    return Force(**fields)


def _selection(document: Document) -> Selection:
    fields = _fields(document, _SELECTION, ("id", "entry_id"))
    if not 0 < fields.get("number", 1) < _LARGEST:
        raise _damaged("number")
    fields["selections"] = tuple(map(_selection, document.get("selections", ())))
    fields["associations"] = _rows(document, "associations", 2)
    return Selection(**fields)


def _fields(document: object, types: dict[str, type], required: tuple[str, ...]) -> Document:
    if not isinstance(document, dict):
        raise _damaged("forces or selections")
    for key in required:
        if key not in document:
            raise _damaged(key)
    for key, value in document.items():
        if type(value) is not types.get(key):
            raise _damaged(key)
    return dict(document)


def _rows(document: Document, key: str, width: int) -> tuple[tuple[str, ...], ...]:
    rows = document.get(key, ())
    for row in rows:
        if type(row) is not list or list(map(type, row)) != [str] * width:
            raise _damaged(key)
    return tuple(map(tuple, rows))


def _damaged(key: str) -> UnreadableInput:
    return UnreadableInput(f"This stored roster is damaged at {key[:40]!r}.")

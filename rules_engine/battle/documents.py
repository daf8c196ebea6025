"""A battle's setup, snapshots and events as the versioned JSON that is stored."""

from __future__ import annotations

from dataclasses import asdict
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules_engine.battle.engine import Battle, Pending
from rules_engine.battle.setup import Setup
from rules_engine.battle.state import Event, applied, difference, frozen
from rules_engine.errors import UnreadableInput

VERSION = 1

Document = dict[str, Any]


def _checked(document: Document) -> Document:
    if document.get("version") != VERSION:
        raise UnreadableInput(
            f"This battle is stored in format {document.get('version')}; "
            f"this release of Rollcall reads format {VERSION}."
        )
    return document


@cache
def _setups() -> TypeAdapter[Setup]:
    return TypeAdapter(Setup)


def dump_setup(setup: Setup) -> Document:
    return {"version": VERSION, **_setups().dump_python(setup, mode="json", exclude_defaults=True)}


def load_setup(document: Document) -> Setup:
    return _setups().validate_python(_checked(document))


def dump_battle(battle: Battle) -> Document:
    document: Document = {"version": VERSION, "state": dict(battle.state)}
    if pending := battle.pending:
        start = difference(battle.state, pending.start)
        document["pending"] = [pending.call, start, pending.records, pending.logged]
    return document


def load_battle(document: Document) -> Battle:
    state = frozen(_checked(document)["state"])
    if "pending" not in document:
        return Battle(state)
    call, start, records, logged = frozen(document["pending"])
    return Battle(state, Pending(call, applied(state, start), records, logged))


def dump_event(event: Event) -> Document:
    return {"version": VERSION, **asdict(event)}


def load_event(document: Document) -> Event:
    fields = frozen(_checked(document))
    return Event(fields["kind"], fields["text"], fields["changes"], fields["details"])

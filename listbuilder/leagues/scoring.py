"""An event's scoring as the versioned document that is stored."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rules_engine.errors import UnreadableInput
from rules_engine.league.scoring import Scoring, System

VERSION = 1


def to_document(scoring: Scoring) -> dict[str, Any]:
    lists = {"margins": list(scoring.margins), "tie_breakers": list(scoring.tie_breakers)}
    return {"version": VERSION, **asdict(scoring), **lists, "system": scoring.system.value}


def from_document(document: Mapping[str, Any]) -> Scoring:
    if document.get("version") != VERSION:
        raise UnreadableInput(
            f"This event's scoring is stored in format {document.get('version')}; "
            f"this release of Rollcall reads format {VERSION}."
        )
    return Scoring(
        system=System(document["system"]),
        win=document["win"],
        draw=document["draw"],
        loss=document["loss"],
        margins=tuple(document["margins"]),
        bye=document["bye"],
        tie_breakers=tuple(document["tie_breakers"]),
    )

"""Corrections to what is inferred: the player's, kept with a selection, and those for known data.

A correction sits on the selection that it is about, and names models and gear without selection
ids, so it moves and is duplicated with that selection.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from rules_engine.catalogue.game_data import GameData
from rules_engine.roster import edits
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node

KEY = "units"
VERSION = 1
MOST = 500
"""Of one kind of model, or of one item on them."""


@dataclass(frozen=True)
class Carriers:
    """Who carries an item, by kind of model. With no kinds, it was given up."""

    each: Mapping[str, int] = field(default_factory=dict)
    """Every model of the kind has this many, however many models there come to be."""
    some: Mapping[str, int] = field(default_factory=dict)
    """The kind has this many between them."""
    out_of: int = 0
    """How many there were when `some` was set; any bought since join them."""


@dataclass(frozen=True)
class Correction:
    extra_models: Mapping[str, int] = field(default_factory=dict)
    """By kind of model, the difference from what is inferred, so that later edits still count."""
    model_types: Mapping[str, str] = field(default_factory=dict)
    carriers: Mapping[str, Carriers] = field(default_factory=dict)
    """By the item's name in lower case."""
    unique: bool | None = None
    apart: bool | None = None
    """Whether the selection is a unit of its own."""


NONE = Correction()


def of(node: Node) -> Correction:
    """The player's correction of a selection."""
    stored = node.source.extras.get(KEY)
    return _read(stored) if isinstance(stored, dict) and stored.get("version") == VERSION else NONE


def known(node: Node) -> Correction:
    """The correction that ships for the selection's entry. Its `extra_models` add to none."""
    return _known().get(node.option.target_id, NONE)


def save(roster: Roster, data: GameData, node_id: str, correction: Correction) -> Roster:
    """Keep a correction with a selection; `NONE` forgets it."""
    carriers = {
        item: {"each": dict(by.each), "some": dict(by.some), "out_of": by.out_of}
        for item, by in correction.carriers.items()
    }
    fields = {**vars(correction), "carriers": carriers}
    kept = {name: value for name, value in fields.items() if value or value is False}
    return edits.set_extra(
        roster, data, node_id, KEY, {"version": VERSION, **kept} if kept else None
    )


@cache
def _known() -> dict[str, Correction]:
    text = files(__package__).joinpath("known.json").read_text(encoding="utf-8")
    return {entry_id: _read(stored) for entry_id, stored in json.loads(text).items()}


def _read(stored: dict[str, Any]) -> Correction:
    """Roster files can carry extras, so a value of the wrong shape is left out."""
    carriers = {
        item: Carriers(
            _numbers(by.get("each"), 1),
            _numbers(by.get("some"), 1),
            _numbers(by, 0).get("out_of", 0),
        )
        for item, by in _only(dict, stored.get("carriers")).items()
    }
    flags = _only(bool, stored)
    return Correction(
        _numbers(stored.get("extra_models"), -MOST),
        _only(str, stored.get("model_types")),
        carriers,
        flags.get("unique"),
        flags.get("apart"),
    )


def _only(kind: type, stored: object) -> dict[str, Any]:
    items = stored.items() if isinstance(stored, dict) else ()
    return {key: value for key, value in items if type(value) is kind}


def _numbers(stored: object, least: int) -> dict[str, int]:
    return {key: number for key, number in _only(int, stored).items() if least <= number <= MOST}

"""A roster: what a player chose, and nothing that can be worked out from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

Extras = Mapping[str, Any]
"""JSON values that a feature keeps with a roster, each under that feature's own key."""


@dataclass(frozen=True, slots=True)
class Selection:
    id: str
    entry_id: str
    """The links crossed from the catalogue's root and then the entry, joined by `::`."""
    name: str = ""
    """As last seen, to show it by if the data loses the entry."""
    number: int = 1
    """The total, not the amount for each parent: nine models with a rifle each hold nine."""
    group_id: str = ""
    selections: tuple[Selection, ...] = ()
    custom_name: str = ""
    notes: str = ""
    associations: tuple[tuple[str, str], ...] = ()
    """The id of an association, and the id of the selection it points at."""
    extras: Extras = field(default_factory=dict)

    def walk(self) -> Iterator[Selection]:
        yield self
        for child in self.selections:
            yield from child.walk()


@dataclass(frozen=True, slots=True)
class Force:
    id: str
    entry_id: str
    catalogue_id: str
    name: str = ""
    catalogue_name: str = ""
    selections: tuple[Selection, ...] = ()
    forces: tuple[Force, ...] = ()
    custom_name: str = ""
    notes: str = ""
    extras: Extras = field(default_factory=dict)
    slot_notes: tuple[tuple[str, str, str], ...] = ()
    """A slot's category id, and the player's own name and notes for it."""

    def walk(self) -> Iterator[Force]:
        yield self
        for child in self.forces:
            yield from child.walk()


@dataclass(frozen=True, slots=True)
class Roster:
    name: str
    system_id: str
    system_name: str = ""
    forces: tuple[Force, ...] = ()
    limits: Mapping[str, float] = field(default_factory=dict)
    """The most that may be spent, by cost type id."""
    notes: str = ""
    extras: Extras = field(default_factory=dict)

    def all_forces(self) -> Iterator[Force]:
        for force in self.forces:
            yield from force.walk()

    def all_selections(self) -> Iterator[Selection]:
        for force in self.all_forces():
            for selection in force.selections:
                yield from selection.walk()

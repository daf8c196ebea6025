"""The few shapes of constraint and modifier that a codex compiles to."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.catalogue.logic import Condition, Constraint, Gate, Modifier, Query, Repeat
from rules_engine.catalogue.model import Entry
from rules_engine.formats.codex.names import make_id

OWN = Query(shared=False)
"""Counts one link alone: a tank may carry the same gun in its hull and on its turret."""


def between(owner: str, least: int, most: int | None) -> tuple[Constraint, ...]:
    return tuple(
        Constraint(make_id(owner, kind), kind, value, OWN)
        for kind, value in (("min", least or None), ("max", most))
        if value is not None
    )


def in_army(child_id: str = "any") -> Query:
    return Query(scope="roster", child_id=child_id, child_selections=True, child_forces=True)


def inside(scope: str, child_id: str) -> Query:
    return Query(scope=scope, child_id=child_id, child_selections=True)


def army_limit(owner: str, most: int | None) -> tuple[Constraint, ...]:
    return (Constraint(make_id(owner, "army"), "max", most, in_army()),) if most else ()


def at_least(count: int, query: Query) -> tuple[Gate, ...]:
    return (Gate(Condition("atLeast", count, query)),)


def fewer_than(count: int, query: Query) -> tuple[Gate, ...]:
    return (Gate(Condition("lessThan", count, query)),)


def for_every(count: int, query: Query) -> tuple[Gate, ...]:
    return (Gate(repeats=(Repeat(count, query),)),)


def forbid(entry: Entry, gates: tuple[Gate, ...], reason: str) -> Entry:
    """The entry, barred while the gates hold. It stays on show, so the builder can say why."""
    bar_id = make_id(entry.id, "bar", str(len(entry.constraints)))
    return replace(
        entry,
        constraints=(*entry.constraints, Constraint(bar_id, "max", -1, OWN, reason)),
        modifiers=(*entry.modifiers, Modifier("set", bar_id, "0", gates)),
    )

"""The force organisation chart (R171): its limits, and how many slots each choice fills."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules_engine.roster import slots as data_slots
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.slots import Slot

STANDARD = {
    "hq": (1, 2),
    "troops": (2, 6),
    "elites": (0, 3),
    "fast attack": (0, 3),
    "heavy support": (0, 3),
}
_SPELLINGS = {"elite": "elites", "troop": "troops", "headquarters": "hq"}
_FREE = frozenset({"dedicated transport", "no slot", "no force org slot"})
_SHARE = re.compile(r"shares slot \(([1-9]\d?)\)")


def standard_name(role: str) -> str:
    name = role.strip().casefold()
    return _SPELLINGS.get(name, name)


def fills(top: Node) -> Fraction:
    """How much of its slot one choice takes, by the categories that its codex marks it with."""
    marks = [name.casefold() for name in top.category_names]
    if _FREE.intersection(marks):
        return Fraction(0)
    share = next(filter(None, map(_SHARE.fullmatch, marks)), None)
    return Fraction(2 if "two slots" in marks else 1, int(share[1]) if share else 1)


def filled(tops: Sequence[Node]) -> int:
    """Only units of one entry share a slot with each other."""
    taken = Counter[tuple[str, Fraction]]()
    for top in tops:
        taken[top.option.target_id, fills(top)] += top.number
    return sum(ceil(each * number) for (_, each), number in taken.items())


def slots(force: Node, *, own_detachments: bool) -> list[Slot]:
    """With `own_detachments`, a force that sets no limits is meant to have none."""
    if "playtest6 slots" not in force.cache:
        rows = data_slots.slots(force)
        if not own_detachments and not any(map(_sets_limits, rows)):
            rows = [_with_standard_limits(row) for row in _with_all_roles(force, rows)]
        force.cache["playtest6 slots"] = [_recounted(row, own_detachments) for row in rows]
    found: list[Slot] = force.cache["playtest6 slots"]
    return found


def _sets_limits(slot: Slot) -> bool:
    limited = bool(slot.bounds or slot.minimum) or slot.maximum is not None
    return limited and standard_name(slot.name) in STANDARD


def _with_all_roles(force: Node, rows: list[Slot]) -> list[Slot]:
    """A force that lists no slots takes every role, so it has a row for each."""
    if data_slots.chart(force):
        return rows
    others = {row.id: row for row in rows}
    roles = (
        c for c in force.option.faction.categories.values() if standard_name(c.name) in STANDARD
    )
    return [*[others.pop(role.id, Slot(role.id, role.name)) for role in roles], *others.values()]


def _with_standard_limits(slot: Slot) -> Slot:
    if slot.hidden or standard_name(slot.name) not in STANDARD:
        return slot
    least, most = STANDARD[standard_name(slot.name)]
    return replace(slot, minimum=least, maximum=most)


def _recounted(slot: Slot, own_detachments: bool) -> Slot:
    if standard_name(slot.name) in _FREE:
        return slot
    is_standard = not own_detachments and standard_name(slot.name) in STANDARD
    if is_standard or any(fills(top) != 1 for top in slot.selections):
        return replace(slot, count=filled(slot.selections))
    return slot


def with_problems(found: list[Problem], force: Node, rows: Sequence[Slot]) -> list[Problem]:
    """`found` with this chart's problems, in place of the data's wherever the two count apart."""
    listed = data_slots.chart(force)
    ours = {row.id: row for row in rows if row != listed.get(row.id)}
    kept = [
        problem
        for problem in found
        if not (problem.node_id == force.id and problem.category_id in ours)
        or not (problem.bound and problem.bound.is_local)
    ]
    return kept + [
        Problem("error", force.title, message, force.id, "force-organisation", category_id=row.id)
        for row in ours.values()
        for message in _breaches(force, row)
    ]


def _breaches(force: Node, slot: Slot) -> Iterator[str]:
    count = int(slot.count)
    name = f"{slot.name} in {force.title}" if len(force.tree.root.forces) > 1 else slot.name
    if count < slot.minimum and not slot.hidden:
        more = " more" if count else ""
        yield f"{name}: {count} of at least {slot.minimum}. Add {_gap(slot.minimum - count)}{more}."
    if slot.maximum is not None and count > slot.maximum:
        gap = count - slot.maximum
        large = next((top for top in slot.selections if fills(top) > 1), None)
        mend = f"Remove {_gap(gap)}."
        if large or any(0 < fills(top) < 1 for top in slot.selections):
            mend = f"Free {_gap(gap)} slot{'s' if gap > 1 else ''}"
            mend += f"; {large.title} fills two." if large else "."
        yield f"{name}: {count} of at most {slot.maximum}. {mend}"


def _gap(number: int) -> str:
    return "one" if number == 1 else str(number)

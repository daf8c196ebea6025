"""The Crusade chart: kinds of detachment, their slots and prime slots, and what unlocks them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from rules_engine.roster import bounds, slots
from rules_engine.roster.nodes import Node
from rules_engine.roster.slots import Slot
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.muster.lookup import contents, fielded, is_codex, keywords, plain, role

UNLOCKED = {
    "auxiliary detachment s": "Auxiliary",
    "apex detachment s": "Apex",
    "tank detachments": "Tank",
}
"""The cost types in which the data counts unlocked detachments, by plain name."""
_KINDS = re.compile(r"^(?:auxiliary|apex|allied|warlord)\b|\bprimary\b|\blord of war\b")
_OFFICER = re.compile(r"officer of the line (\d{1,2})")


@dataclass(frozen=True)
class Unlocks:
    """How many detachments of one kind a force holds, and how many its commanders unlock."""

    kind: str
    used: float
    available: float
    force: Node


def kind(force: Node) -> str:
    """`primary`, `auxiliary`, `apex`, `allied`, `warlord`, `lord of war`, or nothing."""
    found = _KINDS.search(plain(force.option.name))
    return found[0] if found else ""


def detachments(report: Report, *kinds: str) -> list[Node]:
    """The forces that hold units, as against the charts that hold those forces."""
    leaves = [force for force in report.evaluation.forces if not force.option.children]
    return [force for force in leaves if not kinds or kind(force) in kinds]


def units_in(report: Report, force: Node) -> list[Node]:
    return [top for top in fielded(report) if top.parent is force]


def is_prime(slot: Slot) -> bool:
    return slot.name.startswith("Prime ")


def role_slots(force: Node) -> list[Slot]:
    """The data lists every role in every detachment, most with room for none.

    A prime slot is one of its role's slots and holds no unit of its own, so it is no row.
    """
    rows = slots.slots(force)
    return [s for s in rows if s.selections or (s.maximum != 0 and not is_prime(s))]


def prime_slots(force: Node) -> list[Slot]:
    """Those in use, and those of a role that the detachment has room for."""
    roles = [f"Prime {slot.name}" for slot in role_slots(force)]
    return [
        _by_units(force, slot)
        for slot in slots.chart(force).values()
        if is_prime(slot)
        and (slot.count or (slot.maximum and any(name.startswith(slot.name) for name in roles)))
    ]


def _by_units(force: Node, slot: Slot) -> Slot:
    """The data counts a Special Assignment twice, and raises the limit to match."""
    units = sum(any(slot.id in node.categories for node in contents(top)) for top in force.children)
    surplus = max(int(slot.count) - units, 0)
    return replace(slot, count=units, maximum=max((slot.maximum or 0) - surplus, 0))


def prime_choice(top: Node) -> Node | None:
    """The option that puts a unit in a prime slot; its advantage is inside it."""
    return next((node for node in contents(top) if plain(node.option.name) == "prime unit"), None)


def unlocks(report: Report) -> list[Unlocks]:
    if is_codex(report):
        return _counted_unlocks(report)
    found = []
    for force in report.evaluation.root.forces:
        kinds = force.option.faction.cost_types
        for bound in bounds.of(force, "max") if force.option.children else ():
            cost = kinds.get(bound.constraint.query.field)
            if cost and (name := UNLOCKED.get(plain(cost.name))):
                found.append(Unlocks(name, bound.actual, max(bound.limit, 0), force))
    return found


def _counted_unlocks(report: Report) -> list[Unlocks]:
    """A codex's detachments stand side by side; High Command unlocks an Apex if one is taken."""
    root, units = report.evaluation.root, fielded(report)
    high = sum(role(top) == "high command" for top in units)
    command = sum(_officer_of_the_line(top) for top in units if role(top) == "command")
    apex, auxiliary = (len(detachments(report, name)) for name in ("apex", "auxiliary"))
    return [
        Unlocks("Auxiliary", auxiliary, command + max(high - apex, 0), root),
        Unlocks("Apex", apex, high, root),
    ]


def _officer_of_the_line(top: Node) -> int:
    names = (*keywords(top), *(plain(rule.name) for node in contents(top) for rule in node.rules))
    return max((int(found[1]) for name in names if (found := _OFFICER.match(name))), default=1)

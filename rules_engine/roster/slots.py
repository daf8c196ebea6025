"""A force's chart: its slots, their limits, and what fills them."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine.catalogue.model import Category, CategoryLink
from rules_engine.roster import bounds, fields, scopes
from rules_engine.roster.bounds import Bound
from rules_engine.roster.nodes import Node

UNSLOTTED = "Other"


@dataclass(frozen=True)
class Slot:
    """One row of a chart. `count` is as the data or the ruleset counts, not `len(selections)`."""

    id: str
    name: str
    selections: tuple[Node, ...] = ()
    """The force's top-level selections whose primary category this is."""
    count: float = 0
    minimum: int = 0
    maximum: int | None = None
    hidden: bool = False
    bounds: tuple[Bound, ...] = ()


def chart(force: Node) -> dict[str, Slot]:
    """Every slot that the force entry lists, hidden ones too, by category id."""
    found: dict[str, Slot] | None = force.cache.get("chart")
    if found is None:
        filling: dict[str | None, list[Node]] = {}
        for child in force.children:
            filling.setdefault(child.primary, []).append(child)
        found = force.cache["chart"] = {
            link.target_id: _slot(force, link, tuple(filling.get(link.target_id, ())))
            for link in force.option.category_links
        }
    return found


def slots(force: Node) -> list[Slot]:
    """The rows to show: the chart's visible or filled slots, then whatever fits none of them."""
    listed = chart(force)
    rows = [slot for slot in listed.values() if slot.selections or not slot.hidden]
    others: dict[str, list[Node]] = {}
    for child in force.children:
        if child.primary not in listed:
            others.setdefault(child.primary or "", []).append(child)
    for role, nodes in others.items():
        rows.append(Slot(role, nodes[0].role or UNSLOTTED, tuple(nodes), len(nodes)))
    return rows


def has_room_for(force: Node, role: str | None) -> bool:
    """Whether the chart has an open slot for a role. A force that lists no slots takes any."""
    listed = chart(force)
    if not listed or role is None or role not in force.option.faction.categories:
        return True
    return role in listed and not listed[role].hidden


def asks_for(force: Node, role: str | None) -> bool:
    """Whether an entry of this role can be compulsory in the force: only in a slot it lists."""
    listed = role in chart(force) or role not in force.option.faction.categories
    return listed and has_room_for(force, role)


def category_bounds(force: Node, category: Category) -> list[Bound]:
    """The limits that a category sets by itself, whether or not the chart lists it."""
    key = ("category bounds", category)
    if key not in force.cache:
        carrier = scopes.gather(force, category.id)
        force.cache[key] = bounds.of_category(carrier, category.constraints, category.modifiers)
    found: list[Bound] = force.cache[key]
    return found


def _slot(force: Node, link: CategoryLink, selections: tuple[Node, ...]) -> Slot:
    category = force.option.faction.categories.get(link.target_id) or Category(
        link.target_id, link.name
    )
    carrier = scopes.gather(force, category.id)
    modifiers = category.modifiers + link.modifiers
    own = bounds.of_category(carrier, link.constraints, modifiers)
    limits = [*own, *(category_bounds(force, category) if category.constraints else ())]
    hidden, name = link.hidden or category.hidden, category.name or link.name
    if modifiers:
        hidden = fields.as_flag(
            hidden, fields.passing([m for m in modifiers if m.field == "hidden"], carrier)
        )
        name = fields.as_text(
            name, fields.passing([m for m in modifiers if m.field == "name"], carrier)
        )
    local = [bound for bound in limits if bound.is_local]
    count = max((bound.actual for bound in local), default=len(selections))
    return Slot(
        category.id, name, selections, count, *bounds.local_range(local), hidden, tuple(own)
    )

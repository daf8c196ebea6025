"""Where a query looks, and what it finds there. Counts come from an index built once per node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_engine.catalogue.logic import Query
from rules_engine.roster.model import Selection

if TYPE_CHECKING:
    from rules_engine.roster.nodes import Node

_TYPE_SCOPES = {
    "unit": ("unit",),
    "model": ("model",),
    "upgrade": ("upgrade",),
    "model-or-unit": ("model", "unit"),
    "non-upgrade-entry": ("model", "unit", "mount", "crew"),
}
_TYPE_SCOPES |= {f"{scope}-self": types for scope, types in _TYPE_SCOPES.items()}


def anchor(carrier: Node, scope: str) -> Node | None:
    """The node that `scope` means, seen from `carrier`."""
    if scope == "parent":
        return carrier.parent
    if scope == "force" or scope == "primary-catalogue":
        return carrier.force
    if scope == "roster" or scope == "ancestor":
        return carrier.tree.root
    if scope == "self":
        return carrier
    if scope in _TYPE_SCOPES:
        return _nearest_of_type(carrier, _TYPE_SCOPES[scope], scope.endswith("-self"))
    if scope.startswith("root-entry"):
        return carrier.top
    if scope == "primary-category":
        return _slot_of(carrier)
    return _nearest_named(carrier, scope)


def _nearest_of_type(carrier: Node, types: tuple[str, ...], from_self: bool) -> Node | None:
    above = list(carrier.ancestors())
    order = (carrier, *above) if from_self else (*above, carrier)
    return next((n for n in order if n.kind == "selection" and n.option.type in types), None)


def _nearest_named(carrier: Node, scope: str) -> Node | None:
    node = carrier
    while node.parent is not None:
        option = node.option
        if scope in option.ids or scope in node.categories:
            return node
        if scope == "link" and len(option.layers) > 1:
            return node
        for group in option.groups:
            if scope == "group" or scope in group.ids:
                return node.parent.stand_in(group)
        node = node.parent
    return None


def _slot_of(carrier: Node) -> Node:
    if carrier.kind == "slot":
        return carrier
    role = carrier.top.primary
    return gather(carrier.force, role or "", primary_only=True)


def gather(force: Node, category_id: str, *, primary_only: bool = False) -> Node:
    """A node that holds a force's top-level selections of one category."""
    key = ("slot", category_id, primary_only)
    slot: Node | None = force.cache.get(key)
    if slot is None:
        option = force.option.faction.blank
        slot = force.cache[key] = type(force)(force.tree, "slot", option, force, force.source)
        slot.categories = (category_id,)
        slot.keys = frozenset((category_id, "category"))
        slot.children = [
            child
            for child in force.children
            if (child.primary == category_id if primary_only else category_id in child.keys)
        ]
    return slot


def selections(scope: Node, deep: bool, child_forces: bool) -> list[Node]:
    """The selections that a query over `scope` sees. The roster always sees all its forces."""
    if scope.forces and (child_forces or scope.kind == "roster"):
        found = list(selections(scope, deep, False)) if scope.children else []
        for force in scope.forces:
            found += selections(force, deep, True)
        return found
    if not deep:
        return scope.children
    return [inner for child in scope.children for inner in child.walk()]


def forces(scope: Node, child_forces: bool) -> list[Node]:
    if not (child_forces or scope.kind == "roster"):
        return scope.forces
    return [found for force in scope.forces for found in (force, *forces(force, True))]


def tally(scope: Node, deep: bool, child_forces: bool) -> dict[str, int]:
    """How many selections in `scope` match each key."""
    slot = deep + 2 * (bool(scope.forces) and (child_forces or scope.kind == "roster"))
    counts: dict[str, int] | None = scope.cache.get(slot)
    if counts is None:
        counts = scope.cache[slot] = {}
        get = counts.get
        for node in selections(scope, deep, child_forces):
            number = node.number
            for key in node.keys:
                counts[key] = get(key, 0) + number
    return counts


def count(scope: Node, query: Query, key: str) -> float:
    """The query's field over what matches `key` in `scope`, for one copy of `scope`."""
    if query.field == "selections":
        if not scope.children and not scope.forces:
            return 0
        found = tally(scope, query.child_selections, query.child_forces).get(key, 0)
        return found if scope.number == 1 else found / scope.copies
    if query.field == "associations":
        return sum(key in other.keys for other in attached(scope))
    memo = (query.field, key, query.child_selections, query.child_forces)
    value: float | None = scope.cache.get(memo)
    if value is None:
        if query.field == "forces":
            value = sum(key in force.keys for force in forces(scope, query.child_forces))
        else:
            value = _spent(scope, query, key) / scope.copies
        if not scope.tree.pricing:
            scope.cache[memo] = value
    return value


def _spent(scope: Node, query: Query, key: str) -> float:
    """The cost of what matches, with its contents, each thing counted once."""
    field = query.field.removeprefix("limit::")
    child_forces = query.child_forces or scope.kind == "roster"
    total = 0.0
    if key == "any" and scope.kind == "force":
        total += scope.costs.get(field, 0)
    pending = [*scope.children, *(scope.forces if child_forces else ())]
    while pending:
        node = pending.pop()
        if key in node.keys:
            total += node.total_costs.get(field, 0)
        elif node.kind == "force":
            pending += node.children + node.forces
        elif query.child_selections:
            pending += node.children
    return total


def limit(node: Node, field: str) -> float:
    """The roster's limit for a `limit::` field, or -1."""
    return node.tree.roster.limits.get(field.removeprefix("limit::"), -1)


def attached(node: Node) -> list[Node]:
    """The selections that `node` points at, and those that point at it."""
    root = node.tree.root
    index: dict[str, list[Node]] | None = root.cache.get("attached")
    if index is None:
        index = root.cache["attached"] = {}
        for holder in node.tree.nodes.values():
            if isinstance(holder.source, Selection):
                for _, target_id in holder.source.associations:
                    if target := node.tree.nodes.get(target_id):
                        index.setdefault(holder.id, []).append(target)
                        index.setdefault(target_id, []).append(holder)
    return index.get(node.id, [])

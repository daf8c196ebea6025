"""Finds every problem that the game data sees in a roster, in one pass over it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import get_args

from rules_engine.catalogue.options import Option
from rules_engine.roster import associations, bounds, fields, scopes, slots
from rules_engine.roster.arithmetic import TOLERANCE, figure
from rules_engine.roster.bounds import Bound
from rules_engine.roster.model import Force
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import (
    Problem,
    Severity,
    cost_name,
    describe,
    place_name,
    problem_at,
)
from rules_engine.roster.tree import Tree

_SEVERITIES: tuple[Severity, ...] = get_args(Severity)


def check(tree: Tree) -> list[Problem]:
    """Errors first, in roster order. Something broken is reported once, however many share it."""
    nodes = tree.root.walk()
    found = list(_cost_limits(tree, nodes))
    seen: set[tuple[object, ...]] = set()
    for node in nodes:
        broken = [bound for bound in _bounds(node) if bound.broken]
        for bound in broken:
            if not _follows_from(bound, broken) and (identity := _identity(bound)) not in seen:
                seen.add(identity)
                found.append(_breach(bound, node))
        if node.kind != "roster":
            found += _own_problems(node)
    for node in tree.circular:
        message = f"The price of {node.name} depends on itself in the data, so its base is used."
        found.append(problem_at(node, message, "circular"))
    unique = {(p.node_id, p.rule, p.message): p for p in found}
    return sorted(unique.values(), key=lambda problem: _SEVERITIES.index(problem.severity))


def _cost_limits(tree: Tree, nodes: list[Node]) -> Iterator[Problem]:
    spent = tree.root.total_costs
    for kind, limit in tree.roster.limits.items():
        over = spent.get(kind, 0) - limit
        if limit >= 0 and over > TOLERANCE:
            knows = next((n for n in nodes if kind in n.option.faction.cost_types), tree.root)
            unit = cost_name(knows, kind)
            unit = "point" if (unit, over) == ("points", 1) else unit
            message = f"{figure(over)} {unit} over the limit of {figure(limit)}."
            yield problem_at(tree.root, f"{message} Drop something or raise the limit.", kind)


def _bounds(node: Node) -> list[Bound]:
    """The limits on `node`, and on what it holds too little or too much of."""
    if node.kind == "roster":
        return _compulsory_forces(node)
    found = [] if _plainly_within(node) else bounds.of(node)
    if found and node.hidden:  # it is reported as not on offer, which says enough
        found = [bound for bound in found if not bound.is_minimum and bound.limit]
    contents = node.option.contents
    for option in contents.watched:
        if not node.taken(option):
            found += _unmet(node, option)
    if node.children:
        for group in {group: None for child in node.children for group in child.option.groups}:
            if group.constraints:
                carrier = node.stand_in(group)
                found += bounds.of(carrier, "max" if carrier.hidden else "")
    if node.kind == "force":
        found += _chart_bounds(node) + _compulsory_forces(node)
    return found


def _plainly_within(node: Node) -> bool:
    """A short cut for most selections: fixed limits in the parent, which hold however counted."""
    plain, parent = node.option.plain_range, node.parent
    if plain is None or parent is None or node.incoming or node.kind == "force":
        return False
    if parent.share(node.option) != parent.copies:
        return False
    least, most = plain
    if node.number < least * parent.copies:
        return False
    return (
        most is None
        or scopes.tally(parent, False, False)[node.option.target_id] <= most * parent.copies
    )


def _unmet(parent: Node, option: Option) -> list[Bound]:
    """Nothing can be asked of an option that is not on offer."""
    if parent.withholds(option):
        return []
    carrier = parent.stand_in(option)
    found = [bound for bound in bounds.of(carrier, "min") if bound.broken]
    if not found:
        return []
    offered = carrier.kind != "selection" or parent.kind != "force"
    return found if offered or slots.asks_for(parent, carrier.primary) else []


def _compulsory_forces(parent: Node) -> list[Bound]:
    if parent.kind == "roster":
        factions = dict.fromkeys(force.option.faction for force in parent.forces)
        kinds: Iterable[Option] = (option for faction in factions for option in faction.forces)
    else:
        kinds = parent.option.children
    present = {force.option.target_id for force in parent.forces}
    return [
        bound
        for option in kinds
        if option.may_be_compulsory and option.target_id not in present
        for bound in _unmet(parent, option)
        if bound.constraint.query.field == "forces"
    ]


def _chart_bounds(force: Node) -> list[Bound]:
    chart = slots.chart(force)
    found = [
        b for slot in chart.values() for b in slot.bounds if not (slot.hidden and b.is_minimum)
    ]
    held = scopes.tally(force, True, True)
    for category in force.option.faction.limited_categories:
        if category.id in held or any(limit.type == "min" for limit in category.constraints):
            listed = category.id in chart or category.id in held
            found += [
                bound
                for bound in slots.category_bounds(force, category)
                if listed or bound.scope.kind == "roster" or bound.constraint.query.child_selections
            ]
    return found


def _follows_from(bound: Bound, broken: list[Bound]) -> bool:
    """Whether a group is short only of what one of its members is short of."""
    group = bound.carrier.option
    members = [
        b for b in broken if b.is_minimum and b.is_local and group in b.carrier.option.groups
    ]
    return bool(members) and bound.is_minimum and bound.gap <= max(b.gap for b in members)


def _identity(bound: Bound) -> tuple[object, ...]:
    carrier = bound.carrier
    what = carrier.categories if carrier.kind == "slot" else carrier.option.target_id
    alike = carrier.kind == "force" or carrier.option.shares(bound.constraint)
    route = "" if alike else carrier.option.key
    return bound.scope, what, route, bound.constraint.id, bound.constraint.type


def _breach(bound: Bound, node: Node) -> Problem:
    carrier = bound.carrier
    place, key, category = node, carrier.option.key, ""
    if carrier.kind == "slot":
        key, category = "", carrier.categories[0]
    elif carrier is node and node.parent and node.parent.kind == "selection":
        place = node.parent
    elif carrier is node:
        key = ""
    where = place_name(place)
    return Problem(
        "error", where, describe(bound), place.id, bound.constraint.id, key, category, bound
    )


def _own_problems(node: Node) -> Iterator[Problem]:
    option, parent = node.option, node.parent
    assert parent is not None
    if isinstance(node.source, Force) and node.source.catalogue_id not in node.tree.data.headers:
        name = node.source.catalogue_name or node.source.catalogue_id
        yield problem_at(
            node, f"The catalogue {name} is not in this game data. Import it.", "missing"
        )
    if option.missing:
        if not parent.missing or parent.kind != "selection":
            message = (
                f"{node.name} is not in this game data and costs nothing. Remove or replace it."
            )
            yield problem_at(node, message, "missing")
        return
    if node.hidden:
        message = f"{node.name} is not on offer with your other choices. Remove it, or change them."
        yield problem_at(node, message, "hidden", "warning" if node.kind == "force" else "error")
    elif parent.kind == "force" and not slots.has_room_for(parent, node.primary):
        message = f"{parent.name} has no {node.role} slot. Move {node.name} or remove it."
        yield problem_at(node, message, "hidden")
    if option.has_messages or node.incoming:
        yield from _messages(node, node)
    for group in option.contents.speaking_groups:
        if group.has_messages and not node.stand_in(group).hidden:
            yield from _messages(node.stand_in(group), node)
    if option.associations:
        yield from _associations(node)


def _messages(carrier: Node, place: Node) -> Iterator[Problem]:
    for severity in _SEVERITIES:
        for modifier, _ in fields.active(carrier, severity):
            message = modifier.value.replace("{this}", carrier.name).strip()
            yield problem_at(place, message, severity, severity)


def _associations(node: Node) -> Iterator[Problem]:
    for kind in node.option.associations:
        chosen = associations.targets(node, kind.id)
        allowed = associations.candidates(node, kind)
        if len(chosen) < kind.minimum:
            message = f"{kind.name}: {len(chosen)} of at least {kind.minimum}. Choose who has it."
            yield problem_at(node, message, kind.id)
        elif kind.maximum is not None and len(chosen) > kind.maximum:
            message = f"{kind.name}: {len(chosen)} of at most {kind.maximum}. Choose fewer."
            yield problem_at(node, message, kind.id)
        for other in chosen:
            if other not in allowed:
                yield problem_at(
                    node, f"{kind.name}: {other.title} cannot have it. Choose another.", kind.id
                )

"""An army holds each special character once (R171), whichever detachment or member has it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, problem_at
from rules_engine.roster.units import Unit


def repeated(units: Sequence[Unit], reported: Sequence[Problem]) -> Iterator[Problem]:
    """Characters are told apart by name, since each catalogue gives the same one its own id."""
    copies: dict[str, list[tuple[str, Node]]] = {}
    for unit in units:
        for name, node, number in _characters(unit):
            copies.setdefault(name.casefold(), []).extend([(name, node)] * number)
    over_limit = {
        problem.bound.carrier.option.target_id
        for problem in reported
        if problem.bound and not problem.bound.is_minimum and problem.bound.carrier.kind != "slot"
    }
    for found in copies.values():
        if len(found) > 1 and over_limit.isdisjoint(node.option.target_id for _, node in found):
            name, node = found[-1]
            spare = "one" if len(found) == 2 else len(found) - 1
            message = f"{name} is a special character: {len(found)} of at most 1. Remove {spare}."
            yield problem_at(node, message, "special-characters")


def _characters(unit: Unit) -> list[tuple[str, Node, int]]:
    """The unit itself, or the named models in it where it is a squad that one of them joined."""
    if not unit.unique:
        return []
    whole = [(unit.name, unit.node, unit.node.number if unit.node is unit.node.top else 1)]
    if _is_marked(unit.node) or unit.model_count == 1:
        return whole
    inside = {node.id: node for node in unit.node.walk()}
    named = [
        (group.name, node, group.count)
        for group in unit.models
        if (node := inside.get(group.node_id)) and group.count == 1
        if _is_marked(node)
        or any("unique" in (p.get("Unit Type", "Type") or "").casefold() for p in group.profiles)
    ]
    return named or whole


def _is_marked(node: Node) -> bool:
    return any(name.casefold() == "unique" for name in node.category_names)

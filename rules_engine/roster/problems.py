"""What can be wrong with a roster, and how to say it to a player."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from rules_engine.roster import scopes
from rules_engine.roster.arithmetic import figure
from rules_engine.roster.bounds import Bound
from rules_engine.roster.nodes import Node

Severity = Literal["error", "warning", "info"]


@dataclass(frozen=True)
class Problem:
    """Only an `error` makes a roster illegal."""

    severity: Severity
    where: str
    """The name of the unit, force or roster that it is about."""
    message: str
    node_id: str = ""
    """The selection or force at which to mend it; empty for the whole roster."""
    rule: str = ""
    """A constraint's id, a cost type's id, or a word such as `hidden` or `missing`."""
    option_key: str = ""
    """The option or group of `node_id` that is short or over."""
    category_id: str = ""
    """The slot or other category that is short or over."""
    bound: Bound | None = None


def problem_at(node: Node, message: str, rule: str, severity: Severity = "error") -> Problem:
    return Problem(severity, place_name(node), message, node.id, rule)


def place_name(node: Node) -> str:
    return node.top.title if node.kind == "selection" else node.title


def cost_name(node: Node, cost_type_id: str) -> str:
    if cost_type_id == node.tree.points_id:
        return "points"
    kind = node.option.faction.cost_types.get(cost_type_id)
    return kind.name if kind else cost_type_id


def subject(bound: Bound) -> str:
    """What a bound counts, and where if that is not plain: `Meltagun in the army`."""
    carrier, scope = bound.carrier, bound.scope
    if carrier.kind == "slot":
        category = carrier.option.faction.categories.get(carrier.categories[0])
        name = category.name if category else "This slot"
    else:
        name = carrier.name.rstrip(":. ") or "Options"
    several = len(carrier.tree.root.forces) > 1 or carrier.force.parent is not carrier.tree.root
    if scope.kind == "roster":
        return f"{name} in the army"
    if scope.kind == "force" and scope is not carrier and (several or carrier.parent is not scope):
        return f"{name} in {scope.title}" if several else f"{name} in the army"
    holder = scope.parent if scope is carrier else scope
    if holder and holder.kind == "selection" and (holder is not holder.top or not bound.is_local):
        return f"{name} ({holder.title})"
    return name


def describe(bound: Bound) -> str:
    """A broken bound: what it is, how far off, and how to mend it."""
    if bound.constraint.message:
        return _own_message(bound)
    field = bound.constraint.query.field.removeprefix("limit::")
    actual, limit = figure(round(bound.actual, 2)), figure(round(bound.limit, 2))
    side = "at least" if bound.is_minimum else "at most"
    if bound.constraint.query.percent:
        limit += f" ({figure(bound.constraint.value)}%)"
    if field not in ("selections", "forces", "associations"):
        off = figure(round(abs(bound.actual - bound.limit), 2))
        mend = f"Spend {off} more." if bound.is_minimum else f"Drop {off}."
        unit = cost_name(bound.carrier, field)
        return f"{subject(bound)}: {actual} {unit} of {side} {limit}. {mend}"
    gap = abs(bound.gap)
    number = "one" if gap == 1 else str(gap)
    if not bound.is_minimum:
        if bound.limit == 0:
            return f"{subject(bound)}: not allowed with your other choices. Remove {number}."
        return f"{subject(bound)}: {actual} of at most {limit}. Remove {number}."
    verb = "Choose" if bound.carrier.kind == "group" else "Add"
    more = " more" if bound.actual else ""
    return f"{subject(bound)}: {actual} of at least {limit}. {verb} {number}{more}."


def _own_message(bound: Bound) -> str:
    query = bound.constraint.query
    values = {
        "value": figure(bound.constraint.value if query.percent else bound.limit),
        "total": figure(bound.limit),
        "current": figure(bound.actual),
        "difference": figure(abs(bound.actual - bound.limit)),
        "of": bound.carrier.name,
        "field": cost_name(bound.carrier, query.field),
        "scope": bound.scope.name,
        "%": "%" if query.percent else "",
    }

    def fill(match: re.Match[str]) -> str:
        if match[1] in values:
            return values[match[1]]
        named = scopes.anchor(bound.carrier, match[1])
        return named.name if named else match[0]

    return re.sub(r"\{([^{}]+)\}", fill, bound.constraint.message)

"""A constraint measured against the roster: how many there are, and how many there may be."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from rules_engine.catalogue.logic import Constraint, Modifier
from rules_engine.roster import fields, scopes
from rules_engine.roster.arithmetic import TOLERANCE
from rules_engine.roster.nodes import Node


@dataclass(slots=True)
class Bound:
    constraint: Constraint
    carrier: Node
    scope: Node
    actual: float
    limit: float

    @property
    def is_minimum(self) -> bool:
        return self.constraint.type == "min"

    @property
    def counts_selections(self) -> bool:
        return self.constraint.query.field == "selections" and not self.constraint.query.percent

    @property
    def is_local(self) -> bool:
        """Whether it is a plain count within the carrier's own parent."""
        carrier = self.carrier
        near = self.scope is carrier.parent or (self.scope is carrier and carrier.kind == "group")
        return near and self.counts_selections

    @property
    def broken(self) -> bool:
        if self.is_minimum:
            return self.actual < self.limit - TOLERANCE
        return self.actual > self.limit + TOLERANCE

    @property
    def gap(self) -> int:
        """How many whole ones are still needed to reach a minimum, or still fit under a maximum."""
        if self.is_minimum:
            return math.ceil(self.limit - self.actual - TOLERANCE)
        return math.floor(self.limit - self.actual + TOLERANCE)


def of(carrier: Node, kind: str = "", *, local: bool = False) -> list[Bound]:
    """The limits in force on an entry, group or force: all, or just the `min` or `max` ones.

    With `local`, those that cannot be a count in its own parent are not worked out.
    """
    option = carrier.option
    found = []
    for constraint in option.constraints:
        if kind and constraint.type != kind:
            continue
        query = constraint.query
        if local and (query.field != "selections" or query.scope == "roster"):
            continue
        limit = constraint.value
        if constraint.id in option.modifiers or carrier.incoming:
            limit = fields.as_number(limit, fields.active(carrier, constraint.id))
        key = option.target_id if option.shares(constraint) else option.own_key
        if bound := _measure(constraint, carrier, key, limit):
            found.append(bound)
    return found


def of_category(
    slot: Node, constraints: Iterable[Constraint], modifiers: tuple[Modifier, ...]
) -> list[Bound]:
    """The limits that a category, or a force's link to it, sets in the force of `slot`."""
    found = []
    for constraint in constraints:
        changes = fields.passing([m for m in modifiers if m.field == constraint.id], slot)
        limit = fields.as_number(constraint.value, changes)
        if bound := _measure(constraint, slot, slot.categories[0], limit):
            found.append(bound)
    return found


def _measure(constraint: Constraint, carrier: Node, key: str, limit: float) -> Bound | None:
    query = constraint.query
    if limit == -1 and not constraint.negative:
        return None
    scope = scopes.anchor(carrier, query.scope)
    if scope is None:
        return None
    if query.field == "selections":
        limit = max(limit, 0)
    if carrier.kind == "force" and query.field != "forces":
        actual = _in_forces(carrier, scope, constraint)
    elif scope is not carrier or carrier.kind != "selection":
        actual = scopes.count(scope, query, "any" if scope is carrier else key)
        if scope.number > 1 and scope is carrier.parent:
            actual *= scope.copies / scope.share(carrier.option)
    elif not carrier.number:
        return None
    elif query.field in ("selections", "associations"):
        own = query.field == "selections"
        actual = carrier.amount if own else scopes.count(carrier, query, query.child_id)
    else:
        actual = carrier.total_costs.get(query.field, 0) / carrier.number
    if query.percent:
        if query.field.startswith("limit::"):
            whole = scopes.limit(carrier, query.field)
        else:
            whole = scopes.count(scope, query, "any")
        if whole < 0:
            return None
        limit = whole * limit / 100
    return Bound(constraint, carrier, scope, actual, limit)


def _in_forces(force: Node, scope: Node, constraint: Constraint) -> float:
    """A force's limit covers everything in it, and in the others of its kind within the scope."""
    kind = force.option.target_id
    alike = [force] if scope is force else [f for f in scopes.forces(scope, True) if kind in f.keys]
    return sum(scopes.count(each, constraint.query, "any") for each in alike)


def needed(carrier: Node, *, local: bool = True) -> int:
    """How many more its minimums ask for; with `local`, only those of its own parent."""
    if not carrier.option.may_be_compulsory:
        return 0
    minimums = of(carrier, "min")
    gaps = [b.gap for b in minimums if b.is_local or (not local and _is_plain_count(b))]
    return max([0, *gaps])


def _is_plain_count(bound: Bound) -> bool:
    field = "forces" if bound.carrier.kind == "force" else "selections"
    return bound.constraint.query.field == field and not bound.constraint.query.percent


def local_range(bounds: Iterable[Bound]) -> tuple[int, int | None]:
    """The least and the most that one parent may hold."""
    local = [bound for bound in bounds if bound.is_local]
    least = max((math.ceil(b.limit - TOLERANCE) for b in local if b.is_minimum), default=0)
    most = min((math.floor(b.limit + TOLERANCE) for b in local if not b.is_minimum), default=None)
    return least, most

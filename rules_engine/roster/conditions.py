"""Whether conditions hold, and how many times a modifier therefore applies."""

from __future__ import annotations

import math
import operator
from bisect import bisect_left
from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING

from rules_engine.catalogue.logic import (
    Condition,
    ConditionGroup,
    Gate,
    LocalGroup,
    Modifier,
    Query,
    Repeat,
)
from rules_engine.roster import scopes
from rules_engine.roster.arithmetic import OPERATIONS, TOLERANCE

if TYPE_CHECKING:
    from rules_engine.roster.nodes import Node

Test = Condition | ConditionGroup | LocalGroup

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
    "greater": operator.gt,
    "greaterOrEqual": operator.ge,
    "less": operator.lt,
    "lessOrEqual": operator.le,
    "equal": operator.eq,
    "notEqual": operator.ne,
}
_ARITHMETIC = {
    "add": OPERATIONS["increment"],
    "subtract": OPERATIONS["decrement"],
    "min": OPERATIONS["ceil"],
    "max": OPERATIONS["floor"],
    **{name: OPERATIONS[name] for name in ("multiply", "divide", "modulo", "power")},
}


def times(modifier: Modifier, carrier: Node) -> int:
    """How often a modifier applies: 0 if its conditions fail."""
    result = 1
    for gate in modifier.gates:
        if gate.force_wide:
            known = carrier.force.cache
            count = known.get(gate)
            if count is None:
                count = known[gate] = _gate(gate, carrier)
            result *= count
        else:
            result *= _gate(gate, carrier)
        if not result:
            return 0
    return result


def _gate(gate: Gate, carrier: Node) -> int:
    if gate.when is not None and not holds(gate.when, carrier):
        return 0
    if not gate.repeats:
        return 1
    return sum(_repeats(repeat, carrier) for repeat in gate.repeats)


def _repeats(repeat: Repeat | LocalGroup, carrier: Node) -> int:
    if isinstance(repeat, LocalGroup):
        return _matches(repeat, carrier) * repeat.repeats
    found, step = _measure(repeat.query, repeat.value, carrier)
    if step <= 0:
        return 0
    ratio = found / step
    whole = math.ceil(ratio - TOLERANCE) if repeat.round_up else math.floor(ratio + TOLERANCE)
    return max(0, whole * repeat.repeats)


def holds(test: Test, node: Node, origin: Node | None = None) -> bool:
    """Inside a local group or an association, `node` is the candidate and `origin` the carrier."""
    if type(test) is Condition:
        kind = test.type
        if origin is not None and test.from_self:
            node = origin
        if compare := _COMPARISONS.get(kind):
            return compare(*_measure(test.query, test.value, node))
        if kind == "instanceOf":
            return _is_instance(test.query, node)
        if kind == "notInstanceOf":
            return not _is_instance(test.query, node)
        if kind == "before":
            return origin is not None and node.order < origin.order
        return kind == "always"
    if isinstance(test, ConditionGroup):
        return _group_holds(test, node, origin)
    assert isinstance(test, LocalGroup)
    compare = _COMPARISONS.get(test.type)
    return compare is not None and compare(_matches(test, node), test.value)


def _group_holds(group: ConditionGroup, node: Node, origin: Node | None) -> bool:
    kind = group.type
    if kind == "and" or kind == "not":
        for member in group.members:
            if not holds(member, node, origin):
                return kind == "not"
        return kind == "and"
    if kind == "or":
        for member in group.members:
            if holds(member, node, origin):
                return True
        return not group.members
    if kind == "count":
        passed = sum(holds(member, node, origin) for member in group.members)
        return (group.minimum or 0) <= passed and (group.maximum is None or passed <= group.maximum)
    if kind in _COMPARISONS and len(group.members) >= 2:
        first, second = (_number(member, node) for member in group.members[:2])
        return _COMPARISONS[kind](first, second)
    return kind in _ARITHMETIC and _number(group, node) != 0


def _number(test: Test, node: Node) -> float:
    if isinstance(test, Condition):
        if test.type == "always":
            return test.value
        return _measure(test.query, test.value, node)[0]
    if isinstance(test, LocalGroup):
        return _matches(test, node)
    if test.type in _ARITHMETIC and test.members:
        return reduce(_ARITHMETIC[test.type], (_number(member, node) for member in test.members))
    return test.type not in _ARITHMETIC and holds(test, node)


def _measure(query: Query, value: float, carrier: Node) -> tuple[float, float]:
    """What the query counts, and `value` as a number of the same things."""
    plain = query.field == "selections"
    if not plain and query.field.startswith("limit::"):
        return scopes.limit(carrier, query.field), value
    key = query.child_id if query.child_id != "self" else carrier.option.target_id
    if query.shared:
        key = carrier.option.faction.link_targets.get(key, key)
    if query.scope == "ancestor":
        return max((scopes.count(n, query, key) for n in carrier.ancestors()), default=0), value
    scope = scopes.anchor(carrier, query.scope)
    if scope is None:
        return 0, value
    found = scopes.count(scope, query, key)
    if query.percent:
        whole = scopes.count(scope, query, "any")
        return (round(100 * found / whole, 6) if whole else 0), value
    return (found if plain else round(found, 6)), value


def _is_instance(query: Query, carrier: Node) -> bool:
    key = query.child_id
    if query.scope == "ancestor":
        node: Node | None = carrier
        while node is not None and key not in node.keys:
            node = node.parent
        return node is not None
    scope = scopes.anchor(carrier, query.scope)
    return scope is not None and key in scope.keys


def _matches(group: LocalGroup, carrier: Node) -> int:
    """How many selections pass a local group's tests.

    Only `before` depends on the carrier as a rule, so the rest is worked out once for the scope.
    """
    query = group.query
    scope = scopes.anchor(carrier, query.scope)
    if scope is None:
        return 0
    tests = group.tests.members
    shared = [
        t for t in tests if isinstance(t, Condition) and t.type != "before" and not t.from_self
    ]
    own = [test for test in tests if not any(test is other for other in shared)]
    memo = (query, *shared)
    if memo not in scope.cache:
        scope.cache[memo] = [
            candidate
            for candidate in scopes.selections(scope, query.child_selections, query.child_forces)
            if query.child_id in candidate.keys and all(holds(test, candidate) for test in shared)
        ]
    candidates: list[Node] = scope.cache[memo]
    if len(own) == 1 and isinstance(own[0], Condition) and own[0].type == "before":
        return bisect_left(candidates, carrier.order, key=lambda node: node.order)
    return sum(all(holds(test, node, carrier) for test in own) for node in candidates)

"""What nodes cost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_engine.roster import fields

if TYPE_CHECKING:
    from rules_engine.roster.nodes import Node

Costs = dict[str, float]

_LONGEST_CHAIN = 20


def tidy(value: float) -> float:
    """Without the dust of binary fractions, and whole numbers as `int`."""
    value = round(value, 6)
    return int(value) if value == int(value) else value


def each(node: Node) -> Costs:
    """The price of one, after modifiers. Prices that depend on each other stay unmodified."""
    option = node.option
    known = option.faction.cost_types
    base = option.prices
    for category in option.faction.priced_categories:
        if category.id in node.categories:
            base = {**base, **{kind: base.get(kind, 0) + price for kind, price in category.costs}}
    changed = option.modified_costs
    if node.incoming:
        changed += tuple(m.field for m, _ in node.incoming if m.field in known)
    if not changed:
        return base
    tree = node.tree
    if node in tree.pricing:
        loop = tree.pricing[tree.pricing.index(node) :]
        if len(loop) > 1:  # a price may well look at a total that includes itself
            tree.circular.update(dict.fromkeys(loop))
        return base
    if len(tree.pricing) > _LONGEST_CHAIN:
        tree.circular.update(dict.fromkeys(tree.pricing))
    if node in tree.circular:
        return base
    tree.pricing.append(node)
    try:
        modified = {k: fields.as_number(base.get(k, 0), fields.active(node, k)) for k in changed}
    finally:
        tree.pricing.pop()
    if node in tree.circular:
        return base
    return {kind: price for kind, price in {**base, **modified}.items() if price}


def own(node: Node) -> Costs:
    costs: Costs | None = node.cache.get("costs")
    if costs is None:
        costs = each(node) if node.kind in ("selection", "force") else {}
        if node.number != 1:
            costs = {kind: price * node.number for kind, price in costs.items()}
        if node not in node.tree.pricing:
            node.cache["costs"] = costs
    return costs


def total(node: Node) -> Costs:
    if not node.children and not node.forces:
        return own(node)
    costs: Costs | None = node.cache.get("total")
    if costs is None:
        costs = dict(own(node))
        for child in (*node.children, *node.forces):
            for kind, price in total(child).items():
                costs[kind] = costs.get(kind, 0) + price
        if not node.tree.pricing:
            node.cache["total"] = costs
    return costs

"""Selections that point at other selections, as the data allows."""

from __future__ import annotations

from rules_engine.catalogue.model import Association
from rules_engine.roster import scopes
from rules_engine.roster.conditions import holds
from rules_engine.roster.model import Selection
from rules_engine.roster.nodes import Node


def candidates(node: Node, association: Association) -> list[Node]:
    """What `node` may point at."""
    query = association.query
    scope = scopes.anchor(node, query.scope)
    if scope is None:
        return []
    return [
        other
        for other in scopes.selections(scope, query.child_selections, query.child_forces)
        if other is not node
        and query.child_id in other.keys
        and (association.when is None or holds(association.when, other, node))
    ]


def targets(node: Node, association_id: str) -> list[Node]:
    """What `node` points at."""
    if not isinstance(node.source, Selection):
        return []
    chosen = [to for kind, to in node.source.associations if kind == association_id]
    return [node.tree.nodes[to] for to in chosen if to in node.tree.nodes]

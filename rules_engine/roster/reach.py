"""Settles what nodes do to each other: categories, and modifiers with `scope` or `affects`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules_engine.catalogue.logic import Affects, Modifier
from rules_engine.roster import fields, scopes

if TYPE_CHECKING:
    from rules_engine.roster.nodes import Node

_PASSES = 5


def settle(nodes: list[Node]) -> None:
    """Categories come first, since conditions and filters test them; they may take a few passes.

    Where they never settle, as with "remove X if it has X", whatever applied once stays applied.
    """
    _forget(nodes)
    ever: dict[Node, dict[Modifier, int]] = {}
    for _ in range(_PASSES):
        _deliver(nodes)
        changes = {
            node: fields.active(node, "category")
            for node in nodes
            if node.incoming
            or "category" in node.option.modifiers
            or node.keys is not node.option.keys
        }
        moved = [
            fields.set_categories(n, found) for n, found in changes.items() if n.kind != "roster"
        ]
        if not any(moved):
            return
        for node, found in changes.items():
            ever.setdefault(node, {}).update(found)
        _forget(nodes)
    for node, applied in ever.items():
        fields.set_categories(node, list(applied.items()))
    _deliver(nodes)


def categorise(node: Node) -> None:
    """Apply a new node's own category modifiers, until the whole tree is settled again."""
    if "category" in node.option.modifiers:
        changed = fields.set_categories(node, fields.active(node, "category"))
        if changed:
            node.tree.touch(node)


def _forget(nodes: list[Node]) -> None:
    for node in nodes:
        node.cache.clear()


def _deliver(nodes: list[Node]) -> None:
    inside = set(nodes)
    for node in nodes:
        if node.incoming:
            node.incoming = []
    for modifier, carrier in _reaching(nodes):
        for target in _targets(modifier, carrier):
            if target in inside:
                target.incoming.append((modifier, carrier))


def _reaching(nodes: list[Node]) -> Iterator[tuple[Modifier, Node]]:
    for node in nodes:
        for modifier in node.option.reaching:
            yield modifier, node
        if node.kind != "roster":
            for group in node.option.contents.speaking_groups:
                for modifier in group.reaching:
                    yield modifier, node.stand_in(group)


def _targets(modifier: Modifier, carrier: Node) -> list[Node]:
    affects = modifier.affects
    anchor = scopes.anchor(carrier, modifier.scope)
    if affects is None or anchor is None:
        return []
    key = ("targets", affects)
    if key not in anchor.cache:
        found = _candidates(anchor, affects)
        anchor.cache[key] = [node for node in found if node.keys.issuperset(affects.filters)]
    targets: list[Node] = anchor.cache[key]
    return targets


def _candidates(anchor: Node, affects: Affects) -> list[Node]:
    found = [anchor] if affects.anchor else []
    starts = [anchor]
    if affects.associations or affects.group:
        starts = scopes.attached(anchor)
        if affects.group:
            starts = [*starts, *(far for near in starts for far in scopes.attached(near))]
        found += starts
    for start in starts:
        forces = scopes.forces(start, affects.recursive) if affects.forces else []
        found += forces
        if affects.entries:
            for holder in (start, *forces):
                found += [
                    node
                    for child in holder.children
                    for node in (child.walk() if affects.recursive else (child,))
                ]
    return list(dict.fromkeys(found))

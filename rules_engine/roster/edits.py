"""Every change a player can make: each a pure function from a roster to a roster.

An edit may leave the roster illegal. It raises `RefusedEdit` only if it names something that is
not there. Those that make something also return its id. Options are named by `Option.key`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rules_engine import limits
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.options import Option
from rules_engine.errors import RefusedEdit
from rules_engine.roster import defaults, swaps
from rules_engine.roster.model import Extras, Force, Roster, Selection
from rules_engine.roster.nodes import Node
from rules_engine.roster.tree import Tree


def new_roster(data: GameData, name: str, points: float | None = None) -> Roster:
    """An empty roster with the game's default limits, and `points` if given."""
    kinds = data.system.cost_types
    caps = {kind.id: kind.default_limit for kind in kinds if kind.default_limit is not None}
    if points is not None and data.points_type:
        caps[data.points_type.id] = points
    return Roster(name, data.id, data.name, limits=caps)


def set_limit(roster: Roster, cost_type_id: str, value: float | None) -> Roster:
    """None or a negative value lifts the limit."""
    caps = {kind: cap for kind, cap in roster.limits.items() if kind != cost_type_id}
    return replace(
        roster, limits=caps if value is None or value < 0 else {**caps, cost_type_id: value}
    )


def add_force(
    roster: Roster, data: GameData, entry_id: str, catalogue_id: str, parent_id: str = ""
) -> tuple[Roster, str]:
    """A force with its compulsory selections and child forces, at the top or inside another."""
    if catalogue_id not in data.headers:
        raise RefusedEdit(f"{data.name} has no such faction.")
    with _editing(roster, data) as tree:
        parent = tree.node(parent_id) if parent_id else tree.root
        option = tree.force_option(parent, data.faction(catalogue_id), entry_id)
        if option is None or parent.kind == "selection":
            raise RefusedEdit("That kind of force is not on offer here.")
        node = defaults.create(parent, option)
    return tree.freeze(), node.id


def select(roster: Roster, data: GameData, parent_id: str, key: str) -> tuple[Roster, str]:
    """One more of an option, with its defaults. Nothing else makes way for it."""
    with _editing(roster, data) as tree:
        parent = tree.node(parent_id)
        option = _option(parent, key)
        defaults.grow(parent, option, 1)
        node = parent.taken(option)[-1 if defaults.stands_alone(parent, option) else 0]
    return tree.freeze(), node.id


def set_amount(roster: Roster, data: GameData, parent_id: str, key: str, amount: int) -> Roster:
    """How many of an option each copy of the parent has, as a builder's control sets it.

    In a full group the new ones replace others, the default first, so a choice of one is a swap.
    A group that falls below its minimum gets its default back. A group's key with 0 empties it.
    """
    _check_amount(amount)
    with _editing(roster, data) as tree:
        parent = tree.node(parent_id)
        group = parent.option.contents.get(key)
        option = group if group and group.is_group and not amount else _option(parent, key)
        change = amount - sum(node.amount for node in parent.taken(option))
        if change > 0:
            defaults.grow(parent, option, change)
        else:
            defaults.shrink(parent, option, -change)
        swaps.rebalance(parent, option, change)
    return tree.freeze()


def set_count(
    roster: Roster, data: GameData, selection_id: str, amount: int, *, swap: bool = False
) -> Roster:
    """How many are in one stack, for each copy of its parent; 0 removes it.

    With `swap`, its group makes way or fills up as in `set_amount`.
    """
    _check_amount(amount)
    with _editing(roster, data) as tree:
        node, parent = _selection(tree, selection_id)
        change = amount - node.amount
        if amount:
            tree.renumber(node, amount * parent.share(node.option))
        else:
            tree.remove(node)
        if swap:
            swaps.rebalance(parent, node.option, change)
    return tree.freeze()


def deselect(roster: Roster, data: GameData, selection_id: str) -> Roster:
    """One fewer of a selection, for each copy of its parent."""
    node, _ = _selection(Tree(roster, data), selection_id)
    return set_count(roster, data, selection_id, node.amount - 1)


def remove(roster: Roster, data: GameData, node_id: str) -> Roster:
    """Remove a selection or a force with all that it holds."""
    with _editing(roster, data) as tree:
        tree.remove(tree.node(node_id))
    return tree.freeze()


def duplicate(roster: Roster, data: GameData, node_id: str) -> tuple[Roster, str]:
    """A copy of a selection or a force, placed right after it."""
    with _editing(roster, data) as tree:
        copy = _copy_beside(tree.node(node_id))
    return tree.freeze(), copy.id


def split(roster: Roster, data: GameData, selection_id: str) -> tuple[Roster, str]:
    """Take one off a stack as a selection of its own, so that it can be equipped differently."""
    with _editing(roster, data) as tree:
        node, parent = _selection(tree, selection_id)
        if node.amount < 2:
            raise RefusedEdit(f"There is only one {node.name} here.")
        copy = _copy_beside(node)
        tree.renumber(copy, parent.share(node.option))
        tree.renumber(node, node.number - parent.share(node.option))
    return tree.freeze(), copy.id


def move(roster: Roster, data: GameData, node_id: str, before_id: str = "") -> Roster:
    """Put a selection or force in front of one of its siblings, or last."""
    tree = Tree(roster, data)
    node = tree.node(node_id)
    siblings = _siblings(node)
    if before_id and tree.node(before_id) not in siblings:
        raise RefusedEdit(f"{node.title} can only move among its neighbours.")
    if before_id != node_id:
        siblings.remove(node)
        siblings.insert(siblings.index(tree.node(before_id)) if before_id else len(siblings), node)
    return tree.freeze()


def transfer(roster: Roster, data: GameData, selection_id: str, force_id: str) -> Roster:
    """Move a top-level selection to another force of the same faction."""
    with _editing(roster, data) as tree:
        node, parent = _selection(tree, selection_id)
        force = tree.node(force_id)
        alike = force.option.faction is parent.option.faction
        if parent.kind != "force" or force.kind != "force" or not alike:
            raise RefusedEdit(f"{node.title} can only move to a force of its own faction.")
        parent.children.remove(node)
        force.children.append(node)
        node.parent = force
        for inner in node.walk():
            inner.force = force
    return tree.freeze()


def customise(
    roster: Roster,
    data: GameData,
    node_id: str,
    *,
    name: str | None = None,
    notes: str | None = None,
) -> Roster:
    """Set the player's own name or notes on a selection or a force."""
    tree = Tree(roster, data)
    node = tree.node(node_id)
    node.source = replace(
        node.source,
        custom_name=node.source.custom_name if name is None else name.strip(),
        notes=node.source.notes if notes is None else notes.strip(),
    )
    return tree.freeze()


def customise_slot(
    roster: Roster, data: GameData, force_id: str, category_id: str, name: str, notes: str = ""
) -> Roster:
    """Set the player's own name and notes for one slot of a force."""
    tree = Tree(roster, data)
    force = tree.node(force_id)
    if not isinstance(force.source, Force):
        raise RefusedEdit(f"{force.title} has no slots.")
    kept = [entry for entry in force.source.slot_notes if entry[0] != category_id]
    added = [(category_id, name, notes)] if name or notes else []
    force.source = replace(force.source, slot_notes=(*kept, *added))
    return tree.freeze()


def associate(
    roster: Roster, data: GameData, selection_id: str, association_id: str, targets: Iterable[str]
) -> Roster:
    """Point a selection at others. `association_id` is the data's, or a ruleset's own word."""
    with _editing(roster, data) as tree:
        node, _ = _selection(tree, selection_id)
        assert isinstance(node.source, Selection)
        kept = [pair for pair in node.source.associations if pair[0] != association_id]
        added = [(association_id, tree.node(target).id) for target in dict.fromkeys(targets)]
        node.source = replace(node.source, associations=(*kept, *added))
    return tree.freeze()


def set_extra(roster: Roster, data: GameData, node_id: str, key: str, value: Any) -> Roster:
    """Keep a JSON value with a selection, a force or (with no id) the roster. None forgets it."""

    def changed(extras: Extras) -> Extras:
        others = {name: kept for name, kept in extras.items() if name != key}
        return others if value is None else {**others, key: value}

    if not node_id:
        return replace(roster, extras=changed(roster.extras))
    tree = Tree(roster, data)
    node = tree.node(node_id)
    node.source = replace(node.source, extras=changed(node.source.extras))
    return tree.freeze()


@contextmanager
def _editing(roster: Roster, data: GameData) -> Iterator[Tree]:
    tree = Tree(roster, data)
    before = defaults.demands(tree)
    yield tree
    defaults.follow(tree, before)


def _option(parent: Node, key: str) -> Option:
    option = parent.option.contents.find(key)
    if option is None or option.is_group:
        raise RefusedEdit(f"{parent.title} has no such option.")
    return option


def _selection(tree: Tree, selection_id: str) -> tuple[Node, Node]:
    node = tree.node(selection_id)
    if node.kind != "selection" or node.parent is None:
        raise RefusedEdit(f"{node.title} is a force, not a selection.")
    return node, node.parent


def _check_amount(amount: int) -> None:
    if not 0 <= amount <= limits.ROSTER_SELECTIONS:
        raise RefusedEdit(f"An amount runs from 0 to the limit of {limits.ROSTER_SELECTIONS:,}.")


def _siblings(node: Node) -> list[Node]:
    assert node.parent is not None
    return node.parent.forces if node.kind == "force" else node.parent.children


def _copy_beside(original: Node) -> Node:
    """What the original points at inside itself, the copy points at inside itself."""
    assert original.parent is not None
    copies: dict[str, Node] = {}
    for node in original.walk():
        parent = original.parent if node is original or not node.parent else copies[node.parent.id]
        copy = copies[node.id] = original.tree.add(parent, node.option, node.number)
        copy.source = replace(node.source, id=copy.id)
    for copy in copies.values():
        if isinstance(copy.source, Selection):
            inside = [
                (kind, copies[to].id) for kind, to in copy.source.associations if to in copies
            ]
            copy.source = replace(copy.source, associations=tuple(inside))
    siblings = _siblings(original)
    siblings.insert(siblings.index(original) + 1, siblings.pop())
    return copies[original.id]

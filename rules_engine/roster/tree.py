"""Builds the node tree of a roster, and keeps it consistent while an edit changes it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rules_engine import limits
from rules_engine.catalogue.faction import Faction
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.options import Option
from rules_engine.errors import LimitExceeded, RefusedEdit
from rules_engine.roster import reach
from rules_engine.roster.model import Force, Roster, Selection
from rules_engine.roster.nodes import PREVIEW, Node


class Tree:
    def __init__(self, roster: Roster, data: GameData) -> None:
        self.roster = roster
        self.data = data
        self.points_id = data.points_type.id if data.points_type else ""
        self.nodes: dict[str, Node] = {}
        self.pricing: list[Node] = []
        """The nodes being priced right now, to notice prices that depend on each other."""
        self.circular: dict[Node, None] = {}
        self._next_id = 0
        system = data.faction(data.id)
        whole = system.stand_in("roster", roster.name, force=True)
        self.root = Node(self, "roster", whole, None, Force("", "", ""))
        self.root.keys = frozenset(("roster",))
        self.root.forces = [self._force(force, self.root) for force in roster.forces]
        self.refresh()

    def node(self, node_id: str) -> Node:
        if node_id not in self.nodes:
            raise RefusedEdit("That is no longer in the roster.")
        return self.nodes[node_id]

    def faction(self, catalogue_id: str) -> Faction:
        """Without its catalogue a force still has its game system."""
        return self.data.faction(
            catalogue_id if catalogue_id in self.data.headers else self.data.id
        )

    def force_options(self, parent: Node, faction: Faction) -> tuple[Option, ...]:
        """The kinds of force that a faction can field directly under `parent`."""
        if parent.kind == "roster":
            return faction.forces
        if parent.option.faction is faction:
            return parent.option.children
        key = ("force options", faction)
        if key not in parent.cache:
            kinds = [child for layer in parent.option.layers for child in layer.children]
            parent.cache[key] = faction.options(kinds)
        found: tuple[Option, ...] = parent.cache[key]
        return found

    def force_option(self, parent: Node, faction: Faction, entry_id: str) -> Option | None:
        """Prefers what `parent` offers; files also hold forces where the data lists none."""
        own_id = entry_id.rpartition("::")[2]
        offered = self.force_options(parent, faction)
        found = next((option for option in offered if option.entry_id == entry_id), None)
        found = found or next((option for option in offered if own_id in option.ids), None)
        if found is None and (entry := faction.entry(own_id)) and entry.kind == "force":
            return next(iter(faction.options([entry])), None)
        return found

    def _force(self, force: Force, parent: Node) -> Node:
        faction = self.faction(force.catalogue_id)
        option = self.force_option(parent, faction, force.entry_id)
        option = option or faction.stand_in(force.entry_id, force.name, force=True)
        node = self.nodes[force.id] = Node(self, "force", option, parent, force)
        node.children = [self._selection(selection, node) for selection in force.selections]
        node.forces = [self._force(child, node) for child in force.forces]
        return node

    def _selection(self, selection: Selection, parent: Node) -> Node:
        option = parent.option.contents.resolve(selection.entry_id, selection.group_id)
        option = option or parent.option.faction.stand_in(selection.entry_id, selection.name)
        node = Node(self, "selection", option, parent, selection, selection.number)
        self.nodes[selection.id] = node
        if selection.selections:
            node.children = [self._selection(child, node) for child in selection.selections]
        return node

    def refresh(self) -> None:
        """Forget everything worked out, then settle order, categories and reaching modifiers."""
        self.circular.clear()
        nodes = self.root.walk()
        for order, node in enumerate(nodes):
            node.order = order
        reach.settle(nodes)

    def new_id(self) -> str:
        if len(self.nodes) >= limits.ROSTER_SELECTIONS:
            raise LimitExceeded(
                f"The roster would be past the limit of {limits.ROSTER_SELECTIONS:,} selections."
            )
        if not self._next_id:
            self._next_id = _highest(self.nodes)
        self._next_id += 1
        return f"s{self._next_id}"

    def reserve(self, ids: Iterable[str]) -> None:
        """Keep new ids clear of these, so that a comparison pairs nothing new with them."""
        self._next_id = _highest((*ids, *self.nodes))

    def add(self, parent: Node, option: Option, number: int = 1) -> Node:
        """A new, empty selection or force, last in `parent`."""
        source: Force | Selection
        if option.is_force:
            source = Force(self.new_id(), option.entry_id, option.faction.id)
        else:
            source = Selection(self.new_id(), option.entry_id)
        node = Node(
            self, "force" if option.is_force else "selection", option, parent, source, number
        )
        self.nodes[node.id] = node
        (parent.forces if option.is_force else parent.children).append(node)
        self.touch(parent)
        reach.categorise(node)
        return node

    def remove(self, node: Node) -> None:
        if parent := node.parent:
            (parent.forces if node.kind == "force" else parent.children).remove(node)
            self.touch(parent)
        for inner in node.walk():
            self.nodes.pop(inner.id, None)

    def renumber(self, node: Node, number: int) -> None:
        """Change how many there are of a selection; its contents keep their share."""
        before = node.number
        for inner in node.walk():
            inner.number = max(1, round(inner.number * number / before))
            inner.cache.clear()
        self.touch(node)

    def touch(self, changed: Node) -> None:
        """Drop what was counted over a changed node. A preview has no effect on its parent."""
        node: Node | None = changed
        while node is not None:
            node.cache.clear()
            node = node.parent if node.order != PREVIEW else None

    def dismantle(self) -> None:
        """Cut its cycles when done with it, so that it is freed without waiting for a collector."""
        pending = [self.root]
        while pending:
            node = pending.pop()
            pending += node.children + node.forces
            pending += [kept for kept in node.cache.values() if type(kept) is Node]
            node.cache.clear()
            node.children = node.forces = []
            node.incoming = []
        self.nodes.clear()

    def freeze(self) -> Roster:
        """The roster as the tree now stands."""
        return replace(self.roster, forces=tuple(self._frozen_forces(self.root)))

    def _frozen_forces(self, parent: Node) -> Iterable[Force]:
        for node in parent.forces:
            assert isinstance(node.source, Force)
            known = node.source.catalogue_id in self.data.headers
            yield replace(
                node.source,
                entry_id=node.option.entry_id,
                name=node.name,
                catalogue_name=node.option.faction.name if known else node.source.catalogue_name,
                selections=tuple(map(self._frozen_selection, node.children)),
                forces=tuple(self._frozen_forces(node)),
            )

    def _frozen_selection(self, node: Node) -> Selection:
        source = node.source
        assert isinstance(source, Selection)
        return Selection(
            node.id,
            node.option.entry_id,
            node.name,
            node.number,
            source.group_id if node.missing else node.option.group_id,
            tuple(map(self._frozen_selection, node.children)),
            source.custom_name,
            source.notes,
            tuple(pair for pair in source.associations if pair[1] in self.nodes),
            source.extras,
        )


def _highest(ids: Iterable[str]) -> int:
    return max((int(i[1:]) for i in ids if i[1:].isdecimal() and len(i) < 10), default=0)

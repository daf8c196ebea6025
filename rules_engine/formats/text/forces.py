"""The forces of a text list: those that its headings name, or the one that it leaves unsaid."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rules_engine.catalogue.options import Option
from rules_engine.formats.text import names
from rules_engine.formats.text.detection import catalogue_named, force_parts
from rules_engine.roster import slots
from rules_engine.roster.nodes import Node
from rules_engine.roster.tree import Tree

NESTED = "› "
"""Opens the heading of a force once for each force around it, in Rollcall's own layouts."""

_COMMAND_COST = re.compile(r" [-+]?\d{1,2} ?CP$", re.IGNORECASE)


class Forces:
    def __init__(self, tree: Tree, catalogue_id: str, *, exact: bool) -> None:
        self.tree = tree
        self.catalogue_id = catalogue_id
        self.exact = exact
        self.open: list[Node] = []
        """The force that units now go into, after those around it."""

    @property
    def current(self) -> Node:
        if not self.open:
            self.start(self.catalogue_id)
        return self.open[-1]

    def start(self, catalogue_id: str) -> Node:
        """The usual kind of force: the first on offer, or its first if it takes no units."""
        node = self.tree.root
        self.open = []
        options = self.tree.force_options(node, self.tree.faction(catalogue_id))
        while options:
            shown = (option for option in options if not node.stand_in(option).hidden)
            node = self._add(node, next(shown, options[0]))
            roles = {
                entry.primary for entry in node.option.contents.entries if entry.type == "unit"
            }
            takes_units = any(slots.has_room_for(node, role) for role in roles if role)
            options = () if takes_units else node.option.children
        if not self.open:
            self._add(node, self.tree.faction(catalogue_id).stand_in("", "Army", force=True))
        return self.open[-1]

    def heading(self, text: str) -> tuple[str, str]:
        """The kind of force that a heading names, and its catalogue's id (empty if lacking)."""
        ways = list(force_parts(text.lstrip(NESTED)))
        for kind, catalogue in ways:
            if catalogue and (header := catalogue_named(catalogue, self.tree.data)):
                return kind, header.id
        inherited = self.open[0].option.faction.id if self.open else self.catalogue_id
        whole = ways[-1][0]
        if len(ways) == 1 or any(_is_called(o, whole, 0) for o in self.kinds(inherited)):
            return whole, inherited
        return ways[0][0], "" if self.open else inherited

    def kinds(self, catalogue_id: str) -> Iterator[Option]:
        pending = list(self.tree.faction(catalogue_id).forces)
        for option in pending:
            yield option
            pending += option.children if len(pending) < 2_000 else ()

    def begin(self, kind: str, catalogue_id: str, heading: str) -> bool:
        """Open a force inside the nearest one that offers its kind, else at the top."""
        faction = self.tree.faction(catalogue_id)
        parents = [*self.open[::-1], self.tree.root]
        if self.exact:
            depth = (len(heading) - len(heading.lstrip(NESTED)) + 1) // len(NESTED)
            parents = [[self.tree.root, *self.open][: depth + 1][-1]]
        for slack in range(3):
            for parent in parents:
                options = self.tree.force_options(parent, faction)
                if found := [option for option in options if _is_called(option, kind, slack)]:
                    self._add(parent, min(found, key=lambda o: parent.stand_in(o).hidden))
                    return True
            for outer in faction.forces if not self.exact else ():
                if found := [o for o in outer.children if _is_called(o, kind, slack)]:
                    self._add(self._add(self.tree.root, outer), found[0])
                    return True
            if found := [o for o in self.kinds(catalogue_id) if _is_called(o, kind, slack)]:
                self._add(parents[0] if self.exact else self.tree.root, found[0])
                return True
        return False

    def _add(self, parent: Node, option: Option) -> Node:
        node = self.tree.add(parent, option)
        self.open = [each for each in (node, *node.ancestors()) if each.kind == "force"][::-1]
        return node


def _is_called(option: Option, name: str, slack: int) -> bool:
    if slack == 0:
        return names.spelling(option.name) == names.spelling(name)
    ours, theirs = (names.bare(_COMMAND_COST.sub("", each)) for each in (option.name, name))
    if slack == 1:
        return names.form(theirs) in (names.form(ours), names.form(ours.rpartition(" - ")[2]))
    return names.misspelt(theirs, [names.form(ours)]) is not None

"""A roster joined to its game data: a tree of nodes that count, price and describe themselves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from rules_engine.catalogue.logic import Modifier
from rules_engine.catalogue.model import Profile, Rule
from rules_engine.catalogue.options import Option
from rules_engine.roster import fields, info, prices
from rules_engine.roster.model import Force, Selection

if TYPE_CHECKING:
    from rules_engine.roster.tree import Tree

Kind = Literal["roster", "force", "selection", "group", "slot"]
LAST = 1 << 30
"""The place in roster order of something that is only on offer."""
PREVIEW = LAST + 1
"""The place of a preview's top node: changes under it do not count for its parent."""


class Node:
    """The roster, a force or a selection.

    Data also speaks from things that a roster does not store: a group, a force's slot, an option
    not taken. Those are nodes too, which know their parent although it does not hold them.
    """

    __slots__ = (
        "cache",
        "categories",
        "children",
        "force",
        "forces",
        "id",
        "incoming",
        "keys",
        "kind",
        "number",
        "option",
        "order",
        "parent",
        "primary",
        "source",
        "tree",
    )

    def __init__(
        self,
        tree: Tree,
        kind: Kind,
        option: Option,
        parent: Node | None,
        source: Selection | Force,
        number: int = 1,
    ) -> None:
        self.tree = tree
        self.kind = kind
        self.option = option
        self.parent = parent
        self.source = source
        self.id = source.id
        self.number = number
        self.force: Node = self if kind == "force" or parent is None else parent.force
        self.children: list[Node] = []
        """The selections directly in it."""
        self.forces: list[Node] = []
        self.keys = option.keys
        """Every `childId` that it matches."""
        self.categories = option.categories
        self.primary = option.primary
        self.order = LAST
        self.incoming: list[tuple[Modifier, Node]] = []
        """Modifiers that reach it from other nodes, each with its carrier."""
        self.cache: dict[Any, Any] = {}

    def __repr__(self) -> str:
        return f"<{self.kind} {self.number}× {self.option.name!r}>"

    @property
    def name(self) -> str:
        """The data's name for it, after modifiers."""
        return fields.text(self, "name", self.option.name)

    @property
    def title(self) -> str:
        """The player's own name for it, else the data's."""
        return self.source.custom_name or self.name

    @property
    def annotation(self) -> str:
        return fields.text(self, "annotation", "")

    @property
    def hidden(self) -> bool:
        """Whether the data withdraws it, or a group around it, from offer."""
        return fields.hidden(self)

    @property
    def missing(self) -> bool:
        """Whether the data lacks its entry."""
        return self.option.missing

    @property
    def amount(self) -> int:
        """How many each one of its parent has."""
        share = self.parent.share(self.option) if self.parent else 1
        return max(1, round(self.number / share))

    def share(self, option: Option) -> int:
        """How many of an option one more of it adds: one for each copy, as a rule.

        Where the data allows "one for each model" inside a stack of models, it means the stack's
        total, so those are counted one by one.
        """
        stacked = self.number > 1 and self.option.type == "model" and not option.collective
        return 1 if stacked and not option.grows_with.isdisjoint(self.keys) else self.copies

    @property
    def copies(self) -> int:
        """How many identical holders its contents are spread over."""
        if self.kind == "group" and self.parent:
            return self.parent.copies
        return self.number or 1

    @property
    def costs(self) -> dict[str, float]:
        """What all its copies cost, without its contents, by cost type id."""
        return prices.own(self)

    @property
    def total_costs(self) -> dict[str, float]:
        """What it costs with everything in it, by cost type id."""
        return prices.total(self)

    @property
    def points(self) -> float:
        """Its points with everything in it."""
        return prices.tidy(prices.total(self).get(self.tree.points_id, 0))

    @property
    def category_names(self) -> list[str]:
        known = self.option.faction.categories
        return [known[category].name for category in self.categories if category in known]

    @property
    def role(self) -> str:
        """The name of its primary category, or nothing."""
        category = self.option.faction.categories.get(self.primary or "")
        return category.name if category else ""

    @property
    def profiles(self) -> list[Profile]:
        """Its own visible profiles, after modifiers."""
        return [item for item in info.visible(self) if isinstance(item, Profile)]

    @property
    def rules(self) -> list[Rule]:
        """Its own visible rules, after modifiers. A faction's outermost force has the army's."""
        return [item for item in info.visible(self) if isinstance(item, Rule)]

    @property
    def top(self) -> Node:
        """The top-level selection that holds it, or itself."""
        node = self
        while node.parent is not None and node.parent.kind == "selection":
            node = node.parent
        return node

    def ancestors(self) -> Iterator[Node]:
        """From its parent up to the roster."""
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def walk(self) -> list[Node]:
        """Itself, then every selection and force in it, in roster order."""
        found, pending = [], [self]
        while pending:
            node = pending.pop()
            found.append(node)
            if node.forces:
                pending += node.forces[::-1]
            pending += node.children[::-1]
        return found

    def taken(self, option: Option) -> list[Node]:
        """Its selections of an option, or from a group; for a kind of force, its forces."""
        index: dict[Option, list[Node]] | None = self.cache.get("taken")
        if index is None:
            index = self.cache["taken"] = {}
            for child in (*self.children, *self.forces):
                for key in (child.option, *child.option.groups):
                    index.setdefault(key, []).append(child)
        return index.get(option, [])

    def stand_in(self, option: Option) -> Node:
        """A node from which to ask about one of its groups, or about an option as if not taken."""
        node: Node | None = self.cache.get(option)
        if node is None:
            kind: Kind = "group" if option.is_group else "force" if option.is_force else "selection"
            node = self.cache[option] = Node(self.tree, kind, option, self, _UNSAVED, 0)
            if option.is_group:
                node.children = self.taken(option)
            elif "category" in option.modifiers:
                fields.set_categories(node, fields.active(node, "category"))
        return node

    def withholds(self, option: Option) -> bool:
        """Whether one of its options is hidden."""
        return option.may_hide and self.carrier(option).hidden

    def carrier(self, option: Option) -> Node:
        """Where an option's conditions are asked from: its first selection, else a stand-in."""
        taken = () if option.is_group else self.taken(option)
        return taken[0] if taken else self.stand_in(option)


_UNSAVED = Selection("", "")

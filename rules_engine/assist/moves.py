"""The edits that a search tries, each with the words that a player reads."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from rules_engine.assist import choices
from rules_engine.catalogue.options import Option
from rules_engine.roster import defaults
from rules_engine.roster.model import Selection
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer
from rules_engine.roster.tree import Tree
from rules_engine.rulesets import Ruleset

Change = Callable[[Tree], Node | None]
"""Changes a tree, and gives the unit or force that it made, if any."""


@dataclass(frozen=True)
class Move:
    label: str
    """A line for each edit that it makes."""
    change: Change
    takes_from: tuple[str, ...] = ()
    """The ids of what it removes or lessens."""
    restarts: bool = False
    """Whether the ruleset then sets what follows from the points limit."""


def nothing(_: Tree) -> None:
    return None


def inside(tree: Tree, node_id: str, change: Callable[[Node], object]) -> None:
    """Change a selection, and let the rest of its unit follow as it does in the builder.

    What it makes compulsory in other units shows up as a problem, and is mended as one.
    """
    node = tree.node(node_id)
    before = defaults.demands(tree, node.top)
    change(node)
    defaults.follow(tree, before, node.top)


class Moves:
    """Makes moves from the nodes of one report, to be tried on a fresh tree of its roster."""

    def __init__(self, ruleset: Ruleset, random: Random) -> None:
        self.ruleset = ruleset
        self.random = random

    def take(self, offer: Offer, amount: int = 1) -> Move:
        parent, option = offer.parent, offer.option
        if parent.kind == "force":
            return self.recruit(parent, option)

        def change(node: Node) -> None:
            if made := choices.take(node, option, amount):
                choices.complete(made, self.ruleset, self.random)

        what = _counted(amount, offer.name)
        setting = self.ruleset.is_setting(parent.top)
        label = f"Choose {what}" if setting else f"Add {what} to {parent.top.title}"
        return Move(label, lambda tree: inside(tree, parent.id, change))

    def reinforce(self, offer: Offer, amount: int) -> Move:
        def change(node: Node) -> None:
            choices.reinforce(node, offer.option, amount)
            choices.complete(node, self.ruleset, self.random)

        label = f"Add models to {offer.parent.top.title}"
        return Move(label, lambda tree: inside(tree, offer.parent.id, change))

    def recruit(self, force: Node, option: Option, category_id: str = "") -> Move:
        """A new unit; with `category_id`, also the option of it that brings that category."""

        def change(tree: Tree) -> Node:
            top = self.enlist(tree.node(force.id), option)
            if category_id and (offer := next(choices.giving(top, category_id), None)):
                inside(tree, offer.parent.id, lambda node: choices.take(node, offer.option))
            return top

        return Move(f"Add {force.stand_in(option).name}", change)

    def enlist(self, force: Node, option: Option) -> Node:
        top = defaults.create(force, option)
        choices.complete(top, self.ruleset, self.random)
        defaults.follow(force.tree, {}, top)
        return top

    def add_force(self, parent: Node, option: Option) -> Move:
        def change(tree: Tree) -> Node:
            return defaults.create(tree.node(parent.id) if parent.id else tree.root, option)

        return Move(f"Add {option.name}", change, restarts=not parent.id and not parent.forces)

    def drop(self, node: Node, amount: int | None = None) -> Move:
        """Fewer of a selection, or with no amount all of it, or a whole force."""
        count = node.amount if amount is None else min(amount, node.amount)
        if node.kind == "force" or (node is node.top and count == node.amount):
            return Move(
                f"Remove {node.title}", lambda tree: tree.remove(tree.node(node.id)), (node.id,)
            )
        place = "" if node is node.top else f" from {node.top.title}"
        return Move(
            f"Remove {_counted(count, node.title)}{place}",
            lambda tree: inside(tree, node.id, lambda same: choices.give_up(same, count)),
            (node.id,),
        )

    def swap(self, node: Node, other: Offer, amount: int | None = None) -> Move:
        count = node.amount if amount is None else min(amount, node.amount)

        def change(parent: Node) -> None:
            defaults.shrink(parent, node.option, count)
            defaults.grow(parent, other.option, count)
            choices.complete(parent, self.ruleset, self.random)

        label = f"Swap {_counted(count, node.title)} for {other.name} in {node.top.title}"
        return Move(label, lambda tree: inside(tree, other.parent.id, change), (node.id,))

    def attach(self, node: Node, association_id: str, target: Node | None) -> Move:
        def change(tree: Tree) -> None:
            same = tree.node(node.id)
            assert isinstance(same.source, Selection)
            kept = [pair for pair in same.source.associations if pair[0] != association_id]
            added = [(association_id, target.id)] if target else []
            same.source = replace(same.source, associations=(*kept, *added))

        label = f"Attach {node.title} to {target.title}" if target else f"Detach {node.title}"
        return Move(label, change)

    def transfer(self, top: Node, force: Node) -> Move:
        def change(tree: Tree) -> None:
            same = tree.node(top.id)
            same.force.children.remove(same)
            tree.node(force.id).children.append(same)

        return Move(f"Move {top.title} to {force.title}", change)


def both(first: Move, second: Move) -> Move:
    def change(tree: Tree) -> None:
        first.change(tree)
        second.change(tree)

    return Move(f"{first.label}\n{second.label}", change, first.takes_from + second.takes_from)


def _counted(amount: int, name: str) -> str:
    return name if amount == 1 else f"{amount}× {name}"

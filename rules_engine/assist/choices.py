"""Reads and changes the options inside one selection, on a tree that is being edited."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random

from rules_engine.catalogue.options import Option
from rules_engine.roster import bounds, defaults, swaps
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer
from rules_engine.rulesets import Ruleset

_MOST_MODELS = 50
_PATIENCE = 30


def on_offer(parent: Node, options: Iterable[Option], ruleset: Ruleset) -> Iterator[Offer]:
    """The entries among options and their groups, less what is hidden or optional content."""
    for option in options:
        if parent.withholds(option) or ruleset.optional_content(parent.carrier(option)):
            continue
        if option.is_group:
            yield from on_offer(parent, option.children, ruleset)
        else:
            yield Offer(parent, option)


def inside(top: Node, ruleset: Ruleset) -> list[Offer]:
    """Every option of a selection and of what it holds."""
    return [o for node in top.walk() for o in on_offer(node, node.option.contents.options, ruleset)]


def take(parent: Node, option: Option, amount: int = 1) -> Node | None:
    """More of an option, as the builder's control adds it: in a full group others make way."""
    defaults.grow(parent, option, amount)
    swaps.rebalance(parent, option, amount)
    return next(reversed(parent.taken(option)), None)


def give_up(node: Node, amount: int) -> None:
    """Fewer of a selection; a group that falls short gets its default back."""
    parent, left = node.parent, node.amount - amount
    assert parent is not None
    if left > 0:
        node.tree.renumber(node, left * parent.share(node.option))
    else:
        node.tree.remove(node)
    if parent.kind == "selection":
        swaps.rebalance(parent, node.option, -amount)


def spare(node: Node) -> int:
    """How many of a selection can go before it, or a group around it, is short."""
    parent = node.parent
    assert parent is not None
    most = node.amount
    for option in (node.option, *node.option.groups):
        if option.may_be_compulsory:
            least, _ = bounds.local_range(bounds.of(parent.carrier(option), "min"))
            most = min(most, sum(other.amount for other in parent.taken(option)) - least)
    return max(most, 0)


def room(parent: Node, option: Option) -> int:
    """How many more fit with nothing making way; none if the data sets no limit."""
    limits = (bounds.of(parent.carrier(each), "max") for each in (option, *option.groups))
    return min((b.gap for found in limits for b in found if b.is_local), default=0)


def is_rank_and_file(offer: Offer) -> bool:
    """Whether it is the kind of model that a squad grows by."""
    if not offer.amount or offer.parent.number > 1:
        return False
    if offer.option.type != "model" and (offer.amount < 2 or offer.parent.option.type != "unit"):
        return False
    group = offer.option.groups[-1] if offer.option.groups else None
    peers = offer.parent.taken(group) if group else []
    return all(peer.amount <= offer.amount for peer in peers)


def reinforce(parent: Node, option: Option, amount: int) -> None:
    """More models. Where a squad is priced in steps, also those that its new price covers."""
    top = parent.top
    defaults.grow(parent, option, amount)
    paid = top.points
    for _ in range(_MOST_MODELS):
        if room(parent, option) < 1:
            return
        defaults.grow(parent, option, 1)
        if top.points != paid:
            defaults.shrink(parent, option, 1)
            return


def complete(top: Node, ruleset: Ruleset, random: Random) -> None:
    """Make the choices that a new selection's defaults leave open, cheaply."""
    given_up: set[tuple[Node, Option]] = set()
    for _ in range(_PATIENCE):
        short = next((place for place in _short(top) if place not in given_up), None)
        if short is None:
            return
        parent, option = short
        able = [offer for offer in on_offer(parent, [option], ruleset) if not offer.blocked]
        if not able:
            given_up.add(short)
            continue
        chosen = min(able, key=lambda offer: (offer.points, not offer.amount, random.random()))
        needed = bounds.needed(parent.carrier(option))
        defaults.grow(parent, chosen.option, max(1, min(needed, room(parent, chosen.option))))


def _short(top: Node) -> Iterator[tuple[Node, Option]]:
    for node in top.walk():
        for option in reversed(node.option.contents.watched):
            if not node.withholds(option) and bounds.needed(node.carrier(option)):
                yield node, option


def giving(holder: Node, category_id: str) -> Iterator[Offer]:
    """Options in a unit or a force's units that bring a category, as a Warlord's tick does."""
    for node in holder.walk():
        for option in node.option.contents.entries if node.kind == "selection" else ():
            if brings(option, category_id) and not node.withholds(option):
                yield Offer(node, option)


def brings(option: Option, category_id: str) -> bool:
    changes = option.modifiers.get("category", ())
    return category_id in option.categories or any(
        change.value == category_id and change.type in ("add", "set-primary") for change in changes
    )

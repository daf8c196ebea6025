"""What can be dropped to save points or any other cost, least loss first."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from rules_engine.assist import choices
from rules_engine.assist.moves import Move, Moves, both
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer

_PAIRED = 60
_SECOND_EDIT = 1.2
"""Two cuts are offered before one only where they lose this many times less."""


class Cut(NamedTuple):
    move: Move
    saving: float
    """As the prices promise it. The evaluator has the last word."""
    node: Node


def cuts(moves: Moves, tops: Iterable[Node], cost_id: str, over: float) -> list[Move]:
    """Those that save enough, the smallest first; then the others, the largest first."""
    found = [cut for top in tops for cut in _in_unit(moves, top, cost_id, over) if cut.saving > 0]
    found = list({(cut.move.label, cut.saving): cut for cut in found}.values())
    small = sorted((cut for cut in found if cut.saving < over), key=lambda cut: -cut.saving)
    ranked = [(cut.saving, cut.node.points, cut.move) for cut in found if cut.saving >= over]
    ranked += [
        ((a.saving + b.saving) * _SECOND_EDIT, 0, both(a.move, b.move))
        for a, b in _pairs(small[:_PAIRED], over)
    ]
    ranked.sort(key=lambda each: each[:2])
    return [*(move for _, _, move in ranked), *(cut.move for cut in small)]


def _pairs(small: list[Cut], over: float) -> Iterator[tuple[Cut, Cut]]:
    """The closest pairs, with no cut in two of them."""
    enough = [pair for pair in combinations(small, 2) if pair[0].saving + pair[1].saving >= over]
    used: set[Node] = set()
    for a, b in sorted(enough, key=lambda pair: pair[0].saving + pair[1].saving):
        nested = a.node is b.node or a.node in b.node.ancestors() or b.node in a.node.ancestors()
        if not nested and used.isdisjoint((a.node, b.node)):
            used |= {a.node, b.node}
            yield a, b


def _in_unit(moves: Moves, top: Node, cost_id: str, over: float) -> Iterator[Cut]:
    whole = top.total_costs.get(cost_id, 0)
    if whole <= 0:
        return
    if not moves.ruleset.is_setting(top):
        yield Cut(moves.drop(top), whole, top)
    for node in top.walk()[1:]:
        each = node.total_costs.get(cost_id, 0) / node.amount
        if each > 0:
            needed = math.ceil(over / each)
            if amount := min(choices.spare(node), needed):
                yield Cut(moves.drop(node, amount), each * amount, node)
            else:
                yield from _cheaper(moves, node, cost_id, each, min(needed, node.amount))
        elif node.option.type == "model" and node.amount > 1 and (amount := choices.spare(node)):
            models = sum(n.number for n in top.walk() if n.option.type == "model")
            yield Cut(moves.drop(node, amount), whole * amount / models, node)


def _cheaper(moves: Moves, node: Node, cost_id: str, each: float, amount: int) -> Iterator[Cut]:
    """A compulsory choice can only be swapped."""
    parent = node.parent
    assert parent is not None
    if not node.option.groups or Offer(parent, node.option).minimum >= node.amount:
        return
    others = choices.on_offer(parent, node.option.groups[:1], moves.ruleset)
    priced = [(o.costs.get(cost_id, 0) * parent.copies, o) for o in others if not o.blocked]
    if cheaper := [pair for pair in priced if pair[0] < each and pair[1].option is not node.option]:
        price, other = min(cheaper, key=lambda pair: pair[0])
        yield Cut(moves.swap(node, other, amount), (each - price) * amount, node)

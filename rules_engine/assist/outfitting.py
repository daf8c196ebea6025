"""Ways to spend points inside a unit: more models, other weapons, upgrades."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rules_engine.assist import choices, moves
from rules_engine.assist.drafts import Bench
from rules_engine.assist.taste import kind_of
from rules_engine.roster import defaults, swaps
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer

_UPGRADES = (0, 1, 2, 2, 3)
_MOST_ON_GEAR = 0.4
_MOST_ON_A_UNIT = 0.2


def outfit(bench: Bench, top: Node, points: float, limit: float) -> None:
    """Give a new unit a size and some gear at random, for at most about `points` in all."""
    random, points = bench.random, min(points, limit * _MOST_ON_A_UNIT)
    squads = list(growth(bench, top))
    if squads and random.random() < (0.7 if kind_of(top) == "line" else 0.4):
        offer, room = squads[0]
        models = max(offer.amount, sum(n.number for n in top.walk() if n.option.type == "model"))
        more = min(room, models)
        if top.points * (1 + more / models) <= points:
            grow = partial(choices.reinforce, option=offer.option, amount=more)
            moves.inside(top.tree, offer.parent.id, grow)
    most = min(points, top.points * (1 + _MOST_ON_GEAR))
    for _ in range(random.choice(_UPGRADES)):
        able = [o for o in upgrades(bench, top, free=True) if price_of(o) <= most - top.points]
        if not able:
            break
        offer = random.choices(able, [3 if _is_armed(o) else 1 for o in able])[0]
        moves.inside(top.tree, offer.parent.id, partial(_equip, offer))
        choices.complete(top, bench.ruleset, random)


def growth(bench: Bench, top: Node) -> Iterator[tuple[Offer, int]]:
    """The squads in a unit that can grow, and by how many."""
    for node in top.walk():
        for option in dict.fromkeys(child.option for child in node.children):
            offer = Offer(node, option)
            if choices.is_rank_and_file(offer) and (room := choices.room(node, option)) > 0:
                yield offer, room


def upgrades(bench: Bench, top: Node, *, free: bool = False) -> Iterator[Offer]:
    """Gear that costs points and nothing scarcer; with `free`, also other weapons for nothing."""
    offered = choices.inside(top, bench.ruleset)
    bench.work -= len(offered) / 2
    for offer in offered:
        option = offer.option
        if offer.amount and (offer.control == "tick" or choices.is_rank_and_file(offer)):
            continue
        if option.type == "unit" or any(price < 0 for price in option.prices.values()):
            continue
        worthwhile = offer.points > 0 or (free and _is_alternative(offer))
        if worthwhile and not offer.blocked and (offer.maximum or not offer.amount):
            yield offer


def price_of(offer: Offer) -> float:
    return offer.points * offer.parent.share(offer.option)


def _is_alternative(offer: Offer) -> bool:
    groups = offer.option.groups
    return bool(groups) and bool(offer.parent.taken(groups[-1])) and _is_armed(offer)


def _is_armed(offer: Offer) -> bool:
    nodes = offer.preview.walk() if offer.option.brings_costs else [offer.carrier]
    return any("weapon" in p.type_name.casefold() for node in nodes for p in node.profiles)


def _equip(offer: Offer, parent: Node) -> None:
    """A specialist takes the place of a plain model, so that the squad keeps its size."""
    option = offer.option
    if option.type == "model" and option.groups:
        plain = max(parent.taken(option.groups[-1]), key=lambda node: node.amount, default=None)
        if (
            plain
            and plain.option is not option
            and plain.amount > Offer(parent, plain.option).minimum
        ):
            defaults.shrink(parent, plain.option, 1)
    defaults.grow(parent, option, 1)
    swaps.rebalance(parent, option, 1)

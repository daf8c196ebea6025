"""Checks a basket for cost, repeats and counts (R170, R194 to R196), and puts it into words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules_engine.rulesets.playtest6.stratagems import bastion
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase
from rules_engine.rulesets.playtest6.stratagems.bastion import Prices
from rules_engine.rulesets.playtest6.stratagems.catalogue import (
    STANDARD_LONG_EDGE,
    STRATAGEMS,
    Stratagem,
)

MOST_POINTS = 200
"""The largest bid or budget. One of every stratagem costs 106 SP."""


@dataclass(frozen=True)
class Candidate:
    """One of the buyer's units, as far as stratagems care."""

    id: str
    name: str
    is_vehicle: bool = False


@dataclass(frozen=True)
class Terms:
    """Everything that decides what one player may buy."""

    budget: int
    points_limit: float
    long_edge: int = STANDARD_LONG_EDGE
    prices: Prices = field(default_factory=Prices)
    units: tuple[Candidate, ...] = ()
    members: tuple[str, ...] = ()
    """Empty unless the buyer is a team."""
    closed: Mapping[str, str] = field(default_factory=dict)
    """The stratagems that others' purchases rule out, each with its buyer's name."""

    def allowance(self, stratagem: Stratagem) -> int:
        return stratagem.allowance(self.points_limit, self.long_edge)

    def candidates(self, stratagem: Stratagem) -> list[Candidate]:
        if not stratagem.chooses:
            return []
        return [unit for unit in self.units if unit.is_vehicle or stratagem.chooses == "unit"]


def obstacle(basket: Basket, stratagem: Stratagem, terms: Terms) -> str:
    """Why one more of a stratagem cannot be bought; empty if it can."""
    left = max(terms.budget - basket.cost, 0)
    if stratagem.key in terms.closed:
        return f"{terms.closed[stratagem.key]} has already taken {stratagem.name}."
    if basket.times(stratagem.key) and not stratagem.repeatable:
        return f"{stratagem.name} can be bought only once."
    if stratagem.cost > left:
        return f"{stratagem.name} costs {stratagem.cost} SP, and you have {left} left."
    return ""


def faults(basket: Basket, terms: Terms) -> list[str]:
    """What is wrong and how to mend it. A choice that is still open is no fault."""
    found = [*_cost(basket, terms), *_repeats(basket, terms), *_bastions(basket, terms)]
    for purchase in basket.purchases:
        if purchase.key in STRATAGEMS:
            found += _choices(purchase, STRATAGEMS[purchase.key], terms)
    return list(dict.fromkeys(found))


def _cost(basket: Basket, terms: Terms) -> Iterator[str]:
    if (over := basket.cost - terms.budget) > 0:
        yield f"Stratagems: {basket.cost} SP of at most {terms.budget}. Drop {over} SP."


def _repeats(basket: Basket, terms: Terms) -> Iterator[str]:
    for key, times in Counter(purchase.key for purchase in basket.purchases).items():
        stratagem = STRATAGEMS.get(key)
        if stratagem is None:
            yield f"There is no stratagem called “{key}”. Drop it."
        elif key in terms.closed:
            yield f"{terms.closed[key]} has already taken {stratagem.name}. Drop it."
        elif times > 1 and not stratagem.repeatable:
            yield f"{stratagem.name} can be bought only once. Drop {times - 1}."


def _choices(purchase: Purchase, stratagem: Stratagem, terms: Terms) -> Iterator[str]:
    name, chosen = stratagem.name, set(purchase.units)
    most = terms.allowance(stratagem) if stratagem.chooses else 0
    if len(chosen) > most:
        yield f"{name}: {_some(len(chosen), 'unit')} of at most {most}. Choose fewer."
    if len(chosen) < len(purchase.units):
        yield f"{name}: the same unit is chosen twice. Choose another."
    if chosen - {unit.id for unit in terms.units}:
        yield f"{name}: a chosen unit is no longer in the army. Choose another."
    for unit in terms.units:
        if unit.id in chosen and stratagem.chooses == "vehicle" and not unit.is_vehicle:
            yield f"{name}: {unit.name} is not a vehicle. Choose one that is."
    if purchase.option and purchase.option not in stratagem.options:
        yield f"{name} does not offer “{purchase.option}”. Choose again."


def _bastions(basket: Basket, terms: Terms) -> Iterator[str]:
    spent = sum(each.points(terms.prices) for each in basket.bastions)
    if basket.bastions and not basket.bastion_points:
        yield "Bastions need the Weathered Bastion stratagem. Buy it, or remove them."
    elif (over := spent - basket.bastion_points) > 0:
        more = -(-over // bastion.POINTS_PER_SP)
        yield (
            f"Bastions: {spent} points of at most {basket.bastion_points}. "
            f"Put {more} more SP into Weathered Bastion, or remove something."
        )
    for each in basket.bastions:
        if each.upgrade not in ("", *bastion.UPGRADES):
            yield f"A bastion cannot have “{each.upgrade}”. Choose another upgrade."
        if terms.members and each.member not in terms.members:
            yield "In a team, each bastion belongs to one member. Choose whose it is."


def allowance_text(stratagem: Stratagem, terms: Terms, times: int = 1) -> str:
    """How much it covers in this game: `2 units`, `1 ruin`, or nothing."""
    noun = stratagem.chooses or stratagem.places
    return _some(times * terms.allowance(stratagem), noun) if noun else ""


@dataclass(frozen=True)
class Line:
    """All of a basket's purchases of one stratagem."""

    name: str
    cost: int
    choices: str
    summary: str


def lines(basket: Basket, terms: Terms) -> list[Line]:
    return [
        Line(
            stratagem.name if times == 1 else f"{stratagem.name} ×{times}",
            stratagem.cost * times,
            _chosen(basket, stratagem, terms),
            stratagem.summary,
        )
        for stratagem in STRATAGEMS.values()
        if (times := basket.times(stratagem.key))
    ]


def _chosen(basket: Basket, stratagem: Stratagem, terms: Terms) -> str:
    if stratagem.key == bastion.STRATAGEM:
        built = (
            f"{each.name} ({each.points(terms.prices)} points"
            + (f", for {each.member})" if each.member in terms.members else ")")
            for each in basket.bastions
        )
        return ", ".join(built) or f"{basket.bastion_points} points"
    names = {unit.id: unit.name for unit in terms.units}
    made = [
        (", ".join(names.get(unit, "a removed unit") for unit in purchase.units), purchase.option)
        for purchase in basket.purchases
        if purchase.key == stratagem.key
    ]
    if not any(map(any, made)):
        return allowance_text(stratagem, terms, len(made))
    return "; ".join(
        (units or "any unit") + (f": {option}" if option else "") for units, option in made
    )


def _some(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

"""The list of stratagems to buy from, which the plan and the gambit share."""

from dataclasses import dataclass, replace

from django.http import QueryDict

from rules_engine.errors import RefusedEdit
from rules_engine.rulesets.playtest6.stratagems import bastion, buying
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase
from rules_engine.rulesets.playtest6.stratagems.bastion import Bastion
from rules_engine.rulesets.playtest6.stratagems.buying import Candidate, Terms
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS, Stratagem

MOST_BASTIONS = 20


@dataclass(frozen=True)
class Choice:
    """The fields of one purchase."""

    index: int
    units: tuple[str, ...]
    """A field for each chosen unit, and an empty one while there is room for another."""
    option: str


@dataclass(frozen=True)
class Row:
    stratagem: Stratagem
    times: int
    allowance: str
    obstacle: str
    taken_by: str
    candidates: list[Candidate]
    choices: list[Choice]


class Shop:
    upgrades = bastion.UPGRADES

    def __init__(self, basket: Basket, terms: Terms) -> None:
        self.basket, self.terms = basket, terms
        self.left = terms.budget - basket.cost
        self.over = max(-self.left, 0)
        self.faults = buying.faults(basket, terms)
        self.lines = buying.lines(basket, terms)
        self.bastion_spend = sum(each.points(terms.prices) for each in basket.bastions)
        self.rows = [
            self._row(stratagem)
            for stratagem in STRATAGEMS.values()
            if stratagem.cost <= terms.budget or basket.times(stratagem.key)
        ]
        listed = {row.stratagem for row in self.rows}
        self.too_dear = [each for each in STRATAGEMS.values() if each not in listed]

    def _row(self, stratagem: Stratagem) -> Row:
        basket, terms = self.basket, self.terms
        candidates = terms.candidates(stratagem)
        most = min(terms.allowance(stratagem), len(candidates))
        choices = [
            Choice(index, (*each.units, "") if len(each.units) < most else each.units, each.option)
            for index, each in enumerate(basket.purchases)
            if each.key == stratagem.key and (candidates or each.units or stratagem.options)
        ]
        times = basket.times(stratagem.key)
        return Row(
            stratagem,
            times,
            buying.allowance_text(stratagem, terms, times or 1),
            buying.obstacle(basket, stratagem, terms),
            terms.closed.get(stratagem.key, ""),
            candidates,
            choices,
        )


def edited(basket: Basket, terms: Terms, posted: QueryDict) -> Basket:
    """The basket with the form's choices, and then with what its pressed button asks."""
    basket = _with_choices(basket, terms, posted)
    verb, _, subject = posted.get("do", "").partition(":")
    match verb:
        case "add" if subject in STRATAGEMS:
            if reason := buying.obstacle(basket, STRATAGEMS[subject], terms):
                raise RefusedEdit(reason)
            return basket.adding(subject)
        case "add":
            raise RefusedEdit("There is no such stratagem.")
        case "drop":
            return basket.dropping(subject)
        case "build" if len(basket.bastions) >= MOST_BASTIONS:
            raise RefusedEdit(f"An army holds at most {MOST_BASTIONS} bastions.")
        case "build":
            new = Bastion(member=next(iter(terms.members), ""))
            return replace(basket, bastions=(*basket.bastions, new))
        case "demolish":
            kept = (each for index, each in enumerate(basket.bastions) if str(index) != subject)
            return replace(basket, bastions=tuple(kept))
    return basket


def _with_choices(basket: Basket, terms: Terms, posted: QueryDict) -> Basket:
    known = {unit.id for unit in terms.units}

    def one_of(field: str, allowed: tuple[str, ...], before: str) -> str:
        value = posted.get(field, before)
        return value if value in allowed else ""

    def purchase(index: int, before: Purchase) -> Purchase:
        units = posted.getlist(f"units-{index}", list(before.units))
        options = STRATAGEMS[before.key].options
        return Purchase(
            before.key,
            tuple(dict.fromkeys(unit for unit in units if unit in known)),
            one_of(f"option-{index}", options, before.option),
        )

    def building(index: int, before: Bastion) -> Bastion:
        return Bastion(
            one_of(f"upgrade-{index}", bastion.UPGRADES, before.upgrade),
            one_of(f"member-{index}", terms.members, before.member),
        )

    return Basket(
        tuple(purchase(*each) for each in enumerate(basket.purchases)),
        tuple(building(*each) for each in enumerate(basket.bastions)),
    )

"""Which units a player would think sensible: weights, never rules, and no word of any faction."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Literal

from rules_engine.assist.drafts import Bench, Draft
from rules_engine.catalogue.faction import Faction
from rules_engine.catalogue.options import Option
from rules_engine.roster import slots
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer

Kind = Literal["leader", "line", "transport", "fringe", "other"]

_ROLE_WORDS: dict[Kind, tuple[str, ...]] = {
    "fringe": ("fortification", "allied", "allies", "no force org", "agent", "lord of war"),
    "leader": ("hq", "character", "command", "hero", "warlord"),
    "transport": ("transport",),
    "line": ("troops", "battleline"),
}
_SHARES: dict[Kind, float] = {"leader": 0.16, "line": 0.3, "transport": 0.07}
"""The part of the limit past which more of a kind is unwelcome."""
_APPETITES: dict[Kind, float] = {
    "leader": 0.8,
    "line": 2.0,
    "transport": 0.4,
    "fringe": 0.002,
    "other": 1.0,
}
_SATED = 0.02
_REPEATS = (1.0, 1.0, 0.25, 0.04, 0.01)
_LARGEST_SHARE = 0.27
_STRANGER = 0.02


def kind_of(top: Node) -> Kind:
    return _kind(top.role)


@cache
def _kind(role: str) -> Kind:
    said = role.casefold()
    return next((k for k, words in _ROLE_WORDS.items() if any(w in said for w in words)), "other")


class Taste:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._keywords: dict[Faction, Counter[str]] = {}
        self._prices: dict[object, float] = {}

    def price(self, offer: Offer) -> float:
        """As it first came; a later one may cost more, which the evaluator will see."""
        if offer.option not in self._prices:
            self._prices[offer.option] = offer.points
            self.bench.work -= 5
        return self._prices[offer.option]

    def rank(self, draft: Draft, units: list[Offer]) -> Iterator[Offer]:
        """Those that the points and the collection allow, in a weighted random order."""
        return (offer for offer, _ in self.weighed(draft, units))

    def weighed(self, draft: Draft, units: list[Offer]) -> Iterator[tuple[Offer, float]]:
        """Each with how welcome its kind still is. Dear ones wait until last."""
        army, limit = draft.report.evaluation.selections, draft.points + draft.points_left
        appetite = self._appetites(army, limit)
        copies = Counter(top.option.name for top in army)
        in_role = Counter(offer.carrier.primary for offer in units)
        fielded = Counter(top.primary for top in army if kind_of(top) == "other")
        keyed = []
        for offer in units:
            welcome = appetite[kind_of(offer.carrier)] * self._kinship(offer)
            welcome *= _REPEATS[min(copies[offer.option.name], len(_REPEATS) - 1)]
            weight = (
                welcome
                / in_role[offer.carrier.primary] ** 0.5
                / (1 + fielded[offer.carrier.primary])
            )
            keyed.append((-math.log(1 - self.bench.random.random()) / weight, offer, welcome))
        dear = []
        for _, offer, welcome in sorted(keyed, key=lambda each: each[0]):
            if self.price(offer) > draft.points_left or not self._is_owned(draft, offer):
                continue
            if self.price(offer) > limit * _LARGEST_SHARE:
                dear.append(offer)
            else:
                yield offer, welcome
        yield from ((offer, _SATED) for offer in sorted(dear, key=self.price))

    def _is_owned(self, draft: Draft, offer: Offer) -> bool:
        return not self.bench.owned or self.bench.owned.has_room_for(draft.report, offer.preview)

    def _appetites(self, army: list[Node], limit: float) -> dict[Kind, float]:
        appetite = dict(_APPETITES)
        for kind, share in _SHARES.items():
            if sum(top.points for top in army if kind_of(top) == kind) >= share * limit:
                appetite[kind] *= _SATED
        kinds = Counter(kind_of(top) for top in army)
        if kinds["transport"] >= kinds["line"]:
            appetite["transport"] *= _SATED
        return appetite

    def _kinship(self, offer: Offer) -> float:
        """Less for what the game lends to every army, or what lacks the faction's keywords."""
        option, faction = offer.option, offer.option.faction
        if len(faction.files) > 1 and option.layers[-1] in faction.files[-1].roots:
            return _STRANGER
        if faction not in self._keywords:
            known = faction.categories
            every = (c for root in faction.roots.entries for c in root.categories if c in known)
            self._keywords[faction] = Counter(
                c for c in every if known[c].name.startswith("Faction")
            )
        usual = self._keywords[faction].most_common(2)
        expected = [category for category, count in usual if count > usual[0][1] / 2]
        return 1.0 if all(category in option.categories for category in expected) else _STRANGER


def is_annex(kind: Option) -> bool:
    """Whether a kind of force is named as one that commanders unlock, and costs nothing."""
    return kind.name.casefold().startswith(("auxiliary", "apex")) and not kind.prices


def places(force: Node) -> float:
    """How many units its chart has room for; infinite if it sets no limits."""
    roles = {option.primary for option in force.option.contents.entries}
    chart = [slot for slot in slots.chart(force).values() if slot.id in roles and not slot.hidden]
    limited = [slot.maximum for slot in chart if slot.maximum and _kind(slot.name) != "fringe"]
    return sum(limited) if len(limited) > 2 else math.inf

"""What a force or a selection can take right now, at what price, and why not where it cannot."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from rules_engine.catalogue.options import Option
from rules_engine.roster import bounds, defaults, prices, scopes, slots, swaps
from rules_engine.roster.arithmetic import figure
from rules_engine.roster.bounds import Bound
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import cost_name, describe, subject

Control = Literal["one", "group", "fixed", "tick", "count"]


class Offer:
    """An option or a group of options under one parent. Amounts are for each copy of the parent."""

    __slots__ = (
        "_limits",
        "amount",
        "children",
        "maximum",
        "minimum",
        "option",
        "parent",
        "selections",
    )

    def __init__(self, parent: Node, option: Option) -> None:
        self.parent = parent
        self.option = option
        self.selections = parent.taken(option)
        """What is taken of it, or from it."""
        self.amount = sum([node.amount for node in self.selections]) if self.selections else 0
        self._limits: list[Bound] | None = None
        self.minimum, self.maximum = option.plain_range or self._local_range()
        self.children = _offers(parent, option.children) if option.is_group else []

    def _local_range(self) -> tuple[int, int | None]:
        return bounds.local_range(bounds.of(self.carrier, local=True))

    @property
    def carrier(self) -> Node:
        """Its first selection, or a stand-in: where its name, categories and limits are read."""
        return self.parent.carrier(self.option)

    @property
    def _bounds(self) -> list[Bound]:
        if self._limits is None:
            self._limits = bounds.of(self.carrier)
        return self._limits

    def __repr__(self) -> str:
        return f"<Offer {self.amount}× {self.name!r}>"

    @property
    def key(self) -> str:
        return self.option.key

    @property
    def name(self) -> str:
        return self.carrier.name

    @property
    def control(self) -> Control:
        """For a group `one` (a choice of one) or `group`; else `fixed`, `tick` or `count`."""
        if self.option.is_group:
            return "one" if self.maximum == 1 and self.amount <= 1 else "group"
        if self.minimum == self.maximum == self.amount and self.amount and not self.carrier.hidden:
            return "fixed"
        caps = [self.maximum, *(_most(self.parent, group) for group in self.option.groups)]
        caps += [int(b.limit) for b in self._bounds if not b.is_minimum and b.counts_selections]
        single = any(cap is not None and cap <= 1 for cap in caps)
        return "tick" if single and self.amount <= 1 else "count"

    @property
    def preview(self) -> Node:
        """A new one with its defaults, for its price and profiles. It is not in the roster."""
        key = ("preview", self.option)
        if key not in self.parent.cache:
            self.parent.cache[key] = defaults.preview(self.parent, self.option)
        node: Node = self.parent.cache[key]
        return node

    @property
    def costs(self) -> dict[str, float]:
        """What one costs as it comes, by cost type id."""
        option = self.option
        if option.is_group:
            return {}
        plain = not (option.modified_costs or self.selections or option.faction.priced_categories)
        if plain and not option.is_force and not option.brings_costs:
            return option.prices
        if self.option.is_force or not self.option.brings_costs:
            return prices.each(
                self.carrier if self.parent.kind != "force" else self.parent.stand_in(self.option)
            )
        return self.preview.total_costs

    @property
    def points(self) -> float:
        return prices.tidy(self.costs.get(self.parent.tree.points_id, 0))

    @property
    def blocked(self) -> str:
        """Why one more is not allowed; empty if it is, or if it would replace something."""
        if self.parent.withholds(self.option):
            return "Not on offer with your other choices."
        full = next(self._full(), None)
        if full is None:
            return ""
        if full.constraint.message:
            return describe(full)
        if full.limit <= 0:
            return "Not allowed with your other choices."
        field = full.constraint.query.field
        unit = "" if field in ("selections", "forces") else f" {cost_name(full.carrier, field)}"
        return f"{subject(full)}: at most {figure(full.limit)}{unit}."

    def _full(self) -> Iterator[Bound]:
        """The limits that one more would break."""
        option, parent = self.option, self.parent
        replaces: set[str] = set()
        for group in option.groups:
            for bound in _maximums(parent, group):
                if self._exceeds(bound, replaces):
                    if bound.is_local and (giver := swaps.donor(parent, group, option)):
                        replaces |= giver.keys
                    else:
                        yield bound
        if option.plain_range is None or (self.maximum is not None and self._shares_limit()):
            yield from (b for b in self._bounds if not b.is_minimum and self._exceeds(b, set()))
        if option.is_force or option.is_group or not (option.categories or option.modifiers):
            return
        chart, known = slots.chart(parent.force), option.faction.categories
        for category_id in self.carrier.categories:
            limits = list(chart[category_id].bounds) if category_id in chart else []
            if category_id in known and known[category_id].constraints:
                limits += slots.category_bounds(parent.force, known[category_id])
            for bound in limits:
                sees = parent.kind == "force" or bound.constraint.query.child_selections
                if sees and not bound.is_minimum and self._exceeds(bound, replaces):
                    yield bound

    def _shares_limit(self) -> bool:
        """Whether its plain maximum can be reached: by itself, or by another route to its entry."""
        counts = scopes.tally(self.parent, False, False)
        return not self.maximum or self.option.is_force or self.option.target_id in counts

    def _exceeds(self, bound: Bound, replaces: set[str]) -> bool:
        carrier, query = bound.carrier, bound.constraint.query
        counted = carrier.categories[0] if carrier.kind == "slot" else carrier.option.own_key
        if counted in replaces or query.percent:
            return False
        if carrier.kind == "force":
            return query.field == "forces" and bound.gap < 1
        if query.field == "selections":
            return (
                bound.gap < self.parent.share(self.option) / bound.scope.share(self.option)
                and bound.scope is not self.carrier
            )
        extra = self.option.prices.get(query.field, 0)
        return extra > 0 and bound.scope is not self.carrier and bound.actual + extra > bound.limit


def offers(parent: Node) -> list[Offer]:
    """A selection's options, or a force's units. What is hidden shows only while it is taken."""
    found = _offers(parent, parent.option.contents.options)
    if parent.kind != "force":
        return found
    units = [unit for offer in found for unit in _entries(offer)]
    return [
        u for u in units if not u.carrier.hidden and slots.has_room_for(parent, u.carrier.primary)
    ]


def force_offers(parent: Node, catalogue_id: str) -> list[Offer]:
    """The kinds of force that a faction may add to the roster's root, or inside a force."""
    kinds = parent.tree.force_options(parent, parent.tree.faction(catalogue_id))
    return [Offer(parent, option) for option in kinds if not parent.stand_in(option).hidden]


def _offers(parent: Node, options: tuple[Option, ...]) -> list[Offer]:
    shown = [Offer(parent, o) for o in options if not parent.withholds(o) or parent.taken(o)]
    return [offer for offer in shown if offer.children or not offer.option.is_group]


def _entries(offer: Offer) -> list[Offer]:
    if not offer.option.is_group:
        return [offer]
    return [entry for child in offer.children for entry in _entries(child)]


def _maximums(parent: Node, group: Option) -> list[Bound]:
    carrier = parent.stand_in(group)
    if "maximums" not in carrier.cache:
        carrier.cache["maximums"] = bounds.of(carrier, "max")
    found: list[Bound] = carrier.cache["maximums"]
    return found


def _most(parent: Node, group: Option) -> int | None:
    return bounds.local_range(_maximums(parent, group))[1]

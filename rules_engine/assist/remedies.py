"""The moves that might mend a problem, the smallest first. Only trying one shows that it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from rules_engine.assist import choices
from rules_engine.assist.cuts import cuts
from rules_engine.assist.drafts import Bench, Draft, fault_of
from rules_engine.assist.locks import is_locked
from rules_engine.assist.moves import Move, nothing
from rules_engine.catalogue.options import Option
from rules_engine.roster import slots
from rules_engine.roster.bounds import Bound
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer, force_offers, offers
from rules_engine.roster.problems import Problem

Ranking = Callable[[Draft, list[Offer]], Iterable[Offer]]
"""Puts units on offer in the order in which to try them."""

_FEW = 4
_RESTART = Move("Fit the settings to the points limit", nothing, restarts=True)


def cheapest(_: Draft, units: list[Offer]) -> list[Offer]:
    return sorted(units, key=lambda offer: (offer.points <= 0, offer.points))


class Remedies:
    def __init__(self, bench: Bench, draft: Draft, ranking: Ranking) -> None:
        self.bench, self.draft, self.ranking = bench, draft, ranking
        self.moves, self.ruleset = bench.moves, bench.ruleset
        self.evaluation = draft.report.evaluation

    def of(self, problem: Problem) -> Iterator[Move]:
        node = self.evaluation.find(problem.node_id) or self.evaluation.root
        bound = problem.bound
        if bound is None and problem.rule in self.evaluation.roster.limits:
            over = self.draft.faults[fault_of(problem)]
            yield from self._savings(self.evaluation.root, problem.rule, over)
            return
        if (
            node.force.order > 1
            and not node.force.points
            and not node.force.option.may_be_compulsory
        ):
            yield self.moves.drop(node.force)
        if self._is_about_settings(node, bound):
            yield _RESTART
        if bound is None:
            yield from self._unexplained(node, problem)
        elif bound.is_minimum:
            yield from self._shortage(bound)
        else:
            yield from self._excess(bound)
        yield from self._last_resorts(node)

    def _is_about_settings(self, node: Node, bound: Bound | None) -> bool:
        about = bound.carrier if bound and node.kind == "force" else node
        return about.kind == "selection" and self.ruleset.is_setting(about.top)

    def _shortage(self, bound: Bound) -> Iterator[Move]:
        carrier, parent = bound.carrier, bound.carrier.parent
        if carrier.kind == "slot":
            yield from self._category(bound)
        elif parent is None:
            return
        elif bound.constraint.query.field == "forces":
            yield self.moves.add_force(parent, carrier.option)
        elif carrier.kind == "force":
            yield from self._fill_force(carrier)
        else:
            able = list(choices.on_offer(parent, [carrier.option], self.ruleset))
            if bound.scope is carrier and carrier.kind == "selection" and not bound.is_local:
                able += choices.inside(carrier, self.ruleset)
            self.bench.random.shuffle(able)
            able.sort(key=lambda offer: (bool(offer.blocked), offer.points, -offer.amount))
            for offer in able:
                room = choices.room(offer.parent, offer.option) or 1
                gap = bound.gap if bound.counts_selections else 1
                yield self.moves.take(offer, gap if len(able) == 1 else min(gap, room))

    def _category(self, bound: Bound) -> Iterator[Move]:
        """A tick on a unit that is there, else a unit that has it, else one that can be ticked."""
        category, scope = bound.carrier.categories[0], bound.scope
        if bound.constraint.query.field == "forces":
            yield from self._more_forces(scope)
        forces = [node for node in scope.walk() if node.kind == "force"]
        ticks = sorted(choices.giving(scope, category), key=lambda o: (o.points, -o.parent.points))
        if not any(top.primary == category for top in self.evaluation.selections):
            yield from islice((self.moves.take(o) for o in ticks if not o.blocked), _FEW)
        units = [unit for force in forces for unit in self._units(force)]
        having = [unit for unit in units if category in unit.carrier.categories]
        for unit in self.ranking(self.draft, having):
            yield self.moves.recruit(unit.parent, unit.option)
        able = [] if having else [unit for unit in units if _can_bring(unit.option, category)]
        for unit in self.ranking(self.draft, able):
            yield self.moves.recruit(unit.parent, unit.option, category)

    def _units(self, force: Node) -> list[Offer]:
        shown = (o for o in offers(force) if not self.ruleset.optional_content(o.carrier))
        return [offer for offer in shown if not offer.blocked]

    def _fill_force(self, force: Node) -> Iterator[Move]:
        units = [o for o in self._units(force) if not self.ruleset.is_setting(o.carrier)]
        for unit in islice(self.ranking(self.draft, units), _FEW):
            yield self.moves.recruit(force, unit.option)

    def _more_forces(self, holder: Node) -> Iterator[Move]:
        for parent in [holder] if holder.kind == "force" else holder.forces:
            kinds = force_offers(parent, parent.option.faction.id)
            for kind in islice((kind for kind in kinds if not kind.blocked), _FEW):
                yield self.moves.add_force(parent, kind.option)

    def _excess(self, bound: Bound) -> Iterator[Move]:
        field, carrier = bound.constraint.query.field.removeprefix("limit::"), bound.carrier
        if field in self.evaluation.cost_types:
            whole = bound.scope is carrier or carrier.kind == "force"
            holders = [carrier] if whole else _counted(bound)
            yield from self._savings(holders, field, bound.actual - bound.limit)
            return
        over = max(1, -bound.gap)
        counted = sorted(_counted(bound), key=lambda n: (n.points / n.amount, -n.order))
        counted.sort(key=lambda node: node.kind == "selection" and not choices.spare(node))
        for node in counted:
            if node.kind == "selection" and node is node.top and carrier.kind == "slot":
                yield from self._transfers(node)
        for node in counted:
            if node.kind == "force" or node is node.top or choices.spare(node):
                yield self.moves.drop(node, over)
            else:
                yield from islice(self._swaps(node, over), 2)
                yield self.moves.drop(node, over)
        for top in dict.fromkeys(node.top for node in counted if node is not node.top):
            yield self.moves.drop(top)

    def _savings(self, holders: Node | list[Node], cost_id: str, over: float) -> Iterator[Move]:
        holders = holders if isinstance(holders, list) else [holders]
        nodes = [node for holder in holders for node in holder.walk()]
        tops = [n.top for n in nodes if n.kind == "selection" and not is_locked(n)]
        yield from cuts(self.moves, dict.fromkeys(tops), cost_id, over)
        priced = (n for n in nodes if n.kind == "force" and n.costs.get(cost_id, 0) > 0)
        yield from map(self.moves.drop, sorted(priced, key=lambda force: force.points))

    def _swaps(self, node: Node, amount: int | None = None) -> Iterator[Move]:
        if node.parent and node is not node.top:
            others = choices.on_offer(node.parent, node.option.groups[:1], self.ruleset)
            for other in sorted(others, key=lambda offer: offer.points):
                if other.option is not node.option:
                    yield self.moves.swap(node, other, amount)

    def _transfers(self, top: Node) -> Iterator[Move]:
        for force in self.evaluation.forces:
            slot = slots.chart(force).get(top.primary or "")
            alike = force is not top.force and force.option.faction is top.option.faction
            if alike and slot and not slot.hidden and slot.count < (slot.maximum or 0):
                yield self.moves.transfer(top, force)

    def _unexplained(self, node: Node, problem: Problem) -> Iterator[Move]:
        """The data's own message, or a ruleset's: all that is known is where it points."""
        if node.kind == "force" and problem.category_id:
            yield from self._of_slot(node, problem.category_id)
        elif node.kind != "selection":
            yield from self._of_forces(node)
        elif problem.rule in ("hidden", "missing"):
            yield from self._transfers(node) if node is node.top else ()
            yield self.moves.drop(node)
            yield from islice(self._swaps(node), _FEW)
        else:
            yield from self._attachments(node)
            yield from self._named_in(node, problem.message)
            if node is not node.top:
                yield self.moves.drop(node)
                yield from islice(self._swaps(node), 2)
            extras = [inner for inner in node.walk()[1:] if choices.spare(inner)]
            extras.sort(key=lambda inner: (inner.name not in problem.message, -inner.order))
            yield from map(self.moves.drop, extras[:_FEW])

    def _of_slot(self, force: Node, category_id: str) -> Iterator[Move]:
        """A slot that the ruleset counts in its own way."""
        for slot in self.draft.report.slots(force):
            if slot.id == category_id and slot.count < slot.minimum:
                units = [o for o in self._units(force) if o.carrier.primary == category_id]
                for unit in self.ranking(self.draft, units):
                    yield self.moves.recruit(force, unit.option)
            elif slot.id == category_id:
                tops = sorted(slot.selections, key=lambda top: (top.points, -top.order))
                yield from (move for top in tops for move in self._transfers(top))
                yield from map(self.moves.drop, tops)

    def _named_in(self, node: Node, message: str) -> Iterator[Move]:
        """An option that the message names may be wanted here, and no longer elsewhere."""
        for offer in choices.inside(node, self.ruleset):
            if not offer.amount and len(offer.name) > 3 and offer.name in message:
                yield self.moves.take(offer)

    def _attachments(self, node: Node) -> Iterator[Move]:
        joined = {
            to for each in self.evaluation.roster.all_selections() for _, to in each.associations
        }
        for kind in self.draft.report.attachments(node):
            others = [other for other in kind.candidates if other not in kind.chosen]
            for other in sorted(others, key=lambda other: other.id in joined)[:_FEW]:
                yield self.moves.attach(node, kind.association_id, other)
            if kind.chosen:
                yield self.moves.attach(node, kind.association_id, None)

    def _of_forces(self, holder: Node) -> Iterator[Move]:
        inner = [node for node in holder.walk() if node.kind == "force"]
        if holder.kind == "force" and not holder.forces and not holder.points:
            yield from self._fill_force(holder)
            return
        spare = sorted(inner[1:], key=lambda force: (force.points, -force.order))
        yield from (self.moves.drop(force) for force in spare if not force.points)
        if holder.kind == "roster":
            for node in holder.walk():
                refunds = any(price < 0 for price in node.costs.values())
                if node.kind == "selection" and refunds and choices.spare(node):
                    yield self.moves.drop(node)
            yield from self._more_forces(holder)
        for force in inner[:2]:
            yield from islice(self._one_of_each_role(force), _FEW)
        yield from map(self.moves.drop, spare[:_FEW])
        tops = (top for force in inner for top in force.children if top.points)
        yield from map(self.moves.drop, sorted(tops, key=lambda top: -top.order)[:_FEW])

    def _one_of_each_role(self, force: Node) -> Iterator[Move]:
        units = [o for o in self._units(force) if not self.ruleset.is_setting(o.carrier)]
        roles: set[str | None] = set()
        for unit in self.ranking(self.draft, units):
            if unit.carrier.primary not in roles:
                roles.add(unit.carrier.primary)
                yield self.moves.recruit(force, unit.option)

    def _last_resorts(self, node: Node) -> Iterator[Move]:
        """Give up what the problem is in, from the inside out; then an optional setting."""
        settings = self.draft.report.settings
        for holder in (node, *node.ancestors()):
            if holder.kind != "selection":
                if holder is node and holder.order > 1:
                    yield self.moves.drop(holder)
            elif choices.spare(holder) if holder is not holder.top else holder not in settings:
                yield self.moves.drop(holder)
        chosen = (inner for top in settings for inner in top.walk() if choices.spare(inner))
        optional = (inner for inner in chosen if not inner.option.may_be_compulsory)
        yield from map(self.moves.drop, islice(optional, _FEW))


def _counted(bound: Bound) -> list[Node]:
    """What a maximum has counted."""
    carrier, scope = bound.carrier, bound.scope
    if carrier.kind == "force":
        if bound.constraint.query.field != "forces":
            return list(carrier.children)
        return [node for node in scope.walk() if node.option.target_id == carrier.option.target_id]
    if scope is carrier:
        return list(carrier.children) if carrier.kind == "group" else [carrier]
    key = carrier.categories[0] if carrier.kind == "slot" else carrier.option.target_id
    deep = bound.constraint.query.child_selections or scope.kind != "selection"
    return [node for node in (scope.walk()[1:] if deep else scope.children) if key in node.keys]


def _can_bring(option: Option, category_id: str, depth: int = 2) -> bool:
    return any(
        choices.brings(inner, category_id)
        or (depth > 1 and inner.type == "model" and _can_bring(inner, category_id, depth - 1))
        for inner in option.contents.entries
    )

"""Spends a draft's points, one checked step at a time: units, forces for them, models, gear."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice

from rules_engine.assist import outfitting
from rules_engine.assist.drafts import Bench, Draft
from rules_engine.assist.goals import Scorer
from rules_engine.assist.locks import is_locked
from rules_engine.assist.mending import Mender
from rules_engine.assist.moves import Move, nothing
from rules_engine.assist.taste import Taste, is_annex, kind_of, places
from rules_engine.catalogue.options import Option
from rules_engine.roster import slots
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer, force_offers, offers
from rules_engine.roster.tree import Tree

_WELCOME = 0.1
_WORTH_A_FORCE = 0.06
"""The part of the limit that must be left before another force is added."""
_TRIES = 8
_ANNEXES_TRIED = 12
_DEPTH = 2


class Recruiter:
    """With a scorer, each unit is the best of `rivals` by the odds."""

    def __init__(self, bench: Bench, scorer: Scorer | None = None, rivals: int = 1) -> None:
        self.bench, self.scorer, self.rivals = bench, scorer, rivals if scorer else 1
        self.taste = Taste(bench)
        self.mender = Mender(bench, self._rank, building=True, fussy=True)
        self.failed: set[tuple[str, Option]] = set()
        """What did not work in a force or selection, by its id."""
        self._shelves: dict[tuple[str, Option], list[Option]] = {}
        self._leaders_when_shut = -1

    def forget(self) -> None:
        """Before going on from an earlier draft, where ids name other things."""
        self.failed.clear()
        self._shelves.clear()
        self._leaders_when_shut = -1

    def _rank(self, draft: Draft, units: list[Offer]) -> Iterator[Offer]:
        """For a compulsory slot: by taste, and the first few by their odds as they come."""
        ranked = self.taste.rank(draft, units)
        if self.rivals > 1:
            rivals = list(islice(ranked, self.rivals))
            yield from sorted(rivals, key=lambda offer: -self._value(draft, offer.preview))
        yield from ranked

    def _settled(self, draft: Draft, after: Draft | None, depth: int = _DEPTH) -> Draft | None:
        if after is None or after.warnings > draft.warnings:
            return None
        done = self.mender.settle(after, draft.faults, depth, frozenset((after.made,)))
        return done if done and done.points > draft.points else None

    def spend(self, draft: Draft, *, forces: bool = True) -> Iterator[Draft]:
        """Each draft on the way, until nothing more fits or the work is spent."""
        while draft.points_left > 0 and not self.bench.spent:
            roomy = forces and draft.points_left > _WORTH_A_FORCE * (
                draft.points + draft.points_left
            )
            better = (
                self.add_unit(draft, _WELCOME)
                or (self.add_annex(draft) if roomy else None)
                or self.add_models(draft)
                or (self._unlock(draft) if roomy else None)
                or (self.add_force(draft) if roomy and _is_far(draft) else None)
                or (self.add_unit(draft) if roomy else None)
                or self.add_gear(draft)
                or self.add_unit(draft)
                or (self.add_force(draft) if roomy else None)
            )
            if better is None:
                return
            draft = better
            yield draft

    def _unlock(self, draft: Draft) -> Draft | None:
        """Where an army grows by small detachments, it is leaders that open more of them."""
        return self.add_unit(draft, leaders=True) if self._annexes(draft) else None

    def add_unit(
        self, draft: Draft, welcome: float = 0, *, leaders: bool = False, only: str = ""
    ) -> Draft | None:
        """One more unit that is at least so welcome; with `only`, in that force."""
        units = [
            offer
            for force in draft.report.evaluation.forces
            if only in ("", force.id)
            for offer in self._on_offer(draft, force)
            if (not leaders or kind_of(offer.carrier) == "leader")
            and not (only and kind_of(offer.carrier) in ("leader", "transport"))
        ]
        able = (
            offer
            for offer, how in self.taste.weighed(draft, units)
            if how >= welcome and self.taste.price(offer) > 0 and not offer.blocked
        )
        for _ in range(_TRIES):
            rivals = list(islice(able, self.rivals))
            if not rivals or self.bench.spent:
                break
            if better := self._best_of(draft, rivals):
                return better
        return None

    def _on_offer(self, draft: Draft, force: Node) -> list[Offer]:
        key, ruleset = (force.id, force.option), self.bench.ruleset
        if key not in self._shelves:
            self.bench.work -= len(force.option.contents.entries)
            self._shelves[key] = [
                offer.option
                for offer in offers(force)
                if not ruleset.is_setting(offer.carrier)
                and not ruleset.optional_content(offer.carrier)
            ]
        chart = (*slots.chart(force).values(), *draft.report.slots(force))
        full = {s.id for s in chart if s.maximum is not None and s.count >= s.maximum}
        return [
            Offer(force, option)
            for option in self._shelves[key]
            if (force.id, option) not in self.failed and force.carrier(option).primary not in full
        ]

    def _best_of(self, draft: Draft, rivals: list[Offer]) -> Draft | None:
        built = [(offer, *self._build(draft, offer, equipped=True)) for offer in rivals]
        if len(built) > 1:
            built.sort(key=lambda each: -self._value(draft, each[2]))
        for offer, tree, top in built[:2]:
            better = self._keep(draft, tree, top)
            better = better or self._keep(draft, *self._build(draft, offer, equipped=False))
            if better:
                return better
            self.failed.add((offer.parent.id, offer.option))
        return None

    def _build(self, draft: Draft, offer: Offer, *, equipped: bool) -> tuple[Tree, Node]:
        tree = self.bench.tree(draft)
        top = self.bench.moves.enlist(tree.node(offer.parent.id), offer.option)
        if equipped:
            outfitting.outfit(self.bench, top, draft.points_left, draft.points + draft.points_left)
        return tree, top

    def _value(self, draft: Draft, top: Node) -> float:
        assert self.scorer is not None
        before = self.scorer.work
        worth = self.scorer.worth(top, draft.report.evaluation.selections)
        self.bench.work -= self.scorer.work - before
        return worth / max(top.points, 1)

    def _keep(self, draft: Draft, tree: Tree, top: Node) -> Draft | None:
        move = Move(f"Add {top.title}", nothing)
        after = self.bench.finish(draft, tree, move, top.id, in_limit=True)
        return (
            None if after is None or _is_one_too_many(draft, after) else self._settled(draft, after)
        )

    def add_force(self, draft: Draft) -> Draft | None:
        """A second force of the first one's kind, with its compulsory units."""
        main = draft.report.evaluation.forces[0]
        kind = Offer(draft.report.evaluation.root, main.option)
        if kind.blocked or places(main) == math.inf or ("", main.option) in self.failed:
            return None
        move = self.bench.moves.add_force(kind.parent, kind.option)
        better = self._settled(draft, self.bench.attempt(draft, move, in_limit=True))
        if better is None:
            self.failed.add(("", main.option))
        return better

    def add_annex(self, draft: Draft) -> Draft | None:
        """A small detachment with its first unit. Once none is allowed, wait for a new leader."""
        leaders = sum(kind_of(top) == "leader" for top in draft.report.evaluation.selections)
        if leaders == self._leaders_when_shut:
            return None
        kinds = [k for k in self._annexes(draft) if (k.parent.id, k.option) not in self.failed]
        self.bench.random.shuffle(kinds)
        kinds.sort(key=lambda kind: len(kind.selections))
        for kind in kinds[:_ANNEXES_TRIED]:
            move = self.bench.moves.add_force(kind.parent, kind.option)
            after = None if self.bench.spent else self.bench.attempt(draft, move, in_limit=True)
            if after is None or _is_one_too_many(draft, after):
                continue
            if better := self._settled(draft, self.add_unit(after, _WELCOME, only=after.made)):
                return better
            self.failed.add((kind.parent.id, kind.option))
        self._leaders_when_shut = leaders
        return None

    def _annexes(self, draft: Draft) -> list[Offer]:
        """The kinds of small detachment on offer: inside the first force, or else beside it."""
        root = draft.report.evaluation.root
        main = root.forces[0]
        single = not any(slot.minimum for slot in slots.chart(main).values())
        kinds = force_offers(main if main.option.children else root, main.option.faction.id)
        return [
            kind
            for kind in kinds
            if (main.option.children or (single and is_annex(kind.option)))
            and not self.bench.ruleset.optional_content(kind.carrier)
            and not kind.blocked
        ]

    def _open_units(self, draft: Draft) -> list[Node]:
        tops = [t for t in draft.report.evaluation.selections if t.points and not is_locked(t)]
        self.bench.random.shuffle(tops)
        return [top for top in tops if not self.bench.ruleset.is_setting(top)]

    def add_models(self, draft: Draft) -> Draft | None:
        for top in self._open_units(draft):
            for offer, room in outfitting.growth(self.bench, top):
                each = offer.points
                amount = min(room, int(draft.points_left // each)) if each > 0 else 1
                move = self.bench.moves.reinforce(offer, amount)
                if amount and (better := self._try(draft, offer, move)):
                    return better
        return None

    def add_gear(self, draft: Draft) -> Draft | None:
        """The dearest of a few things that fit, so that the points go in few steps."""
        for top in self._open_units(draft):
            able = [
                offer
                for offer in outfitting.upgrades(self.bench, top)
                if outfitting.price_of(offer) <= draft.points_left
                and (offer.parent.id, offer.option) not in self.failed
            ]
            few = self.bench.random.sample(able, min(len(able), 4))
            for offer in sorted(few, key=outfitting.price_of, reverse=True)[:2]:
                if better := self._try(draft, offer, self.bench.moves.take(offer)):
                    return better
        return None

    def _try(self, draft: Draft, offer: Offer, move: Move) -> Draft | None:
        key = (offer.parent.id, offer.option)
        if key in self.failed or self.bench.spent:
            return None
        better = self._settled(draft, self.bench.attempt(draft, move, in_limit=True), -1)
        if better is None:
            self.failed.add(key)
        return better

    def attach_leaders(self, draft: Draft) -> Draft:
        """Each free leader joins the dearest unit that it may and that has none."""
        for top_id in [top.id for top in draft.report.evaluation.selections]:
            report = draft.report
            top = report.evaluation.node(top_id)
            joined = {to for s in report.roster.all_selections() for _, to in s.associations}
            for kind in () if is_locked(top) else self.bench.ruleset.attachments(report, top):
                free = [unit for unit in kind.candidates if unit.id not in joined]
                if free and not kind.chosen:
                    unit = max(free, key=lambda each: each.points)
                    move = self.bench.moves.attach(top, kind.association_id, unit)
                    after = self.bench.attempt(draft, move, in_limit=True)
                    if after and len(after.report.problems) <= len(report.problems):
                        draft = draft if after.worse_than(draft.faults) else after
        return draft


def _is_far(draft: Draft) -> bool:
    return draft.points_left > 0.2 * (draft.points + draft.points_left)


def _is_one_too_many(draft: Draft, after: Draft) -> bool:
    """Whether a new unit or force brings a problem that only going without it can mend."""
    for problem in (after.problems[fault] for fault in after.worse_than(draft.faults)):
        node = after.report.evaluation.find(problem.node_id)
        its_own = node is not None and after.made in (node.force.id, node.top.id)
        bound = problem.bound
        if not (bound.is_minimum or (its_own and bound.is_local) if bound else its_own):
            return True
    return False

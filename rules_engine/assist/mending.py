"""The search itself: mend a fault, then whatever mending it broke."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from rules_engine.assist.drafts import Bench, Draft, Fault, Faults
from rules_engine.assist.locks import is_locked
from rules_engine.assist.moves import Move
from rules_engine.assist.remedies import Ranking, Remedies, cheapest

DEPTH = 3
_WIDTHS = (3, 4, 6, 24)
"""How many remedies are tried for a fault, by the depth that is left."""


@dataclass
class Mender:
    bench: Bench
    ranking: Ranking = cheapest
    building: bool = False
    """While an army is built, nothing goes over the limit and no unit is given up."""
    fussy: bool = False
    """Whether a move that brings a warning is passed over."""
    avoided: set[str] = field(default_factory=set)
    """The labels of moves to try last, so that a second plan differs from the first."""

    def settle(
        self, draft: Draft, allowed: Faults, depth: int = DEPTH, kept: frozenset[str] = frozenset()
    ) -> Draft | None:
        """The draft with no fault beyond those allowed, or None."""
        while worse := draft.worse_than(allowed):
            worse.sort(key=lambda fault: self.urgency(draft, fault))
            better = next(self.ways(draft, worse[0], depth, kept), None) if depth >= 0 else None
            if better is None:
                return None
            draft = better
        return draft

    def urgency(self, draft: Draft, fault: Fault) -> int:
        """Settings decide what is on offer, and dropping a surplus may bring the points in."""
        problem = draft.problems[fault]
        node, bound = draft.report.evaluation.find(problem.node_id), problem.bound
        if fault == self.bench.over_limit:
            return 5
        if node and node.kind == "selection":
            return 0 if self.bench.ruleset.is_setting(node.top) else 2
        if bound and bound.is_minimum:
            return 1 if problem.option_key else 3 + (bound.scope.kind == "roster")
        return 2

    def ways(
        self,
        draft: Draft,
        fault: Fault,
        depth: int = DEPTH,
        kept: frozenset[str] = frozenset(),
        *,
        points_wait: bool = False,
    ) -> Iterator[Draft]:
        """Drafts in which the fault is smaller and nothing is worse.

        With `points_wait`, going over the limit is left for later.
        """
        for move in islice(self._remedies(draft, fault, kept), _WIDTHS[depth]):
            if self.bench.spent:
                return
            after = self.bench.attempt(draft, move, in_limit=self.building)
            if after is None or after.faults.get(fault, 0) >= draft.faults[fault]:
                continue
            if self.fussy and after.warnings > draft.warnings:
                continue
            allowed = {**draft.faults, fault: after.faults.get(fault, 0)}
            if points_wait and fault != self.bench.over_limit:
                allowed[self.bench.over_limit] = float("inf")
            old, new = (each.report.evaluation.root.tree.nodes for each in (draft, after))
            made = {after.made} if after.made else new.keys() - old.keys()
            if settled := self.settle(after, allowed, depth - 1, kept | made):
                yield replace(settled, made=after.made)

    def _remedies(self, draft: Draft, fault: Fault, kept: frozenset[str]) -> Iterator[Move]:
        problem = draft.problems[fault]
        seen: set[tuple[str, tuple[str, ...]]] = set()
        later = []
        for move in Remedies(self.bench, draft, self.ranking).of(problem):
            identity = (move.label, move.takes_from)
            if identity not in seen and self._may(draft, move, problem.node_id, kept):
                seen.add(identity)
                if not self.avoided.isdisjoint(move.label.splitlines()):
                    later.append(move)
                else:
                    yield move
        yield from later

    def _may(self, draft: Draft, move: Move, at: str, kept: frozenset[str]) -> bool:
        """A locked unit stays, and loses an option only to a problem of its own."""
        evaluation = draft.report.evaluation
        place = evaluation.find(at)
        for node in map(evaluation.node, move.takes_from):
            whole = node is node.top
            if node.id in kept or (
                self.building and whole and (node.points or node.kind == "force")
            ):
                return False
            if is_locked(node) and (whole or place is None or place.top is not node.top):
                return False
        return True

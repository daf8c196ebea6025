"""A roster on its way to being legal, and the bench on which moves are tried and paid for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from rules_engine.assist.moves import Move, Moves
from rules_engine.assist.owned import Owned
from rules_engine.catalogue.game_data import GameData
from rules_engine.errors import RefusedEdit
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.model import Roster
from rules_engine.roster.problems import Problem
from rules_engine.roster.tree import Tree
from rules_engine.rulesets import Report, ruleset_for

Fault = tuple[str, ...]
"""Names what is wrong, and stays the same while an edit makes it better or worse."""
Faults = Mapping[Fault, float]

_FIGURES = re.compile(r"(\d+)\D{1,40}?(\d+)")
_WORK_OF_A_FORCE = 25


@dataclass(frozen=True)
class Draft:
    report: Report
    faults: Faults
    """How far off each error is."""
    problems: Mapping[Fault, Problem]
    steps: tuple[str, ...] = ()
    loss: float = 0
    """The points that its steps took out."""
    made: str = ""
    """The unit or force that the last step made."""

    @property
    def points(self) -> float:
        return self.report.evaluation.points

    @property
    def points_left(self) -> float:
        return (self.report.evaluation.points_limit or 0) - self.points

    @property
    def warnings(self) -> int:
        return sum(problem.severity == "warning" for problem in self.report.problems)

    def worse_than(self, allowed: Faults) -> list[Fault]:
        return [fault for fault, size in self.faults.items() if size > allowed.get(fault, 0)]


def fault_of(problem: Problem) -> Fault:
    bound = problem.bound
    if bound is None:
        return (problem.node_id, problem.rule)
    counted = problem.category_id or bound.carrier.option.target_id
    return (bound.scope.id, problem.rule, counted)


def _size(report: Report, problem: Problem) -> float:
    """A ruleset's own message gives a count and its limit as its first two figures, if at all."""
    if problem.bound:
        return abs(problem.bound.actual - problem.bound.limit)
    if problem.rule in report.roster.limits:
        return report.evaluation.costs.get(problem.rule, 0) - report.roster.limits[problem.rule]
    figures = _FIGURES.search(problem.message)
    return 1 + (abs(int(figures[1]) - int(figures[2])) if figures else 0)


class Bench:
    """Tries moves. `work` is what it may still spend, counted in selections judged."""

    def __init__(
        self, data: GameData, random: Random, work: float, owned: Owned | None = None
    ) -> None:
        self.data = data
        self.ruleset = ruleset_for(data)
        self.random = random
        self.work = work
        self.owned = owned
        self.moves = Moves(self.ruleset, random)
        self.points_id = data.points_type.id if data.points_type else ""
        self.over_limit: Fault = ("", self.points_id)
        self._first_ids: list[str] = []

    @property
    def spent(self) -> bool:
        return self.work <= 0

    def begin(self, roster: Roster, beside: Roster | None = None) -> Draft:
        """`beside` is the roster that results are compared with, if it is another."""
        known = beside or roster
        self._first_ids = [force.id for force in known.all_forces()]
        self._first_ids += [selection.id for selection in known.all_selections()]
        return self._judge(roster)

    def tree(self, draft: Draft) -> Tree:
        """A tree of the draft to change."""
        tree = Tree(draft.report.roster, self.data)
        tree.reserve(self._first_ids)
        self.work -= _weight(tree) / 3
        return tree

    def attempt(self, draft: Draft, move: Move, *, in_limit: bool = False) -> Draft | None:
        """None if the move cannot be made or, with `in_limit`, goes over the points limit."""
        tree = self.tree(draft)
        try:
            made = move.change(tree)
        except RefusedEdit:
            return None
        return self.finish(draft, tree, move, made.id if made else "", in_limit=in_limit)

    def finish(
        self, draft: Draft, tree: Tree, move: Move, made: str, *, in_limit: bool
    ) -> Draft | None:
        """Judge a tree on which a move has been made."""
        if in_limit and tree.root.points - draft.points > max(draft.points_left, 0):
            return None
        roster = tree.freeze()
        if move.restarts:
            roster = self.ruleset.start(roster, self.data)
        if roster == draft.report.roster:
            return None
        after = self._judge(roster)
        loss = draft.loss + max(draft.points - after.points, 0)
        steps = (*draft.steps, *move.label.splitlines())
        return Draft(after.report, after.faults, after.problems, steps, loss, made)

    def _judge(self, roster: Roster) -> Draft:
        report = Report(evaluate(roster, self.data), self.ruleset)
        self.work -= _weight(report.evaluation.root.tree)
        faults: dict[Fault, float] = {}
        problems: dict[Fault, Problem] = {}
        for problem in (*report.problems, *(self.owned.problems(report) if self.owned else ())):
            if problem.severity == "error":
                fault = fault_of(problem)
                faults[fault] = faults.get(fault, 0) + max(_size(report, problem), 0.001)
                problems.setdefault(fault, problem)
        return Draft(report, faults, problems)


def _weight(tree: Tree) -> int:
    return sum(_WORK_OF_A_FORCE if node.kind == "force" else 1 for node in tree.nodes.values()) + 10

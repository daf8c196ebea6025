"""The best ways to spend the points that are left."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from rules_engine.assist.drafts import Bench, Draft
from rules_engine.assist.goals import Scorer, named_goal
from rules_engine.assist.mending import Mender
from rules_engine.assist.recruiting import Recruiter
from rules_engine.assist.repair import MOST, Suggestion, distinct, mend_all
from rules_engine.rulesets import Report

WORK = 11_000
_ROUNDS = 6
_RIVALS = 2
_FEW_UNITS = 400
"""With more points than this to spend, the odds would take too long to ask."""

Step = Callable[[Draft], Draft | None]


def fill(report: Report, random: Random, work: float = WORK) -> list[Suggestion]:
    """Plans for the points, those that leave least unspent first.

    They mend the list if it is illegal, then begin in turn with a unit, more models and gear.
    """
    bench = Bench(report.evaluation.data, random, work)
    start = bench.begin(report.roster)
    if start.points_left <= 0 or not report.roster.forces:
        return []
    goal = named_goal(bench.ruleset, "all-round") if start.points_left <= _FEW_UNITS else None
    recruiter = Recruiter(bench, Scorer(bench.ruleset, goal) if goal else None, _RIVALS)
    start = mend_all(Mender(bench), mend_all(recruiter.mender, start))
    openings: tuple[Step, ...] = (recruiter.add_unit, recruiter.add_models, recruiter.add_gear)
    found: list[Draft] = []
    for turn in range(_ROUNDS):
        recruiter.forget()
        draft = openings[turn % len(openings)](start) or (None if found else start)
        if draft is None:
            continue
        for better in recruiter.spend(draft):
            draft = better
        if draft.points > report.evaluation.points and (not bench.spent or not found):
            found = distinct([*found, draft])
    found.sort(key=lambda draft: (draft.points_left, len(draft.steps)))
    return [Suggestion(draft.steps, draft.report) for draft in found[:MOST]]

"""The smallest edits that mend one problem, and whole plans that make a roster legal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from rules_engine.assist.drafts import Bench, Draft, fault_of
from rules_engine.assist.mending import Mender
from rules_engine.roster.compare import loadout
from rules_engine.roster.problems import Problem
from rules_engine.rulesets import Report

WORK = 14_000
"""In selections judged: some fifty tries on a large army."""
MOST = 5
_DETOUR = 2


@dataclass(frozen=True)
class Suggestion:
    steps: tuple[str, ...]
    report: Report
    """The roster after them, judged."""


def mend(report: Report, problem: Problem, random: Random, work: float = WORK) -> list[Suggestion]:
    """Ways to be rid of one error that cause no other, least loss first."""
    bench = Bench(report.evaluation.data, random, work)
    start, fault, mender = bench.begin(report.roster), fault_of(problem), Mender(bench)
    if fault not in start.faults:
        return []
    others = {other: size for other, size in start.faults.items() if other != fault}
    already_over = bench.over_limit in others
    if already_over:
        others[bench.over_limit] = float("inf")
    found: list[Draft] = []
    for way in mender.ways(start, fault, points_wait=already_over):
        if done := mender.settle(way, others):
            found = distinct([*found, done])
        if len(found) >= MOST:
            break
    return _least_loss_first(found)


def plans(report: Report, random: Random, work: float = WORK, most: int = MOST) -> list[Suggestion]:
    """Plans that make it legal, least loss first; failing that, the one that gets furthest."""
    bench = Bench(report.evaluation.data, random, work)
    start, mender = bench.begin(report.roster), Mender(bench)
    found: list[Draft] = []
    while start.faults and len(found) < most and not bench.spent:
        draft = mend_all(mender, start)
        if draft.faults:
            return _least_loss_first(found or ([draft] if draft.steps else []))
        fresh = [step for step in draft.steps if step not in mender.avoided]
        if not fresh:
            break
        mender.avoided.add(fresh[-1])
        found = distinct([*found, draft])
    return _least_loss_first(found)


def mend_all(mender: Mender, draft: Draft) -> Draft:
    """As far as it gets. A fault that resists is tried again once another is mended."""
    while draft.faults:
        ways = (
            way
            for fault in sorted(draft.faults, key=lambda each: mender.urgency(draft, each))
            for way in mender.ways(draft, fault, points_wait=not mender.building)
        )
        better = next(ways, None)
        if better is None:
            break
        draft = better
    return draft


def distinct(drafts: Iterable[Draft]) -> list[Draft]:
    """The first of those that come to the same army."""
    found: dict[object, Draft] = {}
    for draft in drafts:
        tops = draft.report.evaluation.selections
        links = tuple(
            s.associations for s in draft.report.roster.all_selections() if s.associations
        )
        found.setdefault((tuple((top.force.id, loadout(top)) for top in tops), links), draft)
    return list({draft.steps: draft for draft in found.values()}.values())


def _least_loss_first(drafts: list[Draft]) -> list[Suggestion]:
    """Without those that go a long way round, or do all that another does and more."""
    fewest = min((len(draft.steps) for draft in drafts), default=0)
    drafts = [draft for draft in drafts if len(draft.steps) <= fewest + _DETOUR]
    steps = [Counter(draft.steps) for draft in drafts]
    drafts = [d for d in drafts if not any(other < Counter(d.steps) for other in steps)]
    drafts.sort(key=lambda draft: (draft.loss, len(draft.steps)))
    return [Suggestion(draft.steps, draft.report) for draft in drafts]

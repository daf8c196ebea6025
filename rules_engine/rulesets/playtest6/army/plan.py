"""Checks a roster's stratagem plan against the army as it now stands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_engine.roster.problems import Problem, problem_at
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.playtest6.army import detachments, transports
from rules_engine.rulesets.playtest6.setup import Setup
from rules_engine.rulesets.playtest6.stratagems import buying
from rules_engine.rulesets.playtest6.stratagems.buying import Candidate, Terms

PLAN_RULE = "buying-stratagems"
"""The rule of a problem in the plan, whose `option_key` is the budget."""


def distinct_names(units: Sequence[Unit]) -> list[str]:
    """The units' titles, numbered where they repeat."""
    totals, seen = Counter(unit.title for unit in units), Counter[str]()
    names = []
    for unit in units:
        seen[unit.title] += 1
        names.append(f"{unit.title} {seen[unit.title]}" if totals[unit.title] > 1 else unit.title)
    return names


def terms_for(report: Report, setup: Setup, budget: int) -> Terms:
    named = zip(report.units, distinct_names(report.units), strict=True)
    return Terms(
        budget,
        detachments.game_size(report.evaluation),
        setup.long_edge,
        setup.prices,
        tuple(Candidate(unit.id, name, transports.is_vehicle(unit)) for unit, name in named),
        tuple(detachments.members(report.evaluation, setup)),
    )


def problems(report: Report, setup: Setup) -> Iterator[Problem]:
    """Warnings, since a plan is no part of the army: nothing is bought before the gambit."""
    for budget, basket in setup.plan.items():
        for fault in buying.faults(basket, terms_for(report, setup, budget)):
            message = f"Stratagem plan for {budget} SP. {fault}"
            problem = problem_at(report.evaluation.root, message, PLAN_RULE, "warning")
            yield replace(problem, option_key=str(budget))

"""The data's problems together with those of every list rule."""

from rules_engine.roster.problems import Problem
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.playtest6.army import characters, chart, detachments, plan, transports
from rules_engine.rulesets.playtest6.recognition import has_own_detachments
from rules_engine.rulesets.playtest6.setup import setup_of


def problems(report: Report) -> list[Problem]:
    """The points limit is the evaluator's to check; it covers every detachment and member."""
    evaluation, setup = report.evaluation, setup_of(report.roster)
    found = list(evaluation.problems)
    for force in evaluation.forces:
        found = chart.with_problems(found, force, report.slots(force))
    if not has_own_detachments(evaluation.data.system):
        found += detachments.too_many(evaluation, setup)
    found += characters.repeated(report.units, evaluation.problems)
    found += transports.misfits(report.units)
    found += plan.problems(report, setup)
    return found

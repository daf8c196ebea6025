"""The shares of the points limit that Lords of War and allies may take."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.roster.arithmetic import figure
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, Severity, problem_at
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.heresy3.army import chart
from rules_engine.rulesets.muster.judging import capped_cost, caps_points
from rules_engine.rulesets.muster.lookup import fielded, is_codex, role

_LORDS_COST = "combined warlord and lord of war points"


@dataclass(frozen=True)
class Share:
    label: str
    holders: list[Node]
    percent: int
    whole: float

    @property
    def used(self) -> float:
        return sum(node.points for node in self.holders)

    @property
    def most(self) -> int:
        return math.ceil(self.whole * self.percent / 100)

    @property
    def over(self) -> bool:
        return self.used > self.most


def army_size(report: Report) -> float:
    """The points limit; without one, the army's own total stands in."""
    limit = report.evaluation.points_limit
    return report.evaluation.points if limit is None else limit


def lords(report: Report) -> Share:
    units = [top for top in fielded(report) if role(top).startswith(("warlord", "lord of war"))]
    return Share("Warlord and Lords of War", units, 25, army_size(report))


def allies(report: Report) -> Share:
    """With the Auxiliary detachments that they unlock."""
    forces = [force for force in report.evaluation.root.forces if chart.kind(force) == "allied"]
    return Share("Allies", forces, 50, army_size(report))


def _caps(problem: Problem, kind: str) -> bool:
    return bool(
        problem.bound and caps_points(problem) and chart.kind(problem.bound.carrier) == kind
    )


def _caps_lords(problem: Problem) -> bool:
    return capped_cost(problem) == _LORDS_COST or _caps(problem, "lord of war")


def leave_shares_to_the_rules(report: Report, problem: Problem) -> Problem | None:
    """The data rounds a share down, says one of them twice, and allows 0 without a limit."""
    lords_are_known = _caps_lords(problem) and lords(report).holders
    return None if lords_are_known or _caps(problem, "allied") else problem


def lords_take_a_quarter(report: Report) -> Iterator[Problem]:
    """The data exempts some detachments, so where it has a cap, it must agree."""
    share = lords(report)
    if share.over and (is_codex(report) or any(map(_caps_lords, report.evaluation.problems))):
        limited = report.evaluation.points_limit is not None
        yield _breach(share, "lords-share", "error" if limited else "warning")


def allies_take_a_half(report: Report) -> Iterator[Problem]:
    """That their Auxiliary detachments count is unconfirmed."""
    share = allies(report)
    if share.over:
        core = sum(force.points for force in chart.detachments(report, "allied"))
        sure = core > share.most and report.evaluation.points_limit is not None
        yield _breach(share, "allies-share", "error" if sure else "warning")


def _breach(share: Share, rule: str, severity: Severity) -> Problem:
    message = (
        f"{share.label}: {figure(share.used)} points of at most {share.most} ({share.percent}% of "
        f"{figure(share.whole)}). Drop {figure(share.used - share.most)}, or play a larger game."
    )
    return problem_at(share.holders[-1], message, rule, severity)

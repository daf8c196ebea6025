"""Puts the data's problems and an edition's own rules together, with nothing said twice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rules_engine.roster.bounds import Bound
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.muster.lookup import contents, fielded, plain

Rewording = Callable[[Report, Problem], Problem | None]
"""Gives back one of the data's problems as it is, in better words, or None to drop it."""
ArmyRule = Callable[[Report], Iterable[Problem]]
"""A rule that the data may leave out. It keeps quiet about what the data already reports."""


def judge(
    report: Report, rewordings: Sequence[Rewording], rules: Sequence[ArmyRule]
) -> list[Problem]:
    kept = []
    for original in _each_force_count_once(_each_excess_once(report)):
        problem: Problem | None = original
        for reword in rewordings:
            problem = reword(report, problem) if problem else None
        if problem:
            kept.append(problem)
    added = [problem for rule in rules for problem in rule(report)]
    return list({(p.node_id, p.message): p for p in (*kept, *added)}.values())


def reworded(problem: Problem, message: str, at: Node | None = None) -> Problem:
    """The problem with another message and, given `at`, another place to mend it."""
    if at is None:
        return replace(problem, message=message)
    return replace(problem, message=message, where=at.title, node_id=at.id)


def capped_cost(problem: Problem) -> str:
    """The plain name of the cost type that a force has too much of; else nothing."""
    bound = problem.bound
    if bound is None or bound.is_minimum or bound.carrier.kind != "force":
        return ""
    kind = bound.carrier.option.faction.cost_types.get(bound.constraint.query.field)
    return plain(kind.name) if kind else ""


def caps_points(problem: Problem) -> bool:
    """Whether it is a force's own cap on points."""
    bound = problem.bound
    if bound is None or not capped_cost(problem):
        return False
    return bound.constraint.query.field == bound.carrier.tree.points_id


def over_limit(report: Report) -> bool:
    limit = report.evaluation.points_limit
    return limit is not None and report.evaluation.points > limit


def data_says_too_many(report: Report, nodes: Iterable[Node]) -> bool:
    """Whether the data already reports that there are too many of just these selections."""
    ours = set(nodes)
    found = (_excess(report, problem.bound) for problem in report.evaluation.problems)
    return any(counted and counted <= ours for counted in found)


def _each_force_count_once(problems: Iterable[Problem]) -> Iterable[Problem]:
    """Data may ask for the same number of a kind of force both in its chart and in the army."""
    seen: dict[object, Problem] = {}
    for place, problem in enumerate(problems):
        bound = problem.bound
        if bound and bound.constraint.query.field == "forces":
            seen.setdefault((bound.carrier.option.target_id, bound.actual, bound.limit), problem)
        else:
            seen[place] = problem
    return seen.values()


def _each_excess_once(report: Report) -> Iterable[Problem]:
    """Data often limits a datasheet twice, by its entry and by its keyword: keep the tighter."""
    problems = report.evaluation.problems
    counted = [_excess(report, problem.bound) for problem in problems]
    tightest: dict[frozenset[Node], Problem] = {}
    for nodes, problem in zip(counted, problems, strict=True):
        first = tightest.setdefault(nodes, problem)
        if first.bound and problem.bound and problem.bound.limit < first.bound.limit:
            tightest[nodes] = problem
    return [
        problem
        for nodes, problem in zip(counted, problems, strict=True)
        if not nodes or tightest[nodes] is problem or _is_slot(problem)
    ]


def _is_slot(problem: Problem) -> bool:
    """A full slot is mended in another way than too many copies, so both are worth saying."""
    bound = problem.bound
    return bound is not None and any(
        top.primary == problem.category_id for top in bound.carrier.force.children
    )


def _excess(report: Report, bound: Bound | None) -> frozenset[Node]:
    """What a force's or the army's broken maximum has counted."""
    if bound is None or bound.is_minimum or not bound.counts_selections:
        return frozenset()
    carrier, scope = bound.carrier, bound.scope
    if scope.kind not in ("force", "roster") or carrier.kind == "force":
        return frozenset()
    key = carrier.categories[0] if carrier.kind == "slot" else carrier.option.target_id
    cache = report.evaluation.root.cache
    if "by key" not in cache:
        cache["by key"] = {}
        for node in (node for top in fielded(report) for node in contents(top)):
            for name in (*node.categories, *node.option.place_keys):
                cache["by key"].setdefault(name, []).append(node)
    matching: list[Node] = cache["by key"].get(key, [])
    return frozenset(n for n in matching if scope.kind == "roster" or n.force is scope)

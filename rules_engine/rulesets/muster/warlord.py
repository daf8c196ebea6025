"""The Warlord of a 40,000 army: an option that the data offers on each model that may be it."""

from __future__ import annotations

from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.rulesets.base import Fact, Report
from rules_engine.rulesets.muster.judging import reworded
from rules_engine.rulesets.muster.lookup import contents, fielded, is_codex, keywords, listed, plain

WARLORD = "warlord"


def is_warlord(top: Node) -> bool:
    return WARLORD in keywords(top)


def warlords(report: Report) -> list[Node]:
    return [top for top in fielded(report) if is_warlord(top)]


def characters(report: Report) -> list[Node]:
    return [top for top in fielded(report) if "character" in keywords(top)]


def eligible(report: Report) -> list[Node]:
    """The Characters on which the data offers the Warlord option."""
    return [top for top in characters(report) if any(map(_offers_warlord, contents(top)))]


def _offers_warlord(node: Node) -> bool:
    named = (o for o in node.option.contents.entries if plain(o.name) == WARLORD)
    return any(not node.carrier(option).hidden for option in named)


def lacking(problem: Problem) -> str:
    """The plain name of the category that the whole army has none of; else nothing."""
    bound = problem.bound
    if bound and bound.is_minimum and not bound.actual and bound.scope.kind == "roster":
        return _category(problem)
    return ""


def _category(problem: Problem) -> str:
    known = problem.bound.carrier.option.faction.categories if problem.bound else {}
    return plain(known[problem.category_id].name) if problem.category_id in known else ""


def say_how_to_name_one(report: Report, problem: Problem) -> Problem | None:
    """The data only says that the category Warlord is short or over."""
    if lacking(problem) == "character":
        asks_for_warlord = any(lacking(other) == WARLORD for other in report.evaluation.problems)
        return None if asks_for_warlord else problem
    if lacking(problem) == WARLORD:
        if able := eligible(report):
            advice = f"Tick Warlord on a Character, such as {able[0].title}."
            return reworded(problem, f"The army has no Warlord. {advice}", able[0])
        return reworded(problem, "The army has no Warlord. Add a Character and tick its Warlord.")
    bound = problem.bound
    if bound is None or bound.is_minimum or bound.limit != 1:
        return problem
    counts_warlords = WARLORD in (_category(problem), plain(bound.carrier.option.name))
    if counts_warlords and len(named := warlords(report)) > 1:
        names = listed(top.title for top in named)
        message = f"{names} are each marked as Warlord. Untick all but one."
        return reworded(problem, message, named[-1])
    return problem


def warlord_facts(report: Report) -> list[Fact]:
    named = warlords(report)
    if is_codex(report) and not named:
        return []
    where = next((top.id for top in named or eligible(report)), "")
    value = listed(top.title for top in named) or "Not chosen"
    return [Fact("Warlord", value, alert=len(named) != 1, node_id=where)]


def warlord_mark(node: Node) -> list[Fact]:
    return [Fact("Warlord", "", node_id=node.id)] if is_warlord(node) else []

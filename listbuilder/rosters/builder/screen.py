"""Everything on the builder's screen but the unit list, for one roster and one focus."""

from dataclasses import replace
from typing import Any, NamedTuple

from listbuilder.rosters import services
from listbuilder.rosters.builder import wording
from listbuilder.rosters.builder.army import Army
from listbuilder.rosters.builder.detail import detail
from listbuilder.rosters.builder.focus import Focus, anchor, link, opened
from listbuilder.rosters.builder.folds import way_to
from listbuilder.rosters.builder.fragments import fragment, joined
from listbuilder.rosters.builder.mending import problem_rows
from listbuilder.rosters.models import Roster
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report
from rules_engine.rulesets.base import Fact

MOST_PROBLEMS = 200


class FactRow(NamedTuple):
    label: str
    value: str
    detail: str
    alert: bool
    url: str


def screen(record: Roster, report: Report, focus: Focus) -> dict[str, Any]:
    evaluation = report.evaluation
    subject, force = opened(report, focus.open), target_force(report, focus)
    army = Army(report, None if focus.preview or focus.faction else subject)
    undo, redo = services.undo_and_redo_labels(record)
    problems, limit = problem_rows(report), evaluation.points_limit
    return {
        "record": record,
        "report": report,
        "focus": replace(
            focus, open=subject.id if subject else "", force=force.id if force else ""
        ),
        "reveal": " ".join(_reveal(report, focus, subject)),
        "undo": undo,
        "redo": redo,
        "points_left": None if limit is None else limit - evaluation.points,
        "facts": joined(fragment("_fact.html", _fact(fact)) for fact in _facts(report)),
        "chart": army.chart(force) if force else "",
        "forces": army.forces(),
        "has_units": len(evaluation.selections) > len(report.settings),
        "add_force": link(pane="unit", faction=_main_faction(report)),
        "problems": joined(fragment("_problem.html", row) for row in problems[:MOST_PROBLEMS]),
        "problem_count": len(problems),
        "problems_left_out": max(0, len(problems) - MOST_PROBLEMS),
        "detail": detail(report, focus, subject, force),
    }


def target_force(report: Report, focus: Focus) -> Node | None:
    """The force that units go to: the one asked for, else the first that takes any."""
    evaluation = report.evaluation
    asked = evaluation.find(focus.force)
    if asked is not None and asked.kind == "force" and _takes_units(report, asked):
        return asked
    able = (force for force in evaluation.forces if _takes_units(report, force))
    return next(able, next(iter(evaluation.forces), None))


def _takes_units(report: Report, force: Node) -> bool:
    """A force may be no more than a holder of settings and other forces."""
    if not force.forces:
        return True
    roles = {slot.id for slot in report.slots(force)}
    return any(
        option.primary in roles and not report.ruleset.is_setting(force.carrier(option))
        for option in force.option.contents.entries
    )


def _main_faction(report: Report) -> str:
    data = report.evaluation.data
    known = [f.catalogue_id for f in report.roster.forces if f.catalogue_id in data.headers]
    return next(iter([*known, *(header.id for header in data.factions)]), data.id)


def _reveal(report: Report, focus: Focus, subject: Node | None) -> list[str]:
    """The elements that a link may mean, the most exact first."""
    node = report.evaluation.find(focus.open)
    if node is None:
        return [anchor("", focus.option)] if focus.option else []
    return list(way_to(node, focus.option)) if focus.option or node is not subject else []


def _facts(report: Report) -> list[Fact]:
    """Without a ruleset's word on what matters, every cost that the data shows."""
    evaluation = report.evaluation
    return report.facts or [
        Fact(kind.name.strip(), wording.figure(evaluation.costs[kind.id]))
        for kind in evaluation.cost_types.values()
        if not kind.hidden and kind.id != evaluation.root.tree.points_id
    ]


def _fact(fact: Fact) -> FactRow:
    url = link(pane="unit", open=fact.node_id)
    return FactRow(fact.label, wording.plain(fact.value), fact.detail, fact.alert, url)

"""Where each problem is mended, as a link to that very place in the builder."""

from typing import NamedTuple

from listbuilder.rosters.builder import wording
from listbuilder.rosters.builder.focus import anchor, link
from rules_engine.catalogue.options import Option
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.rulesets import Report
from rules_engine.rulesets.playtest6.army.plan import PLAN_RULE

LIMIT = "limit"
"""Names the points limit among the roster's own fields."""


class ProblemRow(NamedTuple):
    severity: str
    where: str
    message: str
    url: str
    key: str

    @property
    def is_in_builder(self) -> bool:
        return self.url.startswith("?")


def problem_rows(report: Report) -> list[ProblemRow]:
    several = len(report.evaluation.forces) > 1
    rows = []
    for problem in report.problems:
        node = report.evaluation.find(problem.node_id)
        named = node is not None and (several or node.kind == "selection")
        where = problem.where if named and not problem.message.startswith(problem.where) else ""
        message, url = wording.plain(problem.message), place_of(report, problem)
        where, key = wording.plain(where), problem_key(problem)
        rows.append(ProblemRow(problem.severity, where, message, url, key))
    return rows


def problem_key(problem: Problem) -> str:
    """Names a problem when suggestions are asked for."""
    return anchor(problem.node_id, problem.message)


def place_of(report: Report, problem: Problem) -> str:
    """An address relative to the builder's own."""
    if problem.rule == PLAN_RULE:
        return f"stratagems/?budget={problem.option_key}"
    node = report.evaluation.find(problem.node_id)
    if node is not None and node.kind == "selection":
        return _in_selection(report, node, problem)
    force = node or next(iter(report.evaluation.forces), None)
    if force is None:
        return link(pane="army")
    if problem.category_id:
        return _category(report, force, problem)
    if problem.option_key:
        return _root_option(report, force, problem.option_key)
    if node is None:
        is_limit = problem.rule in report.evaluation.cost_types
        return link(pane="unit", option=LIMIT if is_limit else "")
    if not force.children and not force.forces and not force.missing and not force.hidden:
        return link(pane="add", force=force.id)
    return link(pane="unit", open=force.id)


def _in_selection(report: Report, node: Node, problem: Problem) -> str:
    key = problem.option_key
    if problem.category_id and (upgrade := _upgrade_giving(node, problem.category_id)):
        node, key = upgrade[0], upgrade[1].key
    elif not key and not problem.bound and problem.rule not in ("hidden", "missing"):
        # A ruleset's own objection to something that can be attached is about what it joins.
        key = next((each.association_id for each in report.attachments(node)), "")
    return link(pane="unit", open=node.id, option=key)


def _root_option(report: Report, force: Node, key: str) -> str:
    option = force.option.contents.get(key)
    if option is None:
        return link(pane="unit", faction=force.option.faction.id)
    if report.ruleset.is_setting(force.carrier(option)):
        return link(pane="unit", open=force.id, option=key)
    if taken := force.taken(option):
        return link(pane="unit", open=taken[-1].id)
    return link(pane="add", force=force.id, q="" if option.is_group else option.name)


def _category(report: Report, force: Node, problem: Problem) -> str:
    category = problem.category_id
    slot = next((slot for slot in report.slots(force) if slot.id == category), None)
    is_short = problem.bound.is_minimum if problem.bound else not slot or slot.count < slot.minimum
    if not is_short:
        if slot and slot.selections:
            return link(pane="army", force=force.id, at=anchor(force.id, category))
        holders = [node for node in force.walk() if category in node.categories]
        return link(pane="unit", open=(holders[-1] if holders else force).id)
    roots = [option for option in force.option.contents.entries if category in option.categories]
    if roots and report.ruleset.is_setting(force.carrier(roots[0])):
        return link(pane="unit", open=force.id, option=roots[0].key)
    if not roots and (upgrade := _upgrade_giving(force, category)):
        return link(pane="unit", open=upgrade[0].id, option=upgrade[1].key)
    return link(pane="add", force=force.id, slot=category)


def _upgrade_giving(holder: Node, category: str) -> tuple[Node, Option] | None:
    """An option of something in `holder` that has a category, as a character's Warlord has."""
    for node in holder.walk():
        for option in node.option.contents.entries if node.kind == "selection" else ():
            if category in option.categories and not node.carrier(option).hidden:
                return node, option
    return None

"""Enhancements: who carries them, and the limits that reach across units."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, problem_at
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.eleventh.army import leaders
from rules_engine.rulesets.muster.judging import data_says_too_many
from rules_engine.rulesets.muster.lookup import contents, cost_id, fielded, keywords, listed, plain

ENHANCEMENTS = "enhancements"
_UPGRADE_COPIES = 3


def carried(top: Node) -> list[Node]:
    """11th-edition data prices them in Enhancements; 10th only names their group."""
    if ENHANCEMENTS not in top.cache:
        kind = cost_id(top.tree.data.system, ENHANCEMENTS)
        top.cache[ENHANCEMENTS] = [
            node
            for node in contents(top)[1:]
            if kind in node.option.prices
            or (not kind and any(ENHANCEMENTS in plain(g.name) for g in node.option.groups))
        ]
    found: list[Node] = top.cache[ENHANCEMENTS]
    return found


def in_army(report: Report) -> list[Node]:
    return [node for top in fielded(report) for node in carried(top)]


def is_upgrade(node: Node) -> bool:
    """The data has no tag for it, but shares one Enhancement among an Upgrade's copies."""
    option = node.option
    shared = cost_id(node.tree.data.system, ENHANCEMENTS) in option.modifiers
    repeatable = any(c.type == "max" and c.value == _UPGRADE_COPIES for c in option.constraints)
    return shared or repeatable or any("upgrade" in plain(g.name) for g in (option, *option.groups))


def bearers_are_eligible(report: Report) -> Iterator[Problem]:
    for node in in_army(report):
        words = keywords(node.top)
        if node.hidden:
            continue
        if "epic hero" in words:
            message = f"An Epic Hero takes no enhancement. Remove {node.name}."
            yield problem_at(node, message, "enhancement-bearer")
        elif "character" not in words and not is_upgrade(node):
            message = f"{node.name} is for Characters only. Give it to one, or remove it."
            yield problem_at(node, message, "enhancement-bearer")


def one_for_each_unit(report: Report) -> Iterator[Problem]:
    """An attached unit is one unit."""
    for top in fielded(report):
        if leaders.bodyguard_of(top):
            continue
        held = [node for member in leaders.attached_unit(top) for node in carried(member)]
        if len(held) > 1 and not _data_objects(report, held):
            message = (
                f"{top.title} has {listed(node.name for node in held)}, but a unit takes one "
                "enhancement, counting those attached to it. Keep one."
            )
            yield problem_at(held[-1], message, "one-enhancement")


def _data_objects(report: Report, held: list[Node]) -> bool:
    groups = {group.key for node in held for group in node.option.groups}
    places = {node.parent.id for node in held if node.parent}
    return len(places) == 1 and any(
        problem.node_id in places and problem.option_key in groups
        for problem in report.evaluation.problems
    )


def no_repeats(report: Report) -> Iterator[Problem]:
    alike: dict[str, list[Node]] = {}
    for node in in_army(report):
        alike.setdefault(plain(node.option.name), []).append(node)
    for nodes in alike.values():
        most = _UPGRADE_COPIES if is_upgrade(nodes[0]) else 1
        if len(nodes) > most and not data_says_too_many(report, nodes):
            message = f"{nodes[0].name} in the army: {len(nodes)} of at most {most}. Remove one."
            yield problem_at(nodes[-1], message, "enhancement-copies")

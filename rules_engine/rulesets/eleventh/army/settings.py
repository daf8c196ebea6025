"""Recognises 10th- and 11th-edition data, and reads and sets its army-wide settings."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine import limits
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import DataFile
from rules_engine.catalogue.options import Option
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.rulesets.base import Fit, Report
from rules_engine.rulesets.muster import sizes
from rules_engine.rulesets.muster.lookup import cost_id, has_columns, plain, setting

DETACHMENT_POINTS = "detachment points"
DISPOSITION = "force disposition"
_DETACHMENT = ("detachment", "detachments", "detachment choice")


@dataclass(frozen=True)
class Allowance:
    """What a battle size allows."""

    detachment_points: int
    enhancements: int
    copies: int
    confirmed: bool = True


ALLOWANCES = {
    sizes.Size("Incursion", 1000): Allowance(2, 2, 2),
    sizes.Size("Strike Force", 2000): Allowance(3, 4, 3),
    sizes.Size("Onslaught", 3000): Allowance(3, 4, 3, confirmed=False),
}
INCURSION, STRIKE_FORCE, ONSLAUGHT = ALLOWANCES


def recognise(system: DataFile) -> Fit | None:
    """Both editions print Objective Control; only 11th buys detachments with points."""
    if not has_columns(system, "M", "T", "SV", "OC"):
        return None
    return "exact" if cost_id(system, DETACHMENT_POINTS) else "approximate"


def start(roster: Roster, data: GameData) -> Roster:
    return _offer_switches(_override_limit(sizes.fit_to_limit(roster, data), data), data)


def _offer_switches(roster: Roster, data: GameData) -> Roster:
    """The data's switches for Legends and allies start on; a new roster gets them off."""
    if evaluate(roster, data).points:
        return roster
    roster, top = sizes.ensure(roster, data, "show hide options")
    for switch in top.children if top else ():
        if not switch.option.may_be_compulsory:
            roster = edits.remove(roster, data, switch.id)
    return roster


def _override_limit(roster: Roster, data: GameData) -> Roster:
    """The data caps points by battle size, unless its override holds another limit."""
    evaluation = evaluate(roster, data)
    top, limit = setting(evaluation.selections, sizes.BATTLE_SIZE), evaluation.points_limit
    override = _option_named(top, "override points limit") if top else None
    if top is None or override is None or not limit:
        return roster
    standard = any((s := sizes.size_of(n.option)) and s.points == limit for n in top.children)
    roster = edits.set_amount(roster, data, top.id, override.key, 0 if standard else 1)
    for node in evaluate(roster, data).node(top.id).taken(override):
        if amount := _option_named(node, "points limit"):
            least = max((c.value for c in amount.constraints if c.type == "min"), default=1)
            points = int(min(max(limit, least), limits.ROSTER_SELECTIONS))
            roster = edits.set_amount(roster, data, node.id, amount.key, points)
    return roster


def _option_named(parent: Node, name: str) -> Option | None:
    named = (option for option in parent.option.contents.entries if plain(option.name) == name)
    return next((option for option in named if not parent.carrier(option).hidden), None)


def battle_size(report: Report) -> sizes.Size | None:
    return sizes.chosen(report, () if report.approximate else tuple(ALLOWANCES))


def allowance(report: Report) -> Allowance | None:
    """None for 10th edition, whose limits are others."""
    size = battle_size(report)
    return ALLOWANCES.get(size) if size and not report.approximate else None


def detachment_setting(report: Report) -> Node | None:
    return setting(report.settings, *_DETACHMENT)


def detachments(report: Report) -> list[Node]:
    top = detachment_setting(report)
    return top.children if top else []


def detachment_points(node: Node) -> float:
    return node.total_costs.get(cost_id(node.tree.data.system, DETACHMENT_POINTS), 0)


def detachment_budget(report: Report) -> int | None:
    """At Incursion a lone detachment may cost 3; Onslaught's fourth point is the data's."""
    size, allowed = battle_size(report), allowance(report)
    if allowed is None:
        return None
    bought = detachments(report)
    if size == INCURSION and len(bought) == 1 and detachment_points(bought[0]) == 3:
        return 3
    return allowed.detachment_points + (size == ONSLAUGHT)

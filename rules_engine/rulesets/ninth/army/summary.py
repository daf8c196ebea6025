"""What a 9th-edition player watches: detachments, command points, Power Level and the Warlord."""

from __future__ import annotations

from rules_engine.roster.arithmetic import figure
from rules_engine.roster.nodes import Node
from rules_engine.rulesets.base import Fact, Report, Section
from rules_engine.rulesets.muster import sizes, warlord
from rules_engine.rulesets.muster.lookup import contents, cost_id, is_codex, listed, spent
from rules_engine.rulesets.ninth.army import settings
from rules_engine.rulesets.ninth.army.detachments import (
    command_points,
    detachments,
    title,
    unbound,
    units_in,
)


def facts(report: Report) -> list[Fact]:
    found = sizes.size_facts(report, settings.battle_size(report))
    left = 0 if unbound(report) else command_points(report)
    if left is not None:
        found.append(Fact("Command points", figure(left), "At the start of the battle", left < 0))
    if not is_codex(report):
        found.append(Fact("Power Level", figure(spent(report, "pl"))))
    forces, allowed = detachments(report), settings.allowance(report)
    count = f"{len(forces)} of {allowed.detachments}" if allowed else str(len(forces))
    over = allowed is not None and len(forces) > allowed.detachments
    found.append(Fact("Detachments", count, listed(map(title, forces)), over))
    return found + warlord.warlord_facts(report)


def unit_facts(report: Report, node: Node) -> list[Fact]:
    found = warlord.warlord_mark(node)
    if power := _cost(node, "pl"):
        found.append(Fact("Power", figure(power)))
    if command := _cost(node, "cp"):
        found.append(Fact("CP", _signed(command)))
    return found


def sections(report: Report) -> list[Section]:
    if is_codex(report) or not report.evaluation.forces:
        return []
    rows = tuple(
        (
            title(force),
            force.option.faction.name,
            str(len(units_in(report, force))),
            figure(_cost(force, "pl")),
            figure(force.points),
        )
        for force in report.evaluation.forces
    )
    found = [Section("Detachments", ("Detachment", "Faction", "Units", "Power", "Points"), rows)]
    if ledger := _ledger(report):
        total = ("Left for the battle", "", figure(spent(report, "cp")))
        found.append(Section("Command points", ("From", "Where", "CP"), (*ledger, total)))
    return found


def _ledger(report: Report) -> list[tuple[str, ...]]:
    """Each thing that gives or costs command points, the gains first."""
    kind = cost_id(report.evaluation.data.system, "cp")
    priced = [
        (amount, node, title(top.force) if node is top else top.title)
        for top in report.evaluation.selections
        for node in contents(top)
        if (amount := node.costs.get(kind, 0))
    ]
    priced.sort(key=lambda line: line[0] < 0)
    return [(_label(node), where, _signed(amount)) for amount, node, where in priced]


def _label(node: Node) -> str:
    size = sizes.size_of(node.option)
    return size.name if size else node.name


def _cost(node: Node, name: str) -> float:
    return node.total_costs.get(cost_id(node.tree.data.system, name), 0)


def _signed(amount: float) -> str:
    return f"+{figure(amount)}" if amount > 0 else figure(amount)

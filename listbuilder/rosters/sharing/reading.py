"""A roster to read and not to edit: what a link shows, and what a phone keeps for no signal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from listbuilder.rosters import services
from listbuilder.rosters.builder import wording
from listbuilder.rosters.models import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.slots import UNSLOTTED
from rules_engine.roster.units import Unit
from rules_engine.rulesets import Report
from rules_engine.rulesets.base import Fact

UNITS_IN_A_DESCRIPTION = 8


@dataclass(frozen=True)
class Entry:
    title: str
    points: float
    choices: str
    notes: str
    cards: list[tuple[Unit, list[Fact]]]
    texts: list[str]
    """The rules of a selection that has no card, such as a detachment's."""


def page(record: Roster) -> dict[str, Any]:
    report = services.report_for(record)
    return {
        "record": record,
        "report": report,
        "models": sum(unit.model_count for unit in report.units),
        "facts": [*_other_costs(report), *report.facts],
        "forces": [(each, _slots(report, each)) for each in report.evaluation.forces],
    }


def _other_costs(report: Report) -> list[Fact]:
    evaluation, told = report.evaluation, {fact.label.casefold() for fact in report.facts}
    costs = [
        Fact(kind.name.strip(), wording.figure(evaluation.costs[key]))
        for key, kind in evaluation.cost_types.items()
        if evaluation.costs.get(key) and key != evaluation.root.tree.points_id and not kind.hidden
    ]
    return [cost for cost in costs if cost.label.casefold() not in told]


def _slots(report: Report, force: Node) -> dict[str, list[Entry]]:
    placed = {top: slot.name for slot in report.slots(force) for top in slot.selections}
    placed |= {top: UNSLOTTED for top in force.children if top not in placed}
    slots: dict[str, list[Entry]] = {}
    for top, slot in placed.items():
        slots.setdefault(wording.plain(slot), []).append(_entry(report, top))
    return slots


def _entry(report: Report, top: Node) -> Entry:
    cards = [(unit, report.unit_facts(unit)) for unit in report.units_in(top)]
    return Entry(
        wording.counted([(top.title, top.number)]),
        top.points,
        wording.choices(top),
        "\n".join(filter(None, (node.source.notes for node in top.walk()))),
        cards,
        [] if cards else list(dict.fromkeys(_texts(top))),
    )


def _texts(top: Node) -> Iterator[str]:
    for node in top.walk():
        for rule in node.rules:
            yield f"**{rule.name}:** {rule.description}"
        for profile in node.profiles:
            yield f"**{profile.name}:** {' · '.join(c.value for c in profile.characteristics)}"


def verdict(report: Report) -> str:
    return "Legal" if report.legal else "Not legal"


def description(record: Roster, report: Report) -> str:
    """For a chat app's preview."""
    units = unit_lines(report)
    named = ", ".join(name for name, _ in units[:UNITS_IN_A_DESCRIPTION])
    more = len(units) - UNITS_IN_A_DESCRIPTION
    points = f"{wording.figure(report.evaluation.points)} points"
    parts = (record.faction, points, verdict(report), named + f" and {more} more" * (more > 0))
    return " · ".join(filter(None, parts))


def unit_lines(report: Report) -> list[tuple[str, float]]:
    """Units of one name together, with their points, dearest first."""
    alike: dict[str, list[float]] = {}
    for unit in report.units:
        alike.setdefault(unit.title, []).append(unit.points)
    lines = [(wording.counted([(name, len(each))]), sum(each)) for name, each in alike.items()]
    return sorted(lines, key=lambda line: -line[1])

"""What is made of a roster once it is read: a verdict on it, or the roster to store."""

from dataclasses import replace
from typing import Any

from rules_engine.formats.text.reading import Reading
from rules_engine.roster import edits
from rules_engine.roster.model import Roster
from rules_engine.roster.prices import tidy
from rules_engine.rulesets import check

Verdict = dict[str, Any]


def roster_to_save(reading: Reading, name: str = "") -> Roster:
    """Lines that are still unmatched go into the roster's notes."""
    left = [f"Not imported, line {line.line}: {line.text}" for line in reading.unmatched]
    notes = "\n".join(filter(None, (reading.roster.notes, *left)))
    return replace(reading.roster, name=name or reading.roster.name, notes=notes)


def verdict_of(reading: Reading, limit: float | None = None) -> Verdict:
    """What `rollcall validate --json` prints and the API answers."""
    roster, data = reading.roster, reading.data
    if limit is not None and data.points_type:
        roster = edits.set_limit(roster, data.points_type.id, limit)
    report = check(roster, data)
    evaluation = report.evaluation
    costs: dict[str, float] = {}
    for kind, spent in evaluation.costs.items():
        name = evaluation.cost_types[kind].name.strip()
        costs[name] = tidy(costs.get(name, 0) + spent)
    return {
        "name": roster.name,
        "legal": report.legal and not reading.unmatched,
        "costs": costs,
        "units": [
            {"name": top.name, "points": top.points}
            | ({"stated_points": stated} if stated not in (None, top.points) else {})
            for top in evaluation.selections
            for stated in [reading.stated_points.get(top.id)]
        ],
        "problems": [
            {"severity": problem.severity, "where": problem.where, "message": problem.message}
            for problem in (*reading.problems, *report.problems)
        ],
        "points": evaluation.points,
        "limit": evaluation.points_limit,
        "stated_points": reading.stated_total,
        "game": data.name,
        "factions": list(dict.fromkeys(force.catalogue_name for force in roster.all_forces())),
        "format": reading.layout,
        "notes": list(reading.notes),
    }

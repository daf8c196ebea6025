"""Two rosters side by side: the engine's comparison, and what it leaves to the page."""

from collections.abc import Iterator
from typing import Any

from listbuilder.rosters.builder import wording
from listbuilder.rosters.history.states import State
from rules_engine.roster.compare import compare
from rules_engine.rulesets import Report


def between(first: State, second: State) -> dict[str, Any]:
    before, after = first.report(), second.report()
    changes = compare(before, after, by_likeness=True)
    touched = {unit.node_id for unit in changes.units if unit.kind != "removed"}
    old, new = _facts(before), _facts(after)
    facts = [(name, old.get(name), new.get(name)) for name in {**old, **new}]
    return {
        "sides": [(first, before), (second, after)],
        "changes": changes,
        "units": [
            (unit, wording.choices(side.evaluation.node(unit.node_id)))
            for unit in changes.units
            for side in [before if unit.kind == "removed" else after]
        ],
        "same_units": [top for top in after.evaluation.selections if top.id not in touched],
        "facts": [(name, was, now) for name, was, now in facts if was != now],
        "other_data": first.revision_id != second.revision_id,
        "identical": {**first.document, "name": ""} == {**second.document, "name": ""},
    }


def _facts(report: Report) -> dict[str, str]:
    limit = report.evaluation.points_limit
    return {
        "Game": report.evaluation.data.name,
        "Points limit": "" if limit is None else wording.figure(limit),
        "Forces": wording.counted((force.title, 1) for force in report.evaluation.forces),
        "Models": str(sum(unit.model_count for unit in report.units)),
        **{fact.label: fact.value for fact in report.facts},
        "Attached": "; ".join(sorted(_attachments(report))),
        "Notes": report.roster.notes,
    }


def _attachments(report: Report) -> Iterator[str]:
    for top in report.evaluation.selections:
        for attachment in report.attachments(top):
            for other in attachment.chosen:
                yield wording.plain(f"{top.title} with {other.title}")

"""Says why each unit of a generated army is there."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.assist.goals import Blow, Scorer
from rules_engine.assist.locks import is_locked
from rules_engine.assist.taste import is_annex, kind_of
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report

_PURPOSES = {
    "leader": "Leads the army.",
    "line": "Line troops, to hold objectives.",
    "transport": "A transport for the infantry.",
}


def reasons(report: Report, scorer: Scorer | None) -> dict[str, str]:
    """By the id of each top-level selection that is no setting."""
    army = [top for top in report.evaluation.selections if top not in report.settings]
    found = {}
    for top in army:
        said = list(_duties(report, top)) or [_purpose(report, top, army)]
        if scorer and (blow := scorer.best_blow(top, army)):
            said.append(_expected(blow))
        found[top.id] = " ".join(said)
    return found


def _duties(report: Report, top: Node) -> Iterator[str]:
    if is_locked(top):
        yield "You locked it."
    for slot in report.slots(top.force):
        if top in slot.selections[: slot.minimum]:
            yield f"Fills a compulsory {slot.name} slot."
    for fact in report.facts:
        if fact.node_id == top.id and fact.value == top.title:
            yield f"The army's {fact.label}."
    for kind in report.attachments(top):
        if kind.chosen:
            yield f"{kind.label} {kind.chosen[0].title}."


def _purpose(report: Report, top: Node, army: list[Node]) -> str:
    kind = kind_of(top)
    if not top.points:
        return "The game data asks for it."
    if kind == "leader" and any(is_annex(force.option) for force in report.evaluation.forces):
        return "An officer, who unlocks further detachments."
    if kind == "leader" and next(t for t in army if kind_of(t) == kind) is not top:
        return "A further character, in support."
    if kind in _PURPOSES:
        return _PURPOSES[kind]
    earlier = army[: army.index(top)]
    if any(other.option.name == top.option.name for other in earlier):
        return "Another of its kind, so that losing one leaves no gap."
    if top.points == max(other.points for other in army):
        return "The army's centrepiece."
    role = top.role or "other"
    if any(other.role == top.role for other in earlier):
        return f"Adds variety to the {role} units."
    return f"Brings the army its first {role} unit."


def _expected(blow: Blow) -> str:
    how = "Its shooting" if blow.phase == "shooting" else "Its charge"
    target = blow.target
    if target.count > 1:
        return f"{how} kills {blow.slain:.1f} of {target.count} {target.name} on average."
    if blow.slain >= blow.share:
        return f"{how} has a {blow.slain:.0%} chance to destroy one {target.name}."
    return f"{how} takes {blow.lost:.1f} wounds from one {target.name} on average."

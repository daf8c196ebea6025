"""How many detachments an army may have (R171), and who commands them in a team (R172)."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.roster.evaluation import Evaluation
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, problem_at
from rules_engine.rulesets.playtest6.setup import Setup

SINGLE_DETACHMENT_UP_TO = 3000


def game_size(evaluation: Evaluation) -> float:
    """The agreed limit, which an army counts as filling; with no limit, its own points."""
    return evaluation.points if evaluation.points_limit is None else evaluation.points_limit


def members(evaluation: Evaluation, setup: Setup) -> dict[str, list[Node]]:
    """A team's members and their detachments. One that is given to nobody is a new member's."""
    if not setup.is_team:
        return {}
    spellings: dict[str, str] = {}
    found: dict[str, list[Node]] = {}
    for place, force in enumerate(evaluation.root.forces, 1):
        name = setup.members.get(force.id) or f"Member {place}"
        found.setdefault(spellings.setdefault(name.casefold(), name), []).append(force)
    return found


def too_many(evaluation: Evaluation, setup: Setup) -> Iterator[Problem]:
    if game_size(evaluation) > SINGLE_DETACHMENT_UP_TO:
        return
    rule = f"More than one detachment needs a game of over {SINGLE_DETACHMENT_UP_TO:,} points."
    for member, forces in (members(evaluation, setup) or {"": evaluation.root.forces}).items():
        if len(forces) > 1:
            who, instead = "", "make this a team army"
            if member:
                who, instead = f"{member} has {len(forces)} detachments. ", "name another member"
            mend = f"Remove one, raise the limit, or {instead} on the Stratagems page."
            yield problem_at(forces[-1], f"{who}{rule} {mend}", "multiple-detachments")

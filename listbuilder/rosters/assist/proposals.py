"""A suggested roster on its way through the browser: previewed, sealed, and accepted unchanged."""

import json
from collections import Counter
from dataclasses import dataclass
from hashlib import blake2b
from urllib.parse import urlencode

from django.core import signing

from listbuilder.rosters.builder import wording
from rules_engine.assist.repair import Suggestion
from rules_engine.errors import RefusedEdit
from rules_engine.roster.compare import Comparison, compare
from rules_engine.roster.document import from_document, to_document
from rules_engine.roster.model import Roster
from rules_engine.rulesets import Report

_SALT = "rosters.assist"
_LABEL_LENGTH = 80


@dataclass(frozen=True)
class Proposal:
    steps: list[str]
    comparison: Comparison
    limit: float | None
    gear: dict[str, str]
    """What each new unit comes with, by its id."""
    mended: list[str]
    unmended: list[str]
    """The errors that the roster would still have."""
    edit: str
    """The builder's command that accepts it."""


def propose(before: Report, suggestion: Suggestion, label: str) -> Proposal:
    after, steps = suggestion.report, [wording.plain(step) for step in suggestion.steps]
    token = seal(before.roster, after.roster, steps[0] if len(steps) == 1 else label)
    comparison = compare(before, after)
    new = (after.evaluation.node(unit.node_id) for unit in comparison.units if unit.kind == "added")
    return Proposal(
        [step if n == 1 else f"{step} ×{n}" for step, n in Counter(steps).items()],
        comparison,
        after.evaluation.points_limit,
        {top.id: wording.choices(top) for top in new},
        [wording.plain(problem.message) for problem in comparison.solved_problems],
        [wording.plain(p.message) for p in after.problems if p.severity == "error"],
        urlencode({"action": "accept", "value": token}),
    )


def seal(before: Roster, after: Roster, label: str) -> str:
    content = [_fingerprint(before), to_document(after), label[:_LABEL_LENGTH]]
    return signing.dumps(content, salt=_SALT, compress=True)


def unseal(token: str, roster: Roster) -> tuple[Roster, str]:
    """The suggested roster and a label for undo, if it was suggested for this very roster."""
    try:
        fingerprint, document, label = signing.loads(token, salt=_SALT)
    except signing.BadSignature:
        raise RefusedEdit("That suggestion cannot be read. Ask for it again.") from None
    if fingerprint != _fingerprint(roster):
        raise RefusedEdit("The roster has changed since that was suggested. Ask again.")
    return from_document(document), label


def _fingerprint(roster: Roster) -> str:
    document = json.dumps(to_document(roster), sort_keys=True)
    return blake2b(document.encode(), digest_size=16).hexdigest()

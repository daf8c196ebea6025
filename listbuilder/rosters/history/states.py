"""What can be compared or restored: a roster now, a kept version of it, or it after one edit."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.http import Http404

from listbuilder.codices import library
from listbuilder.rosters import services
from listbuilder.rosters.models import KeptVersion, Roster, Step
from listbuilder.rosters.sharing import links
from rules_engine.roster.document import from_document
from rules_engine.rulesets import Report, check


@dataclass(frozen=True)
class State:
    key: str
    """`roster-ID`, `version-ID`, `step-ID`, or `shared-TOKEN` for anybody's roster with a link."""
    record: Roster
    label: str
    """Empty for the roster as it is now."""
    when: datetime
    revision_id: str
    document: dict[str, Any]

    def report(self) -> Report:
        return check(from_document(self.document), library.game_data(self.revision_id))


def find(user: object, key: str) -> State:
    """To anyone who may not read it, a state does not exist."""
    kind, _, pk = key.replace("\0", "").partition("-")
    owned = Roster.objects.owned_by(user)
    try:
        if kind == "version":
            kept = KeptVersion.objects.get(roster__in=owned, pk=pk)
            return State(
                key, kept.roster, str(kept), kept.edited_at, kept.revision_id, kept.document
            )
        if kind == "step":
            step = Step.objects.get(roster__in=owned, pk=pk)
            label = f"After “{step.label}”"
            return State(key, step.roster, label, step.created_at, step.revision_id, step.document)
        record = links.working().get(token=pk).roster if kind == "shared" else owned.get(pk=pk)
    except (ObjectDoesNotExist, ValidationError, ValueError):
        raise Http404 from None
    return State(key, record, "", record.updated_at, record.revision_id, record.document)


def restore(record: Roster, seen_version: int, state: State) -> None:
    """An edit like any other, back to the state's own game data. The roster keeps its name."""
    earlier = replace(from_document(state.document), name=record.name)
    services.apply_edit(
        record,
        seen_version,
        lambda *_: earlier,
        label="Restore an earlier version",
        revision=state.revision_id,
        keep=True,
    )

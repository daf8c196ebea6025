"""When a roster's version is kept, and how many are."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from listbuilder.rosters.models import NAME_LENGTH, KeptVersion, Roster
from rules_engine.errors import RefusedEdit
from rules_engine.roster import model as engine

MOST_AUTOMATIC = 30
MOST_NAMED = 50
PAUSE = timedelta(minutes=30)
EDITS_BETWEEN = 50
AS_LEFT = "As you left it"


def reason_to_keep(record: Roster, before: engine.Roster, after: engine.Roster, label: str) -> str:
    """Why the roster as it stands is worth keeping before this edit; empty if it is not."""
    units = _units(before)
    if not units:
        return ""
    if len(units - _units(after)) > 1:
        return before_edit(label)
    if record.step == 1:
        return "As it began"
    if was_left(record):
        return AS_LEFT
    return "" if record.step % EDITS_BETWEEN else "While you were building"


def was_left(record: Roster) -> bool:
    return timezone.now() - record.updated_at >= PAUSE


def before_edit(label: str) -> str:
    return f"Before “{label}”"


def _units(roster: engine.Roster) -> set[tuple[str, str]]:
    return {(top.id, top.entry_id) for force in roster.all_forces() for top in force.selections}


def keep(record: Roster, reason: str) -> None:
    """Keep it as it stands, unless a kept version is the same."""
    if _same(record) is None:
        _store(record, reason=reason)
        _trim(record)


@transaction.atomic
def name_current(record: Roster, name: str) -> None:
    same = _same(record)
    rename(same if same and not same.name else _store(record), name)


def rename(version: KeptVersion, name: str) -> None:
    name = " ".join(name.replace("\0", "").split())
    if not 0 < len(name) <= NAME_LENGTH:
        raise RefusedEdit(f"A version needs a name of 1 to {NAME_LENGTH} characters.")
    named = KeptVersion.objects.filter(roster=version.roster_id).exclude(name="")
    if not version.name and named.count() >= MOST_NAMED:
        raise RefusedEdit(f"A roster keeps at most {MOST_NAMED} named versions. Delete one first.")
    version.name = name
    version.save(update_fields=["name"])


def _same(record: Roster) -> KeptVersion | None:
    alike = record.kept_versions.filter(revision=record.revision_id, points=record.points)
    return next((each for each in alike if each.document == record.document), None)


def _store(record: Roster, reason: str = "") -> KeptVersion:
    return record.kept_versions.create(
        reason=reason,
        revision_id=record.revision_id,
        document=record.document,
        points=record.points,
        errors=record.errors,
        edited_at=record.updated_at,
    )


def _trim(record: Roster) -> None:
    automatic = record.kept_versions.filter(name="")
    spare = list(automatic.values_list("pk", flat=True)[MOST_AUTOMATIC:])
    automatic.filter(pk__in=spare).delete()

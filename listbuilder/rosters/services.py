"""Every write to a saved roster. Each names the version it saw, and leaves a step to undo."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from listbuilder.accounts.models import User
from listbuilder.codices import library
from listbuilder.codices.models import Revision
from listbuilder.rosters.history import keeping
from listbuilder.rosters.models import NAME_LENGTH, Roster, Step
from rules_engine import limits, rulesets
from rules_engine.catalogue.game_data import GameData
from rules_engine.errors import RefusedEdit, RollcallError
from rules_engine.roster import model as engine
from rules_engine.roster.document import from_document, to_document
from rules_engine.rulesets import Report

UNDO_STEPS = 100
DAYS_DELETED_ARE_KEPT = 30

Edit = Callable[[engine.Roster, GameData], engine.Roster]


class StaleRoster(RollcallError):
    """A write saw an older version than the stored one."""

    def __init__(self) -> None:
        super().__init__(
            "This roster was changed in another tab or on another device, so your last change "
            "was not made. This is the latest version."
        )


def report_for(record: Roster) -> Report:
    """The roster judged afresh by its revision. Keep the result for the length of a request."""
    return rulesets.check(record.roster, library.game_data(record.revision_id))


def create(owner: User, roster: engine.Roster, revision: Revision | str) -> Roster:
    digest = revision if isinstance(revision, str) else revision.pk
    _, columns = _judge(roster, digest)
    with transaction.atomic():
        record = Roster.objects.create(owner=owner, **columns)
        _record_step(record, "Create the roster")
    return record


def apply_edit(
    record: Roster,
    seen_version: int,
    edit: Edit,
    *,
    label: str = "Edit",
    revision: Revision | str | None = None,
    keep: bool = False,
) -> Report:
    """Save `edit(roster, data)` and bring `record` up to date. An edit of nothing saves nothing.

    With `revision`, the roster moves to it, and `data` is that revision's. After `StaleRoster`,
    `record` holds the stored version. With `keep`, or a move, its history keeps what it was before.
    """
    if seen_version != record.version:
        raise StaleRoster
    digest = revision.pk if isinstance(revision, Revision) else revision or record.revision_id
    before = record.roster
    after = edit(before, library.game_data(digest))
    report, columns = _judge(after, digest)
    if after != before or digest != record.revision_id:
        was = copy(record)
        if keep or digest != record.revision_id:
            reason = keeping.before_edit(label)
        else:
            reason = keeping.reason_to_keep(record, before, after, label)
        with transaction.atomic():
            _swap(record, step=record.step + 1, **columns)
            if reason:
                keeping.keep(was, reason)
            spent = Q(position__gte=record.step) | Q(position__lt=record.step - UNDO_STEPS)
            record.steps.filter(spent).delete()
            _record_step(record, label)
    return report


def undo(record: Roster, seen_version: int) -> Report:
    return _travel(record, seen_version, -1, "There is nothing to undo.")


def redo(record: Roster, seen_version: int) -> Report:
    return _travel(record, seen_version, 1, "There is nothing to redo.")


def undo_and_redo_labels(record: Roster) -> tuple[str, str]:
    """What undo would take back and what redo would do again; empty where there is nothing."""
    near = record.steps.filter(position__range=(record.step - 1, record.step + 1))
    labels = dict(near.values_list("position", "label"))
    undoable = labels.get(record.step, "") if record.step - 1 in labels else ""
    return undoable, labels.get(record.step + 1, "")


def rename(record: Roster, seen_version: int, name: str) -> Report:
    name = name.replace("\0", "").strip()
    if not 0 < len(name) <= NAME_LENGTH:
        raise RefusedEdit(f"A roster needs a name of 1 to {NAME_LENGTH} characters.")
    return apply_edit(
        record, seen_version, lambda roster, _: replace(roster, name=name), label="Rename"
    )


def duplicate(record: Roster) -> Roster:
    suffix = " (copy)"
    name = record.name[: NAME_LENGTH - len(suffix)] + suffix
    return create(record.owner, replace(record.roster, name=name), record.revision_id)


def delete(record: Roster) -> None:
    """Put it aside, and forget for good those that its owner put aside long ago."""
    now = timezone.now()
    Roster.objects.filter(pk=record.pk).update(deleted_at=now)
    long_ago = now - timedelta(days=DAYS_DELETED_ARE_KEPT)
    Roster.objects.filter(owner=record.owner_id, deleted_at__lt=long_ago).delete()


def restore(record: Roster) -> None:
    Roster.objects.filter(pk=record.pk).update(deleted_at=None)


def _travel(record: Roster, seen_version: int, by: int, refusal: str) -> Report:
    if seen_version != record.version:
        raise StaleRoster
    step = record.steps.filter(position=record.step + by).first()
    if step is None:
        raise RefusedEdit(refusal)
    report, columns = _judge(from_document(step.document), step.revision_id)
    was = copy(record)
    _swap(record, step=step.position, **columns)
    if keeping.was_left(was):
        keeping.keep(was, keeping.AS_LEFT)
    return report


def _judge(roster: engine.Roster, digest: str) -> tuple[Report, dict[str, Any]]:
    """The report, and the columns that store and summarise the roster."""
    if sum(1 for _ in roster.all_selections()) > limits.ROSTER_SELECTIONS:
        raise RefusedEdit(f"A roster holds at most {limits.ROSTER_SELECTIONS:,} selections.")
    roster = replace(roster, name=roster.name.strip()[:NAME_LENGTH] or "Unnamed roster")
    report = rulesets.check(roster, library.game_data(digest))
    factions = dict.fromkeys(force.catalogue_name for force in roster.all_forces())
    return report, {
        "revision_id": digest,
        "document": to_document(roster),
        "name": roster.name,
        "faction": " + ".join(filter(None, factions)),
        "catalogue_id": roster.forces[0].catalogue_id if roster.forces else "",
        "points": report.evaluation.points,
        "points_limit": report.evaluation.points_limit,
        "errors": sum(problem.severity == "error" for problem in report.problems),
    }


def _swap(record: Roster, **columns: Any) -> None:
    """Write only if nobody else has since `record` was read."""
    columns |= {"version": record.version + 1, "updated_at": timezone.now()}
    if not Roster.objects.filter(pk=record.pk, version=record.version).update(**columns):
        record.refresh_from_db()
        raise StaleRoster
    for name, value in columns.items():
        setattr(record, name, value)


def _record_step(record: Roster, label: str) -> None:
    Step.objects.create(
        roster=record,
        position=record.step,
        label=label,
        revision_id=record.revision_id,
        document=record.document,
    )

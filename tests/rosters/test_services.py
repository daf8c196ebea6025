from datetime import timedelta

import pytest
from django.utils import timezone

from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from rules_engine.errors import RefusedEdit
from tests.rosters.driving import CODEX, start_roster, store_codex


@pytest.fixture
def record(member):
    return start_roster(member, store_codex())


def test_of_two_writes_that_read_the_same_version_only_the_first_lands(record):
    rival = Roster.objects.get()
    services.rename(record, 1, "First")
    with pytest.raises(services.StaleRoster):
        services.rename(rival, 1, "Second")
    assert (Roster.objects.get().name, rival.name, record.steps.count()) == ("First", "First", 2)


def test_an_edit_that_changes_nothing_leaves_no_step(record):
    services.rename(record, 1, record.name)
    assert (record.version, services.undo_and_redo_labels(record)) == (1, ("", ""))


def test_an_edit_after_an_undo_ends_redo(record):
    services.rename(record, record.version, "One")
    services.undo(record, record.version)
    services.rename(record, record.version, "Two")
    with pytest.raises(RefusedEdit):
        services.redo(record, record.version)


def test_the_history_is_bounded(record, monkeypatch):
    monkeypatch.setattr(services, "UNDO_STEPS", 2)
    for name in "ABCD":
        services.rename(record, record.version, name)
    services.undo(record, record.version)
    services.undo(record, record.version)
    with pytest.raises(RefusedEdit):
        services.undo(record, record.version)
    assert (record.name, record.steps.count()) == ("B", 3)


def test_moving_to_newer_data_can_be_undone(record):
    older, newer = record.revision_id, store_codex(CODEX.replace("points: 40", "points: 45"))
    services.apply_edit(record, 1, lambda roster, _: roster, revision=newer)
    assert Roster.objects.get().revision == newer
    services.undo(record, 2)
    assert Roster.objects.get().revision_id == older


def test_a_roster_deleted_long_ago_is_forgotten_at_the_next_deletion(record):
    copy = services.duplicate(record)
    Roster.objects.filter(pk=record.pk).update(deleted_at=timezone.now() - timedelta(days=31))
    services.delete(copy)
    assert list(Roster.objects.all()) == [copy]

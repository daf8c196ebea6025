from datetime import timedelta

import pytest
from django.utils import timezone

from listbuilder.rosters import services
from listbuilder.rosters.history import keeping
from listbuilder.rosters.models import Roster
from listbuilder.rosters.sharing import links
from rules_engine.roster import edits
from rules_engine.roster.relink import relink
from tests.rosters.driving import CODEX, Tab, start_roster, store_codex
from tests.rosters.keeping.pages import read, url


def kept(record):
    return [(str(version), version.points) for version in record.kept_versions.all()]


def take_a_break(record):
    Roster.objects.update(updated_at=timezone.now() - timedelta(minutes=31))
    record.refresh_from_db()


def name(owner, record, text):
    record.refresh_from_db()
    fields = {"version": record.version, "name": text}
    return read(owner.post(url("name_version", record), fields, follow=True))


def restore(owner, record, state, version=None):
    record.refresh_from_db()
    fields = {"version": version or record.version, "state": state}
    page = owner.post(url("restore_version", record), fields, follow=True)
    record.refresh_from_db()
    return read(page)


def compared(client, first, second):
    return read(client.get("/rosters/compare/", {"a": first, "b": second}))


def test_a_version_is_kept_after_a_break_and_not_at_every_edit(owner, record):
    assert kept(record) == []
    take_a_break(record)
    Tab(owner, record).add("Patrol").add("Patrol")
    assert kept(record) == [("As you left it", 112)]


def test_undoing_after_a_break_keeps_what_was_there(record):
    take_a_break(record)
    services.undo(record, record.version)
    assert kept(record) == [("As you left it", 112)]


def test_an_army_that_came_whole_is_kept_as_it_began(owner, record):
    copy = services.duplicate(record)
    Tab(owner, copy).add("Patrol")
    assert kept(copy) == [("As it began", 112)]


def test_a_version_is_kept_before_several_units_go(record):
    def cut(roster, data):
        for top in roster.forces[0].selections[:2]:
            roster = edits.remove(roster, data, top.id)
        return roster

    services.apply_edit(record, record.version, cut, label="Make it legal")
    assert kept(record) == [("Before “Make it legal”", 112)]


def test_automatic_versions_give_way_and_named_ones_stay(owner, record, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_AUTOMATIC", 2)
    monkeypatch.setattr(keeping, "EDITS_BETWEEN", 1)
    name(owner, record, "First")
    tab = Tab(owner, record)
    for _ in range(4):
        tab.add("Patrol")
    assert [points for _, points in kept(record)] == [220, 184, 112]


def test_named_versions_are_bounded_and_a_refusal_stores_nothing(owner, record, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_NAMED", 1)
    assert "needs a name" in name(owner, record, " \0 ")
    name(owner, record, "One")
    assert "at most 1 named versions" in name(owner, record, "Two")
    assert kept(record) == [("One", 112)]


def test_a_version_is_renamed_and_deleted(owner, record):
    name(owner, record, "One")
    address = url("kept_version", record, record.kept_versions.get().pk)
    assert "<i>Two</i>" in read(owner.post(address, {"name": "<i>Two</i>"}, follow=True))
    owner.post(address, {"delete": 1})
    assert kept(record) == []


def test_restoring_returns_to_the_old_data_and_can_be_undone(owner, record):
    name(owner, record, "Cheap")
    state, older = f"version-{record.kept_versions.get().pk}", record.revision_id
    newer = store_codex(CODEX.replace("points: 40", "points: 45"))
    services.apply_edit(record, record.version, relink, revision=newer)
    services.rename(record, record.version, "Renamed")
    assert "Harbourmaster Changed 40 → 45" in compared(owner, state, f"roster-{record.pk}")
    restore(owner, record, state)
    assert (record.points, record.revision_id, record.name) == (112, older, "Renamed")
    assert kept(record)[0] == ("Before “Restore an earlier version”", 117)
    services.undo(record, record.version)
    assert (record.points, record.revision_id) == (117, newer.pk)


@pytest.mark.parametrize(("version", "points"), [(None, 40), (1, 112)])
def test_an_edit_is_returned_to_only_from_the_latest_version(owner, record, version, points):
    restore(owner, record, f"step-{record.steps.get(position=2).pk}", version)
    assert record.points == points


def test_rosters_built_apart_are_compared_by_what_their_units_are(owner, member, record):
    other = start_roster(member, record.revision, points=600)
    Tab(owner, other).add("Patrol").press("More Constable").add("Patrol").add("Patrol")
    page = compared(owner, f"roster-{record.pk}", f"roster-{other.pk}")
    assert "Patrol Added" in page
    assert "Harbourmaster Removed" in page
    assert "Changed" not in page
    assert "The same in both (2)" in page
    assert "Points limit500600" in page


def test_a_changed_unit_names_its_changed_options(owner, member, record):
    other = start_roster(member, record.revision)
    Tab(owner, other).add("Patrol").add("Patrol").press("More Constable").add("Harbourmaster")
    page = compared(owner, f"roster-{record.pk}", f"shared-{links.share(other).token}")
    assert "Patrol Changed Constable: 4 → 5" in page
    assert "36 → 42" in page
    assert "Added" not in page


def test_a_duplicate_is_the_same(owner, record):
    copy = services.duplicate(record)
    assert "They are the same" in compared(owner, f"roster-{record.pk}", f"roster-{copy.pk}")

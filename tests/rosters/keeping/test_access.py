import pytest
from django.test import Client

from listbuilder.rosters.history import keeping
from listbuilder.rosters.models import Holding, KeptVersion, Roster, ShareLink
from listbuilder.rosters.sharing import links
from tests.rosters.driving import start_roster
from tests.rosters.keeping.pages import url


def requests_for(record):
    keeping.name_current(record, "Mine")
    version, step = record.kept_versions.get(), record.steps.first()
    line = {"faction": "F", "name": "N", "owned": 1, "roster": record.pk}
    return [
        ("get", url("share", record), {}),
        ("get", url("models", record), {}),
        ("get", url("history", record), {}),
        ("get", "/rosters/compare/", {"a": f"roster-{record.pk}"}),
        ("get", "/rosters/compare/", {"b": f"version-{version.pk}"}),
        ("get", "/rosters/compare/", {"a": f"step-{step.pk}"}),
        ("get", "/offline/copy/", {"path": record.get_absolute_url()}),
        ("post", url("share", record), {"action": "revoke"}),
        ("post", url("models", record), {}),
        ("post", "/rosters/collection/save/", line),
        ("post", url("name_version", record), {"version": record.version, "name": "Theirs"}),
        ("post", url("restore_version", record), {"version": 4, "state": f"step-{step.pk}"}),
        ("post", url("kept_version", record, version.pk), {"delete": 1}),
    ]


def test_to_anyone_else_a_roster_and_its_versions_do_not_exist(outsider, record):
    links.share(record)
    for method, path, fields in requests_for(record):
        assert getattr(outsider, method)(path, fields).status_code == 404, path
    counts = [model.objects.count() for model in (ShareLink, KeptVersion, Holding)]
    assert (counts, Roster.objects.get().version) == ([1, 1, 0], record.version)


@pytest.mark.parametrize("is_guest", [False, True])
def test_its_owner_reaches_every_page(owner, member, record, is_guest):
    member.is_guest = is_guest
    member.save()
    for method, path, fields in requests_for(record):
        assert getattr(owner, method)(path, fields, follow=True).status_code == 200, path


def test_pages_of_no_one_roster_show_nothing_of_other_people(outsider, owner, record):
    owner.post(url("models", record))
    for path in ("/rosters/collection/", "/rosters/compare/", "/offline/", "/offline/shell/"):
        page = outsider.get(path)
        assert page.status_code == 200
        assert record.name not in page.text
        assert "Constable" not in page.text


def test_a_link_does_not_let_its_roster_be_restored_into_another(record, make_user):
    client, theirs = Client(), start_roster(make_user("bob"), record.revision)
    client.force_login(theirs.owner)
    fields = {"version": 1, "state": f"shared-{links.share(record).token}"}
    assert client.post(url("restore_version", theirs), fields).status_code == 404


@pytest.mark.parametrize("key", ["roster-x", "version-x", "step-" + "9" * 30, "shared-\0", "x"])
def test_a_mistyped_comparison_is_not_found(owner, key):
    assert owner.get("/rosters/compare/", {"a": key}).status_code == 404

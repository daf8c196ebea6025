"""Prices are those of examples/codex.yaml: a Harbourmaster is 40 points, and a Patrol 36."""

import json

import pytest
from django.urls import reverse
from lxml import html

from listbuilder.codices.models import Faction
from listbuilder.rosters.models import Roster
from tests.rosters.driving import Tab, start_roster, store_codex, words


@pytest.fixture
def record(member):
    return start_roster(member, store_codex(), points=300)


@pytest.fixture
def tab(client, member, record):
    client.force_login(member)
    return Tab(client, record)


def url(route, record):
    return reverse(f"rosters:{route}", args=[record.pk])


def suggestions(client, route, record, **query):
    return html.fromstring(client.get(url(route, record), query).text)


def apply_button(page):
    return page.xpath("//button[@data-edit]")[0]


def generated(client, record, **fields):
    *progress, last = map(
        json.loads, client.post(url("generate", record), fields).streaming_content
    )
    return [line["points"] for line in progress], html.fromstring(last["html"])


def accept(client, record, result):
    token = result.xpath("//input[@name='token']/@value")[0]
    return client.post(url("accept_army", record), {"token": token}, follow=True)


def test_a_plan_is_previewed_then_applied_and_undone_in_one_step(client, tab, record):
    page = suggestions(client, "repair", record)
    assert "Harbourmaster New, 40 pts" in " ".join(" ".join(page.itertext()).split())
    assert Roster.objects.get().points == 0
    assert (tab.use(apply_button(page)).points, tab.text("verdict")) == (112, "Legal")
    assert tab.post(action="undo").points == 0


def test_each_error_offers_its_own_mending(client, tab, record):
    key = tab.problem("HQ").getnext().get("data-problem")
    tab.use(apply_button(suggestions(client, "repair", record, problem=key)))
    assert tab.unit_names == ["Harbourmaster"]
    assert words(suggestions(client, "repair", record, problem=key)) == "That is mended already."


def test_a_suggestion_for_an_earlier_roster_or_an_altered_one_is_refused(client, tab, record):
    button = apply_button(suggestions(client, "repair", record))
    tab.add("Patrol").use(button)
    assert (tab.status, tab.points) == (422, 36)
    assert "has changed since" in tab.state["message"]
    assert "cannot be read" in tab.post(action="accept", value="nonsense").state["message"]


def test_fill_spends_what_is_left(client, tab, record):
    tab.add("Harbourmaster").add("Patrol").add("Patrol")
    assert 291 <= tab.use(apply_button(suggestions(client, "fill", record, seed="x"))).points <= 300


def test_a_generated_army_shows_progress_and_changes_nothing_until_accepted(client, tab, record):
    tab.add("Harbourmaster").press("Lock")
    progress, result = generated(client, record, goal="hordes")
    assert progress == sorted(progress)
    assert progress[-1] >= 291
    assert "You locked it." in words(result)
    assert Roster.objects.get().points == 40
    accept(client, record, result)
    assert Roster.objects.get().legal
    assert Tab(client, record).post(action="undo").points == 40


def test_an_army_is_not_accepted_over_later_edits(client, tab, record):
    _, result = generated(client, record)
    tab.add("Patrol")
    assert "has changed since" in accept(client, record, result).text
    assert Roster.objects.get().points == 36


def test_locks_are_saved_with_the_roster_unless_it_has_changed(client, tab, record):
    unit = tab.add("Patrol").state["open"]
    posted = {"version": tab.state["version"], "locked": unit}
    assert client.post(url("locks", record), posted).status_code == 200
    assert "Locked" in Tab(client, record).text("army")
    assert client.post(url("locks", record), posted | {"locked": []}).status_code == 409


def test_only_ones_own_roster_can_be_the_enemy(client, tab, record, member, make_user):
    mine, theirs = (start_roster(user, record.revision) for user in (member, make_user("bo")))
    Tab(client, mine).add("Patrol")
    Roster.objects.filter(pk=theirs.pk).update(points=36)
    assert "of 5 Patrol" in words(generated(client, record, goal=mine.pk)[1])
    assert "not on offer" in words(generated(client, record, goal=theirs.pk)[1])


def test_a_limit_too_low_is_explained(client, tab, member, record):
    small = start_roster(member, record.revision, points=50)
    assert "No legal Harbour Militia army of 50 points" in words(generated(client, small)[1])


def test_new_roster_leads_straight_to_generating_given_a_limit(client, record):
    asked = {"faction": Faction.objects.get().pk, "generate": "1"}
    assert "generated for a limit" in client.post(reverse("rosters:new"), asked).text
    assert client.post(reverse("rosters:new"), asked | {"points": 400}).url.endswith(
        "generate/?now"
    )


@pytest.mark.parametrize("logged_in", [True, False])
def test_to_a_stranger_none_of_it_exists(client, record, make_user, logged_in):
    if logged_in:
        client.force_login(make_user("eve"))
    for route in ("repair", "fill", "generate"):
        assert client.get(url(route, record)).status_code == 404
    for route in ("generate", "locks", "accept_army"):
        assert client.post(url(route, record)).status_code == 404

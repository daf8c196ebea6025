from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from listbuilder.leagues import loading
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Club
from listbuilder.leagues.services import entries, events, lists
from listbuilder.rosters import services as rosters
from rules_engine.formats.rosters import write_roster
from rules_engine.rulesets.playtest6.setup import setup_of
from tests.leagues.world import army, client_of, entry, points, url


def values(form):
    return {
        f.html_name: f.value() for f in form if f.value() not in (None, False) or f.value() == 0
    } | {f.html_name: "" for f in form if f.value() is False}


def test_a_weekly_league_escalates_and_keeps_its_hour_when_the_clocks_change(world):
    Club.objects.update(time_zone="Europe/London")
    client, page = client_of(world.owner.user), url("new_event", world.club.slug)
    typed = {"name": "Spring", "rounds": 3, "every": 1, "starts_at": "2100-03-18T19:00"}
    typed |= {"revision": world.revision.pk, "system": "margin", "margins": "2; 4,6"}
    client.post(page, values(client.get(page).context["form"]) | typed)
    event = world.club.events.get()
    assert [each.points_limit for each in event.rounds.all()] == [500, 750, 1000]
    assert loading.scoring_of(event).margins == (2, 4, 6)
    feed = icalendar.Calendar.from_ical(client.get(url("event_calendar", event.pk)).content)
    starts = {item["summary"]: item.decoded("dtstart") for item in feed.walk("vevent")}
    assert starts["Spring: lists due for round 1"] == datetime(2100, 3, 18, 19, tzinfo=UTC)
    assert starts["Spring: round 3"] == datetime(2100, 4, 1, 18, tzinfo=UTC)


def test_settings_and_schedule_save_only_what_changed(world):
    event, client = world.event(), client_of(world.owner.user)
    page = url("event_settings", event.pk)
    client.post(page, values(client.get(page).context["form"]) | {"capacity": 9})
    assert event.log.first().action == "changed the settings: capacity 9"
    page, typed = url("schedule", event.pk), {}
    for _, form in client.get(page).context["forms"]:
        typed |= values(form)
    client.post(page, typed | {"2-mission": "Hold the line", "add": 4})
    assert [each.mission for each in event.rounds.all()] == ["", "Hold the line", "", ""]


def test_a_free_place_goes_to_whoever_has_waited_longest(world):
    event = world.event(["Ann", "Bob", "Cy", "Di"], capacity=2)
    entries.drop(entry(event, "Ann"), by=world.ann)
    states = {str(each): each.state for each in event.entries.all()}
    assert states == {"Bob": "playing", "Cy": "playing", "Di": "waiting"}


def test_only_those_who_check_in_are_paired(world):
    event = world.event(["Ann", "Bob", "Cy"])
    events.change(event, by=world.owner, check_in_open=True)
    for name in ("Ann", "Cy"):
        entries.check_in(entry(event, name), present=True, by=world.owner)
    (game,) = world.publish(event, 1)
    assert set(map(str, game.sides)) == {"Ann", "Cy"}


def test_bonuses_add_and_penalties_take_away(world):
    event = world.event()
    world.play(event, 1)
    entries.adjust(entry(event, "Ann"), "penalty", 2, "Late", by=world.owner)
    entries.adjust(entry(event, "Bob"), "painting", 1.5, "Lovely", by=world.owner)
    assert points(event) == {"Ann": 1, "Bob": 1.5}


def test_a_list_is_judged_by_its_round_and_the_events_house_rules(world):
    event = world.event(house_rules={"melta_adds_dice": True})
    first, second, _ = event.rounds.all()
    assert lists.hand_in(entry(event, "Ann"), first, army(1000), by=world.ann).errors
    later = lists.hand_in(entry(event, "Ann"), second, army(1000), by=world.ann)
    assert not later.errors
    assert setup_of(lists.report_for(later).roster).house_rules.melta_adds_dice
    events.reschedule(event, {2: {"points_limit": 750}}, by=world.owner)
    assert second.lists.get().errors


def test_a_list_is_a_copy_and_can_be_pasted(world):
    event, client = world.event(), client_of(world.ann.user)
    record = rosters.create(world.ann.user, army(500, "As handed in"), world.revision)
    page = url("hand_in", event.pk, 1, entry(event, "Ann").pk)
    client.post(page, {"roster": record.pk})
    rosters.rename(record, record.version, "Changed")
    client.post(page, {"text": write_roster(rosters.report_for(record), "txt").decode()})
    kept = [
        (lists.report_for(one).roster.name, one.errors) for one in entry(event, "Ann").lists.all()
    ]
    assert kept == [("Changed", 0), ("As handed in", 0)]


def test_the_deadline_shows_lists_and_makes_legal_ones_final(world):
    event = world.event()
    ann, first = entry(event, "Ann"), event.rounds.first()
    old = lists.hand_in(ann, first, army(500, "Old"), by=world.ann)
    new = lists.hand_in(ann, first, army(500, "New"), by=world.ann)
    event.rounds.update(lists_due=timezone.now() - timedelta(seconds=1))
    with pytest.raises(Refused, match="final"):
        lists.hand_in(ann, first, army(500, "Newer"), by=world.ann)
    bob = client_of(world.bob.user)
    assert [bob.get(url("list", event.pk, one.pk)).status_code for one in (old, new)] == [404, 200]
    assert lists.hand_in(entry(event, "Bob"), first, army(500), by=world.bob).is_late


SHEET = "Our season\n\nRound;Player A;Player B;Score A;Score B\n1;ANN;Zoë;7,5;3\n1;Bob;;;\n"


def upload(client, event, text):
    file = SimpleUploadedFile("old.csv", text.encode("cp1252"))
    return client.post(url("import", event.pk), {"kind": "results", "file": file})


def test_an_import_is_previewed_and_goes_in_once(world):
    event, client = world.event([]), client_of(world.owner.user)
    confirm = {"do": "import", "kind": "results"}
    confirm["content"] = upload(client, event, SHEET).context["content"]
    assert not event.entries.exists()
    for _ in range(2):
        client.post(url("import", event.pk), confirm)
    assert points(event) == {"Ann": 3, "Bob": 3, "Zoë": 0}
    assert len(world.publish(event, 2)) == 2


def test_a_bad_row_is_named_and_nothing_is_stored(world):
    event = world.event([])
    assert "Line 6" in upload(client_of(world.owner.user), event, SHEET + "2;Ann;Bob;x;1").text
    assert world.club.players.count() == 3


def test_pages_take_as_many_queries_for_many_players_as_for_few(world):
    client = client_of(world.owner.user)

    def counts(size):
        event = world.event([f"P{n}" for n in range(size)])
        world.play(event, 1)
        world.publish(event, 2)
        routes = ("event", "standings", "rounds", "players", "lists", "projector", "event_log")
        pages = [url(route, event.pk) for route in routes] + [url("export", event.pk, "results")]
        pages += [url(route, world.club.slug) for route in ("club", "members", "ratings")]
        found = []
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(page).status_code == 200
            found.append(len(queries))
        return found

    assert counts(5) == counts(21)

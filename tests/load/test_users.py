"""The load benchmark's users, briefly, so that they keep up with the pages."""

from urllib.parse import urlsplit

import pytest

from benchmarks.load import costs, report, running, seeding
from benchmarks.load.browsers import Browser, Inside
from benchmarks.load.figures import percentile
from benchmarks.load.people import Commander, Organiser, crowd
from listbuilder.leagues.models import Pairing

pytestmark = pytest.mark.one_database


@pytest.fixture
def morning(starters):
    seeding.found_club()
    seeding.grow(14, 20, 0)
    return seeding.morning(14)


def test_every_kind_of_user_gets_what_they_ask_for(morning):
    people = crowd(morning, Inside)
    for person in people:
        person.arrive()
        for click in person.clicks:
            getattr(person, click)()
    costs.play([person for person in people if person.poll_seconds], 8)
    on_screen = [person for person in people if isinstance(person, Commander)]
    for _ in range(20):  # The dice say who sets up first.
        if any(s.kind == "Battle: dragging" for each in on_screen for s in each.browser.samples):
            break
        costs.play(on_screen, 4)
    samples = [sample for person in people for sample in person.browser.samples]
    assert [sample for sample in samples if sample.fault] == []
    kinds = {sample.kind for sample in samples}
    assert {"Builder: edit", "Battle: command", "Battle: dragging", "Standings"} <= kinds
    played = Pairing.objects.filter(round__number=seeding.ROUNDS, state="confirmed")
    assert played.count() > 3  # The three games of entrants, and those that the organiser typed in.


@pytest.mark.django_db(transaction=True)
def test_a_run_over_http_is_measured_and_its_errors_are_counted(morning, live_server):
    port = urlsplit(live_server.url).port
    organiser = Organiser(Browser(port, morning["host"]["session"]), morning)
    lost = Organiser(Browser(port, "no-such-session"), morning | {"event": "/events/0/"})
    running.arrive([organiser, lost])
    run = running.together([organiser, lost], [], [], settle=0, seconds=0.1)
    for each in (organiser, lost):
        each.browser.close()
    outcome = report.Outcome("SQLite", "small", 2, 2, report.QUIET, run, {"bytes": 0})
    assert {fault[:3] for _, fault in outcome.faults} == {"302"}
    assert "| missed |" in report.markdown([outcome], [])


def test_a_percentile_is_the_nearest_rank():
    assert [percentile(range(20, 0, -1), share) for share in (50, 95, 96)] == [10, 19, 20]

"""“Test my list”. All but one test script the games, so that the sums can be done by hand."""

import itertools
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.test import Client
from lxml import html

from listbuilder.battles import armies
from listbuilder.rosters import services as rosters
from listbuilder.rosters.starting import copy_example, examples
from listbuilder.trials import forms, playing, services
from listbuilder.trials.models import Trial
from rules_engine.battle import documents
from rules_engine.battle.computer import trials
from rules_engine.battle.computer.trials import Earnings, GameResult, Stalled
from rules_engine.battle.setup import Setup
from rules_engine.rulesets import RULESETS
from tests.battles.devices import ARMIES, Device

OWN, THEIRS = ARMIES.values()


def result(winners, destroyed=0):
    units = (Earnings("a", 0, "Scouts", 80, destroyed, 3, 1), Earnings("b", 1, "Foes", 50, 0, 0, 0))
    return GameResult((10, 4), winners, units, ("Ember Ward",))


@pytest.fixture
def script(monkeypatch):
    """Each game is the next of `left`: a result, a fault, or something to do while it is played."""
    games = SimpleNamespace(left=[], seeds=[])

    def steps(engine, levels, seed):
        games.seeds.append(seed)
        games.now = games.left.pop(0) if games.left else result((0,))
        if isinstance(games.now, Exception):
            raise games.now
        if callable(games.now):
            games.now()
            games.now = result((0,))
        yield SimpleNamespace(events=[])

    monkeypatch.setattr(trials, "engine_for", lambda *_: None)
    monkeypatch.setattr(trials, "steps", steps)
    monkeypatch.setattr(trials, "result_of", lambda *_: games.now)
    return games


@pytest.fixture
def roster(starters, callers):
    return copy_example(callers["owner"], examples()[OWN])


@pytest.fixture
def owner(roster):
    return Device(roster.owner).client


@pytest.fixture
def queued(monkeypatch):
    """Tasks wait in this list, and do not run at once."""
    waiting = []
    monkeypatch.setattr(type(playing.play), "enqueue", lambda _, *args: waiting.append(args))
    return waiting


def run(client, roster, **form):
    form = {"opponent": THEIRS, "games": 10, **form}
    return client.post(f"/rosters/{roster.pk}/tests/", form, follow=True)


def words(response):
    return " ".join(" ".join(html.fromstring(response.text).itertext()).split())


def test_the_page_gives_the_rate_its_margin_the_earnings_and_what_was_not_applied(
    owner, roster, script
):
    script.left = [result((0,), 200)] * 6 + [result(())] * 2 + [result((1,))] * 2
    page = words(run(owner, roster))
    # Wilson's interval for 7 in 10 is 39.7% to 89.2%.
    assert "70% ± 30" in page
    assert "between 40% and 89%" in page
    assert "Too close to call" in page
    assert "6–2–2" in page
    assert "80 120 150%" in page
    assert "Ember Ward" in page
    assert "Foes" not in page
    assert len(set(script.seeds)) == 10


def test_real_games_are_played_and_summed_up(roster):
    guide = RULESETS["playtest6"].battle.guide
    reports = (armies.choices(None)[key].report() for key in (OWN, THEIRS))
    sides = tuple(guide.detachment(r.ruleset.army(r, n, "P")) for n, r in enumerate(reports))
    setup = Setup("playtest6", sides, 300, guide.mission, {"cycles": "1"})
    document = documents.dump_setup(setup)
    trial = roster.trials.create(id=UUID(int=1), roster_version=1, setup=document, games=1)
    playing.play.call(str(trial.pk))
    page = words(Device(roster.owner).client.get(trial.get_absolute_url()))
    assert "in 1 game" in page
    assert all(piece.name in page for piece in sides[0].pieces)


def test_the_builder_leads_to_it_and_offers_an_army_of_the_same_size(owner, roster):
    url = f"/rosters/{roster.pk}/tests/"
    assert url in owner.get(roster.get_absolute_url()).text
    assert f'"{THEIRS}" selected' in owner.get(url).text


def test_a_game_that_the_computer_cannot_play_says_so(owner, roster):
    other = copy_example(roster.owner, examples()["carillon-host-1000"])
    assert "/tests/" not in owner.get(other.get_absolute_url()).text
    assert "cannot play this game" in run(owner, other).text
    assert "not on offer" in run(owner, roster, opponent=other.pk).text
    assert not Trial.objects.exists()


def test_the_opponent_is_an_own_roster_or_an_example(owner, roster, callers, script):
    theirs = copy_example(callers["clubmate"], examples()[THEIRS])
    assert run(owner, roster, opponent=theirs.pk).status_code == 422
    assert run(owner, roster, games=max(forms.GAMES) + 1).status_code == 422
    assert f"Against {roster.name}" in words(run(owner, roster, opponent=roster.pk))


def test_an_open_page_is_sent_nothing_until_another_game_ends(owner, roster, script, queued):
    assert "0 of 10 games played" in words(run(owner, roster))
    url = Trial.objects.get().get_absolute_url()
    assert owner.get(url, {"seen": 0}).status_code == 204
    playing.play.call(*queued[0])
    fragment = owner.get(url, {"seen": 0}).text
    assert "Your list is ahead" in fragment
    assert "hx-get" not in fragment


def test_stopping_keeps_the_finished_games_and_it_can_carry_on(owner, roster, script):
    script.left = [result((0,))] * 3 + [lambda: services.stop(Trial.objects.get())]
    assert "was stopped after 3 of 10 games" in words(run(owner, roster))
    owner.post(Trial.objects.get().get_absolute_url() + "resume/")
    assert Trial.objects.values_list("state", "played").get() == ("done", 10)


def test_a_long_test_gives_way_to_others_and_a_lost_task_is_replaced(
    owner, roster, script, queued, monkeypatch
):
    monkeypatch.setattr(playing, "STINT_SECONDS", -1)
    run(owner, roster)
    playing.play.call(*queued.pop())
    assert (Trial.objects.get().played, len(queued)) == (1, 1)
    queued.clear()
    services.resume_lost()
    playing.play.call(*queued.pop())
    assert Trial.objects.get().played == 2


def test_it_ends_at_its_time_limit_with_what_it_has(owner, roster, script, monkeypatch):
    now = [0]
    monkeypatch.setattr(playing, "monotonic", lambda: now[0])
    script.left = [result((0,)), lambda: now.insert(0, 1201)]
    page = words(run(owner, roster))
    assert "limit of 20 minutes after 1 of 10 games" in page
    assert "Carry on" not in page


def test_a_game_that_stalls_is_left_out_and_counted(owner, roster, script):
    script.left = [Stalled("It stalled.")]
    assert "1 game could not be finished" in words(run(owner, roster))
    assert Trial.objects.get().played == 10


def test_a_failure_is_shown_and_carrying_on_takes_the_next_game(owner, roster, script):
    script.left = [result((0,)), ZeroDivisionError()]
    assert "failed after 1 of 10 games. It stopped unexpectedly." in words(run(owner, roster))
    owner.post(Trial.objects.get().get_absolute_url() + "resume/")
    assert (Trial.objects.get().played, len(set(script.seeds))) == (10, 11)


def test_one_runs_at_a_time_and_so_many_in_an_hour(owner, roster, queued, settings, monkeypatch):
    settings.ROLLCALL_RATE_FACTOR = 0.2
    monkeypatch.setattr("listbuilder.work.rates.time", itertools.repeat(1e9).__next__)
    assert [run(owner, roster).status_code for _ in range(3)] == [200, 422, 429]
    assert Trial.objects.count() == 1


def test_results_say_when_the_list_has_changed_and_only_the_latest_are_kept(
    owner, roster, script, monkeypatch
):
    monkeypatch.setattr(services, "KEPT", 1)
    urls = [run(owner, roster).request["PATH_INFO"] for _ in range(2)]
    rosters.rename(roster, roster.version, "Second draft")
    assert owner.get(urls[0]).status_code == 404
    assert "The list has changed since" in owner.get(urls[1]).text


@pytest.mark.parametrize("visitor", ["owner", "clubmate", "stranger", "guest", "visitor"])
def test_a_test_is_its_owners_alone(owner, roster, callers, queued, visitor):
    url = run(owner, roster).request["PATH_INFO"]
    client = Device(callers[visitor]).client if visitor in callers else Client()
    found = [client.get(each).status_code for each in (f"/rosters/{roster.pk}/tests/", url)]
    found += [client.post(f"{url}{verb}/").status_code for verb in ("stop", "resume", "delete")]
    is_owner = visitor == "owner"
    assert found == ([200, 200, 302, 302, 302] if is_owner else [404] * 5)
    assert Trial.objects.filter(state="running").exists() != is_owner

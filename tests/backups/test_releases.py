"""What any release stored opens whole in this one. `sample.py` says how the values came about."""

import pytest
from django.conf import global_settings
from django.test import Client
from django.urls import reverse
from lxml import html

from listbuilder.backups import schema
from listbuilder.backups.restoring import restore
from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position
from listbuilder.battles.screen.story import events_of
from listbuilder.editor.models import Draft, HouseRules
from listbuilder.leagues.models import ArmyList, Event
from listbuilder.leagues.services import lists
from listbuilder.maps.models import SavedMap
from listbuilder.odds import picks
from listbuilder.odds.models import Snapshot
from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from listbuilder.trials.models import Trial
from rules_engine.battle.engine import replay
from rules_engine.battle.geometry.maps import load_map
from rules_engine.formats.codex.documents import check_document
from tests.backups import sample
from tests.backups.conftest import RELEASES
from tests.conftest import PASSWORD
from tests.leagues.world import points


def text(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return " ".join(html.fromstring(response.text).text_content().split())


def check_roster(ada):
    roster = Roster.objects.get(name="First Company")
    report = services.report_for(roster)
    assert (report.evaluation.points, list(report.problems)) == (500, [])
    for page in (
        text(ada, roster.get_absolute_url()),
        text(Client(), roster.share_link.get_absolute_url()),
    ):
        for unit in ("Beacon Captain", "Watch Section", "Moth Riggers", "Stiltjack"):
            assert unit in page
    assert services.undo(roster, roster.version).roster.name == "Night Watch"
    assert picks.load(Snapshot.objects.get().pk).side.name == "Beacon Captain"


def check_codex(ada):
    draft = Draft.objects.get()
    assert check_document(draft.codex).mistakes == ()
    assert draft.codex["units"]["Tide Baron"]["points"] == "80"
    assert "Moat Kraken" in text(ada, draft.get_absolute_url())
    assert "Salt Barons" in text(ada, reverse("editor:club", args=["night-watch"]))
    assert "Winter" in text(ada, HouseRules.objects.get().get_absolute_url())


def check_battles(ada):
    finished, going = Battle.objects.order_by("pk")[:2]
    assert (finished.last_step, going.last_step, finished.clock_minutes) == (42, 21, 90)
    for battle in (finished, going):
        events = [event for step in battle.steps.all() for event in events_of(step)]
        assert replay(events) == Position.of(battle).snapshot.state
        assert len(battle.scores) == len(battle.clock_spent) == 2
        for page in ("", "report/", "log/", "replay/?at=15"):
            assert "Ada" in text(ada, battle.get_absolute_url() + page)
    assert "Søren Bo concedes." in text(ada, finished.get_absolute_url() + "log/")
    sample.play(going, 3)
    assert going.last_step == 24


def check_screen(ada):
    battle, trial = Battle.objects.get(table="measuring"), Trial.objects.get()
    events = [event for step in battle.steps.all() for event in events_of(step)]
    assert replay(events) == Position.of(battle).snapshot.state
    assert load_map(battle.setup["layout"]["map"]) == SavedMap.objects.get().layout
    text(ada, battle.get_absolute_url())
    sample.play(battle, 1)
    assert (len(battle.players), battle.last_step) == (3, 14)
    assert "Ada's Acre" in text(ada, SavedMap.objects.get().get_absolute_url())
    assert (trial.state, len(trial.results)) == ("done", 2)
    assert "Beacon Captain" in text(ada, trial.get_absolute_url())


def check_league(ada):
    event = Event.objects.get()
    # A win is 3 and a draw 1, and Cy has 1 more for painting.
    assert points(event) == {"Ada Quill": 3, "Cy Marlowe": 2, "Di Fenwick": 1, "Søren Bo": 0}
    assert "Cy Marlowe" in text(ada, reverse("leagues:standings", args=[event.pk]))
    assert "Painted with Søren Bo" in text(ada, reverse("leagues:event_log", args=[event.pk]))
    assert ArmyList.objects.count() == 4
    army = ArmyList.objects.get(name="Ada Quill's list")
    assert lists.report_for(army).evaluation.points == 500
    assert "Stiltjack" in text(ada, reverse("leagues:list", args=[event.pk, army.pk]))


def check_ways_in():
    guest = Client()
    guest.cookies["sessionid"] = sample.GUEST_SESSION
    assert "Borrowed Tide" in text(guest, reverse("rosters:index"))
    program = Client(headers={"Authorization": f"Bearer {sample.API_TOKEN}"})
    assert "First Company" in program.get(reverse("api-v1:list_rosters")).text


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.stem)
def test_a_releases_backup_opens_whole(path, transactional_db, fixed_key, client, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    [note] = restore(path).notes
    assert "ROLLCALL_SECRET_KEY" in note
    assert schema.applied() == schema.history().migrations.keys()
    client.post(reverse("accounts:login"), {"username": "ada", "password": PASSWORD})
    check_ways_in()
    for check in (check_roster, check_codex, check_battles, check_screen, check_league):
        check(client)

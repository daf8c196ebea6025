"""Downloading one's data, deleting it, and guests who stop coming."""

import io
import json
import re
import zipfile
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db import models
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from listbuilder.accounts import admission, chores, departure
from listbuilder.accounts.models import Invitation, User
from listbuilder.accounts.names import renaming
from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position
from listbuilder.battles.screen.story import events_of
from listbuilder.codices import library
from listbuilder.leagues.models import Event, Player
from listbuilder.leagues.services import rounds
from listbuilder.odds import chores as odds_chores
from listbuilder.odds import picks
from listbuilder.odds.models import Snapshot
from listbuilder.rosters.models import Roster
from rules_engine.battle.engine import replay
from rules_engine.formats.codex.documents import read_document
from rules_engine.formats.rosters import read_roster
from rules_engine.rulesets import check
from tests.backups import sample
from tests.backups.damage import stored
from tests.conftest import PASSWORD
from tests.leagues.world import World, points


def browser(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def download(client):
    response = client.post(reverse("accounts:download"))
    with zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def days_ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.fixture
def guest(starters, make_user):
    made = make_user("guest-2", is_guest=True)
    sample.roster(made, "drowned-court-500", "../Mine")
    return made


def test_every_relation_to_a_user_is_deleted_with_them_or_known_to_outlive_them():
    relations = [each for each in User._meta.get_fields(include_hidden=True) if each.auto_created]
    kept = {
        str(each.field)
        for each in relations
        if isinstance(each, models.ManyToOneRel) and each.on_delete is not models.CASCADE
    }
    assert kept == departure.OUTLIVE_THE_ACCOUNT


def test_a_download_holds_files_that_open_again_and_nothing_secret(starters):
    ada = sample.fill(commands=2)["ada"]
    rounds.pair(Event.objects.get(), 2, by=None)  # A preview, which players may not see.
    files = download(browser(ada))
    data = library.game_data(starters)
    for name in ("rosters/First Company.rosz", "lists/Ada Quill's list.rosz"):
        assert check(read_roster(name, files[name], [data]).roster, data).evaluation.points == 500
    assert read_document("a.yaml", files["codices/Salt Barons.yaml"]) == ada.drafts.get().codex
    tables = {name: json.loads(files[name]) for name in files if name.endswith(".json")}
    assert tables["account.json"]["email"] == "ada@example.org"
    assert len(tables["data/rosters.step.json"]["rows"]) == 2
    assert tables["data/api.token.json"]["rows"][0]["name"] == "Club bot"
    [game] = tables["data/leagues.pairing.json"]["rows"]
    assert {game["player_a"], game["player_b"]} == {"Ada Quill", "Søren Bo"}
    assert (
        sum("Søren Bo concedes." in " ".join(each.get("log", ())) for each in tables.values()) == 1
    )
    secrets = [ada.password, ada.api_tokens.get().digest, ada.rosters.get().share_link.token]
    for hidden in (*secrets, "bo@example.org", "Borrowed Tide", Battle.objects.first().watch_key):
        assert hidden.encode() not in b"".join(files.values())


def test_deleting_an_account_leaves_tables_and_battles_whole_and_the_name_nowhere(starters):
    users = sample.fill(commands=12)
    sample.fill_screen(users, commands=4)
    ada, bo, event = browser(users["ada"]), browser(users["bo"]), Event.objects.get()
    pages = [
        battle.get_absolute_url() + page
        for battle in Battle.objects.all()
        for page in ("", "log/", "report/", "replay/?at=4")
    ]
    pages += [reverse(f"leagues:{page}", args=[event.pk]) for page in ("standings", "event_log")]
    name = re.compile(r"S(ø|\\+u00f8)ren|\bBo\b|bo@example|Low Tide")
    assert all(name.search(ada.get(page).text) for page in pages)  # Which fills the caches.
    former = f"Former player {users['bo'].players.get().pk}"

    assert "not your password" in bo.post(reverse("accounts:delete"), {"password": "x"}).text
    bo.post(reverse("accounts:delete"), {"password": PASSWORD})

    assert not get_user(bo).is_authenticated
    assert points(event) == {"Ada Quill": 3, "Cy Marlowe": 2, "Di Fenwick": 1, former: 0}
    for page in pages:
        shown = ada.get(page).text
        assert "Former player" in shown
        assert not name.search(shown), page
    rows = stored()
    del rows["codices_sourcefile"], rows["django_session"]  # Random bytes can spell anything.
    assert [
        table for table in rows if name.search(re.sub(r"'[\w-]{22}'", "", str(rows[table])))
    ] == []
    for battle in Battle.objects.all():
        events = [event for step in battle.steps.all() for event in events_of(step)]
        assert replay(events) == Position.of(battle).snapshot.state
        assert battle.finished_at


def test_the_only_owner_is_told_who_takes_the_club_on(starters, make_user):
    world = World(starters, make_user)
    olga = browser(world.owner.user)
    assert "Ann will take it on" in olga.get(reverse("accounts:delete")).text
    olga.post(reverse("accounts:delete"), {"password": PASSWORD})
    assert Player.objects.get(name="Ann").is_owner


def test_the_last_administrator_stays_until_there_is_another(administrator, make_user):
    root, form = browser(administrator), {"password": PASSWORD}
    assert "only administrator" in root.post(reverse("accounts:delete"), form).text
    other = make_user("second", is_superuser=True)
    root.post(reverse("accounts:delete"), form)
    assert User.objects.get() == other


def test_a_guest_is_told_of_expiry_and_can_download_and_delete(guest, settings):
    settings.ROLLCALL_GUEST_DAYS = 45
    client, mine = browser(guest), guest.rosters.get()
    sample.friendly([(guest, "Me", mine), (guest, "You", mine)])
    for page in ("rosters:index", "battles:index", "accounts:data"):
        assert "deleted after 45 days without a visit" in client.get(reverse(page)).text
    assert "rosters/Mine.rosz" in download(client)
    client.post(reverse("accounts:delete"))
    assert Roster.objects.exists()
    client.post(reverse("accounts:delete"), {"sure": "on"})
    assert not any(model.objects.exists() for model in (User, Roster, Battle))


def test_a_visitor_has_nothing_to_download_or_delete(client, db):
    for page in ("accounts:download", "accounts:delete"):
        assert client.post(reverse(page)).url.startswith(reverse("accounts:login"))
    assert not User.objects.exists()


def test_only_a_guest_who_has_stopped_coming_expires(guest, member, make_user):
    returning, recent = (make_user(name, is_guest=True) for name in ("guest-3", "guest-4"))
    client = browser(returning)
    User.objects.update(seen_at=days_ago(182))
    User.objects.filter(pk=recent.pk).update(seen_at=days_ago(180))
    assert "sessionid" in client.get(reverse("rosters:index")).cookies
    chores.expire_guests()
    assert set(User.objects.all()) == {member, returning, recent}
    assert not Roster.objects.exists()


def test_sessions_invitations_and_snapshots_that_have_run_out_are_removed(db):
    for key, days in (("old", 1), ("new", -1)):
        Session.objects.create(pk=key, expire_date=days_ago(days))
        Invitation.objects.filter(pk=admission.invite(key).pk).update(expires_at=days_ago(days))
    side = '{"version": 1, "ruleset": "ninth", "side": {"name": "A", "models": []}}'
    for digest in ("aa", "bb"):
        Snapshot.objects.create(pk=digest, document=side, used_at=days_ago(400))
    picks.load("bb")
    chores.forget_expired()
    odds_chores.forget_unused()
    assert (Session.objects.get().pk, Invitation.objects.get().note) == ("new", "new")
    assert Snapshot.objects.get().pk == "bb"


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Al", "Al's Allies beat Al Smith.", "X's Allies beat Al Smith."),
        ("(.*)", "So (.*) wins.", "So X wins."),
        ("", "Nobody wins.", "Nobody wins."),
    ],
)
def test_a_name_is_removed_only_where_it_stands_as_a_whole(name, text, left):
    assert renaming([name], "X", sparing=["Al Smith"])(text) == left

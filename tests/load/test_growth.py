"""A page reads no more from a store that holds more of what the page does not show."""

import pytest
from django.db import connection
from django.test import Client

from benchmarks.load import seeding
from listbuilder.accounts.models import User
from listbuilder.api import tokens
from listbuilder.leagues.models import Entry, Pairing, Player
from listbuilder.leagues.views import clubs, players
from listbuilder.rosters.models import Roster

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.one_database]

USERS, STRIDE = 10, 10


def work(client, page):
    """The queries of a second look, and the instructions that SQLite runs for them."""
    queries, strides = [], []

    def count(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    assert client.get(page).status_code == 200, page
    connection.connection.set_progress_handler(lambda: strides.append(1), STRIDE)
    with connection.execute_wrapper(count):
        client.get(page)
    connection.connection.set_progress_handler(None, 0)
    return len(queries), STRIDE * len(strides)


def test_pages_read_as_much_from_a_full_store_as_from_a_small_one(starters, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite counts its instructions")
    monkeypatch.setattr(seeding, "PAST_FIELD", 20)
    monkeypatch.setattr(clubs, "PAST_EVENTS_A_PAGE", 1)
    monkeypatch.setattr(clubs, "GAMES_SHOWN", 1)
    monkeypatch.setattr(players, "RATINGS_A_PAGE", 5)
    seeding.found_club()
    seeding.grow(USERS, 20, 50)
    morning = seeding.morning(USERS)
    own, event, club = morning["people"][0], morning["event"], morning["club"]
    user, battle = User.objects.get(username="user0"), morning["people"][4]["battle"]
    client = Client(
        headers={"Authorization": f"Bearer {tokens.issue(user, 'Test', may_write=False)}"}
    )
    client.force_login(user, backend=seeding.PASSWORD_BACKEND)
    player = Client()
    player.force_login(User.objects.get(username="user4"), backend=seeding.PASSWORD_BACKEND)
    pages = ["/", "/rosters/", "/battles/", "/api/v1/rosters", f"/api/v1{event}standings"]
    pages += [own["roster"], own["game"], own["page"], club, f"{club}ratings/"]
    pages += [event + part for part in ("", "rounds/", "standings/", "table/", "lists/")]
    visits = [*((client, page) for page in pages), (player, battle), (player, "/battles/")]
    before = [work(*visit) for visit in visits]

    # What is new is others': the user's own rosters and games are shown, so they may cost.
    rosters, entries = list(user.rosters.all()), list(Entry.objects.filter(player__user=user))
    seeding.grow(USERS, 600, 1000)
    user.rosters.exclude(pk__in=[each.pk for each in rosters]).delete()
    theirs = Entry.objects.filter(player__user=user).exclude(pk__in=[each.pk for each in entries])
    theirs.update(player=Player.objects.create(club=entries[0].player.club, name="Stand-in"))
    assert min(Roster.objects.count(), Pairing.objects.count()) > 500

    for visit, (queries, instructions) in zip(visits, before, strict=True):
        now = work(*visit)
        assert now[0] == queries, visit[1]
        assert now[1] < instructions + 600, visit[1]  # To read 500 more rows takes over 1,500.

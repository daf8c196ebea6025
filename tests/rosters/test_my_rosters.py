import pytest
from lxml import html

from listbuilder.rosters import services, starting
from listbuilder.rosters.models import Roster
from tests.rosters.driving import start_roster, store_codex, words

ROUTES = [
    ("get", ""),
    ("get", "unit-list/"),
    ("post", "parts/"),
    ("post", "rename/"),
    ("post", "duplicate/"),
    ("post", "delete/"),
    ("post", "restore/"),
]


@pytest.fixture
def record(member):
    return start_roster(member, store_codex())


@pytest.fixture
def owner(client, member):
    client.force_login(member)
    return client


def listed(response):
    return [words(h2) for h2 in html.fromstring(response.text).xpath("//*[@id='rosters']//li//h2")]


def test_a_visitor_builds_at_once_and_becomes_a_guest(client, db):
    faction = store_codex().factions.get()
    response = client.post("/rosters/new/", {"faction": faction.pk, "points": 750}, follow=True)
    record = Roster.objects.get()
    assert (response.status_code, record.points_limit, record.owner.is_guest) == (200, 750, True)
    assert listed(client.get("/rosters/")) == ["Harbour Militia 750"]


def test_looking_around_makes_no_guest(client, starters, django_user_model):
    assert "No rosters yet" in client.get("/rosters/").text
    assert "Drowned Court" in client.get("/rosters/new/").text
    assert not django_user_model.objects.exists()


@pytest.mark.parametrize("fields", [{"faction": "0"}, {"points": "-5"}, {"force": "nothing"}])
def test_a_bad_choice_starts_nothing(client, db, fields):
    chosen = {"faction": store_codex().factions.get().pk, "name": "Kept"} | fields
    response = client.post("/rosters/new/", chosen)
    assert (response.status_code, Roster.objects.count()) == (422, 0)
    assert 'role="alert"' in response.text
    assert 'value="Kept"' in response.text


def test_with_no_game_data_the_form_says_so(client, db):
    assert "No game data yet" in client.get("/rosters/new/").text
    assert client.post("/rosters/new/", {"faction": "1"}).status_code == 422


def test_every_example_opens_as_a_legal_copy(client, starters):
    for key in starting.examples():
        assert client.post("/rosters/example/", {"example": key}, follow=True).status_code == 200
    assert {(r.points_limit, r.legal) for r in Roster.objects.all()} == {
        (500, True),
        (1000, True),
        (1500, True),
    }


@pytest.mark.parametrize("who", ["visitor", "guest", "member", "administrator"])
def test_a_roster_does_not_exist_for_anyone_but_its_owner(client, record, make_user, who):
    if who != "visitor":
        client.force_login(make_user(who, is_guest=who == "guest", is_superuser=who[0] == "a"))
    for method, route in ROUTES:
        fields = {"version": 1, "name": "Mine", "action": "describe", "value": "Mine"}
        assert getattr(client, method)(record.get_absolute_url() + route, fields).status_code == 404
    assert listed(client.get("/rosters/")) == []
    services.delete(record)
    assert record.name not in client.get("/rosters/", {"deleted": record.pk}).text
    assert client.post(f"{record.get_absolute_url()}restore/").status_code == 404


def test_search_matches_every_word_in_the_name_faction_or_game(owner, record):
    services.rename(services.duplicate(record), 1, "Night shift")
    assert listed(owner.get("/rosters/", {"q": "NIGHT harbour playtest"})) == ["Night shift"]
    assert "No roster matches" in owner.get("/rosters/", {"q": "100%"}).text


def test_a_rename_from_a_stale_list_is_refused(owner, record):
    url = f"{record.get_absolute_url()}rename/"
    assert listed(owner.post(url, {"version": 1, "name": " New "}, follow=True)) == ["New"]
    stale = owner.post(url, {"version": 1, "name": "Newer"}, follow=True)
    assert listed(stale) == ["New"]
    assert "another tab" in stale.text


def test_a_duplicate_is_a_roster_of_its_own(owner, record):
    owner.post(f"{record.get_absolute_url()}duplicate/")
    assert listed(owner.get("/rosters/")) == [f"{record.name} (copy)", record.name]


def test_a_deletion_can_be_undone(owner, record):
    page = owner.post(f"{record.get_absolute_url()}delete/", follow=True)
    assert (listed(page), owner.get(record.get_absolute_url()).status_code) == ([], 404)
    undo = html.fromstring(page.text).xpath("//form[normalize-space()='Undo']")[0]
    assert listed(owner.post(undo.action, follow=True)) == [record.name]


@pytest.mark.parametrize("copies", [0, 5])
def test_the_list_takes_a_fixed_number_of_queries(owner, record, copies, django_assert_num_queries):
    for _ in range(copies):
        services.duplicate(record)
    with django_assert_num_queries(5):
        owner.get("/rosters/")

import json

import pytest
from django.test import Client
from lxml import html

from listbuilder.codices import library
from listbuilder.codices.models import Faction, GameSystem
from listbuilder.rosters import services
from listbuilder.rosters.collection import holdings, kinds
from listbuilder.rosters.collection.kinds import Kind
from listbuilder.rosters.models import Holding
from listbuilder.rosters.starting import copy_example, examples
from tests.conftest import PASSWORD
from tests.rosters.driving import start_roster, words
from tests.rosters.keeping.pages import read, url


def save(client, name, owned, painted=0, **more):
    fields = {"faction": "Harbour Militia", "name": name, "owned": owned, "painted": painted}
    return client.post("/rosters/collection/save/", fields | more)


def held():
    return {row.name: (row.owned, row.painted) for row in Holding.objects.all()}


def test_a_roster_shows_what_is_missing_and_what_is_unpainted(owner, record):
    save(owner, "Constables", 6, 2)
    answer = save(owner, "Sergeant", 5, 3, roster=record.pk)
    totals = "3 missing 4 unpainted 4 of 11 ready"
    assert totals in words(html.fromstring(answer.text))
    page = read(owner.get(url("models", record)))
    assert totals in page
    assert "Constable Takes 8 2 missing 4 unpainted" in page
    assert "Sergeant Takes 2 Ready" in page


def test_owning_a_roster_raises_counts_and_lowers_none(owner, record):
    save(owner, "Constable", 20, 3)
    for _ in range(2):
        owner.post(url("models", record))
    assert held() == {"Constable": (20, 3), "Sergeant": (2, 0), "Harbourmaster": (1, 0)}
    owner.post(url("models", record), {"painted": 1})
    assert held() == {"Constable": (20, 8), "Sergeant": (2, 2), "Harbourmaster": (1, 1)}


def test_a_loadout_is_not_another_miniature(starters, member):
    record = copy_example(member, examples()["lamplighter-companies-1500"])
    units = services.report_for(record).units
    assert any("Watchman with" in group.name for unit in units for group in unit.models)
    needed = {kind.name: count for kind, count in kinds.needed(units).items()}
    assert [name for name in needed if name.startswith("Watchman")] == ["Watchman"]
    assert sum(needed.values()) == sum(unit.model_count for unit in units)


def test_kinds_ignore_spelling_but_not_faction_or_number():
    assert Kind.named("Guard", "Guardsmen") == Kind.named("guard", "Guardsman")
    assert Kind.named("Guard", "Sergeant") != Kind.named("Marines", "Sergeant")
    assert Kind.named("Tau", "XV8 Suit") != Kind.named("Tau", "XV88 Suit")
    assert kinds.faction_name("Xenos - Necrons") == "Necrons"
    assert Kind.named("The Guard", "Storm Troopers").key == "the guard/storm trooper"


def test_a_factions_page_lists_its_models_and_anyone_can_fill_it(outsider, record):
    faction = Faction.objects.get(name="Harbour Militia")
    page = outsider.get("/rosters/collection/", {"faction": faction.pk}, follow=True)
    names = html.fromstring(page.text).xpath("//input[@name='name']/@value")
    assert names == ["Harbourmaster", "Sergeant", "Constable", "Van"]
    save(outsider, "Van", 2, 1)
    assert "2 models owned 1 painted" in read(outsider.get("/rosters/collection/"))
    assert holdings.owned_counts(record.owner) == {}
    GameSystem.objects.update(private_key="club")
    assert outsider.get(f"/rosters/collection/{faction.pk}/").status_code == 404


def test_a_factions_list_holds_models_that_a_unit_does_not_come_with(import_system):
    data = library.game_data(import_system("wh40k-5e"))
    guard = next(each for each in data.factions if each.name == "Imperial Guard")
    listed = {kind.name for shelf in kinds.of_faction(data, guard.id).values() for kind in shelf}
    assert {"Veteran", "Leman Russ Battle Tank", "Leman Russ Demolisher", "Chimera"} <= listed


@pytest.mark.parametrize(
    ("owned", "painted", "cause"),
    [(-1, 0, "whole number"), ("ten", 0, "whole number"), (10**9, 0, "9,999"), (1, 2, "painted")],
)
def test_a_bad_count_is_refused_and_nothing_is_lost(owner, owned, painted, cause):
    save(owner, "Van", 3)
    answer = save(owner, "Van", owned, painted)
    assert (answer.status_code, held()) == (422, {"Van": (3, 0)})
    assert cause in answer.text


def test_owning_none_removes_the_line_and_the_lines_are_bounded(owner, monkeypatch):
    monkeypatch.setattr(holdings, "MOST_KINDS", 1)
    save(owner, "Van", 3)
    assert "at most 1 kinds" in save(owner, "Sergeant", 1).text
    save(owner, "Van", "")
    assert held() == {}


def test_a_guest_who_logs_in_keeps_the_larger_counts(owner):
    guest = Client()
    save(owner, "Van", 3, 3)
    save(guest, "Van", 5, 1)
    save(guest, "Sergeant", 1)
    guest.post("/accounts/login/", {"username": "ada", "password": PASSWORD})
    assert held() == {"Van": (5, 3), "Sergeant": (1, 0)}


def test_generation_keeps_to_the_collection(owner, member, record):
    owner.post(url("models", record))
    empty = start_roster(member, record.revision)
    *_, last = owner.post(url("generate", empty), {"owned": "on"}).streaming_content
    token = html.fromstring(json.loads(last)["html"]).xpath("//input[@name='token']/@value")[0]
    owner.post(url("accept_army", empty), {"token": token})
    empty.refresh_from_db()
    assert "0 missing 11 unpainted" in read(owner.get(url("models", empty)))

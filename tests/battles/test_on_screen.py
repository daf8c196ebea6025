"""Starting a battle on screen, and battles of three or more."""

import pytest
from django.urls import reverse
from lxml import html

from listbuilder.accounts import departure
from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position, setup_of
from listbuilder.battles.services import thinking
from listbuilder.maps import services as maps
from listbuilder.rosters.starting import copy_example, examples
from rules_engine.battle.geometry.maps import Map
from tests.battles.devices import ARMIES, Device

NEW = "/battles/new/screen/"
OWN, THEIRS = ARMIES.values()


@pytest.fixture(autouse=True)
def _idle_computers(monkeypatch, starters):
    monkeypatch.setattr(thinking, "wake", lambda *_: None)


def start(device=None, **form):
    return (device or Device()).start(NEW, **{**ARMIES, **form})


def seats(*played_by):
    """The form's fields for every seat after the first."""
    form = {"players": len(played_by) + 1}
    for number, who in enumerate(played_by, 2):
        suffix = f"_{number}" * (number > 2)
        form |= {f"their_player{suffix}": who, f"their_army{suffix}": THEIRS}
    return form


def offered(client, **query):
    return dict(html.fromstring(client.get(NEW, query).text).get_element_by_id("start").fields)


def test_the_form_as_it_is_offered_starts_a_game_against_the_easy_computer():
    visitor = Device()
    battle = visitor.start(NEW, **{k: v or "" for k, v in offered(visitor.client).items()}).battle
    setup = setup_of(battle)
    assert [seat.computer for seat in battle.players] == ["", "easy"]
    assert (setup.table, setup.layout["map"]["name"]) == ("measuring", "Farmland")
    assert setup.armies[0].name != setup.armies[1].name


def test_the_computers_army_follows_the_starters_size_until_one_is_picked(client):
    first = offered(client, army=OWN)
    assert first["their_army"] == THEIRS
    larger = {"army": "lamplighter-companies-1500", "offered": first["offered"]}
    assert offered(client, **larger, their_army=THEIRS)["their_army"] == "drowned-court-1500"
    assert offered(client, **larger, their_army=OWN)["their_army"] == OWN


@pytest.mark.parametrize(
    ("mission", "played_by"),
    [
        ("dawn-of-war", ["hard"]),
        ("massive-attack", ["here"]),
        ("eye-of-the-storm", ["here", "easy"]),
        ("eye-of-the-storm", ["easy", "hard", "here", "easy", "hard"]),
    ],
)
def test_each_mission_starts_and_gives_a_report(mission, played_by):
    ada = start(mission=mission, name="Ada", **seats(*played_by))
    battle = ada.battle
    assert setup_of(battle).mission == mission
    assert [seat.computer or "here" for seat in battle.players[1:]] == played_by
    assert len({str(seat) for seat in battle.players}) == len(played_by) + 1
    assert ada.look().send(do="time", player=0).status_code == 200
    report = ada.get("report/").text
    assert all(f"{seat}'s units" in report for seat in ada.battle.players)


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"mission": "eye-of-the-storm"}, "not a mission for 2 players"),
        ({**seats("easy", "easy"), "mission": "dawn-of-war"}, "not a mission for 3 players"),
        ({"players": 7}, "7 is not one of"),
        ({"their_army": ""}, "Only a friend with a link can bring one"),
        ({"their_player": "random"}, "random is not one of"),
        ({"army": "carillon-host-1000"}, "not on offer"),
        ({"map": "atlantis"}, "That map is not on offer"),
    ],
)
def test_terms_that_do_not_fit_are_refused(client, form, message):
    response = client.post(NEW, {**ARMIES, **form})
    assert (response.status_code, Battle.objects.count()) == (422, 0)
    assert message in response.text


def test_only_a_game_with_a_tabletop_offers_the_screen(client):
    assert NEW in client.get("/battles/new/", {"army": OWN}).text
    assert NEW not in client.get("/battles/new/", {"army": "carillon-host-1000"}).text
    assert "carillon-host" not in client.get(NEW).text


def test_each_random_map_is_new():
    first, second = (setup_of(start(map="random").battle).layout["map"] for _ in range(2))
    assert first["features"] != second["features"]


def test_a_battle_keeps_its_copy_of_the_starters_own_map(member, client):
    saved = maps.create(member, "playtest6", Map("Heath", 48, 36))
    assert client.post(NEW, {**ARMIES, "map": saved.pk}).status_code == 422
    battle = start(Device(member), map=saved.pk).battle
    saved.delete()
    assert setup_of(battle).layout["map"]["width"] == 48


def test_a_player_can_change_a_base_from_the_usual_one():
    both = start(their_player="here")
    while (prompt := Position.of(both.battle).prompt).key != "sizes":
        both.press(prompt.button)
    assert "(usual)" in both.text("play")
    assert "160 mm" in both.text("play")


def test_a_lobby_waits_for_every_friend_and_each_link_is_for_one_seat(member):
    ada = start(**seats("link", "easy", "link") | {"their_army_4": ""})
    waiting = ada.battle.players
    links = [reverse("battles:join", args=[waiting[n].invitation]) for n in (1, 3)]
    assert all(link in ada.get().text for link in links)
    bo = Device().join(waiting[1], name="Bo")
    assert not bo.battle.has_begun
    roster = copy_example(member, examples()[OWN])
    cy = Device(member).join(waiting[3], name="Cy", army=roster.pk)
    assert [str(seat) for seat in cy.battle.players] == ["Player 1", "Bo", "Computer", "Cy"]
    assert cy.battle.has_begun


def test_a_friend_who_leaves_a_lobby_frees_their_seat_and_calls_nothing_off():
    ada = start(**seats("link", "link"))
    bo = Device().join(ada.battle.players[1], name="Bo")
    bo.client.post(bo.url("delete/"))
    assert bo.get().status_code == 404
    seat = ada.battle.players[1]
    assert seat.invitation in ada.get().text
    assert (seat.name, seat.user) == ("", None)


def test_three_can_play_beside_a_real_table():
    battle = Device().start(devices="one", players=3, their_army_3=OWN).battle
    assert (setup_of(battle).table, battle.mission) == ("asking", "eye-of-the-storm")


def test_a_deleted_account_takes_its_solo_games_and_leaves_nobody_waiting(member):
    ada = Device(member)
    saved = maps.create(member, "playtest6", Map("Ada's heath"))
    solo = start(ada, name="Ada").battle
    shared = start(ada, name="Ada", map=saved.pk, **seats("here", "link")).battle
    bo = Device().join(shared.players[2], name="Bo")
    lobby = start(**seats("link", "link")).battle
    ada.join(lobby.players[1])
    departure.delete_account(member)
    assert not Battle.objects.filter(pk=solo.pk).exists()
    assert bo.battle.finished_at
    assert "Ada" not in bo.get("report/").text + str(bo.battle.setup)
    assert lobby.seats.get(number=1).invitation

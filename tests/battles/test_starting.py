"""Starting a battle, joining it, and who may do what at each address."""

import pytest
from django.urls import reverse

from listbuilder.battles import urls
from listbuilder.battles.models import Battle
from listbuilder.battles.position import setup_of
from listbuilder.rosters.starting import copy_example, examples
from tests.battles.devices import ARMIES, Device

NEW = "/battles/new/"


def test_the_lobby_offers_a_link_and_a_qr_code_until_the_opponent_joins(ada):
    invitation = reverse("battles:join", args=[ada.battle.players[1].invitation])
    assert invitation in ada.get().text
    assert "data:image/svg+xml" in ada.get().text
    bo = Device().join(ada.battle.players[1], name="Bodil")
    assert "Waiting for Ada" in bo.text("dock")
    assert "Bodil" in ada.look().text("score")


def test_an_invitation_works_once(ada):
    url = reverse("battles:join", args=[ada.battle.players[1].invitation])
    Device().join(ada.battle.players[1])
    assert Device().client.post(url).status_code == 404


def test_opening_an_invitation_takes_no_seat(ada):
    Device().client.get(reverse("battles:join", args=[ada.battle.players[1].invitation]))
    assert not ada.battle.has_begun


def test_the_opponent_brings_a_roster_and_the_battle_outlives_it(dice, member):
    roster = copy_example(member, examples()["drowned-court-1000"])
    ada = Device().start(their_army="")
    bo = Device(member).join(ada.battle.players[1], army=roster.pk)
    name, setup = roster.name, setup_of(bo.battle)
    roster.delete()
    assert (setup.armies[1].name, setup.points_limit) == (name, 1000)
    assert "Weapon" in bo.get("units/p1-1/").text


def test_an_invitation_gives_the_size_of_the_game_and_offers_an_army_of_it(dice, client):
    ada = Device().start(army="lamplighter-companies-1500", their_army="")
    page = client.get(reverse("battles:join", args=[ada.battle.players[1].invitation])).text
    assert "a game of 1,500 points" in page
    assert '-1500" selected' in page


def test_namesakes_in_two_armies_carry_their_players_names(dice):
    mirror = Device().start(devices="one", army=ARMIES["their_army"])
    names = {piece.name for piece in setup_of(mirror.battle).pieces.values()}
    assert {"Pressed Crew (Ada)", "Pressed Crew (Bo)"} <= names
    usual = Device().start(devices="one")
    assert "Pressed Crew" in {piece.name for piece in setup_of(usual.battle).pieces.values()}


def test_a_rosters_play_link_starts_the_form_with_it(dice, member, client):
    roster = copy_example(member, examples()["drowned-court-500"])
    url = reverse("battles:roster", args=[roster.pk])
    assert f'"{roster.pk}" selected' in Device(member).client.get(url, follow=True).text
    assert client.get(url).status_code == 404


def test_nobody_fields_another_users_roster(dice, member, client):
    roster = copy_example(member, examples()["drowned-court-500"])
    response = client.post(NEW, {"army": roster.pk})
    assert (response.status_code, Battle.objects.count()) == (422, 0)
    assert "not on offer" in response.text


def test_the_terms_reach_the_engine(dice):
    terms = {"mission": "siege", "option-night": "on", "devices": "one", "their_name": "ada"}
    setup = setup_of(Device().start(**terms).battle)
    assert (setup.mission, setup.options) == ("siege", {"night": "on"})
    assert [army.player_name for army in setup.armies] == ["Ada", "ada 2"]


def test_one_device_needs_both_armies(dice, client):
    response = client.post(NEW, {**ARMIES, "their_army": "", "devices": "one"})
    assert "choose both armies" in response.text


def test_one_device_plays_both_sides_until_it_hands_one_over(dice):
    both = Device().start(devices="one").press("End turn")
    assert "Bo's turn" in both.text("score")
    assert both.send("menu/hand-over/", player=1).status_code == 200
    Device().join(both.battle.players[1]).press("End turn")
    assert both.look().send(do="concede", player=1).status_code == 403


def test_the_list_shows_only_ones_own_battles(ada, bo, client):
    assert all("Ada v Bo" in device.client.get("/battles/").text for device in (ada, bo))
    assert "No battles yet" in client.get("/battles/").text


def test_a_battle_can_be_called_off_only_before_the_opponent_has_a_share_in_it(ada, bo):
    ada.client.post(ada.url("delete/"))
    waiting = Device().start()
    waiting.client.post(waiting.url("delete/"))
    assert [battle.key for battle in Battle.objects.all()] == [ada.key]


def test_names_stay_text(dice):
    both = Device().start(name="<i>{{ 7 }}</i>", devices="one")
    both.look().send(do="points", whose=0, victory_points=2)
    for path in ("", "report/", "replay/", "log/", "menu/", "players/0/"):
        assert "<i>" not in both.get(path).text
        assert "&lt;i&gt;{{ 7 }}" in both.get(path).text


READ = ["battle", "screen", "unit", "player", "menu", "watch_link"]
READ += ["report", "pdf", "replay", "log"]
PLAYERS_READ = ["undo_menu", "clock_menu", "odds"]
WRITE = ["command", "think", "undo", "clock", "hand_over", "delete"]
ARGUMENTS = {"unit": ["p0-1"], "player": [1]}


def test_every_route_is_tried_below():
    elsewhere = ["index", "new", "roster", "join", "pairing", "version", "new_on_screen", "first"]
    known = [*READ, *PLAYERS_READ, *WRITE, *elsewhere, "sketch", "outlook"]
    assert sorted(pattern.name for pattern in urls.urlpatterns) == sorted(known)


@pytest.mark.parametrize("visitor", ["ada", "bo", "watcher", "stranger", "member"])
def test_each_route_admits_only_whom_it_should(ada, bo, member, visitor):
    battle = ada.aim().battle
    device = {"ada": ada, "bo": bo, "member": Device(member)}.get(visitor, Device())
    key = battle.watch_key if visitor == "watcher" else battle.key
    found = {}
    for name in (*READ, *PLAYERS_READ, *WRITE):
        url = reverse(f"battles:{name}", args=[key, *ARGUMENTS.get(name, ())])
        response = device.client.post(url, {"seen": 2}) if name in WRITE else device.client.get(url)
        found[name] = response.status_code
        if visitor == "watcher" and name != "pdf":
            assert battle.key not in response.text
    found["pdf"] = {302: 200}.get(found["pdf"], found["pdf"])  # Without Pango it leads back.
    empty_forms = {"command": 422, "undo": 422, "clock": 422, "delete": 302, "think": 302}
    expected = {
        "ada": dict.fromkeys(found, 200) | empty_forms,
        "bo": dict.fromkeys(found, 200) | empty_forms | {"odds": 404},
        "watcher": dict.fromkeys(found, 403) | dict.fromkeys(READ, 200),
    }
    assert found == expected.get(visitor, dict.fromkeys(found, 404))
    assert ada.battle.last_step == 2


def test_a_watcher_of_the_lobby_is_not_shown_the_invitation(ada, client):
    battle = ada.battle
    page = client.get(f"/battles/{battle.watch_key}/").text
    assert "Waiting to begin" in page
    assert battle.players[1].invitation not in page


def test_following_takes_one_query_and_the_watching_key(ada, bo, django_assert_num_queries):
    battle = ada.battle
    with django_assert_num_queries(1):
        before = int(bo.client.get(f"/battles/{battle.watch_key}/version/").text)
    ada.press("End turn")
    assert int(bo.client.get(f"/battles/{battle.watch_key}/version/").text) > before
    assert bo.get("version/").status_code == 404

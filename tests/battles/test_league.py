"""A league pairing played as a battle."""

import pytest
from django.urls import reverse

from listbuilder.battles.models import Battle
from listbuilder.battles.position import rules_of, setup_of
from listbuilder.leagues.models import Pairing
from listbuilder.leagues.services import results
from listbuilder.rosters.starting import examples
from tests.battles.club import league_game
from tests.battles.devices import ARMIES, Device


@pytest.fixture
def users(dice, make_user):
    return make_user("ada"), make_user("bo")


def play_url(game):
    return reverse("battles:pairing", args=[game.pk])


def test_the_lists_that_were_handed_in_are_fielded_and_the_result_awaits_the_other(starters, users):
    game = league_game(starters, users)
    bo = Device(users[1]).start(play_url(game))
    ada = Device(users[0]).start(play_url(game))
    names = [army.name for army in setup_of(ada.battle).armies]
    assert names == [examples()[key].name for key in ARMIES.values()]
    ada.send(do="points", whose=1, victory_points=4)
    ada.send(do="time")
    game.refresh_from_db()
    assert (game.state, game.score_a, game.score_b, game.winner) == ("reported", 0, 4, "")
    assert game.reported_by.user == users[0]
    assert "gone to the league" in bo.look().text("ending")
    assert ada.send("undo/", first=3).status_code == 422


def test_whoever_concedes_loses_in_the_league_whatever_the_score(starters, users):
    game = league_game(starters, users)
    both = Device(users[0]).start(play_url(game), devices="one")
    both.send(do="points", whose=1, victory_points=4)
    both.send(do="concede", player=1)
    game.refresh_from_db()
    assert (game.winner, game.reported_by.user) == ("a", users[0])


def test_a_guest_in_the_opponents_seat_cannot_report_in_the_opponents_name(starters, users):
    game = league_game(starters, users)
    bo = Device(users[1]).start(play_url(game))
    Device().join(bo.battle.players[0]).send(do="concede")
    game.refresh_from_db()
    assert game.reported_by.user == users[1]


def test_a_player_takes_their_own_seat_back(starters, users):
    game = league_game(starters, users)
    both = Device(users[0]).start(play_url(game), devices="one")
    Device(users[1]).start(play_url(game))
    assert both.look().send(do="concede", player=1).status_code == 403


def test_a_battle_ends_even_if_the_league_refuses_its_result(starters, users):
    game = league_game(starters, users)
    both = Device(users[0]).start(play_url(game), devices="one")
    for side in game.sides:
        results.report(game, results.Result(9, 1), by=side.player)
    both.send(do="time")
    assert "The league did not take this result. This result is confirmed." in both.text("ending")
    assert Pairing.objects.get().score_a == 9


def test_with_no_lists_each_player_brings_an_army(starters, users):
    game = league_game(starters, users, with_lists=False)
    Device(users[0]).start(play_url(game), army=ARMIES["army"])
    assert Device(users[1]).start(play_url(game), army=ARMIES["their_army"]).battle.has_begun


def test_a_hidden_list_is_shown_only_once_its_owner_sits_down(starters, users):
    game = league_game(starters, users, revealed=False)
    ada = Device(users[0]).start(play_url(game), devices="one")
    assert (ada.battle.has_begun, ada.battle.players[1].invitation) == (False, "")
    assert examples()[ARMIES["their_army"]].name not in ada.get().text
    assert examples()[ARMIES["their_army"]].name not in ada.client.get("/battles/").text
    assert Device(users[1]).start(play_url(game)).battle.has_begun


@pytest.mark.parametrize("revealed", [True, False])
def test_clubmates_watch_unless_lists_are_hidden(starters, users, make_user, revealed):
    game, mate = league_game(starters, users, revealed=revealed), make_user("cy")
    game.round.event.club.players.create(user=mate, name="Cy", name_key="cy")
    assert Device(mate).client.post(play_url(game)).url == game.get_absolute_url()
    assert not Battle.objects.exists()
    watching = f"/battles/{Device(users[0]).start(play_url(game)).battle.watch_key}/"
    expected = watching if revealed else game.get_absolute_url()
    assert Device(mate).client.get(play_url(game)).url == expected


def test_a_private_clubs_game_is_closed_to_strangers(starters, users, make_user, client):
    url = play_url(league_game(starters, users))
    assert Device(make_user("cy")).client.get(url).status_code == 404
    assert "/accounts/login/" in client.get(url).url


@pytest.mark.parametrize(("points", "state"), [(0, "reported"), (4, "open")])
def test_a_draw_is_never_sent_to_the_league_as_a_win(starters, users, monkeypatch, points, state):
    game = league_game(starters, users)
    both = Device(users[0]).start(play_url(game), devices="one")
    both.send(do="points", whose=1, victory_points=points)
    procedures = rules_of("playtest6").procedures
    monkeypatch.setitem(procedures, "finish", lambda run: run.end("Too close.", winners=()))
    both.send(do="time")
    game.refresh_from_db()
    assert (game.state, game.winner, game.score_a == game.score_b) == (state, "", True)
    assert ("unequal scores" in both.text("ending")) == bool(points)

import pytest
from django.test import Client
from django.urls import reverse

from listbuilder.rosters import services
from listbuilder.rosters.playtest import sitting
from rules_engine.rulesets.playtest6.setup import Setup, with_setup
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase

pytestmark = pytest.mark.django_db
TABLE = {"long_edge": 72, "bastion": 40, "upgrade": 20, "bailers_quarter": "on"}


def start(client, *names, **fields):
    seats = {f"name_{seat}": name for seat, name in enumerate(names)}
    return client.post(reverse("rosters:gambit"), {"seats": len(names), **TABLE, **seats, **fields})


def play(client, *moves, **fields):
    """A number is a bid."""
    for move in moves:
        asked = {"do": "bid", "points": move} if isinstance(move, int) else {"do": move}
        data = {"stamp": client.session[sitting.SESSION_KEY]["stamp"], **asked, **fields}
        response = client.post(reverse("rosters:gambit"), data, follow=True)
    return response


def test_a_visitor_plays_a_gambit_that_survives_a_reload_and_is_theirs_alone(client):
    start(client, "Ada", "Bea")
    play(client, "zone:0", 2, 5, 8, "bail", "first:0", "add:camouflage")
    page = client.get(reverse("rosters:gambit")).text
    assert "Bea has 10 SP to spend" in page
    assert "4 of 10 SP left" in page
    assert "Bea" not in Client().get(reverse("rosters:gambit")).text


@pytest.mark.parametrize(
    ("points", "reason"), [("3", "must be higher"), ("3.5", "whole number"), ("", "whole number")]
)
def test_an_illegal_bid_is_refused_and_not_logged(client, points, reason):
    start(client, "Ada", "Bea")
    play(client, "zone:0", 3)
    response = play(client, "bid", points=points)
    assert response.status_code == 422
    assert reason in response.text
    assert "Ada opens the bidding" in play(client, "undo").text


@pytest.mark.parametrize("move", ["zone:9", "zone:x", "bail", "band:7", "buy", "", "add:warp-calm"])
def test_a_move_out_of_place_is_refused(client, move):
    start(client, "Ada", "Bea")
    assert play(client, move).status_code == 422


def test_a_move_sent_twice_is_made_once(client):
    start(client, "Ada", "Bea", "Cal")
    play(client, "zone:0", 3)
    stamp = client.session[sitting.SESSION_KEY]["stamp"]
    play(client, "bail", stamp=stamp)
    response = play(client, "bail", stamp=stamp)
    assert response.status_code == 409
    assert "Cal: raise or bail out?" in response.text


def test_the_servers_dice_are_kept(client, monkeypatch):
    monkeypatch.setattr(sitting, "roll_d6", iter([4, 4, 1, 2, 6, 5]).__next__)
    start(client, "Ada", "Bea", seize_the_initiative="on")
    assert "Bea opens the bidding" in play(client, "roll-off").text
    assert "Bea has 1 SP to spend" in play(client, 4, "bail", "first:1", "buy", "seize").text
    assert "every 70 points" in play(client, "buy", "band").text


def test_a_rosters_plan_is_the_starting_basket_and_is_checked_against_others(client, record):
    plan = {2: Basket((Purchase("warp-calm"),)), 6: Basket((Purchase("camouflage"),))}
    services.apply_edit(record, record.version, lambda old, _: with_setup(old, Setup(plan)))
    start(client, "Ada", "Bea", "Cal", roster_1=record.pk)
    page = play(client, "zone:0", 6, "bail", "bail", "add:warp-calm", "buy").text
    assert "starts from the plan for 2 SP" in page
    refused = play(client, "buy")
    assert refused.status_code == 422
    assert refused.text.count("Cal has already taken Warp Calm. Drop it.") == 1
    assert "Deploy the armies" in play(client, "drop:warp-calm", "buy").text


def test_a_strangers_roster_cannot_be_seen_or_used(client, record, make_user):
    client.force_login(make_user("eve"))
    assert record.name not in client.get(reverse("rosters:gambit"), {"roster": record.pk}).text
    assert start(client, "Eve", "Bea", roster_0=record.pk).status_code == 422


def test_two_players_cannot_share_a_name(client):
    assert "Another player has this name" in start(client, "Ada", "ada").text

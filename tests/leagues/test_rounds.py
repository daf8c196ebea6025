import pytest
from django.db import IntegrityError

from listbuilder.leagues import loading
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Event
from listbuilder.leagues.services import clock, entries, events, ladder, results, rounds
from listbuilder.leagues.services.results import Result
from rules_engine.league.model import Game
from tests.leagues.world import client_of, entry, order, points, url


def meetings(games):
    return {"".join(sorted(map(str, game.sides))) for game in games}


def test_the_database_refuses_a_second_game_for_a_player(world):
    (game,) = world.publish(world.event(), 1)
    with pytest.raises(IntegrityError):
        rounds.store(game.round, [Game(1, str(game.b_id))])


def test_a_result_counts_once_the_other_player_confirms_what_they_saw(world):
    event = world.event()
    (game,) = world.publish(event, 1)
    results.report(game, Result(5, 4), by=world.ann)
    seen = game.version
    with pytest.raises(Refused, match="other player"):
        results.confirm(game, seen, by=world.ann)
    results.report(game, Result(4, 4), by=world.ann)
    with pytest.raises(Refused, match="changed"):
        results.confirm(game, seen, by=world.bob)
    with pytest.raises(Refused, match="no confirmed result"):
        rounds.pair(event, 2, by=world.owner)
    assert points(event) == {"Ann": 0, "Bob": 0}
    results.confirm(game, game.version, by=world.bob)
    assert points(event) == {"Ann": 1, "Bob": 1}
    with pytest.raises(Refused, match="confirmed"):
        results.report(game, Result(9, 0), by=world.ann)


def test_a_battles_result_waits_for_a_player_and_a_concession_beats_the_scores(world):
    event = world.event()
    (game,) = world.publish(event, 1)
    for _ in range(2):
        results.report(game, Result(9, 1, winner="b"))
    assert (game.state, game.log.count()) == ("reported", 1)
    results.confirm(game, game.version, by=world.ann)
    assert points(event) == {str(game.a): 0, str(game.b): 3}


def test_a_withdrawn_round_counts_again_when_published(world):
    event = world.event()
    (game,) = world.play(event, 1)
    rounds.withdraw(game.round, by=world.owner)
    assert points(event)["Ann"] == 0
    rounds.publish(game.round, by=world.owner)
    assert points(event)["Ann"] == 3


def test_a_late_entry_meets_the_bye_and_players_can_swap(world):
    event = world.event("ABC")
    game, bye = world.publish(event, 1)
    (late,) = entries.enter_by_name(event, ["D"], by=world.owner)
    rounds.seat(game.round, late, by=world.owner)
    rounds.swap(game.round, late, game.a, by=world.owner)
    expected = {f"{game.b}D", "".join(sorted(f"{game.a}{bye.a}"))}
    assert meetings(loading.pairings_of(game.round)) == expected


def test_a_round_robin_meets_everybody_once(world):
    event = world.event("ABCD", format="round_robin", rounds=1)
    games = [game for number in (1, 2, 3) for game in world.play(event, number)]
    assert meetings(games) == {"AB", "AC", "AD", "BC", "BD", "CD"}


def test_a_top_cut_is_seeded_by_the_table_and_drawn(world):
    event = world.event("ABCD", format="round_robin")
    for number in (1, 2, 3):
        world.play(event, number)
    assert meetings(world.play(event, 4, cut=4)) == {"AD", "BC"}
    assert meetings(world.play(event, 5)) == {"AB"}
    client = client_of(world.owner.user)
    assert "Semi-finals" in client.get(url("bracket", event.pk)).text
    assert "Finish the event" in client.get(url("event", event.pk)).text


def test_a_knockout_of_five_takes_three_rounds(world):
    event = world.event("EDCBA", format="knockout")
    rounds.discard(rounds.pair(event, 1, by=world.owner), by=world.owner)
    preview = rounds.pair(event, 1, by=world.owner)
    top, last = (event.entries.get(seed=seed) for seed in (1, 5))
    rounds.swap(preview, top, last, by=world.owner)
    assert top in preview.pairings.get(table=1).sides
    for number in (1, 2, 3):
        world.play(event, number)
    events.finish(event, by=world.owner)
    assert order(event)[0] == "A"


def test_a_challenger_who_wins_takes_the_place(world):
    event = world.event(["Ann", "Cy", "Bob"], format="ladder")
    rounds.pair(event, 1, by=world.owner)
    assert "Challenge Ann" in client_of(world.bob.user).get(url("event", event.pk)).text
    game = ladder.challenge(entry(event, "Bob"), entry(event, "Ann"), by=world.bob)
    with pytest.raises(Refused):
        ladder.call_off(game, by=world.ann)
    results.correct(game, game.version, Result(forfeit="b"), by=world.owner)
    assert order(event) == ["Bob", "Ann", "Cy"]


def test_a_paused_clock_keeps_its_time(world):
    round_ = world.publish(world.event(round_minutes=60), 1)[0].round
    for button in ("start", "pause"):
        clock.press(round_, button, by=world.owner)
    before = round_.seconds_left
    clock.press(round_, "extend", by=world.owner)
    assert round_.seconds_left == before + 300


@pytest.mark.parametrize("has_server", [True, False])
def test_mail_goes_out_only_with_a_server(
    world, settings, mailoutbox, django_capture_on_commit_callbacks, has_server
):
    settings.ROLLCALL_SENDS_MAIL = has_server
    with django_capture_on_commit_callbacks(execute=True):
        (game,) = world.publish(world.event(), 1)
        results.report(game, Result(1, 2), by=world.ann)
    expected = [
        ("ann@example.org", "Winter League: your pairing for round 1"),
        ("bob@example.org", "Winter League: a result to confirm"),
        ("bob@example.org", "Winter League: your pairing for round 1"),
    ]
    assert sorted((*one.to, one.subject) for one in mailoutbox) == (expected if has_server else [])


@pytest.mark.parametrize(
    ("shared", "switch", "words"),
    [
        ("team", "teams_apart", "both in Reds."),
        ("faction", "factions_apart", "both play Reds."),
    ],
)
def test_the_preview_names_players_who_were_to_be_kept_apart(world, shared, switch, words):
    event = world.event(**{switch: True})
    event.entries.update(**{shared: "Reds"})
    address = rounds.pair(event, 1, by=world.owner).get_absolute_url()
    organiser = client_of(world.owner.user)
    assert words in organiser.get(address).text
    Event.objects.update(**{switch: False})
    assert words not in organiser.get(address).text

"""What a process remembers of a club must be what it would work out afresh."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from listbuilder.leagues import charts, history, loading
from listbuilder.leagues.history import History
from listbuilder.leagues.services import clubs, entries, events, lists, results
from rules_engine.league import ratings
from tests.leagues.world import army, entry

committing = pytest.mark.django_db(transaction=True)

NAMES = ("Ann", "Bob", "Cy", "Di")


def remembered(club):
    known = History(club)
    return known.ratings, known.factions(), known.latest(3)


def afresh(club):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "_shelf", lambda _: history._Shelf())
        return remembered(club)


@committing
def test_every_change_reaches_the_ratings_and_records(world, monkeypatch):
    club, by, seen = world.club, world.owner, []

    def is_news():
        seen.append(remembered(club))
        assert seen[-1] == afresh(club)
        return len(seen) == 1 or seen[-1] != seen[-2]

    league, cup = world.event(NAMES), world.event(("Bob", "Cy", "Eve", "Flo"))
    due = timezone.now() + timedelta(days=1)
    events.reschedule(league, {1: {"lists_due": due}}, by=by)
    lists.hand_in(entry(league, "Ann"), league.rounds.first(), army(500), by=by)
    old = world.play(league, 1)[0]
    assert is_news()
    world.play(cup, 1)
    assert is_news()
    world.play(league, 2)
    assert is_news()
    results.correct(old, old.version, results.Result(7, 7), by=by)
    assert is_news()
    for name in NAMES:
        entries.describe(entry(league, name), team="", faction=f"{name}'s own", by=by)
    assert is_news()
    monkeypatch.setattr(timezone, "now", lambda: due)
    assert is_news()
    clubs.claim(entry(cup, "Eve").player, world.ann.user)
    assert is_news()
    with transaction.atomic():
        clubs.forget_account(world.ann.user)
    assert is_news()
    events.delete(cup, by=by)
    assert is_news()
    with transaction.atomic():
        results.correct(old, old.version, None, by=by)
        remembered(club)
        transaction.set_rollback(True)
    assert not is_news()


@committing
def test_a_new_result_rates_no_game_from_before_its_event(world, monkeypatch):
    past, today = world.event(NAMES), world.event(NAMES)
    world.play(past, 1)
    remembered(world.club)
    world.play(today, 1)
    rated, rate = [], ratings.rate

    def watched(games, *rest):
        rated.append(list(games))
        return rate(rated[-1], *rest)

    monkeypatch.setattr(ratings, "rate", watched)
    for _ in range(2):
        assert [each.games for each in History(world.club).ratings] == [2] * 4
    assert list(map(len, rated)) == [2]


def test_a_corrected_result_changes_the_winner_of_a_past_event(world):
    event = world.event()
    [game] = world.play(event, 1)
    events.finish(event, by=world.owner)
    assert loading.winners_of([event]) == [(event, ["Ann"])]
    events.reopen(event, by=world.owner)
    upset = results.Result(winner="a" if str(game.a) == "Bob" else "b")
    results.correct(game, game.version, upset, by=world.owner)
    events.finish(event, by=world.owner)
    assert loading.winners_of([event]) == [(event, ["Bob"])]


def test_a_long_line_is_thinned_and_keeps_its_ends():
    dots = charts.thinned(range(1000))
    assert (len(dots), dots[0], dots[-1]) == (charts.MOST_DOTS, 0, 999)

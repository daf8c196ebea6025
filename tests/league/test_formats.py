"""Round robin, knockout and ladder."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from rules_engine.league import knockout, ladder, round_robin
from rules_engine.league.model import CannotPair, Forfeit, Game, Knockout, Ladder, Player
from rules_engine.league.standings import standings
from tests.league.events import change, league, pairs, play, wins

LETTERS = "ABCDEFGHIJKLMNOPQ"


def all_play_all(event):
    while round_robin.games_left(event):
        event = play(event, round_robin.pair(event))
    return event


def meetings(event):
    return Counter("".join(sorted(game.players)) for game in event.games)


def order(event):
    return "".join(row.player.id for row in standings(event))


@pytest.mark.parametrize("size", range(2, 14))
def test_round_robin_meets_everybody_once_in_the_fewest_rounds(size):
    event = all_play_all(league(LETTERS[:size]))
    assert meetings(event) == Counter(map("".join, combinations(LETTERS[:size], 2)))
    assert event.next_round - 1 == size - (size % 2 == 0)
    with pytest.raises(CannotPair, match="everybody"):
        round_robin.pair(event)


def test_in_an_odd_round_robin_the_one_left_over_rests():
    pairing = round_robin.pair(league("ABC"))
    assert (pairs(pairing), pairing.resting) == ({"BC"}, ("A",))


@pytest.mark.parametrize("size", range(4, 12))
def test_a_drop_does_not_lengthen_a_round_robin(size):
    event = league(LETTERS[:size])
    event = all_play_all(change(play(event, round_robin.pair(event)), "B", last_round=1))
    assert set(meetings(event).values()) == {1}
    assert all(game.round == 1 for game in event.games if "B" in game.players)
    assert event.next_round - 1 <= size - (size % 2 == 0)


@pytest.mark.parametrize("size", range(3, 10))
def test_a_late_entry_catches_up_with_everybody(size):
    event = league(LETTERS[:size])
    for _ in range(2):
        event = play(event, round_robin.pair(event))
    event = all_play_all(replace(event, players=(*event.players, Player("Z", "Z", first_round=3))))
    assert meetings(event) == Counter(map("".join, combinations(LETTERS[:size] + "Z", 2)))
    assert event.next_round - 1 <= size + 3


def cup(seeds, *games):
    return league(seeds, *games, knockout=Knockout(tuple(seeds)))


def test_seeds_are_placed_to_meet_as_late_as_possible():
    assert knockout.seed_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]


def test_the_best_seeds_have_the_byes():
    assert pairs(knockout.pair(cup("ABCDEF"))) == {"A", "B", "DE", "CF"}


@pytest.mark.parametrize("size", range(2, 18))
def test_if_seeds_hold_the_best_two_meet_in_the_final(size):
    event = cup(LETTERS[:size])
    while knockout.bracket(event).champion is None:
        event = play(event, knockout.pair(event), lambda game: (game.a < game.b, game.b < game.a))
    assert event.games[-1].players == ("A", "B")
    assert sum(game.played for game in event.games) == size - 1
    assert order(event)[:2] == "AB"
    with pytest.raises(CannotPair, match="over"):
        knockout.pair(event)


def test_the_bracket_shows_scores_and_places_still_open():
    semis, final = knockout.bracket(cup("ABCD", Game(1, "D", "A", 9, 4), Game(1, "B", "C"))).stages
    assert (semis.name, final.name) == ("Semi-finals", "Final")
    shown = [(slot.name, slot.seed, slot.score, slot.won) for slot in semis.matches[0].slots]
    assert shown == [("A", 1, 4, False), ("D", 4, 9, True)]
    assert (final.matches[0].a.player, final.matches[0].b.pending) == ("D", True)


def test_a_stage_must_be_reported_before_the_next():
    with pytest.raises(CannotPair, match="Round 1"):
        knockout.pair(cup("ABCD", *wins(1, "AD"), Game(1, "B", "C")))


@pytest.mark.parametrize(
    ("extra", "champion"), [({}, "A"), ({"kills_a": 1}, "B"), ({"winner": "B"}, "B")]
)
def test_a_draw_goes_to_the_named_winner_then_kills_then_seed(extra, champion):
    assert knockout.bracket(cup("AB", Game(1, "B", "A", 5, 5, **extra))).champion == champion


def test_a_double_forfeit_or_a_drop_gives_a_walkover():
    both = cup("ABCD", Game(1, "A", "D", forfeit=Forfeit.BOTH), *wins(1, "CB"))
    dropped = change(cup("ABCD", *wins(1, "AD", "CB")), "A", last_round=1)
    assert knockout.bracket(both).champion == knockout.bracket(dropped).champion == "C"


def test_a_published_final_stands_when_a_semi_final_is_corrected():
    event = cup("ABCD", *wins(1, "DA", "BC"), *wins(2, "AB"))
    assert knockout.bracket(event).champion == "A"


def test_a_top_cut_outranks_the_swiss_table_and_adds_no_points():
    games = [*wins(1, "AB", "CD"), *wins(2, "AC", "BD"), *wins(3, "CA")]
    rows = standings(league("ABCD", *games, knockout=Knockout(("A", "C"), first_round=3)))
    assert [(row.player.id, row.points) for row in rows] == [("C", 3), ("A", 6), ("B", 3), ("D", 0)]
    assert rows[0].reason == "C went further in the knockout than A."
    assert rows[1].reason == "A made the cut, unlike B."


def rungs(*games):
    return league("ABCDE", *games, ladder=Ladder(reach=2))


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (Game(1, "D", "B", 2, 1), "ADBCE"),
        (Game(1, "D", "B", forfeit=Forfeit.B), "ADBCE"),
        (Game(1, "D", "B", 1, 1), "ABCDE"),
        (Game(1, "D", "B", 0, 1), "ABCDE"),
        (Game(1, "D", "B"), "ABCDE"),
    ],
)
def test_only_a_win_takes_the_higher_place(game, expected):
    assert "".join(ladder.places(rungs(game))) == order(rungs(game)) == expected


def test_a_challenge_reaches_so_many_places_up():
    assert ladder.targets(rungs(), "D") == ["B", "C"]
    assert ladder.targets(rungs(), "A") == []
    assert ladder.refusal(rungs(), "D", "A") == "A is 3 places up, and a challenge reaches 2."
    assert "higher" in ladder.refusal(rungs(), "D", "E")


def test_a_player_has_one_challenge_open_at_a_time():
    assert ladder.refusal(rungs(Game(1, "B", "A")), "D", "B") == "B has a challenge to play first."


def test_a_rematch_waits_for_another_game():
    assert "just played" in ladder.refusal(rungs(*wins(1, "BC")), "C", "B")
    assert ladder.refusal(rungs(*wins(1, "BC", "AB")), "C", "B") is None


def test_the_ladder_closes_up_after_a_drop():
    event = change(rungs(), "B", last_round=0)
    assert ladder.targets(event, "D") == ["A", "C"]
    assert order(event) == "ACDEB"

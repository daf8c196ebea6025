import pytest

from rules_engine.league.model import Forfeit, Game, Player
from rules_engine.league.ratings import rate
from rules_engine.league.records import Record, combined, faction_records, head_to_head
from tests.league.events import league, wins


def test_a_first_win_moves_both_ratings_by_the_models_step():
    # Weng and Lin's update: sigma² / c / 2, where sigma = 25/3 and c² = 2 sigma² + 2 (25/6)²,
    # is 2.635, or 105 rating points.
    assert [(one.player, one.rating) for one in rate(wins(1, "BA"))] == [("B", 1605), ("A", 1395)]


def test_a_draw_between_equals_only_narrows_the_estimate():
    first, second = (rate([Game(1, "A", "B", 1, 1)] * draws)[0] for draws in (1, 2))
    assert first.rating == second.rating == 1500
    assert second.deviation < first.deviation


def test_byes_and_forfeits_are_not_rated_but_keep_their_index():
    ratings = rate([Game(1, "C"), Game(1, "A", "B", forfeit=Forfeit.B), *wins(2, "AB")])
    assert [[step.moment for step in one.history] for one in ratings] == [[2], [2]]
    assert ratings[0].provisional


def test_ratings_carry_on_from_any_moment_as_if_worked_out_in_one_go():
    games = [game for n, pair in enumerate(["AB", "CA", "BC", "DA"]) for game in wins(n, pair)]
    others = rate([*games[:2], *wins(3, "AE")])
    resumed = rate(games[2:], [2, 3], [each.before(2) for each in others])
    assert resumed == rate(games)


def test_the_records_of_events_add_up_under_the_first_spelling():
    parts = [{"Orks": Record(1, 0, 2)}, {"ORKS": Record(3, 1, 0), "Eldar": Record(0, 0, 1)}]
    assert combined(parts) == {"Orks": Record(4, 1, 2), "Eldar": Record(0, 0, 1)}


def test_the_interval_is_wilsons():
    # (0.8 + 0.1921 ± 1.96 × sqrt(0.016 + 0.0096)) / 1.3841
    assert Record(8, 0, 2).interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert Record().interval == (0, 1)


def test_faction_records_leave_out_mirrors_byes_and_unknown_factions():
    factions = {"A": "Orks", "B": "orks ", "C": "Necrons", "D": ""}
    players = [Player(one, one, faction=faction) for one, faction in factions.items()]
    event = league(players, *wins(1, "AB", "C"), *wins(2, "AC", "DB"), Game(3, "B", "C", 1, 1))
    assert faction_records([event]) == {"Orks": Record(1, 1, 1), "Necrons": Record(0, 1, 1)}


def test_head_to_head_counts_each_opponent():
    games = [*wins(1, "AB", "BA", "AB", "CA", "BC", "A"), Game(2, "A", "D", forfeit=Forfeit.B)]
    assert head_to_head(games, "A") == {"B": Record(2, 0, 1), "C": Record(0, 0, 1)}

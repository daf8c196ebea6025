from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

from rules_engine.errors import LimitExceeded
from rules_engine.league.escalation import Escalation
from rules_engine.league.model import Adjustment, Forfeit, Game, InvalidSetting
from rules_engine.league.scoring import Scoring, System
from rules_engine.league.standings import standings
from rules_engine.league.tie_breakers import TIE_BREAKERS
from tests.league.events import league, wins

WORKED = yaml.safe_load((Path(__file__).parent / "tie_breakers.yaml").read_text())
EVENT = league("ABCDE", *(Game(**game) for game in WORKED["games"]))


def table(event, **scoring):
    return {row.player.id: row for row in standings(event, Scoring(**scoring))}


def points(event, **scoring):
    return {player: row.points for player, row in table(event, **scoring).items()}


@pytest.mark.parametrize("key", TIE_BREAKERS)
def test_tie_breaker_gives_its_worked_table(key):
    worked, rows = WORKED["tables"][key], table(EVENT, tie_breakers=(key,))
    for player, row in rows.items():
        terms = worked[player]
        expected = terms and float(sum(map(Fraction, str(terms).split(" + "))))
        assert row.tie_breakers == (pytest.approx(expected, abs=1e-6),), player
    assert {player: row.rank for player, row in rows.items()} == worked["ranks"]


def test_byes_and_forfeits_count_in_the_record():
    row = table(EVENT)["D"]
    assert (row.points, row.wins, row.draws, row.losses, row.byes) == (4, 1, 1, 1, 1)


@pytest.mark.parametrize(
    "key",
    [
        "strength_of_schedule",
        "extended_strength_of_schedule",
        "buchholz",
        "median_buchholz",
        "sonneborn_berger",
        "opponents_win_rate",
    ],
)
def test_an_opponents_bye_or_bonus_does_not_move_my_figure(key):
    games = [*wins(1, "BA", "DC"), *wins(2, "AD", "CB"), *wins(3, "AC")]
    free = league("ABCD", *games, Game(3, "B"), adjustments=(Adjustment("B", 5),))
    before, after = (table(one, tie_breakers=(key,)) for one in (league("ABCD", *games), free))
    assert before["A"].tie_breakers == after["A"].tie_breakers != (0,)


def test_tie_breakers_apply_in_the_organisers_order():
    assert "".join(table(EVENT, tie_breakers=("victory_points", "kill_margin"))) == "AEBCD"
    assert "".join(table(EVENT, tie_breakers=("kill_margin", "victory_points"))) == "ABEDC"


def test_head_to_head_puts_the_winner_first():
    event = league("ABCD", *wins(1, "BA", "CD"), *wins(2, "AD", "CB"))
    assert "".join(table(event, tie_breakers=("head_to_head",))) == "CBAD"


def test_head_to_head_waits_until_all_who_are_level_have_met():
    event = league("ABCD", *wins(1, "BA", "CD"), *wins(2, "AD"))
    assert [row.rank for row in table(event, tie_breakers=("head_to_head",)).values()][:3] == [
        1
    ] * 3


def test_each_place_is_explained():
    rows = table(EVENT, tie_breakers=("strength_of_schedule",))
    assert [row.reason for row in rows.values()] == [
        "A has more points than B: 9 to 7.",
        "B and E are level on 7 points and no tie-breaker parts them.",
        "E has more points than C: 7 to 4.",
        "Level with D on 4 points, but C faced stronger opponents "
        "(Strength of schedule: 1.42 to 1).",
        "",
    ]


def test_a_reason_shows_enough_decimals_to_differ():
    event = league("ABCD", Game(1, "A", "B", 5.001, 0), Game(1, "C", "D", 5.002, 0))
    assert "5.002 to 5.001" in table(event)["C"].reason


def test_bonus_and_penalty_points_count_and_are_named():
    extra = (Adjustment("B", 1.5, "Painting"), Adjustment("A", -2, "Late list"))
    rows = table(league("AB", *wins(1, "AB"), adjustments=extra))
    assert rows["B"].reason == (
        "B has more points than A: 1.5 to 1, counting B's bonus of 1.5 and A's penalty of 2."
    )


def test_forfeits_earn_nothing_even_where_a_loss_does():
    games = Game(1, "A", "B", forfeit=Forfeit.BOTH), Game(1, "C", "D", 9, 0, forfeit=Forfeit.A)
    event = league("ABCDEF", *games, *wins(1, "EF"))
    assert points(event, draw=2, loss=1) == {"A": 0, "B": 0, "C": 0, "D": 3, "E": 3, "F": 1}


def test_an_unreported_game_counts_for_nothing():
    assert points(league("AB", Game(1, "A", "B"))) == {"A": 0, "B": 0}


@pytest.mark.parametrize(
    ("gap", "winner"),
    [(0, 10), (5, 10), (5.5, 11), (6, 11), (10, 11), (11, 12), (50, 19), (51, 20)],
)
def test_twenty_nil_gives_one_point_for_each_five_of_the_gap(gap, winner):
    event = league("AB", Game(1, "A", "B", 20, 20 + gap))
    assert points(event, system=System.MARGIN) == {"A": 20 - winner, "B": winner}
    assert table(event, system=System.MARGIN)["B"].draws == (winner == 10)


def test_the_margin_table_can_be_edited():
    event = league("AB", Game(1, "A", "B", 3, 0))
    assert points(event, system=System.MARGIN, margins=(0, 4)) == {"A": 3, "B": 1}
    rows = Scoring(margins=(0, 4)).margin_table()
    assert rows == [("up to 0", 2, 2), ("up to 4", 3, 1), ("over 4", 4, 0)]


def test_a_named_winner_overrides_the_scores():
    event = league("AB", Game(1, "A", "B", 60, 10, winner="B"))
    assert points(event) == {"A": 0, "B": 3}
    assert points(event, system=System.MARGIN) == {"A": 9, "B": 11}


def test_a_bye_in_battle_points_is_what_the_rounds_winners_averaged():
    event = league("ABCDE", Game(1, "A", "B", 80, 30), Game(1, "C", "D", 40, 60), Game(1, "E"))
    expected = {"A": 80, "B": 30, "C": 40, "D": 60, "E": 70}
    assert points(event, system=System.BATTLE_POINTS) == expected
    assert points(event, system=System.BATTLE_POINTS, bye=50)["E"] == 50


def test_the_order_of_the_games_does_not_matter():
    assert standings(replace(EVENT, games=EVENT.games[::-1])) == standings(EVENT)


@pytest.mark.parametrize(
    "setting", [{"win": 0}, {"margins": (5, 5)}, {"margins": ()}, {"tie_breakers": ("luck",)}]
)
def test_a_senseless_setting_is_refused(setting):
    with pytest.raises(InvalidSetting):
        table(EVENT, **setting)


def test_a_league_past_the_limit_is_refused():
    with pytest.raises(LimitExceeded, match="2,048"):
        league(map(str, range(2049)))


def test_an_empty_league_has_an_empty_table():
    assert standings(league("")) == []


def test_escalation_raises_the_limit_up_to_its_cap():
    assert [Escalation(500, 250).limit(n) for n in (1, 2, 5)] == [500, 750, 1500]
    slow = Escalation(500, 250, every=2, cap=900)
    assert [slow.limit(n) for n in range(1, 6)] == [500, 500, 750, 750, 900]

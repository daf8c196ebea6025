"""Whole games, a sample of those that scripts/sweep_games.py plays, and their sums."""

import pytest

from rules_engine.battle.computer.trials import Earnings, GameResult, summarise
from tests.battle.computer.games import Case


@pytest.mark.parametrize("number", [17, 22, 26])
def test_a_whole_game_is_legal_and_its_units_earn_what_was_scored(number, shared):
    case = Case(number)
    result = case.play(shared)
    held = sum(unit.held for unit in result.units if unit.player == case.seat)
    assert 0 < held <= result.victory_points[case.seat]
    costs = sum(unit.cost for unit in result.units)
    assert 0 < sum(unit.destroyed for unit in result.units) <= costs


def game(winners, destroyed=0):
    return GameResult((3, 1), winners, (Earnings("a", 0, "Reds", 100, destroyed, 0, 1),))


def test_the_margin_is_wilsons():
    """8 of 10: (0.8 + 0.19208 ± 1.96 × √(0.016 + 0.009604)) / 1.38416."""
    summary = summarise([game((0,))] * 8 + [game((1,))] * 2)
    assert (summary.wins, summary.losses, summary.win_rate) == (8, 2, 0.8)
    assert (summary.low, summary.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)


def test_a_draw_is_half_a_win_and_earnings_are_means():
    summary = summarise([game((), destroyed=50), game((0,), destroyed=250)])
    assert (summary.win_rate, summary.draws, summary.units[0].ratio) == (0.75, 1, 1.5)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.rulesets.playtest6.house_rules import HouseRules
from rules_engine.rulesets.playtest6.pregame.gambit import Gambit, Player, RefusedMove, Stage
from rules_engine.rulesets.playtest6.pregame.roll_off import roll_off
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase

BAIL = None
ADA, BEA, CAL, DEE = range(4)


def table(players=2, **rules):
    names = ["Ada", "Bea", "Cal", "Dee", "Eve"][:players]
    return Gambit(tuple(map(Player, names)), 1500, HouseRules(**rules))


def bidding(*calls, players=2, opener=ADA, **rules):
    gambit = table(players, **rules).choose_zone(opener)
    for call in calls:
        gambit = gambit.bail(gambit.to_act) if call is BAIL else gambit.bid(gambit.to_act, call)
    return gambit


def budgets(gambit):
    return [gambit.budget(player) for player in range(len(gambit.players))]


def basket(*keys):
    return Basket(tuple(map(Purchase, keys)))


@pytest.mark.rule("roll-off")
def test_only_those_tied_for_highest_roll_again_and_add():
    rolled = roll_off(3, iter([5, 2, 5, 3, 3, 1, 2]).__next__)
    assert (rolled.winner, rolled.dice) == (CAL, ((5, 3, 1), (2,), (5, 3, 2)))


@pytest.mark.rule("tactical-gambit")
@pytest.mark.parametrize(
    ("calls", "quarter", "points"),
    [
        ((0, BAIL), True, [0, 0]),
        ((3, BAIL), True, [0, 3]),
        ((0, 1, BAIL), True, [1, 0]),
        ((4, 6, BAIL), True, [7, 0]),
        ((2, 5, 8, BAIL), True, [0, 10]),
        ((2, 5, 8, BAIL), False, [0, 8]),
    ],
)
def test_the_bailer_gets_the_winning_bid_and_a_quarter_of_their_own(calls, quarter, points):
    assert budgets(bidding(*calls, bailers_quarter=quarter)) == points


@pytest.mark.rule("tactical-gambit")
def test_of_two_players_the_winner_decides_who_goes_first():
    gambit = bidding(3, BAIL)
    assert (gambit.stage, gambit.to_act) == (Stage.FIRST_TURN, ADA)
    assert gambit.give_first_turn(BEA).turn_order == (BEA, ADA)


@pytest.mark.rule("tactical-gambit")
@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (lambda: bidding(3, 3), "higher than the last bid of 3"),
        (lambda: bidding(-1), "less than 0"),
        (lambda: bidding(201), "more than 200"),
        (lambda: bidding(BAIL), "Ada must open"),
        (lambda: bidding(3).bid(ADA, 4), "Bea's turn"),
        (lambda: bidding(3, BAIL, players=3).bid(BEA, 9), "Bea has bailed out"),
        (lambda: bidding(3).bid(7, 4), "no such player"),
        (lambda: table(1), "at least two"),
    ],
)
def test_an_illegal_bid_is_refused_with_its_reason(move, reason):
    with pytest.raises(RefusedMove, match=reason):
        move()


@pytest.mark.rule("tactical-gambit-multi")
def test_shares_halve_backwards_from_the_last_player():
    gambit = bidding(1, 2, BAIL, 3, BAIL, 9, BAIL, players=4)
    assert gambit.turn_order == (BEA, CAL, DEE, ADA)
    assert budgets(gambit) == [9, 0, 3, 5]
    assert gambit.to_act == ADA


@pytest.mark.rule("buying-stratagems")
def test_a_stratagem_is_bought_once_across_players_unless_it_repeats():
    gambit = bidding(8, BAIL, BAIL, players=3)
    gambit = gambit.buy(CAL, basket("warp-calm", "comm-link", "its-a-trap"))
    for key in ("warp-calm", "its-a-trap"):
        with pytest.raises(RefusedMove, match="Cal has already taken"):
            gambit.buy(BEA, basket(key))
    with pytest.raises(RefusedMove, match="6 SP of at most 4"):
        gambit.buy(BEA, basket("camouflage"))
    assert gambit.buy(BEA, basket("comm-link")).stage == Stage.DEPLOYING


@pytest.mark.rule("seize-the-initiative")
def test_a_six_gives_the_winner_a_quarter_for_what_nobody_has_taken():
    gambit = bidding(5, BAIL, seize_the_initiative=True).give_first_turn(ADA)
    gambit = gambit.buy(BEA, basket("comm-link"))
    assert (gambit.seize(5).stage, budgets(gambit.seize(5))) == (Stage.DEPLOYING, [0, 5])
    seized = gambit.seize(6)
    assert budgets(seized) == [2, 5]
    with pytest.raises(RefusedMove, match="Bea has already taken Comm Link"):
        seized.buy(ADA, basket("comm-link"))
    assert seized.buy(ADA, basket("warp-calm")).stage == Stage.DEPLOYING


@pytest.mark.rule("seize-the-initiative")
def test_seizing_is_off_by_default():
    with pytest.raises(RefusedMove):
        bidding(5, BAIL).give_first_turn(ADA).buy(BEA, Basket()).seize(6)


@pytest.mark.rule("deployment-zones")
def test_the_first_to_choose_a_zone_opens_and_deploys_first_whoever_starts():
    assert bidding(opener=BEA).to_act == BEA
    gambit = bidding(0, 1, BAIL, opener=BEA).give_first_turn(ADA)
    assert (gambit.deployment_order, gambit.turn_order) == ((BEA, ADA), (ADA, BEA))


@pytest.mark.rule("orbital-surveillance")
def test_orbital_surveillance_deploys_its_buyer_last():
    gambit = bidding(0, 4, BAIL, BAIL, players=3).buy(ADA, basket("orbital-surveillance"))
    assert gambit.deployment_order == (BEA, CAL, ADA)


@pytest.mark.rule("pregame-sequence")
def test_each_step_is_refused_before_and_after_its_time():
    steps = [
        lambda gambit: gambit.choose_zone(ADA),
        lambda gambit: gambit.bid(ADA, 2).bail(BEA),
        lambda gambit: gambit.give_first_turn(ADA),
        lambda gambit: gambit.buy(BEA, Basket()),
        lambda gambit: gambit.roll_band(3),
    ]
    gambit = table()
    for step in steps:
        for other in (each for each in steps if each is not step):
            with pytest.raises(RefusedMove, match="It is time to"):
                other(gambit)
        gambit = step(gambit)
    assert gambit.stage == Stage.READY


@pytest.mark.parametrize(("die", "band"), [(1, 40), (2, 40), (3, 50), (4, 50), (5, 70), (6, 70)])
def test_the_die_sets_the_kill_point_band(die, band):
    assert bidding(0, BAIL).give_first_turn(ADA).roll_band(die).band == band


@given(st.integers(2, 5), st.lists(st.integers(0, 4), max_size=20))
def test_any_bidding_is_won_by_the_highest_bidder_who_gets_nothing(players, raises):
    gambit, steps = bidding(0, players=players), iter(raises)
    while gambit.stage == Stage.BIDDING:
        by, player = next(steps, 0), gambit.to_act
        gambit = gambit.bid(player, gambit.high_bid + by) if by else gambit.bail(player)
    assert gambit.last_bid(gambit.winner) == gambit.high_bid
    assert gambit.budget(gambit.winner) == 0
    assert max(budgets(gambit)) >= gambit.high_bid

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
import rustworkx
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.league import swaps, swiss
from rules_engine.league.model import Adjustment, CannotPair, Game, Player
from rules_engine.league.scoring import Scoring, System
from rules_engine.league.standings import standings
from tests.league.events import change, league, pairs, play, random_history, wins

APART = swiss.Options(separate_teams=True, separate_factions=True)
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def all_pairings(ids):
    """Every way to pair everybody; None is the bye."""
    ids = [*ids, None] if len(ids) % 2 else ids
    if not ids:
        yield []
    for other in ids[1:]:
        for rest in all_pairings([one for one in ids[1:] if one != other]):
            yield [(ids[0], other), *rest]


def judge_of(event):
    """The priorities, written out again: repeats, the bye's score, gaps, the bye's place."""
    met, points = Counter(), Counter()
    for game in event.games:
        met[frozenset((game.a, game.b))] += 1
        if game.b is None or game.score_a != game.score_b:
            points[game.a if game.b is None or game.score_a > game.score_b else game.b] += 3
        else:
            points.update(game.players)
    order = [row.player.id for row in standings(event)]

    def judge(pairing):
        return (
            sum(met[frozenset(both)] for both in pairing),
            sum(points[a] for a, b in pairing if b is None),
            sum((points[a] - points[b]) ** 2 for a, b in pairing if b),
            sum(-order.index(a) for a, b in pairing if b is None),
        )

    return judge


def chosen(pairing):
    return [(game.a, game.b) for game in pairing.games]


@seeded
@given(st.integers(2, 10), st.integers(1, 9), st.integers(0, 10**6), st.booleans())
def test_no_pairing_is_better_by_brute_force(size, rounds, seed, drop):
    event = random_history(size, rounds, seed)
    if drop and size > 2:
        event = change(event, "p0", last_round=rounds)
    ids, judge = [one.id for one in event.active(rounds + 1)], judge_of(event)
    pairing = swiss.pair(event, seed=seed)
    best = min(map(judge, all_pairings(ids)))
    assert sorted(one for game in pairing.games for one in game.players) == sorted(ids)
    assert judge(chosen(pairing)) == best
    assert bool(pairing.warnings) == (best[0] > 0)


@seeded
@given(
    st.lists(
        st.tuples(st.sampled_from(["", "x", "y"]), st.sampled_from("fgh")), min_size=2, max_size=9
    )
)
def test_round_one_parts_as_many_as_brute_force_can(labels):
    players = {str(n): Player(str(n), str(n), *both) for n, both in enumerate(labels)}

    def clashes(pairing):
        games = [(players[a], players[b]) for a, b in pairing if b]
        teams = sum(a.team == b.team != "" for a, b in games)
        return teams, sum(a.faction == b.faction for a, b in games)

    pairing = swiss.pair(league(players.values()), options=APART)
    best = min(map(clashes, all_pairings(list(players))))
    assert clashes(chosen(pairing)) == best
    assert bool(pairing.warnings) == any(best)


@pytest.mark.parametrize("seed", range(12))
def test_the_neighbourhood_loses_nothing_against_all_pairs(seed, monkeypatch):
    monkeypatch.setattr(swiss, "_SLACK", 0)
    event = league([f"p{n}" for n in range(60)])
    luck = Random(seed)
    for _ in range(2 + seed):
        event = play(event, swiss.pair(event), lambda game: (luck.randrange(3), 1))
    judge, graph = judge_of(event), rustworkx.PyGraph()
    graph.add_nodes_from([one.id for one in event.players])
    for a, b in combinations(range(60), 2):
        repeats, _, gap, _ = judge([(graph[a], graph[b])])
        graph.add_edge(a, b, 10**9 - repeats * 10**6 - gap)
    best = [(graph[a], graph[b]) for a, b in rustworkx.max_weight_matching(graph, True, int)]
    assert judge(chosen(swiss.pair(event))) == judge(best)


def test_a_leader_who_has_met_all_but_the_last_plays_the_last():
    ids = [f"p{n}" for n in range(40)]
    event = league(ids, *(Game(n, "p0", ids[n], 1, 1) for n in range(1, 39)))
    assert chosen(swiss.pair(event))[0] == ("p0", "p39")


def test_the_last_clean_round_of_four_is_found_whatever_the_scores():
    for scores in product((0, 1, 2), repeat=4):
        games = zip((1, 1, 2, 2), "ACAB", "BDCD", scores, (1, 1, 1, 1), strict=True)
        assert pairs(swiss.pair(league("ABCD", *(Game(*game) for game in games)))) == {"AD", "BC"}


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    event = league("ABCDE", *wins(1, "AB", "CD", "E"), *wins(2, "AC", "DE", "B"))
    event = league("ABCDE", *event.games, adjustments=(Adjustment("B", -3), Adjustment("D", -1)))
    assert "D" in pairs(swiss.pair(event))


def test_a_forced_repeat_is_flagged():
    pairing = swiss.pair(league("AB", *wins(1, "AB")))
    assert pairs(pairing) == {"AB"}
    assert pairing.warnings[1] == "A and B already met in round 1."


def test_a_drop_is_left_out_and_a_late_entry_paired():
    players = [*"ABC", Player("D", "D", last_round=1), Player("E", "E", first_round=2)]
    event = league([*players, Player("F", "F", first_round=3)], *wins(1, "AB", "CD"))
    assert pairs(swiss.pair(event)) == {"AC", "BE"}


def test_one_player_cannot_be_paired():
    with pytest.raises(CannotPair, match="two players"):
        swiss.pair(league("A"))


def test_the_seed_alone_decides_among_equal_pairings():
    event = random_history(41, 2, 0)
    assert len({swiss.pair(event, seed=7) for _ in range(5)}) == 1
    assert len({swiss.pair(event, seed=seed) for seed in range(5)}) == 5


def test_half_the_field_in_one_faction_is_kept_apart():
    players = [Player(str(n), "", faction=("T'au", "t’au ", "Orks", "")[n % 4]) for n in range(120)]
    pairing = swiss.pair(league(players), options=APART)
    assert all((int(game.a) % 4 < 2) != (int(game.b) % 4 < 2) for game in pairing.games)


def test_team_mates_may_meet_after_round_one():
    players = [Player(one, one, team="x" if one in "AC" else "") for one in "ABCD"]
    assert "AC" in pairs(swiss.pair(league(players, *wins(1, "AB", "CD")), options=APART))


def test_leaders_have_the_first_table():
    first = swiss.pair(league("ABCD", *wins(1, "BA", "DC"))).games[0]
    assert (first.table, set(first.players)) == (1, {"B", "D"})


def test_varied_tables_give_nobody_the_same_one_twice():
    event = league([f"p{n}" for n in range(24)])
    for _ in range(3):
        pairing = swiss.pair(event, options=swiss.Options(vary_tables=True))
        assert [game.table for game in pairing.games] == list(range(1, 13))
        event = play(event, pairing)
    assert max(Counter((one, g.table) for g in event.games for one in g.players).values()) == 1


def test_huge_battle_points_are_still_paired_with_their_neighbours():
    games = Game(1, "A", "B", 999_999.99, 0.01), Game(1, "C", "D", 900_000, 7)
    pairing = swiss.pair(league("ABCD", *games), Scoring(System.BATTLE_POINTS))
    assert pairs(pairing) == {"AC", "BD"}


def test_a_swap_warns_of_repeats_and_second_byes():
    proposed = Game(2, "A", "C", table=1), Game(2, "B", "E", table=2), Game(2, "D")
    event = league("ABCDE", *wins(1, "AB", "CD", "E"), *proposed)
    assert swaps.warnings(event, proposed) == []
    swapped = swaps.swap(proposed, "C", "B")
    assert swapped[:2] == (Game(2, "A", "B", table=1), Game(2, "C", "E", table=2))
    assert swaps.warnings(event, swapped) == ["A and B already met in round 1."]
    assert swaps.warnings(event, swaps.swap(proposed, "D", "E")) == [
        "E already had a bye in round 1."
    ]


def test_a_reported_game_cannot_be_swapped():
    with pytest.raises(CannotPair):
        swaps.swap([*wins(1, "AB"), Game(1, "C", "D")], "A", "C")

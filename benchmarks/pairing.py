"""How long a Swiss round and the standings take, beside a matching over every pair of players.

python -m benchmarks.pairing
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random
from time import process_time

from rules_engine.league import swiss
from rules_engine.league.matching import cheapest_pairs
from rules_engine.league.model import League, Player
from rules_engine.league.scoring import Scoring, System
from rules_engine.league.standings import standings
from rules_engine.league.tie_breakers import TIE_BREAKERS

ROUNDS = 8
EVERY_OPTION = swiss.Options(separate_teams=True, separate_factions=True, vary_tables=True)


def entrants(size: int) -> League:
    """Teams of four, and a third of the field in one faction."""
    factions = ["common" if n % 3 == 0 else str(n % 20) for n in range(size)]
    return League(
        tuple(Player(str(n), f"Player {n}", str(n // 4), factions[n]) for n in range(size))
    )


def after_rounds(size: int, rounds: int) -> League:
    league, luck = entrants(size), Random(0)
    for _ in range(rounds):
        games = [
            replace(game, score_a=luck.randint(20, 100), score_b=luck.randint(20, 100))
            for game in swiss.pair(league).games
        ]
        league = replace(league, games=(*league.games, *games))
    return league


def every_pair(league: League) -> None:
    """The baseline: repeats and gaps alone, on the complete graph."""
    table, met = standings(league), {frozenset(game.players) for game in league.games}
    costs = {
        (a, b): ({one.player.id, two.player.id} in met, int(one.points - two.points) ** 2)
        for (a, one), (b, two) in combinations(enumerate(table), 2)
    }
    cheapest_pairs(len(table), costs)


def milliseconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return 1000 * (process_time() - start)


def main() -> None:
    for size in (512, 2048):
        league = after_rounds(size, ROUNDS)
        cases: dict[str, Callable[[], object]] = {
            "standings": partial(standings, league),
            "standings, every tie-breaker": partial(
                standings, league, Scoring(tie_breakers=tuple(TIE_BREAKERS))
            ),
            "round 1, kept apart": partial(swiss.pair, entrants(size), options=EVERY_OPTION),
            "round 9": partial(swiss.pair, league),
            "round 9, varied tables": partial(swiss.pair, league, options=EVERY_OPTION),
            "round 9, battle points": partial(swiss.pair, league, Scoring(System.BATTLE_POINTS)),
        }
        if size == 512:
            cases["round 9, every pair (baseline)"] = partial(every_pair, league)
        print(f"{size} players, {ROUNDS} rounds played")
        for name, work in cases.items():
            print(f"  {name:<32}{min(milliseconds(work) for _ in range(2)):7.0f} ms")


if __name__ == "__main__":
    main()

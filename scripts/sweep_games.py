"""Seeded games over all missions, on every core: the hard level against the easy one and chance.

python -m scripts.sweep_games [--games N] [--first K] [--processes P]

It fails if a game crashes or stalls, a command is refused, models overlap, or the hard level wins
less often than it should. docs/computer.md has the figures.
"""

import argparse
import multiprocessing
import sys
import traceback
from collections import Counter, defaultdict
from pathlib import Path

from tests.battle.computer.games import Case

SHARED = Path(__file__).resolve().parents[2] / "shared"
LEAST = {"random": 0.9, "easy": 0.65}


def outcome(case: Case) -> str:
    try:
        winners = case.play(SHARED).winners
    except Exception:
        print(f"Game {case.number} failed:\n{traceback.format_exc(limit=-6)}", flush=True)
        return "failed"
    return "won" if case.seat in winners else "lost" if winners else "drawn"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    cases = [Case(options.first + number) for number in range(options.games)]
    tallies: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    with multiprocessing.Pool(options.processes) as pool:
        for case, result in zip(cases, pool.imap(outcome, cases), strict=True):
            for row in (case.mission[0], f"with {case.armies} armies", "all"):
                tallies[row][case.rival][result] += 1
    print("| Games | Against chance | Against the easy level |\n| --- | --- | --- |")
    for row, tally in sorted(tallies.items()):
        cells = (f"{tally[rival]['won']} of {tally[rival].total()}" for rival in LEAST)
        print(f"| {row} | {' | '.join(cells)} |")
    whole = tallies["all"]
    failed = sum(each["failed"] for each in whole.values())
    weak = any(whole[rival]["won"] < least * whole[rival].total() for rival, least in LEAST.items())
    print(f"{failed} failed, {sum(each['drawn'] for each in whole.values())} drawn.")
    return int(bool(failed) or weak)


if __name__ == "__main__":
    sys.exit(main())

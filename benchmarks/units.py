"""How long a roster's units take to infer, beside evaluating that roster in the same run.

python -m benchmarks.units
"""

from __future__ import annotations

from benchmarks.evaluation import SAVED, milliseconds
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster.evaluation import Evaluation, evaluate
from rules_engine.roster.units import units_of

RUNS = 15


def main() -> None:
    (data,) = read_game_data([("data.zip", (SAVED / "data.zip").read_bytes())])
    file = next(SAVED.glob("roster.*"))
    roster = read_saved_roster(file.name, file.read_bytes()).roster

    def judged() -> Evaluation:
        evaluation = evaluate(roster, data)
        _ = evaluation.costs, evaluation.problems
        return evaluation

    fresh = [judged() for _ in range(RUNS)]
    inference = milliseconds(lambda: [units_of(top) for top in fresh.pop().selections], RUNS)
    print(SAVED.name)
    print(f"  costs and problems     {milliseconds(judged, RUNS):5.1f} ms")
    print(f"  units, with profiles   {inference:5.1f} ms")


if __name__ == "__main__":
    main()

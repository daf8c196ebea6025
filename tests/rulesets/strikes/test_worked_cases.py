"""The eight worked cases of each edition's rules."""

import pytest

from rules_engine.combat.solver import solve
from tests.rulesets.strikes.cases import load, plan_of

CASES = [
    pytest.param(ruleset, case, id=f"{ruleset}-{number}")
    for ruleset, cases in load("worked_cases.yaml").items()
    for number, case in enumerate(cases, 1)
]


@pytest.mark.parametrize(("ruleset", "case"), CASES)
def test_a_worked_case_comes_out_exactly(ruleset, case):
    odds = solve(plan_of(ruleset, case))
    found = [odds.mean_lost, odds.mean_slain, odds.at_least[1]]
    assert found == pytest.approx(case["expect"], abs=1e-6)
    for mark, chance in case.get("marks", {}).items():
        assert odds.marks[mark] == pytest.approx(chance, abs=1e-6)
    assert (odds.trials, odds.plan.not_applied) == (0, ())

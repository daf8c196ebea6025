"""W1 to W20."""

from fractions import Fraction
from pathlib import Path

import pytest
import yaml

from tests.rulesets.playtest6.combat.making import models, noted, odds

CASES = yaml.safe_load(Path(__file__).with_name("worked_cases.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_worked_case_comes_out_exactly(case):
    at = {"count": 1 if "AV" in case["at"] else 20} | case["at"]
    result = odds(models(*case["by"], BS=case.get("BS", 4)), models(**at), **case.get("with", {}))
    found = {
        "lost": result.mean_lost,
        "none": result.slain[0],
        "hits": noted(result, "Hit"),
        "shots": result.funnels[0].attacks,
    }
    pairs = [(found[key], case[key]) for key in found if key in case]
    pairs += [(result.marks.get(mark, 0), p) for mark, p in case.get("marks", {}).items()]
    for step, notes in case.get("notes", {}).items():
        pairs += [(noted(result, step, note), p) for note, p in notes.items()]
    per = noted(result, case["per"]) if "per" in case else 1
    assert [got / per for got, _ in pairs] == pytest.approx([float(Fraction(p)) for _, p in pairs])
    assert (result.trials, result.plan.not_applied, result.plan.questions) == (0, (), ())


@pytest.mark.rule("attack", "strike-order", "close-combat-weapon")
def test_w19_the_survivors_strike_back():
    guards = models(10, WS=3, S=3, T=3, I=3, Sv="5+")
    result = odds(models(5, Sv="3+"), guards, phase="round", charged=True)
    [save] = [s for s in result.funnels[1].steps.values() if s.step == "Save"]
    assert result.mean_slain == pytest.approx(80 / 27)
    assert save.rolled - save.passed == pytest.approx(95 / 243)


@pytest.mark.rule("sweeping-advance", "combat-result", "morale-check")
@pytest.mark.parametrize(("initiative", "destroyed"), [(3, 5 / 9), (5, 5 / 12)])
def test_w20_losing_a_combat_by_three(initiative, destroyed):
    helpless = models(10, WS=0, T=0, A=0, I=initiative)
    marks = odds(models(3), helpless, phase="round", morale=True).marks
    assert (marks["Fails its check"], marks["Swept"]) == pytest.approx((5 / 6, destroyed))
    assert marks["Broken"] == pytest.approx(5 / 6 - destroyed)

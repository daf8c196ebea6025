"""Attacks with known answers, and what holds for all of them."""

import math
import random
from fractions import Fraction
from pathlib import Path

import icepool
import pytest
import yaml

from rules_engine.combat.roller import RandomDice, play
from rules_engine.combat.solver import solve
from tests.rulesets.heresy3.fighting import models, odds, plan_of_case, weapon

CASES = yaml.safe_load(Path(__file__).with_name("attacks.yaml").read_text(encoding="utf-8"))


def value(sum_of_products):
    terms = str(sum_of_products).split("+")
    return float(sum(math.prod(map(Fraction, term.split("*"))) for term in terms))


@pytest.mark.parametrize("name", CASES)
def test_an_attack_gives_its_known_answer(name):
    result = solve(plan_of_case(CASES[name]))
    found = {"lost": result.mean_lost, "slain": result.mean_slain, "any": result.at_least[1]}
    found |= result.marks | result.figures
    expected = {key: value(answer) for key, answer in CASES[name]["gives"].items()}
    assert {key: found.get(key, 0) for key in expected} == pytest.approx(expected, abs=1e-6)
    assert (result.trials, result.plan.questions) == (0, ())
    assert sum(result.slain) == pytest.approx(1)


@pytest.mark.parametrize("name", ["worked 3", "worked 5", "worked 7", "Force", "Aflame"])
def test_the_roller_agrees_with_the_solver(name):
    plan, dice = plan_of_case(CASES[name]), RandomDice(random.Random(1))
    result = solve(plan)
    mean = sum(plan.target.lost(play(plan, dice).state) for _ in range(400)) / 400
    spread = math.sqrt(sum(p * (lost - result.mean_lost) ** 2 for lost, p in result.lost.items()))
    assert mean == pytest.approx(result.mean_lost, abs=4 * spread / 20)


@pytest.mark.parametrize("seed", range(12))
def test_the_solver_agrees_with_icepool(seed):
    pick = random.Random(seed).randint
    shots, skill, edge, save, damage = pick(1, 6), pick(2, 5), pick(-2, 2), pick(3, 6), pick(1, 3)
    wounds, rending, breaching, shred = pick(1, 4), pick(4, 6), pick(4, 6), pick(4, 6)

    def shot(hit, wound, saved):
        wound = 6 if hit >= rending else wound
        dealt = hit >= 7 - skill and wound >= 4 - edge and (wound >= breaching or saved < save)
        return icepool.Vector((int(dealt and wound < shred), int(dealt and wound >= shred)))

    def slain(counts):
        dead, left = 0, wounds
        for each in [damage] * counts[0] + [damage + 1] * counts[1]:
            dead, left = (dead + 1, wounds) if each >= left else (dead, left - each)
        return min(dead, 3)

    expected = (shots @ icepool.map(shot, icepool.d6, icepool.d6, icepool.d6)).map(
        slain, star=False
    )
    rules = f"Rending ({rending}+), Breaching ({breaching}+), Shred ({shred}+)"
    gun = weapon(f"A={shots} S={5 + edge} D={damage}; {rules}")
    result = odds(models(1, f"BS={skill}", gun), models(3, f"T=5 W={wounds} Sv={save}+"))
    assert result.slain == pytest.approx([float(expected.probability(n)) for n in range(4)])

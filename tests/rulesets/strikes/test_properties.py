"""Random attacks, against an account of the rules in icepool and against the roller."""

import math
import random

import icepool
import pytest

from rules_engine.combat.roller import RandomDice, play
from rules_engine.combat.solver import solve
from tests.rulesets.strikes.cases import plan_of

D6 = icepool.d6
DAMAGE = {"1": icepool.Die([1]), "2": icepool.Die([2]), "D3": icepool.d(3)}


def random_case(seed):
    pick = random.Random(seed).choice
    rules = ["Sustained Hits 1", "Lethal Hits", "Twin-linked", "Devastating Wounds", "+1 to hit"]
    weapon = {
        "A": pick([2, 3]),
        "S": pick([3, 4, 8]),
        "AP": pick([0, -1, -3]),
        "D": pick([*DAMAGE]),
    }
    weapon["rules"] = [rule for rule in rules if pick([True, False])]
    guard = {"count": pick([1, 2]), "T": 4, "W": pick([1, 2]), "Sv": pick([3, 5, 6])}
    hero = {"T": 5, "W": 3, "Sv": pick([2, 4]), "Inv": pick([4, 6]), "keywords": ["Character"]}
    hero["rules"] = pick([[], ["Feel No Pain 5+"], ["-1 Damage"]])
    return {"attackers": [{"BS": pick([2, 3, 5]), "weapon": weapon}], "target": [guard, hero]}


def saving_dice(case):
    """Each wound as its saving throw, lowest first; 7 stands for a devastating wound."""
    skill, weapon = case["attackers"][0]["BS"], case["attackers"][0]["weapon"]
    rules, need = weapon["rules"], {3: 5, 4: 4, 8: 2}[weapon["S"]]
    save = D6.map(lambda die: (die,))
    rolled = D6.reroll(range(1, need), depth=1) if "Twin-linked" in rules else D6
    devastating = "Devastating Wounds" in rules
    wound = rolled.map(
        lambda die: (7,) if die == 6 and devastating else save if die >= need else ()
    )
    critical = save if "Lethal Hits" in rules else wound

    def joined(left, right):
        return icepool.map(lambda a, b: tuple(sorted(a + b)), left, right, star=False)

    critical = joined(critical, wound) if "Sustained Hits 1" in rules else critical
    hits = max(2, skill - ("+1 to hit" in rules))
    one = D6.map(lambda die: critical if die == 6 else wound if die >= hits else ())
    total = one
    for _ in range(weapon["A"] - 1):
        total = joined(total, one)
    return total


def wounds_lost(case):
    weapon = case["attackers"][0]["weapon"]
    line = [group for group in case["target"] for _ in range(group.get("count", 1))]

    def take(lost, die):
        end = 0
        for model in line:
            end += model["W"]
            if lost < end:
                break
        else:
            return lost
        if 1 < die < 7 and (die >= model.get("Inv", 9) or die + weapon["AP"] >= model["Sv"]):
            return lost
        damage, rules = DAMAGE[weapon["D"]], model.get("rules", ())
        if "-1 Damage" in rules and die < 7:
            damage = (damage - 1).clip(1)
        if "Feel No Pain 5+" in rules:
            damage = damage @ (D6 < 5).map({True: 1, False: 0})
        return (damage + lost).clip(None, end)

    def resolve(dice):
        lost = icepool.Die([0])
        for die in dice:
            lost = lost.map(take, die)
        return lost

    return saving_dice(case).map(resolve, star=False)


@pytest.mark.parametrize("seed", range(10))
def test_an_attack_on_a_led_unit_agrees_with_icepool(seed):
    case = random_case(seed)
    oracle = wounds_lost(case)
    expected = {lost: float(oracle.probability(lost)) for lost in oracle.outcomes()}
    assert solve(plan_of("eleventh", case)).lost == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_a_ninth_edition_attack_agrees_with_icepool(seed):
    pick = random.Random(seed).choice
    attacks, wounds, ap, damage = pick([2, 5]), pick([1, 2, 3]), pick([0, -2]), pick([*DAMAGE])
    weapon = {"A": attacks, "S": 5, "AP": ap, "D": damage, "rules": ["Mortal wounds on 6s"]}
    target = {"count": 3, "T": 4, "W": wounds, "Sv": 3}
    case = {"attackers": [{"BS": 3, "weapon": weapon}], "target": [target]}

    def attack(lost, mortals):
        def result(hit, wound, save, amount):
            through = hit >= 3 and wound >= 3 and (save == 1 or save + ap + 1 < 3)
            gone = min(amount, wounds - lost % wounds) if through else 0
            return lost + gone, mortals + (hit >= 3 and wound == 6)

        return icepool.map(result, D6, D6, D6, DAMAGE[damage])

    state = icepool.Die([(0, 0)])
    for _ in range(attacks):
        state = state.map(attack, star=True)
    oracle = state.map(lambda lost, mortals: min(lost + mortals, 3 * wounds), star=True)
    expected = {lost: float(oracle.probability(lost)) for lost in oracle.outcomes()}
    odds = solve(plan_of("ninth", {**case, "situation": {"cover": True}}))
    assert odds.lost == pytest.approx(expected)


@pytest.mark.parametrize("ruleset", ["ninth", "eleventh"])
@pytest.mark.parametrize("seed", range(3))
def test_the_rollers_frequencies_agree_with_the_solver(ruleset, seed):
    plan = plan_of(ruleset, random_case(seed))
    dice, games = RandomDice(random.Random(seed)), 600
    lost = [plan.target.lost(play(plan, dice).state) for _ in range(games)]
    odds = solve(plan)
    assert sum(odds.slain) == pytest.approx(1)
    for number, chance in odds.lost.items():
        assert abs(lost.count(number) - games * chance) <= 4 * math.sqrt(games * chance) + 1

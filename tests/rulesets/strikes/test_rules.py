"""Each rule and circumstance against a hand calculation."""

import math
from fractions import Fraction

import pytest

from rules_engine.combat.sides import Ability
from rules_engine.combat.solver import solve
from rules_engine.rulesets import RULESETS
from tests.rulesets.strikes.cases import load, plan_of

TABLE = load("rules.yaml")
EDITIONS = ["ninth", "eleventh"]
CASES = [
    pytest.param(key, case, id=f"{key}-{number}-{case.get('rule') or case.get('guard') or ''}"[:50])
    for key in EDITIONS
    for number, case in enumerate(TABLE["both"] + TABLE[key])
]


def planned(ruleset, case, with_rule=True, **more):
    weapon = {"S": 4, **case.get("weapon", {})}
    weapon = weapon if "type" in weapon else {"A": 36, **weapon}
    target = {"T": 4, "Sv": "4+", "W": 250, **case.get("target", {})}
    for owner, key in ((weapon, "rule"), (target, "guard")):
        if with_rule and key in case:
            owner["rules"] = [*owner.get("rules", ()), case[key]]
    attacker = {"BS": "4+", "WS": "4+", "weapon": weapon, **case.get("model", {})}
    return plan_of(ruleset, {**case, "attackers": [attacker], "target": [target], **more})


@pytest.mark.parametrize(("ruleset", "case"), CASES)
def test_a_rule_changes_the_plain_attack_as_worked_out(ruleset, case):
    odds = solve(planned(ruleset, case))
    expected = math.prod(map(Fraction, str(case["lost"]).split()))
    assert odds.mean_lost == pytest.approx(float(expected))
    assert odds.plan.not_applied == ()
    if "rule" in case or "guard" in case:
        without = solve(planned(ruleset, case, with_rule=False)).mean_lost
        assert (without == pytest.approx(odds.mean_lost)) == case.get("same", False)


@pytest.mark.parametrize("ruleset", EDITIONS)
def test_every_suggested_name_is_known(ruleset):
    combat = RULESETS[ruleset].combat
    assert [name for name in combat.known_rules if not combat.book.named(name)] == []


@pytest.mark.parametrize("ruleset", EDITIONS)
def test_every_choice_on_the_effects_menu_is_applied(ruleset):
    for setting in RULESETS[ruleset].combat.effects:
        for value, _ in setting.choices or [("on", "")]:
            side = "effects" if setting.group == "Attacking" else "target_effects"
            plan = planned(ruleset, {}, **{side: [(setting.key, value)]})
            assert plan.not_applied == (), (setting.key, value)


@pytest.mark.parametrize("ruleset", EDITIONS)
def test_an_effect_stands_for_the_ability_that_it_names(ruleset):
    case = {"guard": ["Old Luck", "Something long and strange."]}
    assert planned(ruleset, case).not_applied == ("Old Luck",)
    plan = planned(ruleset, case, target_effects=[("ignore_wounds", "4", "", "Old Luck")])
    assert (plan.not_applied, solve(plan).mean_lost) == ((), pytest.approx(2.25))


@pytest.mark.parametrize(
    "text",
    [
        'While a friendly unit is within 6" of this model, it has a 4+ invulnerable save.',
        "Once per battle, it may pray. This model has a 4+ invulnerable save.",
        "This model has a 4+ invulnerable save while it is in cover.",
        "Friendly Orchard units have a 4+ invulnerable save.",
    ],
)
def test_conditional_prose_is_listed_and_not_applied(text):
    meaning = RULESETS["ninth"].combat.book.ability(Ability("Ward", text), True)
    assert (meaning.rules, meaning.unknown) == ((), ("Ward",))


def test_the_unknown_part_of_a_weapons_prose_is_listed():
    plan = planned("ninth", {"weapon": {"name": "Gun", "Abilities": "Blast. It also sings."}})
    assert ("Blast" in plan.applied, plan.not_applied) == (True, ("Gun: It also sings",))

"""Whole units: who takes the wounds, which weapons are used, and what follows. All by hand."""

import pytest

from rules_engine.combat.roller import ScriptedDice, play
from rules_engine.combat.solver import solve
from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.rulesets import RULESETS
from tests.rulesets.strikes.cases import plan_of, side

ELEVENTH, NINTH = RULESETS["eleventh"].combat, RULESETS["ninth"].combat
HERO = {"T": 4, "Sv": "3+", "W": 3, "keywords": ["Character"]}
MOB = {"count": 4, "T": 4}
HARM = "Mortal wounds to the attacker"
approx = pytest.approx


def sure(attacks, *rules, **stats):
    """It hits without a roll, and wounds Toughness 4 on 2+."""
    return {"A": attacks, "S": 8, "rules": ["Torrent", *rules], **stats}


def plan(ruleset, weapons, target, model=(), **more):
    attacker = {"BS": "4+", "WS": "4+", "weapons": weapons, **dict(model)}
    return plan_of(ruleset, {"attackers": [attacker], "target": target, **more})


def after(planned, *dice):
    script = ScriptedDice(dice)
    state = play(planned, script).state
    assert script.left == []
    return planned.target.survivors(state)


def used(planned):
    return {funnel.name: funnel.attacks for funnel in solve(planned).funnels}


def test_saves_are_applied_from_the_lowest_die_up():
    planned = plan("eleventh", [sure(2)], [HERO, {"T": 4, "Sv": "6+"}])
    assert after(planned, 2, 2, 4, 1) == [(0, 3)]  # The 1 fells the guard; the hero saves on the 4.


def test_toughness_is_the_bodyguards_until_they_are_gone():
    weapons = [sure(1), sure(1, S=4)]
    planned = plan("eleventh", weapons, [{"T": 2}, {**HERO, "T": 8, "Sv": "-"}])
    assert solve(planned).mean_lost == approx(5 / 6 + 5 / 6 * 1 / 6 + 1 / 6 * 5 / 6)


def test_precision_picks_out_the_character_and_then_returns_to_the_bodyguard():
    planned = plan("eleventh", [sure(2, "Precision", D=3, AP=-4)], [MOB, HERO])
    assert after(planned, 2, 2) == [(0, 1)] * 3


def test_epic_challenge_gives_a_character_precision():
    fight = {"phase": "melee", "options": {"epic_challenge": True}}
    planned = plan("eleventh", [sure(1, AP=-4)], [MOB, HERO], {"keywords": ["Character"]}, **fight)
    assert after(planned, 2)[-1] == (1, 2)


def test_a_devastating_wound_stays_on_one_model_and_a_mortal_wound_spills():
    assert len(after(plan("eleventh", [sure(1, "Devastating Wounds", D=3)], [MOB]), 6)) == 3
    assert len(after(plan("ninth", [sure(1, "2 mortal wounds on 6s")], [MOB]), 6)) == 1


def test_ninth_edition_mortal_wounds_wait_for_all_ordinary_damage():
    weapons = [sure(1, "1 mortal wound on 6s instead"), sure(1, D=2)]
    assert after(plan("ninth", weapons, [{"count": 2, "T": 4, "W": 2}]), 6, 2) == [(0, 1)]


@pytest.mark.parametrize("ruleset", ["ninth", "eleventh"])
def test_a_hurt_model_takes_the_next_wound(ruleset):
    target = [{"T": 4, "W": 2}, {"count": 2, "T": 4, "W": 3, "hurt": [2]}]
    assert sorted(after(plan(ruleset, [sure(1)], target), 2)) == [(0, 2), (1, 3)]


def test_ninth_edition_wounds_against_the_commonest_toughness():
    target = [{"T": 8}, {"count": 2, "T": 4}]
    assert solve(plan("ninth", [sure(1)], target)).mean_lost == approx(5 / 6)


def test_a_leader_lends_its_rule_only_while_it_leads():
    text = "While this model is leading a unit, models in that unit have Feel No Pain 4+."
    leader = {**HERO, "Sv": "-", "rules": [["Wax", text]]}
    assert solve(plan("eleventh", [sure(1)], [MOB, leader])).mean_lost == approx(5 / 12)
    assert solve(plan("eleventh", [sure(1)], [leader])).mean_lost == approx(5 / 6)


def test_stealth_needs_every_model():
    target = [{**MOB, "rules": ["Stealth"]}, HERO]
    assert solve(plan("eleventh", [{"A": 1, "S": 8}], target)).mean_lost == approx(5 / 12)


def test_a_model_fights_with_its_best_weapon_and_its_extra_attacks():
    weapons = [sure(1, name="Knife"), sure(3, name="Axe"), sure(2, "Extra Attacks", name="Tail")]
    assert used(plan("eleventh", weapons, [MOB], phase="melee")) == {"Axe": 3, "Tail": 2}
    chosen = {"phase": "melee", "situation": {"weapons": ["Knife"]}}
    assert used(plan("eleventh", weapons, [MOB], **chosen)) == {"Knife": 1}


def test_only_a_monster_or_vehicle_fires_pistols_with_its_other_guns():
    weapons = [sure(1, "Pistol", name="Pistol"), sure(2, name="Rifle")]
    assert used(plan("eleventh", weapons, [MOB])) == {"Rifle": 2}
    assert len(used(plan("eleventh", weapons, [MOB], {"keywords": ["Vehicle"]}))) == 2


def test_ninth_edition_attacks_are_divided_between_melee_weapons():
    weapons = [
        {"name": "Sword", "S": "+1", "AP": -1},
        {"name": "Saw", "S": "User", "rules": ["1 additional attack"]},
        {"name": "Arm", "S": "x2", "AP": -1, "rules": ["At most 1 attack"]},
    ]
    planned = plan("ninth", weapons, [MOB], {"A": 3, "S": 4}, phase="melee")
    assert used(planned) == {"Sword": 2, "Saw": 1, "Arm": 1}


def test_one_model_throws_a_grenade_and_only_at_a_known_distance():
    weapons = [sure(1, name="Rifle", range=24), sure(3, "Grenade", name="Bomb", range=6)]
    assert used(plan("ninth", weapons, [MOB], {"count": 5})) == {"Rifle": 5}
    near = plan("ninth", weapons, [MOB], {"count": 5}, situation={"distance": 6})
    assert used(near) == {"Rifle": 4, "Bomb": 3}


def test_a_combi_weapon_fires_both_profiles_at_a_penalty():
    combi = {"A": 1, "item": "Combi", "rules": ["Combi-weapon"]}
    weapons = [{**combi, "S": 4}, {**combi, "S": 8}]
    assert solve(plan("ninth", weapons, [MOB])).mean_lost == approx(5 / 12)
    both = plan("ninth", weapons, [MOB], options={"both_profiles": True})
    assert solve(both).mean_lost == approx((1 / 2 + 5 / 6) / 3)


def test_a_hazardous_mode_is_used_only_when_asked_for():
    weapons = [sure(1, name="Safe", item="Gun"), sure(2, "Hazardous", name="Hot", item="Gun")]
    assert used(plan("eleventh", weapons, [MOB])) == {"Safe": 1}
    assert "Hot" in used(plan("eleventh", weapons, [MOB], options={"overcharge": True}))


@pytest.mark.parametrize(("keyword", "wounds"), [("Infantry", 2), ("Vehicle", 6)])
def test_each_hazardous_weapon_risks_a_hazard_roll(keyword, wounds):
    planned = plan("eleventh", [sure(4, "Hazardous")], [MOB], {"count": 6, "keywords": [keyword]})
    assert solve(planned).figures[HARM] == approx(wounds)


@pytest.mark.parametrize("rule", ["Gets hot", "Overheats"])
def test_a_natural_one_harms_the_bearer_after_rerolls(rule):
    weapon = {"A": 36, "S": 4, "rules": [rule, "Re-roll hit rolls of 1"]}
    assert list(solve(plan("ninth", [weapon], [MOB])).figures.values()) == approx([1])


def test_deadly_demise_follows_a_death_on_a_six():
    odds = solve(plan("eleventh", [sure(1)], [{"T": 4, "rules": ["Deadly Demise D3"]}]))
    assert list(odds.figures.values()) == approx([5 / 6 * 1 / 6 * 2])


@pytest.mark.parametrize("target", [{"count": 2}, {"W": 2}])
def test_battle_shock_is_rolled_at_exactly_half_strength(target):
    planned = plan(
        "eleventh", [sure(1)], [{"T": 4, "Ld": "7+", **target}], options={"morale": True}
    )
    assert solve(planned).marks["Battle-shocked"] == approx(5 / 6 * 15 / 36)


def test_morale_takes_one_model_and_then_attrition():
    unit = side([{"count": 4, "Ld": 7}])
    odds = solve(NINTH.morale_test(unit, lost=4, starting_strength=8))
    assert odds.marks["Fails its Morale test"] == approx(1 / 2)
    assert (odds.figures["Models fled"], odds.mean_slain) == (approx(1 / 2 * (1 + 3 / 3)), 0)
    hopeless = solve(NINTH.morale_test(unit, lost=20, starting_strength=24))
    assert hopeless.marks["Fails its Morale test"] == approx(5 / 6)


@pytest.mark.parametrize(
    ("ruleset", "rules", "options"),
    [
        ("ninth", ["Passes Morale tests"], {}),
        ("ninth", [], {"insane_bravery": True}),
        ("eleventh", [], {"insane_bravery": True}),
    ],
)
def test_the_brave_do_not_roll(ruleset, rules, options):
    target = [{"count": 2, "T": 4, "Ld": 6, "rules": rules}]
    assert solve(plan(ruleset, [sure(1)], target, options={"morale": True, **options})).marks == {}


def test_rolls_on_their_own_for_a_battle():
    unit = side([{"count": 3, "W": 2, "Ld": "6+", "rules": ["Feel No Pain 4+"]}])
    assert solve(ELEVENTH.mortal_wounds(unit, 4)).mean_lost == approx(2)
    assert solve(ELEVENTH.hazard_rolls(unit, 3)).mean_lost == approx(1 / 2)
    assert solve(ELEVENTH.battle_shock(unit)).marks == approx({"Battle-shocked": 10 / 36})


def test_smite_grows_harder_and_perils_can_end_it():
    smite = {"phase": "psychic", "options": {"earlier_smites": 2}}
    odds = solve(plan("ninth", [], [MOB], {"W": 2, "keywords": ["Psyker"]}, **smite))
    assert odds.marks["Perils of the Warp"] == approx(2 / 36)
    assert odds.marks["The psyker is destroyed"] == approx(2 / 36 * 2 / 3)
    assert odds.marks["Manifested"] == approx((20 + 1 / 3) / 36)
    assert solve(plan("ninth", [], [MOB], {"keywords": ["Infantry"]}, **smite)).mean_lost == 0


@pytest.mark.parametrize("ruleset", ["ninth", "eleventh"])
def test_a_special_value_is_asked_for(ruleset):
    weapons = [sure(1, name="Odd", S="*")]
    waiting = plan(ruleset, weapons, [MOB])
    assert ([q.key for q in waiting.questions], solve(waiting).mean_lost) == (["Odd/S"], 0)
    answered = plan(ruleset, weapons, [MOB], situation={"answers": {"Odd/S": "4"}})
    assert solve(answered).mean_lost == approx(1 / 2)


@pytest.mark.parametrize("ruleset", ["ninth", "eleventh"])
@pytest.mark.parametrize(
    ("field", "value"), [("BS", "9+"), ("S", "0"), ("AP", "2"), ("D", "lots"), ("A", "-3")]
)
def test_nonsense_names_its_owner_and_field(ruleset, field, value):
    with pytest.raises(UnreadableInput, match=f"^Gun, {field}: "):
        plan(ruleset, [{"name": "Gun", "A": 1, "S": 4, field: value}], [MOB])


@pytest.mark.parametrize("ruleset", ["ninth", "eleventh"])
def test_the_limits_hold_for_mixed_targets_too(ruleset):
    with pytest.raises(LimitExceeded, match="5,000"):
        plan(ruleset, [sure(5001)], [MOB, {**HERO, "T": 9}])
    with pytest.raises(LimitExceeded, match="500"):
        plan(ruleset, [sure(1)], [{"count": 10**9, "T": 4}])

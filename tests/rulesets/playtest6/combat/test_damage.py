"""Wounds, saves and allocation; armour penetration and the damage table."""

import pytest
from pytest import approx  # noqa: PT013

from rules_engine.combat.roller import ScriptedDice, play
from rules_engine.combat.sides import Effect
from rules_engine.rulesets.playtest6.combat import outcome
from tests.rulesets.playtest6.combat.making import (
    chance,
    lost,
    models,
    noted,
    odds,
    plan,
    side,
    vehicle,
)

GUN = "24 4 - Assault 1"


def per_hit(profile, target, **settings):
    """The Wounds lost to a hit by a gun of this Strength, AP and rules."""
    strength, ap, *rules = profile.split(maxsplit=2)
    result = odds(f"24 {strength} {ap} Assault 1, {''.join(rules)}", target, **settings)
    return result.mean_lost / noted(result, "Hit")


def played(dice, *args, **settings):
    made, script = plan(*args, **settings), ScriptedDice(dice)
    rolled = play(made, script)
    assert script.left == []
    return outcome(made, rolled.state, rolled.asides)


def alive(*args, **settings):
    return [group.alive for group in played(*args, **settings).target.groups]


@pytest.mark.rule("armour-save", "invulnerable-save", "storm-shield")
def test_ap_denies_armour_but_not_an_invulnerable_save():
    assert [per_hit(f"4 {ap}", models(Sv="4+")) for ap in "-54"] == approx([1 / 4, 1 / 4, 1 / 2])
    assert per_hit("4 1", models(Sv="2+/5++")) == approx(1 / 3)
    assert per_hit("4 1", models(rules="storm shield")) == approx(1 / 6)


@pytest.mark.rule("cover-save", "stealth", "battlefield-analysis")
def test_only_the_best_save_is_taken_and_none_beats_two():
    assert per_hit("4 -", models(Sv="6+"), cover=True) == approx(1 / 3)
    assert per_hit("4 -", models(rules="Stealth (3)"), cover=4) == approx(1 / 12)
    assert per_hit("4 -", models(rules="Stealth (3)")) == approx(1 / 2)
    assert per_hit("4 -", models(rules="Stealth"), cover=4, battlefield_analysis=True) == approx(
        1 / 3
    )
    assert per_hit("4 - Ignores Cover", models(), cover=3) == approx(1 / 2)
    assert per_hit("4 -", models(), gone_to_ground=True) == approx(5 / 12)


@pytest.mark.rule("rigid-save", "feel-no-pain")
def test_a_rigid_save_comes_second_and_not_against_strong_attacks():
    target = models(Sv="4+", rules="Feel No Pain (5+)")
    found = [per_hit(gun, target) for gun in ("4 -", "4 4", "4 3", "4 - Instant Death")]
    assert found == approx([1 / 6, 1 / 3, 1 / 2, 1 / 4])


@pytest.mark.rule("instant-death", "instant-death-weapon", "eternal-warrior")
@pytest.mark.parametrize(
    ("gun", "rules", "wounds"),
    [
        ("6 -", "", 1),
        ("7 -", "", 2),
        ("10 - Instant Death", "", 5),
        ("6 - Instant Death", "", 2),
        ("10 - Instant Death (2)", "Eternal Warrior", 2),
        ("10 - Instant Death (2)", "Eternal Warrior (2)", 1),
    ],
)
def test_instant_death_takes_the_largest_source_left(gun, rules, wounds):
    assert per_hit(gun, models(T=3, W=6, rules=rules)) == approx(5 / 6 * wounds)


@pytest.mark.rule("vulnerable-to-blasts", "swarm")
def test_blasts_take_two_wounds_from_a_swarm_and_strength_only_one():
    swarm = models(T=3, W=3, rules="Swarm")
    assert (per_hit("9 - Blast", swarm), per_hit("9 -", swarm)) == approx((5 / 3, 5 / 6))


@pytest.mark.rule("flesh-and-steel")
@pytest.mark.parametrize("toughness", ["4", "4(5)"])
def test_a_bike_is_one_tougher_against_shooting_only(toughness):
    bike = models(T=toughness, W=2, type="Bike")
    assert (per_hit("4 -", bike), per_hit("8 -", bike)) == approx((1 / 3, 5 / 6))
    assert lost(models(), bike, phase="melee") == approx(1 / 4)


@pytest.mark.rule("poison", "rending")
def test_poison_and_rending_wound_whatever_the_toughness():
    assert per_hit("10 - Poison (5+)", models()) == approx(1 / 3)
    assert per_hit("1 - Rending", models(T=9, Sv="2+", rules="Feel No Pain")) == approx(1 / 6)


@pytest.mark.rule("destroyer", "critical-hit")
def test_a_destroyer_hit_is_critical_and_takes_two_wounds():
    target = models(T=10, W=5, Sv="2+", Inv="5+", rules="Feel No Pain")
    assert per_hit("D -", target, cover=3) == approx(2 / 3 * 2)
    assert per_hit("D -", vehicle(Front=14), cover=3) == approx(1 / 3)


@pytest.mark.rule("majority-value")
def test_the_majority_toughness_is_the_best_that_half_reach():
    assert per_hit("4 -", side(models(2, T=3), models(2, T=5))) == approx(1 / 3)
    assert per_hit("4 -", side(models(3, T=3), models(2, T=5))) == approx(2 / 3)


@pytest.mark.rule("wound-allocation", "damage-sequence")
def test_wounds_go_round_the_armour_groups_before_saves_and_surplus_is_lost():
    squad = side(models(2, Sv="4+"), models(1, Sv="2+", name="Sergeant"))
    hits_and_wounds = [6] * 10
    assert alive([*hits_and_wounds, 1, 6, 2, 6, 6], models(5, GUN), squad) == [1, 1]
    assert alive([*hits_and_wounds, 1, 1, 2], models(5, GUN), squad) == [0, 1]
    assert alive([*hits_and_wounds, 6, 6, 1, 6, 6], models(5, GUN), squad) == [2, 0]


@pytest.mark.rule("remove-casualties")
def test_a_hurt_model_falls_first_and_extra_wounds_stay_on_it():
    [group] = played([6] * 4, "24 8 - Assault 2", models(3, W=3, hurt=(2,))).target.groups
    assert (group.alive, group.slain, group.hurt) == (2, 1, (2,))


SQUAD = side(models(4), models(1, name="Gunner"))


@pytest.mark.rule("directed-hits", "shielded", "character", "coarse")
def test_directed_hits_pick_their_victim():
    assert alive([6, 6], f"{GUN}, Directed Hits", SQUAD) == [4, 0]
    assert alive([6, 6], f"{GUN}, Directed Hits", SQUAD, through_unit=True) == [3, 1]
    assert alive([6, 6], f"{GUN}, Directed Hits", side(models(4), models(rules="Shielded"))) == [
        3,
        1,
    ]
    assert [alive([6, 6], GUN, SQUAD, distance=d) for d in (12, 13)] == [[4, 0], [3, 1]]
    assert alive([6, 6, 6, 1], models(2, GUN), SQUAD, distance=12) == [3, 1]
    assert alive([6, 6], "- S - Combat", SQUAD, phase="melee") == [4, 0]
    assert alive([6, 6], "- S - Combat, Coarse", SQUAD, phase="melee") == [3, 1]


@pytest.mark.rule("covering-fire")
def test_three_sixes_of_covering_fire_direct_one_hit():
    firers = side(models(3, GUN), models(1, GUN, Ld=9))
    assert alive([6, 6, 6, 6, 6, 1], firers, SQUAD, covering_fire=True) == [3, 0]
    assert alive([6, 6, 5, 6, 6, 1], firers, SQUAD, covering_fire=True) == [2, 1]


@pytest.mark.rule("hits-against-models", "shielded")
def test_a_model_singled_out_uses_its_own_toughness():
    def unit(rules):
        return side(models(4, T=6), models(1, T=3, Ld=9, rules=rules))

    found = [per_hit("4 -", unit(rules), single_out=True) for rules in ("", "Shielded")]
    assert found == approx([2 / 3, 1 / 6])


def through(profile, target, note=None, **settings):
    strength, ap, *rules = profile.split(maxsplit=2)
    result = odds(f"24 {strength} {ap} Assault 1, {''.join(rules)}", target, **settings)
    return noted(result, "Penetrate", note) / noted(result, "Hit")


@pytest.mark.rule(
    "armour-penetration", "vehicle", "lance", "tank-hunter", "gauss", "haywire", "melta"
)
@pytest.mark.parametrize(
    ("gun", "glancing", "penetrating"),
    [
        ("8 -", 6, 6),
        ("8 - Lance", 6, 12),
        ("8 - Tank Hunter", 6, 12),
        ("4 - Gauss", 6, 0),
        ("- - Haywire", 24, 6),
        ("8 - Melta", 9, 11),
        ("- - Poison", 0, 0),
    ],
)
def test_armour_thirteen_is_glanced_and_penetrated(gun, glancing, penetrating):
    tank = vehicle("Tank", Front=13)
    found = [through(gun, tank, note, distance=12) for note in ("glancing", "penetrating")]
    assert found == approx([glancing / 36, penetrating / 36])


@pytest.mark.rule("vehicle-damage", "tank", "open-topped", "gracing-hit", "vehicle-saves")
@pytest.mark.parametrize(
    ("gun", "kind", "settings", "destroyed"),
    [
        ("10 -", "Vehicle", {}, 2 / 6),
        ("10 -", "Tank", {}, 1 / 6),
        ("10 1", "Tank", {}, 2 / 6),
        ("10 -", "Tank, Open-topped", {}, 2 / 6),
        ("10 - Gracing Hit", "Vehicle", {}, 1 / 6),
        ("10 - Gracing Hit", "Open-topped", {}, 2 / 6),
        ("10 - Blast", "Vehicle", {"off_centre": True}, 1 / 6),
        ("10 -", "Vehicle", {"cover": 4}, 1 / 6),
        ("10 -", "Vehicle", {"smoke": True}, 2 / 9),
    ],
)
def test_a_penetrating_hit_destroys(gun, kind, settings, destroyed):
    target = vehicle(kind, Sv="2+", rules="Feel No Pain")
    assert per_hit(gun, target, **settings) == approx(destroyed)


RAILGUN = "72 10 - Assault 1"


@pytest.mark.rule("extra-armour")
def test_extra_armour_softens_stunned_unless_that_row_is_breached():
    armoured = vehicle(rules="Extra Armour")
    assert played([6, 6, 2], RAILGUN, armoured).target.conditions == {"Shaken"}
    assert played([6, 6, 2], RAILGUN, armoured, cannot_shoot=True).target.conditions == {
        "Immobilised"
    }


@pytest.mark.rule("hull-breach")
def test_a_breach_made_in_the_same_volley_does_not_count():
    [group] = played([6] * 6 + [3] * 3, models(3, RAILGUN), vehicle()).target.groups
    assert (group.alive, group.hurt) == (1, (2,))
    assert played([6, 6, 3], RAILGUN, vehicle(hurt=(2,))).target.conditions == {"Immobilised"}


@pytest.mark.rule("squadron-discipline")
@pytest.mark.parametrize(("count", "stands"), [(1, 1), (2, 1 / 2), (3, 1 / 3), (6, 1 / 6)])
def test_a_squadron_may_shrug_off_a_shared_result(count, stands):
    assert chance("Immobilised", RAILGUN, vehicle(count=count)) == approx(2 / 3 / 6 * stands)


@pytest.mark.rule("crew")
def test_crew_counters_go_before_guns_with_no_damage_roll():
    guns = vehicle("Artillery", count=2, rules="Crew (2)")
    result = played([6] * 6, models(3, RAILGUN), guns).target
    assert (result.alive, result.conditions) == (1, {"Crew lost 2"})


@pytest.mark.rule("super-heavy", "destroyer")
def test_a_super_heavy_is_at_minus_three_and_loses_structure_points():
    giant = vehicle("Super-heavy Tank", rules="Structure Points (3)")
    result = played([6, 6, 6], RAILGUN, giant).target
    assert (result.groups[0].hurt, result.conditions) == ((1,), {"Structure Points lost 1"})
    assert per_hit("D -", giant) == approx(1 + 1 / 6)
    spent = side(giant, conditions=["Structure Points lost 3"])
    assert per_hit("10 -", spent) == approx(1 / 6)


@pytest.mark.rule("power-fields")
def test_power_fields_take_a_whole_volley_from_twelve_inches():
    titan = vehicle(rules="Power Fields (1)")
    result = played([6, 6, 2, 6], models(2, RAILGUN), titan, distance=12).target
    assert (result.alive, result.conditions) == (1, {"Fields down 1"})
    assert played([6, 1, 6], RAILGUN, titan, distance=11).target.exploded == 1


@pytest.mark.parametrize(
    ("ours", "theirs", "mean"),
    [
        ([("hit", "+1")], [], 5 / 12),
        ([("wound", "-1")], [], 2 / 9),
        ([("strength", "2")], [], 5 / 9),
        ([("attacks", "1")], [], 2 / 3),
        ([("reroll_hits", "ones")], [], 7 / 18),
        ([("reroll_wounds", "failures")], [], 1 / 2),
        ([("rule", "Tesla"), ("critical", "5")], [], 2 / 3),
        ([("ap", "3")], [("armour", "3")], 1 / 3),
        ([], [("rigid", "4"), ("invulnerable", "4"), ("reroll_saves", "")], 1 / 24),
        ([], [("evasion", "1"), ("toughness", "1")], 1 / 6),
        ([], [("reroll_enemy_hits", "")], 2 / 9),
        ([("rule", "Twin-linked")], [("reroll_enemy_hits", "")], 1 / 3),
    ],
)
def test_effects_from_the_menu_change_the_rolls(ours, theirs, mean):
    firer = side(models(1, GUN), effects=[Effect(*effect) for effect in ours])
    assert lost(firer, side(models(9), effects=[Effect(*e) for e in theirs])) == approx(mean)

"""Shooting, rule by rule. A plain shot hits on 3+ and wounds on 4+, so it slays 1/3."""

from dataclasses import replace

import pytest
from pytest import approx  # noqa: PT013

from rules_engine.rulesets.playtest6.combat import charts, read_squad
from tests.rulesets.playtest6.combat.making import (
    chance,
    lost,
    models,
    noted,
    odds,
    plan,
    shots,
    side,
    vehicle,
)

GUN = "24 4 - Assault 1"


def hits(*args, **settings):
    return noted(odds(*args, **settings), "Hit")


@pytest.mark.rule("shooting-to-hit", "to-wound", "close-combat-to-hit")
def test_the_charts_have_their_printed_rows():
    assert [charts.to_shoot(3, ev) for ev in range(8)] == [1, 2, 3, 4, 5, 6, 6, 6]
    assert [charts.to_wound(s, 5) for s in range(9)] == [None, None, 6, 6, 5, 4, 3, 2, 2]
    assert [charts.to_strike(2, ws) for ws in range(8)] == [1, 2, 4, 4, 5, 5, 6, 6]
    assert (charts.to_strike(4, 3), charts.to_strike(0, 0), charts.to_shoot(0, 0)) == (
        3,
        None,
        None,
    )


@pytest.mark.rule("dice", "weapon-profile")
def test_a_profile_may_roll_for_its_shots():
    assert (shots("24 4 - Heavy D3+1"), shots("24 4 - Assault 2D6")) == approx((3, 7))


@pytest.mark.rule("characteristics")
def test_zero_skill_never_hits_and_zero_toughness_is_always_wounded():
    assert lost(models(1, GUN, BS=0)) == 0
    assert lost(GUN, models(T=0)) == approx(2 / 3)


@pytest.mark.rule("evasion", "massive", "jink", "swarm")
@pytest.mark.parametrize(
    ("rules", "settings", "sixths"),
    [
        ("", {}, 4),
        ("", {"target_moved": False}, 5),
        ("Massive", {}, 5),
        ("Swarm", {}, 3),
        ("Jink", {}, 3),
        ("Jink", {"target_moved": False}, 5),
        ("Jink, Swarm", {"distance": 12}, 4),
        ("Jink, Swarm", {"distance": 12.1}, 2),
        ("Massive", {"flying": True, "distance": 3}, 1),
    ],
)
def test_evasion_adds_up(rules, settings, sixths):
    assert hits(GUN, models(5, rules=rules), **settings) == approx(sixths / 6)


@pytest.mark.rule("special-rule-scope")
def test_a_universal_rule_spreads_and_jink_needs_every_model():
    mixed = side(models(5), models(1, rules="Stealth (2), Stealth, Jink, Feel No Pain"))
    assert lost(GUN, mixed, cover=5) == approx(1 / 3 * 1 / 3)


@pytest.mark.rule("targeter")
def test_a_targeter_takes_its_target_as_stationary():
    assert hits(f"{GUN}, Targeter", models(rules="Jink")) == approx(5 / 6)


@pytest.mark.rule("anti-aircraft", "air-defences")
def test_anti_aircraft_makes_a_flyers_evasion_three():
    assert hits(f"{GUN}, Anti-Aircraft", vehicle("Flyer")) == approx(2 / 3)
    assert hits(GUN, vehicle("Flyer"), air_defences=True) == approx(2 / 3)


@pytest.mark.rule("preferred-enemy", "propaganda")
def test_a_preferred_enemy_is_hit_on_three_unless_it_is_a_vehicle():
    hater = models(1, GUN, BS=2, rules="Preferred Enemy (Troopers)")
    assert hits(hater) == hits(models(1, GUN, BS=2), propaganda=True) == approx(2 / 3)
    assert hits(hater, models(name="Other")) == approx(1 / 3)
    assert hits(hater, vehicle(), preferred=True) == approx(1 / 3)


@pytest.mark.rule("twin-linked", "rich-supplies", "re-roll")
def test_twin_linked_rolls_a_miss_again_once():
    assert hits(f"{GUN}, Twin-linked") == approx(8 / 9)
    assert hits(GUN, rich_supplies=True, distance=6) == approx(8 / 9)
    assert hits(GUN, rich_supplies=True, distance=7) == approx(2 / 3)
    assert hits(f"{GUN}, Twin-linked, Master-crafted", rich_supplies=True, distance=6) == approx(
        8 / 9
    )
    assert lost("Template 4 - Assault 1, Twin-linked", covered=2) == approx(2 * 3 / 4)


@pytest.mark.rule("master-crafted")
def test_master_crafted_rolls_one_miss_again():
    gun = "24 4 - Assault 3, Master-crafted"
    assert (lost(gun), shots(gun)) == approx(((2 + 19 / 27 * 2 / 3) / 2, 3))


@pytest.mark.rule("co-axial")
def test_a_co_axial_hit_twin_links_the_main_gun():
    tank = models(1, "24 0 - Heavy 2, Co-axial", "24 4 - Heavy 1")
    assert lost(tank) == approx((8 / 9 * 8 / 9 + 1 / 9 * 2 / 3) / 2)


@pytest.mark.rule("tesla")
def test_tesla_scores_two_more_hits_on_a_six():
    assert lost(f"{GUN}, Tesla") == approx((2 / 3 + 2 / 6) / 2)


@pytest.mark.rule("rapid-fire", "relentless", "fire")
@pytest.mark.parametrize(
    ("rules", "distance", "number"), [("", 12, 3), ("", 13, 2), ("Relentless", 18, 3), ("", 25, 0)]
)
def test_rapid_fire_has_one_more_shot_up_close(rules, distance, number):
    firer = models(1, "24 4 - Rapid Fire 2", rules=rules)
    assert shots(firer, distance=distance, attacker_moved=True) == number


@pytest.mark.rule("heavy-fire", "heavy-weapon", "relentless", "assault-weapon", "pistol")
def test_only_heavy_weapons_need_their_bearer_to_stand_still():
    def moving(kind, rules=""):
        return shots(models(1, f"12 4 - {kind}", rules=rules), attacker_moved=True, distance=6)

    assert [moving("Heavy 2"), moving("Assault 2"), moving("Pistol")] == [0, 2, 1]
    assert moving("Heavy 2", "Relentless") == 2


@pytest.mark.rule("multi-targeting", "behemoth", "aerial-assault")
@pytest.mark.parametrize(
    ("kind", "more", "moved", "number"),
    [
        ("Vehicle", {}, True, 1),
        ("Vehicle", {}, False, 2),
        ("Vehicle", {"rules": "Multi-targeting (2)"}, False, 4),
        ("Vehicle", {"rules": "Multi-targeting (2)", "hurt": (1,)}, False, 2),
        ("Vehicle", {"hurt": (1,)}, False, 1),
        ("Vehicle", {"hurt": (2,)}, False, 0),
        ("Fast Skimmer", {}, True, 2),
        ("Tank", {"Front": 14}, True, 3),
        ("Vehicle", {"rules": "Aerial Assault"}, False, 6),
    ],
)
def test_shooting_actions_limit_the_weapons_fired(kind, more, moved, number):
    assert shots(vehicle(kind, *[GUN] * 8, **more), attacker_moved=moved) == number


def test_a_model_fires_its_best_weapon_unless_told_which():
    trooper = models(1, f"Weak: {GUN}", "Strong: 24 6 - Assault 1", type="Infantry")
    assert (lost(trooper), lost(trooper, weapons=frozenset({"Weak"}))) == approx((5 / 9, 1 / 3))


@pytest.mark.rule("gun-battery")
def test_a_gun_battery_fires_with_one_action():
    tank = vehicle("Vehicle", "24 4 - Heavy 1, Gun battery")
    tank = replace(tank, weapons=(replace(tank.weapons[0], count=3),))
    assert shots(tank, attacker_moved=True) == 3


@pytest.mark.rule("ordnance", "ordnance-barrage")
def test_ordnance_takes_two_actions_and_a_barrage_four():
    gun, barrage = "72 8 3 Ordnance 1", "72 8 3 Ordnance Barrage 1"
    assert [shots(vehicle("Tank", gun), attacker_moved=moved) for moved in (True, False)] == [0, 1]
    crews = [vehicle("Tank", barrage, rules=f"Multi-targeting ({n})") for n in (1, 2)]
    assert [shots(crew, attacker_moved=False) for crew in crews] == [0, 1]
    result = odds(gun, vehicle(Front=14))
    assert noted(result, "Penetrate") == approx(2 / 3 * 11 / 36)


def test_blasts_share_one_roll_and_cover_what_the_player_says():
    result = odds(models(2, "24 4 - Heavy 1, Blast"), models(20, T=0), covered=3, covered_on_miss=1)
    assert (result.slain[6], result.slain[2]) == approx((2 / 3, 1 / 3))
    assert lost("Template 4 - Assault 1", cover=4, covered=5) == approx(5 / 2)


@pytest.mark.rule("massive")
def test_terrain_gives_a_massive_model_no_cover_from_indirect_fire():
    target = models(rules="Massive")
    assert lost(f"{GUN}, Indirect", target, cover=4) == approx(5 / 6 / 2)


@pytest.mark.rule("gets-hot")
def test_gets_hot_wounds_a_firer_who_fails_his_save():
    name = "Wounds lost to Gets Hot! (Trooper)"
    assert odds(models(6, f"{GUN}, Gets Hot!", Sv="3+")).figures[name] == approx(1 / 3)
    result = odds("Template 4 - Assault 1, Gets Hot!", covered=2)
    assert (result.mean_lost, result.figures[name]) == approx((5 / 6, 1 / 6))
    assert odds(vehicle("Tank", f"{GUN}, Gets Hot!")).figures == {}


@pytest.mark.rule("psychic-shooting-attack", "perils-of-the-warp")
def test_a_psychic_shot_needs_a_test_and_risks_a_critical_hit():
    result = odds(models(1, f"{GUN}, Psychic Shooting Attack", Ld=10, Sv="2+", Inv="4+"))
    assert result.mean_lost == approx(33 / 36 / 3)
    assert result.figures == approx({"Wounds lost to Perils of the Warp (Trooper)": 1 / 36})


@pytest.mark.rule("veiled", "night-vision", "night-fighting", "night-raid")
@pytest.mark.parametrize(
    ("sight", "veil", "option", "seen"),
    [
        ("", "Veiled", {}, 15 / 36),
        ("", "Veiled (2)", {}, 1 / 36),
        ("", "", {"night": True}, 15 / 36),
        ("", "", {"night_raid": True}, 15 / 36),
        ("Acute Senses", "Veiled", {}, 1 - (21 / 36) ** 2),
        ("Night Vision (1)", "Veiled (2)", {}, 1 / 36),
    ],
)
def test_a_veiled_unit_must_be_spotted(sight, veil, option, seen):
    assert lost(models(1, GUN, rules=sight), models(rules=veil), distance=24, **option) == approx(
        seen / 3
    )


@pytest.mark.rule("sniper")
def test_a_sniper_weapon_poisons_rends_pins_and_reaches_further():
    rifle = "36 X 6 Heavy 1, Sniper"
    assert lost(rifle, models(T=9, Sv="2+"), distance=42) == approx(2 / 3 * (1 / 6 + 2 / 36))
    assert noted(odds(rifle, vehicle()), "Rending") == approx(2 / 3 / 6)
    assert chance("Shaken", rifle, morale=True) == approx(1 / 3 * 21 / 36)


@pytest.mark.rule("sample-shooting-weapons", "grenade-launcher")
def test_the_rulebooks_weapons_are_known_by_name():
    assert lost("Lascannon", models(T=7, Sv="2+"), distance=48) == approx(5 / 9)
    assert (shots("Burst cannon"), shots("Boltgun", distance=12)) == (4, 2)
    assert lost("Battle cannon", models(9, Sv="3+")) == approx(2 / 3 * 4 * 5 / 6)
    assert plan("Grenade launcher", vehicle()).stages[0].pools[0].name.endswith("krak")
    [group] = read_squad(side(models(1, "Grenade launcher"))).groups
    assert [arm.name for arm in group.arms[1:]] == ["Assault grenades", "Krak grenades"]


@pytest.mark.rule("heavy-casualties")
def test_losing_a_quarter_brings_a_check_once_a_turn():
    assert chance("Broken", GUN, models(4), morale=True) == approx(1 / 3 * 15 / 36)
    assert chance("Broken", GUN, models(5), morale=True) == 0
    assert chance("Broken", GUN, side(models(4), conditions=["Tested"]), morale=True) == 0


@pytest.mark.rule("pinning", "battle-address", "stubborn", "fearless", "cold-blooded")
@pytest.mark.parametrize(
    ("rules", "settings", "mark", "fails"),
    [
        ("", {}, "Shaken", 30),
        ("", {"shaken": True}, "Broken", 30),
        ("", {"battle_address": True}, "Shaken", 15),
        ("Stubborn", {}, "Shaken", 15),
        ("Fearless", {"shaken": True}, "Shaken", 15),
        ("Fearless (2)", {}, "Shaken", 0),
        ("Cold-blooded", {}, "Shaken", 0),
        ("Cold-blooded", {"choose_to_fail": True}, "Shaken", 36),
    ],
)
def test_four_pinning_wounds_bring_a_check_at_minus_three(rules, settings, mark, fails):
    target = models(30, T=0, rules=rules)
    found = chance(
        mark, "Template 4 - Assault 1, Pinning", target, covered=4, morale=True, **settings
    )
    assert found == approx(fails / 36)

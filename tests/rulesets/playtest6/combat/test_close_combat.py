"""Close combat, rule by rule. A plain blow hits on 4+ and wounds on 4+, so it slays 1/4."""

import pytest
from pytest import approx  # noqa: PT013

from tests.rulesets.playtest6.combat.making import (
    chance,
    models,
    noted,
    odds,
    shots,
    side,
    struck,
    vehicle,
)
from tests.rulesets.playtest6.combat.test_damage import played

SWORD = "Close combat weapon"
ARMOURED = models(9, Sv="2+")
WALKER = {"WS": 4, "S": 4, "I": 4, "A": 1}


@pytest.mark.rule(
    "number-of-attacks", "combat-weapon", "two-handed", "coarse", "pistol", "assault-weapon",
    "storm-shield", "relentless",
)  # fmt: skip
@pytest.mark.parametrize(
    ("weapons", "rules", "charged", "attacks"),
    [
        ([], "", False, 1),
        ([], "", True, 2),
        ([SWORD, SWORD, SWORD], "", False, 2),
        ([SWORD, "Bolt pistol"], "", False, 2),
        ([SWORD, "Bolt pistol"], "Storm shield", False, 1),
        ([SWORD, "Frag grenades"], "", False, 1),
        (["- 10 1 Combat, Two-handed", SWORD], "", False, 1),
        (["Lightning claw", "Bolt pistol"], "", False, 1),
        (["Lightning claw", "Lightning claws"], "", False, 2),
        ([SWORD, "18 4 - Assault 1"], "", False, 1),
        ([SWORD, "18 4 - Assault 1"], "", True, 3),
        (["18 4 - Assault 1"], "", True, 2),
        ([SWORD, "Boltgun"], "Relentless", False, 2),
    ],
)
def test_the_number_of_attacks(weapons, rules, charged, attacks):
    fighter = models(1, *weapons, rules=rules)
    assert shots(fighter, ARMOURED, phase="melee", charged=charged) == attacks


@pytest.mark.rule(
    "close-combat-weapon", "power-weapon", "power-fist", "lightning-claw", "deep-cuts",
    "thunder-hammer", "monstrous-weapon", "titan-weapon", "weapon-profile", "pistol-profiles",
)  # fmt: skip
@pytest.mark.parametrize(
    ("name", "save", "mean"),
    [
        ("Basic attack", "6+", 5 / 24),
        (SWORD, "6+", 1 / 4),
        ("Power weapon", "2+", 1 / 4),
        ("Power fist", "2+", 5 / 12),
        ("Lightning claw", "2+", 3 / 8),
        ("Thunder hammer", "2+", 5 / 12),
        ("Monstrous close combat weapon", "2+", 5 / 12),
        ("Titan close combat weapon", "2+", 2),
        ("- S+1 - Combat", "-", 1 / 3),
        ("Plasma pistol", "2+", (1 / 6 + 4 / 36) / 2),
        ("12 6 1 Pistol", "4+", 5 / 24),
    ],
)
def test_a_weapon_strikes_with_its_profile(name, save, mean):
    assert struck(name, models(9, Sv=save)) == approx(mean)


@pytest.mark.rule("monstrous", "cleave")
def test_a_monster_doubles_its_strength_and_cleaves():
    result = odds(models(rules="Monstrous"), vehicle(Rear=14), phase="melee", target_moved=False)
    assert noted(result, "Penetrate") == approx(26 / 36)


@pytest.mark.rule("dreadnought-weapon")
def test_a_dreadnoughts_weapon_needs_multi_targeting():
    arm = "Dreadnought close combat weapon"
    found = [struck(vehicle("Walker", arm, hurt=hurt, **WALKER), ARMOURED) for hurt in ((), (1,))]
    assert found == approx([5 / 12, 1 / 24])


@pytest.mark.rule("force-weapon")
def test_a_channelled_force_weapon_takes_two_wounds():
    assert struck("Force weapon", models(W=3)) == approx((1 + 21 / 36) / 4)


@pytest.mark.rule("parry")
def test_a_plain_power_weapon_parries_blows_but_not_shots():
    assert struck(models(), models(1, "Power weapon")) == approx(1 / 6)
    assert struck(models(), models(1, "- S+1 2 Combat, Parry")) == approx(1 / 4)
    assert odds("24 4 - Assault 1", models(1, "Power weapon")).mean_lost == approx(1 / 3)


@pytest.mark.rule("thunder-hammer")
def test_a_hammer_leaves_survivors_reeling_and_vehicles_shaken():
    assert chance("Strikes last", "Thunder hammer", models(W=3), phase="melee") == approx(5 / 12)
    bunker = vehicle(Rear=20)
    assert chance("Shaken", "Thunder hammer", bunker, phase="melee", target_moved=False) == approx(
        1
    )


@pytest.mark.rule("furious-charge")
def test_furious_charge_adds_strength_and_initiative():
    berserker = models(rules="Furious Charge", A=1)
    assert struck(berserker, charged=True) == approx(2 / 3)
    result = odds(berserker, models(), phase="round", charged=True)
    assert result.figures["Attackers slain"] == approx((2 / 3) ** 2 / 4)


@pytest.mark.rule("counter-attack")
def test_counter_attack_is_one_more_attack_on_a_passed_check():
    found = struck(models(rules="Counter Attack"), assaulted=True)
    assert found == approx((1 + 21 / 36) / 4)
    target = models(rules="Counter Attack", I=5)
    result = odds(models(9, A=0), target, phase="round", charged=True)
    assert result.figures["Attackers slain"] == approx((1 + 21 / 36) / 4)


@pytest.mark.rule("fire-sweep")
def test_a_template_weapon_sweeps_only_on_the_assault():
    assert (struck("Flamer", charged=True), struck("Flamer")) == approx((3.5 / 2, 1 / 4))


@pytest.mark.rule("cleansing-smash", "cleansing-smash-attack")
def test_a_cleansing_smash_hits_each_engaged_enemy():
    giant = models(A=0, rules="Cleansing Smash")
    assert struck(giant, models(6, T=9, Sv="2+")) == approx(3)
    assert struck(giant, models(6), target_engaged=2) == approx(1)
    assert struck(giant, vehicle()) == 0


@pytest.mark.rule("intractable", "hulk", "vehicle-close-combat")
def test_a_hulk_is_struck_in_the_rear_and_defends_by_moving():
    def through(target, **settings):
        return noted(odds(models(S=6), target, phase="melee", **settings), "Penetrate")

    tank, walker = vehicle("Tank", Front=14), vehicle("Walker", Front=12, **WALKER)
    assert (through(tank, target_moved=False), through(tank)) == approx((1 / 2, 1 / 6))
    assert through(walker) == approx(1 / 12)
    assert struck(vehicle("Tank", **WALKER)) == 0


@pytest.mark.rule("grenade", "anti-tank-grenades", "mine", "grenade-launcher")
def test_grenades_make_one_attack_on_big_targets():
    def result(name, target, **settings):
        return odds(models(1, name, S=1, A=3), target, phase="melee", **settings)

    monster = models(WS=3, T=6, rules="Massive")
    assert result("Krak grenades", monster).mean_lost == approx(1 / 3 / 2)
    assert result("Grenade launcher", monster).mean_lost == approx(5 / 6 / 2)
    assert result("Krak grenades", models(T=6)).mean_lost == 0
    assert result("Melta bombs", monster).mean_lost == 0
    bombed = result("Melta bombs", vehicle(Rear=14), target_moved=False)
    assert noted(bombed, "Penetrate") == approx(11 / 36)


def slain_back(attacker, target, **settings):
    return odds(attacker, target, phase="round", **settings).figures["Attackers slain"]


@pytest.mark.rule("strike-order", "power-fist", "combat-drill")
def test_blows_fall_in_initiative_order():
    found = [slain_back(models(I=i), models()) for i in (5, 4, 3)]
    assert found == approx([3 / 16, 1 / 4, 1 / 4])
    assert slain_back(models(1, "Power fist", I=9), models(I=1)) == approx(1 / 4)
    assert slain_back(models(I=1, rules="Always Strike First"), models(I=10)) == approx(3 / 16)
    mixed = side(models(A=0, I=1), models(I=5))
    assert [slain_back(mixed, models(), drill=d) for d in ("", True)] == approx([3 / 16, 1 / 4])


@pytest.mark.rule("assault-grenades", "frontal-assault")
def test_assault_grenades_deny_an_alpha_strike_from_cover():
    def back(*weapons, **settings):
        return slain_back(models(1, *weapons, I=5), models(), charged=True, cover=True, **settings)

    assert [back(), back("Frag grenades"), back(frontal_assault=True)] == approx(
        [1 / 4, 9 / 64, 9 / 64]
    )


@pytest.mark.rule("defensive-grenades")
def test_defensive_grenades_deny_the_assault_bonus_unless_locked():
    target = models(9, rules="Defensive grenades")
    found = [struck(models(), target, charged=True, locked=locked) for locked in ("", True)]
    assert found == approx([1 / 4, 1 / 2])


def helpless(count=10, **more):
    return models(count, WS=0, T=0, A=0, **more)


@pytest.mark.rule("no-retreat", "fearless", "cold-blooded")
def test_a_fearless_loser_takes_critical_hits():
    def mean(**more):
        return odds(models(3), helpless(**more), phase="round", morale=True).mean_slain

    assert [mean(rules="Fearless"), mean(rules="Cold-blooded")] == approx([6, 3])
    assert mean(count=5, W=1, rules="Fearless") == approx(5)


@pytest.mark.rule("and-they-shall-know-no-fear")
def test_those_who_know_no_fear_stay_when_caught():
    target = helpless(rules="And They Shall Know No Fear")
    marks = odds(models(3), target, phase="round", morale=True).marks
    assert ("Swept" not in marks, marks["No Retreat!"]) == (True, approx(5 / 9))


@pytest.mark.rule("combat-result")
def test_a_round_is_read_back_for_both_units():
    dice = [6, 6, 6, 6, 1, 1, 3, 4, 5]
    result = played(dice, models(2, I=5), models(4), phase="round", morale=True)
    assert (result.margin, result.target.alive, result.attackers.alive) == (2, 2, 2)
    assert result.target.events == {"Fails its check", "Broken", "Falls back"}
    assert chance("Draw", models(), models(), phase="round") == approx(9 / 16 + 1 / 16)


@pytest.mark.rule("characteristic-test")
@pytest.mark.parametrize(("initiative", "passes"), [(0, 0), (1, 1 / 6), (4, 4 / 6), (9, 5 / 6)])
def test_hit_and_run_takes_an_initiative_test(initiative, passes):
    runner = models(A=0, I=initiative, rules="Hit & Run")
    found = chance("Attackers: Hit & Run", runner, helpless(), phase="round", hit_and_run=True)
    assert found == approx(passes)

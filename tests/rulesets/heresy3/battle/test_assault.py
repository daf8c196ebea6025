"""Charges, challenges, fights and their aftermath. Soldiers hit and wound each other on 4+."""

import pytest

from tests.rulesets.heresy3.battle.field import ANN, BOB, Field, blade, gun, hero, models, tank

PISTOL = gun("Assault", range=12)


def charging(unit, foe):
    field = Field({"a": unit}, {"foe": foe}).to("Charge")
    field.do("charge", "a", "foe")
    return field


def fighting(ann, bob, *pairs, **more):
    field = Field(ann, bob, **more).lock(*(pairs or [("a", "foe")]))
    field.do("move on")
    return field


@pytest.mark.parametrize(
    ("unit", "inches"),
    [(models(5), 3), (models(5, type="Infantry (Heavy)"), 2), (models(5, M=16), 6)],
)
def test_a_set_up_move_that_makes_contact_needs_no_roll_and_draws_no_fire(unit, inches):
    field = charging(unit, models(5, PISTOL))
    field.say("charge", gap=str(inches))
    assert (field.foes("a"), field.prompt) == (("foe",), None)
    field = charging(unit, models(5, PISTOL))
    field.say("charge", gap=str(inches + 1))
    assert field.prompt.key == "brace"


@pytest.mark.parametrize(
    ("rules", "dice", "foes", "statuses"),
    [
        ((), [1, 5], ("foe",), ()),
        ((), [4, 4, 3, 4], (), ()),
        ((), [4, 4, 4, 4], (), ("Stunned",)),
        (("Fast (1)",), [4, 4], ("foe",), ()),
    ],
)
def test_the_higher_die_must_cover_the_gap_or_the_unit_checks_cool(rules, dice, foes, statuses):
    field = charging(models(5, *rules), models(5))
    field.say("charge", dice, gap="8")
    assert (field.foes("a"), field.statuses("a"), field.spent) == (foes, statuses, True)
    assert field.why("charge", "a") == "It has charged this turn."


def test_a_target_past_twelve_inches_cannot_be_charged():
    field = charging(models(5), models(5))
    field.say("charge", gap="")
    assert not field.why("charge", "a")


def test_volleys_are_snap_shots_and_the_charger_fires_first():
    field = charging(models(2, PISTOL), models(2, PISTOL))
    field.say("charge")
    field.say("brace", [5, 4, 4, 5, 4, 3, 3])
    field.say("contact")
    assert (field.game.alive("a"), field.game.alive("foe"), field.spent) == (1, 1, True)


def test_a_disordered_charge_has_no_set_up_move_or_volley():
    field = Field({"a": models(2, PISTOL)}, {"foe": models(2)}).to("Charge").set("a", "Stunned")
    field.do("charge", "a", "foe")
    field.say("charge", [2, 2], gap="3")
    assert (field.foes("a"), field.spent) == ((), True)


def test_overwatch_fires_any_weapon_at_full_skill():
    field = charging(models(1), models(1, gun()))
    field.say("charge")
    field.say("brace", reaction="Overwatch")
    field.say("react", [3, 4])
    assert (field.game.alive("a"), field.points(BOB)) == (0, 0)


def test_light_models_evade_by_their_initiative():
    field = charging(models(1), models(1, type="Infantry (Light)"))
    field.say("charge")
    field.say("brace", [6, 6], reaction="Evade")
    assert field.prompt.defaults == {"contact": False}


def test_firestorm_may_stop_after_its_volley():
    field = charging(models(1, PISTOL, "Firestorm"), models(5))
    field.say("charge", [3, 4])
    field.say("press on", press_on=False)
    assert (field.game.alive("foe"), field.foes("a"), field.prompt) == (4, (), None)


def test_higher_initiative_strikes_first_and_a_side_wiped_out_leaves_the_other_to_consolidate():
    field = fighting({"a": models(1, I=5)}, {"foe": models(1)})
    field.say("fight", [4, 4])
    assert (field.game.alive("a"), field.foes("a")) == (1, ())
    assert 'a consolidates up to 5".' in field.log


def test_equal_steps_are_simultaneous():
    field = fighting({"a": models(1)}, {"foe": models(1)})
    field.say("fight", [4, 4, 4, 4])
    assert (field.game.alive("a"), field.game.alive("foe")) == (0, 0)


def test_each_weapon_has_its_own_step_and_only_engaged_models_strike():
    unit = (models(3, I=5), models(1, blade(I=-3), type="Infantry (Sergeant)"))
    field = fighting({"a": unit}, {"foe": models(4)})
    field.say("fight", [1, 1, 1, 1], engaged_a=2, engaged_foe=2)
    steps = [line for line in field.log if line.startswith("Initiative Step")]
    assert [line[16:] for line in steps] == ["5: a strikes.", "4: foe strikes.", "1: a strikes."]
    assert field.spent


def test_impact_counts_only_on_the_charge_and_a_draw_stays_locked():
    field = fighting({"a": models(1, blade("Impact (A)"))}, {"foe": models(1)})
    field.say("fight", [1, 1, 1])
    assert field.spent
    field.say("fight", [1, 1])
    assert (field.foes("a"), field.spent) == (("foe",), True)


def test_two_units_fight_in_one_combat_and_the_defender_picks_its_target():
    army = {"a": models(1), "b": models(1)}
    field = fighting(army, {"foe": models(1, W=2)}, ("a", "foe"), ("b", "foe"))
    field.say("fight back", target_foe="b")
    field.say("fight", [4, 4, 4, 4, 4, 4])
    assert [field.game.alive(unit) for unit in ("a", "b", "foe")] == [1, 0, 0]


def beaten(check, *rules, foe=None):
    """Ann kills one of three and has more models: she wins by 2."""
    field = fighting({"a": models(3, *rules, I=5)}, {"foe": foe or models(3), "far": models(1)})
    field.say("fight", [4, 1, 1, 4, 1, 1, *check])
    assert "a against foe: Ann wins by 2 points to 0." in field.log
    return field


def test_the_loser_checks_leadership_less_the_margin():
    assert beaten([2, 3]).prompt.key == "aftermath"
    assert beaten([3, 3, 1]).statuses("foe") == ("Routed",)


@pytest.mark.parametrize("rule", ["Fear (1)", blade("Aflame (1)")])
def test_fear_and_aflame_lower_that_check(rule):
    assert beaten([2, 3, 1], rule).statuses("foe") == ("Routed",)


def test_a_loser_that_holds_stays_locked_and_cannot_be_shot():
    field = Field({"a": models(2), "b": models(1, gun())}, {"foe": models(1)}).lock(("a", "foe"))
    field.do("move on")
    field.say("fight", [1, 1, 1, 2, 3])
    field.say("aftermath")
    field.say("objectives")
    field.say("fight", [1, 1, 1, 2, 3])
    field.to("Move", ANN)
    assert field.why("move", "a") == "It is locked in combat."


def test_a_pursuit_that_catches_a_disengaging_unit_locks_it_again():
    field = beaten([2, 3])
    field.say("aftermath", foe="disengage")
    assert field.choices("press") == ["consolidate", "pursue foe"]
    field.say("press", [3], press="pursue foe")
    assert 'can move 8"' in field.prompt.text
    field.say("pursue")
    assert field.foes("foe") == ("a",)


def test_a_unit_that_falls_back_can_be_gunned_down_even_by_the_slow():
    field = beaten([2, 3], PISTOL, "Slow and Purposeful")
    field.say("aftermath", [1], foe="fall back")
    field.say("fall back")
    assert field.choices("press") == ["consolidate", "gun foe"]
    field.say("press", press="gun foe")
    field.say("gun down", [5, 4, 4, 4])
    assert (field.game.alive("foe"), field.statuses("foe")) == (1, ("Routed",))


def test_a_vehicle_is_hit_on_the_rear_and_is_never_locked():
    field = fighting({"a": models(1, blade(S=8))}, {"foe": tank()})
    field.say("fight", [2, 3])
    assert (field.game.wounds("foe"), field.foes("a")) == ((2,), ())


def test_a_demolition_vehicle_hits_every_model_and_is_lost():
    field = fighting(
        {"a": tank("Demolition Vehicle"), "b": models(1)}, {"foe": models(2, I=0, A=0)}
    )
    field.say("fight", [2, 1])
    assert (field.game.alive("a"), field.game.alive("foe")) == (0, 1)


def duelling(ann=None, bob=None):
    field = fighting({"a": ann or hero()}, {"foe": bob or (models(1), hero())})
    field.say("challenge", challenger=field.choices("challenger")[1])
    field.say("champion")
    return field


def test_gambits_must_differ_and_a_feint_forbids_another():
    field = duelling()
    field.say("gambit", gambit="feint")
    field.say("forbidden", forbidden="flurry")
    assert field.prompt.player == BOB
    assert {"feint", "flurry"}.isdisjoint(field.choices("gambit"))


def test_a_challenge_goes_round_by_round_and_its_glory_decides_the_combat():
    field = duelling()
    field.say("gambit", gambit="test")
    # Focus 1 against the better of 5 and 2; Bob's two attacks miss, and Ann's one wounds.
    field.say("gambit", [1, 5, 2, 1, 1, 4, 4], gambit="seize")
    assert field.prompt.player == BOB
    field.say("again", again=True)
    assert field.prompt.player == BOB
    field.say("gambit", gambit="seize")
    # Test the Foe gives Ann the Advantage unrolled. Finishing Blow wounds on 3+ for 2 Damage.
    field.say("gambit", [4, 1, 3, 6, 6, 1], gambit="finishing")
    assert "Hero wins the challenge, for 4 in Glory." in field.log
    assert "a against foe: Ann wins by 4 points to 0." in field.log
    assert field.spent


def test_withdrawing_ends_a_challenge_with_no_glory():
    field = duelling(bob=hero())
    field.say("gambit", gambit="withdraw")
    field.say("gambit", [6, 1, 4, 4, 1], gambit="test")
    field.say("withdraw")
    assert "a against foe: drawn, 0 points to 0." in field.log


def test_support_adds_to_focus():
    field = duelling((models(6), hero()), hero())
    field.say("gambit", gambit="test")
    field.say("gambit", [1, 4, 1, 1, 1], gambit="taunt")  # 1 + 4 for six friends, against 4
    assert field.prompt.player == ANN


def test_refusing_halves_weapon_skill_and_strikes_last():
    field = fighting({"a": hero(I=2)}, {"foe": hero()})
    field.say("challenge", challenger="a#0")
    field.say("champion", champion="")
    field.say("fight", [2, 1, 5])  # WS 4 against 2 hits on 2+; WS 2 against 4 needs a 6
    assert field.spent
    assert field.log.index("Initiative Step 2: a strikes.") < field.log.index(
        "Initiative Step 1: foe strikes."
    )


def test_heroic_intervention_costs_a_reaction_point():
    field = fighting({"a": hero()}, {"foe": hero()})
    field.say("challenge")
    assert field.prompt.player == BOB
    field.say("challenge", challenger="foe#0")
    assert (field.prompt.key, field.prompt.player, field.points(BOB)) == ("champion", ANN, 0)


def test_biomantic_rage_adds_strength_and_forgoes_the_volley():
    field = Field({"a": hero("Biomantic Rage", PISTOL, I=5)}, {"foe": models(1)}).to("Charge")
    field.do("manifest", "a", "Biomantic Rage", "a", dice=[3, 4])
    field.do("charge", "a", "foe")
    assert "volley" not in field.prompt.defaults
    field.say("charge", gap="1")
    field.do("move on")
    field.say("fight", [4, 2])
    assert field.game.alive("foe") == 0

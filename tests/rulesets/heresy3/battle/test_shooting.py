"""Shooting, the reactions to it, the Morale sub-phase, and psychic powers.

A soldier's rifle hits on 3+ and wounds another soldier on 4+.
"""

import pytest

from rules_engine.battle import state as keys
from rules_engine.battle.commands import OverrideUnit
from rules_engine.combat.sides import Ability
from rules_engine.combat.solver import solve
from tests.rulesets.heresy3.battle.field import ANN, BOB, Field, gun, hero, models, tank


def aiming(unit, foe, **more):
    field = Field({"a": unit, "b": models(1)}, {"foe": foe, "other": models(5)}, **more)
    field.to("Attack").do("shoot", "a", "foe")
    return field


def end_shooting(field, dice=(), **answers):
    field.do("move on")
    field.say("coherency", dice, **answers)
    assert field.spent


def test_an_attack_shows_its_odds_and_needs_one_answer():
    field = aiming(models(3, gun()), models(5))
    assert solve(field.prompt.preview(field.prompt.defaults)).mean_lost == pytest.approx(1)
    field.say("shoot", [3, 3, 2, 4, 3])
    assert (field.prompt, field.game.alive("foe")) == (None, 4)
    assert field.why("shoot", "a") == "It has shot."


def test_a_target_out_of_range_costs_nothing():
    field = aiming(models(3, gun()), models(5))
    field.say("shoot", distance="inf")
    assert not field.why("shoot", "a")


def test_cover_gives_a_save():
    field = aiming(models(1, gun()), models(5))
    field.say("shoot", [3, 4, 5], cover="5")
    assert (field.game.alive("foe"), field.spent) == (5, True)


@pytest.mark.parametrize(("moves", "shots"), [(False, 2), (True, 1)])
def test_a_unit_that_is_not_moved_is_stationary(moves, shots):
    field = Field({"a": models(1, gun("Heavy (FP)"))}, {"foe": models(5)})
    if moves:
        field.do("move", "a")
    field.to("Attack").do("shoot", "a", "foe")
    assert solve(field.prompt.preview(field.prompt.defaults)).mean_lost == pytest.approx(shots / 3)


def test_return_fire_comes_from_the_casualties_too():
    field = aiming(models(2, gun()), models(2, gun()))
    field.say("shoot")
    assert field.prompt.player == BOB
    field.say("defend", [3, 3, 4, 4], reaction="Return Fire")
    field.say("react", [3, 3, 4, 1])
    assert (field.game.alive("foe"), field.game.alive("a"), field.points(BOB)) == (0, 1, 0)
    assert not field.engine.rules.unit_notes(field.game, "a").count("Check due")


def test_a_unit_reacts_once_a_turn():
    field = Field(
        {"a": models(1, gun()), "b": models(1, gun())}, {"foe": models(1, gun())}, limit=3000
    )
    field.to("Attack").do("shoot", "a", "foe")
    field.say("shoot")
    field.say("defend", [1], reaction="Return Fire")
    field.say("react", [1])
    field.do("shoot", "b", "foe")
    field.say("shoot", [1])
    assert (field.prompt, field.points(BOB)) == (None, 1)


def test_the_defender_picks_who_falls_when_there_is_a_choice():
    field = aiming(models(1, gun()), (models(2), models(2, name="Bearer")))
    field.say("shoot")
    field.say("defend", [3, 4], first_foe="foe/1")
    assert field.game.wounds("foe") == (1, 1, 0, 1)


def test_a_sergeant_alone_is_no_reason_to_ask():
    field = aiming(models(1, gun()), (models(2), models(1, type="Infantry (Sergeant)")))
    field.say("shoot", [3, 4])
    assert field.game.wounds("foe") == (0, 1, 1)


@pytest.mark.parametrize(
    ("foe", "dice", "statuses"),
    [
        (models(4), [4, 4], ("Routed",)),
        (models(4), [3, 4], ()),
        (models(5), [], ()),
        (models(4, "Auxilia Vexilla"), [], ()),
        (models(4, type="Automata"), [], ()),
        ((models(3), models(1, type="Infantry (Sergeant)", Ld=8)), [4, 4], ()),
        (models(4, "Surgical Suite", "Medic (4+)"), [4, 4, 5], ()),
    ],
)
def test_losing_a_quarter_brings_a_leadership_check_when_shooting_ends(foe, dice, statuses):
    field = aiming(models(1, gun()), foe)
    field.set("foe", "Stunned").say("shoot", [3, 4])  # so that it has no reaction to ask about
    field.send(OverrideUnit(BOB, "foe", conditions=()))
    end_shooting(field, dice)
    assert field.statuses("foe") == statuses


@pytest.mark.parametrize(
    ("kind", "statuses"), [("Infantry", ("Suppressed",)), ("Infantry (Heavy)", ())]
)
def test_two_attacks_bring_one_check_with_the_greater_penalty(kind, statuses):
    army = {"a": models(1, gun("Suppressive (2)")), "b": models(1, gun("Suppressive (1)"))}
    field = Field(army, {"foe": models(5, type=kind)}).to("Attack")
    for unit in "ab":
        field.do("shoot", unit, "foe")
        field.say("shoot", [3, 1])
    field.do("move on", dice=[3, 3])
    assert (field.statuses("foe"), field.spent) == (statuses, True)


def test_a_unit_that_casualties_split_checks_cool_and_must_close_up():
    field = aiming(models(1, gun()), models(10))
    field.say("shoot", [3, 4])
    end_shooting(field, [3, 4], split=["foe"])
    field.to("Move", BOB).do("move on")
    field.say("after moving", split=["foe"])
    assert field.statuses("foe") == ("Suppressed",)


def test_a_malefic_unit_takes_wounds_in_place_of_a_status():
    field = aiming(models(1, gun("Stun (3)")), models(5, type="Infantry (Malefic)", Inv="2+"))
    field.say("shoot", [3, 1])
    field.do("move on", dice=[4, 4, 2])
    assert (field.statuses("foe"), field.game.alive("foe")) == ((), 3)


def test_a_glancing_hit_leaves_a_status():
    field = aiming(models(1, gun(S=8)), tank())
    field.say("shoot", [3, 2, 3], facing="Rear")
    assert field.statuses("foe") == ("Pinned",)


def test_a_wreck_may_explode_and_its_passengers_get_out():
    bob = {"foe": tank("Explodes (5+)", seats=5), "in": models(5), "by": models(5)}
    field = Field({"a": models(1, gun(S=10, D=3))}, bob, {"carries foe": "in"})
    field.to("Attack").do("shoot", "a", "foe")
    field.say("shoot", [3, 3, 5])
    field.say("explosion", [2, 2, 1], near=["by"])
    field.say("bail out", lost=1)
    assert (field.game.alive("by"), field.game.alive("in")) == (3, 4)
    assert field.game.get(keys.PLACE, "in") == "table"


def test_a_vehicle_splits_its_fire_with_snap_shots():
    field = aiming(tank(gun(S=8, name="Cannon"), gun(name="Stubber")), models(5))
    field.say("shoot", [4], weapons=["Cannon"], split=True)
    assert field.why("shoot", "a", "foe") == "It has shot at that unit."
    field.do("shoot", "a", "other")
    field.say("shoot", [3, 4])  # a Defensive weapon keeps its BS
    assert (field.game.alive("other"), field.why("shoot", "a")) == (4, "It has shot.")


def test_a_limited_weapon_is_used_up():
    field = aiming(models(1, gun("Limited (1)")), models(5))
    field.say("shoot", [1])
    field.to("Charge", ANN, 2)
    assert field.log[-2] == "Battle Turn 2, Ann: Shooting"


def test_a_misfire_hits_the_firer():
    field = aiming(models(2, gun("Overload (1)")), models(5))
    field.say("shoot", [1, 2, 4])
    assert field.game.alive("a") == 1


def test_void_shields_stay_down_and_phage_lasts():
    field = aiming(models(1, gun(S=12)), tank("Void Shields (1)"))
    field.say("shoot", [3, 6])
    field.to("Attack", ANN, 2).do("shoot", "a", "foe")
    field.say("shoot", [3, 6])
    assert field.game.wounds("foe") == (2,)
    field = aiming(models(1, gun("Phage (T)")), hero())
    field.say("shoot", [3, 4])
    field.to("Attack", ANN, 2).do("shoot", "a", "foe")
    field.say("shoot", [3, 3])
    assert field.game.wounds("foe") == (1,)


def test_a_blast_that_misses_scatters_and_hits_what_is_there():
    field = aiming(models(1, gun('Blast (5")')), models(10))
    field.say("shoot", [1, 2, 4, 9])
    assert "scatters 4\" towards 9 o'clock" in field.prompt.text
    field.say("scatter", under=1, others=["other"])
    field.say("strays", [4, 4, 4], other=2)
    assert (field.game.alive("foe"), field.game.alive("other")) == (9, 3)


def test_a_barrage_fired_blind_scatters_and_makes_no_hit_test():
    field = aiming(models(1, gun('Blast (5")', "Barrage (2)")), models(10))
    field.say("shoot", [2, 4, 3, 9], seen=False)
    assert 'scatters 7"' in field.prompt.text
    field.say("scatter", [4, 4], under=2, others=["other"])
    field.say("strays", [4])
    assert (field.game.alive("foe"), field.game.alive("other")) == (8, 4)


@pytest.mark.parametrize(
    ("rule", "reaction", "dice"),
    [
        ("Smokescreen", "Smokescreen", [3, 4, 5]),
        ("Force Barrier", "Force Barrier", [3, 4, 3, 4, 3]),
        ("Medic (5+)", "Medic!", [3, 4, 5]),
    ],
)
def test_a_units_own_reaction_saves_a_model(rule, reaction, dice):
    field = aiming(models(1, gun()), (models(4), models(1, rule, type="Infantry (Sergeant)")))
    field.say("shoot")
    field.say("defend", dice, reaction=reaction)
    assert (field.game.alive("foe"), field.points(BOB), field.spent) == (5, 0, True)


def test_resurrection_brings_a_model_back():
    field = aiming(models(1, gun()), models(4, "Resurrection"))
    field.say("shoot", [3, 4])
    field.say("resurrect", [3, 4, 4], resurrect=True)
    assert field.game.alive("foe") == 4


@pytest.mark.parametrize(
    ("dice", "blessed", "statuses", "wounds"),
    [
        ([4, 5], True, (), 6),
        ([5, 6], False, (), 6),
        ([3, 3], True, ("Stunned",), 6),
        ([6, 6], False, (), 2),
    ],
)
def test_a_blessing_needs_a_check_and_doubles_bring_perils(dice, blessed, statuses, wounds):
    field = Field({"a": hero("Foresight's Blessing", WP=9, W=6)}, {"foe": models(5)}).to("Attack")
    field.do("manifest", "a", "Foresight's Blessing", "a", dice=dice)
    notes = field.engine.rules.unit_notes(field.game, "a")
    assert ("Foresight's Blessing" in notes) is blessed
    assert (field.statuses("a"), field.game.wounds("a")) == (statuses, (wounds,))
    assert field.why("manifest") == "It has used a power this turn."


def test_a_curse_works_when_the_target_fails_its_check():
    field = Field({"a": hero("Mind-burst")}, {"foe": models(5)})
    field.do("manifest", "a", "Mind-burst", "foe")
    field.say("manifest", [3, 5, 2])
    field.say("fall back", [3, 5])
    assert field.statuses("foe") == ("Routed",)
    assert field.why("move", "a")


@pytest.mark.parametrize(("dice", "cursed"), [([4, 5], False), ([4, 6], True)])
def test_nullify_is_modified_by_the_difference_in_willpower(dice, cursed):
    field = Field({"a": hero("Tranquility")}, {"foe": hero("Psyker", WP=8)})
    field.do("manifest", "a", "Tranquillity", "foe")
    field.say("manifest", [4, 5])
    field.say("nullify", dice, nullify="foe")
    assert ("Tranquillity" in field.engine.rules.unit_notes(field.game, "foe")) is cursed


def test_an_unknown_power_is_rolled_and_left_to_the_players():
    text = "The Active Player may Manifest it in the Shooting Phase. Make a Manifestation Check."
    field = Field({"a": hero(Ability("Ember Sight", text))}, {"foe": models(5)}).to("Attack")
    field.do("manifest", "a", "Ember Sight", "a", dice=[3, 4])
    assert field.events[-1].details["not_applied"] == ("Ember Sight",)


def test_force_brings_perils_on_a_double():
    field = aiming(hero(gun("Force (D)")), models(5))
    field.say("shoot", [3, 3, 1])
    assert field.statuses("a") == ("Stunned",)

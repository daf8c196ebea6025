"""The Shooting phase, the defender's choices, morale, vehicles and repairs."""

import pytest

from rules_engine.battle import queries
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.rulesets.playtest6.battle import units
from tests.rulesets.playtest6.battle.playing import (
    CANNON,
    GUN,
    start,
    truck,
    unit,
)
from tests.rulesets.playtest6.combat.making import models, vehicle


def firing(*weapons, count=1, bo=None, more=(), **stats):
    return start([unit("Reds", models(count, *weapons, **stats)), *more], bo).to("Shooting")


def mob(count=4, name="Blues", **more):
    return unit(name, models(count, GUN, **more))


def test_an_ordinary_shot_takes_one_form_and_shows_its_odds():
    game = firing(GUN)
    game.act(0, "shoot", "Reds", "Blues")
    assert game.prompt.preview(game.prompt.defaults).stages
    assert [f.key for f in game.prompt.fields if not f.details.get("rare")] == [
        "distance",
        "cover",
    ]
    assert game.say("shoot", [2, 4, 2]).game.alive("Blues") == 4
    assert game.prompt is None


@pytest.mark.rule("shooting-phase")
def test_a_shot_declared_out_of_range_is_spent():
    game = firing(GUN).do("shoot", "Reds", "Blues", distance="inf")
    assert (game.needs("Hit"), game.refusal("shoot", "Reds")) == ([], "It has shot this turn.")


@pytest.mark.rule("indirect")
@pytest.mark.parametrize(("weapon", "shots"), [(GUN, 0), (f"{GUN}, Indirect", 1)])
def test_only_indirect_weapons_fire_at_the_unseen(weapon, shots):
    assert len(firing(weapon).do("shoot", "Reds", "Blues", sees=False).needs("Hit")) == shots


@pytest.mark.rule("going-to-ground", "regain-combat-readiness")
def test_going_to_ground_improves_cover_and_shakes_the_unit_until_it_recovers():
    game = firing(GUN, bo=[mob()]).do("shoot", "Reds", "Blues", cover="5")
    assert game.prompt.player == 1
    game.say("defend", [6, 6, 4], ground=True)
    assert (game.needs("Save"), game.to("Shooting", 1).states("Blues")) == ([("4+", 1)], {"Shaken"})
    assert game.to("Movement", 0, 2).states("Blues") == set()


def test_the_defender_chooses_whom_to_lose():
    blues = unit("Blues", models(7, Sv="3+"), models(1, CANNON, name="Gunner", Sv="3+"))
    game = (
        firing(GUN, bo=[blues]).do("shoot", "Reds", "Blues").say("defend", [6, 6], first="Blues/1")
    )
    assert game.game.wounds("Blues") == (*[1] * 7, 0)


@pytest.mark.rule("look-out-sergeant")
def test_a_screen_gives_cover_and_takes_the_hits_that_it_stops():
    game = firing(CANNON, bo=[unit("Blues"), mob(name="Grots")])
    game.do("shoot", "Reds", "Blues", between=["Grots"]).say("defend", [6, 6, 5, 2], screen="Grots")
    assert (game.needs("Save"), game.game.alive("Grots")) == ([("5+", 1), ("3+", 1)], 3)


@pytest.mark.rule("fall-back", "tactical-retreat")
def test_a_unit_that_breaks_falls_back_and_is_not_destroyed_if_it_leaves():
    game = firing(GUN, bo=[mob()]).do("shoot", "Reds", "Blues").say("defend", [6, 6, 4, 4, 5])
    assert (game.asked(queries.Move).inches, game.asked(queries.Move).toward) == (11, "own edge")
    assert game.say("fall back", stays=True).to("Movement", 0, 7).score == (0, 0)


@pytest.mark.rule("surrounded", "annihilation")
@pytest.mark.parametrize(("near", "at_once"), [(True, 1), (False, 0)])
def test_a_broken_unit_is_lost_if_an_enemy_is_near_and_counts_at_the_end_if_not(near, at_once):
    game = start().make("Blues", "Broken").to("Movement", 1, until="surrounded")
    assert game.say("surrounded", Blues=near).score == (at_once, 0)
    assert game.to("Movement", 0, 7).score == (1, 0)


def test_kill_points_follow_changes_by_hand():
    game = start().make("Blues", wounds=(0,) * 5)
    assert (game.score, game.make("Blues", wounds=(1, 0, 0, 0, 0)).score) == ((1, 0), (0, 0))


@pytest.mark.rule("one-shot")
def test_a_one_shot_weapon_is_kept_until_it_is_picked_and_is_then_gone():
    game = firing(GUN, "Rocket: 48 8 3 Heavy 1, One Shot")
    game.act(0, "shoot", "Reds", "Blues")
    assert game.field("weapons").default == ("Gun",)
    game.say("shoot", weapons=["Rocket"]).to("Shooting", 0, 2)
    assert [arm.name for arm in units.leader(game.game, "Reds").arms] == ["Gun"]


@pytest.mark.rule("bombardment")
@pytest.mark.parametrize(("kind", "fired"), [("turn", "Strike"), ("combat", "Gun")])
def test_a_bombardment_needs_a_halt_and_takes_every_action(kind, fired):
    game = start([unit("Reds", vehicle("Tank", GUN, "Strike: 72 4 - Heavy 1, Bombardment"))])
    game.do("move", "Reds", kind).to("Shooting").do("shoot", "Reds", "Blues")
    assert [
        h["pool"] for e in game.events if e.kind == "attack" for h in e.details["handfuls"]
    ] == [fired]


@pytest.mark.rule("divide-fire")
def test_dividing_fire_costs_one_action():
    big = "Big: 48 4 - Ordnance 1"
    tank = vehicle("Tank", GUN, big, "Spare: 24 4 - Assault 1", rules="Multi-targeting (2)")
    game = start([unit("Reds", tank)], [unit("Blues"), unit("Greens")]).to("Shooting")
    game.act(0, "divide_fire", "Reds")
    with pytest.raises(RefusedCommand, match="it has 3 Shooting actions"):
        game.answer(Spare="Blues")
    game.say("divide", Big="Greens").agree()
    assert [e.details["target"] for e in game.events if e.kind == "attack"] == ["Blues", "Greens"]


@pytest.mark.rule("blast", "scatter-dice", "barrage")
@pytest.mark.parametrize(("kind", "inches"), [("Blast", 4), ("Barrage", 6)])
def test_a_blast_that_misses_scatters_onto_whatever_is_there(kind, inches):
    game = firing(f"Shell: 48 4 - Heavy 1, {kind}", BS=2, more=[mob(8, "Pinks")])
    game.do("shoot", "Reds", "Blues", dice=[2, 9], distance="48")
    assert f"{inches}\" towards 9 o'clock" in game.prompt.text
    game.say("scatter", models=0, others=["Pinks"]).say("spill", [4, 4, 1], models=3)
    assert (game.game.alive("Blues"), game.game.alive("Pinks")) == (5, 6)


@pytest.mark.parametrize(
    ("line", "shape", "size"),
    [("Template 4 - Assault 1", "template", 8.25), ("36 4 - Heavy 1, Rail", "line", 36)],
)
def test_a_template_or_a_line_hits_every_model_that_it_touches(line, shape, size):
    game = firing(f"Jet: {line}").do("shoot", "Reds", "Blues", dice=[6], **{"under Jet": 3})
    marker = game.asked(queries.UnderMarker)
    assert (marker.shape, marker.size, game.needs("Wound")) == (shape, size, [("4+", 3)])


@pytest.mark.rule("defensive-fire", "overwatch")
def test_overwatch_fires_one_weapon_a_model_even_at_a_charge_and_causes_no_check():
    guards = models(1, "Flamer", "Other: 24 1 - Assault 1", rules="Overwatch, Multi-targeting (2)")
    game = start([mob(name="Reds")], [unit("Blues", guards)]).do(
        "assault", "Reds", "Blues", "charge"
    )
    game.say("defensive fire", [2, 6, 6])
    assert (game.game.alive("Reds"), game.needs("Morale check"), game.needs("Wound")) == (
        2,
        [],
        [("4+", 2)],
    )


@pytest.mark.rule("hull-breach")
def test_a_breach_lasts_from_turn_to_turn():
    game = firing(CANNON, bo=[truck()]).do("shoot", "Reds", "Truck", dice=[6, 6, 4])
    assert game.to("Shooting", 0, 2).states("Truck") == {"Immobilised"}
    game.do("shoot", "Reds", "Truck", dice=[6, 6, 4])
    assert (game.game.alive("Truck"), game.asked(queries.Wreck).models) == (0, 1)


@pytest.mark.rule("vehicle-explosion")
def test_an_explosion_is_a_critical_hit_for_each_one_rolled():
    game = firing(CANNON, bo=[truck(), unit("Blues")]).do(
        "shoot", "Reds", "Truck", dice=[6, 6, 6, 4]
    )
    game.say("explosion", near=["Blues"]).say("explosion models", [1, 2, 1], Blues=3)
    assert (game.asked(queries.ModelsNear).inches, game.game.alive("Blues")) == (4, 3)


@pytest.mark.rule("squadron")
def test_a_squadron_shares_a_stun_and_loses_its_vehicles_one_by_one():
    game = firing(CANNON, count=2, bo=[unit("Blues", vehicle(count=3))])
    game.do("shoot", "Reds", "Blues", dice=[6, 6, 6, 6, 5, 2, 1])
    assert (game.game.alive("Blues"), game.states("Blues"), game.score) == (2, {"Stunned"}, (0, 0))


@pytest.mark.rule("repair", "repair-action")
@pytest.mark.parametrize(("die", "left"), [(5, set()), (4, {"Immobilised"})])
def test_a_repair_takes_a_shooting_action_and_a_five(die, left):
    game = firing(GUN, rules="Repair", more=[truck()]).make("Truck", "Immobilised")
    assert game.do("repair", "Reds", "Truck", dice=[die]).states("Truck") == left
    assert game.refusal("shoot", "Reds")


@pytest.mark.rule("repair-action")
def test_an_undamaged_vehicle_is_bolstered():
    game = firing(GUN, rules="Repair", more=[truck()]).do("repair", "Reds", "Truck", dice=[5])
    assert units.leader(game.game, "Truck").multi_targeting == 2


def giant(rules=""):
    return unit("Giant", vehicle("Super-heavy Tank", GUN, rules=f"Structure Points (2), {rules}"))


@pytest.mark.rule("damage-control")
def test_damage_control_risks_a_structure_point_at_any_time():
    game = start(bo=[giant()]).make("Giant", "Stunned")
    assert game.do("damage_control", "Giant", dice=[3]).states("Giant") == {
        "Stunned",
        "Structure Points lost 1",
    }
    assert game.do("damage_control", "Giant", dice=[4]).states("Giant") == {
        "Structure Points lost 1"
    }


@pytest.mark.rule("void-shields")
@pytest.mark.parametrize(("kind", "left"), [("turn", set()), ("combat", {"Fields down 1"})])
def test_a_void_shield_can_be_raised_at_a_halt(kind, left):
    game = firing(CANNON, bo=[giant("Void Shields (2)")]).do("shoot", "Reds", "Giant", dice=[6, 6])
    game.to("Movement", 1).do("move", "Giant", kind).to("Movement", 0, 2, dice=[1, 5])
    assert game.states("Giant") == left


@pytest.mark.rule("titan-holo-fields")
@pytest.mark.parametrize(("kind", "saves"), [("turn", []), ("combat", [("4+", 1)])])
def test_holo_fields_save_only_on_the_move(kind, saves):
    game = start([giant("Titan Holo-fields")], [unit("Blues", models(1, CANNON))])
    game.do("move", "Giant", kind).to("Shooting", 1).do("shoot", "Blues", "Giant", dice=[6] * 4)
    assert (len(game.needs("Spot")), game.needs("Save")) == (1, saves)

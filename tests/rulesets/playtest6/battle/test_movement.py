"""Move actions, unit types, terrain, ramming and flyers."""

import pytest

from rules_engine.battle import queries
from rules_engine.rulesets.playtest6.battle import keys, units
from tests.rulesets.playtest6.battle.playing import (
    CANNON,
    GUN,
    start,
    truck,
    unit,
)
from tests.rulesets.playtest6.combat.making import models, vehicle


def reds(*weapons, count=1, **more):
    return [unit("Reds", models(count, *weapons or [GUN], **more))]


def tank(kind="Tank", *weapons, name="Reds", **more):
    return [unit(name, vehicle(kind, *weapons or [GUN], **more))]


@pytest.mark.parametrize(
    ("army", "inches", "flies", "charges", "flat_out"),
    [
        pytest.param(
            reds(type="Infantry"), 6, False, True, False, marks=pytest.mark.rule("infantry")
        ),
        pytest.param(
            reds(type="Beasts"), 7, False, True, False, marks=pytest.mark.rule("beasts-and-cavalry")
        ),
        pytest.param(
            reds(type="Jump Infantry"),
            9,
            True,
            True,
            False,
            marks=pytest.mark.rule("jump-infantry"),
        ),
        pytest.param(
            reds(type="Flying Infantry"),
            9,
            True,
            True,
            False,
            marks=pytest.mark.rule("flying-infantry"),
        ),
        pytest.param(
            reds(type="Jet Pack Infantry"),
            9,
            True,
            True,
            False,
            marks=pytest.mark.rule("jet-pack-infantry"),
        ),
        pytest.param(
            reds(type="Bikes"), 8, False, True, True, marks=pytest.mark.rule("bikes", "flat-out")
        ),
        pytest.param(
            reds(type="Jetbikes"), 10, True, True, True, marks=pytest.mark.rule("jetbikes")
        ),
        pytest.param(
            reds(type="Eldar Jetbikes"),
            10,
            True,
            True,
            True,
            marks=pytest.mark.rule("eldar-jetbikes"),
        ),
        pytest.param(
            reds(type="Gargantuan Creature"),
            9,
            False,
            True,
            False,
            marks=pytest.mark.rule("gargantuan-creature"),
        ),
        pytest.param(
            tank("Vehicle"), 6, False, False, False, marks=pytest.mark.rule("ground-vehicle")
        ),
        pytest.param(tank("Skimmer"), 8, True, False, False, marks=pytest.mark.rule("skimmer")),
        pytest.param(
            tank("Fast Skimmer"), 8, True, False, True, marks=pytest.mark.rule("fast-skimmer")
        ),
        pytest.param(tank("Walker", WS=4), 6, False, True, False, marks=pytest.mark.rule("walker")),
        pytest.param(tank("Artillery"), 3, False, True, False, marks=pytest.mark.rule("artillery")),
        pytest.param(reds(rules="Fleet"), 8, False, True, False, marks=pytest.mark.rule("fleet")),
        pytest.param(
            reds(rules="Moves as jetbike"), 10, True, True, True, marks=pytest.mark.rule("moves-as")
        ),
        pytest.param(
            tank("Walker", rules="Titan"),
            15,
            False,
            True,
            False,
            marks=pytest.mark.rule("titan", "agile"),
        ),
    ],
)
def test_a_unit_moves_as_its_type_does(army, inches, flies, charges, flat_out):
    game = start(army)
    assert (bool(game.offered("assault")), ("Reds", "flat out") in game.offered("move")) == (
        charges,
        flat_out,
    )
    move = game.do("move", "Reds", "combat").asked(queries.Move)
    assert (move.inches, move.gait.flies) == (inches, flies)


@pytest.mark.rule("monstrous-creature")
def test_a_monster_moves_and_fires_two_heavy_weapons():
    game = start(reds(CANNON, "Other: 48 5 5 Heavy 1", type="Monstrous Creature"))
    game.do("move", "Reds", "combat").to("Shooting").do("shoot", "Reds", "Blues").agree()
    assert (game.asked(queries.Move).inches, len(game.needs("Hit"))) == (6, 2)


@pytest.mark.rule("movement-phase", "combat-move")
def test_a_unit_makes_one_move_at_the_pace_of_its_slowest_model():
    game = start([unit("Reds", models(2, type="Beasts"), models(1, name="Handler"))])
    move = game.do("move", "Reds", "combat").asked(queries.Move)
    assert (move.inches, move.gait.gap, move.gait.climb) == (6, 1, 3)
    assert game.refusal("move", "run") == "It has moved this turn."


def test_all_the_rest_move_with_one_tap():
    game = start([unit("Reds"), unit("Pinks")]).do("move_the_rest")
    assert [game.game.get(keys.DID, name) for name in ("Reds", "Pinks")] == ["combat"] * 2


@pytest.mark.rule("run-cruise", "action-types")
def test_a_run_is_twice_as_far_avoids_difficult_terrain_and_bars_shooting():
    game = start([*reds(), unit("Pinks")]).do("move", "Reds", "run").to("Shooting")
    assert (game.asked(queries.Move).inches, game.asked(queries.Move).gait.barred) == (
        12,
        ("difficult",),
    )
    assert game.refusal("shoot", "Reds") == "It has run or cruised."


@pytest.mark.rule("moved-status", "turn")
@pytest.mark.parametrize(("kind", "need"), [("turn", "2+"), ("combat", "3+")])
def test_a_unit_that_moved_is_harder_to_hit_in_the_enemys_turn(kind, need):
    game = start(tank("Vehicle")).do("move", "Reds", kind).to("Shooting", 1)
    assert game.do("shoot", "Blues", "Reds").needs("Hit") == [(need, 5)]


@pytest.mark.rule("fast")
@pytest.mark.parametrize(("kind", "shots"), [("combat", 2), ("run", 1)])
def test_a_fast_unit_shoots_as_if_it_had_gone_slower(kind, shots):
    game = start(tank("Fast Vehicle", GUN, CANNON)).do("move", "Reds", kind).to("Shooting")
    assert len(game.do("shoot", "Reds", "Blues").agree().needs("Hit")) == shots


@pytest.mark.rule("lumbering", "slow-and-purposeful")
def test_the_slow_and_purposeful_cannot_run_but_fire_heavy_weapons_on_the_move():
    game = start(reds(CANNON, rules="Slow & Purposeful, Fleet"))
    assert game.refusal("move", "run") == "It is lumbering."
    game.do("move", "Reds", "combat").to("Shooting")
    assert (game.asked(queries.Move).inches, game.refusal("shoot", "Reds")) == (6, "")


@pytest.mark.parametrize(
    "army",
    [
        pytest.param(tank("Fortification"), marks=pytest.mark.rule("fortification")),
        pytest.param(tank(rules="Immobile"), marks=pytest.mark.rule("immobile")),
    ],
)
def test_what_is_immobile_never_moves(army):
    assert start(army).to("Movement", 0, 2).refusal("move", "combat") == "It is immobile."


@pytest.mark.rule("shaken", "broken", "stunned", "immobile-condition", "action-types")
@pytest.mark.parametrize(
    ("condition", "moves", "assaults", "weapons"),
    [("Shaken", 1, 1, 1), ("Broken", 1, 0, 1), ("Stunned", 0, 0, 0), ("Immobile", 0, 0, 2)],
)
def test_conditions_bar_their_kinds_of_action(condition, moves, assaults, weapons):
    game = start([*reds(GUN, CANNON, rules="Multi-targeting (1)"), unit("Pinks")]).make(
        "Reds", condition
    )
    assert (not game.refusal("move", "Reds"), not game.refusal("assault", "Reds")) == (
        moves,
        assaults,
    )
    if not game.to("Shooting").refusal("shoot", "Reds"):
        game.do("shoot", "Reds", "Blues").agree()
    assert len(game.needs("Hit")) == weapons


@pytest.mark.rule("charge", "engage", "bounding-leap-gallop")
@pytest.mark.parametrize(("kind", "inches", "clear"), [("charge", 14, 21), ("engage", 7, 0)])
def test_an_assault_that_falls_short_leaves_another_move(kind, inches, clear):
    game = start(reds(type="Cavalry")).do("assault", "Reds", "Blues", kind, reaches=False)
    reach = game.asked(queries.Reaches)
    assert (reach.inches, reach.clear_inches, game.locked("Reds")) == (inches, clear, ())
    assert (game.offered("assault"), game.refusal("move", "run")) == ([], "")


@pytest.mark.rule("rage")
def test_rage_forces_a_charge_or_else_a_run_at_the_nearest_enemy():
    game = start(reds(rules="Rage"))
    assert game.offered("move") == []
    game.onward().say("rage").say("assault", reaches=False)
    assert (game.asked(queries.Move).inches, game.asked(queries.Move).toward) == (12, "Blues")


@pytest.mark.rule("random-movement")
def test_random_movement_is_rolled_for_each_turn():
    game = start(reds(rules="Random Movement")).to("Movement", 0, 2, dice=[6, 5])
    assert game.do("move", "Reds", "run").asked(queries.Move).inches == 22


@pytest.mark.rule("teleport")
def test_a_teleport_passes_over_everything():
    move = start(reds(rules="Teleport (30)")).do("move", "Reds", "teleport").asked(queries.Move)
    assert (move.inches, move.gait.flies) == (30, True)


@pytest.mark.rule("dangerous-terrain", "skilled", "move-through-cover")
@pytest.mark.parametrize(("rules", "left"), [("", 2), ("Skilled", 3), ("Move Through Cover", 4)])
def test_each_six_in_dangerous_terrain_is_a_critical_hit(rules, left):
    game = start(reds(count=4, Sv="2+", rules=rules), danger=True).do("move", "Reds", "combat")
    game.onward().say("terrain", dangerous=["Reds"]).say("terrain models", [6, 6, 5, 6, 1], Reds=3)
    assert game.game.alive("Reds") == left


@pytest.mark.rule("airborne", "ignoring-terrain")
def test_the_airborne_run_over_difficult_terrain_and_take_no_tests():
    game = start(tank("Skimmer"), danger=True).do("move", "Reds", "run").onward()
    assert (game.asked(queries.Move).gait.barred, game.prompt) == ((), None)


@pytest.mark.rule("entangling")
def test_an_entangled_unit_cannot_run_and_tests_if_it_moves():
    game = start(reds("Net: 24 1 - Assault 1, Entangling")).to("Shooting")
    game.do("shoot", "Reds", "Blues", dice=[6]).to("Movement", 1)
    assert game.refusal("move", "run") == "It is entangled."
    game.do("move", "Blues", "combat").onward([6, 1, 1, 1, 1])
    assert (game.game.alive("Blues"), game.states("Blues")) == (4, set())


@pytest.mark.rule("smoke-launchers")
def test_smoke_gives_cover_once_in_place_of_shooting():
    game = start(
        [*tank(rules="Smoke Launchers"), unit("Pinks")], [unit("Blues", models(1, CANNON))]
    )
    assert game.do("smoke", "Reds").to("Shooting").refusal("shoot", "Reds")
    assert game.to("Shooting", 1).do("shoot", "Blues", "Reds", dice=[6, 6, 5]).needs("Save") == [
        ("5+", 1)
    ]
    assert game.to("Movement", 0, 2).states("Reds") == set()
    assert game.refusal("smoke") == "It has used its smoke."


@pytest.mark.rule("ram", "ramming", "tank-shock", "charge-by-chance")
def test_a_tank_runs_down_those_who_stand_and_they_may_then_charge_it():
    game = start(tank()).do("ram", "Reds", "Blues", "ram", dice=[3, 4])
    game.say("rammed", rammed="stand").say("collide", models=2).say("reaction").say(
        "charge by chance"
    )
    assert (game.game.alive("Blues"), game.locked("Blues")) == (3, ("Reds",))


@pytest.mark.rule("tank-shock")
def test_a_failed_tank_shock_shakes_a_unit_which_still_dodges():
    game = start(tank()).do("ram", "Reds", "Blues", "ram", dice=[4, 4]).say("rammed")
    assert (game.states("Blues"), game.game.alive("Blues")) == ({"Shaken"}, 5)


@pytest.mark.rule("collision")
def test_a_collision_favours_the_thicker_armour():
    game = start(tank(Front=14), tank(name="Blues", Side=11))
    game.do("ram", "Reds", "Blues", "ram", facing="Side").say("rammed", rammed="stand")
    assert game.needs("Damage") == [("D6-2", 1), ("D6-5", 1)]


@pytest.mark.rule("flyer", "supersonic", "supersonic-move", "incoming")
def test_a_supersonic_flyer_is_out_of_reach_and_hard_to_hit_until_it_is_marked():
    game = start(tank("Flyer"), [unit("Blues"), unit("Greens")]).do("fly", "Reds", False)
    assert "Only Jump" in game.to("Movement", 1).refusal("assault", "Reds")
    game.to("Shooting", 1).do("shoot", "Blues", "Reds")
    game.do("incoming", "Greens", "Reds").do("shoot", "Greens", "Reds")
    assert game.needs("Hit") == [("6+", 5), ("3+", 5)]
    assert game.to("Movement", 0, 2).states("Reds") == set()


@pytest.mark.rule("fighter-aircraft", "supersonic-move")
def test_a_fighter_only_flies_and_after_an_attack_run_strafes_only_its_mark():
    game = start(tank("Skimmer", rules="Fighter Aircraft"), [unit("Blues"), unit("Greens")])
    assert (game.offered("move"), units.leader(game.game, "Reds").multi_targeting) == ([], 4)
    game.do("fly", "Reds", True, strafed=["Greens"]).to("Shooting")
    assert game.offered("shoot") == [("Reds", "Greens")]


@pytest.mark.rule("flyer-crash", "gunship")
@pytest.mark.parametrize(("rules", "flyers", "riders"), [("Gunship", 0, 0), ("", 1, 5)])
def test_a_stunned_flyer_crashes_or_drops_its_passengers(rules, flyers, riders):
    ada = [truck("Jet", "Flyer", rules), unit("Reds")]
    game = start(ada, [unit("Blues", models(1, CANNON))], arrange={"carries Jet": "Reds"})
    game.do("fly", "Jet", False).to("Shooting", 1).do(
        "shoot", "Blues", "Jet", dice=[6, 6, 2]
    ).agree()
    assert (game.game.alive("Jet"), game.game.alive("Reds")) == (flyers, riders)
    assert game.place("Reds") == "table" or not riders


@pytest.mark.rule("bomb", "bombing-run", "inferno")
@pytest.mark.parametrize(("kind", "dice", "slide"), [("Blast", [6], 0), ("Inferno", [1, 2, 3], 6)])
def test_a_bomb_falls_on_side_armour_after_a_move(kind, dice, slide):
    game = start(tank("Skimmer", f"Bomb: - 6 4 Bomb 1, {kind}"), tank(name="Blues", Front=14))
    assert game.refusal("bomb") == "It must first move."
    game.do("move", "Reds", "run").do("bomb", "Reds", "Blues", dice=dice).agree()
    assert (game.asked(queries.UnderMarker).scatter, game.needs("Penetrate")) == (
        slide,
        [("4+", 1)],
    )


def test_a_fighter_cannot_stand_still():
    assert start(tank("Skimmer", rules="Fighter Aircraft")).to("Shooting").states("Reds") == {
        "Flying"
    }

"""Zones, objectives, bases, deployment, reserves and the stratagems that change the table."""

import math

import pytest
import shapely

from rules_engine.battle import queries as q
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.scene import scene
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.rulesets.playtest6.battle import keys as own_keys
from tests.battle.measuring.field import (
    before_the_game,
    box,
    field,
    near,
    pose,
    row,
    troops,
)
from tests.rulesets.playtest6.battle.playing import GUN, truck, unit
from tests.rulesets.playtest6.combat.making import vehicle

FAR = (troops("Blues"), (70, 2))


def deploying(*ada, until="deploy: set up", **more):
    return before_the_game(ada, [troops("Blues")], **more).agree(until)


def refusal(game, name, *places):
    return game.prompt.sketch({name: ["at", *map(pose, places)]})[name]["fault"]


def buying(key, sp, until, **more):
    """Bo, who has the top edge, has just bought it."""
    game = deploying(troops("Reds"), until="bid", **more)
    game.say("bid", bid=str(sp)).say("bid").say("first")
    game.say("stratagems", **({"once": [key]} if sp > 1 else {key: 1}))
    return game.agree(until)


def figures(game, name):
    [piece] = (each for each in scene(game.game)["pieces"] if each["id"] == name)
    return [
        (round(m["length"] * 25.4), round(m["width"] * 25.4), m["hull"]) for m in piece["models"]
    ]


@pytest.mark.rule("models-and-bases")
def test_a_model_has_the_usual_base_for_its_type():
    kinds = ("Infantry", "Bike", "Monstrous Creature")
    game = deploying(*(troops(kind, type=kind) for kind in kinds), truck(), until="sizes")
    assert [figures(game, name)[0] for name in (*kinds, "Truck")] == [
        (25, 25, False), (60, 35, False), (60, 60, False), (114, 76, True),
    ]  # fmt: skip


@pytest.mark.rule("models-and-bases")
def test_a_player_can_give_models_other_bases_and_they_then_take_up_that_room():
    game = deploying(troops("Reds", 2), truck(), until="sizes")
    with pytest.raises(RefusedCommand):
        game.answer(**{"Reds/0": '6" × 4" hull'})
    game.say("sizes", **{"Reds/0": "50 mm", "Truck/0": '6" × 4" hull'}).agree("deploy: set up")
    assert (figures(game, "Reds"), figures(game, "Truck")) == (
        [(50, 50, False)] * 2,
        [(152, 102, True)],
    )
    assert "stands on another model" in refusal(game, "Reds", (10, 40), (11.9, 40))
    assert refusal(game, "Reds", (10, 40), (12, 40)) == ""


@pytest.mark.rule("deploy-armies", "battlefield")
@pytest.mark.parametrize(("edge", "inside", "outside"), [("6", 36.5, 36.4), ("12", 11.5, 11.6)])
def test_an_army_deploys_wholly_over_twelve_inches_from_the_middle_line(edge, inside, outside):
    game = deploying(troops("Reds"), until="zone").say("zone", zone=edge).agree("deploy: set up")
    assert (game.prompt.player, refusal(game, "Reds", (5, inside))) == (0, "")
    assert "outside the area" in refusal(game, "Reds", (5, outside))
    game.answer(Reds=["at", pose((5, inside))])
    [(_, y)] = game.agree().at("Blues")
    assert (abs(y - 24) > 12.49, (y > 24) != (inside > 24)) == (True, True)


@pytest.mark.rule("deploy-armies")
@pytest.mark.parametrize("x", [3, 20, 69])
def test_a_vehicle_deploys_anywhere_along_the_zone(x):
    game = deploying(truck()).say("deploy: set up", Truck=["to", x, 42])
    assert game.at("Truck") == [(x, 42)]


@pytest.mark.rule("deploy-armies")
def test_deployed_units_keep_off_impassable_terrain_and_each_other_and_count_as_stationary():
    game = deploying(
        troops("Reds", 5), troops("Pinks", 5), terrain=(box("building", 30, 38, 40, 46),)
    )
    assert "impassable" in refusal(game, "Reds", *row(28, 40, 5))
    game.say("deploy: set up", Reds=["to", 35, 42], Pinks=["to", 35, 42]).agree()
    assert [len(game.at(name)) for name in ("Reds", "Pinks")] == [5, 5]
    assert not game.game.get(own_keys.MOVED, "Reds")


@pytest.mark.rule("scouts")
def test_scouts_then_move_twelve_inches():
    game = deploying(troops("Reds", rules="Scouts")).say(
        "deploy: set up", Reds=["at", pose((9, 37))]
    )
    assert (game.fault((9, 25)), 'may move 12"' in game.fault((9, 24.8))) == ("", True)


@pytest.mark.rule("seize-ground")
def test_objectives_go_twelve_inches_from_the_edges_and_each_other():
    game = deploying(troops("Reds"), until="objective: point")
    for point in ((2, 2), (20, 12), (50, 30)):
        game.say("objective: point", point=["to", *point])
    first, second, third = game.game.get(keys.OBJECTIVES)
    assert (first, math.dist(first, second), third) == ((12, 12), near(12.02, 0.03), (50, 30))


@pytest.mark.rule("seize-ground")
@pytest.mark.parametrize(
    ("at", "points"), [((39.45, 24), 1), ((39.55, 24), 0), ((38, 24, 0, 3), 0)]
)
def test_an_objective_is_held_from_within_three_inches(at, points):
    game = field([(troops("Reds"), at)], [FAR], box("ruin", 30, 20, 42, 30))
    assert game.to("Movement", 0, 2).score == (points, 0)


def storm(*ada, until):
    armies = ada, [troops("Blues")], [troops("Greens")]
    return before_the_game(*armies, dice=(6, 1, 1), mission="eye-of-the-storm").agree(until)


@pytest.mark.rule("entry-points", "eye-of-the-storm")
def test_entry_points_ring_the_centre_clockwise_and_cannot_be_stood_on():
    game = storm(troops("Reds"), until="deploy: set up")
    points = [shapely.Polygon(each.outline).centroid.coords[0] for each in game.terrain]
    assert points == [near((36, 42)), near((20.41, 15)), near((51.59, 15))]
    assert [each.owner for each in game.terrain] == [0, 1, 2]
    assert "impassable" in refusal(game, "Reds", (36, 41))
    assert (refusal(game, "Reds", (36, 35.75)), "outside" in refusal(game, "Reds", (36, 35.6))) == (
        "",
        True,
    )


@pytest.mark.rule("deploy-armies", "eye-of-the-storm")
def test_what_does_not_fit_in_the_zone_waits_in_reserve():
    game = storm(*(truck(f"Truck {n}") for n in range(9)), until="Movement")
    places = [game.place(f"Truck {n}") for n in range(9)]
    assert {"table", "reserve"} == set(places)
    assert all(math.dist(at, (36, 42)) < 6 for n in range(9) for at in game.at(f"Truck {n}"))


def arriving(piece, *terrain, way=None, bo=(FAR,), until="arrive: set up", **more):
    game = field(
        [(troops("Pinks"), (2, 30)), (piece,)], bo, *terrain, arrange={"reserve": ["Reds"]},
        ways={"way Reds": way} if way else None, **more,
    )  # fmt: skip
    return game.to("Movement", 0, 2, until=until, dice=[6])


@pytest.mark.rule("arriving-from-reserve", "outflanking")
@pytest.mark.parametrize(
    ("way", "inside", "outside"),
    [("edge", (30, 42.5), (30, 42.4)), ("outflank", (66.5, 20), (66.4, 20))],
)
def test_reserves_arrive_wholly_within_six_inches_of_their_edge(way, inside, outside):
    game = arriving(troops("Reds", rules="Outflanking"), way=way)
    assert (refusal(game, "Reds", inside), "outside" in refusal(game, "Reds", outside)) == (
        "",
        True,
    )


@pytest.mark.rule("arriving-from-reserve", "entry-points")
def test_a_model_too_long_for_the_area_need_only_be_at_the_edge():
    game = arriving(unit("Reds", vehicle("Super-heavy Tank", GUN)))
    assert refusal(game, "Reds", (30, 43.45, 270)) == ""
    assert "outside" in refusal(game, "Reds", (30, 42, 270))


@pytest.mark.rule("arriving-from-reserve")
def test_with_no_room_a_unit_stays_in_reserve():
    assert arriving(troops("Reds"), box("water", 0, 41.5, 72, 48)).place("Reds") == "reserve"


@pytest.mark.rule("entry-points")
def test_reserves_may_arrive_at_their_own_entry_point_and_are_then_stationary():
    pads = (
        box("landing pad", x - 4, 20, x + 4, 28, traits=("multi-level", "entry point"), owner=owner)
        for owner, x in enumerate((30, 50))
    )
    game = arriving(
        troops("Reds"), *pads, had={(own_keys.BOUGHT, 0): (("skyshield-landing-pad", ()),)}
    )
    assert [
        bool(refusal(game, "Reds", at)) for at in ((35.4, 24), (35.6, 24), (50, 24), (30, 24, 0, 3))
    ] == [False, True, True, False]
    game.answer(Reds=["at", pose((35.4, 24))])
    assert not game.game.get(own_keys.MOVED, "Reds")
    assert ("Reds", "run") in game.offered("move")


def dropping(*terrain, count=1):
    enemy = [(troops("Blues", 1, "- 4 - Combat"), (50, 24))]
    reds = troops("Reds", count, rules="Deep Strike")
    return arriving(reds, *terrain, way="deep strike", bo=enemy, until="deep strike: set up")


@pytest.mark.rule("deep-strike")
@pytest.mark.parametrize(("x", "lands"), [(31, (31, 24)), (31.1, (31.1, 29))])
def test_a_deep_strike_scatters_only_within_eighteen_inches_of_an_enemy(x, lands):
    game = dropping().say("deep strike: set up", [1, 2, 3, 6], Reds=["at", pose((x, 24))])
    assert (game.at("Reds"), game.states("Reds")) == ([lands], set())


@pytest.mark.rule("deep-strike")
def test_a_scatter_into_an_obstacle_is_cut_short_and_stuns():
    game = dropping(box("rocks", 35, 27, 45, 35), count=4)
    game.say("deep strike: set up", [1, 2, 3, 6], Reds=["to", 40, 24])
    assert (len(game.at("Reds")), game.states("Reds")) == (4, {"Stunned"})
    assert max(y for _, y in game.at("Reds")) == near(26.45, 0.1)


@pytest.mark.rule("deep-strike", "multi-level-terrain")
def test_a_deep_strike_into_a_ruin_lands_on_the_top_floor_and_tests():
    game = dropping(box("ruin", 10, 20, 20, 30, levels=2)).say(
        "deep strike: set up", Reds=["to", 15, 25]
    )
    assert (game.poses("Reds")[0][3], game.thrown("Dangerous terrain")) == (6, 1)


@pytest.mark.rule("massive-attack")
def test_a_unit_acts_in_a_sector_that_its_leader_is_at_least_partly_in():
    ada = [(troops(name), (x, 40)) for name, x in (("Reds", 16.7), ("Pinks", 17.8), ("Greys", 30))]
    assert field(ada, [FAR]).hint(q.InSector(2, 4, ("Reds", "Pinks", "Greys"))) == (
        "Pinks",
        "Greys",
    )


@pytest.mark.rule("defensive-line")
def test_a_defensive_line_is_three_barricades_clear_of_other_terrain():
    wood = box("wood", 10, 5, 20, 15)
    game = buying("defensive-line", 1, "defensive-line: terrain", terrain=(wood,))
    for point in ((40, 8), (40, 8), (19, 10)):
        game.say("defensive-line: terrain", piece=["to", *point])
    shapes = [shapely.Polygon(each.outline) for each in game.terrain]
    assert shapes[1].bounds == (36.5, 7.5, 43.5, 8.5)
    assert shapely.union_all(shapes).area == near(100 + 3 * 7)


@pytest.mark.rule("urban-warfare")
@pytest.mark.parametrize(("width", "ruins"), [(72, 1), (96, 2)])
def test_urban_warfare_gives_a_ruin_for_each_48_inches_of_this_table(width, ruins):
    game = buying("urban-warfare", 3, "sizes", size=(width, 48))
    assert [each.kind for each in game.terrain] == ["ruin"] * ruins


@pytest.mark.rule("skyshield-landing-pad")
def test_a_landing_pad_has_its_centre_in_the_buyers_zone():
    game = buying("skyshield-landing-pad", 4, "skyshield-landing-pad: terrain")
    game.answer(piece=["to", 60, 14])
    assert shapely.Polygon(game.terrain[0].outline).bounds == near((52, 3.5, 68, 19.5), 0.6)


@pytest.mark.rule("minefield")
def test_a_minefield_makes_a_whole_piece_of_rough_terrain_dangerous():
    game = buying(
        "minefield",
        2,
        "minefield",
        terrain=(box("rocks", 2, 20, 6, 24), box("wood", 60, 20, 68, 28)),
    )
    assert [value for value, _ in game.field("features").choices] == ["1"]
    assert {"dangerous", "mined"} < set(game.agree().terrain[1].traits)


@pytest.mark.rule("preliminary-bombardment")
def test_a_bombardment_turns_what_it_lands_on_into_a_crater():
    game = buying(
        "preliminary-bombardment", 3, "aim: point", terrain=(box("ruin", 50, 10, 62, 22),)
    )
    game.say("aim: point", [1, 1, 2, 3, 3], point=["to", 50, 16])
    [crater] = game.terrain
    assert (crater.kind, shapely.Polygon(crater.outline).bounds) == ("crater", (52, 12, 60, 20))


def test_a_rule_that_the_engine_does_not_know_is_listed_as_not_applied():
    game = deploying(troops("Reds", rules="Burrowing Dance")).agree()
    assert "Not applied to Reds: Burrowing Dance." in game.log

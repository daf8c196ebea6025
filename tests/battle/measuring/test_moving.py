"""Moves on the measuring table: distance, obstacles, coherency, terrain and levels."""

from dataclasses import replace

import pytest

from rules_engine.battle import queries as q
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.rulesets.playtest6.battle import keys as own_keys
from tests.battle.measuring.field import (
    box,
    column,
    field,
    near,
    row,
    troops,
)
from tests.rulesets.playtest6.battle.playing import GUN, truck, unit
from tests.rulesets.playtest6.combat.making import models, vehicle

FAR = (troops("Blues"), (70, 2))
RUIN = box("ruin", 20, 20, 30, 30, levels=2, height=8)


def lone(*terrain, at=(10, 24), bo=(FAR,), friends=(), **more):
    return field([(troops("Reds", **more), at), *friends], bo, *terrain)


def driving(*terrain, at=(10, 24), **more):
    return field([(truck("Reds", **more), at)], [FAR], *terrain)


@pytest.mark.rule("measuring")
def test_a_move_is_measured_flat_and_may_be_tried_out_first():
    game = lone().moving()
    assert game.fault((14.2, 28.2)) == ""
    assert 'would move 6.1"' in game.fault((14.3, 28.3))
    assert game.prompt.sketch({"move": ["at", [13, 28, 0, 0]]})["move"]["lengths"] == [5]
    assert not game.step.rolled


@pytest.mark.rule("measuring")
@pytest.mark.parametrize(("there", "inches"), [((35, 24, 0, 0), 9.1), ((30, 24, 0, 3), 5.1)])
def test_other_distances_run_from_base_to_base_with_height(there, inches):
    """10 less a base is 9.02; 5 less a base, and 3 up, is 5.01. They are rounded up."""
    game = lone(box("ruin", 20, 20, 32, 30), at=(25, 24), bo=[(troops("Blues"), there)])
    assert game.hint(q.Distance("Reds", "Blues", ())) == inches


@pytest.mark.rule("measuring", "models-and-bases")
def test_a_vehicle_without_a_base_is_measured_from_its_hull():
    """The hull reaches 2.25" ahead and 1.5" aside."""
    ahead, beside = (troops("Blues"), (20, 24)), (troops("Greens"), (10, 34))
    game = field([(truck("Reds"), (10, 24))], [ahead, beside])
    assert [game.hint(q.Distance("Reds", u, ())) for u in ("Blues", "Greens")] == [7.3, 8.1]


@pytest.mark.rule("movement-limits")
def test_a_unit_moves_at_the_pace_of_its_slowest_model():
    mixed = unit("Reds", models(1, GUN, type="Jump Infantry"), models(1, GUN, name="Slow"))
    game = field([(mixed, (10, 24), (10, 25.5))], [FAR]).moving()
    assert game.fault((16, 24), (16, 25.5)) == ""
    assert 'may move 6"' in game.fault((17, 24), (16, 25.5))


@pytest.mark.rule("movement-limits")
def test_a_model_keeps_an_inch_from_the_enemy_all_the_way():
    """Round a disc of radius 1.98 between points 2.9 from its centre is 7.2", not 5.8"."""
    game = lone(bo=[(troops("Blues"), (12.9, 24))]).moving()
    assert game.fault((10.9, 24)) == ""
    assert 'within 1" of an enemy' in game.fault((11, 24))
    assert game.fault((15.8, 24)) != ""
    game = lone(bo=[(troops("Blues"), (12.9, 24))]).moving(kind="run")
    assert game.prompt.sketch({"move": ["at", [15.8, 24, 0, 0]]})["move"]["lengths"] == [
        near(7.22, 0.12)
    ]


@pytest.mark.rule("movement-limits")
@pytest.mark.parametrize(("step", "passes"), [(2.1, True), (1.8, False)])
def test_a_gap_between_friends_must_be_as_wide_as_the_base(step, passes):
    wall = (troops("Pinks", 10), *column(13, 24 - 4.5 * step, 10, step))
    assert (lone(friends=[wall]).moving().fault((15.5, 24)) == "") == passes


@pytest.mark.rule("movement-limits")
def test_a_model_passes_through_its_own_unit_but_cannot_stop_on_it():
    game = field([(troops("Reds", 2), (10, 24), (13, 24))], [FAR]).moving()
    assert game.fault((15.9, 24), (13, 24)) == ""
    assert "stands on another model" in game.fault((13.5, 24), (13, 24))


@pytest.mark.rule("battlefield")
def test_the_table_edge_stops_a_move():
    game = lone(at=(3, 24)).moving()
    assert (game.fault((0.5, 24)), "off the table" in game.fault((0.4, 24))) == ("", True)
    with pytest.raises(RefusedCommand, match="cannot leave"):
        game.answer(move=["leave"])


@pytest.mark.rule("unit-coherency")
def test_a_unit_must_end_as_one_chain_with_gaps_of_two_inches():
    game = field([(troops("Reds", 4), *row(10, 24, 4))], [FAR]).moving()
    assert game.fault(*row(8, 24, 4, 2.98)) == ""
    assert 'more than 2"' in game.fault(*row(8, 24, 4, 3))
    assert 'more than 2"' in game.fault((8, 24), (9, 24), (15, 24), (16, 24))


@pytest.mark.rule("unit-coherency")
def test_a_squadron_keeps_within_four_inches():
    game = field([(unit("Reds", vehicle("Vehicle", GUN, count=2)), (10, 20), (10, 24))], [FAR])
    assert game.moving().fault((10, 20), (10, 27)) == ""
    assert 'more than 4"' in game.fault((10, 20), (10, 27.1))


@pytest.mark.rule("restore-formation")
def test_stragglers_rejoin_the_leader_by_the_shortest_way_and_have_not_moved():
    squad = unit("Reds", models(2, GUN), models(1, GUN, name="Sergeant", Ld=9))
    game = field([(squad, (20, 24), (16, 24), (10, 24))], [FAR]).to("Movement", 0, 2)
    assert [x for x, _ in game.at("Reds")] == [near(15.97, 0.5), near(12.98, 0.25), 10]
    assert not game.game.get(own_keys.MOVED, "Reds")
    assert ("Reds", "combat") in game.offered("move")


@pytest.mark.rule("terrain-footprint")
@pytest.mark.parametrize(("x", "within"), [(19.52, True), (19.4, False)])
def test_a_model_is_in_terrain_as_soon_as_its_base_touches_it(x, within):
    game = lone(box("wood", 20, 20, 30, 30), at=(x, 24))
    assert game.hint(q.InTerrain("Reds")) == within
    assert bool(game.refusal("move", "Reds", "run")) == within


@pytest.mark.rule("terrain-footprint", "impassable-terrain")
def test_touching_impassable_terrain_is_not_being_in_terrain():
    assert not lone(box("rocks", 20, 20, 30, 30), at=(19.5, 24)).hint(q.InTerrain("Reds"))


@pytest.mark.rule("difficult-terrain")
def test_difficult_terrain_costs_no_distance_but_a_run_must_go_round():
    wall = box("wall", 12, 12, 13, 36)
    assert lone(wall).moving().fault((16, 24)) == ""
    game = lone(wall).moving(kind="run")
    assert "no way there" in game.fault((16, 24))
    assert "in difficult terrain" in game.fault((11.6, 24))
    assert game.fault((11.4, 35)) == ""
    assert lone(wall, rules="Move Through Cover").moving(kind="run").fault((22, 24)) == ""


@pytest.mark.rule("difficult-terrain")
@pytest.mark.parametrize(
    ("terrain", "reaches"), [([], True), ([box("wall", 20, 0, 21, 48)], False)]
)
def test_difficult_terrain_denies_the_gallop(terrain, reaches):
    game = lone(*terrain, bo=[(troops("Blues"), (30, 24))], type="Cavalry")
    assert bool(game.do("assault", "Reds", "Blues", "charge").locked("Reds")) == reaches


@pytest.mark.rule("impassable-terrain")
def test_impassable_terrain_is_walked_round():
    """Past a 2" block: 2 × 2.18 to its corners, 2 along it and 2 × 0.34 round them."""
    game = lone(box("building", 12, 23, 14, 25)).moving(kind="run")
    assert "in impassable terrain" in game.fault((11.6, 24))
    assert game.prompt.sketch({"move": ["at", [16, 24, 0, 0]]})["move"]["lengths"] == [near(7.04)]


@pytest.mark.rule("jump", "impassable-terrain")
def test_jump_troops_clear_models_and_buildings_and_may_land_on_a_roof():
    house, guard = box("building", 12, 10, 16, 38), (troops("Blues"), (11, 27))
    game = lone(house, bo=[guard], type="Jump Infantry").moving()
    assert [game.fault(end) for end in ((19, 24), (14, 24, 0, 4), (11, 32))] == [""] * 3
    assert "in impassable terrain" in game.fault((14, 24))
    assert "no floor" in lone(box("rocks", 12, 10, 16, 38), type="Jump Infantry").moving().fault(
        (14, 24, 0, 3)
    )
    assert lone(house).moving().fault((12.6, 24, 0, 4)) != ""


@pytest.mark.rule("jump")
@pytest.mark.parametrize(
    ("kind", "x", "tests"),
    [("Infantry", 16, 1), ("Jump Infantry", 16, 0), ("Jump Infantry", 13, 1), ("Jet Pack", 13, 0)],
)
def test_jump_troops_meet_only_the_terrain_that_they_land_in(kind, x, tests):
    game = lone(box("wire", 12, 10, 14, 38), type=kind).move("Reds", (x, 24)).onward()
    assert game.thrown("Dangerous terrain") == tests


@pytest.mark.rule("climb")
def test_a_climb_costs_three_inches_once_however_high():
    game = lone(RUIN, at=(21, 24)).moving()
    assert [game.fault(end) for end in ((24, 24, 0, 3), (24, 24, 0, 6), (27, 24))] == [""] * 3
    assert 'may move 3"' in game.fault((24.2, 24, 0, 3))


@pytest.mark.rule("climb", "jump")
def test_jump_troops_climb_for_nothing_and_vehicles_not_at_all():
    assert lone(RUIN, at=(15, 24), type="Jump Infantry").moving().fault((24, 24, 0, 6)) == ""
    assert "cannot climb" in driving(RUIN, at=(25, 24), kind="Walker").moving().fault(
        (25, 24, 0, 3)
    )


@pytest.mark.rule("climb", "consolidation-move")
def test_a_consolidation_climbs_freely_ignores_terrain_and_leaves_the_unit_stationary():
    game = lone(replace(RUIN, traits=(*RUIN.traits, "dangerous")), at=(19, 24), rules="Draw Back")
    game.phase("Consolidation").act(0, "draw_back", "Reds", dice=[2, 2])
    assert 'may move 4"' in game.fault((23.2, 24, 0, 3))
    game.say("draw back: move", move=["at", [23, 24, 0, 3]]).onward()
    assert (game.poses("Reds"), game.thrown("Dangerous terrain")) == ([(23, 24, 0, 3)], 0)
    assert not game.game.get(own_keys.MOVED, "Reds")


@pytest.mark.rule("consolidation-move")
def test_a_consolidation_cannot_lock_an_enemy_or_leave_the_table():
    game = lone(at=(2, 24), bo=[(troops("Blues"), (6, 24))], rules="Draw Back")
    game.phase("Consolidation").act(0, "draw_back", "Reds", dice=[6, 6])
    assert 'within 1" of an enemy' in game.fault((5, 24))
    game.answer(move=["to", 0, 24])
    assert (game.place("Reds"), game.at("Reds")[0][0]) == ("table", near(0.7, 0.3))


@pytest.mark.rule("multi-level-terrain", "unit-coherency")
def test_models_one_above_the_other_are_two_inches_apart():
    above = (troops("Blues"), (28, 28, 0, 3))
    game = field(
        [(troops("Reds", 2), (25, 24), (26.5, 24)), (troops("Pinks"), (28, 28))], [above], RUIN
    )
    assert game.hint(q.Distance("Pinks", "Blues", ())) == 2
    assert game.moving().fault((25, 24), (25.5, 24, 0, 3)) == ""
    assert 'more than 2"' in game.fault((25, 24), (26.5, 24, 0, 3))
    assert 'more than 2"' in game.fault((25, 24), (25, 24, 0, 6))


@pytest.mark.rule("dangerous-terrain")
def test_only_the_models_that_met_dangerous_terrain_test_and_mines_are_harsher():
    mines = box("crater", 12, 20, 13, 22, traits=("difficult", "mined", "dangerous"))
    game = field(
        [(troops("Reds", 3), *column(10, 21, 3, 2.5))], [FAR], mines, box("wire", 12, 23, 13, 24)
    )
    game.move("Reds", *column(16, 21, 3, 2.5)).onward([2, 2])
    assert (game.needs("Dangerous terrain"), game.game.alive("Reds")) == (
        [("3+", 1), ("5 or less", 1)],
        2,
    )


WIRES = (box("wire", 13, 10, 13.5, 38), box("wire", 15, 10, 15.5, 38))


@pytest.mark.rule("dangerous-terrain")
def test_a_vehicle_tests_for_each_piece_and_drives_on_if_it_is_only_shaken():
    game = driving(*WIRES).move("Reds", (16, 24), dice=[6, 1, 5]).onward()
    assert (game.thrown("Dangerous terrain"), game.states("Reds")) == (2, {"Shaken"})
    assert game.at("Reds") == [(16, 24)]


@pytest.mark.rule("dangerous-terrain")
def test_a_vehicle_stops_where_terrain_immobilises_it():
    """Its nose, 2.25" ahead of its centre, meets the second wire at x = 15."""
    game = driving(*WIRES).move("Reds", (16, 24), dice=[5, 6, 4])
    assert (game.states("Reds"), game.at("Reds")) == ({"Immobilised"}, [(near(12.75, 0.26), 24)])


@pytest.mark.rule("fall-back", "tactical-retreat")
@pytest.mark.parametrize(("y", "place"), [(30, "table"), (41, "gone")])
def test_a_broken_unit_falls_back_towards_its_own_edge_and_may_leave_by_it(y, place):
    game = field([(troops("Reds", 2), *row(30, y, 2))], [(troops("Blues"), (30, 20))])
    game.to("Shooting", 1).shoot(6, 6, 6, 6, 2, name="Blues", target="Reds")
    assert game.place("Reds") == place
    assert [y for _, y in game.at("Reds")] == [near(38)] * (place == "table")

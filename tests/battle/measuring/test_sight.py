"""Sight, range, cover and arcs on the measuring table. Troopers are 1.3" tall."""

from dataclasses import replace

import pytest

from rules_engine.battle import queries as q
from rules_engine.rulesets.playtest6.battle import keys as own_keys
from tests.battle.measuring.field import (
    box,
    column,
    field,
    troops,
)
from tests.rulesets.playtest6.battle.playing import GUN, truck, unit
from tests.rulesets.playtest6.combat.making import models, vehicle


def facing_off(*terrain, reds=None, at=((10, 24),), blues=None, there=((30, 24),), more=()):
    reds, blues = reds or troops("Reds", len(at)), blues or troops("Blues", len(there))
    return field([(reds, *at)], [(blues, *there), *more], *terrain).phase("Shooting")


def cover(game):
    return game.hint(q.Cover("Reds", "Blues", (6, 5, 4)))


@pytest.mark.rule("line-of-sight", "impassable-terrain")
@pytest.mark.parametrize(
    ("piece", "refusal"),
    [
        (box("building", 18, 20, 22, 28), "It is out of sight."),
        (box("building", 18, 24.1, 22, 28), ""),
        (box("water", 18, 20, 22, 28), ""),
        (box("wall", 19, 20, 20, 28), ""),
        (box("wall", 19, 20, 20, 28, height=1.4), "It is out of sight."),
    ],
)
def test_a_target_can_be_chosen_if_any_part_of_it_can_be_seen(piece, refusal):
    assert facing_off(piece).refusal("shoot", "Reds", "Blues") == refusal


@pytest.mark.rule("line-of-sight")
def test_a_model_high_up_sees_over_what_hides_the_ground():
    """From 4.3" up, the line to the head is 2.5" up where it clears the 2" wall."""
    terrain = box("ruin", 8, 22, 12, 26), box("wall", 21, 20, 22, 28, height=2)
    seen = [facing_off(*terrain, at=[(10, 24, 0, z)]).hint(q.Sees("Reds", "Blues")) for z in (0, 3)]
    assert seen == [False, True]


@pytest.mark.rule("line-of-sight", "models-and-bases")
@pytest.mark.parametrize(
    ("kind", "sees"), [("Vehicle", False), ("Walker", True), ("Skimmer", True)]
)
def test_only_a_model_without_a_base_blocks_sight(kind, sees):
    assert facing_off(more=[(truck(kind=kind), (20, 24))]).hint(q.Sees("Reds", "Blues")) == sees


@pytest.mark.rule("dense-terrain")
@pytest.mark.parametrize(
    ("left", "right", "sees"), [(15, 25, False), (15, 29.6, True), (10.4, 25, True)]
)
def test_dense_terrain_blocks_sight_unless_one_of_the_two_is_in_it(left, right, sees):
    game = facing_off(box("wood", left, 18, right, 30))
    assert (game.hint(q.Sees("Reds", "Blues")), game.hint(q.Sees("Blues", "Reds"))) == (sees, sees)


@pytest.mark.rule("dense-terrain")
def test_being_in_one_wood_does_not_help_with_another_and_the_tall_see_over():
    woods = box("wood", 8, 18, 14, 30), box("wood", 18, 18, 22, 30)
    assert not facing_off(*woods).hint(q.Sees("Reds", "Blues"))
    giant = troops("Reds", type="Gargantuan Creature", W=4)
    assert facing_off(box("wood", 14, 18, 15, 30), reds=giant).hint(q.Sees("Reds", "Blues"))


@pytest.mark.rule("terrain-presets", "determining-cover")
@pytest.mark.parametrize(
    ("kind", "save", "traits"),
    [
        ("wood", 5, {"difficult", "dense"}),
        ("ruin", 5, {"difficult", "dense", "multi-level"}),
        ("barricade", 5, {"difficult"}),
        ("wall", 5, {"difficult"}),
        ("crater", 5, {"difficult"}),
        ("wire", 6, {"difficult", "dangerous"}),
        ("hedge", 6, {"difficult"}),
        ("grass", 6, set()),
    ],
)
def test_each_kind_of_terrain_gives_its_cover_to_a_model_just_behind_it(kind, save, traits):
    game = facing_off(box(kind, 28.6, 20, 29.6, 28)).shoot(6, 6)
    assert (game.needs("Save"), set(game.terrain[0].traits)) == ([(f"{save}+", 1)], traits)


@pytest.mark.rule("terrain-presets")
def test_a_corner_of_a_building_gives_cover_and_a_map_may_set_another_save():
    assert cover(facing_off(box("building", 27, 24.1, 29, 28))) == 5
    assert cover(facing_off(box("building", 27, 24.1, 29, 28, cover=3))) == 3


@pytest.mark.rule("determining-cover", "terrain-footprint")
@pytest.mark.parametrize("piece", [box("wall", 10.4, 20, 11, 28), box("wood", 30.4, 20, 36, 28)])
def test_terrain_that_hides_no_part_of_the_target_gives_no_cover(piece):
    assert cover(facing_off(piece)) == 0


@pytest.mark.rule("determining-cover")
@pytest.mark.parametrize(
    ("kind", "bottom", "save"), [("wall", 22.5, 0), ("wall", 24.1, 5), ("building", 24.1, 4)]
)
def test_a_unit_has_the_cover_that_half_of_it_has_and_the_unseen_count_as_4(kind, bottom, save):
    assert cover(facing_off(box(kind, 28, 18, 29, bottom), there=column(30, 21, 4, 2))) == save


@pytest.mark.rule("determining-cover")
@pytest.mark.parametrize(("at", "save"), [([(26, 24), (28, 22)], 0), ([(28, 22), (26, 24)], 5)])
def test_cover_is_judged_from_the_leader_alone(at, save):
    reds = unit("Reds", models(1, GUN), models(1, GUN, name="Sergeant", Ld=9))
    assert cover(facing_off(box("wall", 28, 23.6, 28.5, 26), reds=reds, at=at)) == save


@pytest.mark.rule("determining-cover")
@pytest.mark.parametrize(
    ("kind", "height", "save"), [("Vehicle", 0.6, 5), ("Tank", 0.6, 0), ("Tank", 1.2, 5)]
)
def test_a_massive_model_must_be_half_hidden(kind, height, save):
    wall = box("wall", 26.5, 18, 27.5, 30, height=height)
    assert cover(facing_off(wall, blues=truck("Blues", kind))) == save


@pytest.mark.rule("determining-cover", "look-out-sergeant")
def test_a_hull_gives_cover_and_models_on_bases_only_intervene():
    assert cover(facing_off(more=[(truck(), (26, 25.6))])) == 5
    game = facing_off(more=[(troops("Grots"), (26, 24)), (troops("Greys"), (26, 27))])
    assert (cover(game), game.hint(q.Between("Reds", "Blues", ("Grots", "Greys")))) == (
        0,
        ("Grots",),
    )


@pytest.mark.rule("measuring")
def test_range_is_measured_only_once_the_target_is_declared_and_a_short_shot_is_spent():
    game = facing_off(there=[(35.1, 24)])
    assert game.refusal("shoot", "Reds", "Blues") == ""
    game.act(0, "shoot", "Reds", "Blues")
    assert (game.step.rolled, "out of range" in game.prompt.text) == (True, True)
    assert (game.agree().needs("Hit"), game.refusal("shoot", "Reds")) == (
        [],
        "It has shot this turn.",
    )


@pytest.mark.rule("measuring", "line-of-sight")
def test_each_model_needs_its_own_sight_and_range():
    """The first is 24.5" off, and the last is behind the rocks."""
    game = facing_off(box("rocks", 9, 26, 11, 29), at=[(4.5, 24), (7, 24), (8, 25), (8, 27.5)])
    assert game.shoot().thrown("Hit") == 2


@pytest.mark.rule("measuring")
def test_range_is_to_the_nearest_model_in_sight():
    game = facing_off(box("rocks", 31, 22, 33, 25), there=[(34, 24), (35.5, 26.5)])
    assert game.shoot().thrown("Hit") == 0


@pytest.mark.rule("measuring")
def test_rapid_fire_goes_by_each_model_and_point_blank_by_the_leader():
    """A jinking bike has Evasion 4, or 3 if the leader is within 12": BS 4 needs 4+ or 3+."""
    rifle = "Rifle: 24 4 - Rapid Fire 1"
    reds = unit("Reds", models(1, rifle), models(1, rifle, name="Sergeant", Ld=9))
    for at, need in (([(17, 24), (15, 24)], "4+"), ([(15, 24), (17, 24)], "3+")):
        bike = (troops("Blues", type="Bike"), (30, 24))
        game = field([(reds, *at)], [bike], had={(own_keys.MOVED, "Blues"): True}).shoot()
        assert game.needs("Hit") == [(need, 3)]


@pytest.mark.rule("indirect")
@pytest.mark.parametrize(
    ("piece", "saves"),
    [(box("building", 18, 20, 22, 28), []), (box("crater", 30.4, 20, 34, 28), [("5+", 1)])],
)
def test_indirect_fire_leaves_only_the_cover_that_a_unit_stands_in(piece, saves):
    game = facing_off(piece, reds=troops("Reds", 1, f"{GUN}, Indirect")).shoot(6, 6)
    assert (game.thrown("Wound"), game.needs("Save")) == (1, saves)


def armed(*mounts, kind="Tank"):
    tank = unit(
        "Reds",
        vehicle(kind, GUN, rules="Multi-targeting (3)"),
        mounts={f"{len(mounts)} Gun": mounts},
    )
    [group] = tank.side.models
    group = replace(group, weapons=(replace(group.weapons[0], count=len(mounts)),))
    return replace(tank, side=replace(tank.side, models=(group,)))


@pytest.mark.rule("vehicle-weapon-arcs")
@pytest.mark.parametrize(
    ("mounts", "there", "shots"),
    [
        (["turret"], (10, 24), 1),
        (["pintle"], (10, 24), 1),
        (["hull"], (42.25, 28), 1),
        (["hull"], (42.25, 29), 0),
        (["sponson", "sponson"], (45, 24), 2),
        (["sponson", "sponson"], (25, 35), 1),
        (["hull", "sponson", "sponson"], (45, 24), 3),
        (["hull", "sponson", "sponson"], (30, 10), 1),
    ],
)
def test_a_weapon_fires_only_within_the_arc_of_its_mount(mounts, there, shots):
    """Ten inches from the nose, a 45° arc reaches 4.1" aside, and a base adds half an inch."""
    game = facing_off(reds=armed(*mounts), at=[(30, 24)], there=[there])
    if shots:
        assert game.shoot().thrown("Hit") == shots
    else:
        assert game.refusal("shoot", "Reds", "Blues") == "No weapon can bear on it."


@pytest.mark.rule("vehicle-weapon-arcs")
def test_sight_is_from_the_mount_and_range_from_the_hull():
    rocks = box("rocks", 14, 20, 15, 24.6)
    assert facing_off(rocks, reds=armed("turret")).refusal("shoot", "Reds", "Blues")
    assert facing_off(rocks, reds=armed("sponson", "sponson")).shoot().thrown("Hit") == 1
    assert facing_off(reds=armed("turret"), there=[(36.7, 24)]).shoot().thrown("Hit") == 1


@pytest.mark.rule("vehicle-facing")
@pytest.mark.parametrize(
    ("kind", "at", "need"),
    [
        ("Vehicle", (40, 30.5), "4+"),
        ("Vehicle", (40, 31), "3+"),
        ("Vehicle", (20, 30.5), "2+"),
        ("Walker", (40, 33.5), "4+"),
        ("Walker", (40, 34.5), "3+"),
    ],
)
def test_facings_follow_the_diagonals_of_a_hull_or_right_angles_on_a_base(kind, at, need):
    """The diagonal of a 4.5" × 3" hull is 6.67" aside at 10". Strength 8 glances 12 on a 4."""
    blues = unit("Blues", vehicle(kind, GUN, Front=12, Side=11, Rear=10))
    game = facing_off(reds=troops("Reds", 1, "Gun: 24 8 - Assault 1"), at=[at], blues=blues).shoot(
        6
    )
    assert game.needs("Penetrate")[0][0].startswith(need)


@pytest.mark.rule("vehicle-facing")
def test_a_squadron_shows_the_facing_that_most_of_it_does():
    there = [(30, 18, 180), (30, 24, 0), (30, 30, 0)]
    game = facing_off(
        at=[(10, 18)], blues=unit("Blues", vehicle("Vehicle", GUN, count=3)), there=there
    )
    assert game.hint(q.Facing("Reds", "Blues")) == "Rear"

"""Templates, blasts, lines and bombs. A scatter arrow of 3 points along x, and 6 along y."""

import math

import pytest

from rules_engine.battle import state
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

FLAME = "Flame: Template 4 - Assault 1"
BLAST = "Shell: 48 4 - Heavy 1, Blast"
RAIL = "Beam: 36 4 - Heavy 1, Rail"


def firing(weapon, at, there, *terrain, friends=(), others=(), blues=None, **more):
    reds = (troops("Reds", len(at), weapon), *at)
    blues = blues or troops("Blues", len(there), rules="Fearless (3)")
    return field([reds, *friends], [(blues, *there), *others], *terrain, **more).phase("Shooting")


@pytest.mark.rule("template")
@pytest.mark.parametrize(
    ("weapon", "start", "hits"),
    [
        (FLAME, 12, 5),
        (FLAME, 20, 2),
        (FLAME, 22.1, 1),
        (FLAME, 22.4, 0),
        (f"{FLAME}, Hellstorm", 20, 6),
    ],
)
def test_a_template_hits_all_under_it_with_no_roll_and_no_cover(weapon, start, hits):
    """With its tip 3" from the base it ends at x = 21.74; a Hellstorm, at 29.99."""
    game = firing(weapon, [(10, 24)], row(start, 24, 8, 2), box("crater", 11, 20, 40, 28))
    game.shoot(*[6] * hits)
    assert (game.game.alive("Blues"), game.needs("Save")) == (8 - hits, [])


@pytest.mark.rule("template")
def test_each_firer_lays_its_own_template():
    """Their templates end about 11.74" from their centres: one at x = 21.7, the other at 20.1."""
    game = firing(FLAME, [(10, 24), (8.5, 25.5)], row(19.5, 24, 3, 1.2)).shoot()
    assert (game.thrown("Wound"), len(game.markers("Flame"))) == (3 + 1, 2)


@pytest.mark.rule("template")
def test_a_template_cannot_be_laid_over_a_friend_but_hits_other_enemies():
    game = firing(FLAME, [(10, 24)], [(18, 24)], friends=[(troops("Pinks"), (15, 24))]).shoot()
    assert game.thrown("Wound") == 0
    game = firing(FLAME, [(10, 24)], [(18, 24)], others=[(troops("Greens"), (15, 24))])
    assert game.shoot(6, 6).game.enemies(0) == []


@pytest.mark.rule("template")
def test_no_template_hits_a_flyer_that_it_passes_under():
    jet = (unit("Jet", vehicle("Flyer", GUN)), (15, 24, 90))
    flying = {(state.CONDITIONS, "Jet"): ("Flying",)}
    game = firing("Flame: Template 9 - Assault 1", [(10, 24)], [(18, 24)], others=[jet], had=flying)
    assert (game.shoot().thrown("Wound"), game.thrown("Penetrate")) == (1, 0)


@pytest.mark.rule("template")
@pytest.mark.parametrize(("ports", "left"), [(2, 2), (0, 5)])
def test_a_template_reaches_passengers_through_fire_points(ports, left):
    game = field(
        [(troops("Reds", 1, FLAME), (10, 24))],
        [(truck("Blues", fire_points=ports), (16, 24)), (troops("Riders", 5),)],
        arrange={"carries Blues": "Riders"},
    )
    game.shoot(1, 3, 6, 6, 6)
    assert (game.game.alive("Riders"), game.needs("Morale check")) == (left, [])


@pytest.mark.rule("blast")
def test_a_blast_is_laid_to_cover_most_and_a_miss_moves_it_twice_the_die():
    """A 3" marker touches bases whose centres are within 1.99" of its own."""
    there, bystander = row(30, 24, 3, 1.5), (troops("Greens"), (31.5, 27.5))
    assert firing(BLAST, [(10, 24)], there).shoot(6).thrown("Wound") == 3
    game = firing(BLAST, [(10, 24)], there, others=[bystander]).shoot(1, 6, 6)
    assert game.markers("Shell")[0][1:3] == (31.5, 26)
    assert (game.game.alive("Blues"), game.game.alive("Greens")) == (3, 0)


@pytest.mark.rule("blast")
def test_a_blast_that_scatters_off_the_table_is_lost():
    assert firing(BLAST, [(10, 24)], [(30, 1), (31.5, 0.6)]).shoot(1, 12).markers("Shell") == ()


@pytest.mark.rule("blast")
@pytest.mark.parametrize(("weapon", "hits"), [(BLAST, 1), (f"{BLAST}, Indirect", 4)])
def test_the_centre_of_a_blast_must_be_in_sight(weapon, hits):
    there = [(30, 24), (30, 26.8), (31, 27), (29.5, 27.8)]
    game = firing(weapon, [(10, 24)], there, box("building", 27, 24.3, 28.5, 32)).shoot(6)
    assert game.thrown("Wound") == hits


@pytest.mark.rule("blast")
def test_a_scattered_blast_counts_the_models_that_the_units_other_weapons_have_just_killed():
    reds = unit("Reds", models(1, BLAST), models(1, GUN, name="Rifleman"))
    game = field([(reds, (10, 24), (10, 25.5))], [(troops("Blues", 2), (30, 24), (32, 24))])
    game.shoot(1, 6, 6, 3)
    assert game.thrown("Wound") == 2


@pytest.mark.rule("multi-level-terrain", "blast")
def test_a_marker_hits_one_level_which_the_firer_picks_after_scatter():
    there = [(30, 24), (30, 24, 0, 3), (31.2, 24, 0, 3)]
    ruin = box("ruin", 26, 20, 36, 30)
    game = firing(BLAST, [(10, 24)], there, ruin).shoot(6)
    assert (game.thrown("Wound"), game.markers("Shell")[0][6]) == (2, 3)
    game = firing(BLAST, [(10, 24)], there, ruin, others=[(troops("Greens"), (30, 27))]).shoot(1, 6)
    assert (game.thrown("Wound"), game.markers("Shell")[0][6]) == (1, 0)


@pytest.mark.rule("blast", "vehicle-facing")
@pytest.mark.parametrize(
    ("dice", "need", "result"),
    [([6, 6, 4], "5+", "Immobilised"), ([1, 6, 6, 5], "3+", "Immobilised")],
)
def test_a_blast_beside_a_vehicle_hits_the_near_side_at_one_less(dice, need, result):
    """It faces the firer. Two inches to its side, the centre is off the 3" wide hull."""
    blues = unit("Blues", vehicle("Vehicle", GUN, Front=13, Side=11))
    game = firing("Shell: 48 8 - Heavy 1, Blast", [(10, 24)], [(30, 24, 180)], blues=blues).shoot(
        *dice
    )
    assert (game.needs("Penetrate")[0][0][:2], game.states("Blues")) == (need, {result})


@pytest.mark.rule("multiple-blasts")
def test_a_salvo_makes_one_roll_and_each_marker_touches_the_last():
    game = firing(BLAST, column(10, 22, 2), [(30, 22), (30, 23.1), (30, 24.2), (30, 27)]).shoot(6)
    first, second = game.markers("Shell")
    assert (game.thrown("Hit"), math.dist(first[1:3], second[1:3])) == (1, near(3, 0.02))
    assert game.thrown("Wound") == 3 + 2


@pytest.mark.rule("multiple-blasts")
def test_markers_with_no_legal_place_are_lost():
    """A marker 3" from one that is centred on a lone model cannot touch it."""
    game = firing(BLAST, column(10, 22, 3), [(30, 24)]).shoot(6)
    assert (game.thrown("Wound"), len(game.markers("Shell"))) == (1, 1)


@pytest.mark.rule("multiple-blasts")
def test_only_the_first_marker_of_a_salvo_scatters():
    game = firing(BLAST, column(10, 22, 2), [(30, 24)]).shoot(1, 3)
    assert (game.markers("Shell")[0][1:3], game.thrown("Scatter arrow")) == ((32, 24), 1)
    assert game.thrown("Wound") == 1


@pytest.mark.rule("apocalyptic-barrage")
def test_each_die_of_an_apocalyptic_barrage_sets_off_one_circle_of_the_clover():
    mortar = "Shell: 48 4 - Heavy 1, Apocalyptic Barrage (4)"
    game = firing(mortar, [(10, 24)], [(30, 24), (31, 24), (30, 25)]).shoot(1, 6, 2, 4, 6)
    middle, again, one, opposite = (marker[1:3] for marker in game.markers("Shell"))
    assert (middle, {marker[5] for marker in game.markers("Shell")}) == (again, {5})
    assert (math.dist(middle, one), math.dist(one, opposite)) == (near(5), near(10))
    assert (game.thrown("Hit"), game.thrown("Wound")) == (1, 6)


@pytest.mark.rule("apocalyptic-barrage")
def test_the_clover_scatters_as_one():
    mortar = "Shell: 48 4 - Heavy 1, Apocalyptic Barrage (2)"
    game = firing(mortar, [(10, 24)], [(30, 24)]).shoot(1, 2, 1, 6)
    middle, petal = (marker[1:3] for marker in game.markers("Shell"))
    assert (middle, math.dist(middle, petal), game.thrown("Wound")) == ((30, 26), near(5), 1)


@pytest.mark.rule("rail")
def test_a_rail_hits_each_model_on_its_line_through_walls_and_the_unseen_have_cover():
    there = [*row(25, 24, 3, 2), (27, 26)]
    game = firing(RAIL, [(10, 24)], there, box("building", 15, 20, 18, 28)).shoot(6, 6, 6, 6)
    assert game.needs("Save") == [("4+", 3)]


@pytest.mark.rule("rail")
def test_a_rail_that_misses_is_redrawn_to_where_its_end_scatters():
    """The end moves from (30, 24) to (30, 26), so half way along the line is 1" lower."""
    game = firing(RAIL, [(10, 24)], [(30, 24)], others=[(troops("Greens"), (20, 25))])
    game.shoot(1, 6, 6)
    assert (game.game.alive("Blues"), game.game.alive("Greens")) == (1, 0)


@pytest.mark.rule("rail")
def test_each_rail_has_its_own_line_and_none_may_cross_a_friend():
    game = firing(RAIL, [(10, 24), (10, 26.9)], row(14, 24, 3, 2.9)).shoot(6, 6)
    assert (game.thrown("Hit"), game.thrown("Wound")) == (2, 3 + 1)
    game = firing(RAIL, [(10, 24)], [(30, 24)], friends=[(troops("Pinks"), (20, 24))]).shoot(6)
    assert game.thrown("Hit") == 0


def bombing(bomb, *there):
    jet = unit("Reds", vehicle("Flyer", bomb))
    aside = (troops("Greens"), (20, 30))
    game = field(
        [(jet, (5, 24))], [(troops("Blues", len(there), rules="Fearless (3)"), *there), aside]
    )
    return game.do("fly", "Reds", False, move=["to", 50, 24])


@pytest.mark.rule("bomb", "bombing-run")
def test_a_bomb_falls_on_a_model_that_was_passed_over():
    game = bombing("Bomb: - 4 - Bomb 1, Blast", (20, 24), (20, 26.5), (21, 27), (19, 27))
    assert game.refusal("bomb", "Reds", "Greens") == "It did not pass over it."
    game.do("bomb", "Reds", "Blues", dice=[6])
    assert (game.markers("Bomb")[0][1:3], game.thrown("Wound")) == ((20, 24), 1)


@pytest.mark.rule("inferno")
def test_an_inferno_slides_along_the_flight_path():
    """Its tip slides 5" from x = 20, and it then lies from 25 to 33.25."""
    game = bombing("Fire: - 4 - Bomb 1, Inferno", *row(20, 24, 6, 2.9))
    game.do("bomb", "Reds", "Blues", dice=[1, 2, 2])
    assert (game.markers("Fire")[0][1:5], game.thrown("Wound")) == ((25, 24, 33.25, 24), 3)


@pytest.mark.rule("blast")
def test_a_blast_out_of_range_lays_no_marker():
    game = firing("Shell: 12 4 - Heavy 1, Blast", [(10, 24)], [(23.1, 24)]).shoot(6)
    assert (game.markers("Shell"), game.needs("Hit")) == ((), [])

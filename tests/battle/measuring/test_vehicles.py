"""Transports, wrecks, fortifications and flyers on the measuring table."""

import math

import pytest
import shapely

from rules_engine.battle import queries as q
from rules_engine.battle import state
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.rulesets.playtest6.battle import keys as own_keys
from rules_engine.rulesets.playtest6.battle import mounts
from tests.battle.measuring.field import (
    box,
    field,
    troops,
)
from tests.rulesets.playtest6.battle.playing import (
    CANNON,
    GUN,
    truck,
    unit,
)
from tests.rulesets.playtest6.combat.making import vehicle

FAR = (troops("Blues"), (70, 2))
BASTION = "p0-bastion-1"


def riding(*bo, carrier=None, count=1, **more):
    """The truck's rear door is at (27.75, 24), and its side doors at (30, 22.5) and (30, 25.5)."""
    ada = [(troops("Reds", count),), (carrier or truck(), (30, 24))]
    return field(ada, bo or [FAR], arrange={"carries Truck": "Reds"}, **more)


def boarding(at, carrier=None, bo=(FAR,)):
    game = field([(troops("Reds"), at), (carrier or truck(), (30, 24))], bo)
    return not game.phase("Consolidation").refusal("embark", "Reds", "Truck")


@pytest.mark.rule("access-points", "embark")
@pytest.mark.parametrize(
    ("at", "carrier", "able"),
    [
        ((24.3, 24), truck(), True),
        ((24.2, 24), truck(), False),
        ((30, 28.9), truck(), True),
        ((34, 24), truck(), False),
        ((34, 24), truck(doors=["front"]), True),
        ((35.7, 24), truck(kind="Vehicle, Open-topped"), True),
        ((35.8, 24), truck(kind="Skimmer"), True),
        ((36, 24), truck(kind="Skimmer"), False),
    ],
)
def test_the_leader_boards_within_three_inches_of_a_door_or_anywhere_if_open_or_based(
    at, carrier, able
):
    assert boarding(at, carrier) == able


@pytest.mark.rule("access-points")
@pytest.mark.parametrize(("y", "able"), [(26.4, False), (26.6, True)])
def test_an_enemy_within_two_inches_blocks_a_door(y, able):
    assert boarding((24.3, 24), bo=[(troops("Blues"), (27.5, y))]) == able


@pytest.mark.rule("access-points", "disembark")
def test_a_passenger_moves_as_if_it_started_just_behind_an_open_door():
    game = riding().moving()
    assert (game.fault((22.3, 24)), game.fault((30, 31))) == ("", "")
    assert 'may move 6"' in game.fault((22.1, 24))
    assert riding((troops("Blues"), (30, 27.5))).moving().fault((34, 28)) != ""


@pytest.mark.rule("access-points")
@pytest.mark.parametrize(
    ("kind", "refusal"), [("Vehicle", "Its way out is blocked."), ("Vehicle, Open-topped", "")]
)
def test_with_every_door_blocked_nobody_gets_out(kind, refusal):
    guards = (troops("Blues", 3), (26, 24), (30, 21), (30, 27))
    assert riding(guards, carrier=truck(kind=kind)).refusal("move", "Reds", "combat") == refusal


@pytest.mark.rule("access-points", "emergency-disembark")
def test_an_emergency_exit_uses_a_free_door_and_the_blockers_may_answer():
    game = riding((troops("Blues", 1, CANNON), (25.5, 24)), count=3).to("Shooting", 1)
    game.act(1, "shoot", "Blues", "Truck", dice=[6, 6, 5])
    game.agree("reaction")
    assert (game.prompt.player, game.states("Reds")) == (1, {"Shaken", "Stunned"})
    assert min(math.dist(at, (30, y)) for at in game.at("Reds") for y in (22.5, 25.5)) < 0.6


@pytest.mark.rule("fire-points")
def test_passengers_shoot_from_the_hull_within_18_inches_and_are_relentless():
    assert riding((troops("Blues"), (50.7, 24)), count=3).shoot().thrown("Hit") == 2
    assert riding((troops("Blues"), (50.9, 24)), count=3).shoot().thrown("Hit") == 0
    ada = [(troops("Reds", 2, CANNON),), (truck(), (30, 24))]
    game = field(ada, [(troops("Blues"), (50, 24))], arrange={"carries Truck": "Reds"})
    assert game.move("Truck", (33, 24)).shoot().thrown("Hit") == 1


@pytest.mark.parametrize(
    ("printed", "faces"),
    [
        ("1 point on each side, 1 on the rear.", {"left", "right", "rear"}),
        ("Front Ramp, Side Doors", {"front", "left", "right"}),
        ("Left side door", {"left"}),
        ("as per model", set()),
    ],
)
def test_doors_are_read_from_the_data(printed, faces):
    assert set(mounts.doors_in(printed)) == faces


def wrecking(damage, *others, blues=None, there=((20, 24, 90),)):
    game = field(
        [(troops("Reds", 1, CANNON), (10, 24)), *others],
        [(blues or truck("Blues"), *there), (troops("Greens"), (30, 24))],
    )
    return game.shoot(6, 6, *damage)


@pytest.mark.rule("wrecks")
def test_a_wreck_blocks_sight_gives_cover_and_is_difficult_and_dangerous():
    game = wrecking([5], (troops("Pinks"), (17, 22)), (troops("Greys"), (10, 29.3)))
    [wreck] = game.terrain
    assert shapely.Polygon(wreck.outline).bounds == (18.5, 21.75, 21.5, 26.25)
    assert not game.hint(q.Sees("Reds", "Greens"))
    assert game.hint(q.Cover("Greys", "Greens", (6, 5, 4))) == 5
    game.phase("Movement").move("Pinks", (20, 24)).onward()
    assert game.thrown("Dangerous terrain") == 1
    assert (
        game.to("Movement", 0, 2).refusal("move", "Pinks", "run")
        == "It stands in difficult terrain."
    )


@pytest.mark.rule("wrecks", "vehicle-explosion")
def test_in_a_squadron_it_is_the_lost_vehicle_that_explodes_and_it_leaves_no_wreck():
    """The one far from the enemy is given up, and its hull ends at y = 31.25."""
    blues = unit("Blues", vehicle("Vehicle", GUN, count=2))
    close = (troops("Pinks", 2), (20, 20), (18, 20))
    game = wrecking(
        [6, 3],
        close,
        (troops("Greys", 2), (20, 34.5), (20, 36)),
        blues=blues,
        there=[(20, 24, 90), (20, 29, 90)],
    )
    assert (game.at("Blues"), game.terrain) == ([(20, 24)], ())
    assert (game.thrown("Explosion"), game.game.alive("Greys"), game.game.alive("Pinks")) == (
        1,
        1,
        2,
    )


def fortified(*bo, inside=0, outside=None, rules=(), kind="Infantry"):
    """The bastion is 6" square, at (30, 24), with its front towards greater x."""
    reds = (troops("Reds", inside),) if inside else (troops("Reds", type=kind), outside)
    site = (unit(BASTION), (30, 24))
    return field(
        [reds, site],
        bo or [FAR],
        buys=["weathered-bastion"] * 2,
        buyer=0,
        arrange={f"carries {BASTION}": "Reds"} if inside else None,
        had={(own_keys.GAINED, BASTION): tuple((rule, 1) for rule in rules)} if rules else None,
    )


@pytest.mark.rule("fortification-use")
def test_a_fortification_is_no_terrain_but_hides_and_covers():
    game = fortified(
        (troops("Blues"), (40, 24)),
        (troops("Greens"), (40, 26.3)),
        outside=(26.45, 27.2),
        kind="Jump Infantry",
    )
    assert (game.hint(q.InTerrain("Reds")), game.hint(q.Sees("Reds", "Blues"))) == (False, False)
    assert game.moving().fault((30, 24, 0, 5)) != ""
    game = fortified((troops("Blues"), (40, 27)), outside=(20, 27))
    assert (game.hint(q.Sees("Blues", "Reds")), game.hint(q.Cover("Blues", "Reds", (5, 4)))) == (
        True,
        4,
    )


@pytest.mark.rule("fortification-use")
def test_only_its_owners_troops_enter_a_bastion_and_only_at_the_front_or_back():
    offered = [
        fortified(outside=at).phase("Consolidation").offered("embark")
        for at in ((35, 24), (25, 24), (30, 28))
    ]
    assert offered == [[("Reds", BASTION)], [("Reds", BASTION)], []]
    game = fortified((troops("Blues"), (35, 24)), outside=(10, 40)).to("Movement", 1)
    assert game.phase("Consolidation").offered("embark") == []


@pytest.mark.rule("fortification-use", "fire-points")
@pytest.mark.parametrize(
    ("there", "rules", "shots"),
    [((42, 34), (), 5), ((18, 34), (), 2), ((18, 34), ("Open-topped",), 10), ((52, 24), (), 0)],
)
def test_a_garrison_fires_from_the_fire_points_that_face_the_target(there, rules, shots):
    assert (
        fortified((troops("Blues"), there), inside=10, rules=rules).shoot().thrown("Hit") == shots
    )


@pytest.mark.rule("fortification-use", "wrecks")
def test_a_garrison_is_reached_only_by_wrecking_the_building():
    game = fortified((troops("Blues", 1, "Cannon: 48 10 1 Heavy 1"), (50, 24)), inside=5).to(
        "Shooting", 1
    )
    assert game.offered("shoot") == [("Blues", BASTION)]
    game.shoot(6, 6, 5, name="Blues", target=BASTION)
    assert (game.place("Reds"), set(game.terrain[0].traits)) == (
        "table",
        {"difficult", "dangerous"},
    )


@pytest.mark.rule("segmented")
def test_from_a_segmented_building_a_unit_leaves_in_its_next_turn_by_the_door_that_it_used():
    def inside(cycle, *bo):
        game = fortified(*bo, outside=(25, 24), rules=["Segmented"]).phase("Consolidation")
        return game.do("embark", "Reds", BASTION).to("Movement", 0, cycle)

    game = inside(2).moving()
    assert (game.fault((24, 24)), game.fault((36, 24)) != "") == ("", True)
    assert inside(3).moving().fault((36, 24)) == ""
    game = inside(2, (troops("Blues"), (42, 24)))
    assert game.do("assault", "Reds", "Blues", "charge").locked("Reds") == ()


@pytest.mark.rule("segmented")
def test_a_unit_cannot_leave_a_segmented_building_if_that_door_is_blocked():
    game = fortified((troops("Blues"), (22, 20)), outside=(25, 24), rules=["Segmented"])
    game.phase("Consolidation").do("embark", "Reds", BASTION).to("Movement", 1)
    game.move("Blues", (25.4, 24)).to("Movement", 0, 2)
    assert game.refusal("move", "Reds", "combat") == "Its way out is blocked."


def flying(*others, bo=(FAR,), at=(10, 24)):
    return field(
        [(unit("Jet", vehicle("Flyer", GUN)), at), *others], bo, box("building", 14, 10, 17, 38)
    )


@pytest.mark.rule("supersonic-move")
@pytest.mark.parametrize(("order", "x"), [(["to", 12, 24], 22), (["to", 40, 30], 40)])
def test_a_supersonic_move_goes_straight_over_everything_and_at_least_twelve_inches(order, x):
    assert flying().do("fly", "Jet", False, move=order).poses("Jet") == [(x, 24, 0, 0)]


@pytest.mark.rule("supersonic-move")
def test_a_flyer_with_no_room_ahead_leaves_the_table():
    assert flying(at=(62, 24)).do("fly", "Jet", False).place("Jet") == "reserve"


@pytest.mark.rule("supersonic-move")
def test_after_an_attack_run_it_may_shoot_only_near_its_marker():
    game = flying(bo=[(troops("Blues"), (40, 26)), (troops("Greens"), (40, 28))])
    game.do("fly", "Jet", True, entry=["to", 72, 24], mark=["to", 40, 24], move=["to", 50, 24])
    assert (game.poses("Jet"), game.phase("Shooting").offered("shoot")) == (
        [(50, 24, 180, 0)],
        [("Jet", "Blues")],
    )


@pytest.mark.rule("incoming")
@pytest.mark.parametrize(("x", "offered"), [(35.2, True), (35.4, False)])
def test_incoming_needs_the_flyer_within_three_inches_whatever_the_height(x, offered):
    """Its base reaches 1.77" ahead."""
    game = field(
        [(troops("Reds"), (x, 24, 0, 3))], [(unit("Jet", vehicle("Flyer", GUN)), (30, 24))],
        box("ruin", 34, 20, 40, 30), had={(state.CONDITIONS, "Jet"): ("Flying",)},
    )  # fmt: skip
    assert bool(game.phase("Shooting").offered("incoming")) == offered


@pytest.mark.rule("rapid-insertion")
def test_passengers_drop_at_a_point_that_their_transport_passed_over():
    carrier = truck(kind="Skimmer", rules="Rapid Insertion")
    game = riding(carrier=carrier).move("Truck", (45, 24), kind="run")
    game.act(0, "drop", "Reds")
    with pytest.raises(RefusedCommand, match="did not pass there"):
        game.answer(Reds=["at", [35, 28, 0, 0]])
    assert game.say("deep strike: set up", [5], Reds=["at", [35, 25, 0, 0]]).at("Reds") == [
        (35, 25)
    ]

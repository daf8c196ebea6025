"""Assault moves, piling in, who is engaged, and ramming, on the measuring table."""

import math

import pytest

from rules_engine.battle import queries as q
from rules_engine.battle import state
from rules_engine.rulesets.playtest6.battle import keys as own_keys
from tests.battle.measuring.field import (
    BASE,
    box,
    column,
    field,
    near,
    row,
    troops,
)
from tests.rulesets.playtest6.battle.playing import GUN, hero, truck, unit
from tests.rulesets.playtest6.combat.making import models, vehicle

STEADY = "Fearless (3)"
TOUCH = BASE + 0.02


def blues(*places, name="Blues", **more):
    return troops(name, len(places), **{"rules": STEADY} | more), *places


def reds(*places, **more):
    return troops("Reds", len(places), **more), *places


def locked(ada, bo, *terrain, pairs=(("Reds", "Blues"),), **more):
    """A combat that is already running, at its form."""
    had = {}
    for pair in pairs:
        for one, other in (pair, pair[::-1]):
            had[state.ENGAGED, one] = (*had.get((state.ENGAGED, one), ()), other)
            had[own_keys.WAS_LOCKED, one] = True
    return field(ada, bo, *terrain, had=had, **more).onward()


def blows(game):
    """Who struck whom, with how many dice."""
    attacks = (event.details for event in game.events if event.kind == "attack")
    return {
        (each["attacker"], each["target"]): sum(
            len(h["throws"]) for h in each["handfuls"] if h["step"] == "Hit"
        )
        for each in attacks
    }


@pytest.mark.rule("assault-move", "charge", "engage")
@pytest.mark.parametrize(
    ("kind", "gap", "reaches"),
    [
        ("charge", 11.9, True),
        ("charge", 12.2, False),
        ("engage", 5.9, True),
        ("engage", 6.2, False),
    ],
)
def test_the_nearest_model_must_reach_or_nobody_moves(kind, gap, reaches):
    game = field([reds((10, 24), (8, 24))], [blues((10 + BASE + gap, 24))])
    game.do("assault", "Reds", "Blues", kind)
    if reaches:
        assert (game.locked("Reds"), game.at("Reds")[0]) == (("Blues",), (near(10 + gap), 24))
    else:
        assert (game.locked("Reds"), game.at("Reds")) == ((), [(10, 24), (8, 24)])
        assert ("Reds", "run") in game.offered("move")
        assert game.refusal("assault", "Reds", "charge")


@pytest.mark.rule("assault-move")
def test_an_assault_is_measured_round_what_is_in_the_way():
    game = field([reds((10, 24))], [blues((19, 24))], box("rocks", 13, 18, 15, 30))
    assert game.do("assault", "Reds", "Blues", "charge").locked("Reds") == ()


@pytest.mark.rule("assault-move")
def test_each_model_seeks_an_untouched_enemy_and_the_rest_follow_in_coherency():
    game = field([reds(*row(10, 24, 3, -1.2), (5, 24))], [blues(*column(19, 22.5, 3))])
    game.do("assault", "Reds", "Blues", "charge")
    assert max(game.gaps("Blues", "Reds")) < 0.07
    *front, last = game.at("Reds")
    assert 0.5 < game.gaps("Reds", "Blues")[3] < 2
    assert min(math.dist(last, each) for each in front) <= BASE + 2


@pytest.mark.rule("assault-move", "multiple-combat")
@pytest.mark.parametrize("also", [[], ["Greens"]])
def test_later_models_keep_an_inch_from_other_enemies_unless_they_assault_them_too(also):
    game = field([reds(*column(10, 24, 3))], [blues((16, 24)), blues((16, 27), name="Greens")])
    game.act(0, "assault", "Reds", "Blues", "charge")
    game.say("assault: also", also=also)
    assert game.locked("Reds") == ("Blues", *also)
    assert (min(game.gaps("Reds", "Greens")) >= 0.999) == (not also)


@pytest.mark.rule("assault-move", "climb", "multi-level-terrain")
@pytest.mark.parametrize(("x", "reaches"), [(12.1, True), (11.8, False)])
def test_an_assault_up_a_level_pays_for_the_climb(x, reaches):
    game = field([reds((x, 24))], [blues((22, 24, 0, 3))], box("ruin", 20, 20, 30, 30))
    game.do("assault", "Reds", "Blues", "charge")
    assert (bool(game.locked("Reds")), game.poses("Reds")[0][3]) == (reaches, 3 * reaches)


@pytest.mark.rule("pile-in")
def test_the_assaulted_pile_in_six_inches_before_any_blow():
    game = field([reds((10, 24))], [blues(*row(15, 24, 5, 2.5))]).clash()
    near_enough, last = game.gaps("Blues", "Reds")[:2], game.at("Blues")[4]
    assert (max(near_enough) < 0.07, game.at("Blues")[0], game.needs("Hit")) == (True, (15, 24), [])
    assert math.dist(last, (25, 24)) == near(5.8, 0.23)


@pytest.mark.rule("pile-in")
def test_a_shaken_unit_does_not_pile_in():
    there = row(15, 24, 3, 2.5)
    game = field([reds((10, 24))], [blues(*there)], had={(state.CONDITIONS, "Blues"): ("Shaken",)})
    assert game.clash().at("Blues") == there


@pytest.mark.rule("pile-in", "jump")
@pytest.mark.parametrize(("kind", "over"), [("Infantry", False), ("Jump Infantry", True)])
def test_jump_troops_pile_in_over_obstacles(kind, over):
    game = field(
        [reds((10, 24))], [blues((15, 24), (17.8, 24), type=kind)], box("rocks", 16, 10, 17, 38)
    )
    assert (game.clash().at("Blues")[1][0] < 16) == over


@pytest.mark.rule("engaged-models")
def test_models_fight_if_they_touch_the_enemy_or_are_within_three_inches_of_one_who_does():
    """The third is 2.9" from the first, and the fourth 3.1"."""
    at = [(20, 24), (18, 24), (20, 24 + BASE + 2.9), (20, 24 - BASE - 3.1)]
    game = locked([reds(*at)], [blues((20 + TOUCH, 24))])
    assert "Reds: 3 engaged" in game.prompt.text
    assert blows(game.say("fight"))["Reds", "Blues"] == 3


@pytest.mark.rule("engaged-models")
def test_it_is_the_models_in_front_who_strike_whatever_their_place_in_the_list():
    squad = unit("Reds", models(2, GUN), models(1, GUN, name="Sergeant", Ld=9, A=4))
    game = locked([(squad, (20, 24), (17.5, 24), (15, 24))], [blues((20 + TOUCH, 24))])
    assert blows(game.say("fight"))["Reds", "Blues"] == 2


@pytest.mark.rule("engaged-models", "multiple-combat")
@pytest.mark.parametrize(("sent", "split"), [(0, (2, 1)), (1, (1, 2))])
def test_a_model_strikes_whom_it_touches_and_a_supporter_whom_its_mates_touch(sent, split):
    game = locked(
        [reds((20, 22), (18.5, 24), (20, 26))],
        [blues((20 + TOUCH, 22)), blues((20 + TOUCH, 26), name="Greens")],
        pairs=(("Reds", "Blues"), ("Reds", "Greens")),
    )
    assert game.field("Reds at Greens").most == 1
    struck = blows(game.say("fight", **{"Reds at Greens": sent}))
    assert (struck["Reds", "Blues"], struck["Reds", "Greens"]) == split


@pytest.mark.rule("engaged-models")
def test_a_joined_character_strikes_and_is_struck_only_in_contact():
    game = locked(
        [reds((20, 24)), (hero(), (18.5, 24))],
        [blues((20 + TOUCH, 24))],
        arrange={"joins Hero": "Reds"},
    )
    assert set(blows(game.say("fight"))) == {("Reds", "Blues"), ("Blues", "Reds")}


@pytest.mark.rule("pile-in", "losing-contact", "consolidate")
def test_units_that_cannot_pile_back_into_contact_are_released():
    squad = unit(
        "Blues",
        models(1, GUN, rules=STEADY),
        models(1, GUN, name="Far", rules=STEADY, Sv="2+", Inv="2+"),
    )
    game = locked([reds((20, 24), I=5)], [(squad, (20 + TOUCH, 24), (40, 24))])
    game.say("fight", [6, 6, 6])
    assert (game.game.alive("Blues"), game.locked("Reds"), game.prompt.key) == (
        1,
        (),
        "consolidate: move",
    )


@pytest.mark.rule("intractable")
def test_after_a_round_against_a_vehicle_the_attackers_end_an_inch_clear():
    game = field([reds((10, 24), (10, 25.5))], [(truck("Blues"), (18, 24, 90))]).clash().agree()
    assert game.locked("Reds") == ()
    assert 1 <= game.hint(q.Distance("Reds", "Blues", ())) <= 1.3


def ramming(*bo, terrain=(), friends=()):
    return field([(truck("Reds", "Tank"), (10, 24)), *friends], bo, *terrain)


@pytest.mark.rule("ramming", "tank-shock")
def test_a_tank_halts_an_inch_short_and_then_drives_over_those_who_stand():
    game = ramming(blues((16, 24), (18, 24), (17, 26.5), (19, 27)))
    game.act(0, "ram", "Reds", "Blues", "ram")
    assert game.at("Reds") == [(near(16 - BASE / 2 - 1 - 2.25, 0.1), 24)]
    game.say("rammed", rammed="stand")
    assert (game.game.alive("Blues"), game.at("Reds")) == (2, [(near(22, 0.1), 24)])
    assert game.hint(q.Distance("Reds", "Blues", ())) >= 1


@pytest.mark.rule("ramming", "tank-shock")
@pytest.mark.parametrize(
    ("order", "left"), [([], 1), (["to", 16, 30], 1), (["at", [19, 24, 0, 0]], 0)]
)
def test_after_a_dodge_it_drives_on_and_hits_what_is_still_in_its_way(order, left):
    game = ramming(blues((16, 24))).do("ram", "Reds", "Blues", "ram", rammed="dodge")
    game.say("dodge: move", move=order)
    assert (game.game.alive("Blues"), game.at("Reds")) == (left, [(near(22, 0.1), 24)])


@pytest.mark.rule("ramming")
@pytest.mark.parametrize(
    ("piece", "friend", "reaches"),
    [
        (troops("Other"), False, True),
        (truck("Other"), False, True),
        (truck("Other", "Tank"), False, False),
        (troops("Other"), True, False),
    ],
)
def test_friends_and_massive_models_bar_a_ram_and_others_are_passed(piece, friend, reaches):
    other = [(piece, (15.5, 24, 90))]
    game = ramming(blues((23, 24)), *other * (not friend), friends=other * friend)
    game.act(0, "ram", "Reds", "Blues", "ram")
    assert (game.at("Reds") != [(10, 24)]) == reaches


@pytest.mark.rule("ramming", "collision")
@pytest.mark.parametrize(("damage", "x"), [(1, 14.5), (6, 22)])
def test_a_tank_stops_at_its_equal_unless_it_destroys_it(damage, x):
    game = ramming((unit("Blues", vehicle("Vehicle"), points=1), (20, 24, 180)))
    game.act(0, "ram", "Reds", "Blues", "ram")
    game.say("rammed", [damage], rammed="stand")
    assert game.at("Reds") == [(near(x, 0.1), 24)]


@pytest.mark.rule("ramming", "dangerous-terrain")
def test_each_piece_of_rough_terrain_on_a_ram_brings_the_harsher_test():
    terrain = box("wall", 13, 10, 13.5, 38), box("grass", 23, 10, 30, 38)
    game = ramming(blues((19, 24)), terrain=terrain)
    game.act(0, "ram", "Reds", "Blues", "ram", dice=[3])
    game.say("rammed", [3], rammed="stand")
    assert game.needs("Dangerous terrain") == [("3+", 1), ("3+", 1)]


@pytest.mark.rule("ramming")
def test_a_locked_unit_cannot_be_rammed():
    game = ramming(blues((18, 24)), friends=[(troops("Pinks"), (22, 24))])
    game.do("assault", "Pinks", "Blues", "charge")
    assert game.refusal("ram", "Reds", "Blues") == "It is locked in combat."


@pytest.mark.rule("losing-contact")
def test_a_stray_shot_that_parts_two_locked_units_frees_them():
    """The shell goes 4" on, onto the one Pink who is in contact. The other is 2" behind him."""
    pinks = unit("Pinks", models(1, GUN), models(1, GUN, name="Veteran", Sv="2+"))
    game = field(
        [
            (troops("Reds", 1, "Shell: 48 4 - Heavy 1, Blast", BS=2), (10, 24)),
            (pinks, (35.5, 24), (35.5, 27)),
        ],
        [blues((30, 24)), blues((35.5 + TOUCH, 24), name="Greens")],
        had={(state.ENGAGED, "Pinks"): ("Greens",), (state.ENGAGED, "Greens"): ("Pinks",)},
    )
    game.shoot(2, 3, 6)
    assert (game.game.alive("Pinks"), game.locked("Pinks"), game.locked("Greens")) == (1, (), ())

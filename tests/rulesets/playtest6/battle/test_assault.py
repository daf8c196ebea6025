"""The Assault phase. Unless a test says otherwise, blows hit and wound on 4+."""

import pytest

from rules_engine.battle import queries
from tests.rulesets.playtest6.battle.playing import (
    GUN,
    hero,
    start,
    unit,
)
from tests.rulesets.playtest6.combat.making import models, vehicle


def side(name, count=2, *weapons, **more):
    return unit(name, models(count, GUN, *weapons, **more))


def attacks(game):
    blows = (event.details for event in game.events if event.kind == "attack")
    return [
        (each["attacker"], each["target"], len(each["handfuls"][0]["throws"])) for each in blows
    ]


@pytest.mark.rule("assault-phase")
def test_the_defenders_pile_in_and_only_engaged_survivors_strike_back():
    game = start([side("Reds", 3, I=5)], [side("Blues", 3)]).clash()
    assert (game.asked(queries.PileIn).unit, game.asked(queries.PileIn).inches) == ("Blues", 6)
    assert game.prompt.preview(game.prompt.defaults).stages
    game.say("fight", [4, 1, 1, 1, 4], **{"models Reds": 2})
    assert attacks(game) == [("Reds", "Blues", 4), ("Blues", "Reds", 2)]
    assert game.needs("Morale check") == [("6 or less", 1)]


@pytest.mark.rule("locked-in-combat")
def test_locked_units_neither_move_nor_shoot_nor_are_shot_and_fight_again():
    game = (
        start([side("Reds"), unit("Pinks")], [side("Blues"), unit("Greens")]).clash().say("fight")
    )
    assert (
        game.refusal("shoot", "Reds") == game.refusal("shoot", "Blues") == "It is locked in combat."
    )
    assert game.to("Movement", 1).refusal("move", "Blues") == "It is locked in combat."
    assert attacks(game.to("Shooting", 1))[2:] == [("Blues", "Reds", 2), ("Reds", "Blues", 2)]


@pytest.mark.rule("alpha-strike")
@pytest.mark.parametrize(("rules", "first"), [("", "Blues"), ("Assault Grenades", "Reds")])
def test_defenders_in_terrain_strike_first_unless_grenades_deny_it(rules, first):
    game = start([side("Reds", I=9, rules=rules)], [side("Blues")]).clash()
    game.say("fight", **({} if rules else {"terrain Blues": True}))
    assert attacks(game)[0][0] == first


@pytest.mark.rule("alpha-strike", "multiple-combat")
def test_a_unit_that_joins_a_running_combat_strikes_first_and_shares_its_result():
    game = (
        start([side("Reds"), side("Pinks", I=1)], [side("Blues", 4)]).clash().to("Movement", 0, 2)
    )
    game.clash("Pinks").say("fight").say("targets", [4, 1, 1, 1, 4], **{"Blues at Pinks": 1})
    assert attacks(game)[4:] == [
        ("Pinks", "Blues", 4),
        ("Reds", "Blues", 2),
        ("Blues", "Pinks", 1),
        ("Blues", "Reds", 2),
    ]
    game.say("pile in", Blues=["Pinks"])
    assert (game.locked("Reds"), game.locked("Blues")) == ((), ("Pinks",))


@pytest.mark.rule("consolidate", "engage")
def test_a_unit_that_engages_and_sweeps_its_enemy_consolidates_and_shoots():
    game = start([side("Reds", 1, I=5)], [side("Blues"), unit("Greens")]).clash(kind="engage")
    game.say("fight", [4, 1, 4, 1, 6, 6, 4])
    assert (game.score, game.asked(queries.Move).inches, game.offered("shoot")) == (
        (1, 0),
        3,
        [("Reds", "Greens")],
    )


@pytest.mark.rule("and-they-shall-know-no-fear")
def test_those_who_know_no_fear_fight_on_when_caught_and_rally_by_themselves():
    game = start([side("Reds", 1, I=5)], [side("Blues", 3, rules="And They Shall Know No Fear")])
    game.clash().say("fight", [4, 1, 4, 1, 1, 6, 6, 4])
    assert (game.game.alive("Blues"), game.locked("Blues"), game.states("Blues")) == (
        1,
        ("Reds",),
        set(),
    )
    game.make("Reds", wounds=(0,)).make("Blues", "Broken").to("Movement", 0, 2)
    assert (game.states("Blues"), len(game.needs("Morale check"))) == (set(), 1)


def test_the_fearless_take_the_margin_as_critical_hits():
    game = start([side("Reds", 1, I=5)], [side("Blues", 5, rules="Fearless")]).clash()
    assert game.say("fight", [4, 4, 4, 4]).game.alive("Blues") == 1


@pytest.mark.rule("losing-contact")
def test_a_unit_whose_enemy_dies_outside_the_combat_consolidates():
    guards = models(1, "Hot: 24 1 - Assault 1, Gets Hot!", rules="Overwatch")
    game = (
        start(bo=[unit("Blues", guards)])
        .do("assault", "Reds", "Blues", "charge")
        .say("defensive fire")
    )
    assert (game.locked("Reds"), game.asked(queries.Move).inches) == ((), 3)


@pytest.mark.rule("hit-and-run", "draw-back-move")
def test_hit_and_run_leaves_the_combat_and_may_draw_back():
    game = start([side("Reds", 1, rules="Hit & Run")], [side("Blues", 1)]).clash(kind="engage")
    game.say("fight").say("hit and run", [4]).to("Consolidation").do(
        "draw_back", "Reds", dice=[3, 4]
    )
    assert (game.locked("Blues"), game.asked(queries.Move).inches) == ((), 7)


@pytest.mark.rule("gargantuan", "titan")
@pytest.mark.parametrize(
    "giant",
    [
        models(1, type="Gargantuan Creature", W=6),
        vehicle("Walker", rules="Titan", WS=4, S=9, I=1, A=1),
    ],
)
def test_a_colossus_may_ignore_a_combat(giant):
    game = start([side("Reds", 1)], [unit("Blues", giant)]).clash().do("stride_on", "Blues")
    game.do("fight", "Reds")
    assert (attacks(game), game.locked("Reds")) == ([("Reds", "Blues", 2)], ())


@pytest.mark.rule("stun")
def test_a_model_that_survives_a_hammer_strikes_last_in_the_next_assault_phase():
    game = start([side("Reds", 1, "Thunder hammer", I=1, S=2)], [side("Blues", 1, W=3)]).clash()
    game.say("fight", [1, 4, 1, 1, 4]).to("Movement", 1, 2)
    assert [each[0] for each in attacks(game)] == [
        "Blues",
        "Reds",
        "Reds",
        "Blues",
        "Blues",
        "Reds",
    ]


@pytest.mark.rule("mounted")
@pytest.mark.parametrize(("condition", "need"), [("Smoke", "2+"), ("Shaken", "4+")])
def test_a_shaken_walker_cannot_use_its_mounted_weapon(condition, need):
    walker = vehicle("Walker", "Dreadnought close combat weapon", WS=4, S=4, I=5, A=1)
    game = start([unit("Reds", walker)]).make("Reds", condition).clash().say("fight", [6, 1])
    assert game.needs("Wound") == [(need, 1)]


@pytest.mark.rule("independent-character", "combined-units")
def test_a_joined_character_cannot_be_shot_but_can_be_struck_and_outlives_his_unit():
    game = start([side("Reds", I=5)], [side("Blues", 1), hero()], arrange={"joins Hero": "Blues"})
    assert game.offered("assault") == [("Reds", "Blues", "charge"), ("Reds", "Blues", "engage")]
    game.clash().say("fight", [1, 1, 4, 1, 4], **{"Reds at Hero": 1})
    assert attacks(game) == [("Reds", "Hero", 2), ("Reds", "Blues", 2), ("Hero", "Reds", 1)]
    assert (game.locked("Reds"), game.score) == (("Hero",), (1, 0))


def test_combat_drill_makes_a_unit_strike_as_one():
    game = start([unit("Reds", models(1, I=5), models(1, I=3, name="Slow"))], [side("Blues", 1)])
    game.do("assault", "Reds", "Blues", "charge").do("drill", "Reds").onward().say("fight")
    assert attacks(game) == [("Blues", "Reds", 1), ("Reds", "Blues", 4)]

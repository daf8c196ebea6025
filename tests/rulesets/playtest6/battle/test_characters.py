"""Characters, psykers, transports and the Consolidation phase."""

from dataclasses import replace

import pytest

from rules_engine.battle import queries
from rules_engine.rulesets.playtest6.battle import units
from tests.rulesets.playtest6.battle.playing import (
    CANNON,
    GUN,
    hero,
    start,
    truck,
    unit,
)
from tests.rulesets.playtest6.combat.making import models

WARD = (
    "Ward",
    "Modify\nUse in your Movement phase. The unit is Fearless (2) until your next turn.",
)
HASTE = ("Haste", "Modify\nIt does something else.")
BOLT = "Bolt: 24 4 - Assault 1, Psychic"


def fearless(game, name):
    return "Fearless" in units.squad(game.game, name).rules


@pytest.mark.rule("join-unit", "leave-unit", "combined-units", "consolidation-phase")
def test_joined_units_share_their_conditions_and_keep_them_when_they_part():
    game = start([unit("Reds"), hero(), truck()]).make("Reds", "Shaken").to("Consolidation")
    assert game.offered("join") == [("Hero", "Reds")]
    game.do("join", "Hero", "Reds").do("leave", "Hero")
    assert (game.states("Hero"), game.offered("join")) == ({"Shaken"}, [])


@pytest.mark.rule("consolidation-phase", "embark")
def test_a_unit_cannot_go_back_a_step():
    ada = [unit("Reds", models(2, rules="Draw Back")), hero(), truck()]
    game = start(ada).to("Consolidation").do("draw_back", "Reds")
    assert game.refusal("draw_back") == "It is past that step."
    assert game.do("embark", "Reds", "Truck").do("embark", "Hero", "Truck").game.members(
        "Reds"
    ) == ["Reds", "Hero"]


@pytest.mark.rule("draw-back")
@pytest.mark.parametrize(
    ("dice", "refusal"), [([3, 4], ""), ([4, 4], "It failed its ability check.")]
)
def test_a_mixed_unit_draws_back_only_after_an_ability_check(dice, refusal):
    mixed = unit("Blues", models(2, rules="Draw Back"), models(2, name="Guest"))
    game = start(bo=[mixed, hero()]).to("Consolidation", 1, dice=dice)
    assert game.refusal("draw_back") == refusal


@pytest.mark.rule("squad-leader", "standard-bearer", "regroup")
@pytest.mark.parametrize(
    ("wounds", "checks"), [((1, 1, 1), ["9 or less"]), ((1, 1, 0), ["8 or less"]), ((1, 0, 0), [])]
)
def test_only_a_leader_or_the_standard_bearer_after_him_regroups_a_unit(wounds, checks):
    bearer = models(1, name="Bearer", rules="Standard Bearer", Ld=8)
    game = start([unit("Reds", models(1), bearer, models(1, name="Sergeant", Ld=9))])
    game.make("Reds", "Broken", wounds=wounds).to("Movement", 1)
    assert [need for need, _ in game.needs("Morale check")] == checks
    assert game.states("Reds") == (set() if checks else {"Broken"})


@pytest.mark.rule("regroup")
def test_nobody_regroups_near_the_enemy():
    game = start([hero()]).make("Hero", "Broken").to("Movement", 1, until="regroup")
    assert game.say("regroup", near=True).states("Hero") == {"Broken"}


@pytest.mark.rule("patch-up")
def test_patching_up_leaves_one_model_wounded():
    game = start([unit("Reds", models(3, W=3))]).make("Reds", wounds=(1, 2, 2)).to("Movement", 1)
    assert sorted(game.game.wounds("Reds")) == [0, 2, 3]


@pytest.mark.rule("psychic-power", "modify")
@pytest.mark.parametrize(
    ("dice", "works", "wounds"),
    [([4, 5], True, 2), ([5, 5], False, 2), ([1, 1], True, 1), ([6, 6], False, 1)],
)
def test_a_power_needs_a_test_and_lasts_until_the_next_turn(dice, works, wounds):
    game = start(
        [unit("Reds"), hero(rules="Psyker", powers=[WARD])], arrange={"joins Hero": "Reds"}
    )
    game.do("use_power", "Hero", "Ward", dice=dice).to("Movement", 1)
    assert (fearless(game, "Reds"), game.game.wounds("Hero")) == (works, (wounds,))
    assert not fearless(game.to("Movement", 0, 2), "Reds")


@pytest.mark.rule("mastery-level")
@pytest.mark.parametrize(("level", "left"), [(1, []), (2, [("Hero", "Ward")])])
def test_mastery_limits_powers_and_none_is_tried_twice(level, left):
    game = start([hero(rules=f"Psyker ({level})", powers=[WARD, HASTE])])
    assert game.do("use_power", "Hero", "Haste", dice=[2, 2]).offered("use_power") == left
    assert "Not applied: the effect of Haste. Carry it out by hand." in game.log


@pytest.mark.rule("psychic-unit")
def test_a_psychic_unit_takes_one_test_and_one_peril():
    game = start([unit("Reds", models(3, BOLT, rules="Psyker"))]).to("Shooting")
    game.do("shoot", "Reds", "Blues", dice=[1, 1])
    assert (len(game.needs("Psychic test")), game.needs("Hit")) == (1, [("2+", 2)])


@pytest.mark.rule("passive-power")
def test_a_passive_power_needs_no_test():
    aura = ("Aura", "Passive. The unit is Fearless (2) until he dies.")
    game = start([hero("Hero", f"{BOLT}, Passive", rules="Psyker", powers=[aura])])
    assert (fearless(game, "Hero"), game.offered("use_power")) == (True, [])
    game.to("Shooting").do("shoot", "Hero", "Blues")
    assert (game.needs("Psychic test"), len(game.needs("Hit"))) == ([], 1)


@pytest.mark.rule("psychic-counter", "psychic-hood", "warp-calm")
@pytest.mark.parametrize(
    ("rules", "buys", "dice", "works"),
    [
        ("", (), [4], True),
        ("", (), [5], False),
        ("", ("warp-calm",), [4], False),
        ("Psychic Hood", (), [3, 2], False),
        ("Psychic Hood", (), [5, 5], True),
    ],
)
def test_a_rival_psyker_gets_one_chance_to_stop_a_power(rules, buys, dice, works):
    game = start(
        [hero(rules="Psyker", powers=[WARD])], [hero("Rival", rules=f"Psyker, {rules}")], buys=buys
    )
    assert fearless(game.do("use_power", "Hero", "Ward", dice=[2, 2, *dice]), "Hero") == works


@pytest.mark.rule("channel", "channel-weapon")
@pytest.mark.parametrize(("dice", "left"), [([2, 2], 1), ([5, 5], 2)])
def test_a_channelled_force_weapon_causes_instant_death(dice, left):
    game = start([hero("Reds", "Force weapon", I=5)], [unit("Blues", models(1, W=3))]).clash()
    assert game.say("fight").say("channel", [*dice, 6, 1, 6]).game.wounds("Blues") == (left,)


@pytest.mark.rule("witchblade")
def test_a_channelled_witchblade_re_rolls_invulnerable_saves():
    game = start(
        [hero("Hero", "Witchblade", rules="Psyker", Inv="4+")], [unit("Blues", models(1, GUN))]
    )
    game.do("use_power", "Hero", "Witchblade", dice=[2, 2]).to("Shooting", 1)
    assert game.do("shoot", "Blues", "Hero", dice=[6, 6, 1, 4]).game.wounds("Hero") == (2,)


@pytest.mark.rule("shock-wave")
def test_a_shock_wave_hits_every_enemy_near_with_no_roll():
    seer = hero("Hero", "Wave: 9 4 - Assault 2, Shock Wave, Psychic")
    game = start([seer], [unit("Blues"), unit("Greens")]).to("Shooting")
    game.do("shock_wave", "Hero", "Wave", dice=[2, 2], near=["Blues", "Greens"]).agree()
    assert (game.needs("Hit"), game.needs("Wound")) == ([], [("4+", 2)] * 2)


def riding(kind="Vehicle", rules="", bo=None):
    return start([truck("Truck", kind, rules), unit("Reds")], bo, arrange={"carries Truck": "Reds"})


@pytest.mark.rule("disembark", "assault-transport")
@pytest.mark.parametrize(
    ("kind", "rules", "moved", "ways"),
    [
        ("Vehicle", "", "turn", {"combat", "run", "charge", "engage"}),
        ("Vehicle", "", "combat", {"combat", "engage"}),
        ("Open-topped Vehicle", "", "combat", {"combat", "run", "charge", "engage"}),
        ("Vehicle", "", "run", set()),
        ("Vehicle", "Assault Transport", "run", {"combat", "engage"}),
    ],
)
def test_how_passengers_get_out_depends_on_how_the_transport_moved(kind, rules, moved, ways):
    game = riding(kind, rules).do("move", "Truck", moved)
    assert {call[-1] for call in game.offered("move") + game.offered("assault")} == ways


@pytest.mark.rule("embark", "embarked-units")
def test_embarking_rallies_a_unit_but_not_in_the_turn_it_got_out():
    game = (
        start([truck(), unit("Reds"), unit("Many", models(7))])
        .make("Reds", "Broken")
        .to("Consolidation")
    )
    assert game.refusal("embark", "Many") == "It has room for 6, not 7."
    assert game.do("embark", "Reds", "Truck").states("Reds") == set()
    assert ("Blues", "Reds") not in game.to("Shooting", 1).offered("shoot")
    game.to("Movement", 0, 2).do("move", "Reds", "combat").make("Many", wounds=(1, *[0] * 6))
    assert game.to("Consolidation", 0, 2).refusal("embark", "Reds") == "It disembarked this turn."


@pytest.mark.rule("fire-points", "embarked-units", "comm-station")
@pytest.mark.parametrize(
    ("kind", "rules", "moved", "shots", "farthest"),
    [
        ("Vehicle", "", "turn", 2, 18),
        ("Vehicle", "", "combat", 1, 18),
        ("Open-topped Vehicle", "", "turn", 5, 18),
        ("Vehicle", "Comm Station", "turn", 2, 24),
    ],
)
def test_passengers_shoot_through_fire_points(kind, rules, moved, shots, farthest):
    game = (
        riding(kind, rules).do("move", "Truck", moved).to("Shooting").do("shoot", "Reds", "Blues")
    )
    assert (game.needs("Hit"), max(game.asked(queries.Distance).marks)) == (
        [("2+", shots)],
        farthest,
    )


@pytest.mark.rule("emergency-disembark")
def test_passengers_of_a_wreck_tumble_out_stunned_and_may_be_trapped():
    game = riding(bo=[unit("Blues", models(1, CANNON))]).to("Shooting", 1)
    game.do("shoot", "Blues", "Truck", dice=[6, 6, 5]).say(
        "emergency exit", lost=1, blocking=["Blues"]
    )
    game.say("reaction", reaction="charge").say("charge by chance")
    assert (game.game.alive("Reds"), game.states("Reds"), game.locked("Reds")) == (
        4,
        {"Shaken", "Stunned"},
        ("Blues",),
    )


@pytest.mark.rule("rapid-insertion")
def test_rapid_insertion_always_rolls_to_scatter_and_then_tests_everyone():
    game = riding("Skimmer", "Rapid Insertion").do("move", "Truck", "run")
    game.do("drop", "Reds", dice=[1, 2, 3, 12, 6]).say("landing")
    assert (game.asked(queries.Scatter).inches, game.game.alive("Reds")) == (5, 4)


def test_a_segmented_fortification_is_left_by_the_way_in_on_the_next_turn():
    game = start([truck("Fort", "Fortification", "Segmented"), unit("Reds")]).to("Consolidation")
    game.do("embark", "Reds", "Fort").to("Movement", 0, 2).do("move", "Reds", "combat")
    assert game.asked(queries.Move).same_exit


@pytest.mark.parametrize(
    ("role", "count", "kind", "joins"),
    [
        ("HQ", 1, "Infantry", True),
        ("Elites", 1, "Infantry", False),
        ("HQ", 2, "Infantry", False),
        ("HQ", 1, "Monstrous Creature", False),
    ],
)
def test_a_lone_man_sized_hq_is_taken_for_an_independent_character(role, count, kind, joins):
    chief = replace(unit("Chief", models(count, GUN, type=kind)), role=role)
    game = start([chief, unit("Reds")], until="arrange")
    assert (game.field("joins Chief") is not None) == joins

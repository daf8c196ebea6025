"""Before the game, reserves, missions and stratagems."""

import pytest

from rules_engine.battle import queries
from rules_engine.rulesets.playtest6.battle import keys, units
from tests.rulesets.playtest6.battle.playing import (
    GUN,
    Game,
    before,
    setup_of,
    start,
    truck,
    unit,
)
from tests.rulesets.playtest6.combat.making import models, vehicle


def held(*blues, ways=None, ada=None, until=None, **more):
    """Bo holds these units in reserve."""
    arrange = {"reserve": [each.id for each in blues]}
    return start(ada, list(blues), arrange=arrange, ways=ways, **more)


def special(rules, name="Blues"):
    return unit(name, models(3, GUN, rules=rules))


def test_the_game_is_set_up_in_the_books_order():
    game = Game(setup_of([unit("Reds")], [unit("Blues")], points=1001), [3, 3, 2, 5])
    assert (game.prompt.player, game.asked(queries.PlaceObjectives).players) == (1, (1, 0, 1, 0, 1))
    asked = []
    while game.prompt:
        asked.append((game.prompt.key, game.prompt.player))
        game.answer()
    assert asked == [
        ("table", 1),
        ("bid", 1),
        ("bid", 0),
        ("first", 1),
        ("arrange", 1),
        ("deploy", 1),
        ("arrange", 0),
        ("deploy", 0),
    ]
    assert (game.game.get(keys.BAND), game.game.active) == (40, 1)


@pytest.mark.parametrize(("switch", "points"), [("", 6), ("off", 5)])
def test_buying_starts_from_the_rosters_plan(switch, points):
    wanted = [
        {"key": "special-training", "units": ["Pinks"], "option": "Stubborn"},
        {"key": "propaganda", "units": [], "option": ""},
    ]
    facts = {"plan": {"5": {"purchases": wanted, "bastions": []}}}
    game = Game(
        setup_of(
            [unit("Reds"), unit("Pinks")], [unit("Blues")], facts=facts, bailers_quarter=switch
        )
    )
    game.say("table").say("bid", bid="4").say("bid", bid="5").say("bid").say(
        "first", first="0"
    ).agree()
    assert f"Ada has {points} SP, and buys Special Training, Propaganda." in game.log
    assert "Stubborn" in units.squad(game.game, "Pinks").rules
    assert game.to("Shooting").make("Reds", "Shaken").game.get(keys.BOUGHT, 0)[1] == (
        "propaganda",
        ("Blues",),
    )


def test_the_winner_may_seize_the_initiative():
    game = Game(setup_of([unit("Reds")], [unit("Blues")], seize_the_initiative="on"))
    game.say("table").say("bid", bid="5").say("bid").say("first").say("stratagems", [6])
    assert (game.prompt.player, game.prompt.title) == (0, "Spend 2 SP on stratagems")


def test_melta_may_add_both_dice():
    ada = [unit("Reds", models(1, "Melta: 12 1 1 Assault 1, Melta"))]
    game = start(ada, [truck()], melta_adds_dice="on").to("Shooting")
    assert game.do("shoot", "Reds", "Truck", dice=[6, 5, 5, 5], distance="6").score == (1, 0)


@pytest.mark.rule("reserve-rolls", "arriving-from-reserve")
def test_reserves_roll_from_the_second_cycle_and_all_come_in_the_fourth():
    game = held(unit("Blues")).to("Movement", 1, 3)
    assert (game.needs("Reserve roll"), game.place("Blues")) == ([("4+", 1), ("3+", 1)], "reserve")
    assert game.to("Movement", 1, 4).place("Blues") == "table"
    assert (game.asked(queries.SetUp).areas, game.asked(queries.SetUp).inches) == (("own edge",), 6)


@pytest.mark.rule("strike-force", "outflanking", "comm-link")
def test_a_strike_force_rolls_as_one_and_comm_links_add_dice():
    ways = {"force Blues": "A", "force Greens": "A"}
    game = held(
        special("Outflank"), special("Outflank", "Greens"), ways=ways, buys=["comm-link"] * 2
    )
    game.to("Movement", 1, 2, dice=[1, 1, 6])
    assert (game.needs("Reserve roll"), game.asked(queries.SetUp).areas) == (
        [("6+", 3)],
        ("side edge",),
    )
    assert (game.place("Blues"), game.place("Greens")) == ("table", "table")


def test_a_dedicated_transport_is_held_back_with_its_unit_at_no_penalty():
    bo = [unit("Blues"), unit("Cart", vehicle(), transport_for="Blues", capacity=5)]
    game = start(bo=bo, arrange={"reserve": ["Blues"]}).to("Movement", 1, 2, dice=[4])
    assert (game.place("Cart"), game.place("Blues")) == ("table", "embarked")


@pytest.mark.rule("perfect-timing")
def test_perfect_timing_brings_units_in_the_third_cycle_with_no_roll():
    game = held(unit("Blues"), buys=["perfect-timing"])
    assert game.to("Movement", 1, 2).place("Blues") == "reserve"
    assert (game.to("Movement", 1, 3).place("Blues"), game.needs("Reserve roll")) == ("table", [])


@pytest.mark.rule("harrying-the-rear")
def test_harried_reserves_get_one_die_each():
    game = held(unit("Blues"), unit("Greens"), buys=["harrying-the-rear"], buyer=0)
    assert game.to("Movement", 1, 2, until="reserve dice").field("Blues").most == 1


@pytest.mark.rule("surprise-attack", "skyshield-landing-pad")
def test_stratagems_open_more_ways_in():
    game = held(unit("Blues"), buys=["surprise-attack", "skyshield-landing-pad"]).to(
        "Movement", 1, 4
    )
    assert game.asked(queries.SetUp).areas == ("side edge", "enemy edge", "entry point")


def dropping(rules="Deep Strike", **more):
    return held(special(rules), **more).to("Movement", 1, 4, until="deep strike")


@pytest.mark.rule("deep-strike")
def test_a_critical_deep_strike_scatters_may_stun_and_draws_fire():
    game = dropping().say("deep strike", [4, 3, 4, 2], critical=True)
    assert (game.asked(queries.Scatter).inches, game.asked(queries.Scatter).direction) == (7, 2)
    game.say("landing", short=True, lost=1, near=["Reds"]).say("defensive fire")
    assert (game.states("Blues"), game.game.alive("Blues"), game.needs("Hit")) == (
        {"Stunned"},
        2,
        [("2+", 5)],
    )


@pytest.mark.rule("deep-strike", "deep-strike-heroic")
@pytest.mark.parametrize(
    ("rules", "critical"), [("Deep Strike", False), ("Deep Strike (Heroic)", True)]
)
def test_a_safe_or_heroic_drop_neither_scatters_nor_draws_fire_and_cannot_charge(rules, critical):
    game = dropping(rules).say("deep strike", critical=critical)
    assert (game.needs("Scatter die"), game.field("near")) == ([], None)
    assert game.agree().offered("assault") == [("Blues", "Reds", "engage")]


@pytest.mark.rule("beacon")
def test_a_beacon_makes_a_drop_safe():
    game = start(
        bo=[special("Deep Strike"), special("Beacon", "Guides")], arrange={"reserve": ["Blues"]}
    )
    game.to("Movement", 1, 4, until="deep strike").say("deep strike", critical=True, beacon=True)
    assert game.needs("Scatter die") == []


@pytest.mark.rule("short-range-scanners")
def test_scanners_reach_farther():
    game = dropping(buys=["short-range-scanners"], buyer=0).say("deep strike", critical=True)
    assert game.field("scanned").label == 'Within 18" of Blues'


@pytest.mark.rule("orbital-defences")
def test_a_bought_bastion_deploys_and_its_guns_threaten_large_deep_strikers():
    choices = {"p0-bastion-1": "Orbital Defences"}
    game = dropping(
        "Deep Strike, Massive", buys=["weathered-bastion"] * 3, buyer=0, choices=choices
    )
    assert game.game.units(0, None) == ["Reds", "p0-bastion-1"]
    assert game.say("deep strike").say("landing", [6], guns=True).game.alive("Blues") == 2
    assert game.make("p0-bastion-1", wounds=(0,)).score == (0, 2)


@pytest.mark.rule("infiltration", "deep-strike-ambush", "its-a-trap")
@pytest.mark.parametrize(
    ("rules", "assaults"), [("Infiltration", False), ("Deep Strike (Ambush)", True)]
)
def test_ambushers_arrive_at_once_and_a_trap_holds_infiltrators(rules, assaults):
    ways = {"way Blues": "ambush" if assaults else "infiltrate"}
    game = held(special(rules), ways=ways, buys=["its-a-trap"]).to("Movement", 1)
    assert (game.place("Blues"), bool(game.offered("assault"))) == ("table", assaults)


@pytest.mark.rule("scouts")
def test_scouts_move_on_from_deployment_and_still_count_as_stationary():
    game = start(bo=[special("Scouts")])
    assert (game.asked(queries.Move).inches, game.game.get(keys.MOVED, "Blues")) == (12, False)


@pytest.mark.rule("seize-ground", "call-to-duty")
def test_each_unit_holds_one_objective_and_vehicles_none_unless_called_to_duty():
    bo = [unit("Blues", scoring=True), unit("Greens"), truck(), truck("Van")]
    game = (
        start(bo=bo, buys=["call-to-duty"])
        .to("Movement", 1, 2, until="objectives")
        .say("objectives")
    )
    game.to("Movement", 1, 2, until="objectives")
    assert list(dict(game.field("objective 1").choices)) == ["Blues", "Greens", "Truck"]
    near = {"objective 1": ["Blues", "Greens"], "objective 2": ["Blues"], "objective 3": ["Truck"]}
    assert game.say("objectives", **near).score == (0, 3 + 1 + 1)


@pytest.mark.rule("random-game-length")
@pytest.mark.parametrize(("dice", "cycles"), [([2], 5), ([3, 3], 6), ([3, 4], 7)])
def test_a_game_of_random_length(dice, cycles):
    assert start(random_length="on").to("Movement", 0, 9, dice=dice).game.round == cycles


@pytest.mark.rule("massive-attack")
def test_in_a_massive_attack_each_unit_acts_once_a_cycle_with_its_sector():
    game = start([unit("Reds"), unit("Pinks")], mission="massive-attack", until="sector")
    game.say("sector", sector="3").say("in sector", units=["Pinks"])
    acted = []
    for _ in range(4):
        acted.append({call[0] for call in game.offered("move")})
        game.to("Movement", 1).to("Movement", 0, until="objectives")
    assert (acted, game.game.round) == ([{"Pinks"}, set(), set(), {"Reds"}], 2)


@pytest.mark.rule("eye-of-the-storm")
def test_in_the_eye_of_the_storm_the_harder_hit_neighbour_does_not_count():
    armies = (
        [unit("Reds", models(1, GUN))],
        [unit("Blues", models(1), points=120)],
        [unit("Greens", models(1))],
    )
    game = Game(setup_of(*armies, mission="eye-of-the-storm"), [6, 1, 1])
    game.to("Shooting").do("shoot", "Reds", "Blues").agree(dice=[6, 6])
    game.to("Shooting", 0, 2).do("shoot", "Reds", "Greens").agree(dice=[6, 6])
    assert (game.score, game.to("Movement", 0, 9).score) == ((5, 0, 0), (2, 0, 0))


@pytest.mark.rule("battle-fate")
def test_battle_fate_re_rolls_one_die_once():
    game = start([unit("Reds", models(1, GUN))], buys=["battle-fate"], buyer=0).to("Shooting")
    game.do("shoot", "Reds", "Blues").say("fate", [6], fate="re-roll")
    assert (game.needs("Wound"), game.prompt) == ([("4+", 1)], None)


@pytest.mark.rule("counter-offensive", "camouflage")
@pytest.mark.parametrize(
    ("key", "spotting"),
    [("counter-offensive", ["8+"]), ("camouflage", ["12+"]), ("night-raid", ["8+", "8+"])],
)
def test_stratagems_that_hide_an_army(key, spotting):
    game = start(buys=[key])
    for cycle in (1, 2):
        game.to("Shooting", 0, cycle).do("shoot", "Reds", "Blues")
    assert [need for need, _ in game.needs("Spot")] == spotting


@pytest.mark.rule("gravity-traps")
def test_gravity_traps_stop_the_enemy_running_in_its_first_turn():
    game = start(buys=["gravity-traps"])
    assert game.refusal("move", "run") == "Gravity Traps hold it."
    assert game.to("Movement", 0, 2).refusal("move", "run") == ""


@pytest.mark.rule("fire-at-will")
def test_fire_at_will_gives_overwatch_by_an_objective():
    game = start(buys=["fire-at-will"], until="fire at will").say("fire at will", near=["Blues"])
    assert game.do("move", "Reds", "combat", watchers=["Blues"]).prompt.key == "defensive fire"


@pytest.mark.rule("minefield")
def test_a_minefield_is_failed_on_a_one_or_a_two():
    game = (
        start(buys=["minefield"])
        .do("move", "Reds", "combat")
        .onward()
        .say("terrain", mined=["Reds"])
    )
    assert game.say("terrain models", [1, 2, 3, 6, 6]).game.alive("Reds") == 3


@pytest.mark.rule("defensive-line", "urban-warfare", "preliminary-bombardment")
@pytest.mark.parametrize(
    ("buys", "placed"),
    [
        (["defensive-line"] * 2, ("barricade", 6, 0)),
        (["urban-warfare"], ("ruin", 1, 0)),
        (["preliminary-bombardment"], ("crater", 1, 3)),
    ],
)
def test_terrain_is_placed_before_deployment(buys, placed):
    piece = (
        before([unit("Reds")], [unit("Blues")], buys=buys)
        .agree("arrange")
        .asked(queries.PlaceTerrain)
    )
    assert (piece.name, piece.count, piece.scatter) == placed


def test_orbital_surveillance_deploys_last():
    assert (
        before(
            [unit("Reds")], [unit("Blues")], buys=["orbital-surveillance"], buyer=0
        ).prompt.player
        == 1
    )


@pytest.mark.parametrize(
    ("key", "why"),
    [
        ("propaganda", "Preferred Enemy"),
        ("rich-supplies", "Twin-linked"),
        ("battlefield-analysis", "Battlefield analysis"),
    ],
)
def test_stratagems_reach_the_attacks_that_they_change(key, why):
    game = start([unit("Reds", models(1, "Gun: 6 4 2 Assault 1", BS=1))], buys=[key], buyer=0).to(
        "Shooting"
    )
    game.do("shoot", "Reds", "Blues", cover="4").agree(dice=[6, 6])
    assert why in str([event.details for event in game.events])


@pytest.mark.parametrize(
    ("key", "gained"), [("air-defences", "Anti-Aircraft"), ("frontal-assault", "Assault Grenades")]
)
def test_stratagems_arm_units(key, gained):
    assert gained in units.leader(start(buys=[key]).game, "Blues").rules


def test_a_battle_address_steadies_pinning_checks():
    game = start([unit("Reds", models(1, f"{GUN}, Pinning"))], buys=["battle-address"]).to(
        "Shooting"
    )
    assert game.do("shoot", "Reds", "Blues", dice=[6, 6]).needs("Pinning check") == [
        ("9 or less", 1)
    ]

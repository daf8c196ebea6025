"""Deployment, the turn, moving, reserves, transports and statuses."""

import pytest

from rules_engine.battle import state as keys
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.battle.setup import Army
from rules_engine.rulesets.heresy3.battle.fielding import fielded
from tests.rulesets.heresy3.battle.field import ANN, BOB, Field, gun, hero, models, setup, tank

FOE = {"foe": models(5)}


def test_the_roll_off_loser_goes_first_unless_the_other_rolls_a_six():
    assert Field({"a": models(5)}, FOE, seize=5).game.active == ANN
    assert Field({"a": models(5)}, FOE, seize=6).game.active == BOB


def test_a_turn_runs_through_its_five_phases():
    field = Field({"a": models(5, gun())}, FOE).to("Move", BOB)
    phases = [
        line.rpartition(" ")[2] for line in field.log if line.startswith("Battle Turn 1, Ann")
    ]
    assert phases == ["Start", "Movement", "Shooting", "Assault", "End"]


@pytest.mark.parametrize(
    ("limit", "points"), [(1500, 1), (1501, 2), (3500, 2), (5000, 3), (5001, 4)]
)
def test_reaction_points_follow_the_limit_and_are_never_saved(limit, points):
    field = Field({"a": models(5)}, FOE, limit=limit)
    assert (field.points(ANN), field.points(BOB)) == (0, points)
    field.to("Move", ANN, 2)
    assert (field.points(ANN), field.points(BOB)) == (0, points)


@pytest.mark.parametrize(
    ("unit", "reach"),
    [
        (models(5), '11" (9" through'),
        (models(5, type="Infantry (Light)"), '13" ('),
        (models(5, "Fast (3)", "Move Through Cover"), '14";'),
        (tank("Dozer blade", type="Vehicle (Rapid)"), '18";'),
    ],
)
def test_a_rush_adds_initiative_and_bonuses(unit, reach):
    assert Field({"a": unit}, FOE).action("rush").help.startswith(f"Up to {reach}")


@pytest.mark.parametrize("unit", [models(5, type="Infantry (Heavy)"), tank()])
def test_heavy_models_and_vehicles_cannot_rush(unit):
    assert Field({"a": unit}, FOE).why("rush")


def test_only_light_models_shoot_after_a_rush_and_nobody_charges():
    field = Field({"a": models(1, gun()), "b": models(1, gun(), type="Infantry (Light)")}, FOE)
    field.do("rush", "a")
    field.do("rush", "b")
    assert field.to("Attack").why("shoot", "a") == "It Rushed."
    field.do("shoot", "b", "foe")
    field.say("shoot", [4])  # BS 4 Snap Shots need a 5
    assert field.spent


def test_a_pinned_unit_stays_behind_when_the_rest_move():
    field = Field({"a": models(5), "b": models(5), "c": models(5)}, FOE).set("a", "Pinned")
    assert field.why("move", "a") == "It is Pinned."
    field.do("move the rest")
    assert [field.engine.rules.unit_notes(field.game, u) for u in "abc"] == [
        [],
        ["Moved"],
        ["Moved"],
    ]


def test_reposition_is_offered_after_a_move_and_costs_a_point():
    field = Field({"a": models(5), "b": models(5)}, {"foe": models(5), "other": models(5)})
    assert field.action("reposition", player=BOB) is None
    field.do("move", "a")
    field.do("reposition", "foe", player=BOB)
    field.say("reposition", near=False)
    assert field.points(BOB) == 1
    field.do("reposition", "foe", player=BOB)
    field.say("reposition")
    assert field.log[-1] == 'foe repositions up to 4".'
    field.do("move", "b")
    assert field.why("reposition", "other", player=BOB) == "No reaction points are left."


@pytest.mark.parametrize(
    ("unit", "status", "word"),
    [
        (models(5), "Stunned", "Stunned"),
        (models(5), "Routed", "Routed"),
        (models(5, type="Automata"), None, "Automata"),
        (tank(type="Vehicle (Super-heavy)"), None, "Super-heavy"),
    ],
)
def test_who_cannot_react(unit, status, word):
    field = Field({"a": models(5)}, {"foe": unit})
    if status:
        field.set("foe", status)
    field.do("move", "a")
    assert word in field.why("reposition", player=BOB)


def test_a_sentry_gun_fires_for_free_at_a_move_and_never_in_its_own_turn():
    field = Field({"a": models(5)}, {"foe": models(1, gun(), "Automated Fire Protocols")})
    field.do("move", "a")
    field.do("automated fire", "foe", "a", player=BOB)
    field.say("react", [3, 4])
    assert (field.game.alive("a"), field.points(BOB)) == (4, 1)
    assert field.to("Charge", BOB).log[-2].endswith("Shooting")


def test_dangerous_terrain_wounds_on_a_one_and_armour_is_no_help():
    field = Field(
        {"a": models(3, Sv="2+"), "b": models(3, "Move Through Cover")}, FOE, dangerous=True
    )
    field.do("move the rest")
    field.do("move on")
    assert field.choices("crossed") == ["a"]
    field.say("after moving", crossed=["a"])
    field.say("dangerous", [1, 2, 6])
    assert field.game.alive("a") == 2


def test_driving_through_deals_a_die_of_hits():
    field = Field({"a": tank()}, FOE)
    field.do("drive through", "a", "foe")
    field.say("drive", [3, 2, 2, 1])
    assert field.game.alive("foe") == 3


@pytest.mark.parametrize(("dice", "left"), [([4, 3], 5), ([3, 1, 2], 3)])
def test_death_or_glory_stops_the_vehicle_by_pinning_it_or_the_model_dies(dice, left):
    field = Field({"a": tank()}, {"foe": models(5, gun(S=8))})
    field.do("drive through", "a", "foe")
    field.say("drive")
    field.say("hero", dice, hero=field.choices("hero")[1])
    assert (field.game.alive("foe"), field.spent) == (left, True)


@pytest.mark.parametrize(("check", "alive"), [([3, 4], 5), ([4, 4], 0)])
def test_a_routed_unit_falls_back_and_at_the_edge_rallies_or_is_removed(check, alive):
    field = Field({"a": models(5), "b": models(5)}, FOE).set("a", "Routed")
    field.do("move on", dice=[3])
    assert field.log[-1] == 'a falls back 7".'
    field.say("fall back", check, edge=True)
    assert field.game.alive("a") == alive
    assert not alive or field.statuses("a") == ("Suppressed",)


def test_cavalry_fall_back_two_dice_and_a_cohorts_vexilla_rallies_them():
    army = {"a": models(3, type="Cavalry"), "b": models(5, "Cohorts Vexilla")}
    field = Field(army, FOE).set("a", "Routed")
    field.do("move on", dice=[3, 5])
    assert field.log[-1] == 'a falls back 12".'
    field.say("fall back", rallied=True)
    assert field.statuses("a") == ()


def test_each_status_has_its_own_check_to_recover():
    field = Field({"a": models(5)}, FOE).to("Charge").set("a", "Pinned", "Stunned")
    field.do("move on", dice=[3, 4, 4, 4])
    assert field.statuses("a") == ("Stunned",)


@pytest.mark.parametrize(
    ("rules", "die", "left"), [((), 5, 1), ((), 6, 0), (("Auto-repair (4+)",), 4, 0)]
)
def test_a_vehicle_sheds_a_status_on_a_six(rules, die, left):
    field = Field({"a": tank(*rules)}, FOE).set("a", "Stunned")
    field.do("move on", dice=[die])
    assert len(field.statuses("a")) == left


def test_fear_within_twelve_inches_lowers_a_check():
    field = Field({"a": models(5)}, {"foe": models(1, "Fear (1)")}).to("Charge").set("a", "Pinned")
    field.do("move on")
    field.say("fear", [3, 4], a_1=True)
    assert field.statuses("a") == ("Pinned",)


def test_a_vox_sheds_a_status_with_the_commanders_cool():
    field = Field({"a": models(5, "Nuncio-vox"), "boss": hero(CL=10)}, FOE).to("Charge", BOB)
    field.set("a", "Pinned").to("Effects")
    field.do("vox", "a", "boss", dice=[5, 5])
    assert field.statuses("a") == ()


def test_a_battlesmith_restores_hull_points_once_a_turn():
    field = Field({"a": tank(HP=5), "smith": hero("Battlesmith (2)")}, FOE).set("a", wounds=(1,))
    field.do("repair", "smith", "a")
    field.say("repair", [3, 4])
    assert field.game.wounds("a") == (3,)
    assert field.why("repair")


def test_reserves_arrive_on_a_three_and_can_be_intercepted():
    army = {"a": models(5), "b": models(5), "c": models(5)}
    field = Field(army, {"foe": models(2, gun())}, {"reserve": ["a", "b"]})
    field.do("arrive", "a", dice=[2])
    assert field.why("arrive", "a")
    field.do("arrive", "b", dice=[3])
    assert field.prompt.player == BOB
    field.say("intercept", intercept="foe")
    field.say("react", [4, 5, 4])  # Snap Shots
    assert (field.game.alive("b"), field.points(BOB)) == (4, 0)
    assert field.why("move", "b")


def test_one_unit_a_turn_may_deep_strike_from_the_second_turn_and_cannot_charge():
    army = {"a": models(5, "Deep Strike"), "b": models(5, "Deep Strike"), "c": models(5)}
    early = Field(army, FOE, {"reserve": ["a", "b"]})
    early.do("arrive", "a", dice=[3])
    assert early.prompt is None
    field = Field(army, FOE, {"reserve": ["a", "b"]}).to("Reserves", ANN, 2)
    field.do("arrive", "a", dice=[3])
    field.say("way", way="deep strike")
    field.say("deep strike", lost=1)
    field.do("arrive", "b", dice=[3])
    assert (field.prompt, field.game.alive("a")) == (None, 4)
    assert "Deep Strike" in field.to("Charge").why("charge", "a")


def test_outflankers_and_infiltrators_cannot_charge_at_once():
    army = {"a": models(5, "Outflank"), "b": models(5, "Infiltrate (9)"), "c": models(5)}
    field = Field(army, FOE, {"reserve": ["a"], "infiltrate": ["b"]})
    field.do("arrive", "a", dice=[3])
    field.say("way", way="outflank")
    field.to("Charge")
    assert [bool(field.why("charge", unit)) for unit in "abc"] == [True, True, False]
    assert not field.to("Charge", ANN, 2).why("charge", "b")


@pytest.mark.parametrize(
    ("unit", "transport", "why"),
    [
        (models(6, "Bulky (2)"), tank(seats=12), ""),
        (models(6, "Bulky (2)"), tank(seats=11), "It has room for 11, and the unit needs 12."),
        (
            models(1, "Bulky (2)"),
            tank("Light Transport", seats=12),
            "A Light Transport takes no Bulky models.",
        ),
        (models(1, "Compact", type="Automata"), tank(seats=12), ""),
    ],
)
def test_who_fits_in_a_transport(unit, transport, why):
    assert Field({"a": unit, "t": transport}, FOE).why("embark", "a", "t") == why


def test_a_unit_cannot_leave_a_transport_in_the_turn_it_boards():
    field = Field({"a": models(5), "t": tank(seats=10)}, FOE)
    field.do("embark", "a", "t")
    field.say("approach")
    assert field.game.passengers("t") == ["a"]
    assert field.why("disembark", "a") == "It embarked this turn."


@pytest.mark.parametrize(("rules", "disordered"), [((), True), (("Assault Vehicle",), False)])
def test_a_charge_after_disembarking_is_disordered(rules, disordered):
    field = Field({"a": models(5), "t": tank(*rules, seats=10)}, FOE, {"carries t": "a"})
    field.do("disembark", "a")
    assert ("Disordered" in field.to("Charge").action("charge", "a").help) is disordered


def test_deployment_counts_a_joined_character_against_the_seats():
    with pytest.raises(RefusedCommand, match="room for 5, and the unit needs 6"):
        Field(
            {"a": models(5), "h": hero(), "t": tank(seats=5)},
            FOE,
            {"joins h": "a", "carries t": "a"},
        )


def test_a_character_joins_and_leaves_in_the_movement_phase():
    field = Field({"a": models(5), "grim": models(5, "Bitter Duty"), "h": hero()}, FOE)
    assert field.action("join", "h", "grim") is None
    field.do("join", "h", "a")
    field.say("approach")
    assert field.game.members("a") == ["a", "h"]
    field.to("Move", ANN, 2).do("leave", "h")
    assert field.game.members("a") == ["a"]


def test_a_character_outlives_its_unit_with_its_statuses():
    field = Field({"a": models(2), "h": hero()}, FOE, {"joins h": "a"}).set("a", "Pinned")
    assert field.set("a", wounds=(0, 0)).why("move", "h") == "It is Pinned."


def test_wrecking_a_transport_by_hand_puts_its_passengers_on_the_table():
    field = Field({"a": models(5), "t": tank(seats=10)}, FOE, {"carries t": "a"})
    assert field.set("t", wounds=(0,)).game.get(keys.PLACE, "a") == "table"


def test_vehicles_and_medicae_bought_together_are_fielded_apart():
    army = {"t": (tank(), tank()), "m": models(2, "Medicae Support"), "s": models(5)}
    pieces = fielded(Army("", "", 0, setup(army, {}).armies[0].pieces)).pieces
    assert [piece.name for piece in pieces] == ["t (1)", "t (2)", "m (1)", "m (2)", "s"]


def test_what_the_game_cannot_apply_is_said_at_the_start():
    field = Field({"a": models(5, "Shock Ram", "Precision Bombardment", "Line (2)")}, FOE)
    assert "Not applied for Ann: Precision Bombardment, Shock Ram." in field.log

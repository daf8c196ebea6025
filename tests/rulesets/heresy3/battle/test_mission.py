"""The Heart of Battle, scored."""

import pytest

from rules_engine.battle import state as keys
from rules_engine.battle.commands import EndOnTime
from tests.rulesets.heresy3.battle.field import ANN, BOB, Field, gun, hero, models, tank

FOE = {"foe": models(5)}


def at_objectives(ann, bob=FOE):
    field = Field(ann, bob).to("Charge")
    field.do("move on")
    return field


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ((), 3),
        (("Line (2)",), 5),
        (("Line (2)", "Support Unit (2)"), 2),
        (("Vanguard (3)",), 1),
        (("Line (1)", "Close Order", "Infantry Tercio"), 5),
    ],
)
def test_what_the_centre_is_worth(rules, points):
    field = at_objectives({"a": models(5, *rules)})
    field.say("objectives", objective_1=["a"], objective_2=["a"])
    assert field.scored(ANN) == [("Objective 1, held by a", points)]


def test_who_cannot_hold():
    army = {"a": models(5), "t": tank(), "c": models(3, type="Cavalry"), "h": models(5, "Heedless")}
    field = Field(army, {"foe": models(5), "pinned": models(5)}).set("pinned", "Pinned")
    field.to("Charge").do("move on")
    assert field.choices("objective 1") == ["a", "foe"]


@pytest.mark.parametrize(("in_range", "points"), [(3, 4), (2, 0)])
def test_a_contested_marker_needs_the_higher_tactical_strength(in_range, points):
    field = at_objectives({"a": models(5, "Line (1)")})
    field.say("objectives", objective_1=["a", "foe"])
    field.say("contested", a=in_range, foe=4)
    assert field.game.victory_points(ANN) == points


def test_vanguard_scores_for_a_kill_at_a_marker_less_expendable():
    bob = {"foe": models(1, "Expendable (1)"), "far": models(1)}
    field = Field({"a": models(1, gun(), "Vanguard (4)")}, bob).to("Attack")
    field.do("shoot", "a", "foe")
    field.say("shoot", [3, 4])
    field.say("vanguard", marker="2")
    assert field.scored(ANN) == [("Vanguard at objective 2", 3), ("First Strike", 2)]


def test_each_prize_is_scored_once():
    bob = {"x": hero(), "y": hero(), "z": tank(), "far": models(1)}
    roles = {"x": "High Command", "y": "High Command", "z": "Lord of War"}
    field = Field({"a": models(1)}, bob, roles=roles).to("Move", BOB)
    for unit in "xyz":
        field.set(unit, wounds=(0,))
    assert field.scored(ANN) == [("Slay the Warlord", 3), ("Giant Killer", 3)]


def test_an_empty_table_ends_the_game_when_the_battle_turn_does():
    field = Field({"a": tank()}, {"foe": models(1)}).to("Move", BOB).set("foe", wounds=(0,))
    field.do("move on")
    assert (field.game.over, field.scored(ANN)) == (True, [("Sudden Death", 3)])


def test_routed_units_do_not_count_when_time_is_called():
    field = Field({"a": models(1), "b": models(1)}, {"foe": models(1), "other": models(1)})
    field.set("a", "Routed").send(EndOnTime(ANN))
    assert field.scored(BOB) == [("Last Man Standing", 3)]


def test_another_mission_is_scored_by_hand():
    field = Field({"a": models(5)}, FOE, mission="by-hand").to("Charge")
    field.do("move on")
    field.say("points", points=4)
    field.do("score by hand", ANN, player=ANN)
    field.say("points", points=2)
    assert field.game.victory_points(ANN) == 6


def test_a_scripted_game_reaches_the_score_worked_out_by_hand():
    ann = {"line": models(4, gun(), "Line (1)"), "raiders": models(3, "Vanguard (2)", I=5)}
    bob = {"lord": hero(W=1), "guard": models(3), "levy": models(5, "Line (2)")}
    field = Field(ann, bob, roles={"lord": "High Command"})

    def victory(**near):
        field.to("Charge").do("move on")
        field.say("objectives", **near)

    # Turn 1. Ann shoots the lord: First Strike 3, Slay the Warlord 3; the centre 3 + 1.
    field.to("Attack").do("shoot", "line", "lord")
    field.say("shoot", [3, 3, 1, 1, 4, 1])
    victory(objective_1=["line"])
    victory(objective_2=["guard"])  # Bob: 1
    assert [field.game.victory_points(player) for player in (ANN, BOB)] == [10, 1]

    # Turn 2. The raiders win by 2 and Rout the guard from its marker: Vanguard 2; the centre 4.
    field.lock(("raiders", "guard")).do("move on")
    field.say("fight", [4, 1, 1, 4, 1, 1, 3, 3])
    field.say("vanguard", [2])
    field.say("fall back")
    field.say("press")
    field.say("objectives")
    # The guard flees the table. The levy holds a flank: 1 + 2.
    field.do("move on", dice=[6])
    field.say("fall back", [6, 6], edge=True)
    victory(objective_3=["levy"])
    assert [field.game.victory_points(player) for player in (ANN, BOB)] == [16, 4]

    # Turn 3. Ann: the centre 4, and the raiders' marker 1. Bob takes the centre, 15 to 8: 3 + 2.
    victory(objective_2=["raiders"])
    victory(objective_1=["line", "levy"], objective_3=[])
    field.say("contested")
    assert [field.game.victory_points(player) for player in (ANN, BOB)] == [21, 9]

    # Turn 4. Ann: the raiders' 1. Bob has at most half, so the centre is 10. Ann has more units: 3.
    for _ in (ANN, BOB):
        victory()
        field.say("contested")
    assert [field.game.victory_points(player) for player in (ANN, BOB)] == [25, 19]
    assert (field.game.get(keys.WINNERS), field.spent) == ((ANN,), True)

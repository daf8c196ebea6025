"""The Crusade chart of Horus Heresy."""

import pytest

from benchmarks.armies import Army, system
from rules_engine.roster import edits
from rules_engine.rulesets.heresy3.army.summary import reaction_points
from tests.rulesets.mustering import codex_army, facts, ruled, said, set_limit, unit_facts


@pytest.fixture
def army(shared):
    army = Army(system("heresy-3e"), "Solar Auxilia", 3000)
    army.make_choices()
    army.primary = army.node(army.main).forces[0].id
    army.rifles = army.add("Lasrifle Section", army.primary)
    return army


def test_no_detachment_may_be_empty(shared):
    army = Army(system("heresy-3e"), "Mechanicum", 3000)
    army.make_choices()
    assert said(army) == ["Crusade Primary Detachment is empty. Add a unit."]


def test_only_slots_with_room_are_shown(army):
    shown = [(slot.name, slot.maximum) for slot in army.report.slots(army.node(army.primary))]
    assert shown == [("High Command", 1), ("Command", 3), ("Troops", 4), ("Transport", 4)]


@pytest.mark.parametrize(
    ("kind", "detachment", "unit", "commander"),
    [
        ("Auxiliary", "Tactical Support", "Lasrifle Section", "Line Command Section"),
        ("Apex", "Officer Cadre", "Line Command Section", "Legatine Command Section"),
    ],
)
def test_a_detachment_is_unlocked_by_a_commander(army, kind, detachment, unit, commander):
    army.add(unit, army.add_force(detachment, army.main))
    [message] = said(army)
    assert message.startswith(f"{kind} detachments: 1 taken, 0 unlocked. Fill")
    army.add(commander, army.primary)
    assert (said(army), facts(army)[f"{kind} detachments"]) == ([], "1 of 1")


def test_one_of_four_troops_slots_is_prime(army):
    army.choose(army.rifles, "Prime Unit"), army.choose(army.rifles, "Combat Veterans")
    assert (said(army), facts(army)["Prime slots"]) == ([], "1 of 2")
    assert unit_facts(army, army.rifles) == {"Prime": "Combat Veterans"}
    army.choose(army.add("Lasrifle Section", army.primary), "Prime Unit")
    assert said(army) == [
        "Prime Troops in Crusade Primary Detachment: 2 of at most 1. Untick Prime Unit on a unit."
    ]


def test_a_special_assignment_fills_one_prime_slot_and_unlocks_nothing(army):
    legate = army.add("Legatine Command Section", army.primary)
    army.choose(legate, "Prime Unit"), army.choose(legate, "Special Assignment")
    shown = [facts(army)[k] for k in ("Prime slots", "Auxiliary detachments", "Apex detachments")]
    assert (said(army), shown) == ([], ["1 of 2", "0 of 0", "0 of 0"])


def test_a_chart_without_its_primary_detachment_is_one_problem(army):
    army.apply(edits.remove(army.roster, army.data, army.primary))
    assert len(said(army)) == 1
    assassins = Army(army.data, "Divisio", 3000)
    assert [problem.rule for problem in assassins.errors] == ["primary"]


def test_a_detachment_has_one_master_sergeant(army):
    for unit in (army.rifles, army.add("Lasrifle Section", army.primary)):
        assert ruled(army, "prime-advantage") == []
        army.choose(unit, "Prime Unit"), army.choose(unit, "Master Sergeant")
    assert len(ruled(army, "prime-advantage")) == 1


def test_a_lord_of_war_takes_a_quarter_rounded_up_and_is_reported_once(army):
    tank = army.add("Baneblade", army.add_force("Lord of War"))
    price = army.node(tank).points
    set_limit(army, 4 * price - 3)
    assert said(army) == []
    set_limit(army, 4 * price - 4)
    assert [problem.rule for problem in army.errors] == ["lords-share"]
    set_limit(army, None)
    assert said(army) == []


def test_allies_take_half_and_are_of_another_faction(army):
    allies = army.node(army.add_force("Allied")).forces[0].id
    army.add("Lasrifle Section", allies)
    assert [problem.rule for problem in army.errors] == ["allied-faction"]
    set_limit(army, 2 * army.node(allies).points - 1)
    assert ruled(army, "allies-share") == []
    set_limit(army, 2 * army.node(allies).points - 2)
    assert [severity for severity, _ in ruled(army, "allies-share")] == ["error"]


def test_allies_alone_are_no_army(shared):
    army = Army(system("heresy-3e"), "Solar Auxilia", 3000, "Allied")
    assert len(ruled(army, "primary")) == 1


def test_a_warlord_detachment_in_a_small_game_is_reported_once(army):
    army.add_force("Warlord Detachment", army.main)
    set_limit(army, 2999)
    messages = [problem.message for problem in army.report.problems if not problem.category_id]
    assert messages == [
        "Warlord Detachment needs a game of 3000 points or more. Raise the limit, or remove it."
    ]


def test_a_unique_model_is_reported_once(army):
    army.add("Aevos Jovan", army.primary), army.add("Aevos Jovan", army.primary)
    assert len(said(army)) == 1


@pytest.mark.parametrize(
    ("limit", "points"), [(1500, 1), (1501, 2), (3500, 2), (5000, 3), (5001, 4)]
)
def test_reaction_points_follow_the_limit(limit, points):
    assert reaction_points(limit) == points


def test_a_codex_unlocks_detachments_by_the_same_rule():
    units = {"Chief": "High Command", "Line": "Troops"}
    army = codex_army("heresy3", "Infantry 7 4 4 4 4 1 4 1 7 7 7 7 3+", units, 1000, "Primary")
    army.add("Line")
    army.add("Line", army.add_force("Tactical Support"))
    assert [problem.rule for problem in army.errors] == ["unlocks"]
    army.add("Chief")
    assert army.report.problems == []
    army.add("Line", army.add_force("Primary"))
    assert [problem.rule for problem in army.errors] == ["primary"]

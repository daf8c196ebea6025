"""Defaults, swaps and what is on offer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import LimitExceeded, RefusedEdit
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.formats.battlescribe.roster_writer import write_ros
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.relink import relink
from tests.games import Army, change, entry, group, limits, link, role, when

PRICES = {"Squad": 20, "Trooper": 10, "Gunner": 15, "Rifle": 0, "Sword": 5, "Axe": 8, "Flag": 3}


def squad_army(**fields):
    def priced(name, *children, **more):
        return entry(name, *children, pts=PRICES[name], **more)

    trooper = priced("Trooper", priced("Rifle", constraints=limits(1, 1)), type="model")
    gunner = priced("Gunner", type="model", constraints=limits(most=2))
    men = group("Men", trooper, gunner, defaultSelectionEntryId="Trooper", constraints=limits(5, 6))
    arms = group(
        "Arms",
        priced("Sword"),
        priced("Axe"),
        defaultSelectionEntryId="Sword",
        constraints=limits(1, 1),
    )
    flag = priced("Flag", constraints=limits(most=1, scope="roster", includeChildSelections=True))
    squad = priced("Squad", men, arms, flag, type="unit", categoryLinks=role("Troops"))
    chart = {"categoryLinks": [{"targetId": "Troops", "constraints": limits(2, 3)}]}
    return Army(squad, force=chart, categories=["Troops"], **fields)


def test_a_unit_is_offered_at_the_price_it_will_have():
    army = squad_army()
    assert army.offer(army.force, "Squad").points == 20 + 5 * 10 + 5
    army.add("Squad")
    assert army.now.points == 75


def test_a_short_slot_says_how_to_mend_it_and_where():
    army = squad_army()
    army.add("Squad")
    [problem] = army.now.problems
    assert problem.message == "Troops: 1 of at least 2. Add one more."
    assert (problem.node_id, problem.category_id) == (army.force, "Troops")


def test_going_over_the_limit_says_by_how_much():
    army = squad_army(points=140)
    army.add("Squad"), army.add("Squad")
    assert army.messages == ["10 points over the limit of 140. Drop something or raise the limit."]


def test_a_choice_of_one_swaps():
    army = squad_army()
    squad = army.add("Squad")
    assert army.offer(squad, "Arms").control == "one"
    assert army.offer(squad, "Axe").blocked == ""
    army.set(squad, "Axe", 1)
    assert army.holds(squad) == [("Trooper", 5), ("Axe", 1)]


def test_a_specialist_replaces_the_default_in_a_full_squad_and_hands_the_place_back():
    army = squad_army()
    squad = army.add("Squad")
    army.set(squad, "Gunner", 2)
    assert dict(army.holds(squad)) == {"Trooper": 4, "Gunner": 2, "Sword": 1}
    army.set(squad, "Gunner", 0)
    assert dict(army.holds(squad)) == {"Trooper": 5, "Sword": 1}


def test_gear_keeps_its_share_when_a_stack_grows():
    army = squad_army()
    squad = army.add("Squad")
    army.set(squad, "Trooper", 6)
    assert army.holds(army.now.node(squad).children[0].id) == [("Rifle", 6)]


def test_an_option_that_is_not_allowed_says_why():
    army = squad_army()
    first, second, _ = (army.add("Squad") for _ in range(3))
    army.add("Flag", first)
    assert army.offer(second, "Flag").blocked == "Flag in the army: at most 1."
    assert army.offer(army.force, "Squad").blocked == "Troops: at most 3."


def test_splitting_a_stack_changes_no_price():
    army = squad_army()
    squad = army.add("Squad")
    army.do(edits.split, army.now.node(squad).children[0].id)
    assert army.holds(squad) == [("Trooper", 4), ("Trooper", 1), ("Sword", 1)]
    assert army.now.points == 75


def test_default_amounts_start_separate_stacks():
    army = Army(entry("Pair", entry("Man", type="model", defaultAmount="1,2")))
    assert army.holds(army.add("Pair")) == [("Man", 1), ("Man", 2)]


def test_a_group_whose_default_is_none_starts_empty():
    choice = group("Size", entry("Small"), defaultSelectionEntryId="none", constraints=limits(1, 1))
    army = Army(entry("Battle", choice))
    army.add("Battle")
    assert army.messages == ["Size: 0 of at least 1. Choose one."]


def test_an_automatic_limit_is_met_when_it_moves():
    each = [{"value": 1, "childId": "Man", "scope": "parent"}]
    follows = [change("increment", bound, 1, repeats=each) for bound in ("min", "max")]
    packs = entry("Pack", constraints=limits(0, 0, automatic=True), modifiers=follows)
    army = Army(entry("Squad", entry("Man"), packs))
    squad = army.add("Squad")
    for size in (4, 2):
        army.set(squad, "Man", size)
        assert dict(army.holds(squad)) == {"Man": size, "Pack": size}


def test_compulsory_gear_comes_and_goes_with_what_reveals_it():
    shown = change("set", "hidden", False, when("atLeast", 1, "Bike"))
    guns = entry("Bike guns", hidden=True, constraints=limits(1, 1), modifiers=[shown])
    army = Army(entry("Hero", entry("Bike"), guns))
    hero = army.add("Hero")
    army.set(hero, "Bike", 1)
    assert army.holds(hero) == [("Bike", 1), ("Bike guns", 1)]
    army.set(hero, "Bike", 0)
    assert army.holds(hero) == []


def test_a_unit_that_new_data_lacks_stays_and_is_marked():
    army = squad_army()
    squad = army.add("Squad")
    newer = Army(entry("Other")).data
    moved = evaluate(relink(army.roster, newer), newer)
    assert [(p.node_id, p.rule) for p in moved.problems] == [(squad, "missing")]
    assert relink(moved.roster, army.data) == army.roster


def test_an_edit_that_names_nothing_is_refused():
    army = squad_army()
    with pytest.raises(RefusedEdit, match="no such option"):
        army.add("Dragon")


def test_defaults_that_multiply_stop_at_the_limit_on_selections():
    nested = entry("Leaf")
    for level in range(12):
        nested = entry(f"Level {level}", nested, entry("Extra"), constraints=limits(3))
    with pytest.raises(LimitExceeded, match="20,000 selections"):
        Army(nested)


@given(st.lists(st.tuples(st.sampled_from(list(PRICES)), st.integers(0, 7)), max_size=12))
def test_any_edits_price_as_the_sum_of_what_is_held_and_survive_export(steps):
    army = squad_army()
    squad = army.add("Squad")
    for name, amount in steps:
        if name == "Squad":
            squad = army.do(edits.duplicate, squad)
        elif name != "Rifle":
            army.set(squad, name, amount)
    assert army.now.points == sum(PRICES[s.name] * s.number for s in army.roster.all_selections())
    assert read_saved_roster("copy.ros", write_ros(army.now)).roster == army.roster


def test_one_weapon_for_each_model_inside_a_stack_is_the_stacks_total():
    each = [{"value": 1, "childId": "model", "scope": "Squad"}]
    follows = [change("increment", bound, 1, repeats=each) for bound in ("min", "max")]
    fists = entry("Fist"), entry("Chainfist", pts=5)
    arms = group("Arms", *fists, constraints=limits(0, 0), modifiers=follows)
    army = Army(entry("Squad", entry("Veteran", arms, type="model", constraints=limits(4))))
    squad = army.add("Squad")
    stack = army.now.node(squad).children[0].id
    army.set(stack, "Chainfist", 1)
    assert army.holds(stack) == [("Fist", 3), ("Chainfist", 1)]
    assert (army.now.points, army.messages) == (5, [])


def test_a_price_pasted_in_from_an_older_schema_counts_as_points():
    army = Army(entry("Gunner", costs=[{"costTypeId": "points", "value": 10}]))
    army.add("Gunner")
    assert army.now.points == 10


def test_two_links_to_one_weapon_each_have_their_own_limit():
    mounts = [link(mount, "Gun", constraints=limits(most=1)) for mount in ("turret", "hull")]
    army = Army(entry("Tank", *mounts), sharedSelectionEntries=[entry("Gun")])
    tank = army.add("Tank")
    army.add("turret", tank), army.add("hull", tank)
    assert army.messages == []

"""New Recruit's extensions to modifiers, scopes and conditions."""

import pytest

from rules_engine.roster import edits
from tests.games import Army, change, entry, group, limits, link, profile, role, when


def value_after(start, *modifiers):
    army = Army(entry("Gun", profiles=[{**profile("Gun", D=start), "modifiers": modifiers}]))
    node = army.add("Gun")
    return army.now.node(node).profiles[0].get("D")


@pytest.mark.parametrize(
    ("start", "modifier", "result"),
    [
        ("3+", change("decrement", "D", 1), "2+"),
        ("-1", change("decrement", "D", 1), "-2"),
        ("0", change("decrement", "D", 1), "-1"),
        ('12"', change("increment", "D", 2), '14"'),
        ('12-48"', change("increment", "D", 6, position=-1), '12-54"'),
        ("1+", change("floor", "D", 2), "2+"),
        ("11", change("ceil", "D", 10), "10"),
        ("N/A", change("increment", "D", 1), "N/A"),
        ("D6+1", change("increment", "D", 1, position=-1), "D6+2"),
        ("3", change("divide", "D", 2), "1.5"),
        ("Breaching (X)", change("replace", "D", "6+", arg="X"), "Breaching (6+)"),
        ("a+0", change("replace", "D", True, arg="+0"), "a"),
        ("", change("replace", "D", "new"), "new"),
        ("old", change("replace", "D", "new"), "old"),
        ("A", change("append", "D", "B", join=", "), "A, B"),
        ("", change("append", "D", "B", join=", "), "B"),
        ("A", change("prepend", "D", "B", join=""), "BA"),
        ("A, B", change("append", "D", "B", skipIfPresent="B"), "A, B"),
    ],
)
def test_a_modifier_changes_the_text_of_a_characteristic(start, modifier, result):
    assert value_after(start, modifier) == result


def test_modifiers_run_by_step_and_not_as_listed():
    listed = [
        change("append", "D", "+0", join=""),
        change("replace", "D", True, arg="+0"),
        change("increment", "D", 1, position=-1),
    ]
    assert value_after("D6", *listed) == "D6+1"


def test_affects_reaches_the_bearers_profiles_of_one_type_only():
    stronger = change(
        "increment", "S", 1, scope="parent", affects="self.entries.recursive.profiles.Melee Weapons"
    )
    sword = entry("Sword", profiles=[profile("Sword", "Melee Weapons", S="4")])
    gun = entry("Gun", profiles=[profile("Gun", "Ranged Weapons", S="4")])
    army = Army(entry("Hero", sword, gun, entry("Relic", modifiers=[stronger])))
    bearer, other = army.add("Hero"), army.add("Hero")
    weapons = [army.add("Sword", bearer), army.add("Gun", bearer), army.add("Sword", other)]
    army.add("Relic", bearer)
    assert [army.now.node(weapon).profiles[0].get("S") for weapon in weapons] == ["5", "4", "4"]


def test_a_filter_sees_a_category_that_another_modifier_added():
    marks = change("add", "category", "Marked", scope="upgrade")
    boosts = change("set", "name", "Heirloom gun", scope="root-entry", affects="entries.Marked")
    heirloom = entry("Heirloom", modifiers=[boosts, marks])
    army = Army(entry("Hero", entry("Gun", heirloom), entry("Knife"), type="model"))
    hero = army.add("Hero")
    army.add("Heirloom", army.add("Gun", hero))
    army.add("Knife", hero)
    assert army.holds(hero) == [("Heirloom gun", 1), ("Knife", 1)]


def test_an_upgrade_can_move_its_unit_to_another_slot():
    moves = entry("Posting", modifiers=[change("set-primary", "category", "Command", scope="unit")])
    army = Army(
        entry("General", moves, type="unit", categoryLinks=role("High")),
        categories=["High", "Command"],
    )
    general = army.add("General")
    army.add("Posting", general)
    assert army.now.node(general).role == "Command"


def test_a_group_speaks_even_when_nothing_is_chosen_from_it():
    traits = group(
        "Traits", entry("A"), modifiers=[change("add", "category", "Loyal", scope="parent")]
    )
    army = Army(entry("Squad", traits), categories=["Loyal"])
    squad = army.add("Squad")
    assert army.now.node(squad).category_names == ["Loyal"]


def test_a_category_that_removes_itself_stays_removed():
    drops = change("remove", "category", "Elite", when("instanceOf", 0, "Elite", "self"))
    army = Army(
        entry("Squad", categoryLinks=role("Elite"), modifiers=[drops]), categories=["Elite"]
    )
    squad = army.add("Squad")
    assert army.now.node(squad).category_names == []


def test_the_third_and_later_copies_cost_more():
    earlier = [when("before", 0, "any", "self"), when("instanceOf", 1, "Tank", "self")]
    local = {"type": "atLeast", "value": 2, "scope": "parent", "repeats": 1, "conditions": earlier}
    wrapped = [{"type": "and", "localConditionGroups": [local]}]
    tank = entry(
        "Tank", pts=100, modifiers=[change("increment", "pts", 10, conditionGroups=wrapped)]
    )
    army = Army(tank, entry("Squad", pts=50))
    for name in ("Tank", "Squad", "Tank"):
        army.add(name)
    assert army.offer(army.force, "Tank").points == 110
    army.add("Tank"), army.add("Tank")
    assert [top.points for top in army.now.selections] == [100, 50, 100, 110, 110]


def test_a_count_group_raises_an_error_in_the_datas_own_words():
    members = [when("atLeast", 1, name, "self") for name in "ABC"]
    error = change(
        "add",
        "error",
        "{this} has too much.",
        conditionGroups=[{"type": "count", "min": 2, "conditions": members}],
    )
    army = Army(entry("Mob", *map(entry, "ABC"), modifiers=[error]))
    mob = army.add("Mob")
    army.add("A", mob)
    assert army.messages == []
    army.add("C", mob)
    assert army.messages == ["Mob has too much."]


def test_a_comparison_group_compares_what_its_members_count():
    counts = [when("atLeast", 0, name, "self") for name in "AB"]
    more = change(
        "set", "name", "More A", conditionGroups=[{"type": "greater", "conditions": counts}]
    )
    army = Army(entry("Mob", entry("A"), entry("B"), modifiers=[more]))
    mob = army.add("Mob")
    army.set(mob, "A", 2), army.set(mob, "B", 2)
    assert army.now.node(mob).name == "Mob"
    army.set(mob, "A", 3)
    assert army.now.node(mob).name == "More A"


def test_a_share_of_the_points_limit_caps_a_slot():
    quarter = limits(most=25, scope="roster", field="limit::pts", percentValue=True)
    army = Army(
        entry("Titan", pts=300, categoryLinks=role("Lord")),
        force={"categoryLinks": [{"targetId": "Lord", "constraints": quarter}]},
        categories=["Lord"],
        points=1000,
    )
    army.add("Titan")
    assert army.messages == ["Lord in the army: 300 points of at most 250 (25%). Drop 50."]


def test_a_linked_child_force_costs_what_its_target_does():
    aux = {"id": "aux", "name": "Auxiliary", "costs": [{"typeId": "pts", "value": 5}]}
    army = Army(
        force={
            "forceEntryLinks": [link("to-aux", "aux", constraints=limits(most=1, field="forces"))]
        },
        sharedForceEntries=[aux],
    )
    for _ in range(2):
        army.do(edits.add_force, "aux", "faction", army.force)
    assert army.now.points == 10
    assert army.messages == ["Auxiliary in Army: 2 of at most 1. Remove one."]


def test_a_required_association_fills_itself_and_notices_when_it_cannot():
    given = {
        "id": "given",
        "name": "Charge",
        "min": 1,
        "max": 1,
        "scope": "parent",
        "childId": "model",
    }
    army = Army(entry("Squad", entry("Man", type="model"), entry("Charge", associations=[given])))
    squad = army.add("Squad")
    man, charge = army.add("Man", squad), army.add("Charge", squad)
    assert army.now.node(charge).source.associations == (("given", man),)
    army.do(edits.remove, man)
    assert army.messages == ["Charge: 0 of at least 1. Choose who has it."]

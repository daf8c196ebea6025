"""Each kind of option, through the real evaluator. Prices are worked by hand."""

import pytest

from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.codex import read_codex
from rules_engine.roster.evaluation import evaluate
from tests.formats.codex.building import Army, codex

STATS = "4 4 4 4 1 4 1 8 3+"


def hero(*options, gear="Rifle, Sword", more=""):
    return codex(f"""
        Hero:
          slot: HQ
          points: 50
          stats: {STATS}
          gear: [{gear}]
          options: [{", ".join(options)}]
          {more}
    """)


def squad(troopers="", unit="", boss=""):
    return codex(f"""
        Squad:
          slot: Troops
          stats: {STATS}
          models:
            Boss: {{points: 20, gear: [Sword], options: [{boss}]}}
            Trooper: {{count: 4-14, points: 10, gear: [Rifle], options: [{troopers}]}}
          options: [{unit}]
          transports: [Truck]
        Truck: {{slot: Dedicated Transport, type: Ground Vehicle, points: 35, stats: 3 11 11 10 12}}
    """)


def start(text, name):
    army = Army(text)
    return army, army.add(name)


def test_a_squad_starts_at_its_smallest_with_each_model_holding_its_own_gear():
    army, unit = start(squad(), "Squad")
    assert army.holds(unit) == {"Boss": 1, "Trooper": 4}
    assert army.holds(unit, "Trooper") == {"Rifle": 4}
    assert army.node(unit, "Trooper").option.type == "model"
    assert army.node(unit, "Trooper").profiles[0].get("Sv") == "3+"
    assert (army.points, army.problems()) == (60, [])


def test_a_squad_past_its_largest_is_illegal():
    army, unit = start(squad(), "Squad")
    army.set(unit, "Trooper", to=15)
    assert len(army.problems()) == 1


def test_added_gear_is_paid_for_up_to_its_max():
    army, unit = start(hero("{add: {Flag: 5, Axe: {points: 3, max: 2}}}"), "Hero")
    army.set(unit, "Flag")
    army.set(unit, "Axe", to=2)
    assert (army.points, army.problems()) == (61, [])
    army.set(unit, "Axe", to=3)
    assert army.problems()


def test_a_swap_replaces_the_gear_and_gives_it_back():
    army, unit = start(hero("{swap: Rifle, for: Specials}"), "Hero")
    army.set(unit, "Torch")
    assert (army.holds(unit), army.points) == ({"Sword": 1, "Torch": 1}, 60)
    army.set(unit, "Torch", to=0)
    assert (army.holds(unit), army.points) == ({"Sword": 1, "Rifle": 1}, 50)


def test_an_armoury_can_be_offered_at_a_surcharge_beside_other_gear():
    army, unit = start(hero("{one_of: {Specials: 2, Axe: 1}}"), "Hero")
    prices = [army.offer(unit, name).points for name in ("Burner", "Torch", "Axe")]
    assert prices == [7, 12, 1]


def test_two_things_can_be_swapped_for_a_pair():
    army, unit = start(hero("{swap: Rifle + Sword, for: {2x Axe: 8}}"), "Hero")
    army.set(unit, "2× Axe")
    assert army.holds(unit) == {"2× Axe": 1}
    assert (army.holds(unit, "2× Axe"), army.points, army.problems()) == ({"Axe": 2}, 58, [])


def test_swapping_for_a_second_of_something_carried_is_legal():
    army, unit = start(hero("{swap: Rifle, for: {Sword: 1}}"), "Hero")
    army.set(unit, "Sword")
    assert (army.holds(unit), army.points, army.problems()) == ({"Sword": 2}, 51, [])


def test_one_of_takes_one_at_a_time_and_may_be_required():
    army, unit = start(hero("{one_of: Specials, pick: 1}", gear=""), "Hero")
    assert (army.holds(unit), army.points) == ({"Burner": 1}, 55)
    army.set(unit, "Torch")
    assert (army.holds(unit), army.points) == ({"Torch": 1}, 60)


def test_any_of_starts_with_its_least_and_stops_at_its_most():
    army, unit = start(hero("{any_of: [Flag, Axe, Burner, Torch], pick: 2-3}", gear=""), "Hero")
    assert list(army.holds(unit)) == ["Flag", "Axe"]
    army.set(unit, "Burner")
    assert not army.problems()
    assert army.offer(unit, "Torch").blocked


def test_a_specialist_replaces_a_trooper():
    army, unit = start(squad("{who: 1 per 5, swap: Rifle, for: Specials}"), "Squad")
    army.set(unit, "Trooper", to=14)
    army.set(unit, "Trooper with Torch")
    assert army.holds(unit) == {"Boss": 1, "Trooper": 13, "Trooper with Torch": 1}
    assert army.holds(unit, "Trooper with Torch") == {"Torch": 1}
    assert army.points == 20 + 14 * 10 + 10


@pytest.mark.parametrize(("troopers", "legal"), [(6, False), (7, True)])
def test_two_specialists_need_ten_models_and_a_transport_is_not_one(troopers, legal):
    army, unit = start(squad("{who: 1 per 5, swap: Rifle, for: Specials}"), "Squad")
    army.set(unit, "Truck")
    army.set(unit, "Trooper", to=9)
    army.set(unit, "Trooper with Torch")
    army.set(unit, "Trooper with Burner")
    army.set(unit, "Trooper", to=troopers)
    reason = "Replace Rifle: 1 for every 5 models. Remove one, or add models."
    assert army.problems() == ([] if legal else [reason])


def test_added_specialists_are_counted_one_kind_at_a_time():
    army, unit = start(squad("{who: 1, add: {Flag: 5, Axe: 2}}"), "Squad")
    army.set(unit, "Trooper with Flag")
    army.set(unit, "Trooper with Axe")
    assert army.holds(unit, "Trooper with Flag") == {"Rifle": 1, "Flag": 1}
    assert not army.problems()
    assert army.offer(unit, "Trooper with Flag").blocked


def test_a_whole_squad_upgrade_is_held_and_paid_for_by_every_model():
    text = squad("{who: 1, swap: Rifle, for: {Burner: 5}}", unit="{who: all, add: {Axe: 2}}")
    army, unit = start(text, "Squad")
    assert army.offer(unit, "Axe for all").points == 10
    army.set(unit, "Axe for all")
    army.set(unit, "Trooper with Burner")
    army.set(unit, "Trooper", to=8)
    assert army.holds(unit, "Trooper") == {"Rifle": 8, "Axe": 8}
    assert army.holds(unit, "Trooper with Burner") == {"Burner": 1, "Axe": 1}
    assert (army.points, army.problems()) == (20 + 90 + 5 + 20, [])
    army.set(unit, "Axe for all", to=0)
    assert (army.holds(unit, "Boss"), army.points, army.problems()) == ({"Sword": 1}, 115, [])


def test_a_whole_squad_swap_passes_over_models_without_that_gear():
    army, unit = start(squad(unit="{who: all, swap: Rifle, for: Specials}"), "Squad")
    army.set(unit, "Burner for all")
    army.set(unit, "Torch for all")
    assert (army.holds(unit, "Trooper"), army.holds(unit, "Boss")) == ({"Torch": 4}, {"Sword": 1})
    assert (army.points, army.problems()) == (60 + 40, [])
    army.set(unit, "Torch for all", to=0)
    assert (army.holds(unit, "Trooper"), army.problems()) == ({"Rifle": 4}, [])


def test_wargear_changes_stats_and_unit_type():
    army, unit = start(hero("{add: [Bike, Plate]}", more="type: Infantry (Character)"), "Hero")
    army.set(unit, "Bike")
    army.set(unit, "Plate")
    node = army.node(unit)
    shown = [node.profiles[0].get(column) for column in ("Unit Type", "T", "I", "Sv")]
    assert shown == ["Bikes (Character)", "5", "3", "2+"]
    assert set(node.category_names) == {"HQ", "Bikes", "Character"}


def test_one_models_wargear_changes_only_that_model():
    army, unit = start(squad(boss="{add: Plate}"), "Squad")
    army.set(unit, "Boss", "Plate")
    assert [model.profiles[0].get("Sv") for model in army.node(unit).children] == ["2+", "3+"]


def test_mounting_a_whole_squad_changes_the_units_type():
    army, unit = start(squad(unit="{who: all, add: {Bike: 8}}"), "Squad")
    army.set(unit, "Bike for all")
    assert set(army.node(unit).category_names) == {"Troops", "Bikes"}
    assert (army.node(unit, "Trooper").profiles[0].get("T"), army.points) == ("5", 100)


def test_requires_and_excludes_say_why():
    army, unit = start(
        hero("{add: {Bike: 0, Axe: {requires: Bike}, Flag: {excludes: Bike}}}"), "Hero"
    )
    army.set(unit, "Axe")
    army.set(unit, "Flag")
    assert army.problems() == ["Axe needs Bike. Add that, or remove this."]
    army.set(unit, "Bike")
    assert army.problems() == ["Flag cannot be taken with Bike. Remove one of them."]


def test_an_option_can_require_a_squad_size():
    army, unit = start(squad(boss="{add: Flag, requires: 10 models}"), "Squad")
    army.set(unit, "Trooper", to=8)
    assert army.offer(unit, "Boss", "Flag").blocked
    army.set(unit, "Trooper", to=9)
    assert not army.offer(unit, "Boss", "Flag").blocked


def test_a_unit_can_require_another():
    text = hero() + f"  Guard: {{slot: Elites, requires: Hero, stats: {STATS}}}"
    army, _ = start(text, "Guard")
    assert army.problems() == ["Guard needs Hero in the army. Add that, or remove this."]
    army.add("Hero")
    assert not army.problems()


@pytest.mark.parametrize("option", ["{add: Relic}", "{add: {Flag: {army_limit: 1}}}"])
def test_gear_can_be_capped_across_the_army(option):
    army, first = start(hero(option), "Hero")
    name = "Relic" if "Relic" in option else "Flag"
    army.set(first, name)
    second = army.add("Hero")
    assert not army.problems()
    army.set(second, name)
    assert army.problems()


def test_a_unique_character_is_marked_and_taken_once():
    army, unit = start(hero(more="unique: yes"), "Hero")
    assert "Unique" in army.node(unit).category_names
    assert not army.problems()
    army.add("Hero")
    assert army.problems()


def test_a_dedicated_transport_comes_only_with_its_unit():
    army, unit = start(squad(), "Squad")
    army.set(unit, "Truck")
    truck = army.node(unit, "Truck")
    assert set(truck.category_names) == {"Dedicated Transport", "Ground Vehicle"}
    assert (truck.profiles[0].get("Transport Capacity"), army.points) == ("12", 95)
    with pytest.raises(KeyError):
        army.add("Truck")


@pytest.mark.parametrize(
    ("fills", "mark"), [("2", "Two Slots"), ("1/3", "Shares Slot (3)"), ("0", "No Slot")]
)
def test_slots_filled_are_marked_by_category(fills, mark):
    army, unit = start(hero(more=f"fills: {fills}"), "Hero")
    assert army.node(unit).role == "HQ"
    assert mark in army.node(unit).category_names


def test_a_codex_can_add_a_chart_with_a_slot_of_its_own():
    text = hero().replace("slot: HQ", "slot: Envoys") + "charts: {Embassy: {slots: {Envoys: 1-2}}}"
    army = Army(text, chart="Embassy")
    counts = []
    for _ in range(3):
        army.add("Hero")
        counts.append(len(army.evaluation.problems))
    assert counts == [0, 0, 1]


def test_a_roster_survives_reordering_repricing_and_renaming_with_an_id():
    before = squad("{who: 1, add: {Flag: 5}}, {who: 2, swap: Rifle, for: Specials}")
    army, unit = start(before, "Squad")
    army.set(unit, "Trooper with Torch")
    army.set(unit, "Trooper", to=4)
    after = (
        squad("{who: 1 per 5, swap: Rifle, for: Specials}, {who: 1, add: {Axe: 1, Flag: 5}}")
        .replace("  Squad:", "  Section:\n    id: Squad")
        .replace("Burner: 5, Torch: 10", "Torch: 12, Burner: 5")
    )
    data = GameData.of(*read_codex("test.yaml", after.encode()))
    moved = evaluate(army.roster, data)
    assert not any(node.missing for node in moved.selections[0].walk())
    assert (moved.selections[0].name, moved.points) == ("Section", 20 + 50 + 12)

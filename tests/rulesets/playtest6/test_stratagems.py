import csv
import json
import re
from dataclasses import replace

import pytest

from rules_engine.errors import UnreadableInput
from rules_engine.roster import edits
from rules_engine.rulesets.playtest6 import setup
from rules_engine.rulesets.playtest6.house_rules import HouseRules
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase
from rules_engine.rulesets.playtest6.stratagems.bastion import Bastion, Prices
from rules_engine.rulesets.playtest6.stratagems.buying import Candidate, Terms, faults
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS
from tests.rulesets.playtest6.armies import CORE, Army

UNITS = (Candidate("a", "Squad"), Candidate("b", "Scouts"), Candidate("t", "Tank", True))
TERMS = Terms(6, 1500, units=UNITS)


def basket(*keys):
    return Basket(tuple(map(Purchase, keys)))


def test_all_28_cost_what_the_inventory_says(shared):
    with (shared / "rules/playtest6-inventory.tsv").open(encoding="utf-8") as file:
        rows = [r for r in csv.DictReader(file, delimiter="\t") if r["kind"] == "stratagem"]
    listed = {row["id"]: int(re.search(r"\((\d+) SP", row["name"])[1]) for row in rows}
    assert {key: each.cost for key, each in STRATAGEMS.items()} == listed
    assert len(listed) == 28


@pytest.mark.rule("buying-stratagems")
def test_a_basket_may_cost_the_budget_and_no_more():
    assert faults(basket("camouflage"), TERMS) == []
    assert faults(basket("camouflage", "comm-link"), TERMS) == [
        "Stratagems: 7 SP of at most 6. Drop 1 SP."
    ]


@pytest.mark.rule("buying-stratagems")
@pytest.mark.parametrize("key", STRATAGEMS)
def test_only_one_point_stratagems_repeat_and_not_the_trap(key):
    repeats = STRATAGEMS[key].cost == 1 and key != "its-a-trap"
    assert (faults(basket(key, key), replace(TERMS, budget=24)) == []) == repeats


@pytest.mark.rule("buying-stratagems")
@pytest.mark.parametrize(
    ("key", "limit", "edge", "allowed"),
    [
        ("air-defences", 500, 72, 1),
        ("air-defences", 1999, 72, 1),
        ("air-defences", 2000, 72, 2),
        ("perfect-timing", 750, 72, 2),
        ("perfect-timing", 3000, 72, 6),
        ("call-to-duty", 2500, 72, 2),
        ("surprise-attack", 2000, 72, 2),
        ("minefield", 3000, 36, 1),
        ("minefield", 1000, 95, 1),
        ("urban-warfare", 1000, 96, 2),
        ("defensive-line", 3000, 96, 3),
    ],
)
def test_counts_grow_with_each_full_step_of_the_limit_or_table(key, limit, edge, allowed):
    assert STRATAGEMS[key].allowance(limit, edge) == allowed


@pytest.mark.parametrize(
    ("purchase", "fault"),
    [
        (Purchase("air-defences", ("a", "b")), "2 units of at most 1"),
        (Purchase("perfect-timing", ("a", "a")), "chosen twice"),
        (Purchase("call-to-duty", ("a",)), "Squad is not a vehicle"),
        (Purchase("warp-calm", ("a",)), "of at most 0"),
        (Purchase("free-lunch"), "no stratagem called"),
    ],
)
def test_a_wrong_choice_is_named(purchase, fault):
    [message] = faults(Basket((purchase,)), TERMS)
    assert fault in message


@pytest.mark.rule("special-training")
def test_special_training_gives_one_unit_one_of_three_rules_for_each_point():
    def trained(*choices):
        return faults(Basket(tuple(Purchase("special-training", *c) for c in choices)), TERMS)

    assert trained((("a",), "Stubborn"), (("b",), "Shielded"), (("t",), "Tank Hunter")) == []
    assert "of at most 1" in trained((("a", "b"), "Stubborn"))[0]
    assert "does not offer" in trained((("a",), "Fearless"))[0]


@pytest.mark.rule("weathered-bastion")
@pytest.mark.parametrize(
    ("built", "prices", "needed"),
    [
        ((Bastion(),), Prices(), 2),
        ((Bastion("Battlements"),), Prices(), 3),
        ((Bastion(), Bastion("Comm Station")), Prices(), 5),
        ((Bastion("Battlements"),), Prices(55, 10), 4),
    ],
)
def test_each_point_buys_twenty_points_of_bastion(built, prices, needed):
    def with_points(points):
        bought = replace(basket(*["weathered-bastion"] * points), bastions=built)
        return faults(bought, replace(TERMS, prices=prices))

    assert with_points(needed) == []
    assert "Put 1 more SP into Weathered Bastion" in with_points(needed - 1)[0]


def test_a_teams_bastion_belongs_to_one_member():
    team, paid = replace(TERMS, members=("Ada", "Bea")), basket(*["weathered-bastion"] * 2)
    assert faults(replace(paid, bastions=(Bastion(member="Bea"),)), team) == []
    assert "belongs to one member" in faults(replace(paid, bastions=(Bastion(),)), team)[0]


@pytest.mark.rule("weathered-bastion-datasheet")
def test_a_planned_bastion_prints_its_datasheet_and_takes_no_slot():
    army = Army(*CORE)
    before = army.filled(), army.points
    built = (Bastion(), Bastion("Battlements"))
    army.set_up(plan={5: replace(basket(*["weathered-bastion"] * 5), bastions=built)})
    section = army.section("Planned bastions")
    assert [row[1:] for row in section.rows] == [
        ("Fortification", "3", "12", "12", "12", "40", "1 / 1 / 1"),
        ("Fortification, Open-Topped", "3", "12", "12", "12", "60", "2 / 2 / 1"),
    ]
    assert "Holds 25" in section.note
    assert (army.filled(), army.points) == before


def test_a_plan_counts_by_the_limit_and_warns_when_its_unit_is_removed():
    army = Army(*CORE, "Sniper", points=2000)
    army.set_up(plan={2: Basket((Purchase("air-defences", tuple(army.ids[2:])),))})
    assert army.messages() == []
    assert army.section("Stratagem plan").rows[0][:4] == (
        "2",
        "Air Defences",
        "2",
        "Squad 2, Sniper",
    )
    army.roster = edits.remove(army.roster, army.data, army.ids[3])
    assert army.report.legal
    assert army.messages() == [
        "Stratagem plan for 2 SP. Air Defences: a chosen unit is no longer in the army. "
        "Choose another."
    ]


def test_the_stored_format_is_read_and_written_unchanged():
    stored = json.loads("""{"version": 1, "long_edge": 96, "is_team": true, "members": {"f": "Bea"},
        "plan": {"3": {"bastions": [{"upgrade": "Battlements", "member": "Bea"}],
            "purchases": [{"key": "special-training", "units": ["a"], "option": "Stubborn"}]}},
        "house_rules": {"bailers_quarter": false, "seize_the_initiative": true,
            "melta_adds_dice": true},
        "prices": {"bastion": 50, "upgrade": 5}}""")
    read = setup.from_document(stored)
    assert read.house_rules == HouseRules(False, True, True)
    assert read.plan[3].purchases == (Purchase("special-training", ("a",), "Stubborn"),)
    assert setup.to_document(read) == stored
    with pytest.raises(UnreadableInput, match="format 2"):
        setup.from_document({**stored, "version": 2})

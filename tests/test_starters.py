"""The starter codices and their example armies."""

from functools import cache
from importlib.resources import files

import pytest

from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster
from rules_engine.rulesets import check
from tests.formats.codex.building import Army

FOLDER = files("rules_engine") / "starters" / "playtest6"
FACTIONS = ["lamplighter-companies", "drowned-court"]


def text_of(faction):
    return (FOLDER / f"{faction}.yaml").read_text(encoding="utf-8")


@cache
def game():
    (data,) = read_game_data((f"{name}.yaml", text_of(name).encode()) for name in FACTIONS)
    return data


@pytest.mark.parametrize("limit", [500, 1000, 1500])
@pytest.mark.parametrize("faction", FACTIONS)
def test_an_example_army_is_legal_and_within_two_percent_of_its_limit(faction, limit):
    name = f"{faction}-{limit}.ros"
    reading = read_roster(name, (FOLDER / "armies" / name).read_bytes(), [game()])
    report = check(reading.roster, reading.data)
    assert [problem.message for problem in report.problems] == []
    assert report.evaluation.points_limit == limit
    assert 0.98 * limit <= report.evaluation.points <= limit


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_starter_covers_every_slot_and_kind_of_unit(faction):
    army = Army(text_of(faction))
    units = [offer.preview for offer in army.offers(army.force)]
    marks = {name for unit in units for name in unit.category_names}
    assert len(units) >= 14
    assert {u.role for u in units} == {"HQ", "Troops", "Elites", "Fast Attack", "Heavy Support"}
    assert marks >= {"Unique", "Psyker", "Jump Infantry", "Monstrous Creature", "Walker", "Tank"}
    assert marks >= {"Two Slots", "Shares Slot (3)"}


@pytest.mark.parametrize("faction", FACTIONS)
def test_every_unit_is_legal_as_it_comes_and_with_any_one_option(faction):
    army = Army(text_of(faction))
    empty, tried = army.roster, 0
    for name in [offer.name for offer in army.offers(army.force)]:
        army.roster = empty
        unit = army.add(name)
        plain = army.roster
        assert army.problems() == [], name
        holders = [node.id for node in army.node(unit).walk()]
        for offer in [offer for holder in holders for offer in army.offers(holder)]:
            if not offer.blocked:
                army.roster = plain
                army.take(offer, offer.amount + 1)
                assert army.problems() == [], (name, offer.name)
                tried += 1
    assert tried > 60


def test_a_full_watch_section_costs_what_its_entry_says():
    army = Army(text_of("lamplighter-companies"))
    unit = army.add("Watch Section")
    army.set(unit, "Watchman", to=9)
    army.set(unit, "Watchman with Sunlock", to=2)
    army.set(unit, "Watchman with Signal rocket")
    army.set(unit, "Watch Sergeant", "Bell hammer")
    army.set(unit, "Breaching charges for all")
    army.set(unit, "Tender")
    army.set(unit, "Tender", "Extra armour")
    assert (army.points, army.problems()) == (20 + 9 * 10 + 2 * 15 + 15 + 15 + 10 + 50 + 10, [])

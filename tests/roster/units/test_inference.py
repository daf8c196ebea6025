"""Units of real data. The expected figures are the data files' and the armies' books'."""

from dataclasses import replace
from pathlib import Path

import pytest

import rules_engine
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.model import Selection
from rules_engine.roster.offers import offers
from rules_engine.roster.units import corrections, units_of
from tests.roster.units.armies import Army, carrying, game, models

STARTERS = Path(rules_engine.__file__).parent / "starters" / "playtest6"


def test_a_platoon_is_no_unit_and_each_squad_in_it_is(platoon):
    platoon.take("Infantry Platoon", "Conscripts")
    assert [(u.name, u.model_count, u.points) for u in platoon.units] == [
        ("Platoon Command Squad", 5, 30),
        ("Infantry Squad", 10, 50),
        ("Infantry Squad", 10, 50),
        ("Conscripts", 20, 80),
    ]
    assert {(u.container, u.role) for u in platoon.units} == {("Infantry Platoon", "Troops")}


def test_a_count_that_the_data_lacks_is_shown_as_a_guess(platoon):
    assert "no model count" in platoon.unit("Infantry Squad").guesses[0]
    assert not platoon.unit("Platoon Command Squad").guesses


def test_a_squad_with_no_known_size_gets_one_model_for_each_stat_line(platoon, monkeypatch):
    monkeypatch.setattr(corrections, "_known", dict)
    platoon.take("Infantry Platoon", "Heavy Weapons Squad")
    assert models(platoon.unit("Infantry Squad")) == {"Sergeant": 1, "Guardsmen": 1}
    assert "may be too few" in platoon.unit("Infantry Squad").guesses[0]
    assert platoon.unit("Heavy Weapons Squad").model_count == 3  # it must take three lasguns


def test_a_weapons_team_replaces_two_men(platoon):
    squad = platoon.take("Infantry Squad", "Autocannon").unit("Infantry Squad")
    assert models(squad) == {"Sergeant": 1, "Guardsmen": 7, "Weapons Team": 1}
    assert carrying(squad, "Autocannon") == {"Weapons Team": 1}


def test_a_group_says_who_takes_its_weapon_and_what_he_gives_up(platoon):
    platoon.take("Infantry Squad", "Flamer").take("Infantry Squad", "Bolt Pistol")
    squad = platoon.unit("Infantry Squad")
    assert carrying(squad, "Flamer") == {"Guardsmen": 1}
    assert carrying(squad, "Lasgun") == {"Guardsmen": 8}
    assert carrying(squad, "Bolt Pistol") == {"Sergeant": 1}


def test_a_dedicated_transport_is_a_unit_and_takes_its_points_with_it(platoon):
    platoon.take("Infantry Squad", "Chimera")
    squad, chimera = platoon.unit("Infantry Squad"), platoon.unit("Chimera")
    assert (squad.points, chimera.points) == (50, 55)
    assert (chimera.transport_for, chimera.role) == (squad.id, "Dedicated Transport")
    assert chimera.unit_type == "Vehicle (Tank, Transport)"


def test_a_transport_outside_any_transport_group_is_found_by_its_capacity(army):
    cadre = army("wh40k-5e", "Tyrants", "Auxilia Armsmen Cadre")
    cadre.take("Auxilia Armsmen Cadre", "Chimera")
    assert [bool(unit.transport_for) for unit in cadre.units] == [False, True]


def test_a_squadron_is_one_unit(army):
    tanks = army("wh40k-5e", "Imperial Guard", "Leman Russ Squadron")
    (unit,) = tanks.take("Leman Russ Squadron", "Leman Russ Demolisher", 2).units
    assert models(unit) == {"Leman Russ Battle Tank": 1, "Leman Russ Demolisher": 2}


def test_guns_that_each_come_with_a_crew_are_one_unit(army):
    section = army("heresy-3e", "Solar Auxilia", "Rapier Section")
    assert len(section.take("Rapier Section", "Rapier Crew", 3).units) == 1


def test_a_retinue_is_apart_from_its_character(army):
    captain = army("wh40k-5e", "Space Marines", "Captain").take("Captain", "Command Squad")
    assert [unit.name for unit in captain.units] == ["Captain", "Command Squad"]
    assert models(captain.units[0]) == {"Captain": 1}


def test_additional_models_join_those_that_the_squad_starts_with(army):
    riders = army("wh40k-5e", "Imperial Guard", "Rough Rider Squad")
    riders.take("Rough Rider Squad", "May contain up to 5 additional Rough Riders", 3)
    assert models(riders.units[0]) == {"Rough Rider": 7, "Rough Rider Sergeant": 1}


def test_a_model_with_no_stat_line_borrows_one_of_its_name_and_says_so(army):
    (unit,) = army("wh40k-5e", "Space Marines", "Terminator Assault Squad").units
    assert [group.profiles[0].name for group in unit.models] == [
        "Terminator Sergeant",
        "Terminator",
    ]
    assert "no stat line" in unit.guesses[0]


def test_a_limit_that_grows_with_the_squad_means_one_for_each_model(army):
    (unit,) = army("wh40k-5e", "Space Marines", "Terminator Squad").units
    assert carrying(unit, "Power Fist") == {"Terminator": 4}
    assert carrying(unit, "Storm Bolter") == {"Terminator Sergeant": 1, "Terminator": 4}


def test_a_number_in_a_weapons_name_counts_once(army):
    (raider,) = army("wh40k-5e", "Space Marines", "Land Raider").units
    (predator,) = (
        army("wh40k-5e", "Space Marines", "Predator").take("Predator", "Two Heavy Bolters").units
    )
    assert carrying(raider, "Twin Linked Lascannons") == {"Land Raider": 2}
    assert carrying(predator, "Heavy Bolter") == {"Predator": 2}


def test_a_bike_changes_its_riders_type(army):
    captain = army("wh40k-5e", "Space Marines", "Captain")
    assert captain.units[0].unit_type == "Infantry"
    assert captain.take("Captain", "Space Marine Bike").units[0].unit_type == "Bike"


def test_each_member_of_a_formation_is_a_unit(army):
    brigade = army("wh40k-7e", "Orks", '"Blitz Brigade"')
    assert [(u.name, u.points) for u in brigade.units] == [("Battlewagon", 110)] * 5
    assert all(unit.rules for unit in brigade.units)


def test_a_damage_track_is_one_model(army):
    (stalker,) = army("wh40k-9e", "Ultramarines", "Stalker").units
    assert [(group.count, len(group.profiles)) for group in stalker.models] == [(1, 3)]


def test_a_weapons_modes_stay_together_and_two_weapons_in_one_entry_do_not(army):
    (captain,) = army("wh40k-9e", "Ultramarines", "Captain in Phobos Armour").units
    (gorkanaut,) = army("wh40k-11e", "Orks", "Gorkanaut").units
    assert carrying(captain, "Frag grenades") == carrying(captain, "Krak grenades") != {}
    assert {g.name: len(g.weapons) for g in gorkanaut.models[0].gear}["Klaw of Gork"] == 2


def test_compulsory_gear_on_a_unit_arms_every_model(army):
    (vorax,) = army("heresy-3e", "Mechanicum", "Vorax Attack Maniple").units
    assert carrying(vorax, "Pair of power blades") == {"Vorax": 2}


@pytest.mark.parametrize(
    ("system", "faction", "entry", "unique"),
    [
        ("wh40k-5e", "Space Marines", "Astral Claws - Lugft Huron", True),
        ("wh40k-5e", "Space Marines", "Howling Griffons - Chaplain Dreadnought Titus", True),
        ("wh40k-5e", "Tyrants", "Lugft Huron The Tyrant Of Badab", True),
        ("wh40k-5e", "Space Marines", "Space Marine Chapter Master", False),
        ("wh40k-5e", "Imperial Guard", "Primaris Psyker", False),
        ("wh40k-5e", "Tyrants", "Legion Centurion", False),
        ("wh40k-7e", "Astra Militarum", "Commissar Yarrick", True),
        ("wh40k-9e", "Necrons", "Imotekh the Stormlord", True),
        ("wh40k-7e", "Space Marines", "Captain Sicarius", True),
        ("wh40k-9e", "Necrons", "Overlord", False),
        ("wh40k-9e", "Necrons", "Hexmark Destroyer", False),
        ("wh40k-11e", "Orks", "Ghazghkull Thraka", True),
        ("wh40k-11e", "Tyranids", "Hive Tyrant", False),
    ],
)
def test_special_characters_are_told_from_other_leaders(army, system, faction, entry, unique):
    assert army(system, faction, entry).units[0].unique is unique


def test_a_starters_marks_are_believed():
    data = game(STARTERS)
    assert Army(data, "Drowned", "The Dowager Undertow").units[0].unique
    assert not Army(data, "Drowned", "Tide Baron").units[0].unique


def test_a_setting_is_no_unit(army):
    assert army("wh40k-5e", "Space Marines", "Badab Chapter").units == []


def test_a_selection_that_the_data_lacks_is_still_a_unit(platoon):
    force = replace(platoon.roster.forces[0], selections=(Selection("s1", "gone", "Old Guard"),))
    (unit,) = units_of(evaluate(replace(platoon.roster, forces=(force,)), platoon.data).node("s1"))
    assert (unit.name, unit.model_count, unit.node.missing) == ("Old Guard", 1, True)


def test_a_preview_has_the_units_that_adding_it_gives(platoon):
    force = evaluate(
        edits.remove(platoon.roster, platoon.data, platoon.top_id), platoon.data
    ).forces[0]
    offer = next(offer for offer in offers(force) if offer.name == "Infantry Platoon")
    assert [(u.name, models(u), u.points) for u in units_of(offer.preview)] == [
        (u.name, models(u), u.points) for u in platoon.units
    ]


@pytest.mark.parametrize(
    ("entry", "weapon", "carriers"),
    [
        ("Blood Slaughterer", "Slaughterer blades", {"Blood Slaughterer": 2}),
        ("Scyllax Guardian Maniple", "Scyllax combat array", {"Scyllax": 4}),
    ],
)
def test_a_fixed_weapon_named_after_the_models_arms_them_all(army, entry, weapon, carriers):
    (unit,) = army("heresy-3e", "Mechanicum", entry).units
    assert carrying(unit, weapon) == models(unit) == carriers

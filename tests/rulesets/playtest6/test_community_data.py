from dataclasses import replace

import pytest

from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster
from rules_engine.roster import edits
from rules_engine.rulesets import check
from rules_engine.rulesets.playtest6 import Playtest6


def load(path):
    return read_game_data([(path.name, path.read_bytes())])[0]


@pytest.fixture(scope="module")
def fifth(shared):
    return load(shared / "data/systems/wh40k-5e.zip")


@pytest.fixture(scope="module")
def seventh(shared):
    return load(shared / "data/systems/wh40k-7e.zip")


def army(data, faction, *forces):
    """Each force is its kind's name and then its units' names."""
    catalogue = data.faction(next(h.id for h in data.factions if h.name.startswith(faction)))
    roster = edits.new_roster(data, "Test", 2000)
    for kind, *units in forces:
        entry = next(option for option in catalogue.forces if option.name == kind)
        roster, force = edits.add_force(roster, data, entry.entry_id, catalogue.id)
        for name in units:
            option = next(o for o in catalogue.roots.entries if o.name == name)
            roster, _ = edits.select(roster, data, force, option.key)
    return check(roster, data)


def chart(report):
    slots = report.slots(report.evaluation.forces[0])
    return {s.name: (s.minimum, s.maximum) for s in slots if s.maximum is not None}


def test_systems_are_known_by_shape_whatever_their_id_and_name(fifth, seventh):
    for system in (fifth.system, seventh.system):
        renamed = replace(system, header=replace(system.header, id="x", name="Homebrew"))
        assert Playtest6().fit(renamed) == "exact"
    assert Playtest6().fit(replace(fifth.system, profile_types=())) is None


@pytest.mark.parametrize("name", ["wh40k-9e", "wh40k-11e", "heresy-3e"])
def test_other_editions_are_not_taken_for_the_playtest(shared, name):
    assert Playtest6().fit(load(shared / f"data/systems/{name}.zip").system) is None


@pytest.mark.rule("force-organisation")
def test_fifth_edition_data_gets_the_standard_chart(fifth):
    report = army(fifth, "Imperial Guard", ["Force Organisation Chart", "Infantry Platoon"])
    assert chart(report) == {
        "HQ": (1, 2),
        "Troops": (2, 6),
        "Elites": (0, 3),
        "Fast Attack": (0, 3),
        "Heavy Support": (0, 3),
    }
    assert [p.message for p in report.problems if p.category_id] == [
        "HQ: 0 of at least 1. Add one.",
        "Troops: 1 of at least 2. Add one more.",
    ]


def test_a_fifth_edition_force_keeps_its_own_limits(fifth):
    report = army(fifth, "Tyrants Legion", ["Force Organisation Chart TL"])
    assert (chart(report)["Troops"], chart(report)["Elites"]) == ((1, 5), (0, 4))
    assert len([p for p in report.problems if p.message.startswith("Troops")]) == 1


@pytest.mark.rule("special-characters")
def test_a_special_character_that_the_data_does_not_mark_is_still_unique(fifth):
    report = army(
        fifth,
        "Space Marines",
        ["Force Organisation Chart", *["Red Scorpions - Lord High Commander Carab Culln"] * 2],
    )
    assert len([p for p in report.problems if "2 of at most 1" in p.message]) == 1


def test_seventh_edition_detachments_get_no_alarms_beyond_the_datas(seventh):
    forces = (["Unbound Army (Faction)", "Baneblade"], ["Formation Detachment"], ["Apocalypse"])
    report = army(seventh, "Astra Militarum", *forces)
    assert chart(report) == {}
    assert report.problems == report.evaluation.problems


def test_a_real_seventh_edition_roster_of_formations_is_legal(shared):
    folder = shared / "data/rosters/7e-necrons-1845"
    saved = (folder / "roster.rosz").read_bytes()
    reading = read_roster("roster.rosz", saved, [load(folder / "data.zip")])
    report = check(reading.roster, reading.data)
    assert (report.ruleset.key, report.problems) == ("playtest6", [])


@pytest.mark.parametrize("name", ["Captain", "Chaplain"])
def test_an_ordinary_character_may_be_taken_twice(fifth, name):
    report = army(fifth, "Space Marines", ["Force Organisation Chart", name, name])
    assert not [problem for problem in report.problems if problem.rule == "special-characters"]


def test_army_wide_choices_are_settings_and_a_formation_without_a_slot_is_not(seventh):
    chosen = ("Warlord Traits", "Detachment: Clan Raunkaan")
    marines = army(seventh, "Space Marines", ["Combined Arms Detachment", *chosen])
    assert {top.name for top in marines.settings} == {"Chapter Tactics", *chosen}
    eldar = army(seventh, "Eldar", ["Combined Arms Detachment", "Bel-Annath's Fire Dragons"])
    assert eldar.settings == []


def test_a_model_that_the_data_gives_only_keywords_is_no_setting(fifth):
    assert army(fifth, "Imperial Guard", ["Force Organisation Chart", "Priest"]).settings == []


def test_an_hq_that_the_data_does_not_mark_as_independent_may_join_unless_it_is_a_vehicle(fifth):
    names = ("Master of the Forge", "Howling Griffons - Chaplain Dreadnought Titus")
    report = army(fifth, "Space Marines", ["Force Organisation Chart", *names])
    combat = report.ruleset.combat
    assert [combat.may_join(u, combat.typical_targets[0]) for u in report.units] == [True, False]


@pytest.mark.rule("vehicle-weapon-arcs", "access-points")
def test_mounts_and_doors_are_read_from_the_data(fifth):
    report = army(fifth, "Imperial Guard", ["Force Organisation Chart", "Leman Russ Squadron"])
    tank = report.ruleset.army(report, 0, "Ada").pieces[0]
    assert tank.facts["mounts"] == {"1 Heavy Bolter": ["hull"]}
    report = army(fifth, "Space Marines", ["Force Organisation Chart", "Land Raider"])
    transport = report.ruleset.army(report, 0, "Ada").pieces[0]
    assert set(transport.facts["doors"]) == {"front", "left", "right"}

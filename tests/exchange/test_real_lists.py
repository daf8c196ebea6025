"""Text lists against community data. Prices are read off the data files by hand."""

import json
import re

import pytest

from rules_engine.errors import MissingData
from rules_engine.rulesets import check
from rules_engine.rulesets.eleventh.army.leaders import bodyguard_of
from tests.exchange import other_apps
from tests.exchange.armies import random_army
from tests.exchange.militia import judged, prices, read
from tests.exchange.pasting import MISHAPS


@pytest.fixture(scope="module")
def samples(shared):
    folder = shared / "data" / "text-lists"
    expected = json.loads((folder / "expected.json").read_text())
    return {name: ((folder / name).read_text(), facts) for name, facts in expected.items()}


def holds(top):
    found = {}
    for node in top.walk()[1:]:
        found[node.name] = found.get(node.name, 0) + node.number
    return found


def units(reading):
    return [top for top in judged(reading).evaluation.selections if top.points]


def test_every_sample_list_is_priced_without_its_printed_prices(samples, system):
    for name, (text, facts) in samples.items():
        reading = read(re.sub(r"\d+(?= ?pts)", "0", text), games=[system(facts["system"])])
        wanted = sorted(unit["points"] for unit in facts["units"] if unit["points"])
        assert sorted(points for _, points in prices(reading)) == wanted, name
        assert reading.roster.forces[0].catalogue_name == facts["catalogue"], name
        assert reading.unmatched == (), name


@pytest.mark.parametrize("mishap", MISHAPS)
def test_each_layout_survives_pasting(samples, system, mishap):
    for name in ("app-11e-necrons-b", "wtc-11e-necrons-b", "newrecruit-11e-necrons-a"):
        text, games = samples[f"{name}.txt"][0], [system("wh40k-11e")]
        clean, pasted = read(text, games=games), read(MISHAPS[mishap](text), games=games)
        assert pasted.unmatched == (), name
        assert [holds(top) for top in judged(pasted).evaluation.selections] == [
            holds(top) for top in judged(clean).evaluation.selections
        ], name


def test_the_edition_is_told_from_the_list(samples, system):
    games = [system("wh40k-9e"), system("wh40k-11e")]
    for order in (games, games[::-1]):
        assert read(samples["battlescribe-9e-necrons.txt"][0], games=order).data is games[0]
        assert read(samples["app-11e-necrons-a.txt"][0], games=order).data is games[1]


def test_a_faction_that_the_data_lacks_is_named(system):
    text = "Hunt (90 Points)\n\nT'au Empire\nKauyon\n\nCHARACTERS\n\nEthereal (50 Points)"
    with pytest.raises(MissingData, match="T'au Empire"):
        read(text, games=[system("wh40k-11e")])


APP = """\
Boyz (500 Points)

Orks
Green Tide (2 Detachment Points)
Take and Hold
Strike Force (2,000 Points)

ATTACHED UNITS

Attached unit 1

Warboss (100 Points)
  • Attached as: Leader (Character)
  • Warlord
  • 1x Attack squig
  • 1x Big choppa
  • 1x Kombi-weapon
  • 1x Twin sluggas
  • Enhancements: Brutal but Kunnin’

Boyz (75 Points)
  • Attached as: Bodyguard (Battleline)
  • 1x Boss Nob
     ◦ 1x Power klaw
     ◦ 1x Slugga
  • 9x Boy
     ◦ 5x Choppa
     ◦ 4x Close combat weapon
     ◦ 1x Rokkit launcha
     ◦ 3x Shoota
     ◦ 5x Slugga

OTHER DATASHEETS

Battlewagon (160 Points)
  • 1x ’Ard Case
  • 4x Big shoota
  • 1x Deff rolla

Gretchin (80 Points)
  • 2x Runtherd
     ◦ 2x Grot-smacka
     ◦ 2x Slugga
  • 20x Gretchin
     ◦ 20x Close combat weapon
     ◦ 20x Grot blasta
"""


def test_the_official_app_gives_settings_leaders_enhancements_and_paid_wargear(system):
    reading = read(APP, games=[system("wh40k-11e")])
    warboss, boyz, wagon, gretchin = units(reading)
    assert (reading.roster.name, reading.unmatched) == ("Boyz", ())
    assert (warboss.points, wagon.points) == (75 + 25, 145 + 15)
    assert bodyguard_of(warboss) is boyz
    assert holds(boyz)["Boy w/ Shoota and close combat weapon"] == 3
    assert holds(boyz)["Boy w/ Rokkit launcha and close combat weapon"] == 1
    assert holds(gretchin)["2 Runtherds and 20 Gretchin"] == 1
    report = judged(reading)
    assert (report.evaluation.points_limit, report.problems) == (2000, [])


def test_a_special_weapon_leaves_room_for_the_heavy_one(system):
    text = """+ FACTION KEYWORD: Imperium - Adepta Sororitas
10x Battle Sisters Squad (0 pts): 10x Bolt pistol, 7x Boltgun, 10x Close combat weapon, Meltagun, \
Multi-melta, Plasma pistol, Power weapon, Simulacrum Imperialis"""
    reading = read(text, games=[system("wh40k-11e")])
    (squad,) = units(reading)
    carried = {model.name: holds(model) for model in squad.children}
    assert "Meltagun" in carried["Battle Sister w/ Special Weapon"]
    assert "Multi-melta" in carried["Battle Sister w/ Special or Heavy Weapon"]
    assert "Plasma pistol" in carried["Sister Superior"]
    assert (holds(squad)["Battle Sister"], reading.unmatched) == (6, ())


def test_the_tournament_header_gives_the_warlord_and_enhancements_to_the_right_namesake(system):
    text = """++++++++++
+ FACTION KEYWORD: Xenos - Necrons
+ DETACHMENT: Awakened Dynasty (Command Protocols)
+ WARLORD: Char2: Overlord
+ ENHANCEMENT: Veil of Darkness (on Char2: Overlord)
& Phasal Subjugator (on Char1: Overlord)
++++++++++

CHARACTER
Char1: 1x Overlord (0 pts): Voidscythe
Enhancement: Phasal Subjugator (+0 pts)
Leading Lychguard
Char2: 1x Overlord (0 pts): Staff of light

5x Lychguard (0 pts): 5 with Dispersion shield, Hyperphase sword
  Attached to Overlord"""
    reading = read(text, games=[system("wh40k-11e")])
    first, second, guard = units(reading)
    assert (first.points, second.points, reading.unmatched) == (90 + 35, 90 + 20, ())
    assert ("Warlord" in holds(first), "Warlord" in holds(second)) == (False, True)
    assert holds(guard)["Hyperphase sword and dispersion shield"] == 5
    assert (bodyguard_of(first), bodyguard_of(second)) == (guard, None)


def test_new_recruit_counts_wargear_for_each_model(system):
    text = """Imperium - Adepta Sororitas - Suits - Mk 2 - [0 pts]
# ++ Army Roster ++ [0 pts]
## Vehicle [0 pts]
Paragon Warsuits [0 pts]:
• 1x Paragon Superior: Bolt pistol, Heavy Bolter, Paragon Storm Bolters, Paragon War Mace
• 2x Paragon Warsuit: Bolt pistol, Multi-melta [10 pts], Paragon Storm Bolters, Paragon War Blade"""
    reading = read(text, games=[system("wh40k-11e")])
    assert (reading.roster.name, prices(reading)) == ("Suits - Mk 2", [("Paragon Warsuits", 200)])


def test_an_unknown_detachment_is_unmatched_and_none_is_chosen_for_the_player(system):
    reading = read(APP.replace("Green Tide", "Green Wave of Doom"), games=[system("wh40k-11e")])
    (line,) = reading.unmatched
    assert line.candidates[0] == "Green Tide"
    assert not next(top for top in judged(reading).settings if top.name == "Detachment").children
    settled = read(
        APP.replace("Green Tide", "Green Wave of Doom"), {line.key: "Green Tide"}, [reading.data]
    )
    assert (settled.unmatched, judged(settled).problems) == ((), [])


def test_heresy_detachments_nest_in_their_chart(samples, system):
    text = samples["newrecruit-heresy-solar-auxilia.txt"][0]
    (chart,) = read(text, games=[system("heresy-3e")]).roster.forces
    assert [force.name for force in chart.forces] == ["Crusade Primary Detachment"]
    assert len(chart.forces[0].selections) >= 2


def test_several_forces_keep_their_own_factions(samples, system):
    text = samples["battlescribe-9e-necrons.txt"][0] + samples["battlescribe-9e-orks.txt"][0]
    reading = read(text, games=[system("wh40k-9e")])
    assert [force.catalogue_name for force in reading.roster.forces] == ["Necrons", "Orks"]
    assert judged(reading).evaluation.points == 305 + 180


def test_a_random_army_reads_from_every_other_apps_layout(system):
    data, faction = system("wh40k-11e"), "Imperium - Adepta Sororitas"
    catalogue = next(header.id for header in data.factions if header.name == faction)
    report = check(random_army(data, catalogue, seed=1), data)
    for layout in (
        "official_app",
        "new_recruit",
        "tournament",
        "compact_tournament",
        "battlescribe",
    ):
        reading = read(getattr(other_apps, layout)(report), games=[data])
        assert other_apps.misread(report, reading) == [], layout


def test_a_unit_size_may_be_named_beside_its_models(system):
    text = """Xenos - Orks - Grots - [0 pts]
Gretchin [0 pts]: 2 Runtherds and 20 Gretchin
• 2x Runtherd: Grot-smacka, Slugga
• 20x Gretchin: Close combat weapon, Grot blasta"""
    reading = read(text, games=[system("wh40k-11e")])
    (grots,) = units(reading)
    assert (holds(grots)["Gretchin"], len(grots.children), reading.unmatched) == (20, 1, ())


def test_a_weapon_of_either_arm_takes_the_arm_that_is_free(system):
    text = """++ Force Organisation Chart (Space Marines) ++
Dreadnought [0pts]: Storm Bolter, Twin Linked Autocannon, Twin-Linked Heavy Flamer"""
    (dreadnought,) = units(read(text, games=[system("wh40k-5e")]))
    assert holds(dreadnought)["Twin Linked Autocannon"] == 1


def test_a_force_that_names_no_faction_takes_the_one_that_has_its_units(samples, system):
    text = samples["newrecruit-11e-necrons-a.txt"][0] + "# ++ Army Roster ++\nWarboss [0 pts]"
    forces = read(text, games=[system("wh40k-11e")]).roster.forces
    assert [force.catalogue_name for force in forces] == ["Xenos - Necrons", "Xenos - Orks"]

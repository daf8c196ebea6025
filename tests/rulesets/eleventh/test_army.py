"""11th edition's army building."""

import pytest

from benchmarks.armies import Army, system
from rules_engine.roster import edits
from rules_engine.roster.offers import offers
from rules_engine.rulesets.eleventh.army import leaders, unit_names
from tests.rulesets.mustering import codex_army, facts, ruled, said, set_limit, setting, unit_facts


@pytest.fixture
def muster(shared):
    def start(faction="Necrons", points=2000, detachment="Awakened Dynasty", lord="Overlord"):
        army = Army(system("wh40k-11e"), faction, points)
        army.choose(setting(army, "Detachment"), detachment)
        army.make_choices()
        army.lord = army.add(lord)
        army.choose(army.lord, "Warlord")
        return army

    return start


@pytest.fixture
def sisters(muster):
    return muster("Sororitas", detachment="Army of Faith", lord="Canoness")


def attach(army, leader, unit):
    army.apply(edits.associate(army.roster, army.data, leader, leaders.ATTACHED_TO, [unit]))


def show(army, switch):
    army.choose(setting(army, "Show/Hide Options"), switch)


@pytest.mark.parametrize(
    ("points", "size"),
    [(400, "Incursion"), (1000, "Incursion"), (1500, "Strike Force"), (3000, "Strike Force")],
)
def test_any_limit_starts_a_legal_army(muster, points, size):
    army = muster(points=points)
    assert (facts(army)["Battle size"], army.report.problems) == (size, [])


def test_a_new_limit_moves_the_datas_cap_and_back(muster):
    army = muster()
    for name in ("Monolith", "Tesseract Vault") * 3:
        army.add(name)
    assert len(said(army)) == 1
    set_limit(army, 3000)
    assert ["the 2000 that the battle size allows" in message for message in said(army)] == [True]
    army.apply(army.report.ruleset.start(army.roster, army.data))
    assert said(army) == []
    set_limit(army, 2000)
    army.apply(army.report.ruleset.start(army.roster, army.data))
    assert len(army.node(setting(army, "Battle Size")).children) == 1


def test_no_battle_size_is_one_problem_and_no_cap_of_nothing(muster):
    army = muster()
    army.choose(setting(army, "Battle Size"), "Strike Force", 0)
    size = army.node(setting(army, "Battle Size"))
    for chosen in size.children:
        army.apply(edits.remove(army.roster, army.data, chosen.id))
    assert said(army) == ["Battle Size: 0 of at least 1. Choose one."]


def test_an_incursion_takes_a_three_point_detachment_only_alone(muster):
    army = muster(points=1000)
    assert (facts(army)["Detachment points"], said(army)) == ("3 of 3", [])
    army.choose(setting(army, "Detachment"), "Annihilation Legion")
    assert said(army) == [
        "Awakened Dynasty and Annihilation Legion cost 5 detachment points, and Incursion gives 2. "
        "Drop a detachment, or choose cheaper ones."
    ]


@pytest.mark.parametrize(
    ("points", "unit", "most"),
    [
        (2000, "Royal Warden", 3),
        (1000, "Deathmarks", 2),
        (1000, "Immortals", 4),
        (2000, "Trazyn", 1),
    ],
)
def test_one_copy_too_many_is_one_problem(muster, points, unit, most):
    army = muster(points=points)
    for _ in range(most + 1):
        assert said(army) == []
        army.add(unit)
    assert [f"{most + 1} of at most {most}." in message for message in said(army)] == [True]


def test_copies_are_counted_across_forces(muster):
    army = muster()
    second = army.add_force("Army Roster")
    for force in (army.main, second) * 2:
        army.add("Deathmarks", force)
    assert said(army) == ["Deathmarks in the army: 4 of at most 3. Remove one."]


def test_the_third_copy_costs_more(sisters):
    first, second, third = [sisters.add("Castigator") for _ in range(3)]
    base = sisters.node(first).points
    assert [sisters.node(unit).points - base for unit in (second, third)] == [0, 10]


def test_an_enhancement_changes_its_bearers_weapons(sisters):
    def strengths():
        profiles = (p for node in sisters.node(sisters.lord).walk() for p in node.profiles)
        return [int(p.get("S")) for p in profiles if p.type_name == "Melee Weapons"]

    [before] = strengths()
    sisters.choose(sisters.lord, "Blade of Saint Ellynor")
    assert strengths() == [before + 1]
    assert facts(sisters)["Enhancements"] == "1 of 4"


def test_a_leader_is_offered_the_units_that_its_ability_lists(muster):
    army = muster()
    immortals, marks = army.add("Immortals"), army.add("Deathmarks")
    [choice] = army.report.attachments(army.node(army.lord))
    assert [unit.id for unit in choice.candidates] == [immortals]
    attach(army, army.lord, immortals)
    assert army.report.problems == []
    assert [unit.id for unit in leaders.attached_unit(army.node(army.lord))] == [
        immortals,
        army.lord,
    ]
    assert unit_facts(army, immortals) == {"Led by": "Overlord"}
    attach(army, army.lord, marks)
    assert said(army)[0].startswith("Overlord cannot join Deathmarks. Attach it to Immortals")


def test_a_unit_takes_one_leader_and_one_support_and_one_enhancement(muster):
    army = muster()
    unit, cryptek = army.add("Immortals"), army.add("Plasmancer")
    assert len(ruled(army, "support")) == 1
    attach(army, cryptek, unit), attach(army, army.lord, unit)
    army.choose(army.lord, "Veil of Darkness")
    assert army.report.problems == []
    army.choose(cryptek, "Nether-realm Casket")
    attach(army, army.add("Royal Warden"), unit)
    assert sorted(problem.rule for problem in army.errors) == ["one-enhancement", "one-leader"]


def test_removing_a_bodyguard_frees_its_leader(muster):
    army = muster()
    unit = army.add("Immortals")
    attach(army, army.lord, unit)
    army.apply(edits.remove(army.roster, army.data, unit))
    assert (facts(army)["Leaders attached"], army.report.problems) == ("0 of 1", [])


def test_an_ally_may_lead_by_keywords_but_is_no_warlord(sisters):
    show(sisters, "Imperial Agents")
    inquisitor = sisters.add("Inquisitor")
    attach(sisters, inquisitor, sisters.add("Battle Sisters Squad"))
    assert said(sisters) == []
    sisters.choose(sisters.lord, "Warlord", 0)
    sisters.choose(inquisitor, "Warlord")
    assert [problem.rule for problem in sisters.errors] == ["warlord"]


def test_a_list_that_cannot_be_read_warns_and_forbids_nothing(sisters):
    show(sisters, "Imperial Agents"), show(sisters, "Crucible")
    attach(sisters, sisters.add("Martial Agent"), sisters.add("Retributor Squad"))
    assert [severity for severity, _ in ruled(sisters, leaders.ATTACHED_TO)] == ["warning"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Immortal", "immortal"),
        ("Necron Wizards", None),
        ("Necron Warrriors", "necron warrior"),
        ("Lych Guard", "lychguard"),
    ],
)
def test_a_name_survives_plurals_spaces_and_a_late_typo(muster, written, meant):
    army = muster()
    assert unit_names.meaning(army.node(army.main).option.faction, written) == meant


def test_legends_wait_for_the_datas_own_switch_and_no_other(muster):
    def legends():
        found = [offer for offer in offers(army.node(army.main)) if "[Legends]" in offer.name]
        return {army.report.ruleset.optional_content(offer.carrier) for offer in found}

    army = muster()
    assert "" not in legends()
    show(army, "Show Legends")
    assert legends() == {""}


def test_a_codex_needs_no_settings_but_keeps_the_copy_limit():
    army = codex_army("eleventh", "6 4 3+ 2 6+ 1", {"Chief": "Character"}, 1000)
    army.add("Chief"), army.add("Chief")
    assert army.report.problems == []
    army.add("Chief")
    assert said(army) == ["Chief in the army: 3 of at most 2. Remove one."]

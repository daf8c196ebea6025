"""9th edition's army building."""

import pytest

from benchmarks.armies import Army, system
from rules_engine.roster.offers import offers
from tests.rulesets.mustering import codex_army, facts, ruled, said, set_limit, setting, unit_facts

STATS = "6 3+ 3+ 4 4 2 2 8 3+"


@pytest.fixture
def necrons(shared):
    def start(points=2000, force="Patrol"):
        army = Army(system("wh40k-9e"), "Necrons", points, force)
        army.make_choices()
        return army

    return start


@pytest.mark.parametrize(
    ("points", "size", "command"),
    [
        (500, "Combat Patrol", 3),
        (750, "Incursion", 6),
        (2000, "Strike Force", 12),
        (2001, "Onslaught", 18),
    ],
)
def test_the_limit_picks_the_battle_size_and_the_warlord_refunds_a_patrol(
    necrons, points, size, command
):
    army = necrons(points)
    assert (facts(army)["Battle size"], facts(army)["Command points"]) == (size, str(command - 2))
    lord = army.add("Overlord")
    army.choose(lord, "Warlord")
    assert facts(army)["Command points"] == str(command)
    assert unit_facts(army, lord) == {"Warlord": "", "Power": "6"}


def test_the_shortest_legal_army(necrons):
    army = necrons()
    lord = army.add("Overlord")
    army.add("Necron Warriors")
    army.make_choices()
    [problem] = army.errors
    assert (
        problem.message == "The army has no Warlord. Tick Warlord on a Character, such as Overlord."
    )
    assert problem.node_id == lord
    army.choose(lord, "Warlord")
    assert army.report.problems == []


def test_two_warlords_are_one_problem(necrons):
    army = necrons()
    for name in ("Plasmancer", "Royal Warden"):
        army.choose(army.add(name), "Warlord")
    assert [message for message in said(army) if "Warlord" in message] == [
        "Plasmancer and Royal Warden are each marked as Warlord. Untick all but one."
    ]


@pytest.mark.parametrize(
    ("game", "expected"), [("Eternal War", ["error"]), ("Open", []), ("Narrative (Non", [])]
)
def test_a_fourth_copy_is_illegal_only_in_matched_play(necrons, game, expected):
    army = necrons(force="Battalion")
    army.choose(setting(army, "Game Type"), game)
    for _ in range(4):
        assert ruled(army, "copy-limit") == []
        army.add("Deathmarks"), army.add("Immortals")
    assert [severity for severity, _ in ruled(army, "copy-limit")] == expected


def test_a_late_incursion_takes_two_copies(necrons):
    army = necrons(1000, "Battalion")
    for _ in range(3):
        army.add("Deathmarks")
    assert ruled(army, "copy-limit") == []
    army.choose(setting(army, "Game Type"), "Nephilim")
    assert ruled(army, "copy-limit") == [
        ("error", "Deathmarks in the army: 3 of at most 2. Remove one.")
    ]


def test_a_copy_limit_that_the_data_has_is_not_repeated(necrons):
    army = necrons(force="Brigade")
    for _ in range(4):
        army.add("Trazyn the Infinite")
    assert len([message for message in said(army) if "Trazyn the Infinite in" in message]) == 1


@pytest.mark.parametrize(("points", "most", "severity"), [(500, 1, "error"), (1000, 2, "warning")])
def test_an_unconfirmed_detachment_limit_only_warns(necrons, points, most, severity):
    army = necrons(points)
    for _ in range(most):
        assert ruled(army, "detachment-limit") == []
        army.add_force("Patrol")
    assert [found for found, _ in ruled(army, "detachment-limit")] == [severity]


def test_a_combat_patrol_is_a_patrol_and_cannot_overspend(necrons):
    army = necrons(500, "Brigade")
    assert len(ruled(army, "combat-patrol")) == 1
    assert "1 more spent" in ruled(army, "command-points")[0][1]


def test_matched_play_takes_no_unbound_army(necrons):
    army = necrons(force="Unbound")
    assert len(ruled(army, "battle-forged")) == 1
    army.choose(setting(army, "Game Type"), "Open")
    assert ruled(army, "battle-forged") == []


@pytest.mark.parametrize(
    ("ally", "unit", "count"), [("Ultramarines", "Intercessor Squad", 0), ("Orks", "Boyz", 1)]
)
def test_allies_need_a_faction_keyword_in_common(shared, ally, unit, count):
    army = Army(system("wh40k-9e"), "Astra Militarum", 2000, "Patrol")
    army.add("Infantry Squad")
    army.add(unit, army.add_force("Patrol", faction=ally))
    assert len(ruled(army, "shared-faction")) == count


def test_outgrowing_the_battle_size_is_said_once(necrons):
    army = necrons(500, "Unbound")
    army.add("Monolith"), army.add("Monolith")
    assert ruled(army, "battle-size") == []
    set_limit(army, None)
    assert [severity for severity, _ in ruled(army, "battle-size")] == ["warning"]


def test_legends_are_optional_content(necrons):
    army = necrons()
    army.choose(setting(army, "Dynasty Choice"), "Maynarkh")
    label = army.report.ruleset.optional_content
    found = {offer.name: label(offer.carrier) for offer in offers(army.node(army.main))}
    assert (found["Toholk the Blinded [Legends]"], found["Overlord"]) == ("Legends", "")


def test_a_codex_needs_no_settings_and_pays_for_its_detachments():
    army = codex_army("ninth", STATS, {"Chief": "HQ", "Line": "Troops"}, 1000, "Patrol")
    army.add("Chief"), army.add("Line")
    assert army.report.problems == []
    army.add_force("Vanguard")
    assert facts(army) == {
        "Battle size": "Incursion",
        "Command points": "3",
        "Detachments": "2 of 2",
    }

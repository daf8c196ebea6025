import pytest

from rules_engine.rulesets.playtest6.army import kill_points
from tests.rulesets.playtest6.armies import CORE, Army


@pytest.mark.rule("points-limit")
def test_an_army_may_reach_its_limit_but_not_pass_it():
    assert Army(*CORE, points=180).report.legal
    [message] = Army(*CORE, points=179).messages()
    assert message.startswith("1 point over the limit of 179.")


@pytest.mark.rule("force-organisation")
def test_a_short_slot_is_reported_once_with_its_place():
    army = Army("Captain", "Squad")
    [problem] = army.report.problems
    assert problem.message == "Troops: 1 of at least 2. Add one more."
    assert problem.node_id == army.force
    assert problem.category_id == army.node(army.ids[1]).primary


@pytest.mark.rule("force-organisation")
def test_a_unit_may_fill_two_slots():
    assert Army(*CORE, "Fortress").filled()["Heavy Support"] == 2
    assert Army(*CORE, "Fortress", "Fortress").messages() == [
        "Heavy Support: 4 of at most 3. Free one slot; Fortress fills two."
    ]


@pytest.mark.rule("force-organisation")
@pytest.mark.parametrize(("snipers", "slots"), [(1, 1), (3, 1), (4, 2), (9, 3), (10, 4)])
def test_three_units_of_an_entry_share_a_slot(snipers, slots):
    army = Army(*CORE, *["Sniper"] * snipers)
    assert army.filled()["Elites"] == slots
    assert army.messages() == (["Elites: 4 of at most 3. Free one slot."] if slots > 3 else [])


def test_different_entries_do_not_share_a_slot():
    assert Army("Sniper", "Sapper").filled()["Elites"] == 2


def test_a_unit_with_no_slot_neither_fills_nor_satisfies_one():
    assert Army(*CORE, "Captain", "Chaplain").report.legal
    assert Army("Chaplain", "Squad", "Squad").messages() == ["HQ: 0 of at least 1. Add one."]


def test_the_standard_chart_stands_in_for_a_chart_with_no_limits():
    charts = "charts:\n  Open: {slots: {HQ: any, Troops: any}}\n"
    army = Army("Captain", "Captain", "Captain", *["Squad"] * 7, charts=charts, chart="Open")
    assert army.messages() == [
        "HQ: 3 of at most 2. Remove one.",
        "Troops: 7 of at most 6. Remove one.",
    ]


def test_a_charts_own_limits_win():
    charts = "charts:\n  Raid: {slots: {HQ: 0-3, Troops: any}}\n"
    assert Army("Captain", "Captain", "Captain", charts=charts, chart="Raid").report.legal


def test_kill_points_are_listed_by_slot_whenever_each_unit_was_added():
    rows = Army("Truck", "Squad", "Captain").section("Kill points").rows
    assert [row[0] for row in rows] == ["Captain", "Squad", "Truck", "Total"]


@pytest.mark.rule("dedicated-transport")
def test_a_dedicated_transport_takes_no_slot_and_is_its_own_unit():
    army = Army(*CORE, "Truck", "Truck", "Truck")
    army.set(army.ids[1], "Truck")
    assert (army.filled()["Troops"], army.filled()["Fast Attack"]) == (2, 3)
    assert army.report.legal
    assert army.section("Kill points").rows[1:3] == (
        ("Squad 1", "Yes", "50", "2", "1", "1"),
        ("Truck 1", "", "35", "1", "1", "1"),
    )


@pytest.mark.rule("multiple-detachments")
@pytest.mark.parametrize(("limit", "legal"), [(3000, False), (3001, True), (None, False)])
def test_a_second_detachment_needs_more_than_3000_points(limit, legal):
    army = Army(*CORE, points=limit)
    second = army.add_detachment(*CORE)
    assert [problem.node_id for problem in army.report.problems] == ([] if legal else [second])


@pytest.mark.rule("multiple-detachments")
def test_each_detachment_has_its_own_chart():
    army = Army(*CORE, "Squad", points=4000)
    second = army.add_detachment("Captain", "Squad")
    [problem] = army.report.problems
    assert problem.node_id == second
    assert problem.message.endswith("1 of at least 2. Add one more.")


@pytest.mark.rule("team-play")
def test_team_members_have_a_chart_each_and_share_one_limit():
    army = Army(*CORE, points=360)
    second = army.add_detachment(*CORE)
    army.set_up(is_team=True, members={second: "Bea"})
    assert army.report.legal
    assert [(row[0], row[-1]) for row in army.section("Team").rows] == [
        ("Member 1", "180"),
        ("Bea", "180"),
    ]
    army.add("Sniper")
    assert army.messages()[0].startswith("20 points over the limit of 360.")


@pytest.mark.rule("team-play")
def test_one_member_cannot_bring_two_detachments_to_a_small_game():
    army = Army(*CORE)
    first, second = army.force, army.add_detachment(*CORE)
    army.set_up(is_team=True, members={first: "Bea", second: "bea"})
    [message] = army.messages()
    assert message.startswith("Bea has 2 detachments.")


@pytest.mark.rule("special-characters")
def test_a_special_character_twice_is_one_problem_even_across_detachments():
    army = Army("Old Tom", "Squad", "Squad", points=4000)
    assert army.report.legal
    army.add_detachment("Old Tom", "Squad", "Squad")
    [message] = army.messages()
    assert "Old Tom" in message
    assert "2 of at most 1" in message


@pytest.mark.rule("transport-capacity")
@pytest.mark.parametrize(
    ("unit", "model", "fits", "needed"), [("Squad", "Trooper", 10, 11), ("Ogres", "Ogre", 5, 12)]
)
def test_a_unit_too_large_for_its_transport_gets_a_warning(unit, model, fits, needed):
    army = Army(*CORE)
    riders = army.add(unit)
    army.set(riders, "Truck")
    army.set(riders, model, to=fits)
    assert army.messages() == []
    army.set(riders, model, to=fits + 1)
    [problem] = army.report.problems
    assert (problem.severity, problem.node_id) == ("warning", riders)
    assert problem.message.startswith(
        f"Truck carries 10 models, and {unit} needs room for {needed}."
    )


@pytest.mark.rule("transport-capacity")
def test_only_infantry_can_ride():
    army = Army(*CORE)
    army.set(army.ids[1], "Truck")
    army.set(army.ids[1], "Bike for all")
    [message] = army.messages()
    assert message.startswith("Truck carries only Infantry")


@pytest.mark.rule("scoring-units")
def test_troops_score_but_not_their_transports_or_those_whose_rules_forbid_it():
    army = Army("Captain", "Squad", "Drones")
    army.set(army.ids[1], "Truck")
    report = army.report
    marked = [u.name for u in report.units if "Scoring" in [f.label for f in report.unit_facts(u)]]
    assert marked == ["Squad"]


def test_a_rule_that_makes_other_units_scoring_is_shown_as_not_applied():
    assert "Not applied, though it makes more units scoring: Inspiring." in (
        Army("Old Tom").section("Kill points").note
    )


@pytest.mark.parametrize(
    ("points", "worths"),
    [(0, (1, 1, 1)), (40, (1, 1, 1)), (41, (2, 1, 1)), (140, (4, 3, 2)), (141, (4, 3, 3))],
)
def test_kill_points_go_up_with_each_started_band(points, worths):
    assert kill_points.by_band([points]) == worths


def test_the_armys_kill_points_are_summed_unit_by_unit():
    army = Army("Old Tom", "Squad", "Squad")
    assert army.report.facts[0].value == "8 / 5 / 5"
    assert army.section("Kill points").rows[-1] == ("Total", "2", "241", "8", "5", "5")

from random import Random

import pytest

from benchmarks.armies import system
from benchmarks.breaking import broken
from rules_engine.assist.fill import fill
from rules_engine.assist.generate import generate_for
from rules_engine.assist.locks import set_lock
from rules_engine.assist.repair import mend, plans
from rules_engine.roster import edits
from rules_engine.roster.compare import compare, loadout
from rules_engine.rulesets import check
from tests.assist.militia import Militia, least_army


def fifteen_over():
    """A Scooter at 15, two more Constables at 6 each, and a third Patrol: 175 of 160."""
    army = Militia(160, "Harbourmaster", "Patrol", "Patrol", "Patrol")
    army.set(army.ids[0], "Scooter")
    army.set(army.ids[1], "Constable", to=6)
    return army


def test_a_list_fifteen_over_is_offered_things_to_drop_least_loss_first():
    found = plans(fifteen_over().report, Random(0))
    assert found[0].steps == ("Remove Scooter from Harbourmaster",)
    assert [plan.report.evaluation.points for plan in found[:2]] == [160, 175 - 36]
    assert all(plan.report.legal for plan in found)


def test_a_locked_unit_loses_nothing_to_the_points_limit():
    army = fifteen_over()
    army.roster = set_lock(army.roster, army.data, army.ids[0], True)
    found = plans(army.report, Random(0))
    assert found
    assert {plan.report.evaluation.node(army.ids[0]).points for plan in found} == {55}


def test_one_problem_is_mended_and_the_others_are_left():
    report = Militia(500, "Patrol").report
    problem = next(problem for problem in report.problems if "HQ" in problem.message)
    (way,) = mend(report, problem, Random(0))
    assert way.steps == ("Add Harbourmaster",)
    assert [problem.message[:6] for problem in way.report.problems] == ["Troops"]


def test_a_plan_makes_room_for_the_unit_that_it_must_add():
    army = Militia(115, "Harbourmaster", "Patrol")
    army.set(army.ids[0], "Scooter")
    best = plans(army.report, Random(0))[0]
    assert best.steps == ("Add Patrol", "Remove Scooter from Harbourmaster")


def test_an_amount_past_its_limit_is_cut_by_just_enough():
    army = least_army(500)
    army.set(army.ids[1], "Constable", to=12)
    assert plans(army.report, Random(0))[0].steps == ("Remove 3× Constable from Patrol",)


def test_a_legal_list_needs_no_plan_and_a_hopeless_one_gets_no_legal_one():
    assert plans(least_army(500).report, Random(0)) == []
    assert not any(plan.report.legal for plan in plans(least_army(100).report, Random(0)))


def test_a_new_unit_never_takes_the_id_of_one_that_went():
    army = Militia(500, "Patrol", *["Harbourmaster"] * 3)
    changes = compare(army.report, plans(army.report, Random(0))[0].report).units
    assert [(unit.name, unit.kind) for unit in changes] == [
        ("Patrol", "added"),
        ("Harbourmaster", "removed"),
    ]


def test_fill_offers_several_legal_ways_the_fullest_first():
    found = fill(least_army(160).report, Random(0))
    totals = [way.report.evaluation.points for way in found]
    assert len({way.steps for way in found}) > 2
    assert totals == sorted(totals, reverse=True)
    assert 155 <= totals[0] <= 160
    assert all(way.report.legal for way in found)


def test_fill_makes_an_unfinished_list_legal_on_the_way():
    found = fill(Militia(130, "Patrol").report, Random(0))
    assert found
    assert all(way.report.legal for way in found)


def test_fill_leaves_locked_units_alone():
    army = least_army(140)
    for unit in army.ids[:2]:
        army.roster = set_lock(army.roster, army.data, unit, True)
    found = fill(army.report, Random(0))
    assert found
    for way in found:
        for unit in army.ids[:2]:
            assert loadout(way.report.evaluation.node(unit)) == loadout(army.node(unit))


@pytest.mark.parametrize("limit", [None, 112, 100])
def test_fill_has_nothing_to_say_without_points_left(limit):
    assert fill(least_army(limit).report, Random(0)) == []


def test_a_lost_battle_size_is_restored_to_fit_the_limit(shared):
    data = system("wh40k-9e")
    necrons = next(header for header in data.factions if header.name == "Necrons")
    report = generate_for(data, necrons.id, 1000, Random(0)).report
    size = next(top for top in report.settings if top.name == "Battle Size")
    without = check(edits.remove(report.roster, data, size.id), data)
    best = plans(without, Random(0), most=1)[0].report
    assert best.legal
    assert best.evaluation.points == report.evaluation.points


def test_repair_makes_nineteen_in_twenty_broken_armies_legal_again(shared):
    random, mended = Random(7), []
    for name in ("wh40k-5e", "wh40k-7e", "wh40k-9e", "wh40k-11e", "heresy-3e"):
        data = system(name)
        army = generate_for(data, data.factions[-1].id, 1000, random)
        for _ in range(12):
            found = plans(broken(army.report, random), random, most=1)
            mended.append(bool(found) and check(found[0].report.roster, data).legal)
    assert sum(mended) >= 0.95 * len(mended)

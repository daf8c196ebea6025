from collections import Counter
from random import Random

import pytest

from benchmarks.armies import system
from listbuilder.codices.files import starter_files
from rules_engine.assist.generate import NoLegalArmy, generate, generate_for
from rules_engine.assist.goals import against, named_goal
from rules_engine.assist.locks import set_lock
from rules_engine.assist.owned import Owned
from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster, write_roster
from rules_engine.roster.compare import loadout
from rules_engine.rulesets import check
from tests.assist.militia import Militia, least_army
from tests.formats.codex.building import Army, codex


def assert_legal_when_written(data, faction, points):
    army = generate_for(data, faction.id, points, Random(3))
    report = check(read_roster("army.ros", write_roster(army.report, "ros"), [data]).roster, data)
    assert report.legal, (faction.name, report.problems)
    assert 0.97 * points <= report.evaluation.points <= points, faction.name
    assert all(army.reasons[top.id] for top in army.report.evaluation.selections if top.points)


def test_every_starter_gets_a_legal_army_close_to_its_limit():
    for data in read_game_data(starter_files()):
        for faction in data.factions:
            assert_legal_when_written(data, faction, 1000)


@pytest.mark.parametrize("game", ["wh40k-5e", "wh40k-7e", "wh40k-9e", "wh40k-11e", "heresy-3e"])
def test_community_data_gets_a_legal_army_close_to_its_limit(shared, game):
    data = system(game)
    assert_legal_when_written(data, data.factions[-1], 2000)


def test_a_faction_that_only_joins_others_is_refused_with_the_reason(shared):
    data = system("heresy-3e")
    assassins = next(header for header in data.factions if "Assassinorum" in header.name)
    with pytest.raises(NoLegalArmy, match=r"cannot be an army of its own.*no Primary Detachment"):
        generate_for(data, assassins.id, 1000, Random(0))


def test_a_seed_gives_the_same_army_and_another_seed_another():
    start = Militia(500)
    first, again, other = (generate(start.roster, start.data, Random(n)) for n in (1, 1, 2))
    assert first.report.roster == again.report.roster != other.report.roster


def test_the_least_army_is_found_at_exactly_its_price_and_not_a_point_below():
    start = Militia(112)
    assert generate(start.roster, start.data, Random(0)).report.evaluation.points == 112
    with pytest.raises(NoLegalArmy, match="No legal Harbour Militia army of 111 points"):
        generate(Militia(111).roster, start.data, Random(0))


def test_locked_units_stay_as_they_are_and_the_rest_are_replaced():
    start = least_army(400)
    start.set(start.ids[0], "Scooter")
    roster = set_lock(start.roster, start.data, start.ids[0], True)
    army = generate(roster, start.data, Random(0))
    evaluation = army.report.evaluation
    assert loadout(evaluation.node(start.ids[0])) == loadout(start.node(start.ids[0]))
    assert army.reasons[start.ids[0]].startswith("You locked it.")
    assert evaluation.find(start.ids[1]) is None


def test_locked_units_past_the_limit_are_named_as_the_cause():
    start = least_army(30)
    with pytest.raises(NoLegalArmy, match="What has to stay costs 40 points"):
        generate(set_lock(start.roster, start.data, start.ids[0], True), start.data, Random(0))


def test_an_army_keeps_to_a_collection_and_says_that_it_falls_short():
    start, owned = Militia(1000), {"Harbourmaster": 1, "Sergeant": 2, "Constable": 11}
    army = generate(start.roster, start.data, Random(0), owned=Owned(owned))
    used = Counter()
    for group in (group for unit in army.report.units for group in unit.models):
        used[group.name.partition(" with ")[0]] += group.count
    assert used <= Counter(owned)
    assert army.report.legal
    assert army.falls_short


def test_a_collection_too_small_for_any_army_is_named_as_the_cause():
    start = Militia(500)
    with pytest.raises(NoLegalArmy, match="from the models that you own"):
        generate(start.roster, start.data, Random(0), owned=Owned({"Harbourmaster": 1}))


SPECIALISTS = codex("""
    Boss: {slot: HQ, points: 50, stats: 3 3 3 3 1 3 1 7 5+}
    Sweeper: {slot: Troops, points: 50, stats: 3 4 3 3 1 3 1 7 5+, gear: [Sweeper gun]}
    Hunter: {slot: Troops, points: 50, stats: 3 4 3 3 1 3 1 7 5+, gear: [Hunter gun]}
""").replace(
    "weapons:\n", 'weapons:\n  Sweeper gun: 36" 3 5 Assault 9\n  Hunter gun: 36" 10 1 Assault 1\n'
)


@pytest.mark.parametrize(("goal", "wanted"), [("tanks", "Hunter"), ("hordes", "Sweeper")])
def test_a_goal_draws_the_units_whose_odds_suit_it(goal, wanted):
    start = Army(SPECIALISTS, points=250)
    aim = named_goal(check(start.roster, start.data).ruleset, goal)
    army = generate(start.roster, start.data, Random(0), goal=aim)
    troops = [top for top in army.report.evaluation.selections if top.role == "Troops"]
    assert {top.name for top in troops} == {wanted}
    assert "Its shooting" in army.reasons[troops[0].id]


def test_a_roster_as_the_goal_offers_its_dearest_kinds_of_unit_as_targets():
    assert [side.name for side in against(least_army(500).report).targets] == [
        "Patrol",
        "Harbourmaster",
    ]
    assert against(Militia(500).report) is None

from rules_engine.roster import edits
from rules_engine.roster.compare import Change, compare
from rules_engine.roster.relink import relink
from rules_engine.rulesets import check
from tests.exchange import militia


def test_a_roster_is_the_same_as_itself():
    assert compare(militia.judged(militia.read()), militia.judged(militia.read())).is_same


def test_newer_data_shows_prices_lost_options_lost_units_and_profiles():
    before, newer = militia.judged(militia.read()), militia.data(militia.NEWER)
    changes = compare(before, check(relink(before.roster, newer), newer))
    reeve, patrol, _, lookout = changes.units
    assert changes.points == Change("Points", 199, 199 - 15 + 9 + 4 - 20)
    assert (reeve.lost, reeve.points.difference) == (("Watcher's lamp",), -15)
    assert (patrol.points.difference, patrol.options) == (9, ())
    assert Change("Constable", 6, 7) in patrol.prices
    assert patrol.profiles == ('Rifle: Range 24" → 30"',)
    assert (lookout.name, lookout.kind) == ("Lookout", "lost")
    assert {problem.where for problem in changes.new_problems} == {"Reeve", "Lookout"}


def test_edits_show_as_units_and_options_added_and_removed():
    before, data = militia.judged(militia.read()), militia.data()
    reeve, _, patrol, lookout = before.evaluation.selections
    lamp = next(node for node in reeve.walk() if node.name == "Watcher's lamp")
    roster, _ = edits.duplicate(before.roster, data, lookout.id)
    roster = edits.remove(edits.remove(roster, data, lamp.id), data, patrol.id)
    after = check(roster, data)
    changes = compare(before, after)
    assert [(unit.name, unit.kind) for unit in changes.units] == [
        ("Reeve", "changed"),
        ("Lookout", "added"),
        ("Patrol", "removed"),
    ]
    assert changes.units[0].options == (Change("Watcher's lamp", 1, 0),)
    assert "Troops" in changes.new_problems[0].message
    assert compare(after, before).solved_problems == changes.new_problems

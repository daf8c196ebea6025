"""The community's data, saved rosters and the starter armies, as attackers and targets."""

import random
from collections import Counter
from importlib.resources import files

import pytest

from benchmarks.armies import system
from benchmarks.odds import profiles_in
from rules_engine.combat.sides import Situation
from rules_engine.combat.solver import solve
from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster
from rules_engine.rulesets import RULESETS, check
from rules_engine.rulesets.eleventh.army import leaders
from tests.formats.codex.building import Army
from tests.rulesets.mustering import saved

STARTERS = {"ninth": "carillon-host", "eleventh": "orchard-wardens"}


def starter_text(key):
    return (files("rules_engine") / "starters" / key / f"{STARTERS[key]}.yaml").read_text("utf-8")


def example(key):
    data = read_game_data([("codex.yaml", starter_text(key).encode())])
    path = files("rules_engine") / "starters" / key / "armies" / f"{STARTERS[key]}-1000.ros"
    reading = read_roster(path.name, path.read_bytes(), data)
    return check(reading.roster, reading.data)


def side_named(report, name):
    return report.ruleset.combat.side(next(unit for unit in report.units if unit.name == name))


@pytest.mark.parametrize(("key", "name"), [("ninth", "wh40k-9e"), ("eleventh", "wh40k-11e")])
def test_nearly_every_profile_reads(shared, key, name):
    data, combat = system(name), RULESETS[key].combat
    items = [(*f.roots, *f.shared, *f.shared_info) for f in map(data.file, data.headers)]
    found = Counter(filter(None, (combat.reading(p) for each in items for p in profiles_in(each))))
    assert found.total() > 1000
    assert found["unread"] <= 0.02 * found.total()
    assert found["special"] <= 0.05 * found.total()


@pytest.mark.parametrize("name", ["8e-tau-empire-1981", "9e-necrons-620", "10e-orks-995"])
def test_every_unit_of_a_saved_roster_attacks_and_is_attacked(shared, name):
    report = saved(shared, name)
    combat = report.ruleset.combat
    sides = [combat.side(unit) for unit in report.units]
    targets = random.Random(1).sample(sides, len(sides))
    for phase, _ in combat.phases:
        for attacker, target in zip(sides, targets, strict=True):
            odds = solve(combat.plan(attacker, target, Situation(phase, options={"morale": "on"})))
            assert sum(odds.slain) == pytest.approx(1)


@pytest.mark.parametrize(
    ("roster", "unit", "skills"),
    [
        ("8e-space-marines-1994", "Repulsor Executioner", ["3+", "4+", "5+"]),
        ("9e-adepta-sororitas-1837", "Exorcist", ["3+", "4+", "5+"]),
    ],
)
def test_a_damage_track_is_read_from_rows_or_from_whole_profiles(shared, roster, unit, skills):
    [models] = side_named(saved(shared, roster), unit).models
    assert [row["BS"] for row in models.track] == skills


@pytest.mark.parametrize("key", STARTERS)
def test_an_example_army_is_legal_and_near_its_limit(key):
    report = example(key)
    assert (report.problems, report.ruleset.key) == ([], key)
    assert 980 <= report.evaluation.points <= report.evaluation.points_limit == 1000


@pytest.mark.parametrize("key", STARTERS)
def test_every_rule_of_a_starter_is_applied_with_any_one_option(key):
    army, combat = Army(starter_text(key)), RULESETS[key].combat
    empty, names = army.roster, [offer.name for offer in army.offers(army.force)]
    assert len(names) >= 8
    for name in names:
        army.roster = empty
        unit = army.add(name)
        rosters = [plain := army.roster]
        for offer in [o for node in army.node(unit).walk() for o in army.offers(node.id)]:
            army.roster = plain
            army.take(offer, offer.amount + (not offer.blocked))
            rosters.append(army.roster)
        for roster in rosters:
            side = combat.side(check(roster, army.data).units[0])
            for phase, _ in combat.phases:
                plan = combat.plan(side, side, Situation(phase))
                assert (plan.not_applied, plan.questions) == ((), ()), name


def test_a_starter_leader_protects_its_bodyguard():
    report, combat = example("eleventh"), RULESETS["eleventh"].combat
    grafter = next(unit for unit in report.units if unit.name == "Master Grafter")
    [pickers] = report.units_in(leaders.bodyguard_of(grafter.node))
    attacker = side_named(report, "Pickers")
    assert (
        "Grafting Wax"
        in combat.plan(attacker, combat.side(pickers, [grafter]), Situation()).applied
    )
    assert "Grafting Wax" not in combat.plan(attacker, combat.side(grafter), Situation()).applied

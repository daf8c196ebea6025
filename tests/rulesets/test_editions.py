"""Which ruleset takes which data, and whole armies in each edition."""

import pytest

from benchmarks import armies
from rules_engine.rulesets import RULESETS
from tests.rulesets.mustering import said, saved

pytestmark = pytest.mark.usefixtures("shared")


def fits(data):
    found = {key: RULESETS[key].fit(data.system) for key in ("ninth", "eleventh", "heresy3")}
    return {key: fit for key, fit in found.items() if fit}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("wh40k-5e", {}),
        ("wh40k-7e", {}),
        ("wh40k-9e", {"ninth": "exact"}),
        ("wh40k-11e", {"eleventh": "exact"}),
        ("heresy-3e", {"heresy3": "exact"}),
    ],
)
def test_a_ruleset_recognises_only_its_own_data(name, expected):
    assert fits(armies.system(name)) == expected


@pytest.mark.parametrize(
    ("name", "key"), [("8e-space-marines-2087", "ninth"), ("10e-chaos-daemons-1975", "eleventh")]
)
def test_the_edition_before_is_approximate_and_gains_no_errors(shared, name, key):
    report = saved(shared, name)
    assert fits(report.evaluation.data) == {key: "approximate"}
    assert report.legal


def test_chaos_and_imperium_are_not_battle_forged_together(shared):
    rules = [problem.rule for problem in saved(shared, "9e-thousand-sons-1345").problems]
    assert sorted(rules) == ["battle-size", "detachment-limit", "shared-faction"]


@pytest.mark.parametrize(
    ("build", "factions", "limit"),
    [
        (armies.ninth, ["Necrons"], 2000),
        (armies.eleventh, ["Necrons"], 2000),
        (armies.heresy, ["Mechanicum", "Solar Auxilia"], 3000),
    ],
)
def test_a_full_army_can_be_built_with_nothing_to_report(build, factions, limit):
    army = build(*factions)
    assert limit - 100 < army.report.evaluation.points <= limit
    assert said(army) == said(army, "warning") == []

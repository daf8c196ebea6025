"""The starter faction and the community's data, as attackers and targets."""

import itertools
from collections import Counter
from importlib.resources import files
from zipfile import ZipFile

import pytest
from lxml import etree

from benchmarks.armies import heaviest_heresy
from rules_engine.catalogue.model import Characteristic, Profile
from rules_engine.combat.sides import Situation
from rules_engine.combat.solver import solve
from rules_engine.formats.rosters import read_roster
from rules_engine.rulesets import check
from rules_engine.rulesets.heresy3.combat import COMBAT
from tests.formats.codex.building import Army

FOLDER = files("rules_engine") / "starters" / "heresy3"
CODEX = (FOLDER / "cinder-march-levy.yaml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def example():
    name = "cinder-march-levy-1000.ros"
    reading = read_roster(name, (FOLDER / "armies" / name).read_bytes(), [Army(CODEX).data])
    return check(reading.roster, reading.data)


def test_the_example_army_is_legal(example):
    assert [problem.message for problem in example.problems] == []
    assert 980 <= example.evaluation.points <= example.evaluation.points_limit == 1000


def test_every_rule_of_the_starter_is_applied(example):
    sides = [example.ruleset.combat.side(unit) for unit in example.units]
    for (phase, _), pair in itertools.product(COMBAT.phases, itertools.pairwise(sides)):
        plan = COMBAT.plan(*pair, Situation(phase, options={"morale": "on"}))
        assert (plan.not_applied, plan.questions) == ((), ())


def test_a_starter_shift_shoots_as_its_profile_says():
    army = Army(CODEX)
    army.add("Levy Shift")
    (unit,) = check(army.roster, army.data).units
    shift = COMBAT.side(unit)
    assert [group.name for group in shift.models] == ["Hand", "Foreman"]
    result = solve(COMBAT.plan(shift, shift, Situation()))
    assert result.mean_slain == pytest.approx(2.222220, abs=1e-6)


def profiles(archive):
    for name in (name for name in archive.namelist() if name.endswith((".cat", ".gst"))):
        for found in etree.fromstring(archive.read(name)).iter("{*}profile"):
            cells = [(c.get("name"), c.text or "") for c in found.iter("{*}characteristic")]
            columns = tuple(Characteristic(*cell, "") for cell in cells)
            yield Profile("", found.get("name"), "", found.get("typeName"), columns)


def test_the_community_profiles_are_read(shared):
    with ZipFile(shared / "data" / "systems" / "heresy-3e.zip") as archive:
        found = Counter(filter(None, map(COMBAT.reading, profiles(archive))))
    assert found.total() > 600
    assert found["read"] / found.total() >= 0.98


def test_a_community_army_can_attack_itself(shared):
    units = list({unit.name: unit for unit in check(*heaviest_heresy()).units}.values())
    assert not [word for unit in units for word in unit.keywords if word.startswith("has ")]
    for pair in itertools.pairwise(map(COMBAT.side, units)):
        for phase in ("shooting", "melee"):
            assert sum(solve(COMBAT.plan(*pair, Situation(phase))).slain) == pytest.approx(1)

"""`rules_engine.api`: the examples of its doc, and that the doc names all of it."""

import doctest
import re
from dataclasses import fields, is_dataclass

import pytest

from rules_engine import api
from tests.api.calling import ARMIES, NIGHT_WATCH
from tests.conftest import PROJECT

DOC = PROJECT / "docs" / "python-api.md"


def load(folder):
    [game] = api.load_games({file.name: file.read_bytes() for file in folder.glob("*.yaml")})
    return game


@pytest.fixture(scope="module")
def game():
    return load(ARMIES.parent)


def test_the_examples_in_the_doc_run(monkeypatch):
    monkeypatch.chdir(PROJECT)
    options = {"module_relative": False, "optionflags": doctest.ELLIPSIS, "encoding": "utf-8"}
    outcome = doctest.testfile(str(DOC), **options)
    assert outcome.attempted
    assert not outcome.failed


def test_the_doc_names_all_that_is_public(game):
    names = {*api.__all__, *dir(game), *dir(game.read_roster(NIGHT_WATCH))}
    values = filter(is_dataclass, (getattr(api, name) for name in api.__all__))
    names |= {field.name for value in values for field in fields(value)}
    documented = set(re.findall(r"[`.](\w+)", DOC.read_text(encoding="utf-8")))
    assert {name for name in names if not name.startswith("_")} <= documented


@pytest.mark.parametrize("ruleset", ["ninth", "eleventh", "heresy3"])
def test_every_edition_starts_a_roster_and_takes_a_unit(ruleset):
    game = load(ARMIES.parent.parent / ruleset)
    roster = game.new_roster(game.factions[0], points=1000)
    unit = next(each for each in roster.options(roster.forces[0]) if each.points > 0)
    assert roster.add(unit).points == roster.points + unit.points


def test_an_unknown_name_is_answered_with_the_known_ones(game):
    with pytest.raises(api.MissingData, match="Lamplighter Companies"):
        game.new_roster("Lamplighters")
    with pytest.raises(api.RefusedEdit, match="It has: "):
        game.new_roster("Lamplighter Companies", force="Picnic")
    with pytest.raises(ValueError, match="rosz"):
        game.read_roster(NIGHT_WATCH).write("pdf")


def test_a_line_that_matches_nothing_stays_an_error_through_edits(game):
    text = game.read_roster(NIGHT_WATCH).write("txt").decode().replace("Stiltjack", "Quuxmobile")
    roster = game.read_roster(text).with_name("Renamed")
    assert not roster.legal
    assert "Quuxmobile" in roster.problems[0].message

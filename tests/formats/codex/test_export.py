"""A codex written as YAML or as BattleScribe data reads back as the same game."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from listbuilder.codices.files import starter_files
from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.battlescribe.data_writer import write_data_zip
from rules_engine.formats.codex import read_codex
from rules_engine.formats.codex.documents import read_document, write_yaml
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.offers import offers
from rules_engine.rulesets import check
from tests.formats.codex.building import flatten
from tests.formats.codex.samples import EVERYTHING

CODICES = {"everything.yaml": EVERYTHING.encode(), **dict(starter_files())}


def random_army(data, seed):
    """The verdict after each of a run of edits, legal or not, picked from what the data offers."""
    random, faction = Random(seed), data.faction(data.factions[0].id)
    chart = random.choice(faction.forces[:2] + faction.forces[-1:])
    roster, force = edits.add_force(
        edits.new_roster(data, "", 750), data, chart.entry_id, faction.id
    )
    for step in range(24):
        report = check(roster, data)
        nodes = [node for top in report.evaluation.selections for node in top.walk()]
        yield (
            report.ruleset.key,
            [(node.name, node.number, node.points, node.category_names) for node in nodes],
            [(problem.severity, problem.where, problem.message) for problem in report.problems],
            {(p.name, p.characteristics) for node in nodes for p in node.profiles},
            {(rule.name, rule.description) for node in nodes for rule in node.rules},
        )
        found = [o for node in nodes for o in flatten(offers(node)) if o.control != "fixed"]
        if found and step % 5:
            offer, amount = random.choice(found), random.choice([0, 1, 1, 1, 2, 3, 10])
            roster = edits.set_amount(roster, data, offer.parent.id, offer.key, amount)
        else:
            roster, _ = edits.select(roster, data, force, random.choice(faction.roots.entries).key)


@pytest.mark.parametrize("name", CODICES)
def test_battlescribe_data_gives_the_same_prices_and_problems(name):
    files = read_codex(name, CODICES[name])
    (exported,) = read_game_data([("export.zip", write_data_zip(*files))])
    assert exported.check() == []
    for seed in range(5):
        assert list(random_army(exported, seed)) == list(random_army(GameData.of(*files), seed))


@pytest.mark.parametrize("name", CODICES)
def test_exported_yaml_compiles_to_the_same_data(name):
    again = write_yaml(read_document(name, CODICES[name])).encode()
    assert write_data_zip(*read_codex(name, again)) == write_data_zip(
        *read_codex(name, CODICES[name])
    )


@given(
    st.lists(
        st.sampled_from([*"a:-*#&,[]{}'\"“”‘’\\\n\t `|>%@é\u00a0\u2028", ": ", "null", "```", "- "])
    ).map(lambda parts: "".join(parts).strip())
)
def test_any_text_survives_being_written(text):
    codex = {
        "codex": "A",
        "format": "1",
        "ruleset": "ninth",
        "rules": {f"R{text}x"[-99:].strip(): text},
    }
    assert read_document("a.yaml", write_yaml(codex).encode()) == codex

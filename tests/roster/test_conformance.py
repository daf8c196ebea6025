"""The public cases on what the data format means, and the rosters that people really saved."""

import json
import shlex
import subprocess
import sys

import pytest

from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.formats.battlescribe.roster_writer import write_json, write_ros, write_rosz
from rules_engine.formats.game_data import read_game_data
from rules_engine.roster.document import from_document, to_document
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.relink import relink
from tests.conftest import PROJECT

SAMPLE = [
    "7e-necrons-1845",
    "8e-orks-831",
    "9e-chaos-space-marines-2156",
    "9e-adepta-sororitas-1837",
    "10e-orks-995",
    "heresy-3e-daemons-of-the-ruinstorm-2998",
]


def test_every_conformance_case_passes(shared):
    adapter = shlex.join([sys.executable, "-m", "tests.conformance_adapter"])
    judge = [sys.executable, shared / "conformance" / "judge.py", "--adapter", adapter]
    run = subprocess.run(judge, cwd=PROJECT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.fixture(scope="module", params=SAMPLE)
def saved(request, shared):
    folder = shared / "data" / "rosters" / request.param
    [data] = read_game_data([("data.zip", (folder / "data.zip").read_bytes())])
    file = next(folder.glob("roster.*"))
    roster = relink(read_saved_roster(file.name, file.read_bytes()).roster, data)
    return evaluate(roster, data), json.loads((folder / "expected.json").read_text("utf-8"))


def test_a_saved_roster_is_repriced_to_what_its_builder_said(saved):
    evaluation, expected = saved
    assert [top.points for top in evaluation.selections] == [u["points"] for u in expected["units"]]


def test_a_legal_saved_roster_raises_no_alarm(saved):
    assert saved[0].problems == []


@pytest.mark.parametrize("write", [write_ros, write_rosz, write_json])
def test_export_then_import_gives_the_same_roster(saved, write):
    evaluation, _ = saved
    assert read_saved_roster("copy", write(evaluation)).roster == evaluation.roster


def test_the_stored_document_gives_the_same_roster(saved):
    roster = saved[0].roster
    assert from_document(json.loads(json.dumps(to_document(roster)))) == roster

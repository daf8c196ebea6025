import json
from types import SimpleNamespace

import pytest

from listbuilder.rosters.assist.factions import find_faction
from rules_engine.errors import MissingData
from tests.conftest import PROJECT

MILITIA = ("--faction", "harbour militia", "--data", PROJECT / "examples" / "codex.yaml")
NAMES = (
    "Xenos - Orks",
    "Xenos - T'au Empire",
    "Imperium - Sisters",
    "Imperium - Agents",
    "Ork Freebooters",
)
GAME = SimpleNamespace(factions=[SimpleNamespace(name=name) for name in NAMES])


def test_a_starter_army_is_written_the_same_for_a_seed_and_validates(rollcall, tmp_path):
    files = [tmp_path / "one.ros", tmp_path / "two.ros"]
    for hashing, file in enumerate(files):
        asked = ("--faction", "Drowned Court", "--points", 1000, "--seed", 4, "-o", file)
        assert rollcall("generate", *asked, PYTHONHASHSEED=str(hashing)).returncode == 0
    assert files[0].read_bytes() == files[1].read_bytes()
    verdict = json.loads(rollcall("validate", files[0], "--json").stdout)
    assert verdict["legal"]
    assert 970 <= verdict["costs"]["pts"] <= 1000


def test_no_legal_army_exits_with_1_and_writes_nothing(rollcall, tmp_path):
    done = rollcall("generate", *MILITIA, "--points", 100, "-o", tmp_path / "army.txt")
    assert done.returncode == 1
    assert done.stderr.startswith("No legal Harbour Militia army of 100 points")
    assert not (tmp_path / "army.txt").exists()


def test_a_file_that_cannot_be_written_exits_with_2(rollcall, tmp_path):
    done = rollcall("generate", *MILITIA, "--points", 300, "-o", tmp_path / "no" / "army.txt")
    assert (done.returncode, done.stderr[:12]) == (2, "Cannot write")


@pytest.mark.parametrize(
    ("typed", "place"),
    [("Xenos - Orks", 0), (" orks ", 0), ("tau", 1), ("sisters imperium", 2), ("Sistres", 2)],
)
def test_a_faction_is_found_by_a_loose_name(typed, place):
    assert find_faction(typed, [GAME])[1].name == NAMES[place]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Imperium", "could be Imperium - Sisters; Imperium - Agents"),
        ("Elves", "It has Xenos"),
        ("", "no faction"),
    ],
)
def test_an_unknown_or_doubtful_name_lists_the_choices(typed, said):
    with pytest.raises(MissingData, match=said):
        find_faction(typed, [GAME])

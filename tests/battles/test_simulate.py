import json
from io import StringIO

import pytest
from django.core.management import call_command

from rules_engine.errors import UnreadableInput
from tests.rulesets.playtest6.battle.playing import STARTERS

SMALL = [STARTERS / "armies" / f"{n}-500.ros" for n in ("drowned-court", "lamplighter-companies")]
OF_ANOTHER_GAME = next((STARTERS.parent / "ninth" / "armies").glob("*.ros"))


def simulate(*arguments):
    call_command("simulate", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def test_a_seed_gives_the_same_games_in_any_process_and_needs_no_database(
    rollcall, tmp_path, settings
):
    arguments = (*SMALL, "--data", STARTERS, "--games", "2", "--seed", "7", "--json")
    done = rollcall("simulate", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    assert not (tmp_path / "home").exists()
    settings.CORES = 1
    assert simulate(*arguments) == done.stdout
    found = json.loads(done.stdout)
    points = [game["victory_points"] for game in found["games"]]
    assert found["wins"] == [sum(a > b for a, b in points), sum(a < b for a, b in points)]
    assert sum(found["wins"]) + found["draws"] == len(points) == 2
    assert points[0] != points[1]


def test_the_starter_armies_play_by_default_and_each_unit_has_its_line():
    lines = simulate("--games", "1", "--seed", "1").splitlines()
    assert lines[0].startswith("1 game with seed 1")
    assert sum(" a win rate of " in line for line in lines) == 2
    assert any(line.endswith("%  Tide Baron") for line in lines)


@pytest.mark.parametrize(
    ("rosters", "words"),
    [
        (SMALL[:1], "Give two rosters"),
        ([SMALL[0], "missing.ros"], "There is no file missing.ros"),
        ([SMALL[0], OF_ANOTHER_GAME], "the computer plays only"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(rosters, words):
    with pytest.raises(UnreadableInput, match=words):
        simulate(*rosters, "--data", STARTERS.parent)

import json
from pathlib import Path

from django.core.management import call_command

EXAMPLE = Path(__file__).parents[2] / "examples" / "results.csv"
HEADER = "round,player_a,player_b,score_a,score_b\n"


def test_json_gives_standings_and_the_next_round(tmp_path, capsys):
    file = tmp_path / "results.csv"
    file.write_text(HEADER + "1,A,B,2,1\n1,C,D,1,1\n2,A,C,5,0\n2,B,D,4,3\n")
    call_command("league", file, "--json")
    answer = json.loads(capsys.readouterr().out)
    points = {row["player"]: row["points"] for row in answer["standings"]}
    assert points == {"A": 6, "B": 3, "C": 1, "D": 1}
    assert list(points)[:2] == ["A", "B"]
    assert answer["next_round"] == [["A", "D"], ["B", "C"]]


def test_a_bye_is_a_win_and_is_paired_with_null(tmp_path, capsys):
    file = tmp_path / "results.csv"
    file.write_text(HEADER + "1,A,B,2,1\n1,C,,,\n")
    call_command("league", file, "--json")
    assert json.loads(capsys.readouterr().out)["next_round"] == [["A", "C"], ["B", None]]


def test_every_file_is_tried_and_no_database_is_made(rollcall, tmp_path):
    bad = tmp_path / "bad.csv"
    bad.write_text(HEADER + "1,A,B,lots,1\n")
    done = rollcall("league", bad, tmp_path / "absent.csv", EXAMPLE, PYTHONIOENCODING="ascii")
    assert done.returncode == 2
    assert done.stderr.splitlines()[1:] == [
        f"{tmp_path / 'absent.csv'}: The file cannot be read: No such file or directory."
    ]
    assert "Line 2: score_a" in done.stderr
    assert "Standings after round 3" in done.stdout
    assert ["Bye", "Dev"] in [line.split() for line in done.stdout.splitlines()]
    assert not list(tmp_path.rglob("*.sqlite3"))

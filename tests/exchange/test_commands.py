import json

import pytest
from django.core.management import CommandError, call_command

from tests.exchange import militia


@pytest.fixture
def files(tmp_path):
    (tmp_path / "codex.yaml").write_text(militia.CODEX)
    (tmp_path / "list.txt").write_text(militia.LIST)
    (tmp_path / "odd.txt").write_text(militia.LIST.replace("Lookout", "Kraken"))
    return tmp_path


@pytest.fixture
def run(files, capsys, monkeypatch):
    """A command in this process, where the database is barred: its status, output and errors."""
    monkeypatch.chdir(files)

    def call(*arguments):
        status, message = 0, ""
        try:
            call_command(*arguments, "--data", "codex.yaml")
        except CommandError as error:
            status, message = error.returncode, str(error)
        output = capsys.readouterr()
        return status, output.out, output.err + message

    return call


def test_validate_prints_the_contracts_keys_with_whole_numbers(run):
    status, output, _ = run("validate", "list.txt", "--json")
    verdict = json.loads(output)
    assert (status, verdict["name"], verdict["legal"]) == (0, "Night Shift", True)
    assert [(unit["name"], unit["points"]) for unit in verdict["units"]] == militia.PRICES
    assert '"costs": {"pts": 199}' in output


def test_points_sets_the_limit(run):
    status, output, _ = run("validate", "list.txt", "--points", "189")
    assert status == 1
    assert "10 points over the limit of 189" in output
    assert "199 pts (the file says 215 points)" in output


def test_an_unmatched_line_is_a_problem(run):
    status, output, _ = run("validate", "odd.txt", "--json")
    (problem,) = json.loads(output)["problems"]
    assert (status, problem["severity"], problem["where"]) == (1, "error", "Kraken")


def test_every_input_is_tried_and_the_highest_status_wins(rollcall, files):
    inputs = (files / name for name in ("odd.txt", "absent.ros", "list.txt"))
    done = rollcall("validate", *inputs, "--data", files / "codex.yaml", "--json")
    assert done.returncode == 2
    assert [json.loads(line)["legal"] for line in done.stdout.splitlines()] == [False, True]
    assert done.stderr == f"There is no file {files / 'absent.ros'}.\n"
    assert not list(files.glob("home/*.sqlite3"))


@pytest.mark.parametrize("name", ["a.ros", "a.ROSZ", "a.json", "a.txt", "a.md"])
def test_convert_writes_what_validate_reads(run, name):
    assert run("convert", "list.txt", "-o", name)[0] == 0
    assert json.loads(run("validate", name, "--json")[1])["costs"] == {"pts": 199}


def test_convert_warns_of_lines_that_it_could_not_match(run):
    assert "“Kraken” matches nothing" in run("convert", "odd.txt", "-o", "a.ros")[2]


@pytest.mark.parametrize(("name", "reason"), [("a.doc", ".rosz"), ("no/a.ros", "Cannot write")])
def test_convert_refuses_what_it_cannot_write(run, name, reason):
    status, _, errors = run("convert", "list.txt", "-o", name)
    assert status == 2
    assert reason in errors


def test_a_terminal_without_accents_still_gets_the_verdict(rollcall, files):
    (files / "list.txt").write_text(militia.LIST.replace("Night Shift", "Wächter"))
    arguments = ("validate", files / "list.txt", "--data", files / "codex.yaml")
    assert rollcall(*arguments, PYTHONIOENCODING="ascii").stdout.startswith("W?chter: legal")

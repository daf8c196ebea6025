import json
from io import StringIO

import pytest
from django.core.management import call_command

from listbuilder.odds.management.commands import odds as command
from tests.conftest import PROJECT

ATTACK = """
ruleset: eleventh
attackers: [{count: 40, BS: 3+, weapon: {A: 1, S: 4, AP: 0, D: D3, rules: [Whistling]}}]
target: [{count: 10, T: 4, W: 3, Sv: 4+, rules: [Feel No Pain 5+]}]
"""
BY_ICEPOOL = 2.358812


@pytest.fixture
def attack(tmp_path):
    (tmp_path / "attack.yaml").write_text(ATTACK)
    return tmp_path / "attack.yaml"


def printed(*arguments):
    call_command("odds", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def test_every_file_is_tried_with_no_database_and_the_worst_status_wins(rollcall, attack, tmp_path):
    done = rollcall("odds", tmp_path / "missing.yaml", attack, attack, "--json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert first == second
    assert first["mean_slain"] == pytest.approx(BY_ICEPOOL)
    assert (len(first["slain"]), first["not_applied"], first["exact"]) == (11, ["Whistling"], True)
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert "missing.yaml" in done.stderr
    assert not list(tmp_path.rglob("*.sqlite3"))


def test_plain_output_gives_the_mean_the_steps_and_what_is_not_applied(attack):
    text = printed(attack)
    for words in ("2.36 of 10 slain", "At least", "Hit 3+: 26.7 from 40", "Not applied: Whistling"):
        assert words in text


def test_a_sampled_answer_says_so_with_its_error(attack, monkeypatch):
    monkeypatch.setattr(command, "WORK", 0)
    assert "sampled 10,000 times. Each chance is within 1%" in printed(attack)
    answer = json.loads(printed(attack, "--json"))
    assert (answer["exact"], answer["error"]) == (False, pytest.approx(0.0098))
    assert answer["mean_slain"] == pytest.approx(BY_ICEPOOL, abs=0.05)


def test_the_examples_run():
    shooting, melee = PROJECT / "examples/attack.yaml", PROJECT / "examples/attack-melee.yaml"
    first, second = map(json.loads, printed(shooting, melee, "--json").splitlines())
    rifles, cannon = 9 * (4 / 6) * (4 / 6) * (3 / 6), 3 * (4 / 6) * (5 / 6) * (4 / 6)
    assert first["mean_slain"] == pytest.approx(rifles + cannon, abs=1e-4)
    assert len(second["slain"]) == 2

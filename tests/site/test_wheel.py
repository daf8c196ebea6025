"""The wheel, built and installed outside the checkout, does a little of everything."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.conftest import PROJECT, command_environment
from tests.printing.reading import text_of
from tests.serving import serving

# Runs the installed command, with the checkout taken off the path so that it cannot help.
INSTALLED = """
import runpy, sys
sys.path = [entry for entry in sys.path if entry not in ("", {project!r})]
runpy.run_path({command!r}, run_name="__main__")
"""
ATTACK = """
ruleset: eleventh
attackers: [{count: 1, BS: 3+, weapon: {A: 1, S: 4, AP: 0, D: 1}}]
target: [{count: 1, T: 4, W: 1, Sv: 4+}]
"""
RESULTS = "round,player_a,player_b,score_a,score_b\n1,A,B,2,1\n1,C,D,5,0\n"


def install(folder):
    """The command line that runs it, and the folder that it is in."""
    site, options = folder / "site", {"check": True, "capture_output": True}
    build = ["hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run([sys.executable, "-m", *build], cwd=PROJECT, **options)
    pip = ["pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site]
    subprocess.run([sys.executable, "-m", *pip, *folder.glob("*.whl")], **options)
    program = INSTALLED.format(project=str(PROJECT), command=str(site / "bin" / "rollcall"))
    return [sys.executable, "-c", program], str(site)


def test_the_wheel_builds_prints_resolves_plays_pairs_and_serves(tmp_path):
    (command, site), home = install(tmp_path), tmp_path / "home"
    environment = command_environment(home, PYTHONPATH=site)

    def rollcall(*arguments):
        done = subprocess.run(
            [*command, *arguments], env=environment, cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in arguments else None

    rollcall("generate", "--faction=Drowned Court", "--points=400", "--seed=1", "-o", "army.rosz")
    rollcall("print", "army.rosz", "-o", "army.pdf", "--layout=compact")
    assert "drowned court" in text_of((tmp_path / "army.pdf").read_bytes()).lower()

    (tmp_path / "attack.yaml").write_text(ATTACK)
    hits_wounds_and_is_not_saved = 4 / 6 * 3 / 6 * 3 / 6
    odds = rollcall("odds", "attack.yaml", "--json")
    assert odds["mean_slain"] == pytest.approx(hits_wounds_and_is_not_saved, abs=1e-6)

    played = rollcall("simulate", "army.rosz", "army.rosz", "--games=1", "--seed=1", "--json")
    assert sum(played["wins"]) + played["draws"] == len(played["games"]) == 1

    (tmp_path / "results.csv").write_text(RESULTS)
    paired = rollcall("league", "results.csv", "--json")["next_round"]
    assert sorted(map(sorted, paired)) == [["A", "C"], ["B", "D"]]

    with serving(home, command, PYTHONPATH=site) as server:
        _check_pages(server)
    assert server.process.returncode == 0
    assert server.log.read_text().endswith("Rollcall has stopped.\n")
    with closing(sqlite3.connect(home / "rollcall.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def _check_pages(server):
    def get(path):
        with build_opener(ProxyHandler({})).open(server.url + path) as response:
            return response.read()

    assert get("/").count(b'name="faction"') >= 2
    assert b"Create administrator" in get(server.admin_link.removeprefix(server.url))
    pages = b"".join(map(get, ("/", "/clubs/", "/maps/", "/battles/new/screen/", "/api/v1/docs")))
    linked = set(re.findall(r'"(/static/[^"]+)"', pages.decode()))
    assert {".css", ".js"} <= {re.search(r"\.\w+(?=\?|$)", path)[0] for path in linked}
    assert all(map(get, linked))
    assert get("/static/base/fonts/inter-latin-wght-normal.woff2").startswith(b"wOF2")

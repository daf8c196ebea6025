"""The real command, in processes of its own."""

import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest

from listbuilder.home import secret_key
from tests.conftest import PROJECT
from tests.serving import serving

# Runs the unpacked wheel, with the checkout taken off the path so that it cannot help.
FROM_WHEEL = """
import sys
sys.path = [{site!r}] + [entry for entry in sys.path if entry not in ("", {project!r})]
from listbuilder.cli import main
main()
"""


def test_the_wheel_serves_pages_styles_fonts_and_starters_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=PROJECT, check=True, capture_output=True)
    site, home = tmp_path / "site", tmp_path / "home"
    subprocess.run(
        [sys.executable, "-m", "zipfile", "-e", *tmp_path.glob("*.whl"), site], check=True
    )
    program = FROM_WHEEL.format(site=str(site), project=str(PROJECT))

    with serving(home, [sys.executable, "-c", program], PYTHONPATH=str(site)) as server:

        def get(path):
            with build_opener(ProxyHandler({})).open(server.url + path) as response:
                return response.read()

        assert get("/").count(b'name="faction"') >= 2
        assert b"--accent" in get("/static/base/tokens.css")
        assert get("/static/base/fonts/inter-latin-wght-normal.woff2").startswith(b"wOF2")
        assert b"Create administrator" in get(server.admin_link.removeprefix(server.url))

    assert server.process.returncode == 0
    assert server.log.read_text().endswith("Rollcall has stopped.\n")
    with closing(sqlite3.connect(home / "rollcall.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_port_in_use_gets_one_plain_message(rollcall):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = rollcall("serve", "--port", port)
    assert result.returncode == 2
    assert result.stderr.startswith(f"Port {port} is in use.")
    assert result.stderr.count("\n") == 1


def test_a_data_folder_that_cannot_be_made_gets_one_plain_message(rollcall, tmp_path):
    (tmp_path / "home").write_text("a file is in the way")
    result = rollcall("import", "data.zip")
    assert result.returncode == 2
    assert "ROLLCALL_HOME" in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_command_that_needs_no_database_writes_nothing(rollcall, tmp_path):
    assert "serve" in rollcall("--help").stdout
    assert not (tmp_path / "home").exists()


def test_the_secret_key_is_generated_once_and_private(tmp_path):
    key = secret_key(tmp_path / "home")
    secret_key.cache_clear()
    assert secret_key(tmp_path / "home") == key != secret_key(tmp_path / "other")
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "home" / "secret-key").stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["DATABASE_URL", "ROLLCALL_THREADS", "ROLLCALL_TIME_ZONE"])
def test_a_bad_setting_is_named_in_one_plain_message(rollcall, name):
    result = rollcall("--version", **{name: "nonsense"})
    assert result.returncode == 2
    assert result.stderr.startswith(name)
    assert result.stderr.count("\n") == 1


def test_an_https_address_is_all_that_djangos_deployment_check_needs(rollcall):
    result = rollcall(
        "check", "--deploy", "--fail-level=WARNING", ROLLCALL_URL="https://club.example"
    )
    assert result.returncode == 0, result.stderr

"""The real command, in processes of its own."""

import socket
import stat

import pytest

from listbuilder.home import secret_key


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

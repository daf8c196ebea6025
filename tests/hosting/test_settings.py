"""The settings, their table in the manual, and the files that a host copies."""

import re
import runpy
from contextlib import contextmanager
from unittest.mock import patch

import pytest
import yaml
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.test import override_settings

from tests.conftest import PROJECT

TABLE = dict(
    re.findall(r"^\| `(\w+)` \| (.+?) \|", (PROJECT / "docs/settings.md").read_text(), re.MULTILINE)
)


class Watched(dict):
    def __init__(self, variables):
        super().__init__(variables)
        self.asked = set()

    def get(self, name, default=None):
        self.asked.add(name)
        return super().get(name, default)


def settings_from(variables):
    with patch("listbuilder.environment.os") as system:
        system.environ = variables
        found = runpy.run_path(str(PROJECT / "listbuilder/settings.py"))
    public = {name for name in found if name.isupper() and not name.startswith("_")}
    return {name: found[name] for name in public - {"SECRET_KEY"}}


def test_the_table_lists_every_variable_and_no_other():
    variables = Watched({})
    settings_from(variables)
    assert variables.asked == TABLE.keys()


def test_nothing_else_reads_the_environment():
    reading = re.compile(r"environ(\[|\.get\b)|getenv")
    sources = (PROJECT / "listbuilder").rglob("*.py")
    assert [path.name for path in sources if reading.search(path.read_text())] == ["environment.py"]


def test_the_tables_defaults_are_the_codes():
    stated = {name: value.strip("`") for name, value in TABLE.items() if value.startswith("`")}
    assert len(stated) > 10
    assert settings_from(stated) == settings_from({}) == settings_from(dict.fromkeys(TABLE, " "))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ROLLCALL_URL", "club.example"),
        ("ROLLCALL_URL", "https://club.example/rollcall"),
        ("ROLLCALL_URL", "https://club.example:port"),
        ("ROLLCALL_SIGN_UP", "invite"),
        ("ROLLCALL_GUESTS", "never"),
        ("ROLLCALL_GUEST_DAYS", "366"),
        ("ROLLCALL_PROCESSES", "0"),
        ("ROLLCALL_RATE_FACTOR", "-1"),
        ("ROLLCALL_TIME_ZONE", "Europe/Atlantis"),
        ("ROLLCALL_LOG_LEVEL", "loud"),
        ("DATABASE_URL", "mysql://club:hunter2@db/club"),
        ("DATABASE_URL", "postgres://club:hunter2/x@db/club"),
        ("DATABASE_URL", "postgres://club:[hunter2@db/club"),
        ("EMAIL_URL", "club:hunter2@mail.example"),
        ("EMAIL_URL", "smtp://club:hunter2#@mail.example"),
    ],
)
def test_a_bad_value_is_named_and_its_password_is_not(name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} ") as refusal:
        settings_from({name: value})
    assert "hunter2" not in str(refusal.value)


def test_values_are_read_as_hosts_type_them():
    found = settings_from(
        {
            "ROLLCALL_URL": "HTTPS://Club.Example:443/",
            "ROLLCALL_ALLOWED_HOSTS": "a.example, b.example,",
            "ROLLCALL_GUESTS": "False",
            "ROLLCALL_SECRET_KEY": "$tarts-with-a-dollar",
            "DATABASE_URL": "postgresql://club:p%40ss@db:5433/club?sslmode=require",
        }
    )
    assert found["CSRF_TRUSTED_ORIGINS"] == ["https://club.example"]
    assert found["ROLLCALL_ALLOWED_HOSTS"] == ["a.example", "b.example", "club.example"]
    assert found["ROLLCALL_GUESTS"] is False
    assert found["ROLLCALL_SECRET_KEY"] == "$tarts-with-a-dollar"
    database = found["DATABASES"]["default"]
    assert (database["PASSWORD"], database["OPTIONS"]["sslmode"]) == ("p@ss", "require")


def systemd_recipe():
    """With the lines that are there to be uncommented."""
    text = (PROJECT / "deploy/rollcall.env").read_text()
    return dict(re.findall(r'^#?([A-Z_]+)="?(.*?)"?$', text, re.MULTILINE))


def compose_recipe():
    text = (PROJECT / "compose.yaml").read_text()
    filled = re.sub(r"\$\{DOMAIN.*?}", "club.example", re.sub(r"\$\{POSTGRES.*?}", "secret", text))
    return yaml.safe_load(filled)["services"]["rollcall"]["environment"]


@contextmanager
def serving_with(variables):
    found = settings_from(variables)
    own = ("SECURE_", "SESSION_", "CSRF_", "DEBUG", "ROLLCALL_ALLOWED", "SILENCED")
    with override_settings(**{name: found[name] for name in found if name.startswith(own)}):
        yield


def deployment_warnings(variables):
    with serving_with(variables):
        found = checks.run_checks(tags=["security"], include_deployment_checks=True)
        return [each.id for each in found if not each.is_silenced()]


@pytest.mark.parametrize("recipe", [systemd_recipe, compose_recipe])
def test_a_recipes_settings_exist_and_pass_the_deployment_check(recipe):
    assert recipe().keys() <= TABLE.keys()
    assert deployment_warnings(recipe()) == []
    assert deployment_warnings(recipe() | {"ROLLCALL_URL": "http://club.example"})


def test_the_image_installs_the_system_packages_that_a_checkout_does():
    setup = (PROJECT / "scripts/setup.sh").read_text()
    needed = " ".join(re.findall(r"apt-get:(?:pango|fonts)\) echo (.*) ;;", setup)).split()
    assert len(needed) > 3
    assert set(needed) <= set((PROJECT / "Dockerfile").read_text().split())

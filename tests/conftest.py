"""Fixtures for the whole suite."""

import gc
import os
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

PROJECT = Path(__file__).resolve().parent.parent
PASSWORD = "correct-horse-battery"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "database: runs on PostgreSQL too; set by this file")
    config.addinivalue_line("markers", "one_database: opens the database, but runs on SQLite alone")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        used = set(item.fixturenames)
        opens = item.get_closest_marker("django_db") or used & {"db", "transactional_db"}
        if opens and "browser" not in used and not item.get_closest_marker("one_database"):
            item.add_marker("database")


def _fail_if_skipped_in_ci(report):
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and os.environ.get("CI", "").lower() == "true":
        report.outcome = "failed"
        report.longrepr = f"With CI=true nothing may be skipped. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


@pytest.fixture(scope="session", autouse=True)
def _without_repeated_work():
    """A codex compiles to immutable values, and hundreds of tests read the same few."""
    from rules_engine.formats import codex

    gc.freeze()  # The collector need not walk the modules and tests again and again.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(codex, "read_codex", lru_cache(64)(codex.read_codex))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of rules texts and real game data beside the project."""
    folder = PROJECT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the ../shared folder of rules and game data")
    return folder


@pytest.fixture(scope="session")
def postgres():
    """A running `tests.postgres.Cluster`. A test that stops it must start it again."""
    from tests.postgres import cluster, programs

    if not programs():
        pytest.skip("needs PostgreSQL's server programs")
    with cluster() as running:
        yield running


@pytest.fixture
def postgres_url(postgres):
    """The `DATABASE_URL` of an empty PostgreSQL database."""
    return postgres.new_database()


@pytest.fixture
def make_user(django_user_model):
    def make(username, **fields):
        return django_user_model.objects.create_user(username, password=PASSWORD, **fields)

    return make


@pytest.fixture
def member(make_user):
    return make_user("ada")


@pytest.fixture
def administrator(make_user):
    return make_user("root", is_superuser=True)


def command_environment(home, **variables):
    """The environment of a real `rollcall` process with its own data folder."""
    dropped = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
    inherited = {name: value for name, value in os.environ.items() if name not in dropped}
    return {**inherited, "ROLLCALL_HOME": str(home), **variables}


@pytest.fixture
def rollcall(tmp_path):
    """Run the real command in a process of its own, with `tmp_path / "home"` as its data folder."""

    def run(*arguments, **variables):
        return subprocess.run(
            [sys.executable, "-m", "listbuilder", *map(str, arguments)],
            env=command_environment(tmp_path / "home", **variables),
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run


@pytest.fixture
def starters(db):
    """All starter armies, stored; gives the `Revision` of the playtest's."""
    from listbuilder.codices.importing import load_starters
    from tests.stored import stored_once

    def store():
        return next(each for each in load_starters() if "Playtest" in each.system.name)

    return stored_once("starters", store)


@pytest.fixture
def import_system(db, shared):
    """Store a zip from the shared data and give its `Revision`: `import_system("wh40k-5e")`."""
    from listbuilder.codices.files import read_path
    from listbuilder.codices.importing import import_files
    from tests.stored import stored_once

    def store(name):
        path = name if isinstance(name, Path) else shared / "data" / "systems" / f"{name}.zip"

        def load():
            return import_files(read_path(path), origin=path.name)[0].revision

        return stored_once(path, load) if path.is_relative_to(shared) else load()

    return store

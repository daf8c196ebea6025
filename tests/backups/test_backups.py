"""Taking a backup, and what a restore refuses."""

import gzip
import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from listbuilder.accounts.models import User
from listbuilder.backups import archive, restoring, saving, schema
from listbuilder.backups.restoring import restore
from listbuilder.backups.saving import back_up
from listbuilder.codices.models import Feed, Revision
from listbuilder.database import prepare_database
from listbuilder.odds.models import Snapshot
from listbuilder.work import housekeeping
from rules_engine.errors import LimitExceeded, RollcallError
from tests.backups.conftest import RELEASES
from tests.backups.damage import as_line, is_accepted, lines_of, sealed, stored


def tables_in(path):
    found = {}
    for line in map(json.loads, lines_of(path)[2:]):
        if isinstance(line, dict):
            heading, rows = line, found.setdefault(line["table"], [])
        else:
            rows.append(dict(zip(heading["columns"], line, strict=True)))
    return found


def test_every_table_and_column_is_in_a_private_file(sound):
    headings = [json.loads(line) for line in lines_of(sound) if line.startswith(b'{"table"')]
    columns = {heading["table"]: set(heading["columns"]) for heading in headings}
    assert {*columns, "django_migrations"} == set(connection.introspection.table_names())
    for model in apps.get_models(include_auto_created=True):
        assert columns[model._meta.db_table] == {f.column for f in model._meta.concrete_fields}
    tables = tables_in(sound)
    assert (tables["api_token"][0]["name"], len(tables["odds_snapshot"])) == ("Club bot", 1)
    assert stat.S_IMODE(sound.stat().st_mode) == 0o600


def test_only_the_queue_and_its_counters_lose_their_rows():
    tables = (model._meta.db_table for model in apps.get_models())
    assert {table for table in tables if table.startswith(schema.PASSING)} == {
        *("django_tasks_database_dbtaskresult", "work_counter", "work_heartbeat", "work_turn")
    }


def test_a_restore_brings_back_each_row_and_gives_no_id_twice(sound, make_user):
    gone = make_user("gone").pk
    User.objects.filter(pk=gone).delete()
    Snapshot.objects.create(digest="long", document="a" * 3_000_000)  # It packs like a bomb.
    back_up(sound)
    before = stored()
    make_user("later")
    restore(sound, replace=True)
    assert stored() == before
    assert make_user("next").pk == gone + 1


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(sound, monkeypatch):
    def write():
        with closing(connection), transaction.atomic():
            User.objects.create_user(f"u{User.objects.count()}").api_tokens.create(
                digest=User.objects.count()
            )

    def write_then(writer, model, write_table=saving._write_table):
        if model._meta.db_table in ("accounts_user", "api_token"):
            with ThreadPoolExecutor(1) as thread:
                thread.submit(write).result()
        return write_table(writer, model)

    monkeypatch.setattr(saving, "_write_table", write_then)
    back_up(sound)
    tables = tables_in(sound)
    assert (len(tables["accounts_user"]), len(tables["api_token"])) == (1, 1)
    assert User.objects.count() == 3


def test_a_backup_that_fails_leaves_the_last_one_as_it_was(sound, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    before = sound.read_bytes()
    monkeypatch.setattr(archive.Writer, "finish", disk_full)
    with pytest.raises(OSError, match="No space"):
        back_up(sound)
    assert (sound.read_bytes(), list(sound.parent.iterdir())) == (before, [sound])


def test_a_backup_is_not_written_over_the_servers_own_files(settings, db):
    with pytest.raises(RollcallError, match="own data"):
        back_up(settings.ROLLCALL_HOME / "secret-key")


def with_header(lines, **changes):
    header = json.loads(lines[1])
    changed = {key: change(header[key]) for key, change in changes.items()}
    return sealed([lines[0], as_line(header | changed), *lines[2:]])


def test_each_kind_of_bad_file_is_named_and_changes_nothing(sound, tmp_path):
    content, lines, before = sound.read_bytes(), lines_of(sound), stored()
    no_user = [line for line in lines if b'"ada"' not in line]
    cases = [
        (b"", "not a Rollcall backup"),
        (gzip.compress(b"A shopping list\n"), "not a Rollcall backup"),
        (content[:-1], "cut short"),
        (gzip.compress(b"\n".join(lines) + b"\n"), "cut short"),
        (content + content, "checksum"),
        (gzip.compress(gzip.decompress(content).replace(b"Club", b"Chub")), "checksum"),
        (sealed([b"Rollcall backup, format 2", b"?"]), "newer release"),
        (with_header(lines, migrations=lambda had: [*had, ["odds", "0999_x"]]), "newer release"),
        (with_header(lines, migrations=lambda had: had[1:]), "gap"),
        (sealed(no_user), "refers to one that is missing"),
        (sealed([*lines, b"[[1]]"]), "row cannot be read"),
        (gzip.compress(b"\n".join([*lines, b"0" * 30_000_000])), "100 times its size"),
    ]
    for damaged, message in cases:
        (tmp_path / "bad").write_bytes(damaged)
        with pytest.raises(RollcallError, match=message):
            restore(tmp_path / "bad", replace=True)
    assert stored() == before


def test_a_line_past_the_limit_is_refused(sound, monkeypatch):
    monkeypatch.setattr(archive, "LONGEST_ROW", 100)
    with pytest.raises(LimitExceeded, match="line past the limit"):
        restore(sound, replace=True)


def test_damage_at_random_is_refused_cleanly(sound, tmp_path):
    accepted = [is_accepted(sound, tmp_path / "case", seed) for seed in range(25)]
    assert accepted.count(False) > 15


def test_an_earlier_releases_backup_is_migrated_forward_or_not_restored_at_all(earlier):
    Snapshot.objects.update(digest="later")
    before = stored()
    with patch.object(restoring, "_migrate", side_effect=RuntimeError), pytest.raises(RuntimeError):
        restore(earlier, replace=True)  # By then the tables have been dropped.
    assert stored() == before
    restore(earlier, replace=True)
    assert Snapshot.objects.get(digest="abc").used_at
    assert schema.applied() == schema.history().migrations.keys()


def test_data_that_a_newer_release_migrated_is_neither_served_nor_backed_up(db, tmp_path):
    MigrationRecorder(connection).record_applied("rosters", "0999_from_the_future")
    with pytest.raises(CommandError, match="newer release"):
        prepare_database()
    with pytest.raises(RollcallError, match="newer release"):
        back_up(tmp_path / "backup")


def test_a_home_is_empty_until_it_holds_more_than_serving_leaves(sound, starters, client):
    def holds_data():
        with transaction.atomic():
            return restoring._holds_data(schema.history())

    with pytest.raises(RollcallError, match=r"already holds data.*--replace"):
        restore(sound)
    User.objects.all().delete()
    housekeeping.start_those_due()
    client.get("/odds/")
    client.post("/accounts/login/", {"username": "nobody", "password": "wrong"})
    assert not holds_data()
    feed = Feed.objects.create(url="https://example.org/", checked_at=starters.imported_at)
    assert holds_data()
    feed.delete()
    Revision.objects.filter(pk=starters.pk).update(is_starter=False)
    assert holds_data()


@pytest.mark.one_database
def test_sqlite_is_copied_before_a_migration_and_only_then(transactional_db, member, settings):
    for left_by_another_test in settings.ROLLCALL_HOME.glob("*-before-*"):
        left_by_another_test.unlink()
    call_command("migrate", verbosity=0)
    assert not list(settings.ROLLCALL_HOME.glob("*-before-*"))
    call_command("migrate", "odds", "0001", verbosity=0)
    call_command("migrate", verbosity=0)
    copy = min(settings.ROLLCALL_HOME.glob("*-before-odds-0002_*"))
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT username FROM accounts_user").fetchall() == [("ada",)]
        columns = database.execute("SELECT * FROM odds_snapshot").description
    assert "used_at" not in [column[0] for column in columns]


@pytest.mark.one_database
def test_everything_moves_to_postgresql_and_back(
    transactional_db, fixed_key, rollcall, postgres_url, tmp_path
):
    restore(max(RELEASES))
    User.objects.filter(username="bo").update(first_name="B\\u0000o 😀")
    first, second, third = (tmp_path / name for name in ("first", "second", "third"))
    back_up(first)
    for command, file in (("restore", first), ("backup", second)):
        assert rollcall(command, file, DATABASE_URL=postgres_url).returncode == 0
    assert rollcall("restore", second).returncode == 0
    assert rollcall("backup", third).returncode == 0
    assert lines_of(third)[2:] == lines_of(first)[2:]
    assert (tmp_path / "home" / "secret-key").read_text() == "The key of this test's server."
    refused = rollcall("restore", second)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)

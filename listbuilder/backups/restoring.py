"""Restoring a backup, in one transaction: its own schema, its rows, then every later migration."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from listbuilder.backups import keys, schema
from listbuilder.backups.archive import Damaged, Header, Reader, TooNew
from listbuilder.backups.loading import Loader
from listbuilder.home import create_home
from rules_engine.errors import RollcallError, UnreadableInput

INCIDENTAL = {
    *("django_migrations", "django_content_type", "django_session", "auth_permission"),
    *("odds_snapshot", "listbuilder_secret"),
    *("codices_gamesystem", "codices_sourcefile", "codices_revisionfile", "codices_faction"),
    *("codices_codexentry", "codices_forcechart", "codices_slot"),
}
"""Tables that fill by merely serving, or that only describe revisions."""
INCIDENTAL_APPS = ("axes_", *schema.PASSING)


@dataclass(frozen=True)
class Restored:
    header: Header
    rows: int
    notes: list[str]


def restore(path: Path, *, replace: bool = False) -> Restored:
    history = schema.history()
    with _opened(path) as file:
        header = _checked(Reader(file, path), history)
        create_home(settings.ROLLCALL_HOME)
        with _all_or_nothing():
            if not replace and _holds_data(history):
                place = settings.ROLLCALL_HOME if connection.vendor == "sqlite" else "The database"
                raise RollcallError(
                    f"{place} already holds data. To lose it and restore the backup, add --replace."
                )
            saved = set(header.migrations)
            tables = history.tables(saved)
            _make_empty(history, saved, tables)
            loader = Loader(Reader(file, path), tables)
            loader.load()
            try:
                connection.check_constraints()
            except IntegrityError:
                raise Damaged(path, "a row refers to one that is missing") from None
            _migrate(history, history.migrations)
            ContentType.objects.clear_cache()
            emit_post_migrate_signal(0, False, connection.alias)
            notes = [*loader.notes, *keys.adopt(header.secret_key)]
    return Restored(header, loader.rows, notes)


def _opened(path: Path) -> IO[bytes]:
    try:
        if path.is_file():
            return path.open("rb")
    except OSError as error:
        raise UnreadableInput(f"Cannot read {path}: {error.strerror}.") from error
    raise UnreadableInput(f"There is no file {path}.")


def _checked(reader: Reader, history: schema.History) -> Header:
    """Read it through first, so that a damaged file never gets as far as the database."""
    for _ in reader:
        pass
    saved = set(reader.header.migrations)
    if history.unknown(saved):
        raise TooNew(reader.path, reader.header.release)
    if history.has_gaps(saved):
        raise Damaged(reader.path, "its list of migrations has a gap")
    return reader.header


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    # SQLite changes a schema only with foreign keys off, and turns them off only out here.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor != "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("SET LOCAL statement_timeout = 0")
        yield


def _own_tables(history: schema.History) -> list[str]:
    """Those of any release, older or newer, and of no other program that shares the database."""
    prefixes = tuple({f"{app}_" for app, _ in (*history.migrations, *schema.applied())})
    known = {"django_migrations", *connection.introspection.django_table_names()}
    tables = connection.introspection.table_names()
    return [table for table in tables if table in known or table.startswith(prefixes)]


def _holds_data(history: schema.History) -> bool:
    with connection.cursor() as cursor:
        for table in _own_tables(history):
            if table not in INCIDENTAL and not table.startswith(INCIDENTAL_APPS):
                name = connection.ops.quote_name(table)
                if connection.vendor != "sqlite":
                    cursor.execute(f"LOCK TABLE {name}")  # So that it stays as it is found.
                where = "WHERE NOT is_starter" if table == "codices_revision" else ""
                cursor.execute(f"SELECT 1 FROM {name} {where} LIMIT 1")
                if cursor.fetchone():
                    return True
    return False


def _make_empty(history: schema.History, saved: set[schema.Key], tables: Collection[str]) -> None:
    """Leave the tables as the backup's release had them, with no rows."""
    with connection.cursor() as cursor:
        if schema.applied() != saved:
            cascade = "" if connection.vendor == "sqlite" else "CASCADE"
            for table in _own_tables(history):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} {cascade}")
            _migrate(history, saved)
        connection.check_constraints(["django_migrations"])  # Settles PostgreSQL's waiting checks.
        for statement in connection.ops.sql_flush(no_style(), list(tables)):
            cursor.execute(statement)


def _migrate(history: schema.History, wanted: Collection[schema.Key]) -> None:
    def settle(action: str, *_: Any) -> None:
        # PostgreSQL alters no table that has checks waiting for the end of the transaction.
        if action == "apply_success" and connection.vendor != "sqlite":
            connection.check_constraints()

    done = schema.applied()
    due = {key: each for key, each in history.migrations.items() if key in set(wanted) - done}
    if due:
        plan = [(migration, False) for migration in due.values()]
        MigrationExecutor(connection, settle).migrate(list(due), plan)

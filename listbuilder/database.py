"""Getting the database ready, for the commands that need one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from listbuilder.home import create_home

LOCK_NUMBER = int.from_bytes(b"rollcall")
LONGEST_WAIT_SECONDS = 3600


def prepare_database() -> None:
    """Create or migrate the database and load the starter armies; quick when all is in place."""
    # Imported here so that commands which never open the database do not wait for it.
    from listbuilder.codices.importing import load_starters

    try:
        create_home(settings.ROLLCALL_HOME)
        with _one_at_a_time():
            if _needs_migrating():
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
            load_starters()
    except (OSError, DatabaseError, sqlite3.Error) as error:
        if isinstance(error, DatabaseError) and connection.vendor != "sqlite":
            cause = " ".join(str(error).split())
            message = f"Cannot use the database in DATABASE_URL: {cause}"
            raise CommandError(message, returncode=2) from error
        raise CommandError(
            f"Cannot open Rollcall's data in {settings.ROLLCALL_HOME}: {error}. "
            "Set ROLLCALL_HOME to a folder you can write to.",
            returncode=2,
        ) from error


def database_exists() -> bool:
    """False where SQLite is in use and nothing has been stored yet."""
    return connection.vendor != "sqlite" or os.path.exists(connection.settings_dict["NAME"])


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Servers that start together take turns. Either lock ends with the process that holds it."""
    if connection.vendor == "sqlite":
        # An empty database of its own is a file lock that works wherever SQLite does.
        path = f"{connection.settings_dict['NAME']}.lock"
        with closing(sqlite3.connect(path, timeout=LONGEST_WAIT_SECONDS)) as lock:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield
    else:
        with closing(connection.copy()) as other, other.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK_NUMBER])
            yield


def _needs_migrating() -> bool:
    from listbuilder.backups import schema

    history, applied = schema.history(), schema.applied()
    if history.unknown(applied):
        raise CommandError(
            "A newer release of Rollcall stored this data. Use that release, or restore a backup "
            "that this one made.",
            returncode=2,
        )
    return not history.migrations.keys() <= applied

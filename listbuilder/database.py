"""Getting the database ready, for the commands that need one."""

import os

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from listbuilder.home import create_home


def prepare_database() -> None:
    """Create or migrate the database and load the starter armies; quick when all is in place."""
    try:
        create_home(settings.ROLLCALL_HOME)
        if _needs_migrating():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (OSError, DatabaseError) as error:
        if isinstance(error, DatabaseError) and connection.vendor != "sqlite":
            cause = " ".join(str(error).split())
            message = f"Cannot use the database in DATABASE_URL: {cause}"
            raise CommandError(message, returncode=2) from error
        raise CommandError(
            f"Cannot open Rollcall's data in {settings.ROLLCALL_HOME}: {error}. "
            "Set ROLLCALL_HOME to a folder you can write to.",
            returncode=2,
        ) from error
    # Imported here so that commands which never open the database do not wait for it.
    from listbuilder.codices.importing import load_starters

    load_starters()


def database_exists() -> bool:
    """False where SQLite is in use and nothing has been stored yet."""
    return connection.vendor != "sqlite" or os.path.exists(connection.settings_dict["NAME"])


def _needs_migrating() -> bool:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))

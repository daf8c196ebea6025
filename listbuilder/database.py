"""Getting the database ready, for the commands that need one."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from listbuilder.home import create_home


def prepare_database() -> None:
    """Create or migrate the database and load the starter armies; quick when all is in place."""
    try:
        create_home(settings.ROLLCALL_HOME)
        if _needs_migrating():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (OSError, DatabaseError) as error:
        raise CommandError(
            f"Cannot open Rollcall's data in {settings.ROLLCALL_HOME}: {error}. "
            "Set ROLLCALL_HOME to a folder you can write to.",
            returncode=2,
        ) from error


def _needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))

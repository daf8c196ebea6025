"""The copy of an SQLite database that is made before it is migrated."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connections

from listbuilder.backups.files import replacing

COPIES_KEPT = 3

logger = logging.getLogger(__name__)


def copy_before_migrating(*, using: str, plan: list[Any], **_: Any) -> None:
    """A copy is named for the next migration, so one that fails again crowds out no other copy."""
    connection = connections[using]
    if connection.vendor != "sqlite" or not plan:
        return
    if "django_migrations" not in connection.introspection.table_names():
        return
    database, first = Path(connection.settings_dict["NAME"]), plan[0][0]
    copy = database.with_name(f"{database.stem}-before-{first.app_label}-{first.name}.sqlite3")
    try:
        with replacing(copy) as draft, closing(sqlite3.connect(draft)) as target:
            connection.connection.backup(target)
    except (OSError, sqlite3.Error) as error:
        message = f"The database was not upgraded, as it could not be copied to {copy}: {error}."
        raise CommandError(message, returncode=2) from error
    logger.warning("Upgrading the database. A copy of it as it was is in %s", copy)
    copies = database.parent.glob(f"{database.stem}-before-*.sqlite3")
    for old in sorted(copies, key=lambda each: each.stat().st_mtime_ns)[:-COPIES_KEPT]:
        old.unlink()

"""Taking a backup: one moment's state of every table, read while others go on writing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, models
from django.utils import timezone

from listbuilder import secret_key
from listbuilder.backups import schema, values
from listbuilder.backups.archive import Header, Table, Writer
from listbuilder.backups.files import replacing
from listbuilder.database import database_exists
from rules_engine.errors import RollcallError

ROWS_AT_ONCE = 50


def back_up(path: Path) -> int:
    """Gives the number of rows. It migrates nothing, as an older server may still be running."""
    path = path.resolve()
    _check_target(path)
    if not database_exists() or not schema.applied():
        place = settings.ROLLCALL_HOME if connection.vendor == "sqlite" else "that database"
        raise RollcallError(
            f"Nothing is stored in {place}. "
            "Give this command the ROLLCALL_HOME or DATABASE_URL that the server has."
        )
    history, key = schema.history(), str(settings.SECRET_KEY)
    with replacing(path) as draft, draft.open("wb") as file, _one_moment():
        applied = schema.applied()
        if history.unknown(applied):
            raise RollcallError("A newer release of Rollcall stored this data. Back up with that.")
        header = Header(
            release=version("rollcall"),
            made_at=timezone.now(),
            secret_key=key,
            migrations=sorted(applied),
        )
        writer = Writer(file, header)
        rows = sum(_write_table(writer, model) for model in history.tables(applied).values())
        writer.finish()
    return rows


def _check_target(path: Path) -> None:
    own = [settings.ROLLCALL_HOME / secret_key.NAME]
    own += [Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm")]
    if path in [each.resolve() for each in own]:
        raise RollcallError(f"{path} is Rollcall's own data. Name another file.")
    if path.exists() and not path.is_file():
        raise RollcallError(f"{path} is not an ordinary file. Name a file to write.")


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction that holds up no writer. `atomic` would take SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    tables = connection.introspection.django_table_names(only_existing=True)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
        else:
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            if connection.vendor != "sqlite":
                # A table that a migration or a restore rewrote meanwhile would look empty.
                names = ", ".join(map(connection.ops.quote_name, tables))
                cursor.execute("SET LOCAL statement_timeout = 0")
                cursor.execute(f"LOCK TABLE {names} IN ACCESS SHARE MODE")
            yield
        finally:
            connection.rollback()


def _write_table(writer: Writer, model: schema.Model) -> int:
    fields = schema.fields(model)
    columns = [str(field.column) for field in fields]
    writer.table(Table(table=model._meta.db_table, columns=columns, last_id=schema.last_id(model)))
    if model._meta.db_table.startswith(schema.PASSING):
        return 0
    at_once = 1 if any(isinstance(f, models.BinaryField) for f in fields) else ROWS_AT_ONCE
    query = model._base_manager.order_by("pk").values_list(*map(values.selected, fields))
    rows: Any = query.iterator(at_once)
    count = 0
    with closing(rows):
        for row in rows:
            writer.row([values.written(value) for value in row])
            count += 1
    return count

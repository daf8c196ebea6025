"""Putting a backup's rows into empty tables, a batch at a time."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, connections

from listbuilder.backups import schema, values
from listbuilder.backups.archive import Damaged, Reader, Row, Table
from rules_engine.errors import UnreadableInput
from rules_engine.limits import MB

ROWS_AT_ONCE = 500
_BAD_VALUE = (ValidationError, ValueError, TypeError, AttributeError, OverflowError, RecursionError)


class Loader:
    def __init__(self, reader: Reader, tables: Mapping[str, schema.Model]) -> None:
        self._reader, self._left = reader, dict(tables)
        self._database = connections[connection.alias]
        self._table = ""
        self._fields: list[Any] = []
        self._batch: list[Row] = []
        self._characters = self._nuls = self.rows = 0

    @property
    def notes(self) -> list[str]:
        note = f"PostgreSQL holds no NUL character, so {self._nuls:,} text(s) have U+FFFD for it."
        return [note] if self._nuls else []

    def load(self) -> None:
        counters = []
        try:
            for item in self._reader:
                if isinstance(item, Table):
                    self._flush()
                    counters.append((self._begin(item), item.last_id))
                else:
                    self._add(item)
            self._flush()
            for model, last in counters:
                self._table = model._meta.db_table
                schema.count_on_from(model, last)
        except DataError as error:
            cause = str(error).partition("\n")[0]
            raise UnreadableInput(
                f"This database cannot hold a value in {self._table}: {cause}. "
                "Nothing was restored."
            ) from None
        except (IntegrityError, *_BAD_VALUE):
            raise self._damaged(f"a row does not fit {self._table or 'any table'}") from None
        if self._left:
            raise self._damaged(f"the table {min(self._left)} is missing")

    def _damaged(self, cause: str) -> Damaged:
        return Damaged(self._reader.path, cause)

    def _begin(self, table: Table) -> schema.Model:
        model = self._left.pop(table.table, None)
        by_column = {str(field.column): field for field in schema.fields(model)} if model else {}
        if model is None or sorted(table.columns) != sorted(by_column):
            raise self._damaged(f"the table {table.table} is not as its release had it")
        self._table, self._fields = table.table, [by_column[name] for name in table.columns]
        return model

    def _add(self, row: Row) -> None:
        for index, value in enumerate(row):
            if isinstance(value, str):
                self._characters += len(value)
                if values.NUL in value and self._database.vendor != "sqlite":
                    row[index] = value.replace(values.NUL, "\ufffd")
                    self._nuls += 1
        pairs = zip(self._fields, row, strict=True)
        self._batch.append([values.stored(field, value, self._database) for field, value in pairs])
        self.rows += 1
        if len(self._batch) >= ROWS_AT_ONCE or self._characters > 4 * MB:
            self._flush()

    def _flush(self) -> None:
        if not self._batch:
            return
        quote = self._database.ops.quote_name
        target = f"{quote(self._table)} ({', '.join(quote(f.column) for f in self._fields)})"
        marks = ", ".join(["%s"] * len(self._fields))
        with self._database.cursor() as cursor:
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", self._batch)
        self._batch, self._characters = [], 0

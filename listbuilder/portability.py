"""Makes SQLite and PostgreSQL treat a value alike, whichever view or file it came from."""

import re
from collections.abc import Callable
from typing import Any

from django.db import DataError, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import lookups

# PostgreSQL refuses NUL, and half a surrogate pair (JSON can spell one) is not UTF-8 at all.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def install() -> None:
    connection_created.connect(_guard)
    for field in (models.CharField, models.TextField):
        field.register_lookup(IExact)
        field.register_lookup(IContains)


def _guard(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if _execute not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _execute)


def _execute(run: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    if isinstance(params, list | tuple) and not many:
        params = tuple(map(_storable, params))
    try:
        return run(sql, params, many, context)
    except OverflowError as error:  # SQLite's word for what PostgreSQL calls a DataError.
        raise DataError(str(error)) from error


def _storable(value: object) -> object:
    if isinstance(value, str) and ("\0" in value or not value.isascii()):
        return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value)
    return value


class _InAnyAlphabet(lookups.Lookup):  # type: ignore[type-arg]
    """SQLite's LIKE knows the case of A to Z alone; its REGEXP is Python's, which knows all."""

    pattern = "{}"

    def as_sqlite(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        if isinstance(self.rhs, str) and not self.rhs.isascii():
            expression = self.pattern.format(re.escape(self.rhs))
            return lookups.IRegex(self.lhs, expression).as_sql(compiler, connection)
        return self.as_sql(compiler, connection)


class IExact(_InAnyAlphabet, lookups.IExact):  # type: ignore[type-arg]
    pattern = r"\A{}\Z"


class IContains(_InAnyAlphabet, lookups.IContains):
    pass

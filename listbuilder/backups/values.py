"""A column's values as a backup holds them, which is the same for both databases."""

import base64
import json
from datetime import date, time, timedelta
from typing import Any

from django.db import connection, models
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

NUL = "\0"
LONGEST_CHECKED = 4_000_000
"""Parsing can take thirty times a document's size, so a longer one rests on the checksum."""


def selected(field: "models.Field[Any, Any]") -> Any:
    """A document is copied as text, unread: that is quicker, and keeps its order."""
    if isinstance(field, models.JSONField):
        return Cast(field.attname, models.TextField())
    return field.attname


def written(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    return value.isoformat() if isinstance(value, date | time) else str(value)


def stored(field: "models.Field[Any, Any]", value: Any, database: Any = connection) -> Any:
    """What to insert. Saving through a model would stamp new times on it."""
    if value is None:
        return None
    if isinstance(field, models.JSONField):
        if len(value) < LONGEST_CHECKED:
            json.loads(value)
        return value
    if isinstance(field, models.BinaryField):
        return base64.b64decode(value, validate=True)
    value = field.to_python(value)
    if isinstance(field, models.DateTimeField) and value.tzinfo is None:
        raise ValueError("a time has no zone")
    return field.get_db_prep_save(value, database)

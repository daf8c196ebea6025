"""Model fields that hold the same value on SQLite and on PostgreSQL."""

import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper


class DocumentField(models.JSONField):
    """JSON kept as text, so a query cannot look inside it.

    PostgreSQL's own type sorts keys, rewrites numbers and refuses a NUL character.
    """

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def get_db_prep_value(
        self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False
    ) -> str:
        return json.dumps(value if prepared else self.get_prep_value(value))

    def get_transform(self, name: str) -> Any:
        return None

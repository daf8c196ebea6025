"""A JSON column for plain lists and mappings, which have no place of their own for a version."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from listbuilder.fields import DocumentField
from rules_engine.errors import UnreadableInput

VERSION = 1


class VersionedJSONField(DocumentField):
    """Stores `{"version": 1, "value": ...}` and gives the value. A bare value is version 1 too."""

    def get_db_prep_value(
        self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False
    ) -> str:
        return super().get_db_prep_value({"version": VERSION, "value": value}, connection, prepared)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        if not isinstance(stored, dict) or stored.keys() != {"version", "value"}:
            return stored
        if stored["version"] != VERSION:
            raise UnreadableInput(
                f"This {self.model._meta.verbose_name} is stored in format {stored['version']}; "
                f"this release of Rollcall reads format {VERSION}."
            )
        return stored["value"]

    def deconstruct(self) -> Any:
        """Migrations and backups work on what is stored, version and all."""
        name, _, args, kwargs = super().deconstruct()
        return name, "listbuilder.fields.DocumentField", args, kwargs

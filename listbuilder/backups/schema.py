"""The tables as a set of migrations leaves them, which need not be as today's models have them."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any

from django.db import connection, models
from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Key = tuple[str, str]
Model = type[models.Model]

PASSING = ("django_tasks_", "work_")
"""How the tables begin whose rows no backup holds: a restored queue would send its mail again."""


def applied() -> set[Key]:
    return set(MigrationRecorder(connection).applied_migrations())


class History:
    """Every migration that this release knows."""

    def __init__(self) -> None:
        loader = MigrationLoader(None)
        self._graph = graph = loader.graph
        ordered = (key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf))
        self.migrations: dict[Key, Migration] = {
            key: loader.get_migration(*key) for key in dict.fromkeys(ordered)
        }
        self._squashed = {key for each in self.migrations.values() for key in each.replaces}

    def unknown(self, keys: Collection[Key]) -> set[Key]:
        return set(keys) - self.migrations.keys() - self._squashed

    def has_gaps(self, keys: Collection[Key]) -> bool:
        nodes = (self._graph.node_map[key] for key in keys if key in self.migrations)
        return any(parent.key not in keys for node in nodes for parent in node.parents)

    def tables(self, keys: Collection[Key]) -> dict[str, Model]:
        """By name, those of many-to-many relations included."""
        return _tables(self._graph, tuple(key for key in self.migrations if key in keys))


@cache
def history() -> History:
    return History()


@lru_cache(maxsize=2)
def _tables(graph: Any, nodes: tuple[Key, ...]) -> dict[str, Model]:
    found = graph.make_state(list(nodes), real_apps=set()).apps.get_models(
        include_auto_created=True
    )
    stored = (model for model in found if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in stored}


def fields(model: Model) -> list["models.Field[Any, Any]"]:
    found = model._meta.local_concrete_fields
    return [field for field in found if not field.generated]


def last_id(model: Model) -> int:
    if not _counts(model):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            query = "SELECT seq FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [model._meta.db_table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(%s)", [_sequence(model)])
        found = cursor.fetchone()
    return (found and found[0]) or 0


def count_on_from(model: Model, last: int) -> None:
    """Give out only ids above `last` and the table's own. A rollback takes this back too."""
    if not _counts(model):
        return
    last = max(last, model._base_manager.aggregate(top=models.Max("pk"))["top"] or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            table = model._meta.db_table
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            sequence = _sequence(model)
            cursor.execute(f"ALTER SEQUENCE {sequence} RESTART")  # Or setval could not be undone.
            cursor.execute("SELECT setval(%s, %s, %s)", [sequence, max(last, 1), last > 0])


def _counts(model: Model) -> bool:
    return isinstance(model._meta.pk, models.AutoField)


def _sequence(model: Model) -> str:
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, %s)", [table, model._meta.pk.column])
        return str(cursor.fetchone()[0])

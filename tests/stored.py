"""Game data is imported for real once in each test process, and afterwards copied row by row."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from listbuilder.codices.models import Revision

_kept = {}


def stored_once(key, store):
    """The `Revision` that `store()` gives. Only tables that hold no game data yet take a copy."""
    if Revision.objects.exists():
        return store()
    models = list(apps.get_app_config("codices").get_models())
    if key not in _kept:
        revision = store()
        _kept[key] = revision.pk, {model: list(model.objects.values_list()) for model in models}
        return revision
    digest, tables = _kept[key]
    with transaction.atomic(), connection.cursor() as cursor:
        for model, rows in tables.items():
            model.objects.bulk_create(model(*row) for row in rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return Revision.objects.get(pk=digest)

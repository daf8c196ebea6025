"""`/health`, for a monitor or a load balancer. It tells nothing that a stranger may not know."""

from functools import cache

from django.db import DatabaseError, InterfaceError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from listbuilder.work import ledger


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """503 when pages cannot be served. Without a task worker they still can, so that is a 200."""
    parts = {"database": "unreachable", "migrations": "unknown", "tasks": "unknown"}
    try:
        applied = set(MigrationRecorder(connection).migration_qs.values_list("app", "name"))
        parts |= {"database": "ok", "migrations": "ok" if _latest() <= applied else "pending"}
        if parts["migrations"] == "ok":
            parts["tasks"] = "ok" if ledger.has_worker() else "no worker"
    except (DatabaseError, InterfaceError):
        parts["database"] = "unreachable"
    if parts["database"] != "ok" or parts["migrations"] != "ok":
        return JsonResponse({"status": "down", **parts}, status=503)
    return JsonResponse({"status": "ok" if parts["tasks"] == "ok" else "degraded", **parts})


@cache
def _latest() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())

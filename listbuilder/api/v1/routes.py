"""The routes put together, and their OpenAPI description."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from listbuilder.api import errors
from listbuilder.api.gate import PersonalToken, gate
from listbuilder.api.v1 import checks, game_data, leagues, rosters
from listbuilder.work.costly import IMPORT, ODDS, aside

_COSTLY = {"odds": ODDS, "validate": IMPORT, "rosters": IMPORT, "rosters/<id>": IMPORT}
"""They have time limits of their own; their rate limit is the gate's."""
_REFUSAL = {
    "description": "Refused",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}},
}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by it, so it leaves the module's path out."""
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """With what the gate adds to every route: it takes a token, and may refuse."""
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Refusal"] = errors.SCHEMA
        for methods in schema["paths"].values():
            for operation in methods.values():
                operation["responses"]["4XX"] = operation["responses"][503] = _REFUSAL
                operation.setdefault("security", [{PersonalToken.__name__: []}, {}])
        return schema


api = Api(title="Rollcall", version="1", urls_namespace="api-v1", docs_url=None)
api.add_router("", game_data.router)
api.add_router("", rosters.router)
api.add_router("", checks.router)
api.add_router("", leagues.router)
errors.handle_faults(api)


def urls() -> tuple[list[Any], str, str]:
    """The gate goes round whole views, so that it also answers for a wrong method."""
    patterns, app_name, namespace = api.urls
    for pattern in patterns:
        assert isinstance(pattern, URLPattern)
        pattern.callback = gate(pattern.callback)
        if kind := _COSTLY.get(str(pattern.pattern)):
            aside(pattern.callback, kind, ["POST", "PUT"])
    return patterns, app_name, namespace


def no_such_route(request: HttpRequest) -> HttpResponse:
    hint = " No route ends in a slash." if request.path.endswith("/") else ""
    return errors.refusal(404, f"There is no such route.{hint} /api/v1/docs lists them.")

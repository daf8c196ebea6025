"""The one shape of every refusal, and which fault gives which status."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from listbuilder.rosters.services import StaleRoster
from rules_engine.errors import LimitExceeded, MissingData, RollcallError

CODES = {
    400: "bad_request",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "stale_version",
    413: "too_large",
    422: "invalid",
    429: "rate_limited",
}
NEEDS_TOKEN = "Send a token as “Authorization: Bearer TOKEN”. Make one on your account page."
NOT_FOUND = "There is no such thing here, or it is not yours to see."

_FIELD = {"type": "object", "properties": {key: {"type": "string"} for key in ("name", "message")}}
_PARTS = {
    "code": {"type": "string", "examples": [*CODES.values(), "missing_data"]},
    "message": {"type": "string"},
    "fields": {"type": "array", "items": _FIELD},
}
SCHEMA = {
    "title": "Refusal",
    "type": "object",
    "required": ["error"],
    "properties": {"error": {"type": "object", "required": [*_PARTS], "properties": _PARTS}},
}


def refusal(
    status: int, message: str, *, code: str = "", fields: Sequence[dict[str, str]] = ()
) -> HttpResponse:
    error = {"code": code or CODES[status], "message": message, "fields": list(fields)}
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"error": error}, status=status, headers=headers)


def handle_faults(api: NinjaAPI) -> None:
    broken = (SuspiciousOperation, MultiPartParserError, UnreadablePostError)
    for kind in (RollcallError, Http404, HttpError, ValidationError, *broken):
        api.add_exception_handler(kind, _answer)


def _answer(request: HttpRequest, fault: Any) -> HttpResponse:
    match fault:
        case StaleRoster():
            return refusal(409, "The roster is no longer at that version. Read it, and try again.")
        case LimitExceeded():
            return refusal(413, str(fault))
        case MissingData():
            return refusal(422, str(fault), code="missing_data")
        case RollcallError():
            return refusal(422, str(fault))
        case Http404():
            return refusal(404, NOT_FOUND)
        case HttpError(status_code=401):
            return refusal(401, NEEDS_TOKEN)
        case HttpError() if isinstance(fault.__cause__, ValueError):
            return refusal(400, f"The body is not JSON: {fault.__cause__}.")
        case HttpError():
            return refusal(fault.status_code, str(fault))
        case ValidationError():
            fields = [{"name": str(e["loc"][-1]), "message": f"{e['msg']}."} for e in fault.errors]
            return refusal(
                422, " ".join(map("{name}: {message}".format_map, fields)), fields=fields
            )
    return refusal(400, f"The request cannot be read: {fault}")

"""Work that is not done now, said in the way that a page, htmx or the API expects."""

import math

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers


class Refusal(Exception):
    """Raise it in any view. It is no `RollcallError`, which views take for bad input."""

    status = 503
    code = "unavailable"
    title = "That could not be done"
    repeats = False
    """Whether a browser should ask again by itself."""

    def __init__(self, message: str, retry_after: int = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class TooOften(Refusal):
    status, code, title = 429, "rate_limited", "Time for a short break"


class Busy(Refusal):
    code, title, repeats = "busy", "Waiting for a turn", True


class OutOfTime(Refusal):
    code, title = "out_of_time", "That took too long"


def answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """It needs neither the session nor the database."""
    response: HttpResponse
    if request.path_info.startswith("/api/v"):
        error = {"code": refusal.code, "message": str(refusal), "fields": []}
        response = JsonResponse({"error": error})
    elif "HX-Request" in request.headers or request.headers.get("Sec-Fetch-Dest") == "empty":
        response = HttpResponse(str(refusal), content_type="text/plain; charset=utf-8")
    else:
        may_repeat = request.method == "GET"
        context = {"refusal": refusal, "again": request.get_full_path() if may_repeat else ""}
        response = HttpResponse(render_to_string("work/refusal.html", context))
        if refusal.repeats and may_repeat:
            response["Refresh"] = str(refusal.retry_after)
    response.status_code = refusal.status
    if refusal.retry_after:
        response["Retry-After"] = str(refusal.retry_after)
    add_never_cache_headers(response)
    return response


def duration(seconds: float) -> str:
    """In the words of a message, rounded up: “45 seconds”, “3 minutes”."""
    count, unit = (seconds, "second") if seconds < 120 else (seconds / 60, "minute")
    count = math.ceil(count)
    return f"{count} {unit}{'' if count == 1 else 's'}"

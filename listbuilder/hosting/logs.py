"""Logs that are safe to pass on. Addresses hold tokens, so a request is named by its route."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, ResolverMatch, resolve

SLOW_MS = 2000
HIDDEN = "***"
SHORTEST_TOKEN = 12

_SECRET_AFTER = re.compile(
    r"""(://)[^/\s]*(?=@)  # the user and password in an address
    | (DETAIL:\ |CONTEXT:\ ).*  # PostgreSQL quotes the row that it refused
    | (while\ serving\ ).*  # Waitress quotes the path
    """,
    re.VERBOSE,
)
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}

logger = logging.getLogger("rollcall.request")

Handler = Callable[[HttpRequest], HttpResponse]


def request_lines(get_response: Handler) -> Handler:
    """One line for each request; a warning if it was slow or failed."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        spent = round((time.monotonic() - began) * 1000)
        level = logging.INFO
        if response.status_code >= 500 or spent >= SLOW_MS:
            level = logging.WARNING
        elif request.path_info == "/health" or request.path_info.startswith(settings.STATIC_URL):
            level = logging.DEBUG
        if logger.isEnabledFor(level) and "rollcall.in_helper" not in request.META:
            method = request.method if request.method in _METHODS else "OTHER"
            logger.log(level, "%s %s %s %s ms", method, route(request), response.status_code, spent)
        return response

    return middleware


def route(request: HttpRequest) -> str:
    """The pattern that the address fits, such as `/r/<slug:token>/`."""
    if request.path_info.startswith(settings.STATIC_URL):
        return f"{settings.STATIC_URL}<file>"
    match = _match(request)
    return f"/{match.route}" if match else "(no route)"


def _match(request: HttpRequest) -> ResolverMatch | None:
    try:
        return request.resolver_match or resolve(request.path_info)
    except Resolver404:
        return None


class Formatter(logging.Formatter):
    """Takes secrets out of whatever any library logs, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            if request.path != "/":
                for path in (request.path, quote(request.path), ascii(request.path)[1:-1]):
                    text = text.replace(path, route(request))
            for token in _tokens(request):
                text = text.replace(token, HIDDEN)
        for secret in _configured_secrets():
            text = re.sub(rf"(?<![\w./]){re.escape(secret)}(?![\w/]|\.\w)", HIDDEN, text)
        return _SECRET_AFTER.sub(lambda found: found[found.lastindex or 0] + HIDDEN, text)


def _tokens(request: HttpRequest) -> Iterator[str]:
    match = _match(request)
    found = [*(match.kwargs.values() if match else ()), *request.COOKIES.values()]
    found += request.headers.get("Authorization", "").split()
    return (str(each) for each in found if len(str(each)) >= SHORTEST_TOKEN)


def _configured_secrets() -> list[str]:
    found = (
        settings.DATABASES["default"].get("PASSWORD"),
        settings.EMAIL_HOST_PASSWORD,
        settings.ROLLCALL_SECRET_KEY,
    )
    return [str(each) for each in found if each]


class NotAnOutage(logging.Filter):
    """An outage is told in one line, and not in a traceback for every request that meets it."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) not in (503, 507)

"""Passing a whole request to a helper process, and its response back.

The helper is the same application, so a view works there as it does anywhere. It sends a number to
ask for that much of the body, then the status and headers, the content in pieces, and None.
"""

import io
import json
import logging
import time
from collections.abc import Generator
from contextlib import closing
from functools import cache
from multiprocessing.connection import Connection
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import reverse

from listbuilder.work.costly import Kind
from listbuilder.work.refusals import OutOfTime, Refusal, duration
from listbuilder.work.threads import spare_thread

IN_HELPER = "rollcall.in_helper"
START_SECONDS = 60
_PIECE_BYTES = 1024 * 1024
_LINES = ("Content-Type", "application/x-ndjson")

logger = logging.getLogger(__name__)


def relay(request: HttpRequest, kind: Kind) -> HttpResponseBase:
    """The helper's response. Raises a `Refusal` if there is no turn, or no answer in time."""
    pieces = _exchange(request, kind)
    status, headers, is_streamed = next(pieces)
    response: HttpResponseBase
    if not is_streamed:
        response = HttpResponse(b"".join(pieces))
    else:
        response = StreamingHttpResponse(_lines(pieces) if _LINES in headers else pieces)
    response.status_code = status
    del response["Content-Type"]
    for name, value in headers:
        if name == "Set-Cookie":
            response.cookies.load(value)
        else:
            response[name] = value
    return response


def _lines(pieces: Generator[bytes]) -> Generator[bytes]:
    """Lines of JSON can still say why they end. Any other stream just breaks off."""
    try:
        yield from pieces
    except Refusal as refusal:
        yield json.dumps({"refusal": str(refusal)}).encode() + b"\n"


def _exchange(request: HttpRequest, kind: Kind) -> Generator[Any]:
    has_left = request.META.get("waitress.client_disconnected", lambda: False)
    with spare_thread(), kind.lane.turn(_caller(request), has_left):
        try:
            yield from _converse(kind.lane.helper(answer).line, request, kind)
        except BaseException as fault:
            kind.lane.dismiss()
            if not isinstance(fault, EOFError | OSError):
                raise
            logger.error("%s ended its helper process: %r", kind.doing, fault)
            message = f"{kind.doing} was interrupted, perhaps by a lack of memory. Try again."
            raise Refusal(message) from fault


def _converse(line: Connection, request: HttpRequest, kind: Kind) -> Generator[Any]:
    line.send({key: value for key, value in request.META.items() if isinstance(value, str)})
    if not line.poll(START_SECONDS):
        raise TimeoutError
    line.recv()  # The clock starts once the helper has.
    seconds = kind.seconds * settings.ROLLCALL_TIME_FACTOR
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0 and line.poll(left):
        message = line.recv()
        if message is None:
            return
        if isinstance(message, int):
            line.send(request.read(message))
        else:
            yield message
    logger.warning("%s passed its time limit.", kind.doing)
    raise OutOfTime(
        f"{kind.doing} was stopped at the time limit of {duration(seconds)}. {kind.advice}"
    )


def _caller(request: HttpRequest) -> str:
    """For taking turns only, so it need not be true; the rate limit knows who is who."""
    cookies = request.COOKIES
    known = cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(settings.CSRF_COOKIE_NAME)
    return request.headers.get("Authorization") or known or request.META.get("REMOTE_ADDR", "")


class _Body(io.RawIOBase):
    def __init__(self, line: Connection) -> None:
        self._line = line

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._line.send(min(len(buffer), _PIECE_BYTES))
        piece = self._line.recv()
        buffer[: len(piece)] = piece
        return len(piece)


@cache
def _application() -> WSGIHandler:
    reverse("home")  # Imports every view.
    return WSGIHandler()


def answer(line: Connection) -> None:
    """In a helper: answer one request."""
    environ = line.recv() | {"wsgi.input": io.BufferedReader(_Body(line)), IN_HELPER: True}
    application: Any = _application()
    headers: list[tuple[str, str]] = []
    line.send(True)
    response = application(environ, lambda _, given, *__: headers.extend(given))
    with closing(response):
        line.send((response.status_code, headers, response.streaming))
        for piece in response:
            line.send(piece)
    line.send(None)

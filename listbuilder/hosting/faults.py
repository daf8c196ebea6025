"""What a request is told when the database is away, full, or cannot hold what it was sent."""

import logging
import sqlite3
import sys

from django.db import DatabaseError, DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from listbuilder.work.refusals import Refusal, answer

RETRY_SECONDS = 5
AWAY = "Rollcall cannot reach its database just now. What you saved before is safe."
FULL = "The server's disk is full, so nothing can be saved. Tell whoever runs this Rollcall."
UNFIT = "A number or a text in that request is too large to store. Nothing was changed."

# PostgreSQL's error classes: connection, read-only, deadlock, resources, lock, shutdown, system.
_POSTGRES_AWAY = ("08", "25006", "40", "53", "55P03", "57", "58")
_POSTGRES_FULL = "53100"
_POSTGRES_TOO_LARGE = "54"
_SQLITE_AWAY = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
}

logger = logging.getLogger("rollcall.database")


class Away(Refusal):
    title, repeats = "Back in a moment", True


class Full(Refusal):
    title = "The server is full"


class Unfit(Refusal):
    status, code, title = 400, "bad_request", "That could not be stored"


def outage(fault: BaseException | None) -> str | None:
    """What to tell a user, if the fault lies with the database and not with the request."""
    if not isinstance(fault, DatabaseError | InterfaceError):
        return None
    if isinstance(fault.__cause__, sqlite3.Error):
        code = getattr(fault.__cause__, "sqlite_errorcode", 0) & 0xFF
        return FULL if code == sqlite3.SQLITE_FULL else AWAY if code in _SQLITE_AWAY else None
    state = _state(fault)
    if not state:
        return AWAY if isinstance(fault, OperationalError | InterfaceError) else None
    return FULL if state == _POSTGRES_FULL else AWAY if state.startswith(_POSTGRES_AWAY) else None


def _state(fault: BaseException) -> str:
    return getattr(fault.__cause__, "sqlstate", None) or ""


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for a fault in any view or middleware, while it is being handled."""
    fault = sys.exception()
    message = outage(fault)
    if message is None:
        return defaults.server_error(request)
    logger.error("The database failed a request: %s", str(fault).partition("\n")[0])
    return answer(request, Away(AWAY, RETRY_SECONDS) if message == AWAY else Full(FULL))


class UnfitValues(MiddlewareMixin):
    """The last guard behind the forms: a value past a column's size is the request's fault."""

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        if isinstance(fault, DataError) or _state(fault).startswith(_POSTGRES_TOO_LARGE):
            logger.warning("A value did not fit: %s", request.path, extra={"request": request})
            return answer(request, Unfit(UNFIT))
        return None

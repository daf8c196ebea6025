"""What a monitor is told, and what the log holds."""

import io
import logging
import re
import sqlite3
from contextlib import contextmanager
from datetime import timedelta

import psycopg
import pytest
from django.db import DataError, OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path
from django.utils import timezone

from listbuilder.hosting import faults, logs
from listbuilder.work import ledger
from listbuilder.work.models import Heartbeat

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]

TOKEN, COOKIE, BEARER = "token-in-the-address", "value-of-a-cookie", "rollcall_0123456789abcdef"


def careless(request, token):
    """Fails, and quotes all that it was sent."""
    raise ValueError(request.path, token, request.COOKIES, request.headers["Authorization"])


def too_large(request):
    raise DataError


handler500 = faults.server_error
urlpatterns = [
    path("careless/<token>/", careless),
    path("fine/<token>/", lambda request, token: HttpResponse()),
    path("too-large/", too_large),
    path("", include("listbuilder.urls")),
]


@pytest.fixture
def log(caplog):
    """Gives what has been logged, as the server would write it."""
    written = io.StringIO()
    handler = logging.StreamHandler(written)
    handler.setFormatter(logs.Formatter("%(levelname)s %(message)s"))
    caplog.set_level(logging.INFO, "rollcall")
    logging.getLogger().addHandler(handler)
    yield written.getvalue
    logging.getLogger().removeHandler(handler)


@contextmanager
def database_fails(cause):
    def fail(*_):
        raise OperationalError(str(cause)) from cause

    with connection.execute_wrapper(fail):
        yield


def sqlite_fault(code):
    fault = sqlite3.OperationalError("from SQLite")
    fault.sqlite_errorcode = code
    return fault


def health(client):
    response = client.get("/health")
    return response.status_code, *response.json().values()


def test_health_follows_the_task_workers_heartbeat(client):
    assert health(client) == (200, "degraded", "ok", "ok", "no worker")
    ledger.beat("one")
    assert health(client) == (200, "ok", "ok", "ok", "ok")
    Heartbeat.objects.update(heard_at=timezone.now() - timedelta(minutes=1))
    assert health(client) == (200, "degraded", "ok", "ok", "no worker")


def test_health_is_down_without_a_migrated_database(client):
    with database_fails(psycopg.OperationalError("password of db.example refused")):
        assert health(client) == (503, "down", "unreachable", "unknown", "unknown")
    MigrationRecorder(connection).migration_qs.filter(app="rosters").delete()
    assert health(client) == (503, "down", "ok", "pending", "unknown")


def test_only_health_is_answered_without_https(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert [client.get(path).status_code for path in ("/health", "/")] == [200, 301]


def test_a_request_is_logged_by_its_route_alone(client, log):
    client.post(f"/fine/{TOKEN}/?invitation={TOKEN}", {"password": "hunter2"})
    client.get(f"/nowhere/{TOKEN}")
    client.get("/health")
    assert re.sub(r"\d+ ms", "ms", log()).splitlines() == [
        "INFO POST /fine/<token>/ 200 ms",
        "INFO GET (no route) 404 ms",
    ]


def test_a_traceback_names_the_fault_and_none_of_the_requests_secrets(log):
    client = Client(raise_request_exception=False, headers={"Authorization": f"Bearer {BEARER}"})
    client.cookies["sessionid"] = COOKIE
    assert client.get(f"/careless/{TOKEN}/").status_code == 500
    assert all(each in log() for each in ("ValueError", "in careless", "/careless/<token>/ 500"))
    assert [each for each in (TOKEN, COOKIE, BEARER) if each in log()] == []


@pytest.mark.parametrize(
    "line",
    [
        "Cannot reach postgres://club:hunter2@db.example/club",
        "duplicate key\nDETAIL:  Key (token)=(hunter2) already exists.",
        "Exception while serving /r/hunter2/",
        "The mail server refused 'mail-password'.",
        "Bad signature under the-secret-key",
    ],
)
def test_secrets_are_taken_out_of_any_librarys_line(line, log, settings):
    settings.EMAIL_HOST_PASSWORD, settings.ROLLCALL_SECRET_KEY = "mail-password", "the-secret-key"
    logging.getLogger("library").error(line)
    assert line[:12] in log()
    assert not re.search("hunter2|mail-password|the-secret-key", log())


def test_a_failed_log_in_leaves_no_name_or_password_in_the_log(client, log):
    """People type their password into the box for their name."""
    for _ in range(6):
        answer = client.post("/accounts/login/", {"username": "hunter2", "password": "hunter3"})
    assert answer.status_code == 429
    assert "hunter" not in log()


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        (sqlite_fault(sqlite3.SQLITE_FULL), "disk is full"),
        (sqlite_fault(sqlite3.SQLITE_IOERR_WRITE), "cannot reach its database"),
        (psycopg.errors.DiskFull("from PostgreSQL"), "disk is full"),
        (psycopg.errors.AdminShutdown("from PostgreSQL"), "cannot reach its database"),
    ],
)
def test_an_outage_is_told_plainly_and_logged_without_a_traceback(cause, words, log):
    client = Client(raise_request_exception=False)
    with database_fails(cause):
        page, api = client.get("/"), client.get("/api/v1/systems")
    assert (page.status_code, api.status_code) == (503, 503)
    assert words in page.text
    assert words in api.json()["error"]["message"]
    assert f"The database failed a request: {cause}" in log()
    assert "Traceback" not in log()


def test_a_value_that_no_column_can_hold_is_the_requests_fault(client):
    answer = client.get("/too-large/")
    assert (answer.status_code, "Nothing was changed" in answer.text) == (400, True)

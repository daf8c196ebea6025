import json

import pytest
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.management import call_command
from django.http import HttpResponse, HttpResponseRedirect
from django.template import Context, Template
from django.test import Client
from django.views.defaults import server_error

from listbuilder.middleware import htmx_messages

pytestmark = pytest.mark.django_db


def test_pages_allow_nothing_inline_or_from_another_host(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("192.0.2.7:8000", 200),
        ("[2001:db8::7]:8000", 200),
        ("club.example", 200),
        ("stranger.example", 400),
    ],
)
def test_addresses_and_configured_names_are_answered_and_no_other(client, settings, host, status):
    settings.ROLLCALL_ALLOWED_HOSTS = ["club.example"]
    assert client.get("/", headers={"Host": host}).status_code == status


def test_error_pages_say_what_happened(client, rf):
    assert "Page not found" in client.get("/nowhere/at/all/").text
    assert "form has expired" in Client(enforce_csrf_checks=True).post("/accounts/login/").text
    assert "Something went wrong" in server_error(rf.get("/")).text


@pytest.mark.parametrize(
    ("response", "toasts"),
    [(HttpResponse(), [{"level": "success", "text": "Saved ✓"}]), (HttpResponseRedirect("/"), [])],
)
def test_messages_travel_with_a_fragment_but_wait_through_a_redirect(rf, response, toasts):
    request = rf.post("/", headers={"HX-Request": "true"})
    request._messages = CookieStorage(request)
    messages.success(request, "Saved ✓")
    assert json.loads(htmx_messages(lambda _: response)(request).get("X-Toasts", "[]")) == toasts


def test_an_icons_label_stays_text():
    markup = Template('{% icon "check" label=name %}').render(Context({"name": '"><i>'}))
    assert 'aria-label="&quot;&gt;&lt;i&gt;"' in markup


def test_the_project_passes_djangos_checks_and_lacks_no_migration():
    call_command("check", fail_level="WARNING")
    call_command("makemigrations", check=True, dry_run=True)

"""Chromium, and the servers it visits. A script error or a policy violation fails the test."""

import os
import shutil

import pytest
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.test import Client

from tests.serving import serving

# The headless shell is the same engine without the browser's own windows, and much quicker.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(autouse=True)
def _static_files_as_in_service(monkeypatch):
    """`live_server` would answer for them itself, and knows no address with a digest."""
    monkeypatch.setattr(StaticFilesHandler, "_should_handle", lambda *_: False)


def find_chromium():
    found = (shutil.which(name) for name in (os.environ.get("CHROMIUM", ""), *CHROMIUM_NAMES))
    return next(filter(None, found), None)


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import expect, sync_playwright

    executable = find_chromium()
    if not executable:
        pytest.skip("needs Chromium on PATH, or its path in CHROMIUM")
    expect.set_options(timeout=20_000)
    # Playwright runs an event loop in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=executable, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Open a page with cookies of its own: `new_page(width=360, dark=True, user=ada)`.

    `user` logs in to `live_server`. Other keywords go to Playwright's `new_context`. Service
    workers are blocked unless asked for, since their requests would outlive the test.
    """
    contexts, faults = [], []

    def note_console(message):
        # A 4xx is how a view refuses; the test decides whether that was right.
        if message.type == "error" and "status of 4" not in message.text:
            faults.append(message.text)

    def open_page(width=1280, height=800, dark=False, user=None, allow_errors=False, **options):
        context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            **{"service_workers": "block", **options},
        )
        contexts.append(context)
        if not allow_errors:
            context.on("console", note_console)
        context.on("weberror", lambda failure: faults.append(str(failure.error)))
        if user:
            context.add_cookies([_session_cookie(user)])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, f"The browser reported errors: {faults}"


def _session_cookie(user):
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": client.cookies[name].value, "domain": "localhost", "path": "/"}


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(width=360, height=740, has_touch=True)


@pytest.fixture
def server(tmp_path):
    """A real `rollcall serve` on an empty data folder: `.url`, `.admin_link`, `.home`."""
    with serving(tmp_path / "home") as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()

"""Imports from an address, against a mock on loopback that each test starts.

The mock is allowed by its address. Its other name, localhost, is the one that must be refused.
"""

import gzip
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.urls import reverse

from listbuilder.codices import feeds
from listbuilder.codices.download import DownloadFailed, fetch
from listbuilder.codices.models import Feed, Job, Revision
from rules_engine import limits
from rules_engine.errors import LimitExceeded
from tests.codices.data import game, on_offer, zipped

pytestmark = pytest.mark.django_db


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.headers["Host"], self.path))
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Mock(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.asked = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.url_by_name = f"http://localhost:{self.server_port}"

    def offer(self, path, body=b"", status=200, headers=()):
        self.pages[path] = (status, dict(headers), body)
        return self.url + path

    def redirect(self, path, to):
        return self.offer(path, status=302, headers={"Location": to})

    def publish(self, commit, files):
        """As GitHub does: name the latest commit, and redirect to a zip with one top folder."""
        self.offer("/repos/club/data/commits/HEAD", commit.encode())
        self.redirect(f"/repos/club/data/zipball/{commit}", f"/archive/{commit}")
        self.offer(f"/archive/{commit}", zipped((f"top/{name}", body) for name, body in files))


@pytest.fixture
def mock(settings):
    with Mock() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.ROLLCALL_IMPORT_HOSTS = ["127.0.0.1"]
        settings.ROLLCALL_GITHUB_API = server.url
        yield server
        server.shutdown()


def test_a_private_address_is_refused_unless_its_host_is_allowed(mock, settings):
    url = mock.offer("/data.zip", b"content")
    assert fetch(url) == b"content"
    settings.ROLLCALL_IMPORT_HOSTS = []
    with pytest.raises(DownloadFailed, match="private address"):
        fetch(url)
    assert len(mock.asked) == 1


def test_a_redirect_to_a_private_address_is_refused(mock):
    mock.offer("/inner", b"content")
    with pytest.raises(DownloadFailed, match="localhost is a private address"):
        fetch(mock.redirect("/outer", f"{mock.url_by_name}/inner"))
    assert [path for _, path in mock.asked] == ["/outer"]


def test_the_connection_goes_to_the_address_that_was_checked(mock, settings, monkeypatch):
    looked_up, look_up = [], socket.getaddrinfo

    def note(host, *arguments, **options):
        looked_up.append(host)
        return look_up("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", note)
    settings.ROLLCALL_IMPORT_HOSTS = ["localhost"]
    mock.offer("/data.zip", b"content")
    assert fetch(f"{mock.url_by_name}/data.zip") == b"content"
    assert looked_up.count("localhost") == 1
    assert mock.asked == [(f"localhost:{mock.server_port}", "/data.zip")]


def test_endless_redirects_are_cut_short(mock):
    with pytest.raises(DownloadFailed, match="redirects more than"):
        fetch(mock.redirect("/round", "/round"))


def test_a_stated_size_past_the_limit_is_refused_at_once(mock):
    url = mock.offer("/big.zip", headers={"Content-Length": limits.DATA_PACKED_BYTES + 1})
    with pytest.raises(LimitExceeded, match="100 MB packed"):
        fetch(url)


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_a_download_of_unstated_size_stops_at_the_limit(mock, monkeypatch, encoding):
    monkeypatch.setattr(limits, "DATA_PACKED_BYTES", 1000)
    body = gzip.compress(bytes(1001)) if encoding == "gzip" else bytes(1001)
    with pytest.raises(LimitExceeded):
        fetch(mock.offer("/big.zip", body, headers={"Content-Encoding": encoding}))


@pytest.mark.parametrize(
    ("status", "headers", "cause"),
    [
        (404, {}, "nothing at that address"),
        (429, {}, "limiting downloads"),
        (503, {}, "error 503"),
        (200, {"Content-Length": 100}, "broke off"),
    ],
)
def test_a_failed_download_says_why(mock, status, headers, cause):
    with pytest.raises(DownloadFailed, match=cause):
        fetch(mock.offer("/data.zip", b"PK", status, headers))


@pytest.mark.parametrize(
    "typed",
    [
        " club/data ",
        "github.com/club/data",
        "https://www.github.com/club/data/",
        "https://github.com/club/data.git",
        "https://github.com/club/data?tab=readme-ov-file#top",
    ],
)
def test_a_repository_is_recognised_however_it_is_typed(typed):
    assert feeds.clean_address(typed) == "https://github.com/club/data"


@pytest.mark.parametrize("typed", ["wardens", "C:\\data.zip", "https://", "http://[", "a b"])
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(DownloadFailed, match="not a web address"):
        feeds.clean_address(typed)


def test_a_repository_is_imported_checked_and_updated_from_the_pages(mock, client, administrator):
    client.force_login(administrator)

    def post(route, **data):
        return client.post(reverse(route), data, follow=True).text

    mock.publish("a" * 40, game(price=35))
    assert "Imported Skirmish" in post("codices:import", address="club/data")
    assert "club/data is up to date" in post("codices:check")
    first = on_offer()

    mock.publish("b" * 40, game(price=40))
    assert "club/data has an update" in post("codices:check")
    assert on_offer() == first

    post("codices:import", address=Feed.objects.get().url)
    assert on_offer() != first
    assert not Feed.objects.get().has_update


def test_a_plain_address_has_an_update_when_its_content_changes(mock):
    feeds.import_address(mock.offer("/data.zip", zipped(game())))
    feeds.check_for_updates()
    assert not Feed.objects.get().has_update
    mock.offer("/data.zip", zipped(game(price=1)))
    feeds.check_for_updates()
    assert Feed.objects.get().has_update


def test_a_feed_that_cannot_be_checked_does_not_stop_the_others(mock):
    for path in ("/a.zip", "/b.zip"):
        feeds.import_address(mock.offer(path, zipped(game())))
    del mock.pages["/a.zip"]
    gone, fine = feeds.check_for_updates()
    assert "could not be checked" in gone
    assert fine.endswith("is up to date.")


def test_a_refused_address_fails_its_job_and_stores_nothing(mock, client, administrator):
    client.force_login(administrator)
    page = client.post(reverse("codices:import"), {"address": mock.url_by_name}, follow=True)
    assert "private address" in page.text
    assert Job.objects.get().state == Job.State.FAILED
    assert not Feed.objects.exists()
    assert not Revision.objects.exists()

"""The forms and links of the pages, found by following them, and sent with one odd value."""

import re
from collections import deque
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.test import Client
from django.urls import Resolver404, resolve
from lxml import html

from listbuilder.hosting.faults import UNFIT
from tests.conftest import PASSWORD
from tests.fuzz.isolation import isolated

ODD = [
    *["a\0b", "9" * 20, str(2**31), "-1", "", "nan", "²", "x" * 3000, "9" * 5000, "1e999"],
    *["\ud83d", "40000", "0", "9999-12-31T23:59", "0001-01-01T00:00", "9999-12-31", "[]", "a\r\nb"],
    *['{"a": "\\u0000\\ud83d"}', "[1e999]", "[" * 3000, "null"],
]
_FILLERS = {"number": "1", "date": "2030-01-01", "datetime-local": "2030-01-01T10:00"}
_FILLERS |= {"email": "someone@example.org", "password": PASSWORD}
_LEFT_OUT = ("/static/", "/api/", "/data/import/")
"""The last is the only page that makes the server fetch an address."""


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    fields: tuple[tuple[str, str], ...] = ()
    button: tuple[str, str] | None = None
    htmx: bool = False
    query: str = ""
    """Of a POST."""

    @property
    def names(self):
        """One of each kind: `score-3` stands for `score-4`."""
        kinds = {re.sub(r"[0-9a-f-]*\d[0-9a-f-]*", "", name): name for name, _ in self.fields}
        return list(kinds.values())

    @property
    def kind(self):
        button = self.button and (self.button[0], self.button[1].isalpha() and self.button[1])
        return self.method, resolve(self.path).route, min(len(self.names), 12), button

    def having(self, name, value):
        return replace(self, fields=(*(f for f in self.fields if f[0] != name), (name, value)))

    def odd_ones(self):
        """The same request with one field, or one number in its address, changed."""
        for name in self.names:
            yield from (self.having(name, value) for value in ODD)
        parts = self.path.split("/")
        for at in (at for at, part in enumerate(parts) if at > 1 and any(map(str.isdigit, part))):
            for odd in ("9" * 20, "40000", "0", "a%00b", "%ed%a0%bd"):
                yield replace(self, path="/".join([*parts[:at], odd, *parts[at + 1 :]]))


class Visitor:
    def __init__(self, user):
        self.client = Client()
        if user:
            self.client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

    def send(self, request):
        """The response. It raises unless that is a result or a refusal that names its cause."""
        encoded = urlencode(request.fields, errors="surrogatepass")
        query, body = (encoded, "") if request.method == "GET" else (request.query, encoded)
        headers = {"HX-Request": "true"} if request.htmx else {}
        cookies = deepcopy(self.client.cookies)
        try:
            with isolated():
                response = self.client.generic(
                    request.method, f"{request.path}?{query}", body,
                    "application/x-www-form-urlencoded", headers=headers,
                )  # fmt: skip
        finally:
            self.client.cookies = cookies
        assert response.status_code < 500, response.status_code
        assert UNFIT not in _text(response), "only the database refused it"
        return response

    def forms_of(self, path):
        found = offered(self.send(Request("GET", path)), path)
        return [request for request in found if request.method == "POST"]

    def explore(self, *starts):
        """Each kind of request that the pages offer, with the values that they suggest."""
        waiting, seen = deque(Request("GET", path) for path in starts), set()
        while waiting:
            request = waiting.popleft()
            try:
                kind = request.kind
            except Resolver404:
                continue
            if kind in seen or request.path.startswith(_LEFT_OUT) or "pdf" in request.path:
                continue
            seen.add(kind)
            yield request
            with suppress(Exception):  # Whoever sends it reports that.
                waiting += offered(self.send(request), request.path)


def _text(response):
    return (
        response.text
        if "text/" in response.get("Content-Type", "") and not response.streaming
        else ""
    )


def offered(response, path):
    if "Location" in response:
        yield _request("GET", path, response["Location"])
    if "html" not in response.get("Content-Type", "") or not response.text.strip():
        return
    page = html.fromstring(response.text)
    for link in page.xpath("//a/@href | //@hx-get | //@*[starts-with(name(), 'data-')]"):
        if link.startswith(("/", "?")):
            yield _request("GET", path, link)
    for form in page.xpath("//form"):
        yield from _submissions(page, form, path)
    yield from _edits(page)


def _edits(page):
    """What the builder's script sends, with the view that it asks for."""
    view = dict.fromkeys(("value", "by", "to", "open", "force", "pane", "unfolded", "journeys"), "")
    for address in page.xpath("//@data-parts-url"):
        view["version"] = str(page.xpath("//@data-version")[0])
        for edit in map(dict, map(parse_qsl, page.xpath("//@data-edit"))):
            action = "action", edit.get("action", "").replace("-", "")
            yield Request("POST", str(address), tuple((view | edit).items()), action)


def _request(method, path, address, fields=(), **more):
    parts = urlsplit(urljoin(path, address))
    if method == "POST":
        return Request(method, parts.path, tuple(fields), query=parts.query, **more)
    return Request(method, parts.path, (*parse_qsl(parts.query), *fields), **more)


def _submissions(page, form, path):
    controls = form.xpath(".//*[@name]") + page.xpath("//*[@form=$id]", id=form.get("id", "-"))
    buttons = [each for each in controls if each.tag == "button" and each.get("name")]
    fields = {c.get("name"): _value(c) for c in controls if c.tag != "button" and c.get("name")}
    fields |= {c.get("name"): _value(c) for c in controls if c.get("checked") is not None}
    fields.pop("csrfmiddlewaretoken", None)
    sends = form.get("hx-post") or form.get("data-send")
    if form.get("data-send"):  # A battle's script adds the step that the screen shows.
        fields["seen"] = "".join(page.xpath("//@data-seen")[:1])
        path = "/".join(path.split("/")[:3]) + "/"
    method = "POST" if sends else form.get("method", "GET").upper()
    address = sends or form.get("hx-get") or form.get("action", "")
    for button in [None, *buttons]:
        pressed = button is not None and (button.get("name"), button.get("value", ""))
        target = button.get("formaction", address) if pressed else address
        sent = [*fields.items(), *([pressed] if pressed else [])]
        htmx = bool(form.get("hx-post") or form.get("hx-get"))
        if method in ("GET", "POST"):
            yield _request(method, path, target, sent, button=pressed or None, htmx=htmx)


def _value(control):
    if control.tag == "select":
        return next(
            filter(
                None,
                [*control.xpath(".//option[@selected]/@value"), *control.xpath(".//option/@value")],
            ),
            "",
        )
    value = (control.text or "").strip() if control.tag == "textarea" else control.get("value", "")
    if value or control.get("required") is None:
        return value
    return control.get("min") or _FILLERS.get(control.get("type"), "Word")

"""Sends the requests of `routes.py`, notes what each showed and changed, and takes it back."""

import io
import json
import re
import zipfile
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from unittest.mock import patch
from urllib.parse import urlencode

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, reverse

from listbuilder.printing import pdf

_WRITE = re.compile(r'\s*(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "?(\w+)')
BOOKKEEPING = {"django_session", "work_counter", "odds_snapshot"}
BOOKKEEPING |= {"api_token.used_at", "leagues_event.stamp"}
"""What any request may write: it keeps count, or keeps a copy of what the visitor sent."""


@dataclass(frozen=True)
class Request:
    who: frozenset[str]
    method: str = "POST"
    fields: dict = field(default_factory=dict)
    query: str = ""
    at: dict = field(default_factory=dict)
    body: object = None
    changes: bool = True
    given: object = None
    shows: tuple[str, ...] = ()


@dataclass
class Answer:
    response: object
    content: bytes
    said: list[str]
    """The messages that wait for the next page."""
    changed: set[str]
    """Tables."""
    owners: set[int]
    """Of the rows that were changed or removed, where a row has an owner."""

    @property
    def is_refusal(self):
        onward = self.response.get("Location", "")
        return self.response.status_code >= 400 or onward.startswith("/accounts/login/")


@cache
def served():
    """Every route by its name, or by its pattern if it has none: (pattern, arguments, view)."""

    def walk(resolver, prefix, namespace, arguments):
        for each in resolver.url_patterns:
            pattern, named = (
                prefix + str(each.pattern),
                (*arguments, *each.pattern.regex.groupindex),
            )
            if hasattr(each, "url_patterns"):
                inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
                yield from walk(each, pattern, inner, named)
            else:
                yield (
                    namespace + each.name if each.name else pattern,
                    (pattern, named, each.callback),
                )

    return dict(walk(get_resolver(), "", "", ()))


class Walker:
    def __init__(self, scene, arguments):
        self.scene, self.arguments, self.client = (
            scene,
            arguments,
            Client(raise_request_exception=False),
        )

    def fill(self, value):
        if callable(value):
            return value(self.scene)
        return value.format_map(vars(self.scene)) if isinstance(value, str) else value

    def address(self, route, request):
        if "path" in request.at:
            return request.at["path"]
        known = self.arguments[""] | self.arguments.get(route.partition(":")[0], {}) | request.at
        named = {name: self.fill(known[name]) for name in served()[route][1]}
        pairs = (pair.partition("=")[::2] for pair in request.query.split("&") if pair)
        query = urlencode({name: self.fill(value) for name, value in pairs})
        return reverse(route, kwargs=named) + (query and f"?{query}")

    def send(self, who, route, request, follow=False):
        """The database is afterwards as it was."""
        if request.given:
            with transaction.atomic():
                request.given(self.scene)
                answer = self.send(who, route, replace(request, given=None), follow)
                transaction.set_rollback(True)
            return answer
        written = set()

        def watch(execute, sql, *others):
            if found := _WRITE.match(sql):
                written.add(found[1])
            return execute(sql, *others)

        with transaction.atomic(), connection.execute_wrapper(watch):
            response = self._request(who, route, request, follow)
            content = response.getvalue()
            said = [str(each) for each in getattr(response.wsgi_request, "_messages", ())]
            after = _rows(written)
            transaction.set_rollback(True)
        before = _rows(written)
        changed = {table for table in before if before[table] != after[table]}
        gone = (dict(row) for table in changed for row in before[table] - after[table])
        return Answer(response, content, said, changed, {row.get("owner_id") for row in gone})

    def _request(self, who, route, request, follow):
        client, headers = self.client, {}
        client.cookies.clear()
        if who in self.scene.sessions:
            client.cookies[settings.SESSION_COOKIE_NAME] = self.scene.sessions[who]
        if route.startswith("api-v1:") and who in self.scene.bearers:
            headers["Authorization"] = f"Bearer {self.scene.bearers[who]}"
        address = self.address(route, request)
        fields = {name: self.fill(value) for name, value in request.fields.items()}
        if request.method == "POST" and request.body is None:
            return client.post(address, fields, headers=headers, follow=follow)
        body = self.fill(request.body) or (json.dumps(fields, default=str) if fields else "")
        return client.generic(request.method, address, body, "application/json", headers=headers)


def _rows(tables):
    found = defaultdict(set)
    with connection.cursor() as cursor:
        for table in tables - BOOKKEEPING:
            cursor.execute(f'SELECT * FROM "{table}"')
            columns = [f"{each[0]}" for each in cursor.description]
            found[table] = {
                tuple(
                    c
                    for c in zip(columns, row, strict=True)
                    if f"{table}.{c[0]}" not in BOOKKEEPING
                )
                for row in cursor.fetchall()
            }
    return found


@contextmanager
def pdfs_as_html():
    """In place of a PDF comes the document that it would be laid out from, which is far quicker."""
    quick = {"_laid_out": lambda html, _: html.encode(), "_page_count": lambda _: 1}
    with patch.multiple(pdf, **quick, _joined=b"".join):
        yield


def files_in(name, content):
    """The file itself, or all that it holds if it is a zip: (name, content)."""
    if not content.startswith(b"PK\3\4"):
        yield name, content
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for inner in archive.namelist():
            yield from files_in(inner, archive.read(inner))

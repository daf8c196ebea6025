"""What a user's requests go through. Each leaves a `Sample`."""

import gzip
import http.client
import time
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "c" * 32
FORM = "application/x-www-form-urlencoded"


class Sample(NamedTuple):
    kind: str
    seconds: float
    fault: str = ""


class Answer(NamedTuple):
    status: int
    location: str
    text: str


class Failed(Exception):
    """The request is counted as an error, and the action that made it is given up."""


class Browser:
    """One kept-alive connection to our own server on loopback, with cookies and gzip."""

    def __init__(self, port, session):
        self.samples, self.cookies = [], {"sessionid": session, "csrftoken": CSRF}
        self._line = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def get(self, kind, path, **headers):
        return self.ask(kind, path, None, headers)

    def post(self, kind, path, fields, allowed=(200, 302), **headers):
        body = urlencode(fields, doseq=True).encode()
        return self.ask(kind, path, body, {"Content-Type": FORM, **headers}, allowed)

    def ask(self, kind, path, body, headers, allowed=(200,)):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        began = time.perf_counter()
        try:
            answer = self._exchange(path, body, {"X-CSRFToken": CSRF, **headers})
            fault = "" if answer.status in allowed else f"{answer.status} {answer.text[:300]!r}"
        except (OSError, http.client.HTTPException) as broken:
            self.close()
            fault = repr(broken)
        self.samples.append(Sample(kind, time.perf_counter() - began, fault))
        if fault:
            raise Failed
        return answer

    def expect(self, holds, what):
        """Count the last request as an error unless its answer is what the user wanted."""
        if not holds:
            self.samples[-1] = self.samples[-1]._replace(fault=f"Expected {what}")
            raise Failed

    def close(self):
        self._line.close()

    def _exchange(self, path, body, headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)
        headers |= {"Cookie": cookies, "Accept-Encoding": "gzip"}
        self._line.request("GET" if body is None else "POST", path, body, headers)
        response = self._line.getresponse()
        content = response.read()
        for line in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        if response.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        location = response.getheader("Location", "")
        return Answer(response.status, location, content.decode(errors="replace"))


class Inside(Browser):
    """Django's test client, which also notes each request's processor time and queries."""

    def __init__(self, session):
        from django.test import Client

        self.samples, self.costs, self._client = [], [], Client()
        self._client.cookies["sessionid"] = session

    def close(self):
        pass

    def _exchange(self, path, body, headers):
        from django.db import connection

        queries, began = [], time.process_time()

        def count(execute, sql, *rest):
            queries.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(count):
            if body is None:
                response = self._client.get(path, headers=headers)
            else:
                response = self._client.post(path, body, headers["Content-Type"], headers=headers)
        self.costs.append((time.process_time() - began, len(queries)))
        text = response.content.decode(errors="replace")
        return Answer(response.status_code, response.get("Location", ""), text)

"""A program that calls the API, as somebody or as nobody."""

from django.test import Client

from listbuilder.api import tokens
from tests.conftest import PROJECT

ARMIES = PROJECT / "rules_engine" / "starters" / "playtest6" / "armies"
NIGHT_WATCH = (ARMIES / "lamplighter-companies-500.ros").read_bytes()
ATTACK = (PROJECT / "examples" / "attack.yaml").read_bytes()
AS_CURL_SENDS = "application/x-www-form-urlencoded"


class Caller:
    def __init__(self, user, may_write=True, **environment):
        self.user = user
        self.secret = tokens.issue(user, "Test", may_write=may_write) if user else ""
        headers = {"Authorization": f"Bearer {self.secret}"} if user else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers, **environment)

    def __call__(self, method, path, body=b"", kind=AS_CURL_SENDS, **extra):
        return self.client.generic(method, f"/api/v1{path}", body, kind, **extra)

    def get(self, path):
        response = self("GET", path)
        assert response.status_code == 200, response.content
        return response.json()

    def store(self, content=NIGHT_WATCH, query=""):
        response = self("POST", f"/rosters{query}", content)
        assert response.status_code == 201, response.content
        return response.json()


def refused(response, status):
    """The error of a response, which must have this status and the one shape."""
    assert response.status_code == status, response.content[:300]
    assert list(response.json()) == ["error"]
    error = response.json()["error"]
    assert set(error) == {"code", "message", "fields"}
    assert error["message"]
    return error

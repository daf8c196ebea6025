"""Prices are those of examples/codex.yaml: a Harbourmaster is 40 points, and a Patrol 36.

A Patrol is a Sergeant and four Constables, who are 6 points each.
"""

import pytest
from django.test import Client

from tests.rosters.driving import Tab, start_roster, store_codex


@pytest.fixture
def owner(client, member):
    client.force_login(member)
    return client


@pytest.fixture
def record(owner, member):
    """A legal army of 112 points."""
    record = start_roster(member, store_codex())
    Tab(owner, record).add("Harbourmaster").add("Patrol").add("Patrol")
    record.refresh_from_db()
    return record


@pytest.fixture(params=["stranger", "guest", "visitor"])
def outsider(request, make_user):
    client = Client()
    if request.param != "visitor":
        client.force_login(make_user("bob", is_guest=request.param == "guest"))
    return client

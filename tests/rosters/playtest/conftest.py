import pytest

from tests.rosters.playtest.records import example_record


@pytest.fixture
def record(member, starters, client):
    client.force_login(member)
    return example_record(member, starters)

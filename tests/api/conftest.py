import pytest

from tests.api.calling import Caller


@pytest.fixture
def ada(starters, member):
    return Caller(member)


@pytest.fixture
def visitor(db):
    return Caller(None)

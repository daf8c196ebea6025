import pytest

from tests.leagues.world import World


@pytest.fixture
def world(starters, make_user):
    return World(starters, make_user)

import pytest

from tests.rosters.units.platoons import saved_platoon


@pytest.fixture
def platoon(member, import_system):
    return saved_platoon(member, import_system("wh40k-5e"))

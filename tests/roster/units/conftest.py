import pytest

from tests.roster.units.armies import Army, game


@pytest.fixture
def army(shared):
    def build(system, faction, entry):
        return Army(game(shared / "data" / "systems" / f"{system}.zip"), faction, entry)

    return build


@pytest.fixture
def platoon(army):
    return army("wh40k-5e", "Imperial Guard", "Infantry Platoon")

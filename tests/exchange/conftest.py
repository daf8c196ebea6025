import pytest

from tests.exchange.armies import game


@pytest.fixture(scope="package")
def system(shared):
    """Shared game data by name, compiled once for the package: `system("wh40k-11e")`."""
    yield lambda name: game(shared / "data" / "systems" / f"{name}.zip")
    game.cache_clear()

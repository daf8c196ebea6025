from importlib.resources import files

from listbuilder.codices import library
from listbuilder.rosters import services
from rules_engine.formats.rosters import read_roster


def example_record(owner, revision):
    """A starter codex's 1,500-point army, saved."""
    saved = files("rules_engine") / "starters/playtest6/armies/lamplighter-companies-1500.ros"
    reading = read_roster(saved.name, saved.read_bytes(), [library.game_data(revision)])
    return services.create(owner, reading.roster, revision)

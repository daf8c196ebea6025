import pytest

from listbuilder.battles.services import record
from rules_engine.combat.roller import ScriptedDice
from rules_engine.rulesets.playtest6 import Playtest6
from tests.battles.devices import Device
from tests.battles.skirmish import Skirmish


@pytest.fixture
def dice(monkeypatch, starters):
    """Battles are skirmishes, and the server's dice are the faces added to this list's `left`."""
    script = ScriptedDice([])
    monkeypatch.setattr(Playtest6, "battle", Skirmish())
    monkeypatch.setattr(record, "fresh_dice", lambda: script)
    return script


@pytest.fixture
def ada(dice):
    """A guest who has started a battle, in which it is her turn once Bo has joined."""
    return Device().start()


@pytest.fixture
def bo(ada):
    return Device().join(ada.battle.players[1])

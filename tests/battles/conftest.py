import pytest
from django.apps import apps

from listbuilder.battles.services import record
from listbuilder.codices.importing import load_starters
from listbuilder.codices.models import Revision
from rules_engine.combat.roller import ScriptedDice
from rules_engine.rulesets.playtest6 import Playtest6
from tests.battles.devices import Device
from tests.battles.skirmish import Skirmish

_starter_rows = {}


@pytest.fixture
def starters(db):
    """As the suite's fixture, but compiled once, and afterwards copied row by row."""
    for model, rows in _starter_rows.items():
        model.objects.bulk_create(rows)
    if not _starter_rows:
        load_starters()
        models = apps.get_app_config("codices").get_models()
        _starter_rows.update({model: list(model.objects.all()) for model in models})
    return Revision.objects.get(system__data_id="rollcall-playtest6")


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

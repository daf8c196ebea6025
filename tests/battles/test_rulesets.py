"""Each ruleset that has example armies, played through the pages."""

import random

import pytest

from listbuilder.battles import armies
from listbuilder.battles.position import Position
from rules_engine.battle.state import PLACE
from rules_engine.rulesets import RULESETS
from tests.battles.devices import Device

TAPS = 40


def test_pieces_that_no_rule_has_brought_in_are_not_shown(starters):
    both = Device().start(devices="one")
    game = Position.of(both.battle).game
    absent = [unit for unit in game.setup.pieces if game.get(PLACE, unit) == "absent"]
    assert absent
    assert game.name(absent[0]) not in both.text("armies") + both.get("report/").text
    assert both.get(f"units/{absent[0]}/").status_code == 404


@pytest.mark.parametrize("dice", ["server", "real"])
@pytest.mark.parametrize("ruleset", [key for key, each in RULESETS.items() if each.battle])
def test_every_screen_offers_a_way_on_and_the_game_gives_a_report(starters, ruleset, dice):
    fitting = [army for army in armies.choices(None).values() if army.ruleset == ruleset]
    army = min(fitting, key=lambda army: army.points).key
    both = Device().start(army=army, their_army=army, devices="one", dice=dice)
    generator = random.Random(1)
    for _ in range(TAPS):
        if both.screen.xpath("//*[@data-odds]"):
            assert both.get("odds/").status_code == 200
        path, fields = both.tap_at_random(generator, moves_on=0.4)
        response = both.send(path, **fields)
        assert response.status_code == 200, response.text
        if both.screen.xpath("//*[@id='ending']"):
            break
    for sheet in both.screen.xpath("//*[@id='armies']//@data-sheet"):
        assert "<table" in both.get(sheet).text
    both.send(do="concede")
    assert "Score by turn" in both.get("report/").text

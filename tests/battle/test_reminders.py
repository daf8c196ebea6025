import pytest

from rules_engine.battle.reminders import mentioning
from rules_engine.combat.sides import Ability, Models, Side


@pytest.mark.parametrize(
    ("text", "phase", "mentions"),
    [
        ("In your Shooting phase, fire twice.", "Shooting", True),
        ("In your **Shooting** Phase, fire twice.", "Shooting phase", True),
        ("In the Movement, Shooting or Charge phases.", "Movement", True),
        ("In your Shooting or the Fight phase.", "Fight", True),
        ("In the Challenge Sub-Phase.", "Assault: Challenge", True),
        ("Make a shooting attack in the Fight phase.", "Shooting", False),
        ("In your Shooting phase.", "", False),
    ],
)
def test_an_ability_is_recalled_in_the_phases_that_it_names(text, phase, mentions):
    ability = Ability("Drill", text)
    side = Side("Squad", (Models("Man", 1, {}, rules=(ability,)),) * 2)
    assert mentioning(side, phase) == [ability] * mentions

from dataclasses import replace

from django.template.loader import render_to_string

from listbuilder.rosters.units.cards import card_of
from rules_engine.rulesets.base import Fact


def test_weapons_are_counted_and_every_mode_has_a_row(platoon):
    (table,) = card_of(platoon.units()[1]).weapons
    counts = {row.name: row.count for row in table.rows}
    assert (counts["Lasgun"], counts["Flamer"]) == (6, 1)
    assert len([name for name in counts if name.startswith("Missile Launcher")]) == 2
    assert table.columns == ("Range", "S", "AP")


def test_a_card_shows_guesses_and_facts_and_keeps_names_as_text(platoon):
    unit = replace(platoon.units()[1], custom_name="<i>Rats</i>")
    context = {"unit": unit, "titled": True, "facts": [Fact("Kill points", "2")]}
    html = render_to_string("rosters/units/_card.html", context)
    assert "&lt;i&gt;Rats&lt;/i&gt;" in html
    assert "Kill points: 2" in html
    assert "Guessed</span> The data gives no model count" in html

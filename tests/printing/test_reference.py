"""The rulesets' charts and cards, against rows worked by hand from the rules."""

import pytest

from listbuilder.printing.layouts import Options, markup
from listbuilder.printing.wounds import Track
from rules_engine.rulesets import RULESETS
from tests.printing.armies import watch


def reference(key):
    return RULESETS[key].reference(watch(0))


@pytest.mark.parametrize(
    ("key", "title", "row"),
    [
        ("playtest6", "To hit: shooting", "4 A 2+ 2+ 3+ 4+ 5+ 6+"),
        ("playtest6", "To hit: close combat", "3 2+ 3+ 4+ 4+ 4+ 5+ 5+ 5+ 6+ 6+"),
        ("playtest6", "To wound", "4 2+ 2+ 3+ 4+ 5+ 6+ 6+ – – –"),
        ("playtest6", "Vehicle damage", "5 Wrecked"),
        ("ninth", "To wound", "4 2+ 3+ 4+ 5+ 5+ 5+ 6+ 6+ 6+ 6+ 6+ 6+ 6+"),
        ("eleventh", "To wound", "12 2+ 2+ 2+ 2+ 2+ 3+ 3+ 3+ 3+ 3+ 4+ 5+ 5+"),
        ("heresy3", "To hit: melee", "4 2+ 2+ 3+ 4+ 5+ 5+ 5+ 6+ 6+ 6+"),
        ("heresy3", "To hit: shooting", "Hit 6+ 5+ 4+ 3+ 2+ 2+ 2+ 2+ 2+ A"),
        ("heresy3", "To hit: shooting", "Snap Shot – 6+ 6+ 5+ 5+ 4+ 4+ 3+ 3+ 2+"),
    ],
)
def test_a_chart_has_the_rules_own_row(key, title, row):
    (chart,) = (chart for chart in reference(key).charts if chart.title == title)
    assert row in [" ".join(cells) for cells in chart.rows]


@pytest.mark.parametrize(
    ("key", "cards"), [("playtest6", 28), ("ninth", 7), ("eleventh", 10), ("heresy3", 8)]
)
def test_every_phase_is_described_and_every_card_belongs_to_the_turn(key, cards):
    found = reference(key)
    ploys = [ploy for deck in found.decks for ploy in deck.ploys]
    assert all(phase.summary for phase in found.phases)
    assert len({ploy.name for ploy in ploys}) == cards
    assert {name for ploy in ploys for name in ploy.phases} <= {each.name for each in found.phases}


@pytest.mark.parametrize("layout", ["full", "compact", "cards"])
def test_there_is_a_box_for_every_wound_even_of_merged_units(layout):
    sheet = markup(watch(3), Options(layout=layout, wounds=True, merge=True))
    assert sheet.count("<i>") == 3 + 6 + 5 + 5


def test_a_horde_too_large_for_boxes_gets_a_blank():
    assert Track("", 200, 3).boxes == "____ of 600"

"""What every layout must do, and what each is for."""

import random
import re
from dataclasses import replace
from html import unescape

import pytest

from listbuilder.printing import fitting
from listbuilder.printing.layouts import markup
from listbuilder.printing.options import LAYOUTS
from listbuilder.printing.pdf import Options, render_pdf
from rules_engine.catalogue.model import Characteristic, Profile, Rule
from rules_engine.rulesets import Report, Ruleset, check
from rules_engine.rulesets.ninth import Ninth
from rules_engine.rulesets.playtest6.setup import Setup, with_setup
from rules_engine.rulesets.playtest6.stratagems.basket import Basket, Purchase
from tests.printing import reading
from tests.printing.armies import watch, written_on
from tests.printing.reading import pages_of, squeezed, text_of

pytestmark = pytest.mark.usefixtures("pdf_tools")
FURTHER = [key for key in LAYOUTS if key != "full"]


def printed(report, layout, **options):
    """The sheet's words, without the cost of laying them out."""
    sheet = markup(report, Options(layout=layout, **options))
    return " ".join(unescape(re.sub("<[^>]*>", " ", sheet)).split())


def given(base, **parts):
    """A lone Warden with these rules or abilities, under a ruleset."""

    class Given(base):
        def units(self, top):
            return [replace(unit, **parts) for unit in super().units(top)]

    return Report(watch(0).evaluation, Given())


def planned():
    report = watch(0)
    setup = Setup(plan={6: Basket((Purchase("camouflage"),))})
    return check(with_setup(report.roster, setup), report.evaluation.data)


@pytest.mark.parametrize("layout", FURTHER)
def test_an_illegal_mixed_army_with_awkward_names_is_whole_under_every_option(layout):
    name = "<b>x</b>" + "W" * 120
    report = written_on(watch(points=100, name=name), (name, ""))
    on = {"merge": True, "wounds": True, "large": True, "ink": True}
    options = Options(layout=layout, link="https://club.example/r/abc/", **on)
    pdf = render_pdf(report, options)
    text = text_of(pdf)
    assert reading.faults(report, pdf, options) == []
    assert "23 points over" in pages_of(pdf)[0]
    assert squeezed(name) in squeezed(text)
    if layout != "stratagems":
        assert "Sergeant 3 3 3 3 1 3 2 8 5+" in text
        assert "1× Constable with Burner: Burner" in text
        assert "Burner Template 4 5 Assault 1" in text


@pytest.mark.parametrize("layout", FURTHER)
def test_an_empty_roster_of_a_game_with_no_ruleset_is_one_page(layout):
    report = watch(0)
    empty = check(replace(report.roster, forces=()), report.evaluation.data).evaluation
    assert len(pages_of(render_pdf(Report(empty, Ruleset()), Options(layout=layout)))) == 1


@pytest.mark.parametrize("layout", ["cards", "phases"])
def test_line_breaks_in_rules_survive(layout):
    text = "".join(pages_of(render_pdf(watch(0), Options(layout=layout))))
    assert re.search(r"Sees in the dark\.\n\s*Never trips", text)


def test_a_compact_list_shrinks_to_one_page_even_if_the_guess_at_its_size_is_wrong(monkeypatch):
    monkeypatch.setattr(fitting, "size_for_one_page", lambda *_: 0)
    report, options = watch(45), Options(layout="compact", paper="letter")
    assert len(pages_of(render_pdf(report, options))) == 1


def test_a_tournament_list_itemises_points_and_keeps_the_plan_secret():
    text = printed(watch(1), "tournament")
    assert "Sergeant (12) + 4× Constable (24) + Constable with Burner (11)" in text
    assert "Player" in text
    assert "Camouflage" not in printed(planned(), "tournament")


def test_a_unit_card_with_room_spells_out_its_rules():
    assert printed(watch(), "cards").count("Sees in the dark.") == 3


def test_the_plan_comes_before_the_other_stratagems():
    text = printed(planned(), "stratagems")
    assert text.index("Camouflage") < text.index("Plan for 6 SP") < text.index("Battle Fate")


def test_a_stratagem_in_the_data_gets_a_card_and_a_mere_mention_does_not():
    abilities = (
        Profile("a", "Ambush (2CP)", "", "Stratagems", (Characteristic("Text", "Hide.\nLeap."),)),
        Profile("b", "Thrifty", "", "Abilities", (Characteristic("Text", "A stratagem is free."),)),
    )
    text = printed(given(Ruleset, abilities=abilities), "stratagems")
    assert "From this roster Hide. Leap. Warden" in text
    assert "Thrifty" not in text


def test_abilities_stand_under_the_phases_that_they_name_or_suggest():
    texts = {
        "Twice": "In the Movement or Fight phase, it may charge.",
        "Keen": "Add 1 to its ranged attacks.",
        "Early": "During deployment, it hides.",
        "Tough": "It has a 5+ invulnerable save.",
    }
    rules = tuple(Rule(name, name, text) for name, text in texts.items())
    text = printed(given(Ninth, rules=rules), "phases")
    found = re.findall(r"(\w+) \(Warden\)|(Before the battle|At any time|Charge phase)", text)
    assert [name or heading for name, heading in found] == [
        *("Before the battle", "Early", "Twice", "Keen"),
        *("Charge phase", "Twice", "At any time", "Tough"),
    ]


@pytest.mark.parametrize("layout", ["full", "cards", "compact"])
def test_only_identical_units_are_merged(layout):
    text = printed(watch(4), layout, merge=True)
    assert "3× Patrol" in text
    assert text.count("4× Constable: Rifle") == 2  # The three alike, and the one with a Burner.
    assert ("108" if layout == "compact" else "36 pts each") in text


def test_large_type_is_larger():
    def height(**options):
        return reading.height_of("Sergeant", render_pdf(watch(), Options(**options)))

    assert height(large=True) > 1.25 * height()


def test_a_small_saved_roster_is_whole_in_every_layout(shared):
    folders = sorted((shared / "data" / "rosters").iterdir())
    small = [folder for folder in folders if 200 < int(folder.name.rpartition("-")[2]) < 500]
    report = reading.saved_report(random.Random(1).choice(small))
    for options in (Options(layout=layout) for layout in LAYOUTS):
        assert reading.faults(report, render_pdf(report, options), options) == [], options

"""What a PDF says, and where its pages break."""

import random
import re
from dataclasses import replace

import pytest

from listbuilder.printing.pdf import Options, render_pdf
from rules_engine.catalogue.model import Rule
from rules_engine.rulesets import Report, Ruleset, check
from rules_engine.rulesets.base import Fact, Section
from tests.printing import reading
from tests.printing.armies import watch, written_on
from tests.printing.reading import bookmarks_of, overflowing, pages_of, squeezed, text_of

pytestmark = pytest.mark.usefixtures("pdf_tools")


def test_the_first_page_sums_up_points_and_slots():
    first = pages_of(render_pdf(watch()))[0]
    assert re.search(r"Night Shift\s+123", first)
    assert "of 500 points" in first
    assert re.search(r"HQ\s+1 of 1–2\s+1\s+Warden\s+40", first)
    assert re.search(r"Troops\s+2 of 2–6\s+2\s+Patrol.*47", first)
    assert "LEGAL" in first
    assert "NOT LEGAL" not in first
    assert "Rapid Fire" not in first


def test_a_card_shows_each_profile_and_who_carries_what():
    text = text_of(render_pdf(watch()))
    assert "WS BS S T W I A Ld Sv" in text
    assert "Sergeant 3 3 3 3 1 3 2 8 5+" in text
    assert "5× Constable 3 3 3 3 1 3 1 7 5+" in text
    assert "4× Constable: Rifle" in text
    assert "1× Constable with Burner: Burner" in text
    assert "Burner Template 4 5 Assault 1" in text


def test_a_rule_of_three_units_is_written_once_with_its_line_break():
    text = "".join(pages_of(render_pdf(watch())))
    assert text.count("Night Eyes") == 3 + 1
    assert len(re.findall(r"Sees in the dark\.\n\s+Never trips", text)) == 1


def test_a_rule_in_several_strengths_is_written_once():
    class Strengths(Ruleset):
        def units(self, top):
            rules = tuple(Rule(f"r{n}", f"Stout ({n})", "Takes up X seats.") for n in (3, 2))
            return [replace(unit, rules=rules) for unit in super().units(top)]

    text = text_of(render_pdf(Report(watch(0).evaluation, Strengths())))
    assert "Stout (2), Stout (3)" in text
    assert text.count("Takes up X seats.") == 1


def test_an_illegal_list_says_so_on_page_one_and_in_every_running_head():
    first, *rest = pages_of(render_pdf(watch(points=100)))
    assert "This list is not legal" in first
    assert "23 points over" in first
    assert rest
    assert all(re.search(r"Night Shift\s+123 points · not legal", page) for page in rest)


def test_what_a_ruleset_adds_is_printed_with_guesses_marked():
    class Tally(Ruleset):
        def facts(self, report):
            return [Fact("Favours", "2 of 3", "one is left")]

        def unit_facts(self, report, unit):
            return [Fact("Bounty", "7")]

        def sections(self, report):
            return [Section("Plan", ("Budget", "Buys"), (("4", "Ambush and a trench"),), "Secret.")]

        def units(self, top):
            return [replace(unit, guesses=("Ten men.",)) for unit in super().units(top)]

    text = text_of(render_pdf(Report(watch(0).evaluation, Tally())))
    assert "Favours 2 of 3 one is left" in text
    assert "Bounty: 7" in text
    assert "Plan Budget Buys 4 Ambush and a trench Secret." in text
    assert "Guessed Ten men." in text


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_no_card_is_cut_on_either_paper(paper, size):
    labels = [(f"Top{n}", "Orders.\n" * (9 + 3 * n) + f"End{n}") for n in range(5)]
    pdf = render_pdf(written_on(watch(4), *labels), Options(paper=paper))
    pages = pages_of(pdf)[1:]
    assert reading.sizes_of(pdf) == {size}
    assert sum("Top" in page for page in pages) > 1
    for page in pages:
        assert re.findall(r"Top(\d)", page) == re.findall(r"End(\d)", page)


def test_a_card_longer_than_a_page_runs_on_and_loses_nothing():
    lines = [f"Order{n}." for n in range(120)]
    pdf = render_pdf(written_on(watch(0), ("", "\n".join(lines))))
    assert re.findall(r"Order\d+\.", text_of(pdf)) == lines
    assert overflowing(pdf) == []


def test_names_of_any_length_and_script_stay_inside_the_margins():
    latin, chinese = "W" * 300, "第一中隊古参兵" * 20
    names = [latin, chinese, "كتيبة الحرس الليلي " * 12, "גדוד 7 (Alpha) " * 9, "🔥💀" * 50]
    report = watch(4, name="M" * 3000)
    pdf = render_pdf(written_on(report, *((name, name) for name in names)))
    text = squeezed(text_of(pdf))
    assert overflowing(pdf) == []
    assert squeezed(latin) in text
    assert chinese in text
    assert set("كتيبةגדוד") <= set(text)


def test_markup_and_template_syntax_are_plain_text():
    name = '<b>x</b> {{ 6|add:7 }} &amp; "</style>'
    pdf = render_pdf(written_on(watch(0, name=name), (name, "a\x00b\ud800c <img src=x>")))
    summary, cards = (squeezed(page) for page in pages_of(pdf))
    assert squeezed(name) in summary
    assert cards.count(squeezed(name)) == 2  # The running head and the card.
    assert "abc <img src=x>" in text_of(pdf)
    assert bookmarks_of(pdf)[0] == (0, name, 1)


def test_an_empty_roster_is_one_page():
    report = watch(0)
    pdf = render_pdf(check(replace(report.roster, forces=()), report.evaluation.data))
    assert len(pages_of(pdf)) == 1


def test_several_rosters_keep_their_own_page_numbers_and_bookmarks():
    pdf = render_pdf(iter([watch(), watch(name="Day Shift")]))
    marks = bookmarks_of(pdf)
    assert re.findall(r"Page (\d) of 2", text_of(pdf)) == ["1", "2", "1", "2"]
    assert [mark for mark in marks if mark[0] == 0] == [(0, "Night Shift", 1), (0, "Day Shift", 3)]
    assert (2, "Warden", 4) in marks
    assert (1, "Rules", 4) in marks


def test_a_starter_army_is_printed_whole():
    report = reading.starter_report(random.Random(1).choice(reading.STARTER_ARMIES))
    pdf = render_pdf(report)
    assert reading.missing(report, pdf) == []
    assert overflowing(pdf) == []


@pytest.mark.parametrize(
    ("edition", "layout", "stat_line"),
    [
        ("7e", "reference", "WS BS S T W I A Ld Sv"),
        ("9e", "tournament", "M WS BS S T W A Ld Sv"),
        ("10e", "full", "M T SV W LD OC"),
        ("heresy", "compact", "M WS BS S T W I A LD CL WP IN SAV INV"),
    ],
)
def test_a_saved_roster_is_printed_whole_with_its_editions_stat_line(
    shared, edition, layout, stat_line
):
    folders = sorted((shared / "data" / "rosters").glob(f"{edition}-*"))
    report = reading.saved_report(random.Random(2).choice(folders))
    options = Options(layout=layout)
    pdf = render_pdf(report, options)
    assert stat_line in text_of(pdf)
    assert reading.faults(report, pdf, options) == []

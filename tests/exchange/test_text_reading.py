"""Reading text lists against a small codex."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import LimitExceeded, MissingData, UnreadableInput
from rules_engine.formats.text.reading import LEAVE_OUT
from tests.exchange.militia import LIST, PRICES, judged, prices, read
from tests.exchange.pasting import MISHAPS


def test_pooled_wargear_is_spread_over_the_models_and_priced():
    reading = read()
    assert prices(reading) == PRICES
    assert (reading.roster.name, reading.unmatched) == ("Night Shift", ())
    assert judged(reading).legal


def test_stated_prices_are_kept_apart_from_the_true_ones():
    reading = read(LIST.replace("(81 points)", "(1,036 points)"))
    assert prices(reading) == PRICES
    assert list(reading.stated_points.values()) == [62, 1036, 36, 20]
    assert reading.stated_total == 215


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_pasted_list_reads_like_the_clean_one(mishap):
    reading = read(MISHAPS[mishap](LIST))
    assert (prices(reading), reading.unmatched) == (PRICES, ())
    assert reading.roster.name.casefold() == "night shift"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_any_usual_encoding_reads(encoding):
    assert prices(read(LIST.replace("◦", "-").encode(encoding))) == PRICES


@pytest.mark.parametrize(
    "typed",
    [
        "Reeve, Watcher's lamp\n10 Patrol: Burner",
        "HQ:\n- Reeve - 55pts\n  - Watcher's lamp\nTroops:\n- Patrol x10 - 71 pts\n  - Burner",
        "Reeve with Watcher's lamp (55)\n10x Patrol (Burner) [71]",
    ],
)
def test_a_list_typed_by_hand_reads(typed):
    reading = read(typed)
    assert (prices(reading), reading.unmatched) == ([("Reeve", 55), ("Patrol", 71)], ())


def test_a_slip_of_the_pen_is_matched_and_noted():
    reading = read(LIST.replace("Watcher's lamp", "Wachers lamp").replace("Lookout", "Lookot"))
    assert prices(reading) == PRICES
    assert "Line 7: “Wachers lamp” is read as Watcher's lamp." in reading.notes


def test_an_unknown_model_is_noted_as_the_kind_that_it_became():
    reading = read("Patrol (36 points)\n• 1x Sergeant: Pistol\n• 4x Junior Sergeant: Rifle")
    assert prices(reading) == [("Patrol", 36)]
    assert "Line 3: “Junior Sergeant” is read as Constable." in reading.notes


def test_an_unknown_option_is_listed_with_the_nearest_names():
    reading = read(LIST.replace("Slug gun", "Big slug thrower"))
    (line,) = reading.unmatched
    assert (line.line, line.text, line.where) == (16, "Big slug thrower", "Patrol")
    assert line.candidates[0] == "Slug gun"
    assert line.problem.severity == "error"


@pytest.mark.parametrize("unit", ["Reeve", "Patrol", "Lookout"])
def test_an_unknown_unit_is_listed_wherever_it_stands_and_a_choice_settles_it(unit):
    text = LIST.replace(f"{unit} (", f"Old {unit} of the Docks (", 1)
    (line,) = read(text).unmatched
    assert line.candidates[0] == unit
    settled = read(text, {line.key: unit})
    assert (prices(settled), settled.unmatched) == (PRICES, ())


def test_a_line_that_is_left_out_by_choice_is_noted():
    text = LIST.replace("Lookout", "Kraken")
    reading = read(text, {read(text).unmatched[0].key: LEAVE_OUT})
    assert (prices(reading), reading.unmatched) == (PRICES[:3], ())
    assert "Line 20: “Kraken” is left out, as you chose." in reading.notes


def test_prose_around_the_list_is_noted():
    assert any("“Hello!”" in note for note in read(f"Hello!\n\n{LIST}").notes)


def test_wargear_past_its_limit_is_kept_priced_and_reported():
    reading = read("Reeve (0 pts): 2x Watcher's lamp")
    assert prices(reading) == [("Reeve", 70)]
    assert any("at most 1" in problem.message for problem in judged(reading).problems)


def test_a_list_for_other_data_says_which_is_needed():
    with pytest.raises(MissingData, match="Xenos - Leagues"):
        read("+ FACTION KEYWORD: Xenos - Leagues\n\n1x Kahl (70 pts)\n10x Hearthkyn (100 pts)")


@pytest.mark.parametrize(
    "content", [b"", b"Dear all,\nsee you on Friday.", b"%PDF-1.7", b"\0\1\2" * 9]
)
def test_what_is_no_list_is_refused_by_name(content):
    with pytest.raises(UnreadableInput, match=r"list\.txt is (empty|not a roster)"):
        read(content)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (LIST + " " * 5 * 1024 * 1024, "5 MB"),
        ("Patrol (1 pts)\n  • 9999999x Constable", "1,000,000 copies"),
    ],
    ids=["size", "copies"],
)
def test_past_a_limit_the_limit_is_named(text, limit):
    with pytest.raises(LimitExceeded, match=limit):
        read(text)


WORDS = ["Patrol", "Reeve", "Constable", "Burner", "Quay Watch", "3x ", "0x ", "2 with ", "(5 pts)"]
SIGNS = [*"\n\n\n ,:()[]{}+#•◦-", "  ", "++ ", " ++", "{#2}", "{×0}", "Leading "]


@given(st.lists(st.sampled_from(WORDS + SIGNS), max_size=40).map("".join))
def test_no_text_after_a_list_loses_its_first_unit_or_crashes(tail):
    try:
        reading = read(f"{LIST}\n{tail}")
    except MissingData:
        return
    assert prices(reading)[0] == PRICES[0]

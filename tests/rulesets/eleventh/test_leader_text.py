"""The spellings in which data lists the units that a leader may join."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.rulesets.eleventh.army.leader_text import read

HEADING = "This model can be attached to the following units:"


@pytest.mark.parametrize(
    "listing",
    [
        "\n■ Pike Guard\n■ Men-at-Arms",
        "\xa0\n- **^^Pike Guard^^**\r\n- **^^Men-at-Arms^^**",
        " ^^**Pike Guard,\xa0Men-at-Arms^^**.\n\n*Stay close.*",
        " Pike Guard; Men-at-Arms",
        " ■ Pike Guard ■ Men-at-Arms",
        "\n\n• Pike Guard*\n\n• Men-at-Arms\n\n* This model needs a pike.",
        "\n■ Pike Guard\n■ Men-at-Arms\nYou can do so even if a Duke is attached.",
        "\n■ Pike Guard (including Men-at-Arms)",
    ],
)
def test_every_layout_of_a_list_reads_alike(listing):
    assert read(HEADING + listing).joins == ("Pike Guard", "Men-at-Arms")


def test_and_parts_the_end_of_a_list_but_not_a_name():
    assert read(f"{HEADING} Pikes, Bows and Slings").joins == ("Pikes", "Bows", "Slings")
    assert read(f"{HEADING}\n- Dog and Handler").joins == ("Dog and Handler",)


def test_an_upgrade_can_replace_the_list_or_add_to_it():
    swap = read("Gains wings; replace the list of units this model can be attached to: **Hawks**.")
    assert (swap.joins, swap.replaces) == (("Hawks",), True)
    more = read("The bearer can be attached to a **Hawks** unit.")
    assert (more.joins, more.replaces) == (("Hawks",), False)


def test_a_unit_can_stand_in_for_another():
    found = read("If it can be attached to a PIKES unit, it can be attached to this unit instead.")
    assert (found.stands_in_for, found.joins) == (("PIKES",), ())


@given(st.text(alphabet="ab ,.\n■-*()"))
def test_no_name_is_blank_or_keeps_its_markup(text):
    assert all(name.strip() and "*" not in name for name in read(HEADING + text).joins)

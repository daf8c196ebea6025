import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.combat import printed
from rules_engine.combat.dice import Dice
from rules_engine.errors import UnreadableInput

READERS = (printed.number, printed.dice, printed.change)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("4", 4),
        ("3+", 3),
        ("4++", 4),
        ("−1", -1),
        ("12”", 12),
        ("4(5)", 4),
        ("2+*", 2),
        ("–", None),
    ],
)
def test_a_number_is_read_as_it_is_printed(text, value):
    assert printed.number(text) == value


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2", Dice(0, 6, 2)), ("d6", Dice(1, 6)), ("2D3 + 1", Dice(2, 3, 1)), ("3+D3", Dice(1, 3, 3))],
)
def test_dice_are_read_as_they_are_printed(text, dice):
    assert printed.dice(text) == dice


@pytest.mark.parametrize(
    ("text", "of_five"),
    [("User", 5), ("-", 5), ("+2", 7), ("S-1", 4), ("×2", 10), ("2x", 10), ("/2", 3), ("8", 8)],
)
def test_a_change_works_on_the_bearers_own_value(text, of_five):
    assert printed.change(text).of(5) == of_five


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("text", ["*", "X", " ", "See below"])
def test_what_only_the_player_can_say_is_special(read, text):
    with pytest.raises(printed.Special):
        read(text)


@pytest.mark.parametrize("read", READERS)
def test_nonsense_is_refused_in_its_own_words(read):
    with pytest.raises(UnreadableInput, match="lots"):
        read("lots")


@given(st.sampled_from(READERS), st.text("0123456789dDxS+-*/() ²٣", max_size=8))
def test_any_text_is_read_or_refused_and_spacing_at_its_ends_means_nothing(read, text):
    def outcome(written):
        try:
            return read(written)
        except (printed.Special, UnreadableInput) as fault:
            return type(fault)

    assert outcome(text) == outcome(f" {text}\u00a0")


def test_rules_are_split_outside_brackets_only():
    text = "Heavy 2, Hatred (Orks, Eldar); Breaching (6+).\n-"
    assert printed.split_rules(text) == ["Heavy 2", "Hatred (Orks, Eldar)", "Breaching (6+)"]


@pytest.mark.parametrize(
    ("text", "save"),
    [
        ("It has a 4+ invulnerable save.", 4),
        ("An Invulnerable Save of 5+, or a 3++ invuln with a shield", 3),
        ("It has a 2+ armour save.", None),
    ],
)
def test_prose_gives_its_best_invulnerable_save(text, save):
    assert printed.invulnerable_save(text) == save

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.combat.sides import Ability, Situation
from rules_engine.combat.solver import solve
from rules_engine.errors import UnreadableInput
from rules_engine.formats.attack import read_attack

PLAIN = """\
ruleset: eleventh
attackers:
  - {count: 10, BS: 3+, weapon: {A: 2, S: 4, AP: -1, D: 1}}
target:
  - {count: 20, T: 4, W: 1, Sv: 3+}
"""
SLAIN = 20 * (4 / 6) * (3 / 6) * (3 / 6)


def read(text):
    return read_attack("shot.yaml", text if isinstance(text, bytes) else text.encode())


def slain(text):
    return solve(read(text).plan()).mean_slain


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        json.dumps(yaml.safe_load(PLAIN), indent="\t"),
        json.dumps(yaml.safe_load(PLAIN), separators=(",", ":")).replace(":4", ":4.0"),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(yaml.safe_load(PLAIN.replace("T: 4", "name: Dice 🎲, T: 4"))),
        PLAIN.encode("utf-16"),
        PLAIN.upper(),
        PLAIN.replace("-1", "−1").replace("3+", "“3+”"),
        PLAIN.replace("  - ", "  "),
        PLAIN.replace("Sv: 3+", "Sv: 3+, Inv: -, rules: null") + "situation:\n",
        PLAIN.replace("A: 2", "A: 2.0").replace("D: 1", "D: 1.0"),
    ],
)
def test_a_file_means_the_same_however_it_is_saved_or_typed(text):
    assert slain(text) == pytest.approx(SLAIN)


def test_signs_stay_as_they_are_printed():
    text = PLAIN.replace("A: 2, S: 4, AP: -1", "A: +1, S: x2, AP: -") + "phase: melee"
    (weapon,) = read(text).attacker.models[0].weapons
    assert weapon.stats == {"A": "+1", "S": "x2", "AP": "-", "D": "1"}
    assert weapon.melee


@pytest.mark.parametrize(
    ("strength", "wounds"), [("D", 1), ("2S", 5 / 6), ("S+1", 4 / 6), ("S", 3 / 6)]
)
def test_strength_reads_as_the_playtest_prints_it(strength, wounds):
    text = f"""
        ruleset: playtest6
        phase: melee
        attackers: {{WS: 4, S: 4, weapon: {{A: 1, S: {strength}, AP: 2}}}}
        target: {{WS: 4, T: 4, W: 1, Sv: 3+}}
    """
    assert slain(text) == pytest.approx(wounds / 2)


@pytest.mark.parametrize("move", ['20-45"', '20"-50"', '6+D6"'])
def test_a_move_that_varies_is_no_mistake(move):
    assert slain(PLAIN.replace("T: 4", f"M: {move}, T: 4")) == pytest.approx(SLAIN)


def test_a_comma_inside_a_rules_brackets_does_not_split_it():
    (group,) = read(PLAIN.replace("T: 4", "T: 4, rules: [Hatred (A, B), Stealth]")).target.models
    assert group.rules == (Ability("Hatred (A, B)"), Ability("Stealth"))


def test_the_situation_is_the_contracts_default_unless_it_is_stated():
    assert read(PLAIN).situation == Situation()
    stated = 'situation: {distance: 9", cover: 4+, attacker_moved: no, target_moved: false}'
    assert read(PLAIN + stated).situation == Situation("shooting", 9, 4, False, False)
    assert read(PLAIN + "situation: {cover: true}").situation.cover is True


def test_damage_is_listed_as_not_applied_where_the_ruleset_has_none():
    text = PLAIN.replace("eleventh", "playtest6").replace("BS: 3+", "BS: 4")
    assert read(text.replace("AP: -1, D: 1", "D: 2")).plan().not_applied == ("D 2",)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("eleventh", "twelfth", "line 1: ruleset"),
        ("attackers", "atackers", 'atackers: there is no such key. Did you mean "attackers"'),
        ("AP:", "APP:", "attackers[0].weapon.APP"),
        ("count: 10", "count: 0", "attackers[0].count"),
        ("count: 10", "count: null", "attackers[0].count"),
        ("count: 10", "count: 2.5", "attackers[0].count"),
        ("count: 10", "count: 2501", "5,000"),
        ("count: 20", "count: 501", "target: a count of 501 is past the limit of 500"),
        ("BS: 3+", "BS: 9+", "BS"),
        ("BS: 3+", "BS: 3+, WS: sharp", "attackers[0].WS"),
        ("T: 4", "T: 0", "line 5: target[0].T"),
        ("T: 4", "T: [4]", "target[0].T"),
        ("T: 4", "T: 4, T: 5", '"T" is written twice'),
        ("Sv: 3+", "Sv: 12+", "target[0].Sv"),
        ("S: 4", "S: -4", "attackers[0].weapon.S"),
        ("S: 4", "S: D", "weapon, S"),
        ("S: 4", "S: *", "S needs a value"),
        ("A: 2, ", "", "attackers[0].weapon.A"),
        ("D: 1", "D: 1, rules: [{a: b}]", "attackers[0].weapon.rules"),
        ("target:", "phase: lunch\ntarget:", "phase"),
        ("target:", "situation: {distance: nan}\ntarget:", "situation.distance"),
        ("target:", "situation: {cover: 9}\ntarget:", "situation.cover"),
        ("target:", "situation: {charged: maybe}\ntarget:", "situation.charged"),
        ("target:", "situation: {weather: wet}\ntarget:", "situation.weather"),
        (PLAIN, "", "needs ruleset, attackers and target"),
    ],
)
def test_a_mistake_is_refused_in_one_line_that_names_the_field(old, new, words):
    with pytest.raises(UnreadableInput) as refusal:
        read(PLAIN.replace(old, new)).plan()
    assert words in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_an_alias_bomb_is_refused():
    lines = [f"k{n}: &k{n} [{f'*k{n - 1}, ' * 9}]" for n in range(1, 12)]
    with pytest.raises(UnreadableInput, match="aliases expand"):
        read("\n".join(["k0: &k0 word", *lines]))


@given(
    st.sampled_from(["10", "3+", "A: 2", "-1", "D: 1", "T: 4", "W: 1"]),
    st.text("0123456789D+-x*[]{}:, .", max_size=5),
)
def test_any_value_gives_whole_chances_or_a_refusal(old, value):
    try:
        odds = solve(read(PLAIN.replace(old, old.rstrip("0123456789+-") + value, 1)).plan())
    except UnreadableInput:
        return
    assert sum(odds.slain) == pytest.approx(1)

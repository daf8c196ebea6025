"""Codex files as people save them, and what they are told about their mistakes."""

import re
from dataclasses import astuple
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.formats.codex import looks_like_codex, read_codex
from rules_engine.formats.codex.faults import Faults
from rules_engine.formats.codex.names import make_id
from rules_engine.formats.codex.source import load
from rules_engine.formats.codex.validation import validate
from tests.formats.codex.building import HEAD, Army, codex

ROOT = Path(__file__).parents[3]
EXAMPLE = (ROOT / "examples/codex.yaml").read_text(encoding="utf-8")
HERO = "Hero:\n  slot: HQ\n  stats: 4 4 4 4 1 4 1 8 3+\n"


def compiled(content):
    content = content.encode() if isinstance(content, str) else content
    return astuple(read_codex("mine.yaml", content)[1])


def refusal(text):
    with pytest.raises(UnreadableInput) as caught:
        compiled(text)
    return str(caught.value)


def weapon(ruleset, written):
    text = f"codex: X\nformat: 1\nruleset: {ruleset}\nweapons:\n  Gun: {written}"
    profile = read_codex("mine.yaml", text.encode())[1].shared[0].info[0]
    return profile.type_name, [c.value for c in profile.characteristics]


def indent_with(unit):
    return re.sub(r"(?m)^(  )+", lambda m: unit * (len(m[0]) // 2), EXAMPLE)


SAVED = {
    "bom": EXAMPLE.encode("utf-8-sig"),
    "utf-16": EXAMPLE.encode("utf-16"),
    "utf-16 without a mark": EXAMPLE.encode("utf-16-be"),
    "crlf": EXAMPLE.replace("\n", "\r\n").encode(),
    "cr": EXAMPLE.replace("\n", "\r").encode(),
    "tabs": indent_with("\t").encode(),
    "tabs for every eight spaces": EXAMPLE.replace("\n" + " " * 8, "\n\t").encode(),
    "hard spaces": indent_with("\u00a0 ").encode(),
    "curly inches in Windows-1252": EXAMPLE.replace('"', "”").encode("cp1252"),
    "curly quotes": EXAMPLE.replace("Harbour Militia", "“Harbour Militia”").encode(),
    "dashes": EXAMPLE.replace("4-9", "4–9").replace(" - S", " – S").encode(),
    "letter case": EXAMPLE.replace("slot: Troops", "Slot: troops").encode(),
    "code fence": f"```yaml\n{EXAMPLE}```\n".encode(),
    "document marks": f"---\n{EXAMPLE}---\n".encode(),
    "indented throughout": re.sub(r"(?m)^", "  ", EXAMPLE).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    assert looks_like_codex(SAVED[form])
    assert compiled(SAVED[form]) == compiled(EXAMPLE)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"format: 1\ncodex: [broken", True),
        (b'{"codex": "X"}', True),
        (b"name: CI\njobs:\n  codex: build", False),
        (b"# codex: no", False),
        (b"", False),
        (b"\xff\x00\x01", False),
    ],
)
def test_a_codex_is_told_by_its_top_level_key(content, expected):
    assert looks_like_codex(content) is expected


def test_values_that_yaml_would_misread_stay_as_written():
    pairs = '\n    stats:\n      Range: 24"\n      S: *\n      AP: -\n      Type: no'
    assert weapon("playtest6", pairs) == ("Weapon", ['24"', "*", "-", "no"])


@pytest.mark.parametrize(
    ("ruleset", "written", "kind", "values"),
    [
        ("ninth", '24" | Heavy D6 | 4 | -1 | 1', "Weapon", '24"|Heavy D6|4|-1|1|-'),
        (
            "eleventh",
            '24" 2 3+ 4 -1 1 Rapid Fire 1',
            "Ranged Weapons",
            '24"|2|3+|4|-1|1|Rapid Fire 1',
        ),
        ("eleventh", "Melee 3 3+ 4 0 1", "Melee Weapons", "Melee|3|3+|4|0|1|-"),
        (
            "heresy3",
            "24 | 2 | 4 | 5 | 1 | Heavy (RS) | Bolt",
            "Ranged Weapon",
            "24|2|4|5|1|Heavy (RS)|Bolt",
        ),
        ("heresy3", "Melee | I | A | +1 | 3 | 1", "Melee Weapon", "I|A|+1|3|1|-|-"),
    ],
)
def test_each_ruleset_has_its_own_weapon_columns(ruleset, written, kind, values):
    assert weapon(ruleset, written) == (kind, values.split("|"))


def test_a_type_of_two_words_is_not_misread_as_two_stats():
    with pytest.raises(UnreadableInput, match=r"Put \| between them"):
        weapon("ninth", '24" Heavy 1 4 -1 1')


@pytest.mark.parametrize(
    ("ruleset", "slot", "stats", "save"),
    [
        ("ninth", "HQ", '6" 3+ 3+ 4 4 5 4 9 2+', "Save"),
        ("eleventh", "Character", '6" 4 2+ 5 6+ 1', "Sv"),
        ("heresy3", "Command", "7 5 5 4 4 3 5 4 9 9 8 8 2+ 5+", "SAV"),
    ],
)
def test_a_unit_can_be_fielded_in_each_ruleset(ruleset, slot, stats, save):
    unit = f"units:\n  Hero:\n    slot: {slot}\n    points: 80\n    stats: {stats}"
    army = Army(f"codex: X\nformat: 1\nruleset: {ruleset}\n{unit}")
    hero = army.node(army.add("Hero"))
    assert (hero.role, hero.points, hero.profiles[0].get(save)) == (slot, 80, "2+")
    assert army.data.system.ruleset == ruleset


def test_codices_of_one_ruleset_share_a_game_system():
    first, second = (read_codex("a.yaml", text.encode()) for text in (EXAMPLE, codex(HERO)))
    assert astuple(first[0]) == astuple(second[0])
    assert first[1].header.id != second[1].header.id


def test_ids_keep_their_recipe():
    # printf 'a\nb c' | sha256sum
    assert make_id("A", " b  C") == "c5f8-9cb9-3b42-c46a"


def test_a_rule_takes_a_level_and_a_weapon_brings_the_rules_it_prints():
    army = Army(codex(HERO + "  gear: Torch\n  rules: [stealth (2), 4+ invulnerable save]"))
    hero = army.node(army.add("Hero"))
    assert [rule.name for rule in hero.rules] == ["Stealth (2)", "4+ invulnerable save"]
    assert "cover save" in hero.rules[0].description
    assert [rule.name for rule in hero.children[0].rules] == ["Melta"]


def test_anchors_and_merges_save_repetition():
    army = Army(codex(HERO.replace("Hero:", "Hero: &hero") + "Twin: {<<: *hero, points: 7}"))
    assert army.node(army.add("Twin")).points == 7


def test_a_dumped_codex_reads_back_the_same():
    faults = Faults("mine.yaml")
    document, _ = validate(load(EXAMPLE.encode(), faults), faults)
    dumped = yaml.safe_dump(document.model_dump(exclude_defaults=True), sort_keys=False)
    assert compiled(dumped) == compiled(EXAMPLE)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gear: [Riffle]", 'no gear called "Riffle". Did you mean "Rifle"?'),
        ("rules: [Stuborn]", 'Did you mean "Stubborn"?'),
        ("type: Jump Infantery", 'Did you mean "Jump Infantry"?'),
        ("pionts: 5", '"pionts" is not a key here. Did you mean "points"?'),
        ("options: [{add: {Flag: {requirs: Bike}}}]", 'Did you mean "requires"?'),
        ("points: lots", '"lots" is not a price'),
        ("options: [{add: {Flag: }}]", "is not a price"),
        ("slot: Troops", '"slot" is written twice; the first is on line 19'),
        ("unique: perhaps", "should be yes or no"),
        (f"gear: [{'Axe, ' * 201}]", "lists more than 200 things"),
        ("fills: 3", "0, 1 or 2 slots"),
        ("options: [{swap: Axe, for: Sword}]", "Hero has no Axe in its gear"),
        ("options: [{swap: Axe}]", "needs both swap"),
        ("options: [{who: 1 per 5, add: Flag}]", "Hero is a single model"),
        ("options: [{any_of: Specials, pick: 3}]", "asks for 3 choices and offers 2"),
        ("options: [{add: Flag, requires: Bik}]", 'Did you mean "Bike"?'),
        ("transports: [Hero]", "takes a transport itself"),
        ("models: {Man: {count: 9-4}}", "runs backwards"),
        ("models: {Man: {stats: 4 4 4}}", "Man has 3 stats and needs 9: WS, BS, S"),
        ("about: Beware: sharp", "put text that holds a colon in quotes"),
        ("gear: [Rifle\n  points: 5", "each [ and { is closed"),
        ('about: "Open\n  points: 5', "never closed"),
        ("about: *nobody", "names no &nobody"),
        ("about: a\x07b", "U+0007"),
    ],
)
def test_a_mistake_is_given_with_its_file_line_and_cause(line, cause):
    message = refusal(codex(f"{HERO}  {line}\n"))
    assert message.startswith("mine.yaml, line 21: ")
    assert cause in message


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("format: 1", "format: 2", "line 2: This Rollcall reads codex format 1"),
        ("format: 1\n", "", "Add the line format: 1"),
        ("playtest6", "playtest", 'line 3: "playtest" is not a ruleset. Did you mean "playtest6"?'),
        ("4 5 Rapid", "4 Rapid", 'line 5: Rifle has "Rapid" as its AP'),
        ("Sv: 2+", "Luck: 2+", 'line 14: No model has the stat "Luck"'),
        ("{Burner: 5", "{Burnr: 5", 'line 16: There is no gear called "Burnr"'),
        ("Flag: A flag.", "Axe: A flag.", 'line 11: "Axe" also names other gear'),
        ("slot: HQ", "slot: Elite", 'line 19: "Elite" is not a slot. Did you mean "Elites"?'),
    ],
)
def test_a_mistake_outside_the_units_is_placed_too(old, new, expected):
    assert expected in refusal(codex(HERO).replace(old, new))


def test_mistakes_of_different_kinds_are_given_together():
    text = codex(f"{HERO}  gear: Riffle\n  transports: Van\nVan:\n  slot: HQ\n  pionts: 1")
    assert re.findall(r"line (\d+)", refusal(text)) == ["21", "25"]


def test_an_alias_bomb_is_refused():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    with pytest.raises(LimitExceeded, match="aliases expand to more than 5 MB"):
        compiled(f"codex: &a0 X\n{levels}")


@pytest.mark.parametrize("depth", [101, 100_000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(LimitExceeded, match="line 1: this is nested more than 100 deep"):
        compiled("codex: " + "[" * depth + "]" * depth)


def test_a_file_past_five_megabytes_is_refused():
    with pytest.raises(LimitExceeded, match="larger than 5 MB"):
        compiled(HEAD + "#" * 5 * 1024 * 1024)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(EXAMPLE)),
    st.integers(0, 12),
    st.sampled_from(["", "\n", ": ", "- ", "[", "{}", "[[a]]", '"', "*", "&a ", "0", "? ", "\t"]),
)
def test_a_damaged_file_reads_or_is_refused_with_a_line(place, length, typed):
    try:
        outcome = compiled(EXAMPLE[:place] + typed + EXAMPLE[place + length :])
    except UnreadableInput as error:
        outcome = str(error)
    assert isinstance(outcome, tuple) or re.match(r"mine\.yaml, line \d+: ", outcome)


def test_the_example_in_the_docs_prices_as_the_docs_say():
    doc = (ROOT / "docs/codex-format.md").read_text(encoding="utf-8")
    army = Army(doc.split("```yaml\n")[1].split("```")[0])
    unit = army.add("Patrol")
    army.set(unit, "Constable", to=9)
    army.set(unit, "Constable with Burner", to=2)
    army.set(unit, "Sergeant", "Shock maul")
    army.set(unit, "Assault grenades for all")
    assert "12 + 5 + 9 × 6 + 2 × 5 + 10 × 1 = 91 points" in doc
    assert (army.points, army.problems()) == (91, [])

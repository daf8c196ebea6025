"""The solver against the roller and icepool, and plans for real data."""

import random
from pathlib import Path

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine import rulesets
from rules_engine.catalogue.model import Characteristic, Profile
from rules_engine.combat.roller import RandomDice, play
from rules_engine.combat.sides import Ability, Models, Side, Situation, Weapon
from rules_engine.combat.solver import solve
from rules_engine.errors import UnreadableInput
from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster
from rules_engine.roster.units import units_of
from rules_engine.rulesets.playtest6.combat import COMBAT, read_squad
from tests.roster.units.sweep import equipped, root_entries
from tests.rulesets.playtest6.combat.making import models, odds, plan, side, vehicle

STARTERS = Path(rulesets.__file__).parents[1] / "starters" / "playtest6"
stat = st.integers(1, 10)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(1, 6), stat, stat, stat, st.integers(1, 3), st.integers(2, 6), st.integers(1, 6))
def test_the_solver_agrees_with_icepool(count, skill, strength, toughness, wounds, save, ap):
    d6, gap = icepool.d6, strength - toughness
    wounded = d6 >= (7 if gap < -3 else min(6, max(2, 4 - gap)))
    unsaved = (d6 >= min(6, max(2, 7 - skill))) & wounded & (d6 < (save if ap > save else 7))
    to_slay = -(-wounds // max(1, gap - 2))
    slain = (count @ unsaved.if_else(1, 0)).map(lambda n: min(3, n // to_slay))
    gun = models(count, f"24 {strength} {ap} Assault 1", BS=skill)
    found = odds(gun, models(3, T=toughness, W=wounds, Sv=f"{save}+")).slain
    assert found == pytest.approx([float(slain.probability(n)) for n in range(4)])


MIXED = side(models(3, Sv="4+", W=2), models(1, "Power weapon", Sv="3+", Inv="5+", Ld=9))
GUNS = side(
    models(5, "24 5 4 Assault 2, Rending, Pinning"), models(1, "24 8 2 Heavy 1, Blast", Ld=9)
)


@pytest.mark.parametrize(
    "made",
    [
        plan(GUNS, MIXED, morale=True, covering_fire=True, night=True),
        plan(GUNS, vehicle(count=2), stunned=True),
        plan(side(models(3, Sv="4+"), models(1, "Power fist")), MIXED, "round", morale=True),
    ],
)
def test_the_rollers_frequencies_agree_with_the_solver(made):
    result, dice = solve(made), RandomDice(random.Random(1))
    slain = [made.target.slain(play(made, dice).state) for _ in range(600)]
    assert sum(result.slain) == pytest.approx(1)
    frequencies = [slain.count(n) / 600 for n in range(len(result.slain))]
    assert frequencies == pytest.approx(result.slain, abs=0.07)


def test_a_bare_file_needs_only_the_stats_that_its_attack_uses():
    blade = Weapon("Blade", {"A": "2", "S": "4"}, melee=True)
    attackers = Side("A", (Models("A", 5, {"WS": "4"}, (blade,)),))
    target = Side("B", (Models("B", 10, {"WS": "3", "T": "3", "Sv": "5+"}),))
    made = COMBAT.plan(attackers, target, Situation("melee"))
    assert (solve(made).mean_slain, made.questions) == (pytest.approx(80 / 27), ())


@pytest.mark.parametrize("stats", [{"T": "tough"}, {"T": 40}, {"WS": "3+"}, {"Sv": "9+"}])
def test_nonsense_names_its_owner_and_field(stats):
    with pytest.raises(UnreadableInput, match=f"Trooper: {next(iter(stats))}:"):
        plan("24 4 - Assault 1", models(**stats))


def test_a_special_value_is_asked_for():
    [question] = plan("Zap: 24 * 2 Heavy 1").questions
    result = odds("Zap: 24 * 2 Heavy 1", answers={question.key: "6"})
    assert result.mean_lost == pytest.approx(5 / 9)


def test_unknown_rules_are_listed_and_harmless_ones_are_not():
    made = plan("24 4 - Assault 1, Soul Blaze", models(rules="Deep Strike, Bulky, Grudge"))
    assert made.not_applied == ("Soul Blaze", "Grudge")


@pytest.mark.parametrize(
    ("text", "save"),
    [
        ("It confers a 4+ invulnerable save.", 4),
        ('Friends within 6" have a 5+ invulnerable save.', 0),
    ],
)
def test_prose_gives_an_invulnerable_save_only_outright(text, save):
    squad = read_squad(Side("", (Models("", 1, {"T": "4"}, rules=(Ability("Charm", text),)),)))
    assert (squad.groups[0].saves.invulnerable, bool(squad.not_applied)) == (save, not save)


def test_seventh_edition_terms_become_playtest_rules():
    [group] = read_squad(side(models(1, "- x2 2 Melee, Specialist Weapon, Unwieldy, Shred"))).groups
    assert set(group.arms[0].modes[0].rules) == {"Coarse", "Always Strike Last", "Deep Cuts"}


def test_a_buildings_one_armour_value_is_read():
    cells = (Characteristic("Armour Value", "14", ""), Characteristic("HP", "4", ""))
    assert COMBAT.reading(Profile("", "Bunker", "", "Building", cells)) == "read"


def check_plans(sides, number):
    chance = random.Random(6)
    for attacker in chance.sample(sides, min(number, len(sides))):
        for phase in ("shooting", "melee"):
            made = COMBAT.plan(attacker, chance.choice(sides), Situation(phase, charged=True))
            assert sum(solve(made).slain) == pytest.approx(1)


def test_every_rule_of_the_starter_armies_is_applied():
    data = read_game_data((path.name, path.read_bytes()) for path in STARTERS.glob("*.yaml"))
    read = [read_roster(p.name, p.read_bytes(), data) for p in sorted(STARTERS.glob("armies/*"))]
    sides = [COMBAT.side(u) for each in read for u in rulesets.check(each.roster, each.data).units]
    assert {name for each in sides for name in read_squad(each).not_applied} == set()
    assert COMBAT.options_of(read[0].roster) == {"melta_adds": ""}
    check_plans(sides, 30)


@pytest.mark.parametrize("name", ["wh40k-5e", "wh40k-7e"])
def test_community_data_is_read_and_planned(shared, name):
    path = shared / "data" / "systems" / f"{name}.zip"
    [data] = read_game_data([(path.name, path.read_bytes())])
    entries = random.Random(6).sample(root_entries(data), 40)
    tops = [equipped(data, *entry, seed=1, clicks=2) for entry in entries]
    readings = [COMBAT.reading(p) for top in tops for node in top.walk() for p in node.profiles]
    assert readings.count("unread") <= 0.02 * (readings.count("read") + readings.count("special"))
    check_plans([COMBAT.side(unit) for top in tops for unit in units_of(top)], 30)

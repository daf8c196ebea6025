"""Choices of weapon and victim, challenges, effects, and input that is refused."""

import random

import pytest

from rules_engine.combat.roller import RandomDice, ScriptedDice, play
from rules_engine.combat.sides import Ability, Effect, Models
from rules_engine.combat.solver import solve
from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.rulesets.heresy3.combat import explosion, misfires, warp_rupture
from rules_engine.rulesets.heresy3.combat.gambits import GAMBITS
from tests.rulesets.heresy3.fighting import models, odds, plan, side, weapon

GUN = weapon("A=1 S=4")
CROWD = models(20, "WS=4 T=4")
LEAD = "Attackers' lead in Combat Resolution Points"


def guns(*rules):
    return [weapon(f"A={n + 1} S=4; {rule}", f"Gun {n}") for n, rule in enumerate(rules)]


@pytest.mark.parametrize(
    ("line", "carried", "shots"),
    [
        ("BS=4", guns("", "", ""), 3),
        ("BS=4; Firing Protocols (2)", guns("", "", ""), 5),
        ("BS=4 type=Walker", guns("", "", ""), 6),
        ("BS=4", guns("Pistol", "Pistol"), 3),
        ("BS=4 AV=12", [weapon(f"A={n} S=4", f"Mode {n}", item="Gun") for n in (1, 2)], 2),
        ("BS=4", [weapon(f"A={n} S=4; Combi", f"Mode {n}", item="Gun") for n in (1, 2)], 3),
        ("BS=4", [GUN, weapon("A=9 S=4; Assault", "Frag grenades")], 1),
    ],
)
def test_a_model_fires_the_best_weapons_that_it_may(line, carried, shots):
    assert odds(models(1, line, *carried), CROWD).mean_lost == pytest.approx(shots / 3)


def test_one_frag_grenade_replaces_a_whole_volley():
    throwers = models(5, "BS=4", weapon("A=1 S=4; Assault", "Frag grenades"))
    assert odds(throwers, CROWD, attack="volley").mean_lost == pytest.approx(1 / 6)


def test_the_majority_sets_toughness_and_the_first_listed_saves():
    target = side(models(1, "T=8 Sv=4+"), models(2, "T=4"))
    assert odds(models(1, "BS=4", GUN), target).mean_lost == pytest.approx(1 / 6)


@pytest.mark.parametrize(("kind", "slain"), [("Sergeant", 1 / 3), ("Command", 0)])
def test_a_hurt_model_takes_the_wound_unless_it_commands(kind, slain):
    target = side(models(3, "T=4 W=2"), models(1, f"T=4 W=2 type={kind}", hurt=(1,)))
    assert odds(models(1, "BS=4", GUN), target).mean_slain == pytest.approx(slain)


def test_precision_picks_out_the_leader():
    target = side(models(3, "T=4 W=2"), models(1, "T=4 type=Sergeant"))
    sniper = models(1, "BS=4", weapon("A=1 S=4; Precision(5+)"))
    assert odds(sniper, target).mean_slain == pytest.approx(1 / 6)
    assert odds(sniper, target, snap="on").mean_slain == 0


def test_a_sergeant_lends_leadership():
    target = side(models(3, "T=4 Ld=2 CL=2"), models(1, "T=4 Ld=7 CL=7 type=Sergeant"))
    routed = odds(models(1, "BS=4", GUN), target, morale="on").marks["Routed"]
    assert routed == pytest.approx(1 / 3 * 15 / 36)


def test_a_medic_treats_each_model_once():
    target = side(models(1, "T=4 W=9"), models(1, "T=4; Medic (4+)"))
    assert odds(models(2, "BS=10", GUN), target, medic="on").mean_lost == pytest.approx(3.5)


def duellist(line="", arm="A=A S=S", rules=""):
    stats = f"WS=4 S=4 T=4 W=1 I=4 A=1 type=Command {line}; {rules}"
    return models(1, stats, weapon(arm, melee=True))


def duel(ours, theirs, **stated):
    return odds(ours, theirs, phase="challenge", **stated)


def test_the_winner_of_focus_strikes_first_with_one_more_attack():
    result = duel(duellist(), duellist())
    kill = 1 / 2 * 7 / 16 + 1 / 2 * 9 / 16 * 1 / 4
    assert (result.mean_slain, result.figures["Attackers slain"]) == pytest.approx((kill, kill))


SPARRING = duellist("S=0 W=30")
"""Cannot wound, so the Wounds that it loses tell how the other fought."""


@pytest.mark.parametrize(
    ("ours", "gambit", "advantage"),
    [
        (duellist("I=5"), "", 21 / 31),
        (duellist(arm="A=A S=S; Duellist’s Edge (1)"), "", 21 / 31),
        (duellist("type=Command,Light"), "", 21 / 31),
        (duellist("type=Command,Heavy"), "", 10 / 31),
        (duellist(), "seize", 125 / 180),
        (duellist(), "grandstand", 55 / 180),
        (side(models(1, "type=Infantry"), duellist()), "", 26 / 32),
    ],
)
def test_the_focus_roll(ours, gambit, advantage):
    assert duel(ours, SPARRING, gambit=gambit).mean_lost == pytest.approx((1 + advantage) / 4)


@pytest.mark.parametrize(
    ("gambit", "rounds", "lost"),
    [
        ("", 1, 4 * 1 / 4 * 2),
        ("", 2, 4),
        ("flurry", 1, 6 * 1 / 4),
        ("guard", 1, 2 / 3 * 1 / 2 * 2),
        ("taunt", 1, 2 * 1 / 3 * 1 / 2 * 2),
        ("withdraw", 3, 1 / 4 * 2),
        ("finishing", 1, 4 * 1 / 2 * 2 / 3 * 3),
    ],
)
def test_a_gambit_changes_the_blows(gambit, rounds, lost):
    result = duel(duellist("I=20 A=3", "A=A S=S D=2"), SPARRING, gambit=gambit, rounds=rounds)
    assert result.mean_lost == pytest.approx(lost)


def test_testing_the_foe_wins_the_next_advantage():
    result = duel(duellist(), duellist("S=0 W=30 I=20"), gambit="test", rounds=2)
    assert result.mean_lost == pytest.approx(3 / 4)


def test_guard_up_adds_each_miss_to_the_next_focus():
    guarded = plan(duellist(), SPARRING, phase="challenge", gambit="guard", rounds=2)
    rolled = play(guarded, ScriptedDice([1, 6, 1, 1, 1, 6, 1, 1, 1, 1]))
    assert [h.need for h in rolled.handfuls if h.step == "Challenger's Focus"] == ["D6+4", "D6+6"]


def test_a_feint_forbids_the_other_gambit():
    result = duel(duellist("I=20"), SPARRING, gambit="feint", target_gambit="guard")
    assert result.mean_lost == pytest.approx(2 / 4)


def test_glory():
    killer = duellist("I=20 WS=8", "A=1 S=9 D=3")
    kill = 1 - (1 - 25 / 36) ** 2
    assert duel(killer, duellist("S=0 W=3")).figures[LEAD] == pytest.approx(4 * kill)
    assert duel(killer, SPARRING).figures[LEAD] == pytest.approx(2 * 25 / 36 * 3)
    assert duel(killer, SPARRING, gambit="withdraw").marks == pytest.approx({"Drawn": 1})
    taunting = duel(killer, duellist("S=0 W=3"), gambit="taunt").figures[LEAD]
    assert taunting == pytest.approx(5 * (1 - (1 - 5 / 12) ** 2))


@pytest.mark.parametrize("gambit", GAMBITS)
def test_a_challenge_can_be_solved_and_rolled(gambit):
    pair = duellist("W=3 A=3"), duellist("W=3 A=3")
    challenge = plan(*pair, phase="challenge", gambit="guard", target_gambit=gambit, rounds=2)
    result = solve(challenge)
    assert sum(result.slain) == pytest.approx(1)
    assert play(challenge, RandomDice(random.Random(1))).state in result.states


def test_the_rank_and_file_cannot_duel():
    result = plan(duellist(), models(5, "type=Infantry WS=4 T=4"), phase="challenge")
    assert (result.stages, "may duel" in result.notes[0]) == ((), True)


@pytest.mark.parametrize(
    ("kind", "value", "defending", "lost"),
    [
        ("hit", "1", False, 5 / 12),
        ("+BS", "-1", False, 1 / 4),
        ("wound", "1", False, 4 / 9),
        ("attacks", "2", False, 1),
        ("reroll_hits", "failures", False, 4 / 9),
        ("reroll_wounds", "ones", False, 7 / 18),
        ("rule", "Poisoned (2+)", False, 5 / 9),
        ("invulnerable", "4", True, 1 / 6),
        ("ignore", "5", True, 2 / 9),
        ("+T", "1", True, 2 / 9),
    ],
)
def test_an_effect_stands_for_an_unknown_rule(kind, value, defending, lost):
    groups = [models(1, "BS=4; Oddity", GUN), CROWD]
    assert plan(*groups).not_applied == ("Oddity",)
    groups[defending] = side(groups[defending], effects=(Effect(kind, value, source="Oddity"),))
    result = odds(*groups)
    assert (result.mean_lost, result.plan.not_applied) == (pytest.approx(lost), ())


@pytest.mark.parametrize(
    ("text", "lost"),
    [("It has a 4+ invulnerable save.", 1 / 6), ("A 4+ invulnerable save against fire.", 1 / 3)],
)
def test_prose_grants_only_a_plain_invulnerable_save(text, lost):
    target = Models("Foe", 1, {"T": "4"}, rules=(Ability("Ward", text),))
    assert odds(models(1, "BS=4", GUN), target).mean_lost == pytest.approx(lost)


def test_a_printed_star_is_asked_for():
    gunner = models(1, "BS=4", weapon("A=* S=4"))
    assert [question.key for question in plan(gunner, CROWD).questions] == ["Weapon: A"]
    assert odds(gunner, CROWD, answers={"Weapon: A": "3"}).mean_lost == pytest.approx(1)


@pytest.mark.parametrize(
    ("model", "gun", "field"),
    [("BS=3+", "A=1 S=4", "BS"), ("BS=4", "A=1 S=4 AP=-1", "AP"), ("BS=4", "A=lots S=4", "A")],
)
def test_nonsense_names_its_field(model, gun, field):
    with pytest.raises(UnreadableInput, match=f": {field}: "):
        plan(models(1, model, weapon(gun)), CROWD)


@pytest.mark.parametrize("phase", ["shooting", "melee"])
def test_too_many_dice_are_refused(phase):
    with pytest.raises(LimitExceeded):
        plan(
            models(501, "BS=4 WS=4", weapon("A=10 S=4", melee=phase == "melee")), CROWD, phase=phase
        )


def test_what_an_attack_sets_off():
    tank = side(models(1, "Front=14 Side=14 Rear=10 HP=5"))
    assert solve(misfires(tank, weapon("A=1 S=7; Overload (1)"), 1)).mean_lost == pytest.approx(0.5)
    assert solve(explosion(side(CROWD), 6)).mean_lost == pytest.approx(5)
    psykers = side(models(9, "T=4 Sv=2+ Inv=5+; Feel No Pain (2+)"))
    assert solve(warp_rupture(psykers, 10)).mean_lost == pytest.approx(2)

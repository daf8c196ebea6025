"""A game of 9th edition. Unless a test says otherwise, attacks need 3+, 4+ and a save of 4+."""

import pytest

from rules_engine.battle import state as keys
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.combat.sides import Ability
from tests.rulesets.turns.playing import ADA, BO, Game, gun, models, unit

RIFLE = gun(type="Rapid Fire 1")
REDS = unit("Reds", models(1, "Infantry", RIFLE))
BLUES = unit("Blues", models(5))
SEER = unit("Seer", models(1, "Psyker", W=3), casts=2, denies=1, powers=[["Hex", 6, "A curse."]])
WITCH = unit("Witch", models(1, "Psyker", W=3))
BANG = Ability("Explodes", '6\n3"\n1')
CART = unit("Cart", models(1, "Vehicle", rules=[BANG]), hold="10 Infantry models")


def game(ours=(REDS,), theirs=(BLUES,), cp=(0, 0), **more):
    played = Game("ninth", ours, theirs, **more)
    if more.get("ready", True):
        played.set_cp(*cp)
    return played


def formed(ours, cp=0, **answers):
    played = game(ours, ready=False, facts={"cp": cp})
    played.answer(**answers)
    played.until("Movement")
    return played


def harm(played, target, wounds):
    played.act(BO, "harm", BO)
    played.answer(target=target, wounds=str(wounds))


def hold(played, taken):
    while played.game.phase != "Final scores":
        if played.prompt and played.prompt.key == "objectives":
            played.answer(**taken.get((played.game.round, played.game.active), {}))
        else:
            played.step_on()
    return [played.game.victory_points(player) for player in (ADA, BO)]


def test_a_scripted_game_reaches_the_score_worked_out_by_hand():
    """Ada: 15 a round from round 2, capped at 45, and a secondary of 7: 52. Bo: 5 in rounds 2, 3
    and 4, and 10 in round 5 for holding two, which is no more than Ada: 25."""
    played = game()
    played.until("Shooting")
    played.do("shoot", "Reds", "Blues")
    played.answer(distance="12", dice=[3, 3, 4, 4, 1, 1, 5])
    hold(played, {(2, ADA): {"objective3": "0"}, (5, BO): {"objective4": "1"}})
    played.act(ADA, "score", ADA)
    played.answer(kind="First secondary", points=7)
    played.act(ADA, "finish")
    assert [played.game.victory_points(player) for player in (ADA, BO)] == [52, 25]
    assert (played.game.get(keys.WINNERS), played.game.alive("Blues")) == ((ADA,), 3)


def test_domination_asks_for_two_and_three():
    assert hold(game(mission="domination"), {(5, ADA): {"objective3": "0"}}) == [10, 0]


def test_the_last_packs_give_four_points_and_the_second_player_scores_last():
    played = game(facts={"late": True})
    played.until("Movement", BO, 5)
    assert [played.game.victory_points(player) for player in (ADA, BO)] == [16, 12]
    assert hold(played, {}) == [16, 16]


@pytest.mark.parametrize(
    ("facts", "points"),
    [({"cp": 6}, (7, 6)), ({"cp": 6, "late": True}, (7, 7)), ({"forged": False}, (0, 0))],
)
def test_who_gains_a_command_point(facts, points):
    played = Game("ninth", [REDS], [BLUES], facts=facts)
    assert (played.cp(ADA), played.cp(BO)) == points


def test_the_winner_of_the_roll_off_may_go_second():
    played = game(ready=False)
    played.until_asked("first")
    played.answer(first="1")
    assert (played.game.round, played.game.active) == (1, BO)


@pytest.mark.parametrize(("ours", "theirs", "holder"), [(0, 0, BO), (1, 0, ADA), (1, 1, BO)])
def test_objective_secured_outranks_numbers_unless_both_have_it(ours, theirs, holder):
    played = game([unit("Reds", secures=ours)], [unit("Blues", models(5), secures=theirs)])
    played.act(ADA, "objectives", ADA)
    played.answer(objective3="01")
    played.answer(units=["Reds", "Blues"])
    played.answer()
    assert "3" in played.engine.rules.player_notes(played.game, holder)[0]


def test_strategic_reserves_cost_by_power_but_a_units_own_way_in_is_free():
    others = [unit(f"Line {number}") for number in range(3)]
    ours = [unit("Late", power=12), unit("Drop", power=9, arrives=True), *others]
    assert formed(ours, 5, reserve=["Late", "Drop"]).cp(ADA) == 5 - 2 + 1
    with pytest.raises(RefusedCommand, match="At most 2 units"):
        formed(ours, 5, reserve=["Late", "Drop", "Line 0"])
    with pytest.raises(RefusedCommand, match="cost 2 CP"):
        formed(ours, 1, reserve=["Late"])


def test_reinforcements_come_after_the_moves_and_count_as_moving():
    late = unit("Late", models(1, "Infantry", gun(type="Heavy 1")), points=50)
    played = formed([REDS, late], 1, reserve=["Late"])
    played.until("Movement", ADA, 2)
    assert "once the moves are over" in played.refusal("arrive", "Late")
    played.do("reinforce")
    played.do("arrive", "Late")
    assert 'over 9" from enemies and outside their zone' in played.prompt.text
    played.until("Shooting")
    played.do("shoot", "Late", "Blues")
    played.answer(dice=[1])
    assert played.needs("Hit") == ["4+"]


def test_a_transport_that_must_unload_does_so_as_it_arrives():
    pod = unit("Pod", models(1, "Vehicle"), hold="10 models", arrives=True, unloads=True)
    others = [unit(f"Line {number}") for number in range(3)]
    played = formed([REDS, pod, *others], reserve=["Pod"], Pod=["Reds"])
    played.until("Movement", ADA, 2)
    played.do("reinforce")
    played.do("arrive", "Pod")
    played.until("Shooting")
    assert played.place("Reds") == "table"


def test_a_unit_leaves_a_transport_only_before_it_moves_and_does_not_get_back_in():
    played = formed([REDS, unit("Rest"), CART], Cart=["Reds", "Rest"])
    played.do("disembark", "Reds")
    played.answer()
    assert played.refusal("move", "Reds") == ""
    assert played.refusal("embark", "Reds", "Cart") == "It disembarked this phase."
    played.do("move", "Cart")
    assert played.refusal("disembark", "Rest") == "Cart has moved."


@pytest.mark.parametrize(("emergency", "left"), [(False, 2), (True, 1)])
def test_a_transport_explodes_and_then_its_passengers_roll_to_get_out(emergency, left):
    played = formed([unit("Reds", models(3)), CART], Cart=["Reds"])
    played.dice.left += [6]
    harm(played, "Cart", 1)
    assert played.choices("near") == ["Blues"]
    played.answer(near=["Blues"])
    played.answer(use=emergency)
    played.answer(dice=[1, 2, 3])
    assert (played.game.alive("Blues"), played.game.alive("Reds")) == (4, left)


def test_cut_them_down_is_offered_as_an_enemy_falls_back():
    played = game([unit("Reds", models(3, "Infantry", RIFLE)), SEER], cp=(0, 1))
    played.engage("Reds", "Blues")
    played.do("fall back", "Reds")
    assert played.prompt.player == BO
    played.answer(use=True)
    played.answer(near=3, dice=[6, 5, 6])
    assert (played.game.alive("Reds"), played.cp(BO)) == (1, 0)
    played.until("Psychic")
    assert played.refusal("smite", "Seer", "Blues") == ""


def test_a_desperate_breakout_loses_its_ones_and_the_trapped_and_does_no_more():
    played = game([unit("Reds", models(3, "Titanic", RIFLE)), unit("More", models(1, "", RIFLE))])
    played.engage("Reds", "Blues")
    assert played.refusal("breakout", "Reds") is None
    played.set_cp(2, 0)
    played.do("breakout", "Reds", dice=[1, 2, 6])
    played.answer(trapped=1)
    played.until("Shooting")
    assert played.game.alive("Reds") == 1
    assert "Breakout" in played.refusal("shoot", "Reds", "")


def test_each_smite_is_harder_and_an_eleven_deals_a_d6():
    played = game([SEER, WITCH])
    played.until("Psychic")
    played.do("smite", "Seer", "Blues")
    played.answer(dice=[5, 6, 4])
    assert (played.game.alive("Blues"), played.refusal("smite", "Seer", "")) == (
        1,
        "It has tried Smite this phase.",
    )
    played.do("smite", "Witch", "Blues")
    played.answer(dice=[2, 3])
    assert played.log[-1] == "Smite fails."


@pytest.mark.parametrize(("dice", "outcome"), [([4, 3], "is manifested"), ([4, 4], "fails")])
def test_the_defender_sees_the_test_and_must_beat_it_once(dice, outcome):
    played = game([SEER], [WITCH])
    played.until("Psychic")
    played.do("power", "Seer", 0)
    played.answer(dice=[3, 4])
    assert played.prompt.player == BO
    played.answer(dice=dice)
    assert f"Hex {outcome}." in played.log
    assert "tried it" in played.refusal("power", "Seer", 0)
    played.do("smite", "Seer", "Witch")
    assert played.field("deniers") is None


def test_perils_that_kill_the_psyker_stop_the_power_and_harm_those_near():
    played = game([WITCH, unit("Reds", models(3))])
    played.until("Psychic")
    played.do("smite", "Witch", "Blues")
    played.answer(dice=[6, 6, 3])
    played.answer(near=["Reds"], dice=[2])
    assert [played.game.alive(name) for name in ("Witch", "Reds", "Blues")] == [0, 1, 5]


def test_look_out_sir_is_asked_only_of_a_character_with_a_screen():
    lord = unit("Lord", models(1, "Character", W=5))
    played = game(theirs=[lord, BLUES])
    played.until("Shooting")
    played.do("shoot", "Reds", "Lord")
    played.answer(look_out_sir=True)
    assert "Look Out, Sir" in played.log[-1]
    played.set("Blues", wounds=(1, 1, 0, 0, 0))
    played.do("shoot", "Reds", "Lord")
    assert played.field("look_out_sir") is None


def test_an_engaged_unit_fires_pistols_at_its_foe_and_others_hold_their_fire():
    duellist = unit("Duellist", models(1, "Infantry", gun("Sidearm", type="Pistol 1")))
    played = game([REDS, duellist], [BLUES, unit("Far")])
    played.engage("Duellist", "Blues")
    played.until("Shooting")
    assert played.refusal("shoot", "Duellist", "Blues") == ""
    assert played.refusal("shoot", "Duellist", "Far")
    assert played.refusal("shoot", "Reds", "Blues")


def test_an_overheating_weapon_destroys_its_own_bearer():
    gunner = models(1, "Infantry", gun("Plasma", "Overheats", type="Assault 1"), name="Gunner")
    played = game([unit("Reds", models(2), gunner)])
    played.until("Shooting")
    played.do("shoot", "Reds", "Blues")
    played.answer(dice=[1])
    assert played.game.wounds("Reds") == (1, 1, 0)


@pytest.mark.parametrize(
    ("dice", "difficult", "reached"),
    [([3, 3], False, True), ([2, 3], False, False), ([3, 4], True, False)],
)
def test_a_charge_needs_an_inch_less_than_the_gap(dice, difficult, reached):
    played = game([REDS, unit("Spare")])
    played.until("Charge")
    played.do("charge", "Reds", "Blues")
    played.answer(gap="7", difficult=difficult, dice=dice)
    assert bool(played.prompt) == reached


def test_a_charge_at_two_units_must_reach_the_farther():
    played = game(theirs=[BLUES, unit("Far")])
    played.until("Charge")
    played.do("charge", "Reds", "Blues")
    played.answer(gap="3", also=["Far"])
    played.answer(Far="10", dice=[4, 4])
    assert played.log[-1] == "Reds makes no charge move."


@pytest.mark.parametrize(("defensible", "need"), [(False, "6+"), (True, "5+")])
def test_overwatch_comes_before_the_charge_roll(defensible, need):
    played = game(theirs=[unit("Blues", models(1, "Infantry", gun(type="Assault 1")))], cp=(0, 1))
    played.until("Charge")
    played.do("charge", "Reds", "Blues")
    played.answer(defensible=defensible)
    played.answer(unit="Blues")
    played.answer(dice=[6, 4, 1])
    assert (played.needs("Hit"), played.game.alive("Reds"), played.cp(BO)) == ([need], 0, 0)


def miss(played, name, target):
    played.do("fight", name, target)
    played.answer(dice=[1])


def charged(cp=(0, 0)):
    """A1 charges B1, A2 and B2 are fighting already, and Hero intervenes against A1."""
    theirs = [unit("B1"), unit("B2"), unit("Hero", models(1, "Character"))]
    played = game([unit("A1"), unit("A2")], theirs, cp)
    played.engage("A2", "B2")
    played.until("Charge")
    played.do("charge", "A1", "B1")
    played.answer(dice=[6, 6])
    played.until_asked("heroes")
    played.answer(near=["Hero"])
    played.answer()
    return played


def test_chargers_fight_first_and_then_the_other_player_begins():
    played = charged()
    assert played.refusal("fight", "A1", "Hero") == ""
    order = (("A1", "B1"), ("Hero", "A1"), ("A2", "B2"), ("B1", "A1"), ("B2", "A2"))
    for name, target in order:
        assert played.refusal("end phase")
        miss(played, name, target)
    assert played.refusal("end phase") == ""


def test_a_charger_does_not_strike_what_it_only_piled_into():
    played = charged()
    played.do("close in", "A1", "Pile in")
    played.answer(foes=["B1", "B2"])
    assert "declared" in played.refusal("fight", "A1", "B2")


def test_fighting_last_cancels_a_charge():
    played = charged()
    played.set("A1", conditions=("Fights last",))
    assert played.refusal("fight", "B1", "A1") == ""


def test_a_counter_offensive_goes_next():
    played = charged(cp=(0, 2))
    played.set("A2", conditions=("Fights first",))
    miss(played, "A1", "B1")
    played.do("counter", "B2", "Counter-offensive", 2)
    assert played.refusal("fight", "B2", "A2") == ""


def test_a_failed_morale_test_loses_one_model_and_then_attrition():
    """Six lost and a 2 beat Ld 7. The three left are under half, so a 1 or 2 flees."""
    played = game(theirs=[unit("Blues", models(10))])
    harm(played, "Blues", 6)
    played.dice.left += [2, 2, 3, 6]
    played.until("Movement", BO)
    assert played.game.alive("Blues") == 2


def test_insane_bravery_spares_a_unit_its_test():
    played = game(theirs=[unit("Blues", models(10))], cp=(0, 2))
    harm(played, "Blues", 6)
    played.until_asked("Insane Bravery")
    played.answer(unit="Blues")
    assert (played.game.alive("Blues"), played.game.active, played.cp(BO)) == (4, BO, 1)

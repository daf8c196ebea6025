"""A game of 11th edition. Unless a test says otherwise, attacks need 3+, 4+ and a save of 4+."""

import pytest

from rules_engine.battle import state as keys
from rules_engine.battle.commands import EndOnTime
from rules_engine.battle.prompts import RefusedCommand
from tests.rulesets.turns.playing import ADA, BO, Game, gun, models, unit

SHOCKED = "Battle-shocked"
KILL = [3, 4, 1]
REDS = unit("Reds", models(1, "Infantry", gun()))
BLUES = unit("Blues", models(5))
WAGON = unit("Wagon", models(1, "Vehicle Transport", W=3), hold="Carries 6 Infantry models.")


def game(ours=(REDS,), theirs=(BLUES,), cp=(0, 0), **more):
    played = Game("eleventh", ours, theirs, **more)
    if more.get("ready", True):
        played.set_cp(*cp)
    return played


def formed(ours, theirs=(BLUES,), **answers):
    played = game(ours, theirs, ready=False)
    played.answer(**answers)
    played.until("Movement")
    played.set_cp(0, 0)
    return played


def charge(played, name, target, dice=(4, 4)):
    played.until("Charge")
    played.do("charge", name, target)
    played.answer(gap="7", dice=list(dice))


def test_a_scripted_game_reaches_the_score_worked_out_by_hand():
    """Ada: 2 + 2 for more; 3x2+2 in rounds 2 and 3; 3x3+2x2 in round 4, which makes 33; so round
    5 adds 12, to the cap of 45; and 10 for painting. Bo: 3 for his home in rounds 2, 3 and 4."""
    played = game()
    played.until("Shooting")
    played.do("shoot", "Reds", "Blues")
    played.answer(dice=KILL)
    taken = {(1, ADA): {"objective3": "0"}, (4, ADA): {"objective4": "0"}}
    taken[5, ADA] = {"objective2": "0", "objective5": "0"}
    while played.game.phase != "Final scores":
        if played.prompt and played.prompt.key == "objectives":
            played.answer(**taken.get((played.game.round, played.game.active), {}))
        else:
            played.step_on()
    played.act(ADA, "score", ADA)
    played.answer(kind="Painted army", points=10)
    played.act(BO, "finish")
    assert [played.game.victory_points(player) for player in (ADA, BO)] == [55, 9]
    assert (played.game.get(keys.WINNERS), played.game.alive("Blues")) == ((ADA,), 4)


def test_primary_points_stop_at_fifteen_a_round():
    played = game()
    played.until("Movement", BO)
    played.until_asked("objectives")
    played.answer(**{f"objective{number}": "0" for number in range(1, 6)})
    played.until("Movement", ADA, 2)
    assert played.game.victory_points(ADA) == 15


def test_time_called_in_the_last_round_still_scores_that_turn():
    played = game()
    played.until("Movement", ADA, 5)
    played.send(EndOnTime(BO))
    played.answer()
    assert (played.game.over, played.game.victory_points(ADA)) == (True, 4 * 3)


def test_both_players_gain_a_command_point_in_every_command_phase():
    played = Game("eleventh", [REDS], [BLUES])
    played.until("Movement", BO)
    assert (played.cp(ADA), played.cp(BO)) == (2, 2)


def test_a_contested_objective_goes_by_objective_control():
    played = game([unit("Reds", models(2, OC=2))])
    played.until_asked("objectives")
    played.answer(objective3="01")
    played.answer(units=["Reds", "Blues"])
    played.answer(Blues=3)
    assert "Objective 3: 4 against 3." in played.log
    assert played.game.victory_points(ADA) == 2


def test_a_battle_shocked_unit_holds_no_objective():
    played = game()
    played.set("Blues", conditions=(SHOCKED,))
    played.until_asked("objectives")
    assert played.choices("objective2") == ["", "0"]


def test_a_secured_objective_stays_held_when_it_is_left():
    played = game()
    played.act(ADA, "objectives", ADA)
    played.answer(objective3="0")
    played.answer(secured=["3"])
    played.until_asked("objectives")
    played.answer(objective3="")
    assert played.game.victory_points(ADA) == 2


def test_secondary_points_stop_at_fifteen_a_round():
    played = game()
    played.act(BO, "score", BO)
    played.answer(kind="Tactical secondary", points=12)
    played.act(BO, "score", BO)
    with pytest.raises(RefusedCommand, match="room for 3"):
        played.answer(kind="First fixed secondary", points=4)


def test_battle_shock_is_rolled_at_half_strength_and_lasts_until_it_is_passed():
    played = game(theirs=[unit("Blues", models(4))])
    played.set("Blues", wounds=(1, 1, 0, 0))
    played.dice.left += [3, 3]
    played.until("Movement", BO)
    assert played.game.has("Blues", SHOCKED)
    played.set("Blues", wounds=(1, 1, 1, 1))
    played.dice.left += [3, 4]
    played.until("Movement", BO, 2)
    assert not played.game.has("Blues", SHOCKED)


def test_insane_bravery_passes_one_roll_in_a_battle():
    played = game(theirs=[unit("Blues", models(1, W=4))])
    played.set("Blues", wounds=(2,))
    played.until_asked("Insane Bravery")
    played.answer(unit="Blues")
    assert (played.cp(BO), played.game.has("Blues", SHOCKED)) == (0, False)
    played.dice.left += [1, 1]
    played.until("Movement", BO, 2)
    assert played.game.has("Blues", SHOCKED)
    assert sum("Insane Bravery" in line for line in played.log) == 1


def test_after_an_advance_only_assault_weapons_fire_and_nobody_charges():
    fast = unit("Fast", models(1, "Infantry", gun("Carbine", "Assault")))
    played = game([REDS, fast, unit("Still")])
    played.do("advance", "Reds", dice=[4])
    played.do("advance", "Fast", dice=[2])
    assert 'Reds advances up to 10".' in played.log
    played.until("Shooting")
    assert "no Assault" in played.refusal("shoot", "Reds", "")
    assert played.refusal("shoot", "Fast", "Blues") == ""
    played.until("Charge")
    assert played.refusal("charge", "Fast", "") == "It advanced this turn."


@pytest.mark.parametrize(("ending", "need"), [(0, "3+"), (1, "2+")])
def test_untouched_units_all_move_or_all_stay_for_their_heavy_weapons(ending, need):
    played = game([unit("Reds", models(1, "Infantry", gun("Cannon", "Heavy")))])
    endings = [a for a in played.engine.actions(played.battle, ADA) if a.advances]
    played.act(ADA, *endings[ending].call)
    played.do("shoot", "Reds", "Blues")
    played.answer(dice=[1])
    assert played.needs("Hit") == [need]


@pytest.mark.parametrize(("rules", "inches"), [((), 4), (("Hover",), 6)])
def test_flying_costs_two_inches_without_hover(rules, inches):
    played = game([unit("Bird", models(1, "Fly", rules=rules))])
    if not rules:
        played.do("way", "Bird", "Take to the air")
    played.do("move", "Bird")
    assert played.log[-1] == f'Bird moves up to {inches}".'


def test_a_super_heavy_walker_risks_battle_shock_in_dense_terrain():
    played = game([unit("Giant", models(1, "Vehicle", rules=["Super-heavy Walker"]))])
    played.do("way", "Giant", "Cross dense terrain")
    played.do("move", "Giant", dice=[1])
    assert played.game.has("Giant", SHOCKED)


def test_a_shocked_unit_falls_back_by_a_desperate_escape():
    played = game([unit("Reds", models(3))])
    played.engage("Reds", "Blues")
    played.set("Reds", conditions=(SHOCKED,))
    played.do("fall back", "Reds", dice=[2, 3, 6])
    assert (played.game.alive("Reds"), played.game.get(keys.ENGAGED, "Blues")) == (2, ())


def test_a_chosen_desperate_escape_ends_in_a_battle_shock_roll():
    played = game()
    played.engage("Reds", "Blues")
    played.do("escape", "Reds", dice=[3, 1, 1])
    assert played.game.has("Reds", SHOCKED)


def test_reserves_are_held_to_half_the_points_with_their_passengers():
    played = game([unit("Reds", points=450), WAGON], ready=False)
    with pytest.raises(RefusedCommand, match="550 points"):
        played.answer(reserve=["Wagon"], Wagon=["Reds"])


def test_reserves_arrive_from_round_two_and_are_lost_after_round_three():
    drop = unit("Drop", models(rules=["Deep Strike"]))
    played = formed([REDS, drop, unit("Late")], reserve=["Reds", "Drop", "Late"])
    assert "round 2" in played.refusal("arrive", "Reds")
    played.until("Movement", ADA, 2)
    played.do("arrive", "Reds")
    assert 'any edge, over 8" from enemies and outside their zone' in played.prompt.text
    played.answer()
    played.do("arrive", "Drop")
    assert "anywhere" in played.prompt.text
    played.until("Movement", ADA, 4)
    assert [played.game.alive(name) for name in ("Reds", "Drop", "Late")] == [1, 1, 0]


def test_an_aircraft_comes_from_reserve_and_goes_back_after_the_enemys_turn():
    played = game([REDS, unit("Jet", models(1, "Aircraft Fly"))])
    played.until("Movement", ADA, 2)
    played.do("arrive", "Jet")
    played.until("Charge", BO)
    assert "Fly" in played.refusal("charge", "Blues", "Jet")
    played.until("Movement", ADA, 4)
    assert (played.place("Jet"), played.game.alive("Jet")) == ("reserve", 1)


def test_infiltrators_and_scouts_are_told_where_they_may_go():
    sly = unit("Sly", models(rules=["Infiltrators", 'Scouts 7"']))
    played = game([sly], ready=False)
    played.until_asked("deploy")
    assert 'Sly anywhere, over 8" from enemies and their zone' in played.prompt.text
    played.answer()
    assert any('Sly 7"' in line for line in played.log)


def test_rapid_ingress_and_overwatch_are_offered_to_the_other_player_together():
    played = formed([REDS, unit("Late")], reserve=["Late"])
    played.until("Movement", BO, 2)
    played.set_cp(2, 0)
    played.do("end phase")
    assert played.prompt.player == ADA
    played.answer(ingress="Late", overwatch="Reds")
    played.answer()
    played.answer(dice=[5])
    assert (played.place("Late"), played.cp(ADA), played.needs("Hit")) == ("table", 0, ["6+"])


def test_a_unit_that_leaves_a_moved_transport_neither_moves_nor_charges():
    played = formed([REDS, WAGON], Wagon=["Reds"])
    played.do("move", "Wagon")
    played.do("disembark", "Reds")
    played.answer()
    assert played.refusal("move", "Reds")
    assert played.refusal("embark", "Reds", "Wagon") == "It was set up this turn."
    played.until("Charge")
    assert "had moved" in played.refusal("charge", "Reds", "")


def test_nobody_leaves_a_transport_that_advanced():
    played = formed([REDS, WAGON], Wagon=["Reds"])
    played.do("advance", "Wagon", dice=[3])
    assert played.refusal("disembark", "Reds") == "Wagon advanced this turn."


def test_with_no_room_a_unit_makes_a_combat_disembarkation():
    played = formed([unit("Reds", models(2)), WAGON], Wagon=["Reds"])
    played.do("disembark", "Reds")
    played.answer(room=False)
    played.answer(dice=[1, 5])
    assert (played.game.alive("Reds"), played.game.has("Reds", SHOCKED)) == (1, True)


def test_passengers_leave_a_wreck_before_its_deadly_demise():
    bomb = models(1, "Vehicle Transport", rules=["Deadly Demise 2"])
    played = formed([unit("Reds", models(5)), unit("Wagon", bomb, hold="6 models")], Wagon=["Reds"])
    played.act(BO, "harm", BO)
    played.answer(target="Wagon")
    played.answer(dice=[1, 3, 3, 3, 3, 6])
    assert played.field("near").default == ("Reds",)
    played.answer()
    assert (played.game.alive("Reds"), played.game.has("Reds", SHOCKED)) == (2, True)


def test_a_firing_deck_lends_as_many_guns_as_it_says():
    deck = unit("Wagon", models(1, "Vehicle Transport", rules=["Firing Deck 2"]), hold="6 models")
    played = formed([unit("Reds", models(5, "Infantry", gun())), deck], Wagon=["Reds"])
    played.until("Shooting")
    played.do("shoot", "Wagon", "Blues")
    played.answer(dice=[3, 3, 4, 4, 1, 1])
    assert played.game.alive("Blues") == 3


def test_an_engaged_enemy_can_be_shot_only_if_it_is_large():
    played = game([REDS, unit("Brawlers")], [BLUES, WAGON])
    played.engage("Brawlers", "Blues", "Wagon")
    played.until("Shooting")
    assert "engaged" in played.refusal("shoot", "Reds", "Blues")
    played.do("shoot", "Reds", "Wagon")
    played.answer(dice=[1])
    assert played.needs("Hit") == ["4+"]


def test_a_lone_operative_is_not_shot_from_afar_and_the_shot_is_kept():
    played = game(theirs=[unit("Spy", models(rules=["Lone Operative"]))])
    played.until("Shooting")
    played.do("shoot", "Reds", "Spy")
    assert played.choices("distance") == ["12", "24", "inf"]
    played.answer(distance="24")
    assert "Lone Operative" in played.log[-1]
    assert played.refusal("shoot", "Reds", "Spy") == ""


def test_a_hazardous_weapon_harms_its_unit_and_one_shot_is_spent():
    played = game([unit("Reds", models(2, "Infantry", gun("Flare", "Hazardous", "One Shot")))])
    played.until("Shooting")
    played.do("shoot", "Reds", "Blues")
    played.answer(dice=[1, 1, 2, 6])
    assert played.game.alive("Reds") == 1
    assert "Flare spent" in played.engine.rules.unit_notes(played.game, "Reds")


def test_a_smokescreen_gives_cover_and_is_that_units_one_stratagem():
    ours = [unit("Reds", models(1, "Infantry", gun(D=3)))]
    played = game(ours, [unit("Tank", models(1, "Vehicle Smoke", W=9))], cp=(0, 2))
    played.until_asked("Smokescreen")
    played.answer(unit="Tank")
    played.do("shoot", "Reds", "Tank")
    played.answer(dice=[4, 4, 1])
    assert (played.needs("Hit"), played.prompt, played.cp(BO)) == (["4+"], None, 1)


def test_explosives_deal_a_mortal_wound_for_each_four():
    played = game([unit("Reds", models(1, "Infantry Grenades", gun()))], cp=(1, 0))
    played.until("Shooting")
    played.do("explosives", "Reds", "Blues")
    played.answer(dice=[1, 2, 3, 4, 5, 3])
    assert (played.game.alive("Blues"), played.cp(ADA)) == (3, 0)
    assert played.refusal("shoot", "Reds", "Blues") == ""


def test_a_unit_that_begins_an_action_does_not_shoot():
    played = game()
    played.until("Shooting")
    played.do("action", "Reds")
    assert played.refusal("shoot", "Reds", "") == "It has begun an action."


def test_a_charge_needs_the_whole_gap_and_can_be_re_rolled():
    played = game(cp=(1, 0))
    charge(played, "Reds", "Blues", (3, 3))
    played.answer(use=True, dice=[3, 4])
    played.answer()
    assert (played.game.get(keys.ENGAGED, "Reds"), played.cp(ADA)) == (("Blues",), 0)


def test_a_short_charge_may_still_pick_a_nearer_target():
    played = game(theirs=[BLUES, unit("Near")])
    charge(played, "Reds", "Blues", (2, 3))
    assert played.choices("foes") == ["Near"]


def test_crushing_impact_follows_a_large_models_charge():
    played = game([WAGON], cp=(1, 0))
    charge(played, "Wagon", "Blues")
    played.answer()
    played.answer(impact="Blues", dice=[5, 6, 1, 3])
    assert (played.game.alive("Blues"), played.game.wounds("Wagon")) == (3, (2,))


def test_a_heroic_intervention_charges_the_charger_but_not_with_a_plain_vehicle():
    played = game(theirs=[BLUES, unit("Guard"), WAGON], cp=(0, 1))
    charge(played, "Reds", "Blues")
    played.until_asked("intervene")
    assert (played.choices("answer"), played.field("bold")) == (["", "Guard"], None)
    played.answer(answer="Guard", dice=[2, 3])
    played.answer()
    assert played.game.get(keys.ENGAGED, "Reds") == ("Blues", "Guard")


def test_the_dearer_intervention_reaches_six_inches_at_most():
    played = game(theirs=[BLUES, unit("Guard")], cp=(0, 2))
    charge(played, "Reds", "Blues")
    played.until_asked("intervene")
    played.answer(bold="Guard", dice=[6, 6])
    assert (played.prompt.title, played.cp(BO)) == ('Guard can charge 6"', 0)


def brawl(theirs, cp=(0, 0)):
    played = game([unit("A1"), unit("A2")], theirs, cp)
    played.engage("A1", "B1")
    played.engage("A2", "B2")
    played.until("Fight")
    return played


def miss(played, name, target):
    played.do("fight", name, target)
    played.answer(dice=[1])


def test_fights_first_goes_first_and_then_the_picks_alternate():
    played = brawl([unit("B1"), unit("B2", models(rules=["Fights First"]))])
    assert played.refusal("end phase") == "B2 has yet to fight."
    for name, target in (("B2", "A2"), ("A1", "B1"), ("B1", "A1"), ("A2", "B2")):
        assert played.refusal("end phase")
        miss(played, name, target)
    assert played.refusal("end phase") == ""


def test_a_counteroffensive_cuts_in_between_first_strikers():
    played = brawl([unit("B1"), unit("B2")], cp=(0, 2))
    for name in ("A1", "A2"):
        played.set(name, conditions=("Fights first",))
    assert played.refusal("counter", "B2", "Counteroffensive", 2) is None
    miss(played, "A1", "B1")
    played.do("counter", "B2", "Counteroffensive", 2)
    assert (played.refusal("fight", "A2", ""), played.cp(BO)) == ("B2 fights next.", 0)


def test_a_unit_left_unengaged_overruns_and_one_consolidated_into_fights():
    played = game([unit("A1"), unit("A2")], [unit("B1"), unit("B2"), unit("B3")])
    played.engage("B1", "A1", "A2")
    played.until("Fight")
    played.do("fight", "A1", "B1")
    played.answer(dice=KILL)
    played.do("close in", "A2", "Overrun")
    played.answer(foes=["B2"])
    miss(played, "B2", "A2")
    miss(played, "A2", "B2")
    played.do("close in", "A1", "Consolidate")
    played.answer(foes=["B3"])
    assert played.refusal("fight", "B3", "A1") == ""


LED = (unit("Guard", models(1)), unit("Lord", models(1, "Character", W=3), leads="Guard"))


def test_a_leader_takes_wounds_last_and_carries_on_the_units_fight():
    played = game([unit("Reds", models(2))], LED)
    played.engage("Reds", "Guard")
    played.until("Fight")
    played.do("fight", "Reds", "Guard")
    played.answer(dice=[3, 3, 4, 4, 1, 1])
    assert (played.game.alive("Guard"), played.game.wounds("Lord")) == (0, (2,))
    assert played.refusal("fight", "Lord", "Reds") == ""
    played.set("Guard", wounds=(1,))
    assert played.refusal("fight", "Guard", "Reds") == ""


def test_an_epic_challenge_picks_out_the_leader():
    played = game([unit("Hero", models(1, "Character"))], LED, cp=(1, 0))
    played.engage("Hero", "Guard")
    played.until("Fight")
    played.do("fight", "Hero", "Guard")
    played.answer(epic_challenge=True, dice=KILL)
    assert (played.game.wounds("Lord"), played.game.alive("Guard"), played.cp(ADA)) == ((2,), 1, 0)

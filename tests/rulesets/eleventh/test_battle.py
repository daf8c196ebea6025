"""A game of 11th edition: scoring, command, moves, reserves and transports."""

import pytest

from rules_engine.battle import state as keys
from rules_engine.battle.commands import EndOnTime
from rules_engine.battle.prompts import RefusedCommand
from tests.rulesets.eleventh.playing import BLUES, KILL, REDS, SHOCKED, WAGON, formed, game
from tests.rulesets.turns.playing import ADA, BO, Game, gun, models, unit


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

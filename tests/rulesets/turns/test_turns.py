"""What both editions share, tried under 11th edition's rules."""

import pytest

from rules_engine.battle import state as keys
from rules_engine.battle.commands import EndOnTime
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.battle.table import AskingTable
from rules_engine.combat.sides import Ability
from rules_engine.combat.solver import solve
from rules_engine.rulesets.turns.queries import Stragglers
from tests.rulesets.turns.playing import ADA, BO, Game, gun, models, unit

KILL = [3, 4, 1]
REDS = unit("Reds", models(1, "Infantry", gun()))
SQUAD = unit("Blues", models(4), models(1, name="Sergeant"))
TANK = unit("Blues", models(1, "Vehicle", W=9))


def aiming(ours=REDS, theirs=(SQUAD,), cp=(0, 0)):
    played = Game("eleventh", [ours], theirs)
    played.until("Shooting")
    played.set_cp(*cp)
    played.do("shoot", "Reds", "Blues")
    return played


def test_the_odds_come_before_the_attack():
    prompt = aiming().prompt
    odds = solve(prompt.preview({**prompt.defaults, "cover": True}))
    assert odds.mean_lost == pytest.approx(1 / 2 * 1 / 2 * 1 / 2)


def test_an_ordinary_attack_asks_the_attacker_once_and_the_defender_for_casualties():
    played = aiming(cp=(3, 3))
    played.answer(dice=KILL)
    assert (played.prompt.player, played.prompt.defaults["group0"]) == (BO, 1)
    with pytest.raises(RefusedCommand, match="Remove 1 in all"):
        played.answer(group1=1)
    played.answer(group0=0, group1=1)
    assert (played.prompt, played.game.wounds("Blues")) == (None, (1, 1, 1, 1, 0))
    assert played.refusal("shoot", "Reds", "") == "It has shot this phase."


def test_a_defender_who_has_said_so_is_not_asked_for_casualties():
    played = aiming()
    played.answer(dice=KILL)
    played.answer(automatic=True)
    played.act(ADA, "harm", ADA)
    played.answer()
    assert (played.prompt, played.game.wounds("Blues")) == (None, (1, 1, 0, 0, 1))


def test_where_saves_differ_the_defender_chooses_before_the_dice():
    played = aiming(theirs=[unit("Blues", models(4), models(1, name="Boss", W=2))])
    played.answer()
    played.answer(first="Blues/1", dice=KILL)
    assert (played.prompt, played.game.wounds("Blues")) == (None, (1, 1, 1, 1, 1))


def test_command_re_roll_is_offered_once_for_a_heavy_blow_at_a_lone_model():
    played = aiming(unit("Reds", models(2, "Infantry", gun(D="D6"))), [TANK], (1, 1))
    played.answer(dice=[3, 3, 4, 4, 1, 2])
    assert played.prompt.player == BO
    played.answer(use=True, dice=[6, 1])
    assert (played.prompt, played.game.wounds("Blues"), played.cp(BO)) == (None, (8,), 0)


def test_an_attacker_can_ask_to_stop_at_each_poor_roll():
    played = aiming(theirs=[TANK], cp=(2, 0))
    played.answer(rerolls=True, dice=[1])
    played.answer(use=True, dice=[3, 1])
    assert (played.prompt, played.needs("Wound"), played.cp(ADA)) == (None, ["4+"], 1)


def test_a_die_with_a_re_roll_of_its_own_gets_no_second():
    played = aiming(unit("Reds", models(1, "Infantry", gun("Pair", "Twin-linked"))), [TANK], (1, 0))
    played.answer(rerolls=True, dice=[3, 1, 1])
    assert (played.prompt, played.cp(ADA)) == (None, 1)


def test_weapons_held_back_fire_at_another_target_but_not_a_pistol_as_well():
    armed = models(1, "Infantry", gun(), gun("Launcher"), gun("Sidearm", "Pistol"))
    played = aiming(unit("Reds", armed), [TANK, unit("Greens")])
    played.answer(weapons=["Rifle"], dice=[1])
    played.do("shoot", "Reds", "Greens")
    played.answer(dice=KILL)
    assert played.game.alive("Greens") == 0
    assert played.refusal("shoot", "Reds", "") == "It has shot this phase."


def test_models_that_do_not_attack_one_enemy_go_on_to_the_next():
    played = Game("eleventh", [unit("Reds", models(3))], [TANK, unit("Greens")])
    played.engage("Reds", "Blues", "Greens")
    played.until("Fight")
    played.do("fight", "Reds", "Blues")
    played.answer(models=2, dice=[1, 1])
    played.answer(dice=KILL)
    assert (played.game.alive("Greens"), played.dice.left) == (0, [])


def test_a_value_printed_as_a_star_is_asked_for():
    played = aiming(unit("Reds", models(1, "Infantry", gun(D="*"))), [TANK])
    played.answer()
    played.answer(**{"Rifle/D": "4"}, dice=KILL)
    assert played.game.wounds("Blues") == (5,)


def test_range_and_cover_are_remembered():
    played = aiming(unit("Reds", models(1, "Infantry", gun("Rifle", "Rapid Fire 1"))))
    played.answer(distance="12", cover=True, dice=[1, 1])
    played.until("Shooting", ADA, 2)
    played.do("shoot", "Reds", "Blues")
    assert (played.field("distance").default, played.field("cover").default) == ("12", True)


@pytest.mark.parametrize(
    ("text", "phase"), [("In your Command phase…", "Command"), ("", "Movement")]
)
def test_the_command_phase_waits_only_for_an_ability(text, phase):
    played = Game(
        "eleventh", [unit("Reds", models(rules=[Ability("Orders", text)]))], [TANK], ready=False
    )
    while played.prompt:
        played.answer()
    assert played.game.phase == phase


def test_a_transport_counts_bulky_models_and_keeps_out_those_it_bars():
    hold = "It carries 6 Infantry models. Each Armoured or Big model takes up the space of two. "
    ours = [
        unit("Wagon", models(1, "Vehicle"), hold=hold + "It cannot transport Winged models."),
        unit("Big", models(3, "Infantry Armoured")),
        unit("Birds", models(1, "Infantry Winged")),
        unit("Bikes", models(1, "Mounted")),
        REDS,
    ]
    played = Game("eleventh", ours, [TANK], ready=False)
    assert played.choices("Wagon") == ["Big", "Reds"]
    with pytest.raises(RefusedCommand, match="room for 6, not 7"):
        played.answer(Wagon=["Big", "Reds"])
    played.until("Movement")
    played.do("embark", "Reds", "Wagon")
    played.answer()
    assert played.refusal("embark", "Big", "Wagon") == "There is room for only 5."
    played.set("Wagon", wounds=(0,))
    assert played.place("Reds") == "table"


def test_a_faction_stratagem_is_paid_by_hand_and_one_point_is_gained_in_a_round():
    played = Game("eleventh", [REDS], [TANK])
    played.act(BO, "gain", BO)
    played.act(BO, "pay", BO)
    played.answer(cost=2, unit="Blues")
    assert played.cp(BO) == 0
    assert "Only 1 CP" in played.refusal("gain", BO)


def test_a_table_that_measures_can_report_stragglers():
    class Strict(AskingTable):
        def survey(self, run, prompt, queries):
            if isinstance(queries.get("out"), Stragglers):
                return {"out": (("Blues", 1),)}
            return super().survey(run, prompt, queries)

    played = Game("eleventh", [REDS], [SQUAD], table=Strict())
    played.until("Movement", BO)
    assert played.game.alive("Blues") == 4


@pytest.mark.parametrize("key", ["ninth", "eleventh"])
def test_time_can_be_called_before_the_first_round(key):
    played = Game(key, [unit("Reds")], [unit("Blues")], ready=False)
    played.send(EndOnTime(ADA))
    assert played.game.get(keys.ENDING) == "Time is up."

"""A game of 11th edition: shooting, charges and fights."""

from rules_engine.battle import state as keys
from tests.rulesets.eleventh.playing import BLUES, KILL, REDS, WAGON, charge, game
from tests.rulesets.turns.playing import ADA, BO, gun, models, unit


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

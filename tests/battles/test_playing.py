"""Commands from the play screen: answers, dice, overrides, undo and the clock."""

from datetime import timedelta

import pytest
from lxml import html

from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position
from listbuilder.battles.screen import story
from tests.battles.devices import Device, fields_of
from tests.battles.skirmish import KILLS_ONE, MISSES, largest


def game_of(device):
    return Position.of(device.battle).game


def test_an_attack_shows_its_dice_and_leaves_the_choice_to_the_defender(dice, ada, bo):
    dice.left += KILLS_ONE
    ada.aim().press("Fire")
    assert [die.text for die in ada.screen.xpath("//*[@id='latest']//*[@class='die']")] == list(
        "3241"
    )
    assert "Waiting for Bo" in ada.text("dock")
    assert ada.send(do="answer").text == "That is for Bo to answer."
    bo.press("Continue")
    assert "It has shot." in ada.look().text("play")


def test_unticked_boxes_are_answers_too(ada, bo):
    ada.aim().press("Fire", **{"field-sight": "", "field-cries": ""})
    assert "Cries: none." in ada.text("latest")
    assert "attacks" not in ada.text("log")


def test_what_is_rarely_changed_is_folded_away_and_keeps_its_default(dice, ada, bo):
    dice.left += MISSES
    assert ada.aim().screen.xpath("//details//legend/text()") == ["War cries"]
    assert "Cries: hup." in ada.press("Fire").text("latest")


def test_a_choice_among_both_armies_says_whose_each_unit_is(ada, bo):
    assert "Squad (Ada)Squad (Bo)" in ada.aim().text("play")


def test_the_odds_follow_the_answers(ada, bo):
    assert ada.aim().screen.xpath("//*[@data-odds]")
    assert "<b>0.33</b> slain" in ada.get("odds/").text  # 2 × 2/3 × 1/2 × 1/2
    assert "<b>1</b> slain" in ada.get("odds/", **{"field-shots": 3, "field-save": 7}).text
    assert "from 1 to 30" in ada.get("odds/", **{"field-shots": 31}).text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"do": "answer", "field-shots": "two"}, "Shots: give a whole number."),
        ({"do": "answer", "field-shots": "9" * 5000}, "Shots: give a whole number."),
        ({"do": "answer", "field-save": "2"}, "Save: give an answer of those on offer."),
        ({"do": "act", "call": "[[[["}, "Ada has to answer first: Take aim."),
        ({"do": "unit", "unit": "nobody"}, "There is no such unit in this battle."),
        ({"do": "points", "whose": "0"}, "That changes nothing."),
        ({"do": "dance"}, "That is not a command."),
    ],
)
def test_a_bad_command_is_refused_in_plain_words(ada, bo, fields, message):
    response = ada.aim().send(**fields)
    assert (response.status_code, response.text, ada.battle.last_step) == (422, message, 2)


def test_real_dice_are_typed_tapped_or_left_to_the_server(dice):
    both = Device().start(devices="one", dice="real").aim().press("Fire", **{"field-shots": 3})
    assert "enter 3 dice" in both.send(do="answer", player=0, faces="6 5").text
    both.send(do="answer", player=0, faces="6,5 1")
    both.press("2")
    dice.left += [1, 6]
    both.press("Roll these for me")
    assert game_of(both).victory_points(0) == 1
    assert not both.screen.xpath("//*[@class='die']"), "faces that nobody entered are shown"


def test_many_real_dice_are_entered_as_a_count(dice):
    both = Device().start(devices="one", dice="real").aim().press("Fire", **{"field-shots": 30})
    both.send(do="answer", player=0, **{"field-1": 17})
    assert "Roll 17D6" in both.text("play")


def adjust(device, unit, **changed):
    [form] = html.fromstring(device.get(f"units/{unit}/").text).xpath("//form")
    return lambda: device.look().send(**fields_of(form) | changed)


def test_an_override_is_logged_for_both_and_keeps_the_open_form(ada, bo):
    unit = largest(game_of(ada), 0)
    [asked] = ada.aim().screen.xpath("//*[@data-odds]/@id")
    adjust(bo, unit, conditions="Pinned", **{"models-0": 0})()
    assert "by hand" in ada.look().screen.get_element_by_id("score").get("data-notice")
    assert "Pinned" in ada.text(f"unit-{unit}")
    assert game_of(ada).wounds(unit)[0] == 0
    assert ada.screen.xpath("//*[@data-odds]/@id") == [asked]


def test_an_override_leaves_alone_what_changed_while_its_form_was_open(dice, ada, bo):
    unit = largest(game_of(ada), 1)
    save = adjust(bo, unit, conditions="Pinned")
    dice.left += KILLS_ONE
    ada.aim().press("Fire")
    save()
    game = game_of(ada)
    assert (game.wounds(unit).count(0), game.has(unit, "Pinned")) == (1, True)


def test_ones_own_step_with_no_dice_is_undone_at_once(ada, bo):
    ada.press("End turn").press("Undo")
    assert "Ada's turn" in bo.look().text("score")
    assert not ada.screen.xpath("//*[@id='undo']")


def test_the_opponents_step_is_undone_only_with_consent(ada, bo):
    ada.press("End turn")
    bo.look().send("undo/", first=2)
    assert "Bo's turn" in bo.text("score")
    assert "Ada's turn" in ada.press("Allow it").text("score")


def test_dice_are_undone_only_with_consent(dice, ada, bo):
    dice.left += KILLS_ONE
    ada.aim().press("Fire").send("undo/", first=2)
    assert ada.send("undo/", do="agree", first=2).status_code == 422
    assert game_of(ada).victory_points(0) == 1
    bo.press("Allow it")
    assert game_of(ada).victory_points(0) == 0
    assert "and Bo agrees" in ada.look().text("log")
    assert "It has shot" not in ada.text("play")


def test_a_request_to_undo_ends_with_a_no_or_with_the_next_command(dice, ada, bo):
    dice.left += MISSES
    ada.aim().press("Fire").send("undo/", first=3)
    bo.press("It stands")
    assert bo.send("undo/", do="agree", first=3).status_code == 422
    ada.send("undo/", first=3)
    ada.press("End turn")
    assert bo.look().send("undo/", do="agree", first=3).status_code == 422


def test_conceding_ends_the_game_unless_both_take_it_back(ada, bo):
    ada.look().send(do="concede")
    assert "Victory for Bo" in bo.look().text("ending")
    assert bo.send(do="time").text == "The game is over."
    ada.send("undo/", first=2)
    assert ada.battle.finished_at
    assert bo.press("Allow it").battle.finished_at is None


def let_pass(device, seconds):
    battle = device.battle
    since = battle.clock_since and battle.clock_since - timedelta(seconds=seconds)
    Battle.objects.filter(pk=battle.pk).update(clock_since=since)


def test_the_clock_runs_for_whomever_the_game_waits_for(dice):
    both = Device().start(devices="one", minutes=30)
    dice.left += KILLS_ONE
    let_pass(both, 120)
    both.aim().press("Fire")
    let_pass(both, 300)
    both.send("clock/", run="")
    let_pass(both, 900)
    both.press("Continue")
    left = [int(seconds) for seconds in both.screen.xpath("//@data-left")]
    assert [round(seconds / 60) for seconds in left] == [28, 25]
    assert not both.screen.xpath("//@data-running")


def test_the_clock_can_be_set_and_handed_over_during_the_game(ada, bo):
    assert ada.look().send("clock/", run=1).text == "Set the clock first."
    assert ada.send("clock/", minutes=601).status_code == 422
    ada.send("clock/", minutes=1)
    ada.send("clock/", run=1)
    let_pass(ada, 90)
    assert bo.look().screen.xpath("//*[@id='player-1']//*[contains(@class, 'is-out')]")


def test_long_lists_of_units_are_shut_and_say_what_is_picked(starters):
    both = Device().start(devices="one", army="lamplighter-companies-1500")
    while not both.screen.xpath("//legend[contains(., 'joins')]") or "Ada" not in both.text("play"):
        both.press(both.choices()[1][0].text_content())
    assert both.screen.xpath("//details[not(@open)]/summary//*[.='Nobody']")
    assert not both.screen.xpath("//form/fieldset/legend[contains(., 'joins')]")


def test_the_outcome_of_many_dice_is_told_before_them(dice, ada, bo, monkeypatch):
    dice.left += KILLS_ONE
    assert not ada.aim().press("Fire").screen.xpath("//*[@id='gist']")
    monkeypatch.setattr(story, "MOST_ROLLS_AT_A_GLANCE", 2)
    assert "loses 1 model" in ada.look().text("gist")
    assert "attacks" not in ada.text("gist")

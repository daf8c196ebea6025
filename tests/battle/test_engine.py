"""The engine, on a game of one shot a turn for two rounds."""

from dataclasses import dataclass

import pytest

from rules_engine.battle import state as keys
from rules_engine.battle.commands import Answer, Concede, EndOnTime, OverridePoints, OverrideUnit
from rules_engine.battle.engine import replay
from rules_engine.battle.prompts import Field, Prompt, RefusedCommand
from rules_engine.battle.rules import Action, BattleRules
from rules_engine.battle.setup import Army, Piece, Setup
from rules_engine.battle.state import Key
from rules_engine.battle.table import Query
from rules_engine.combat.sides import Models, Side
from tests.battle.playing import Table, play_at_random
from tests.combat.test_solver import Squad, gun, plan_of

SHOT = Key("shot", False, "turn")


@dataclass(frozen=True)
class InRange(Query):
    def field(self, game, key):
        return Field(key, "In range?", "yes", True)


def shoot(run, unit, target):
    run.set(SHOT, True, unit)
    run.log("Target declared.")
    if run.survey(Prompt("shoot", run.active, "Shoot"), near=InRange())["near"]:
        alive = run.alive(target)
        slain = run.attack(plan_of(Squad(alive, 1, 4), gun(2, "1")), run.active, target, unit).state
        run.set_wounds(target, [1] * (alive - slain) + [0] * (3 - alive + slain), unit)
        run.score(run.active, "kills", slain)


def end_turn(run):
    if (run.round, run.active) == (2, 1):
        run.then("finish")
    else:
        run.begin("Shooting", run.after(run.active), run.round + 1 if run.active else None)


class Skirmish(BattleRules):
    conditions = ("Pinned",)
    procedures = {
        "begin": lambda run: run.begin("Shooting", 0, 1),
        "finish": lambda run: run.end("The last round is over."),
        "shoot": shoot,
        "end": end_turn,
    }

    def full_wounds(self, models):
        return 1

    def actions(self, game, player):
        shots = [
            Action(("shoot", u, e), "Shoot", u, e, "It has shot." if game.get(SHOT, u) else "")
            for u in game.units(player)
            for e in game.enemies(player)
        ]
        return (
            [*shots, Action(("end",), "End turn", advances=True)] if player == game.active else []
        )


def army(player, name, unit):
    return Army(name, name, 30, (Piece(unit, player, Side(unit, (Models("Man", 3, {"W": "1"}),))),))


SETUP = Setup("skirmish", (army(0, "Ada", "Reds"), army(1, "Bo", "Blues")), 30)
KILLS_ONE = [3, 2, 4, 1]


@pytest.fixture
def table():
    return Table(SETUP, Skirmish(), luck=True)


def test_a_procedure_waits_for_its_answer_and_logs_nothing_twice(table):
    table.act(0, "shoot", "Reds", "Blues")
    assert (table.prompt.title, table.step.rolled) == ("Shoot", False)
    table.answer(dice=KILLS_ONE)
    assert table.log == [
        "Round 1, Ada: Shooting",
        "Target declared.",
        "Reds attacks Blues.",
        "Blues loses 1 model.",
        "Ada scores 1: kills.",
    ]
    assert table.step.rolled


def test_an_attack_records_what_was_to_be_expected(table):
    table.act(0, "shoot", "Reds", "Blues")
    table.answer(dice=KILLS_ONE)
    [attack] = [event.details for event in table.events if event.kind == "attack"]
    assert (attack["lost"], attack["expected"]) == (1, pytest.approx(2 * 2 / 3 / 2 / 2))


def test_a_refused_action_says_why_until_its_turn_is_over(table):
    table.act(0, "shoot", "Reds", "Blues")
    table.answer(near=False)
    with pytest.raises(RefusedCommand, match="It has shot"):
        table.act(0, "shoot", "Reds", "Blues")
    table.act(0, "end")
    assert not table.game.get(SHOT, "Reds")


def test_only_the_player_who_is_asked_may_answer(table):
    table.act(0, "shoot", "Reds", "Blues")
    with pytest.raises(RefusedCommand, match="for Ada to answer"):
        table.send(Answer(1))


def test_real_dice_are_entered_as_faces_or_as_the_outcome_by_who_rolls_them():
    table = Table(SETUP, Skirmish(), None)
    table.act(0, "shoot", "Reds", "Blues")
    table.answer()
    with pytest.raises(RefusedCommand, match="enter 2 dice"):
        table.answer(faces=[6])
    table.answer(faces=[6, 5])
    table.answer(passed=2)
    assert (table.prompt.player, table.prompt.dice.roll.step) == (1, "Save")
    table.answer(passed=0)
    assert table.game.wounds("Blues") == (1, 0, 0)


def test_real_dice_are_entered_as_a_count_of_each_kind_of_result():
    table = Table(SETUP, Skirmish(), None)
    table.act(0, "shoot", "Reds", "Blues")
    table.answer()
    with pytest.raises(RefusedCommand, match="does not add up to 2"):
        table.answer(counts=[1, 2])
    table.answer(counts=[1, 1])
    assert (table.prompt.dice.roll.step, table.prompt.dice.throws) == ("Wound", 1)


def test_an_override_made_while_a_prompt_is_open_holds(table):
    table.act(0, "shoot", "Reds", "Blues")
    table.send(OverrideUnit(1, "Blues", wounds=(1, 1, 0), conditions=("Pinned",)))
    table.answer(dice=KILLS_ONE)
    assert (table.game.wounds("Blues"), table.game.has("Blues", "Pinned")) == ((1, 0, 0), True)
    assert replay(table.events) == table.battle.state


def test_a_game_ended_on_time_goes_to_the_higher_score(table):
    table.send(OverridePoints(0, 1, victory_points=4))
    table.send(EndOnTime(0))
    assert table.game.get(keys.WINNERS) == (1,)


def test_conceding_loses_whatever_the_score(table):
    table.send(OverridePoints(0, 0, victory_points=4))
    table.send(Concede(0))
    assert table.log[-1] == "Ada concedes. Victory for Bo."


def test_a_battle_goes_on_after_a_rule_is_corrected(table):
    table.act(0, "shoot", "Reds", "Blues")
    table.engine.rules = Skirmish()
    table.engine.rules.procedures = {**Skirmish.procedures, "shoot": lambda run, *_: None}
    table.answer()
    assert (table.prompt, replay(table.events)) == (None, table.battle.state)


@pytest.mark.parametrize("real_dice", [False, True])
def test_random_games_end_and_replay(real_dice):
    assert all(
        play_at_random(SETUP, Skirmish(), seed, real_dice=real_dice).game.over for seed in range(5)
    )

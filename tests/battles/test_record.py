"""What is stored: it survives, cannot be corrupted, and gives the report, replay and PDF."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from listbuilder.battles.models import Step, standing_steps
from listbuilder.battles.position import Position, setup_of
from listbuilder.battles.screen.story import events_of
from listbuilder.battles.screen.summary import summary
from listbuilder.battles.services import clock, record
from listbuilder.printing import renderer
from rules_engine.battle.engine import Engine, replay
from tests.battles.devices import Device
from tests.battles.skirmish import KILLS_ONE, MISSES, largest
from tests.printing.reading import text_of


def test_a_command_sent_twice_rolls_once(dice, ada, bo):
    dice.left += KILLS_ONE + MISSES
    path, fields = ada.request_of(ada.aim().button("Fire"))
    assert [ada.send(path, **fields).status_code for _ in range(2)] == [200, 200]
    assert (dice.left, ada.battle.last_step) == (MISSES, 3)


def test_a_command_meant_for_an_earlier_step_is_refused(ada, bo):
    ada.look()
    bo.send(do="points", whose=1, victory_points=5)
    response = ada.send(do="act", call='["end"]')
    assert (response.status_code, ada.battle.last_step) == (409, 2)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("points", "statuses"), [((3, 4), [200, 409]), ((3, 3), [200, 200])])
def test_of_two_commands_at_once_one_is_stored(ada, bo, monkeypatch, points, statuses):
    execute, both_have_read = Engine.execute, threading.Barrier(2, timeout=20)

    def in_step(*arguments):
        both_have_read.wait()
        return execute(*arguments)

    def send(number):
        device = Device()
        device.client.cookies = ada.client.cookies
        fields = {"seen": 1, "do": "points", "whose": 0, "victory_points": number}
        try:
            return device.client.post(ada.url("command/"), fields).status_code
        finally:
            connection.close()

    monkeypatch.setattr(Engine, "execute", in_step)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, points)) == statuses
    assert [step.number for step in Step.objects.all()] == [1, 2]
    assert ada.battle.scores[0] in points


def test_a_step_that_fails_halfway_leaves_nothing(ada, bo, monkeypatch):
    monkeypatch.setattr(clock, "follow", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ada.press("End turn")
    assert (Step.objects.count(), ada.battle.last_step) == (1, 1)


def test_an_open_question_survives_a_restart(dice, ada, bo):
    ada.aim()
    setup_of.cache_clear()
    dice.left += KILLS_ONE
    assert "scores 1" in ada.press("Fire").text("latest")


def test_the_dice_have_no_seed():
    assert type(record.fresh_dice().generator) is random.SystemRandom


def test_a_command_makes_no_more_queries_late_in_the_game(dice):
    both = Device().start(devices="one").look()

    def queries(points):
        with CaptureQueriesContext(connection) as made:
            both.send(do="points", whose=0, victory_points=points)
        return len(made)

    counts = [queries(points) for points in range(1, 30)]
    assert counts[-1] == counts[1] <= 12


@pytest.fixture
def played(dice, ada, bo):
    """Ada kills one; Bo's kill is undone, and he misses; Ada kills another, and time is up."""
    dice.left += KILLS_ONE * 2 + MISSES + KILLS_ONE
    ada.aim().press("Fire")
    bo.press("Continue")
    ada.press("End turn")
    bo.aim().press("Fire")
    bo.send("undo/", first=bo.seen)
    ada.press("Allow it")
    bo.press("Fire").press("End turn")
    ada.aim().press("Fire").send(do="time")
    return ada.battle


def test_the_events_replay_to_the_snapshot_with_or_without_what_was_undone(played):
    for steps in (played.steps.all(), standing_steps(played)):
        events = [event for step in steps for event in events_of(step)]
        assert replay(events) == Position.of(played).snapshot.state


def test_the_report_leaves_out_what_was_undone(played):
    report = summary(played)["report"]
    turns = [(turn.round, turn.player, turn.totals) for turn in report.turns]
    assert turns == [(1, 0, [1, 0]), (1, 1, [1, 0]), (2, 0, [2, 0])]
    luck = [(each.dealt, each.expected) for each in report.luck]
    assert luck == [(2, pytest.approx(2 / 3)), (0, pytest.approx(1 / 3))]
    ours, theirs = (report.deeds[largest(report.game, player)] for player in (0, 1))
    assert [(d.models_slain, d.models_lost) for d in (ours, theirs)] == [(2, 0), (0, 2)]
    assert ours.points_dealt == pytest.approx(2 * theirs.points / theirs.models)


def test_the_replay_shows_each_step_that_stands(played, ada):
    assert "Step 1 of 11" in ada.get("replay/", at="nonsense").text
    assert "scores 1" in ada.get("replay/", at=3).text
    assert "Victory for Ada" in ada.get("replay/", at=999).text
    assert "Undone" in ada.get("log/").text


@pytest.mark.skipif(not renderer.available(), reason="needs Pango")
def test_the_pdf_holds_the_report(played, ada):
    text = " ".join(text_of(ada.get("report.pdf").content).split())
    for words in ("Ada v Bo", "Victory for Ada", "Round 2, Ada", "Dealt 2 wounds in 2 attacks"):
        assert words in text

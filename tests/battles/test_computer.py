"""The computer's seats: their task, its failures, and undo against them. The first game's guide."""

import logging
import random
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from listbuilder.battles import snapshots
from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position, setup_of
from listbuilder.battles.services import playing, record, thinking
from listbuilder.battles.services.record import Refused
from listbuilder.work.tasks import policy_of
from rules_engine.battle.commands import Act, Answer, Concede
from rules_engine.battle.computer import player as computer
from rules_engine.combat.roller import RandomDice
from tests.battles.callers import callers  # noqa: F401 (a fixture)
from tests.battles.devices import Device
from tests.battles.measured import start_measured

FIRST = "/battles/new/first/"


def usual_command(position):
    """The answer on offer, or else on to the next phase."""
    player = position.awaited
    onward = next((action for action in position.actions(player) if action.advances), None)
    return Act(player, onward.call) if onward else Answer(player)


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    dice = RandomDice(random.Random(1))
    monkeypatch.setattr(record, "fresh_dice", lambda: dice)
    monkeypatch.setattr(thinking.secrets, "randbits", lambda _: 1)


@pytest.fixture
def passive(monkeypatch):
    """The computer does the least that it can."""

    def next_command(engine, snapshot, *_):
        return usual_command(Position(engine, snapshot))

    monkeypatch.setattr(computer, "next_command", next_command)


@pytest.fixture
def queued(monkeypatch):
    """Tasks wait in this list, and do not run at once."""
    waiting = []

    def enqueue(task, *args, **kwargs):
        waiting.append(lambda: task.call(*args, **kwargs))

    monkeypatch.setattr(type(thinking.think), "enqueue", enqueue)
    return waiting


@pytest.fixture
def pupil(starters):
    return Device().start(FIRST)


def step(device):
    position = Position.of(battle := device.battle)
    playing.play(battle, position, usual_command(position))


@pytest.fixture
def waiting(pupil, passive, queued):
    """The pupil, with the computer's first turn still to be played."""
    while Position.of(pupil.battle).game.active != 1 or not Position.of(pupil.battle).game.round:
        queued.pop()() if queued else step(pupil)
    assert len(queued) == 1
    return pupil


def its_turn_is_over(device):
    game = Position.of(device.battle).game
    return (game.round, game.active) == (2, 0)


def test_one_click_starts_a_small_game_at_the_pupils_deployment(pupil, client):
    assert FIRST in client.get("/").text
    battle, prompt = pupil.battle, Position.of(pupil.battle).prompt
    assert (prompt.title, prompt.player, battle.last_step) == ("Deploy your army", 0, 1)
    assert [len(army.pieces) for army in setup_of(battle).armies] == [3, 2]
    assert [seat.computer for seat in battle.players] == ["", "easy"]
    assert "Deploy your three squads" in pupil.text("guide")


def test_a_second_click_carries_the_first_game_on(pupil):
    assert pupil.client.post(FIRST).url == pupil.url()
    assert Client().post(FIRST).url != pupil.url()


def test_the_guide_follows_a_whole_game_against_the_real_computer(pupil, caplog):
    titles, guide = [], Position.of(pupil.battle).game.rules.guide
    while not (position := Position.of(pupil.battle)).game.over:
        assert position.awaited == 0
        titles.append(guide.lesson(position.game, position.prompt).title)
        step(pupil)
    assert titles[1].startswith("Movement")
    assert "The last cycle" in titles
    assert position.game.round == 3
    assert not [line for line in caplog.records if line.levelno >= logging.ERROR]
    assert "Play a full game" in pupil.look().text("guide")
    assert "Computer's units" in pupil.get("report/").text


def test_the_screen_shows_progress_until_the_task_has_played(waiting, queued):
    assert "Computer is thinking" in waiting.look().text("thinking")
    assert waiting.screen.xpath("//*[@id='thinking']/progress/@value") == ["0.0"]
    queued.pop()()
    assert its_turn_is_over(waiting)
    assert not waiting.look().screen.xpath("//*[@id='thinking']")


def test_a_long_turn_is_played_in_stints(waiting, queued, monkeypatch):
    monkeypatch.setattr(thinking, "STINT_SECONDS", -1)
    before = waiting.battle.last_step
    queued.pop()()
    assert waiting.battle.last_step == before + 1
    while queued:
        queued.pop()()
    assert its_turn_is_over(waiting)


def test_thinned_snapshots_open_as_they_were_stored(starters, passive, monkeypatch):
    stored, append = [], record.append

    def noting(battle, position, *args, **columns):
        stored.append(position.snapshot)
        append(battle, position, *args, **columns)

    monkeypatch.setattr(record, "append", noting)
    monkeypatch.setattr(snapshots, "WHOLE_EVERY", 4)
    pupil = Device().start(FIRST)
    for undoes in (False, False, True, False, False, False, True, False):
        step(pupil)
        if undoes:
            battle = pupil.battle
            playing.ask_to_undo(battle, battle.last_step, 0, playing.undos(battle)[0].first.number)
    battle = pupil.battle
    steps = list(battle.steps.all())
    assert sum("state" in each.snapshot for each in steps) < len(steps) * 0.6
    assert [Position.after(battle, each).snapshot for each in steps] == stored


def test_a_task_that_runs_twice_plays_the_turn_once(waiting, queued):
    queued[0]()
    last = waiting.battle.last_step
    queued[0]()
    assert waiting.battle.last_step == last


def test_a_game_that_has_lost_its_task_says_so_and_is_resumed(waiting, queued):
    queued.clear()
    Battle.objects.update(updated_at=timezone.now() - timedelta(minutes=1))
    assert "It was interrupted" in waiting.look().text("thinking")
    thinking.resume_all()
    queued.pop()()
    assert its_turn_is_over(waiting)
    thinking.resume_all()
    assert not queued


@pytest.mark.parametrize(("do", "passes"), [("", 0), ("pass", 1)])
def test_a_failed_task_says_why_and_can_be_tried_again(waiting, queued, do, passes):
    queued.clear()
    version = waiting.battle.version
    policy_of(thinking.think).on_failure("It ran out of time.", waiting.battle.pk)
    assert waiting.battle.version > version
    assert "It ran out of time." in waiting.look().text("thinking")
    waiting.send("think/", do=do)
    queued.pop()()
    assert its_turn_is_over(waiting)
    assert waiting.get("log/").text.count("could not decide") == passes


@pytest.mark.parametrize("think", [lambda *_: 1 / 0, lambda *_: Act(1, ("fly",)), lambda *_: None])
def test_a_fault_in_its_thinking_does_not_stop_the_game(waiting, queued, monkeypatch, think):
    monkeypatch.setattr(computer, "next_command", think)
    queued.pop()()
    assert its_turn_is_over(waiting)
    assert "Computer could not decide" in waiting.get("log/").text


def test_it_stops_when_the_person_concedes_in_the_middle_of_a_thought(waiting, queued, monkeypatch):
    def next_command(engine, snapshot, *_):
        playing.play(waiting.battle, Position.of(waiting.battle), Concede(0))
        return usual_command(Position(engine, snapshot))

    monkeypatch.setattr(computer, "next_command", next_command)
    queued.pop()()
    assert waiting.battle.steps.last().label == "Concede"


@pytest.mark.parametrize("visitor", ["clubmate", "stranger", "guest"])
def test_only_a_player_sets_it_going(waiting, queued, callers, visitor):  # noqa: F811
    client, battle = Device(callers[visitor]).client, waiting.battle
    found = [
        client.post(f"/battles/{k}/think/").status_code for k in (battle.key, battle.watch_key)
    ]
    assert (found, len(queued)) == ([404, 403], 1)


@pytest.mark.parametrize(
    ("level", "rolled", "allowed"),
    [("easy", True, True), ("hard", False, True), ("hard", True, False)],
)
def test_undo_takes_the_computers_turn_too_and_the_hard_one_holds_you_to_the_dice(
    waiting, queued, level, rolled, allowed
):
    ending = waiting.battle.last_step
    queued.pop()()
    waiting.battle.seats.filter(number=1).update(computer=level)
    waiting.battle.steps.filter(number__gte=ending).update(rolled=rolled)
    assert ("does not agree" in waiting.get("menu/undo/").text) != allowed
    assert waiting.look().send("undo/", first=ending).status_code == (200 if allowed else 422)
    assert Position.of(waiting.battle).game.round == (1 if allowed else 2)


def test_among_several_people_undo_waits_for_them_all(starters, make_user, passive):
    battle = start_measured(*map(make_user, ("ada", "bo", "cy")), "easy")
    position = Position.of(battle)
    playing.play(battle, position, usual_command(position))
    battle.refresh_from_db()
    first = playing.undos(battle)[0].first
    asker, *others = sorted(range(3), key=lambda player: player == first.player)
    seen = battle.last_step
    playing.ask_to_undo(battle, seen, asker, first.number)
    with pytest.raises(Refused):
        playing.agree_to_undo(battle, seen, asker, first.number)
    playing.agree_to_undo(battle, seen, others[0], first.number)
    assert (battle.last_step, playing.yet_to_agree(battle)) == (seen, others[1:])
    playing.agree_to_undo(battle, seen, others[1], first.number)
    assert Position.of(battle).snapshot == position.snapshot

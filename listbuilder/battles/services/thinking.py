"""The computer's seats, played in a background task.

The task keeps nothing but the stored steps, so after any interruption it carries on from the last.
"""

import logging
import secrets
from collections.abc import Hashable
from dataclasses import replace
from time import monotonic

from django.db import transaction
from django.db.models import F

from listbuilder.battles.models import Battle, Seat, new_token
from listbuilder.battles.position import Position
from listbuilder.battles.services import stepping
from listbuilder.battles.services.record import StaleBattle, changing
from listbuilder.work import ledger
from listbuilder.work.tasks import background
from rules_engine.battle.commands import Act, Answer
from rules_engine.battle.state import Event

STINT_SECONDS = 10
"""After this long the task goes to the back of its queue, so that other battles get their turn."""
MOST_STEPS = 100
"""In one phase, for each piece in the battle. Past that it is going round in circles."""

logger = logging.getLogger("rollcall.task")


def _level_awaited(battle: Battle, position: Position) -> str:
    """The level of the computer that the game waits for; empty if it waits for none."""
    return "" if position.game.over else battle.players[position.awaited].computer


def wake(battle: Battle, position: Position) -> None:
    """Call it in the transaction that stored `position`."""
    if _level_awaited(battle, position):
        think.enqueue(battle.pk)


def is_under_way(battle: Battle) -> bool:
    return ledger.is_pending(think, battle.pk)


@transaction.atomic
def try_again(battle: Battle, *, passing: bool = False) -> None:
    """After a failure, or when no task is left. With `passing` it skips the decision in hand."""
    with changing(battle):
        failed, battle.computer_fault = battle.computer_fault, ""
    if (failed or not is_under_way(battle)) and _level_awaited(battle, Position.of(battle)):
        think.enqueue(battle.pk, passes_at=battle.last_step if failed and passing else None)


def resume_all() -> None:
    """Wake the computers that no task is playing, as after a backup is restored."""
    waiting = Battle.objects.filter(finished_at=None, computer_fault="", last_step__gt=0).filter(
        seats__number=F("clock_player"), seats__computer__in=Seat.Level.values
    )
    for battle in waiting.only("pk"):
        if not is_under_way(battle):
            think.enqueue(battle.pk)


def _failed(message: str, battle_id: int, passes_at: int | None = None) -> None:
    Battle.objects.filter(pk=battle_id).update(computer_fault=message, version=F("version") + 1)


@background(queue="play", seconds=120, on_failure=_failed)
def think(battle_id: int, passes_at: int | None = None) -> None:
    """Play until a person is awaited. The task that started last has the seats to itself."""
    token, until, mind = new_token(), monotonic() + STINT_SECONDS, _Mind()
    Battle.objects.filter(pk=battle_id).update(thinker=token)
    held = Battle.objects.filter(pk=battle_id, thinker=token)
    while battle := held.defer("setup", "layout").first():
        position = Position.of(battle)
        stuck_in = position.moment if _goes_in_circles(battle, position) else None
        try:
            while level := _level_awaited(battle, position):
                passes = battle.last_step == passes_at or position.moment == stuck_in
                outcome = None if passes else mind.step(battle, position, level)
                outcome = outcome or _pass(battle, position)
                with transaction.atomic():
                    if not held.update(thinker=token):  # Holds the row until the step is in.
                        return
                    stepping.store(battle, outcome)
                position = outcome.after
                if monotonic() > until:
                    wake(battle, position)
                    break
            return
        except StaleBattle:
            continue  # A person has played, taken a step back, or conceded: look again.


def _goes_in_circles(battle: Battle, position: Position) -> bool:
    first = battle.last_step - MOST_STEPS * len(position.game.setup.pieces)
    since = battle.steps.filter(number__gte=first)
    return first > 0 and not since.exclude(moment=position.moment).exists()


class _Mind:
    def __init__(self) -> None:
        self.seed, self.tried = secrets.randbits(32), set[Hashable]()

    def step(self, battle: Battle, position: Position, level: str) -> stepping.Outcome | None:
        """A fault in its thinking costs the computer a decision, and does not stop the game."""
        # Imported here so that a web process need not load the computer.
        from rules_engine.battle.computer.player import next_command

        engine, player = position.engine, position.awaited
        try:
            command = next_command(engine, position.snapshot, player, level, self.seed, self.tried)
            return stepping.work_out(battle, position, command) if command else None
        except Exception:
            logger.exception(
                "The computer failed at step %s of battle %s.", battle.last_step, battle.pk
            )
            return None


def _pass(battle: Battle, position: Position) -> stepping.Outcome:
    player = position.awaited
    legal = [action for action in position.actions(player) if not action.refusal]
    onward = max(legal, key=lambda action: action.advances, default=None)
    command = Act(player, onward.call) if onward else Answer(player, {})
    outcome = stepping.work_out(battle, position, command)
    text = f"{position.game.player_name(player)} could not decide, and passes."
    return replace(outcome, events=(Event("note", text), *outcome.events))

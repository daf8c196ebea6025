"""The computer's seats, played in a background task.

The task keeps nothing but the stored steps, so after any interruption it carries on from the last.
"""

import secrets
from time import monotonic

from django.db import transaction
from django.db.models import F

from listbuilder.battles.models import Battle, new_token
from listbuilder.battles.position import Position
from listbuilder.battles.services import stepping
from listbuilder.battles.services.record import Refused, StaleBattle, changing
from listbuilder.work import ledger
from listbuilder.work.tasks import background
from rules_engine.battle.commands import Command

STINT_SECONDS = 10
"""After this long the task goes to the back of its queue, so that other battles get their turn."""


def level_awaited(battle: Battle, position: Position) -> str:
    """The level of the computer that the game waits for; empty if it waits for none."""
    return "" if position.game.over else battle.players[position.awaited].computer


def wake(battle: Battle, position: Position) -> None:
    """Call it in the transaction that stored `position`."""
    if level_awaited(battle, position):
        think.enqueue(battle.pk)


def is_under_way(battle: Battle) -> bool:
    return ledger.is_pending(think, battle.pk)


@transaction.atomic
def try_again(battle: Battle) -> None:
    """After a failure, or when no task is left, as in a restored backup."""
    with changing(battle):
        failed, battle.computer_fault = battle.computer_fault, ""
    if failed or not is_under_way(battle):
        wake(battle, Position.of(battle))


def _failed(message: str, battle_id: int) -> None:
    Battle.objects.filter(pk=battle_id).update(computer_fault=message, version=F("version") + 1)


@background(queue="play", seconds=120, on_failure=_failed)
def think(battle_id: int) -> None:
    """Play until a person is awaited. The task that started last has the seats to itself."""
    token, until = new_token(), monotonic() + STINT_SECONDS
    Battle.objects.filter(pk=battle_id).update(thinker=token)
    held = Battle.objects.filter(pk=battle_id, thinker=token)
    while battle := held.defer("setup", "layout").first():
        position = Position.of(battle)
        try:
            while level := level_awaited(battle, position):
                outcome = stepping.work_out(battle, position, _decide(position, level))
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
            continue  # A person took a step back, or conceded: look again.


def _decide(position: Position, level: str) -> Command:
    # Imported here so that a web process need not load the geometry and the tactics.
    from rules_engine.battle.computer.player import next_command

    seed = secrets.randbits(32)  # So that trying again need not meet the same fault.
    command = next_command(position.engine, position.snapshot, position.awaited, level, seed)
    if command is None:
        raise Refused("It found nothing that it could do.")
    return command

"""A move that was dragged before it was declared: the action and its order, both or neither."""

from django.db import transaction

from listbuilder.accounts.models import User
from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position
from listbuilder.battles.services import stepping, thinking
from rules_engine.battle.commands import Act, Answer


def play_move(
    battle: Battle, position: Position, act: Act, answer: Answer, by: User | None, fingerprint: str
) -> Position:
    declared = stepping.work_out(battle, position, act)
    moved = stepping.work_out(battle, declared.after, answer)
    with transaction.atomic():
        stepping.store(battle, declared, by, fingerprint)
        stepping.store(battle, moved, by)
        thinking.wake(battle, moved.after)
    return moved.after

"""Writing a step: its events, its snapshot and the battle's summary go in all or not at all."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from listbuilder.battles import snapshots
from listbuilder.battles.models import Battle
from listbuilder.battles.position import Position
from rules_engine.battle import documents
from rules_engine.battle.state import Event
from rules_engine.combat.roller import RandomDice
from rules_engine.errors import RollcallError

_CHANGING = (
    *("last_step", "version", "undo_asker", "undo_from", "league_fault", "standing", "scores"),
    *("clock_minutes", "clock_spent", "clock_player", "clock_since", "updated_at", "finished_at"),
    *("undo_agreed", "computer_fault"),
)


class Refused(RollcallError):
    """Something that cannot be done to this battle now."""


class StaleBattle(RollcallError):
    """A command was meant for an earlier step than the last."""

    def __init__(self) -> None:
        super().__init__("The game moved on just before that arrived, so it was not done.")


def fresh_dice() -> RandomDice:
    """Drawn from the operating system as they are thrown: there is no seed to store or to guess."""
    return RandomDice(random.SystemRandom())


@contextmanager
def changing(battle: Battle, seen: int | None = None) -> Iterator[None]:
    """Hold the battle's row, bring `battle` up to date, and save it with a new version."""
    with transaction.atomic():
        stored = Battle.objects.select_for_update(no_key=True).filter(pk=battle.pk)
        columns = stored.values(*_CHANGING).first()
        if columns is None:
            raise Refused("That battle has been called off.")
        for name, value in columns.items():
            setattr(battle, name, value)
        if seen not in (None, battle.last_step):
            raise StaleBattle
        yield
        battle.version += 1
        battle.updated_at = timezone.now()
        battle.save(update_fields=_CHANGING)


def append(battle: Battle, position: Position, events: Iterable[Event], **columns: Any) -> None:
    """Add the step that led to `position`. Call it while `changing` the battle."""
    game = position.game
    battle.last_step += 1
    battle.steps.create(
        number=battle.last_step,
        moment=position.moment,
        events=[documents.dump_event(event) for event in events],
        snapshot=documents.dump_battle(position.snapshot),
        **columns,
    )
    snapshots.thin_out(battle)
    battle.undo_asker = battle.undo_from = None
    battle.computer_fault = ""
    battle.standing = position.moment
    battle.scores = [game.victory_points(player) for player in game.players]
    battle.finished_at = timezone.now() if game.over else None

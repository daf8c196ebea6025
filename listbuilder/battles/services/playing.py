"""Commands, and taking them back."""

from dataclasses import dataclass

from django.db import transaction

from listbuilder.accounts.models import User
from listbuilder.battles.models import Battle, Step, standing_steps
from listbuilder.battles.position import Position
from listbuilder.battles.services import clock, record, stepping, thinking
from listbuilder.battles.services.record import Refused, changing
from rules_engine.battle import documents
from rules_engine.battle.commands import Command

LONGEST_ACTION = 100
"""How many steps back the start of an action is looked for."""


def play(
    battle: Battle,
    position: Position,
    command: Command,
    *,
    by: User | None = None,
    fingerprint: str = "",
) -> Position:
    """Carry out a command in `position`, which must be that of `battle.last_step`.

    The engine works with no lock held. If another command is stored first this raises
    `StaleBattle`, and whatever dice it threw are seen by nobody.
    """
    outcome = stepping.work_out(battle, position, command)
    with transaction.atomic():
        stepping.store(battle, outcome, by, fingerprint)
        thinking.wake(battle, outcome.after)
    return outcome.after


def was_played(battle: Battle, seen: int, fingerprint: str) -> bool:
    """Whether this very request has been carried out already."""
    return battle.steps.filter(number=seen + 1, fingerprint=fingerprint).exists()


@dataclass(frozen=True)
class Undo:
    """Taking back a step and all that came after it."""

    steps: list[Step]
    """The latest first."""
    reopens: bool
    people: tuple[int, ...]
    """The players whose consent counts, which the computer's does not."""

    @property
    def first(self) -> Step:
        return self.steps[-1]

    @property
    def rolled(self) -> bool:
        return any(step.rolled for step in self.steps)

    def needs_consent(self, player: int) -> bool:
        others = set(self.people) - {player}
        theirs = any(step.player != player for step in self.steps)
        return bool(others) and (self.rolled or self.reopens or theirs)


def undos(battle: Battle) -> list[Undo]:
    """A person's last step, and the whole of the action that it is part of.

    Whatever the computer has done since goes with it, or it would only be done again.
    """
    over = battle.finished_at is not None
    if over and battle.pairing_id:
        return []
    people = tuple(seat.number for seat in battle.players if not seat.computer)
    recent = standing_steps(battle).defer("events", "snapshot").order_by("-number")
    last = recent.filter(player__in=people).first()
    if last is None:
        return []
    is_latest = last.number == battle.last_step
    steps = [last] if is_latest else list(recent.filter(number__gte=last.number))
    found = [Undo(steps, over, people)]
    if last.kind == Step.Kind.ANSWER:
        earlier = list(recent.filter(number__lt=last.number)[:LONGEST_ACTION])
        start = next((step for step in earlier if step.kind != Step.Kind.ANSWER), None)
        if start and start.kind == Step.Kind.ACTION and start.player in people:
            found.append(Undo(steps + earlier[: earlier.index(start) + 1], over, people))
    return found


@transaction.atomic
def ask_to_undo(battle: Battle, seen: int, player: int, first: int, fingerprint: str = "") -> None:
    """Take back step `first` and all after it: at once, or else when the opponent agrees."""
    with changing(battle, seen):
        undo = _undo_from(battle, first)
        if undo.needs_consent(player):
            battle.undo_asker, battle.undo_from = player, first
            return
        after = _take_back(battle, undo, player, None, fingerprint)
    thinking.wake(battle, after)


@transaction.atomic
def agree_to_undo(
    battle: Battle, seen: int, player: int, first: int, fingerprint: str = ""
) -> None:
    with changing(battle, seen):
        if battle.undo_asker in (None, player) or battle.undo_from != first:
            raise Refused("Your opponent is not asking to undo that.")
        assert battle.undo_asker is not None
        undo = _undo_from(battle, first)
        after = _take_back(battle, undo, battle.undo_asker, player, fingerprint)
    thinking.wake(battle, after)


def drop_undo(battle: Battle, seen: int) -> None:
    """The opponent says no, or the asker thinks better of it."""
    with changing(battle, seen):
        battle.undo_asker = battle.undo_from = None


def _undo_from(battle: Battle, first: int) -> Undo:
    undo = next((undo for undo in undos(battle) if undo.first.number == first), None)
    if undo is None:
        raise Refused("That cannot be undone.")
    return undo


def _take_back(
    battle: Battle, undo: Undo, asker: int, agreed: int | None, fingerprint: str
) -> Position:
    position = Position.of(battle)
    name = position.game.player_name
    earlier = standing_steps(battle).filter(number__lt=undo.first.number).latest("number")
    consent = "" if agreed is None else f", and {name(agreed)} agrees"
    text = f"{name(asker)} takes back “{undo.first.label}”{consent}."
    step = position.engine.restore(position.snapshot, documents.load_battle(earlier.snapshot), text)
    battle.steps.filter(pk__in=[each.pk for each in undo.steps]).update(undone=True)
    after = Position(position.engine, step.battle)
    record.append(
        battle,
        after,
        step.events,
        kind=Step.Kind.UNDO,
        player=asker,
        label="Undo",
        fingerprint=fingerprint,
    )
    clock.follow(battle, after)
    return after

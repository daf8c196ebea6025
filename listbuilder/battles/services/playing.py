"""Commands, and taking them back."""

from contextlib import nullcontext
from dataclasses import dataclass, replace

from django.db import transaction

from listbuilder.accounts.models import User
from listbuilder.battles import snapshots
from listbuilder.battles.models import Battle, Seat, Step, standing_steps
from listbuilder.battles.position import Position
from listbuilder.battles.services import clock, record, stepping, thinking
from listbuilder.battles.services.record import Refused, changing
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
    has_computer = any(seat.computer for seat in battle.players)
    with transaction.atomic() if has_computer else nullcontext():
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
    """The players who are not the computer."""
    strict: bool = False
    """Whether the hard computer is playing. The easy one agrees to anything."""

    @property
    def first(self) -> Step:
        return self.steps[-1]

    @property
    def rolled(self) -> bool:
        return any(step.rolled for step in self.steps)

    @property
    def refusal(self) -> str:
        told = "The hard computer does not agree to undo once dice or a range have been seen."
        return told if self.strict and self.rolled else ""

    def needs_consent(self, player: int) -> bool:
        return self.rolled or self.reopens or any(step.player != player for step in self.steps)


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
    strict = any(seat.computer == Seat.Level.HARD for seat in battle.players)
    found = [Undo(steps, over, people, strict)]
    if last.kind == Step.Kind.ANSWER:
        earlier = list(recent.filter(number__lt=last.number)[:LONGEST_ACTION])
        start = next((step for step in earlier if step.kind != Step.Kind.ANSWER), None)
        if start and start.kind == Step.Kind.ACTION and start.player in people:
            found.append(replace(found[0], steps=steps + earlier[: earlier.index(start) + 1]))
    return found


def yet_to_agree(battle: Battle) -> list[int]:
    """The people whom a request to undo still waits for."""
    settled = (battle.undo_asker, *battle.undo_agreed)
    asked = [] if battle.undo_asker is None else battle.players
    return [seat.number for seat in asked if not seat.computer and seat.number not in settled]


@transaction.atomic
def ask_to_undo(battle: Battle, seen: int, player: int, first: int, fingerprint: str = "") -> None:
    """Take back step `first` and all after it: at once, or else when every opponent agrees."""
    with changing(battle, seen):
        undo = _undo_from(battle, first)
        if undo.refusal:
            raise Refused(undo.refusal)
        if (battle.undo_asker, battle.undo_from) != (player, first):
            battle.undo_asker, battle.undo_from, battle.undo_agreed = player, first, []
        if undo.needs_consent(player) and yet_to_agree(battle):
            return
        after = _take_back(battle, undo, player, fingerprint)
    thinking.wake(battle, after)


@transaction.atomic
def agree_to_undo(
    battle: Battle, seen: int, player: int, first: int, fingerprint: str = ""
) -> None:
    """Somebody who plays several seats agrees for them all."""
    with changing(battle, seen):
        asker = battle.undo_asker
        if asker is None or asker == player or battle.undo_from != first:
            raise Refused("Your opponent is not asking to undo that.")
        user, waiting = battle.players[player].user_id, yet_to_agree(battle)
        battle.undo_agreed += [each for each in waiting if battle.players[each].user_id == user]
        if yet_to_agree(battle):
            return
        after = _take_back(battle, _undo_from(battle, first), asker, fingerprint)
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


def _take_back(battle: Battle, undo: Undo, asker: int, fingerprint: str) -> Position:
    position = Position.of(battle)
    name = position.game.player_name
    earlier = standing_steps(battle).filter(number__lt=undo.first.number).latest("number")
    others = [name(each) for each in position.game.players if each != asker]
    agree = f"{others[0]} agrees" if len(others) == 1 else "the others agree"
    consent = f", and {agree}" if undo.needs_consent(asker) else ""
    text = f"{name(asker)} takes back “{undo.first.label}”{consent}."
    step = position.engine.restore(position.snapshot, snapshots.load(battle, earlier), text)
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

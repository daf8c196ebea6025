"""Commands, and taking them back."""

from dataclasses import dataclass

from listbuilder.accounts.models import User
from listbuilder.battles.models import Battle, Step, standing_steps
from listbuilder.battles.position import Position
from listbuilder.battles.services import clock, league, record
from listbuilder.battles.services.record import Refused, changing
from rules_engine.battle import documents
from rules_engine.battle.commands import Act, Answer, Command, Concede, EndOnTime, OverrideUnit

LONGEST_ACTION = 100
"""How many steps back the start of an action is looked for."""

_KINDS: dict[type, Step.Kind] = {Act: Step.Kind.ACTION, Answer: Step.Kind.ANSWER}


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
    dice = None if battle.real_dice else record.fresh_dice()
    step = position.engine.execute(position.snapshot, command, dice)
    after = Position(position.engine, step.battle)
    after.awaited  # noqa: B018 (a position that the rules cannot read must not be stored)
    with changing(battle, battle.last_step):
        record.append(
            battle,
            after,
            step.events,
            kind=_KINDS.get(type(command), Step.Kind.BY_HAND),
            player=command.player,
            label=_label(position, command),
            rolled=step.rolled,
            fingerprint=fingerprint,
        )
        clock.follow(battle, after)
        if after.game.over:
            league.send_result(battle, after.game, by)
    return after


def was_played(battle: Battle, seen: int, fingerprint: str) -> bool:
    """Whether this very request has been carried out already."""
    return battle.steps.filter(number=seen + 1, fingerprint=fingerprint).exists()


def _label(position: Position, command: Command) -> str:
    game = position.game
    if isinstance(command, Act):
        action = next(a for a in position.actions(command.player) if a.call == command.call)
        pieces = game.setup.pieces
        unit = f"{game.name(action.unit)}: " if action.unit in pieces else ""
        target = game.name(action.target) if action.target in pieces else action.target
        return f"{unit}{action.label}{f' ({target})' if target else ''}"
    if isinstance(command, Answer):
        return position.prompt.title if position.prompt else ""
    if isinstance(command, OverrideUnit):
        return f"Adjust {game.name(command.unit)}"
    return {Concede: "Concede", EndOnTime: "End on time"}.get(type(command), "Adjust points")


@dataclass(frozen=True)
class Undo:
    """Taking back a step and all that came after it."""

    steps: list[Step]
    """The latest first."""
    reopens: bool

    @property
    def first(self) -> Step:
        return self.steps[-1]

    @property
    def rolled(self) -> bool:
        return any(step.rolled for step in self.steps)

    def needs_consent(self, player: int) -> bool:
        return self.rolled or self.reopens or any(step.player != player for step in self.steps)


def undos(battle: Battle) -> list[Undo]:
    """The last step, and the whole of the action that it is part of."""
    over = battle.finished_at is not None
    if over and battle.pairing_id:
        return []
    recent = standing_steps(battle).defer("events", "snapshot").order_by("-number")
    steps = list(recent[:1])
    if steps[0].kind == Step.Kind.START:
        return []
    found = [Undo(steps, over)]
    if steps[0].kind == Step.Kind.ANSWER:
        steps = list(recent[:LONGEST_ACTION])
        start = next((n for n, step in enumerate(steps) if step.kind != Step.Kind.ANSWER), 0)
        if steps[start].kind == Step.Kind.ACTION:
            found.append(Undo(steps[: start + 1], over))
    return found


def ask_to_undo(battle: Battle, seen: int, player: int, first: int, fingerprint: str = "") -> None:
    """Take back step `first` and all after it: at once, or else when the opponent agrees."""
    with changing(battle, seen):
        undo = _undo_from(battle, first)
        if undo.needs_consent(player):
            battle.undo_asker, battle.undo_from = player, first
        else:
            _take_back(battle, undo, player, None, fingerprint)


def agree_to_undo(
    battle: Battle, seen: int, player: int, first: int, fingerprint: str = ""
) -> None:
    with changing(battle, seen):
        if battle.undo_asker in (None, player) or battle.undo_from != first:
            raise Refused("Your opponent is not asking to undo that.")
        assert battle.undo_asker is not None
        _take_back(battle, _undo_from(battle, first), battle.undo_asker, player, fingerprint)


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
) -> None:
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

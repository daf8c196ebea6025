"""One command made into a step: worked out with no lock held, and then stored."""

from dataclasses import dataclass

from listbuilder.accounts.models import User
from listbuilder.battles.models import Battle, Step
from listbuilder.battles.position import Position
from listbuilder.battles.services import clock, league, record
from rules_engine.battle.commands import Act, Answer, Command, Concede, EndOnTime, OverrideUnit
from rules_engine.battle.state import Event

_KINDS: dict[type, Step.Kind] = {Act: Step.Kind.ACTION, Answer: Step.Kind.ANSWER}


@dataclass(frozen=True)
class Outcome:
    command: Command
    label: str
    events: tuple[Event, ...]
    rolled: bool
    after: Position


def work_out(battle: Battle, position: Position, command: Command) -> Outcome:
    dice = None if battle.real_dice else record.fresh_dice()
    step = position.engine.execute(position.snapshot, command, dice)
    after = Position(position.engine, step.battle)
    after.awaited  # noqa: B018 (a position that the rules cannot read must not be stored)
    return Outcome(command, _label(position, command), step.events, step.rolled, after)


def store(battle: Battle, outcome: Outcome, by: User | None = None, fingerprint: str = "") -> None:
    """Raises `StaleBattle` if a step has been stored since `battle.last_step`."""
    with record.changing(battle, battle.last_step):
        record.append(
            battle,
            outcome.after,
            outcome.events,
            kind=_KINDS.get(type(outcome.command), Step.Kind.BY_HAND),
            player=outcome.command.player,
            label=outcome.label,
            rolled=outcome.rolled,
            fingerprint=fingerprint,
        )
        clock.follow(battle, outcome.after)
        if outcome.after.game.over:
            league.send_result(battle, outcome.after.game, by)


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

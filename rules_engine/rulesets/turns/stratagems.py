"""Command points: who may use a stratagem, paying for it, and the Command Re-roll."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import named
from rules_engine.battle.run import Run
from rules_engine.battle.state import RESOURCE, Key
from rules_engine.combat.dice import Dice
from rules_engine.combat.roller import Request
from rules_engine.combat.rolls import Faces, Roll, amount
from rules_engine.rulesets.turns import state, units
from rules_engine.rulesets.turns.edition import Stratagem, edition

COMMAND_REROLL = Stratagem("Command Re-roll", 1, "Roll it again.")

_USED: Key[state.Names] = Key("stratagems", (), "phase")
_USED_ONCE: Key[state.Names] = Key("once only", ())
_ROLLING: Key[state.Names] = Key("rolling", (), "phase")
"""The unit whose dice are being thrown, and its target."""
_NOTES: Key[state.Names] = Key("rolling notes", (), "phase")
EVERY_ROLL, NO_HIT_REROLLS, _OFFERED = "every roll", "no hit re-rolls", "offered"
_DECISIVE = ("Charge", "Psychic test", "Deny the Witch")


def refusal(game: Game, player: int, stratagem: Stratagem, unit: str = "") -> str:
    if stratagem.name in game.get(_USED_ONCE, player):
        return f"{stratagem.name} is used once in a battle."
    if stratagem.name in game.get(_USED, player):
        return f"{stratagem.name} has been used this phase."
    if (points := game.get(RESOURCE, player)) < stratagem.cost:
        return f"It costs {stratagem.cost} CP, and you have {points}."
    return edition(game).stratagem_refusal(game, unit) if unit else ""


def can_use(game: Game, stratagem: Stratagem, unit: str) -> bool:
    return not refusal(game, game.owner(unit), stratagem, unit)


def spend(run: Run, player: int, name: str, cost: int, unit: str = "") -> None:
    run.set(RESOURCE, max(0, run.get(RESOURCE, player) - cost), player)
    if unit:
        run.set(state.TARGETED, name, unit)
    on = f" on {run.name(unit)}" if unit else ""
    text = f"{run.player_name(player)} uses {name}{on} for {cost} CP."
    run.log(text, "stratagem", player=player, unit=unit)


def pay(run: Run, stratagem: Stratagem, unit: str) -> None:
    player, key = run.owner(unit), _USED_ONCE if stratagem.once else _USED
    run.set(key, (*run.get(key, player), stratagem.name), player)
    spend(run, player, stratagem.name, stratagem.cost, unit)


def gain(run: Run, player: int, points: int = 1) -> None:
    run.set(RESOURCE, run.get(RESOURCE, player) + points, player)
    run.log(f"{run.player_name(player)} gains {points} CP.", player=player)


def field(game: Game, key: str, stratagem: Stratagem, candidates: Iterable[str]) -> list[Field]:
    """A choice of the unit to use it on, by default none; no field if nobody can have it."""
    able = [unit for unit in candidates if can_use(game, stratagem, unit)]
    choices = (("", "Not now"), *named(game, able))
    return [Field(key, stratagem.label, "choice", "", choices, help=stratagem.effect)] * bool(able)


def offer(run: Run, stratagem: Stratagem, candidates: Sequence[str], text: str = "") -> str:
    """The unit that its player picks for it, if any. It is not yet paid for."""
    fields = field(run, "unit", stratagem, candidates)
    if not fields:
        return ""
    prompt = Prompt(
        stratagem.name, run.owner(candidates[0]), f"{stratagem.name}?", (*fields,), text
    )
    return str(run.ask(prompt)["unit"])


@contextmanager
def rolling(run: Run, unit: str, target: str = "", notes: Iterable[str] = ()) -> Iterator[None]:
    """Say whose dice follow, so that a Command Re-roll can be offered for them."""
    run.set(_ROLLING, (unit, target))
    run.set(_NOTES, tuple(notes))
    yield
    run.set(_ROLLING, ())
    run.set(_NOTES, ())


def second_chance(run: Run, request: Request, faces: Sequence[int]) -> Sequence[int]:
    roll, notes = request.roll, run.get(_NOTES)
    if not run.get(_ROLLING) or roll.step not in edition(run).reroll_steps:
        return faces
    roller, target = run.get(_ROLLING)
    unit = target if roll.step == "Save" else roller
    barred = roll.step == "Hit" and NO_HIT_REROLLS in notes
    # No die is re-rolled twice, so a roll that has a re-roll of its own is left alone.
    if not unit or barred or any(result.reroll for result in roll.results.values()):
        return faces
    throws = [tuple(faces[n : n + roll.dice]) for n in range(0, len(faces), roll.dice)]
    poor = [throw for throw in throws if _is_poor(roll, throw)]
    if not poor or not can_use(run, COMMAND_REROLL, unit):
        return faces
    worst, player = min(poor, key=sum), run.owner(unit)
    wish = "every" if EVERY_ROLL in notes and unit == roller else run.get(state.ASK_REROLLS, player)
    if wish == "never" or (wish == "key" and not _is_key(run, request, worst)):
        return faces
    run.set(_NOTES, (*notes, _OFFERED))
    if _wanted(run, unit, request, faces):
        throws[throws.index(worst)] = _again(run, unit, request, worst)
    return [face for throw in throws for face in throw]


def _is_poor(roll: Roll, throw: Faces) -> bool:
    result = roll.results[tuple(sorted(throw))]
    if result.amount is None or roll.step in _DECISIVE:
        return not result.passed or (roll.step == "Psychic test" and bool(result.note))
    return sum(throw) < roll.dice * (roll.sides + 1) / 2


def _is_key(run: Run, request: Request, throw: Faces) -> bool:
    """In an attack, that is one heavy blow at a lone model, where no casualties are chosen."""
    roll, target = request.roll, run.get(_ROLLING)[1]
    if roll.step in _DECISIVE or roll.step == "Advance":
        return roll.step in _DECISIVE or throw == (1,)
    if not target or units.size(run, target) > 1 or _OFFERED in run.get(_NOTES):
        return False
    if roll.step == "Save":
        after = roll.results[throw].then
        return any(isinstance(then, Roll) and then.need not in ("1", "2") for then in after)
    return roll.step == "Damage" and roll.sides == 6 and throw == (1,)


def _wanted(run: Run, unit: str, request: Request, faces: Sequence[int]) -> bool:
    roll = request.roll
    shown = ", ".join(map(str, sorted(faces)))
    text = f"{run.name(unit)}, {roll.step.lower()} ({roll.need}): {shown}."
    note = "On the lowest." if request.throws > 1 else ""
    use = Field("use", COMMAND_REROLL.label, "yes", False, help=note)
    prompt = Prompt("re-roll", run.owner(unit), "Command Re-roll?", (use,), text, (unit,))
    return bool(run.ask(prompt)["use"])


def _again(run: Run, unit: str, request: Request, old: Faces) -> Faces:
    pay(run, COMMAND_REROLL, unit)
    roll, kept = request.roll, old[:0]
    if edition(run).rerolls_one_die and roll.dice > 1 and roll.step != "Charge":
        roll, kept = amount(roll.step, Dice(1, roll.sides), lambda _: ()), tuple(sorted(old))[1:]
    again = replace(request, roll=roll, throws=1, reroll=True)
    new = (*kept, *run.throw_for(run.owner(unit), again))
    run.log(f"{roll.step}: {sum(old)} is re-rolled to {sum(new)}.", unit=unit)
    return new

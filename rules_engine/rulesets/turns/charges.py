"""What charges share: who may declare one, the distance, and the roll."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

from rules_engine.battle.game import Game
from rules_engine.battle.queries import names
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.rolls import Faces, Result, Roll, roll
from rules_engine.rulesets.turns import state, stratagems, units
from rules_engine.rulesets.turns.edition import edition
from rules_engine.rulesets.turns.queries import Gap

REACH = 12
_USUAL = 7


def refusal(game: Game, unit: str) -> str:
    move = game.get(state.MOVE, unit)
    if game.get(state.DECLARED, unit):
        return "It has declared a charge this phase."
    if units.engaged(game, unit):
        return "It is engaged already."
    if move in (state.ADVANCED, state.FELL_BACK):
        return f"It {move.lower()} this turn."
    if not units.speed(game, unit):
        return "It cannot move."
    return game.get(state.DONE, unit) or game.get(state.NO_CHARGE, unit)


def actions(
    game: Game,
    player: int,
    why_not: Callable[[Game, str], str] = refusal,
    barred: Callable[[Game, str, str], str] = lambda game, unit, target: "",
) -> list[Action]:
    if player != game.active:
        return []
    targets, found = units.units(game, game.after(player)), []
    for unit in units.units(game, player):
        if why := why_not(game, unit):
            found.append(Action(("charge", unit, ""), "Charge", unit, refusal=why))
        else:
            found += [
                Action(("charge", unit, foe), "Charge", unit, foe, barred(game, unit, foe))
                for foe in targets
            ]
    return found


def gap(game: Game, unit: str, target: str, short: int) -> Gap:
    known = dict(game.get(state.RANGES, unit)).get(target, _USUAL)
    marks = tuple(range(int(edition(game).engagement_range) + 1, REACH + 1))
    return Gap(unit, target, marks, min(known, _USUAL), short)


def out_of_reach(run: Run, unit: str, target: str) -> None:
    run.log(f'{run.name(target)} is over {REACH}" from {run.name(unit)}: no charge.', unit=unit)


@lru_cache(maxsize=64)
def _roll(need: int) -> Roll:
    def judge(faces: Faces) -> Result:
        return Result((), sum(faces) >= need, amount=sum(faces))

    return roll("Charge", f"{need}+", judge, dice=2)


def roll_for(run: Run, unit: str, need: int) -> int:
    run.set(state.DECLARED, True, unit)
    with stratagems.rolling(run, unit):
        [throw] = run.roll(run.owner(unit), run.name(unit), _roll(max(2, need)))
    return sum(throw.faces)


def arrive(run: Run, unit: str, targets: Iterable[str]) -> None:
    """With no targets, the charge has failed."""
    units.engage(run, unit, targets)
    reached = units.engaged(run, unit)
    run.set(state.CHARGED, reached, unit)
    outcome = f"charges {names(run, reached)}" if reached else "makes no charge move"
    run.log(f"{run.name(unit)} {outcome}.", unit=unit)
    if reached:
        edition(run).after_move(run, unit)

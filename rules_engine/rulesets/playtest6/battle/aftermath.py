"""After the blows: the result, checks, No Retreat!, sweeps, Hit & Run and piling in (R58)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Move, PileIn, StepBack, Within, models_in, names
from rules_engine.battle.run import Run
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.playtest6.battle import combined, gaits, harm, keys, morale, units
from rules_engine.rulesets.playtest6.battle.permissions import barred
from rules_engine.rulesets.playtest6.combat.checks import characteristic_test

PILE_IN, CONSOLIDATION = 6, 3


def can_pile_in(game: Game, unit: str) -> bool:
    """R60. A broken unit still does (R29)."""
    halted = game.has(unit, "Shaken") or game.has(unit, "Stunned") or units.is_stuck(game, unit)
    return not halted and not _is_intractable(game, unit)


def piling(game: Game, unit: str, inches: int = PILE_IN) -> PileIn:
    gait = gaits.consolidating(units.squad(game, unit))
    return PileIn(unit, inches, game.get(state.ENGAGED, unit), gait)


def _is_intractable(game: Game, unit: str) -> bool:
    return "Intractable" in units.squad(game, unit).rules


def _standing(run: Run, heads: Sequence[str]) -> list[str]:
    found = [combined.heir(run, unit) for unit in heads]
    combined.tidy(run)
    return [unit for unit in found if units.in_play(run, unit)]


def settle(run: Run, heads: Sequence[str], lost: Mapping[int, int], struck: Sequence[str]) -> None:
    """`lost` is each side's Wounds, and `struck` the units that attacked."""
    sides = list(dict.fromkeys(map(run.owner, heads)))
    attacked = [combined.heir(run, unit) if unit in struck else "" for unit in heads]
    heads = _standing(run, [new or old for new, old in zip(attacked, heads, strict=True)])
    left = [player for player in sides if player in map(run.owner, heads)]
    tally = {player: lost.get(player, 0) for player in sides}
    margin = max((tally[player] for player in left), default=0) - min(tally.values())
    if len(left) == 1:
        run.log(f"{run.player_name(left[0])} wins the combat: no enemy is left.")
    elif left and margin:
        losers = [player for player in left if tally[player] == min(tally.values()) + margin]
        run.log(f"{' and '.join(map(run.player_name, losers))} loses the combat by {margin}.")
        _lose(
            run,
            [u for u in heads if run.owner(u) in losers],
            margin,
            ceil(margin / len(losers)),
            attacked,
        )
    else:
        run.log("The combat is drawn.")
    heads = _standing(run, heads)
    fled = [u for u in heads if run.get(keys.FLED, u)]
    for unit in heads:
        _hit_and_run(run, unit)
        if _is_intractable(run, unit):
            combined.release(run, unit)
    _step_back(run, [unit for unit in heads if run.get(state.ENGAGED, unit)])
    _pile_in(run, heads)
    consolidate(run, [u for u in heads if not run.get(state.ENGAGED, u) and u not in fled])


def _lose(run: Run, losers: list[str], margin: int, hits: int, attacked: Sequence[str]) -> None:
    holding, fleeing = [], []
    for unit in (unit for unit in losers if not _is_intractable(run, unit)):
        squad = units.squad(run, unit)
        if morale.exemption(squad, "casualties") and "Cold-blooded" not in squad.rules:
            holding.append(unit)
        elif not morale.passes(run, unit, "casualties", margin, "the margin"):
            fleeing.append(unit)
    pursuers = {unit: _sweepers(run, unit, fleeing, attacked) for unit in fleeing}
    for unit, sweepers in pursuers.items():
        if not units.in_play(run, unit):
            continue
        if not sweepers or _escapes(run, unit, sweepers):
            combined.release(run, unit)
            run.set(keys.FLED, True, unit)
            morale.break_unit(run, unit)
        elif morale.NO_FEAR in units.squad(run, unit).rules:
            run.log(f"{run.name(unit)} is caught, but knows no fear and fights on.", unit=unit)
            holding.append(unit)
        else:
            run.log(f"{run.name(unit)} is swept away by {names(run, sweepers)}.", unit=unit)
            harm.remove(run, unit, by=sweepers)
    left = dict.fromkeys(map(run.owner, holding), hits)
    for unit in holding:
        number = min(left[run.owner(unit)], models_in(run, unit))
        left[run.owner(unit)] -= number
        enemy = next(iter(run.get(state.ENGAGED, unit)), "")
        harm.critical_hits(run, unit, number, "No Retreat!", enemy)


def _sweepers(game: Game, unit: str, fleeing: Sequence[str], attacked: Sequence[str]) -> list[str]:
    """R66."""
    return [
        enemy
        for enemy in game.get(state.ENGAGED, unit)
        if enemy in attacked and enemy not in fleeing and not barred(game, enemy, "Combat")
        if "Cannot Sweep" not in units.squad(game, enemy).rules
        if all(u in fleeing or _is_intractable(game, u) for u in game.get(state.ENGAGED, enemy))
    ]


def _escapes(run: Run, unit: str, sweepers: Sequence[str]) -> bool:
    own = units.leader(run, unit).initiative
    other = max(units.leader(run, each).initiative for each in sweepers)
    why = [f"Sweeping Advance: Initiative {own} against {other}"]
    test = at_least("Escape", 4 if own > other else 5, why=why)
    return run.roll(run.owner(unit), run.name(unit), test)[0].result.passed


def _hit_and_run(run: Run, unit: str) -> None:
    """R70."""
    able = units.acts(run, unit) and "Hit & Run" in units.squad(run, unit).rules
    if not able or not run.get(state.ENGAGED, unit):
        return
    field = Field("hit and run", "Test Initiative to leave the combat", "yes", True)
    if run.pick(run.owner(unit), f"{run.name(unit)}: Hit & Run", field, unit):
        test = characteristic_test("Initiative", units.leader(run, unit).initiative)
        if run.roll(run.owner(unit), f"{run.name(unit)}: Hit & Run", test)[0].result.passed:
            combined.release(run, unit)
            run.set(keys.BROKE_OFF, True, unit)
            run.log(f"{run.name(unit)} breaks off.", unit=unit)


def _pile_in(run: Run, heads: Sequence[str]) -> None:
    """Units stay locked only with those that they then touch."""
    locked = [unit for unit in heads if run.get(state.ENGAGED, unit)]
    locked.sort(key=lambda unit: run.owner(unit) != run.active)
    movers = [unit for unit in locked if can_pile_in(run, unit)]
    if movers:
        run.log(f'Pile in up to {PILE_IN}": {names(run, movers)}.', "move")
    queries = {unit: piling(run, unit, PILE_IN * (unit in movers)) for unit in locked}
    found = run.survey(Prompt("pile in", run.active, "Pile in", units=tuple(locked)), **queries)
    surest_last = sorted(locked, key=lambda unit: len(queries[unit].enemies) > 1)
    for index, unit in enumerate(surest_last):
        for enemy in surest_last[:index]:
            if enemy not in found[unit]:
                combined.unlock(run, unit, enemy)


def consolidate(run: Run, released: Sequence[str]) -> None:
    """R67."""
    for unit in released:
        if units.in_play(run, unit) and not (
            _is_intractable(run, unit) or units.is_stuck(run, unit)
        ):
            run.log(f'{run.name(unit)} may consolidate {CONSOLIDATION}".', "move", unit=unit)
            move = Move(unit, CONSOLIDATION, gaits.consolidating(units.squad(run, unit)))
            run.survey(
                Prompt("consolidate", run.owner(unit), "Consolidate", units=(unit,)), move=move
            )
            _step_back(run, [unit])


def _step_back(run: Run, heads: Sequence[str]) -> None:
    """Nobody stays within 1" of an enemy that it is no longer locked with (R68)."""
    queries = {unit: StepBack(unit) for unit in heads if not units.is_stuck(run, unit)}
    run.survey(Prompt("step back", run.active, "Step back"), **queries)


def lose_contact(run: Run) -> None:
    """Once their combat is fought, units stay locked only while their models touch."""
    for unit in units.heads(run) if run.phase not in ("Movement", "Assault") else ():
        for enemy in run.get(state.ENGAGED, unit):
            if run.table.hint(run, Within(unit, 0, (enemy,))) is False:
                combined.unlock(run, unit, enemy)
                run.log(f"{run.name(unit)} loses contact with {run.name(enemy)}.", unit=unit)

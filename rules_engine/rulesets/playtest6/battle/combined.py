"""Units that act as one: joined characters, and those locked in combat with each other."""

from __future__ import annotations

from typing import Any

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.run import Run
from rules_engine.rulesets.playtest6.battle import keys, units
from rules_engine.rulesets.playtest6.combat import units as squads

_SHARED: tuple[state.Key[Any], ...] = (
    keys.MOVED, keys.DID, keys.ACTED, keys.ARRIVED, keys.ASSAULTED, keys.WAS_LOCKED, keys.FOUGHT,
    keys.SHOT, keys.TESTED, keys.GROUNDED, keys.DISEMBARKED, keys.STEP, keys.FORCE, keys.ARRIVAL,
    keys.DUE, keys.INFILTRATED,
)  # fmt: skip


def put(run: Run, unit: str, place: str, transport: str = "") -> None:
    for member in dict.fromkeys((unit, *run.members(unit))):
        run.set(state.PLACE, place, member)
        run.set(state.ABOARD, transport, member)
        run.table.models_removed(run, member)
    if place != "table":
        release(run, unit)


def is_independent(game: Game, piece: str) -> bool:
    return squads.is_independent(units.fielded(game, piece), game.piece(piece).role)


def cannot_join(game: Game, character: str, unit: str) -> str:
    return squads.cannot_join(units.fielded(game, character), units.squad(game, unit))


def join(run: Run, character: str, unit: str) -> None:
    """They share their conditions and whether they moved (R85)."""
    for name in run.get(state.CONDITIONS, character):
        run.set_condition(unit, name)
    if run.has(unit, "Broken"):
        run.set_condition(unit, "Shaken", False)
    run.set(keys.MOVED, run.get(keys.MOVED, unit) or run.get(keys.MOVED, character), unit)
    if run.get(keys.DISEMBARKED, character):
        run.set(keys.DISEMBARKED, True, unit)
    for member in run.members(character):
        run.set(state.CONDITIONS, (), member)
        run.set(state.JOINED, unit, member)
    run.log(f"{run.name(character)} joins {run.name(unit)}.", unit=character)


def part(run: Run, character: str) -> None:
    unit = run.get(state.JOINED, character)
    run.set(state.JOINED, "", character)
    run.set(state.CONDITIONS, run.get(state.CONDITIONS, unit), character)
    for key in _SHARED:
        run.set(key, run.get(key, unit), character)
    for one, other in ((character, unit), (unit, character)):
        run.set(keys.PARTED, (*run.get(keys.PARTED, one), other), one)


def lock(run: Run, unit: str, enemy: str) -> None:
    for one, other in ((unit, enemy), (enemy, unit)):
        run.set(state.ENGAGED, tuple(dict.fromkeys((*run.get(state.ENGAGED, one), other))), one)


def unlock(run: Run, unit: str, enemy: str) -> None:
    for one, other in ((unit, enemy), (enemy, unit)):
        run.set(state.ENGAGED, tuple(u for u in run.get(state.ENGAGED, one) if u != other), one)


def release(run: Run, unit: str) -> None:
    for enemy in run.get(state.ENGAGED, unit):
        unlock(run, unit, enemy)


def combat_of(game: Game, unit: str) -> list[str]:
    """Every unit in the same combat."""
    found = [unit]
    for each in found:
        found += [enemy for enemy in game.get(state.ENGAGED, each) if enemy not in found]
    return found


def heir(run: Run, unit: str) -> str:
    """Characters outlive the unit that they joined: the first of them takes its place."""
    members = run.members(unit)
    if run.alive(unit) or not members:
        return unit
    first, *others = members
    part(run, first)
    for other in others:
        run.set(state.JOINED, first, other)
    for enemy in run.get(state.ENGAGED, unit):
        lock(run, first, enemy)
        run.set(keys.ASSAULTED, _renamed(run.get(keys.ASSAULTED, enemy), unit, first), enemy)
    release(run, unit)
    return first


def _renamed(found: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if unit == old else unit for unit in found)


def tidy(run: Run) -> None:
    """Nobody stays joined to, or locked with, what is dead or elsewhere."""
    for piece in run.setup.pieces:
        if host := run.get(state.JOINED, piece):
            apart = run.get(state.PLACE, piece) != run.get(state.PLACE, host)
            if apart or not run.alive(piece):
                part(run, piece)
            else:
                heir(run, host)
    for piece in run.setup.pieces:
        if run.get(state.ENGAGED, piece) and not (
            run.alive(piece) and run.get(state.PLACE, piece) == "table"
        ):
            release(run, piece)

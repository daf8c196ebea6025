"""Actions in the enemy's turn: Defensive Fire and Charge by Chance."""

from __future__ import annotations

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import AtObjective, Near, Reaches
from rules_engine.battle.run import Run
from rules_engine.rulesets.playtest6.battle import combined, firers, gaits, keys, scoring, units
from rules_engine.rulesets.playtest6.battle.permissions import barred
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.battle.shooting import Salvo

_OVERWATCH, _CHANCE = 12, 6


def can_fire(game: Game, unit: str, target: str = "") -> bool:
    """A lock that `target` has only now made does not bar it (R83)."""
    fresh = game.get(state.ENGAGED, unit) == (target,) and not game.get(keys.WAS_LOCKED, unit)
    if barred(game, unit, "Shooting", "Support", locked_too=fresh):
        return False
    return bool(firers.guns(game, unit, defensive=True))


def ready(game: Game, mover: str) -> tuple[str, ...]:
    """The enemies that could answer a deep strike; each answers only one in a turn."""
    enemies = units.enemies(game, mover)
    return tuple(u for u in enemies if not game.get(keys.DEFENDED, u) and can_fire(game, u))


def overwatch(game: Game, mover: str, target: str = "") -> Near:
    watching = tuple(
        unit
        for unit in units.enemies(game, mover)
        if "Overwatch" in units.squad(game, unit).rules or game.get(keys.WATCHING, unit)
        if can_fire(game, unit)
    )
    return Near(
        mover, _OVERWATCH, watching, (target,) * (target in watching), why="They have Overwatch."
    )


def post_sentries(run: Run) -> None:
    """Fire at Will gives Overwatch near an objective (R198)."""
    for player in run.players:
        if player != run.active and units.bought(run, player, "fire-at-will"):
            own = tuple(units.heads(run, player))
            near = AtObjective(
                0, scoring.HOLDING_DISTANCE, own, run.get(keys.HOLDERS, f"{player}-0")
            )
            found = run.survey(Prompt("fire at will", player, "Fire at Will"), near=near)["near"]
            run.set(keys.HOLDERS, found, f"{player}-0")
            for unit in found:
                run.set(keys.WATCHING, True, unit)


@procedure
def defensive_fire(run: Run, unit: str, target: str, once: bool = False) -> None:
    if units.in_play(run, unit, target) and can_fire(run, unit, target):
        if Salvo(run, unit, target, defensive=True).fire() and once:
            run.set(keys.DEFENDED, True, unit)
        run.then("tidy")


def can_pounce(game: Game, unit: str) -> bool:
    return not barred(game, unit, "Support", "Assault", "Combat")


def charge_by_chance(run: Run, unit: str, target: str) -> None:
    """No bonus and no Alpha Strike: the combat counts as already running (R89)."""
    way = Reaches(unit, (target,), _CHANCE, gaits.consolidating(units.squad(run, unit)))
    prompt = Prompt("charge by chance", run.owner(unit), "Charge by Chance", units=(unit, target))
    if run.survey(prompt, reaches=way)["reaches"] and units.in_play(run, unit, target):
        combined.lock(run, unit, target)
        run.set(keys.WAS_LOCKED, True, unit)
        run.set(keys.WAS_LOCKED, True, target)
        run.log(f"{run.name(unit)} charges {run.name(target)} by chance.", unit=unit)


@procedure
def trapped(run: Run, unit: str, target: str, may_fire: bool = True) -> None:
    """The enemy's chance at passengers whose exit it blocks, or at what has rammed it."""
    if not units.in_play(run, unit, target):
        return
    choices = [("fire", "Defensive Fire")] * (may_fire and can_fire(run, unit))
    choices += [("charge", "Charge by Chance")] * can_pounce(run, unit)
    choices.append(("", "Nothing"))
    field = Field(
        "reaction", f"{run.name(unit)} answers with", "choice", choices[0][0], tuple(choices)
    )
    choice = run.pick(run.owner(unit), f"{run.name(target)} is exposed", field, unit, target)
    if choice == "fire":
        defensive_fire(run, unit, target)
    elif choice == "charge":
        charge_by_chance(run, unit, target)

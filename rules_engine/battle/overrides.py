"""Changes by hand, for when a real game goes off the rules. Each is logged under its author."""

from __future__ import annotations

from rules_engine.battle import state as keys
from rules_engine.battle.commands import OverridePoints, OverrideUnit
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.battle.run import Run

PLACES = ("table", "reserve", "gone")
_MOST_POINTS = 9_999


def override(run: Run, command: OverrideUnit | OverridePoints) -> None:
    if isinstance(command, OverrideUnit):
        subject, changes = _unit(run, command)
    else:
        subject, changes = _points(run, command)
    if not changes:
        raise RefusedCommand("That changes nothing.")
    text = f"{run.player_name(command.player)} sets {subject} by hand: {'; '.join(changes)}."
    run.log(text, "override", player=command.player)
    run.rules.after_override(run)


def _unit(run: Run, command: OverrideUnit) -> tuple[str, list[str]]:
    unit, changes = command.unit, []
    if unit not in run.setup.pieces:
        raise RefusedCommand("There is no such unit in this battle.")
    if command.wounds is not None and command.wounds != run.wounds(unit):
        full = run.full_wounds(unit)
        pairs = zip(command.wounds, full, strict=False)
        if len(command.wounds) != len(full) or not all(0 <= left <= most for left, most in pairs):
            raise RefusedCommand("Each model has from none to all of its wounds left.")
        before = f"{run.alive(unit)} with {sum(run.wounds(unit))}"
        run.set_wounds(unit, command.wounds)
        changes.append(f"{run.alive(unit)} models with {sum(command.wounds)} wounds, from {before}")
    now = run.get(keys.CONDITIONS, unit)
    if command.conditions is not None and set(command.conditions) != set(now):
        if unknown := set(command.conditions) - {*run.rules.conditions, *now}:
            raise RefusedCommand(f"{min(unknown)} is not a state in this game.")
        run.set(keys.CONDITIONS, tuple(dict.fromkeys(command.conditions)), unit)
        changes.append(", ".join(command.conditions) or "no states")
    if command.place not in (None, run.get(keys.PLACE, unit)):
        if command.place not in PLACES:
            raise RefusedCommand("A unit can be put on the table, in reserve or out of the game.")
        run.set(keys.PLACE, command.place, unit)
        run.set(keys.ABOARD, "", unit)
        run.table.models_removed(run, unit)
        changes.append(
            {"table": "on the table", "reserve": "in reserve", "gone": "out of the game"}[
                command.place
            ]
        )
    return run.name(unit), changes


def _points(run: Run, command: OverridePoints) -> tuple[str, list[str]]:
    whose, changes = command.whose, []
    given = [value for value in (command.victory_points, command.resource) if value is not None]
    if whose not in run.players or not all(0 <= value <= _MOST_POINTS for value in given):
        raise RefusedCommand(f"Points run from 0 to {_MOST_POINTS:,}, for a player of this battle.")
    before = run.victory_points(whose)
    if command.victory_points is not None and command.victory_points != before:
        entry = (run.round, "Set by hand", command.victory_points - before)
        run.set(keys.SCORE, (*run.get(keys.SCORE, whose), entry), whose)
        changes.append(f"{command.victory_points} victory points, from {before}")
    before = run.get(keys.RESOURCE, whose)
    if command.resource is not None and command.resource != before:
        run.set(keys.RESOURCE, command.resource, whose)
        changes.append(f"{command.resource} {run.rules.resource_name or 'points'}, from {before}")
    return f"the points of {run.player_name(whose)}", changes

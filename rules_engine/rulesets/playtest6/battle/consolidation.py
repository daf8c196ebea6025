"""The Consolidation phase. A unit takes its steps in order, and cannot go back to one (R84)."""

from __future__ import annotations

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import GetsIn, Move, Reform, Within
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.playtest6.battle import (
    combined,
    gaits,
    keys,
    morale,
    repairs,
    scoring,
    transports,
    units,
)
from rules_engine.rulesets.playtest6.battle.permissions import Type, barred, is_embarked, unless
from rules_engine.rulesets.playtest6.battle.procedures import procedure

COHERENCY, _BOARDING = 2, 3
_DRAW_BACK, _JOIN, _LEAVE, _EMBARK = range(1, 5)


def _refusal(game: Game, unit: str, step: int, *types: Type) -> str:
    late = game.get(keys.STEP, unit) > step - (step == _DRAW_BACK)
    return "It is past that step." if late else barred(game, unit, *types)


def actions(game: Game, unit: str) -> list[Action]:
    squad, found = units.squad(game, unit), []
    friends = [other for other in units.heads(game, game.owner(unit)) if other != unit]
    if squad.any_has("Draw Back") or game.get(keys.BROKE_OFF, unit):
        drilled = squad.all_have("Draw Back") or game.get(keys.BROKE_OFF, unit)
        reason = (
            "" if drilled or game.get(keys.MAY_DRAW_BACK, unit) else "It failed its ability check."
        )
        reason = reason or _refusal(game, unit, _DRAW_BACK, "Shooting", "Disembarked")
        found.append(Action(("draw_back", unit), 'Draw Back 2D6"', unit, "", reason))
    if combined.is_independent(game, unit) and not is_embarked(game, unit):
        found += [
            Action(("join", unit, other), "Join", unit, other, _cannot_join(game, unit, other))
            for other in friends
            if not units.squad(game, other).vehicle
        ]
    for character in game.members(unit)[1:]:
        reason = _refusal(game, unit, _LEAVE, "Disengaged", "Disembarked")
        found.append(
            Action(("leave", character), f"{game.name(character)} leaves", unit, "", reason)
        )
    if not squad.vehicle and not is_embarked(game, unit):
        found += [
            Action(
                ("embark", unit, other), "Embark", unit, other, _cannot_embark(game, unit, other)
            )
            for other in friends
            if game.piece(other).facts.get("capacity")
        ]
    return found


def _cannot_join(game: Game, character: str, unit: str) -> str:
    if unit in game.get(keys.PARTED, character):
        return "They parted this turn."
    locked = "That unit is locked in combat." * bool(game.get(state.ENGAGED, unit))
    return (
        _refusal(game, character, _JOIN, "Disengaged")
        or locked
        or combined.cannot_join(game, character, unit)
        or unless(game, Within(character, COHERENCY, (unit,)), f'It is not within {COHERENCY}".')
    )


def _cannot_embark(game: Game, unit: str, transport: str) -> str:
    """R159."""
    aboard = transports.riders(game, transport)
    if game.get(keys.DISEMBARKED, unit):
        return "It disembarked this turn."
    if game.has(transport, "Flying"):
        return "That transport is flying supersonic."
    if aboard and not any(combined.is_independent(game, each) for each in (unit, aboard[0])):
        return f"{game.name(aboard[0])} is aboard, and only a character can share."
    party = [*game.members(unit), *game.passengers(transport)]
    far = f'Its leader is not within {_BOARDING}" of an unblocked access point.'
    return (
        _refusal(game, unit, _EMBARK, "Disengaged")
        or transports.misfit(game, party, transport)
        or unless(game, GetsIn(unit, transport, _BOARDING), far)
    )


@procedure
def draw_back(run: Run, unit: str) -> None:
    """R55."""
    run.set(keys.STEP, _DRAW_BACK, unit)
    inches = run.total(run.owner(unit), f"{run.name(unit)}: Draw Back", Dice(2))
    run.log(f'{run.name(unit)} may draw back {inches}".', "move", unit=unit)
    move = Move(unit, inches, gaits.consolidating(units.squad(run, unit)))
    run.survey(Prompt("draw back", run.owner(unit), "Draw Back", units=(unit,)), move=move)


@procedure
def join(run: Run, character: str, unit: str) -> None:
    prompt = Prompt("join", run.owner(unit), f"Join {run.name(unit)}", units=(character, unit))
    near = run.survey(prompt, near=Within(character, COHERENCY, (unit,), True))["near"]
    if near and units.in_play(run, character, unit):
        combined.join(run, character, unit)
        run.set(keys.STEP, max(_JOIN, run.get(keys.STEP, unit)), unit)


@procedure
def leave(run: Run, character: str) -> None:
    unit = units.head(run, character)
    run.set(keys.STEP, _LEAVE, unit)
    combined.part(run, character)
    run.log(f"{run.name(character)} leaves {run.name(unit)}.", unit=character)
    run.survey(
        Prompt("reform", run.owner(unit), "Restore formation"), reform=Reform((unit,), COHERENCY)
    )


@procedure
def embark(run: Run, unit: str, transport: str) -> None:
    """It rallies them, too (R157)."""
    prompt = Prompt(
        "embark", run.owner(unit), f"Embark on {run.name(transport)}", units=(unit, transport)
    )
    near = run.survey(prompt, near=GetsIn(unit, transport, _BOARDING))["near"]
    if not near or not units.in_play(run, unit, transport):
        return
    aboard = transports.riders(run, transport)
    combined.put(run, unit, "embarked", transport)
    run.set(keys.STEP, _EMBARK, unit)
    run.set(keys.BOARDED, run.round, unit)
    run.log(f"{run.name(unit)} embarks on {run.name(transport)}.", unit=unit)
    for name in ("Shaken", "Stunned", "Broken"):
        run.set_condition(unit, name, False)
    if aboard:
        pair = (unit, aboard[0]) if combined.is_independent(run, unit) else (aboard[0], unit)
        combined.join(run, *pair)


@procedure
def recover(run: Run, unit: str) -> None:
    """The steps that leave no choice: regroup, regain combat-readiness (R87) and Patch Up."""
    if not units.in_play(run, unit):
        return
    if run.has(unit, "Broken"):
        morale.regroup(run, unit)
    for name in ("Shaken", "Stunned", "Immobile"):
        run.set_condition(unit, name, False)
    repairs.raise_shields(run, unit)
    for piece in run.members(unit):
        _patch_up(run, piece)


def _patch_up(run: Run, piece: str) -> None:
    """Wounds pass from one wounded model to another, until at most one is wounded (R88)."""
    if not run.get(state.WOUNDS, piece):
        return
    wounds, full = list(run.wounds(piece)), run.full_wounds(piece)
    kinds = [group.name for group in run.piece(piece).side.models for _ in range(group.count)]

    def wounded() -> list[int]:
        return [at for at, left in enumerate(wounds) if 0 < left < full[at]]

    if len(wounded()) < 2:
        return
    choices = tuple((name, name) for name in dict.fromkeys(kinds[at] for at in wounded()))
    field = Field("patch up", "Treated first", "choice", choices[-1][0], choices)
    favoured = run.pick(run.owner(piece), f"{run.name(piece)}: Patch Up", field, piece)
    while len(order := sorted(wounded(), key=lambda at: (kinds[at] == favoured, wounds[at]))) > 1:
        wounds[order[0]] -= 1
        wounds[order[-1]] += 1
    run.log(f"{run.name(piece)} patches up its wounded.", unit=piece)
    run.set_wounds(piece, wounds)
    scoring.credit(run, piece, [])

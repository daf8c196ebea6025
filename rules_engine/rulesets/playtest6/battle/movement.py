"""The Movement phase: which Move actions a unit has, and the ordinary ones."""

from __future__ import annotations

from typing import NamedTuple

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import CanGetOut, Move, Near, Nearest, Rarely, Reaches, StandsIn
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.rulesets.playtest6.battle import (
    combined,
    gaits,
    harm,
    keys,
    morale,
    reactions,
    terrain,
    transports,
    units,
)
from rules_engine.rulesets.playtest6.battle.permissions import Type, barred, is_embarked
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat import Squad

_ANYWHERE = 120


class Kind(NamedTuple):
    label: str
    times: int
    """The multiple of its Move."""
    types: tuple[Type, ...]
    help: str = ""


KINDS = {
    "combat": Kind("Combat move", 1, ("Move",), "It can still shoot."),
    "run": Kind("Run", 2, ("Move",), "Not through difficult terrain."),
    "flat out": Kind("Flat Out", 3, ("Move", "Headlong"), "No shooting, powers or support."),
    "charge": Kind("Charge", 2, ("Move", "Assault", "Combat"), "+1 Attack."),
    "engage": Kind("Engage", 1, ("Move", "Assault"), "+1 Attack, and it can shoot if it wins."),
    "ram": Kind("Ram", 2, ("Move", "Shooting", "Support", "Headlong"), "In a straight line."),
    "supersonic": Kind("Supersonic move", 0, ("Move", "Disembarked"), 'At least 12", straight.'),
    "teleport": Kind("Teleport", 0, ("Move",)),
    "turn": Kind("Turn on the spot", 0, ("Move", "Disembarked"), "It counts as stationary."),
}
_AIMED = {"charge": "assault", "engage": "assault", "ram": "ram"}


def kinds_of(squad: Squad) -> list[str]:
    if squad.any_has("Fighter Aircraft"):
        return ["supersonic"]
    fights = "Intractable" not in squad.rules
    has = {
        "flat out": gaits.all_have(squad, "Fast") and not gaits.lumbers(squad),
        "charge": fights,
        "engage": fights,
        "ram": squad.all_have("Ram"),
        "supersonic": squad.all_have("Supersonic"),
        "teleport": squad.all_have("Teleport"),
        "turn": squad.vehicle,
    }
    return [kind for kind in KINDS if has.get(kind, True)]


def refusal(game: Game, unit: str, kind: str) -> str:
    squad = units.squad(game, unit)
    if game.get(keys.DID, unit):
        return "It has moved this turn."
    if reason := barred(game, unit, *KINDS[kind].types):
        return reason
    if is_embarked(game, unit) and (reason := transports.cannot_leave(game, unit, kind)):
        return reason
    if game.get(keys.ARRIVED, unit) == "deep strike" and kind not in ("turn", "combat", "engage"):
        return "It has just made a deep strike."
    if kind == "run" and gaits.lumbers(squad):
        return "It is lumbering."
    if gaits.shuns_difficult(squad, kind) and (reason := gaits.is_bogged(game, unit)):
        return reason
    afoot = gaits.shuns_difficult(squad, kind) and not gaits.gait(squad, kind).flies
    if afoot and game.table.hint(game, StandsIn(unit, "difficult")):
        return "It stands in difficult terrain."
    if is_embarked(game, unit) and game.table.hint(game, _way_out(game, unit)) is False:
        return "Its way out is blocked."
    if kind in _AIMED and game.get(keys.FELL_SHORT, unit):
        return "It has declared an assault that fell short."
    ambushed = game.round == 1 and units.bought_by_any(game, "its-a-trap")
    if kind in ("charge", "engage") and ambushed and game.get(keys.INFILTRATED, unit):
        return "It's a Trap! Infiltrators cannot assault in the first cycle."
    return ""


def _way_out(game: Game, unit: str) -> CanGetOut:
    transport = game.get(state.ABOARD, unit)
    hemmed = bool(transport) and units.squad(game, transport).any_has("Segmented")
    return CanGetOut(unit, transport, hemmed and 0 < game.get(keys.BOARDED, unit) == game.round - 1)


def rages(game: Game, unit: str) -> bool:
    if not units.squad(game, unit).any_has("Rage") or game.get(keys.CALM, unit):
        return False
    return not (is_embarked(game, unit) or refusal(game, unit, "charge"))


def out_of_reach(game: Game, unit: str, target: str, kind: str = "charge") -> str:
    if kind == "ram" and game.get(state.ENGAGED, target):
        return "It is locked in combat."
    flying = game.has(target, "Flying") and not units.leaps(units.squad(game, unit))
    return "Only Jump and Airborne units can reach a flyer." if flying else ""


def reach(game: Game, unit: str, kind: str) -> int:
    if kind == "teleport":
        given = min(g.rules.level("Teleport") for g in units.squad(game, unit).groups)
        return given if given > 1 else _ANYWHERE
    return KINDS[kind].times * gaits.move_value(game, unit)


def _label(game: Game, unit: str, kind: str) -> str:
    squad = units.squad(game, unit)
    motorised = squad.vehicle or squad.any_has("Flesh & Steel")
    name = "Cruise" if kind == "run" and motorised else KINDS[kind].label
    inches = reach(game, unit, kind)
    return name + f' {inches}"' * (0 < inches < _ANYWHERE)


def actions(game: Game, unit: str, enemies: tuple[str, ...]) -> list[Action]:
    if rages(game, unit):
        return [Action(("rage", unit), "Charge the nearest enemy", unit, help="Rage compels it.")]
    found = []
    for kind in kinds_of(units.squad(game, unit)):
        label = "Disembark: " * is_embarked(game, unit) + _label(game, unit, kind)
        reason, text = refusal(game, unit, kind), KINDS[kind].help
        if kind not in _AIMED:
            call = ("fly", unit, False) if kind == "supersonic" else ("move", unit, kind)
            found.append(Action(call, label, unit, "", reason, text))
        elif reason:
            found.append(Action((_AIMED[kind], unit, "", kind), label, unit, "", reason))
        else:
            found += [
                Action(
                    (_AIMED[kind], unit, e, kind),
                    label,
                    unit,
                    e,
                    out_of_reach(game, unit, e, kind),
                    text,
                )
                for e in enemies
            ]
        if kind == "supersonic":
            text = "It leaves, and comes back by any edge to strafe one spot."
            found.append(Action(("fly", unit, True), "Attack run", unit, "", reason, text))
    return found + _smoke_action(game, unit)


def has_moved(run: Run, unit: str, kind: str) -> None:
    if is_embarked(run, unit):
        transports.disembark(run, unit)
    run.set(keys.DID, kind, unit)
    if kind != "turn":
        run.set(keys.MOVED, True, unit)


@procedure
def move(run: Run, unit: str, kind: str, toward: str = "") -> None:
    squad, transport = units.squad(run, unit), run.get(state.ABOARD, unit)
    label, inches = _label(run, unit, kind), reach(run, unit, kind)
    same_exit = _way_out(run, unit).same_exit
    has_moved(run, unit, kind)
    text = " It must leave by the way that it went in." * same_exit
    run.log(f"{run.name(unit)}: {label}.{text}", "move", unit=unit)
    may_leave = run.has(unit, "Broken") and kind != "turn"
    query = Move(
        unit, inches, gaits.gait(squad, kind), toward, transport, same_exit, may_leave=may_leave
    )
    prompt = Prompt("move", run.owner(unit), label, units=(unit,))
    found = run.survey(prompt, stays=query, watchers=reactions.overwatch(run, unit))
    if not found["stays"]:
        morale.withdraw(run, unit)
        return
    arrives = terrain.drive(run, unit, kind)
    for enemy in (
        found["watchers"] if arrives else run.table.hint(run, reactions.overwatch(run, unit))
    ):
        run.then("defensive_fire", enemy, unit)


def unmoved(game: Game) -> list[str]:
    """Those that can still make a Combat move, passengers and berserkers aside."""
    return [
        unit
        for unit in units.acting(game)
        if not (is_embarked(game, unit) or refusal(game, unit, "combat") or rages(game, unit))
        if "combat" in kinds_of(units.squad(game, unit))
    ]


@procedure
def move_the_rest(run: Run) -> None:
    if waiting := unmoved(run):
        run.then("move", waiting[0], "combat")
        run.then("move_the_rest")


@procedure
def assault(run: Run, unit: str, target: str, kind: str) -> None:
    """If it cannot reach, nobody moves, and it may still make another kind of move (R50)."""
    squad, name = units.squad(run, unit), KINDS[kind].label
    gallops = kind == "charge" and gaits.all_have(squad, "Gallop") and not gaits.lumbers(squad)
    longer = 3 * gaits.move_value(run, unit) * (gallops and not gaits.is_bogged(run, unit))
    others = tuple(
        e for e in units.enemies(run, unit) if e != target and not out_of_reach(run, unit, e)
    )
    way = Reaches(
        unit, (target,), reach(run, unit, kind), gaits.gait(squad, kind),
        run.get(state.ABOARD, unit), longer, others=others, same_exit=_way_out(run, unit).same_exit,
    )  # fmt: skip
    found = run.survey(
        Prompt("assault", run.owner(unit), f"{name} {run.name(target)}", units=(unit, target)),
        reaches=way,
        others=Rarely(Near(unit, 0, others, why="They are drawn into the combat too.")),
        watchers=reactions.overwatch(run, unit, target),
    )
    if not found["reaches"] or not units.in_play(run, unit, target):
        run.set(keys.FELL_SHORT, True, unit)
        run.log(f"{run.name(unit)} cannot reach {run.name(target)}.", unit=unit)
        return
    has_moved(run, unit, kind)
    if not terrain.drive(run, unit, kind):
        return
    touched = (target, *(other for other in found["others"] if units.in_play(run, other)))
    run.set(keys.ASSAULTED, touched, unit)
    for enemy in touched:
        combined.lock(run, unit, enemy)
        run.log(f"{run.name(unit)}: {name}, into {run.name(enemy)}.", "move", unit=unit)
    for enemy in found["watchers"]:
        run.then("defensive_fire", enemy, unit)


@procedure
def rage(run: Run, unit: str) -> None:
    """R53."""
    if not (units.in_play(run, unit) and rages(run, unit)):
        return
    foes = tuple(e for e in units.enemies(run, unit) if not out_of_reach(run, unit, e))
    prompt = Prompt("rage", run.owner(unit), f"{run.name(unit)} rages", units=(unit,))
    target = run.survey(prompt, target=Nearest(unit, foes))["target"]
    run.set(keys.CALM, True, unit)
    if target and units.in_play(run, unit, target):
        assault(run, unit, target, "charge")
        if units.in_play(run, unit) and not run.get(keys.DID, unit):
            move(run, unit, "combat" if refusal(run, unit, "run") else "run", target)


def _smoke_action(game: Game, unit: str) -> list[Action]:
    if not units.squad(game, unit).any_has("Smoke Launchers"):
        return []
    used = (f"{unit}/", "Smoke") in game.get(keys.SPENT, unit)
    reason, text = "It has used its smoke." * used, "5+ cover until its next turn, and no shooting."
    return [Action(("smoke", unit), "Launch smoke", unit, "", reason, text)]


@procedure
def smoke(run: Run, unit: str) -> None:
    """It follows the move, so a vehicle that has not moved now stays where it is."""
    harm.spend(run, f"{unit}/", "Smoke")
    run.set(keys.DID, run.get(keys.DID, unit) or "turn", unit)
    run.set(
        state.CONDITIONS, tuple(dict.fromkeys((*run.get(state.CONDITIONS, unit), "Smoke"))), unit
    )
    run.log(f"{run.name(unit)} launches its smoke.", unit=unit)

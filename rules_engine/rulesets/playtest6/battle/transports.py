"""Transports: who fits, getting in and out, firing from inside, and wrecks."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import (
    Blocking,
    CanAim,
    LeftOver,
    ModelsNear,
    Near,
    Rarely,
    SetUp,
    Wreck,
    models_in,
)
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.playtest6.battle import combined, harm, keys, morale, mounts, units
from rules_engine.rulesets.playtest6.battle.permissions import barred, is_steady
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat.vehicles import weapons_results

FIRING_DISTANCE = 18


def misfit(game: Game, pieces: Sequence[str], transport: str) -> str:
    facts = game.piece(transport).facts
    capacity = facts.get("capacity", 0)
    if not capacity:
        return "That is no transport."
    kinds = {group.type.name for p in pieces for group in units.fielded(game, p).groups}
    vehicle = any(units.fielded(game, piece).vehicle for piece in pieces)
    if vehicle or (kinds != {"Infantry"} and not facts.get("carries_any")):
        return "It carries only infantry."
    needed = sum(_room(game, piece) for piece in pieces)
    return f"It has room for {capacity}, not {needed}." if needed > capacity else ""


def _room(game: Game, piece: str) -> int:
    models = game.piece(piece).side.count
    room: int = game.piece(piece).facts.get("room", models)
    return ceil(room * game.alive(piece) / models)


def riders(game: Game, transport: str) -> list[str]:
    return [unit for unit in game.passengers(transport) if not game.get(state.JOINED, unit)]


def cannot_leave(game: Game, unit: str, kind: str) -> str:
    """Why it cannot disembark with this Move action, given how its transport moved (R160)."""
    transport = game.get(state.ABOARD, unit)
    if game.get(state.PLACE, transport) != "table":
        return "Its transport is not on the table."
    did, carrier = game.get(keys.DID, transport), units.squad(game, transport)
    if game.get(keys.ARRIVED, transport) == "deep strike":
        return "" if kind == "combat" else "Its transport has just made a deep strike."
    allowed = {
        "combat": ("combat", "engage", *("run", "charge") * carrier.any_has("Open-topped")),
        "run": ("combat", "engage") * carrier.any_has("Assault Transport"),
    }
    if game.has(transport, "Flying") or (
        did not in ("", "turn") and kind not in allowed.get(did, ())
    ):
        return "Its transport has moved too fast."
    return ""


def disembark(run: Run, unit: str) -> None:
    transport = run.get(state.ABOARD, unit)
    combined.put(run, unit, "table")
    run.set(keys.DISEMBARKED, True, unit)
    run.log(f"{run.name(unit)} disembarks from {run.name(transport)}.", unit=unit)


def cannot_fire_out(game: Game, unit: str) -> str:
    transport = game.get(state.ABOARD, unit)
    if game.get(state.PLACE, transport) != "table" or game.has(transport, "Flying"):
        return "Its transport is in the air, or not on the table."
    if barred(game, transport, "Shooting") or _multi_targeting(game, transport) < 0:
        return "Its transport cannot shoot, so neither can its passengers."
    return "" if has_ports(game, transport) else "Its transport has no fire points."


def firing_places(game: Game, unit: str, target: str = "") -> int:
    """How many of its models can shoot (R158): at a target, from the fire points that face it."""
    transport = game.get(state.ABOARD, unit)
    steady = is_steady(game, transport) and not game.has(transport, "Shaken")
    if not steady or _multi_targeting(game, transport) < 1:
        return 1
    if units.squad(game, transport).any_has("Open-topped"):
        return models_in(game, unit)
    facts = game.piece(transport).facts
    if target and game.table.measures and (slits := facts.get("slits")):
        facing = (f for f in slits if game.table.hint(game, CanAim(unit, target, mounts.WALLS[f])))
        return max(1, sum(slits[face] for face in facing))
    return int(facts.get("fire_points", 0))


def has_ports(game: Game, transport: str) -> bool:
    open_topped = any("Open-topped" in group.rules for group in units.squad(game, transport).groups)
    return open_topped or bool(game.piece(transport).facts.get("fire_points"))


def _multi_targeting(game: Game, transport: str) -> int:
    carrier = units.squad(game, transport)
    left = (
        g.multi_targeting - min(weapons_results(g, carrier)) for g in carrier.present if g.vehicle
    )
    return max(left, default=1)


@procedure
def wreck(run: Run, vehicle: str, exploded: int, lost: int, by: str, earlier: int = -1) -> None:
    """`lost` of its models are gone after `earlier` others, and `exploded` blew up (R149, R166)."""
    if earlier < 0:
        earlier = run.piece(vehicle).side.count - run.alive(vehicle) - lost
    aboard = [] if run.alive(vehicle) else riders(run, vehicle)
    flying = run.has(vehicle, "Flying")
    if lost > exploded and not flying and "Crew" not in units.fielded(run, vehicle).rules:
        run.set(keys.DANGER, True)
        run.survey(
            Prompt("wreck", run.owner(vehicle), "Wreck"),
            wreck=Wreck(vehicle, lost - exploded, earlier + exploded),
        )
        run.log(f"The wreck of {run.name(vehicle)} is difficult and dangerous terrain.")
    for nth in range(0 if flying else exploded):
        _explode(run, vehicle, earlier + nth, aboard)
    for unit in aboard:
        if flying and not units.leaps(units.squad(run, unit)):
            harm.remove(run, unit, by=[by] if by else [])
        else:
            bail_out(run, combined.heir(run, unit), vehicle)
    run.then("tidy")


def _explode(run: Run, vehicle: str, casualty: int, aboard: list[str]) -> None:
    owner, title = run.owner(vehicle), f"{run.name(vehicle)} explodes"
    inches = run.total(owner, title, Dice(1), ["The inches that its debris flies"])
    troops = tuple(unit for unit in units.heads(run) if not units.squad(run, unit).vehicle)
    near = Near(vehicle, inches, troops, casualty=casualty)
    caught = run.survey(Prompt("explosion", owner, title), near=near)["near"]
    many = (unit for unit in caught if models_in(run, unit) > 1)
    queries = {unit: ModelsNear(unit, vehicle, inches, casualty=casualty) for unit in many}
    numbers = run.survey(Prompt("explosion models", owner, title), **queries)
    for unit in (*caught, *aboard):
        models = models_in(run, unit) if unit in aboard else numbers.get(unit, 1)
        thrown = run.roll(run.owner(unit), run.name(unit), at_least("Explosion", 2), models)
        harm.critical_hits(run, unit, sum(not each.result.passed for each in thrown), "Explosion")


def bail_out(run: Run, unit: str, transport: str) -> None:
    """An emergency exit (R161)."""
    if not run.members(unit):
        return
    disembark(run, unit)
    open_topped = units.squad(run, transport).groups[0].rules.level("Open-topped")
    found = run.survey(
        Prompt("emergency exit", run.owner(unit), "Emergency exit", units=(unit,)),
        room=SetUp((unit,), ("exit",), transport=transport),
        lost=Rarely(LeftOver(unit)),
        blocking=Rarely(Blocking(transport, () if open_topped else units.enemies(run, unit))),
    )
    harm.remove(run, unit, found["lost"])
    unit = combined.heir(run, unit)
    morale.shake(run, unit)
    if run.members(unit) and units.fielded(run, transport).vehicle:
        run.set_condition(unit, "Stunned")
    for enemy in found["blocking"]:
        run.then("trapped", enemy, unit)


def tidy(run: Run) -> None:
    """After changes by hand: passengers of what is no longer there stand where it stood."""
    for unit in units.heads(run, place="embarked"):
        transport = run.get(state.ABOARD, unit)
        if not run.alive(transport):
            disembark(run, unit)
        elif run.get(state.PLACE, transport) == "gone":
            combined.put(run, unit, "gone")

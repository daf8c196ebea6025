"""Supersonic moves, bombs, Rapid Insertion, Incoming! and crashes."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import Cover, Move, Near, PassedOver, Within, models_in
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.playtest6.battle import (
    combined,
    gaits,
    harm,
    keys,
    markers,
    morale,
    movement,
    reactions,
    reserves,
    terrain,
    transports,
    units,
)
from rules_engine.rulesets.playtest6.battle.permissions import barred, is_embarked, unless
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat import Group, aiming, trees
from rules_engine.rulesets.playtest6.combat.attack import attack_with
from rules_engine.rulesets.playtest6.combat.clash import body_of
from rules_engine.rulesets.playtest6.combat.saves import Shelter
from rules_engine.rulesets.playtest6.combat.units import Arm
from rules_engine.rulesets.playtest6.combat.vehicles import weapons_results

_LEAST, _FARTHEST, _STRAFED, _WARNING = 12, 120, 2, 3
_FRONT = 90
_MARKER = "attack marker"


@procedure
def fly(run: Run, unit: str, attack_run: bool) -> None:
    """R164, R165."""
    movement.has_moved(run, unit, "supersonic")
    run.set_condition(unit, "Flying")
    gait = gaits.gait(units.squad(run, unit), "supersonic")
    move = Move(
        unit,
        _FARTHEST,
        gait,
        straight=_LEAST,
        marker=_MARKER * attack_run,
        may_leave=True,
        arc=_FRONT,
    )
    text = "Mark an edge to enter by and a spot to attack, both in its front arc. " * attack_run
    title = "Attack run" if attack_run else "Supersonic move"
    found = run.survey(
        Prompt(
            "fly", run.owner(unit), title, (), f'{text}Fly at least {_LEAST}" straight.', (unit,)
        ),
        stays=move,
        strafed=Near(unit, _STRAFED, units.enemies(run, unit) * attack_run, marker=_MARKER),
        guns=reserves.orbital_guns(run, unit, any_size=True),
        watchers=reactions.overwatch(run, unit),
    )
    if not found["stays"]:
        combined.put(run, unit, "reserve")
        run.set(keys.ARRIVAL, "edge", unit)
        run.set(keys.DUE, True, unit)
        run.log(f"{run.name(unit)} flies off, and returns next turn by its own edge.", unit=unit)
        return
    run.set(keys.STRAFING, found["strafed"] if attack_run else None, unit)
    terrain.danger(run, unit, models_in(run, unit) * found["guns"])
    for enemy in found["watchers"]:
        run.then("defensive_fire", enemy, unit)


@procedure
def crash(run: Run, unit: str, by: str) -> None:
    """A flyer that is stunned or immobilised (R166)."""
    if not (run.alive(unit) and run.has(unit, "Flying")):
        return
    squad = units.squad(run, unit)
    crippled = all(g.multi_targeting <= min(weapons_results(g, squad)) for g in squad.present)
    if crippled or squad.any_has("Gunship") or squad.any_has("Fighter Aircraft"):
        run.log(f"{run.name(unit)} crashes.", unit=unit)
        harm.remove(run, unit, by=[by] if by else [])
        run.then("wreck", unit, 0, 1, by)
        return
    run.set_condition(unit, "Flying", False)
    for rider in transports.riders(run, unit):
        transports.bail_out(run, rider, unit)


def _bombs(game: Game, unit: str) -> list[tuple[Group, Arm]]:
    groups = units.squad(game, unit).present
    return [(g, arm) for g in groups for arm in g.arms if arm.modes[0].kind == "Bomb"]


def movement_actions(game: Game, unit: str, enemies: tuple[str, ...]) -> list[Action]:
    transport = game.get(state.ABOARD, unit)
    if transport and units.squad(game, transport).any_has("Rapid Insertion"):
        fast = game.get(keys.DID, transport) in ("run", "flat out", "supersonic")
        reason = (
            "" if fast and units.in_play(game, transport) else "Its transport must first move fast."
        )
        return [Action(("drop", unit), "Rapid Insertion", unit, "", reason)]
    if is_embarked(game, unit) or not _bombs(game, unit):
        return []
    if game.get(keys.BOMBED, unit) or game.get(keys.DID, unit) not in (
        "combat",
        "run",
        "flat out",
        "supersonic",
    ):
        reason = (
            "It has bombed this turn." if game.get(keys.BOMBED, unit) else "It must first move."
        )
        return [Action(("bomb", unit, ""), "Drop bombs", unit, "", reason)]
    missed = "It did not pass over it."
    return [
        Action(("bomb", unit, e), "Drop bombs", unit, e, unless(game, PassedOver(unit, e), missed))
        for e in enemies
    ]


@procedure
def drop(run: Run, unit: str) -> None:
    transport = run.get(state.ABOARD, unit)
    transports.disembark(run, unit)
    reserves.deep_strike(run, unit, transport)


@procedure
def bomb(run: Run, unit: str, target: str) -> None:
    """One for each model, against side armour (R111)."""
    player, before = run.owner(unit), models_in(run, target)
    prompt = Prompt("bomb", player, f"Bomb {run.name(target)}", units=(unit, target))
    found = run.survey(
        prompt, over=PassedOver(unit, target), cover=Cover(unit, target, markers.COVER_SAVES)
    )
    if not found["over"]:
        return
    run.set(keys.BOMBED, True, unit)
    pins = 0
    for group, arm in {group.id: (group, arm) for group, arm in _bombs(run, unit)[::-1]}.values():
        if "One Shot" in arm.modes[0].rules:
            harm.spend(run, group.id, arm.name)
        for _ in range(group.count):
            if units.in_play(run, target):
                pins += _one_bomb(run, unit, target, group, arm, found["cover"])
    morale.after_shooting(run, combined.heir(run, target), before, pins)
    run.then("tidy")


def _one_bomb(run: Run, unit: str, target: str, group: Group, arm: Arm, cover: int) -> int:
    mode, player = arm.modes[0], run.owner(unit)
    prompt = Prompt("bomb lands", player, mode.name, units=(unit, target))
    inferno = "Inferno" in mode.rules
    if inferno:
        mode = units.changed(mode, ("Blast",), ("Template", 1))
    mode = mode if mode.area else units.changed(mode, (), ("Blast", 3))
    shot = markers.Shot(run, group, mode, markers.placed(run, unit, target, mode), cover, "Side")
    if mode.area == "Template" and run.has(target, "Flying"):
        run.log(f"{mode.name} cannot hit a flyer.")
        return 0
    if inferno:
        slide = run.total(player, f"{mode.name}: Inferno", Dice(3))
        shot = replace(shot, marker=replace(shot.marker, scatter=slide, likely=1))
        return shot.falls(
            replace(prompt, text=f'Slide the template {slide}" along the flight path.')
        )
    quarry = units.squad(run, target, "shooting")
    mark = aiming.mark_of(body_of(quarry, Shelter()), run.get(keys.MOVED, target), 0, "side")
    aim = trees.to_hit(attack_with(mode, group.bs, group.strength, group.rules, mark), ("hit",))
    [thrown] = run.roll(player, mode.name, aim)
    return shot.falls(prompt) if thrown.result.passed else shot.scatters(2 * sum(thrown.faces))


def _overhead(unit: str, flyer: str) -> Within:
    return Within(unit, _WARNING, (flyer,), True, flat=True)


def warning_actions(game: Game, unit: str, enemies: tuple[str, ...]) -> list[Action]:
    text = "Every weapon fired at it this turn is Anti-Aircraft."
    far = f'It is more than {_WARNING}" away.'
    return [
        Action(
            ("incoming", unit, enemy),
            "Incoming!",
            unit,
            enemy,
            barred(game, unit, "Support") or unless(game, _overhead(unit, enemy), far),
            text,
        )
        for enemy in enemies
        if game.has(enemy, "Flying") and not game.get(keys.SPOTTED, enemy)
    ]


@procedure
def incoming(run: Run, unit: str, flyer: str) -> None:
    """R167."""
    prompt = Prompt("incoming", run.owner(unit), "Incoming!", units=(unit, flyer))
    if run.survey(prompt, near=_overhead(unit, flyer))["near"]:
        run.set(keys.SPOTTED, True, flyer)
        run.log(f"{run.name(unit)} marks {run.name(flyer)}.", unit=unit)

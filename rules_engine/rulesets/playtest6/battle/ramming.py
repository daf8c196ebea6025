"""Ramming: tank shock, dodging, Death or Glory and collisions (R154 to R156)."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import (
    DriveOn,
    Facing,
    Gait,
    Hazards,
    ModelsCrossed,
    Move,
    Reaches,
    models_in,
)
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.playtest6.battle import (
    gaits,
    harm,
    keys,
    morale,
    movement,
    reactions,
    terrain,
    units,
)
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat import Squad
from rules_engine.rulesets.playtest6.combat.aiming import armour_facing

_DODGE = 6


@procedure
def ram(run: Run, unit: str, target: str, kind: str) -> None:
    queries: dict[str, Query] = {
        "reaches": Reaches(
            unit, (target,), movement.reach(run, unit, kind), Gait(climb=None), ram=True
        ),
        "rough": ModelsCrossed(unit, "rough"),
    }
    if units.squad(run, target).vehicle:
        queries["facing"] = Facing(unit, target)
    prompt = Prompt("ram", run.owner(unit), f"Ram {run.name(target)}", units=(unit, target))
    found = run.survey(prompt, **queries)
    if not found["reaches"] or not units.in_play(run, unit, target):
        run.set(keys.FELL_SHORT, True, unit)
        run.log(f"{run.name(unit)} cannot reach {run.name(target)}.", unit=unit)
        return
    movement.has_moved(run, unit, kind)
    run.log(f"{run.name(unit)} rams {run.name(target)}.", "move", unit=unit)
    if not run.table.measures:
        terrain.danger(run, unit, found["rough"], harsh=True, less=1)
    if terrain.drive(run, unit, kind) and not terrain.is_halted(run, unit):
        if not morale.passes(run, target, "pinning"):
            morale.shake(run, target)
        # Players know whether a dodge got clear. A table that measures drives on and sees.
        clear = _evades(run, target, unit) and not run.table.measures
        if not clear and not terrain.is_halted(run, unit):
            facing = run.table.hint(run, Facing(unit, target)) or found.get("facing", "Front")
            _collide(run, unit, target, facing.lower())
        run.then("trapped", target, unit, False)
    run.then("tidy")


def _evades(run: Run, unit: str, rammer: str) -> bool:
    squad, player = units.squad(run, unit), run.owner(unit)
    massive = squad.any_has("Massive")
    nimble = not terrain.is_halted(run, unit) and (not massive or units.leaps(squad))
    choices = [("dodge", f'Dodge, up to {_DODGE}"' + " on a 3+" * massive)] * nimble
    choices += [("fire", "Death or Glory: Defensive Fire")] * reactions.can_fire(run, unit)
    field = Field("rammed", run.name(unit), "choice", "stand", (*choices, ("stand", "Stand")))
    field = replace(field, default=field.choices[0][0])
    choice = run.pick(player, f"{run.name(rammer)} bears down", field, unit, rammer)
    test = at_least("Dodge", 3)
    if choice == "dodge" and (not massive or run.roll(player, squad.name, test)[0].result.passed):
        run.log(f'{run.name(unit)} dodges, up to {_DODGE}".', "move", unit=unit)
        away = Move(unit, _DODGE, gaits.consolidating(squad), clear_of=rammer)
        run.survey(Prompt("dodge", player, "Dodge", units=(unit,)), move=away)
        return True
    if choice != "stand":
        reactions.defensive_fire(run, unit, rammer)
    return not units.in_play(run, unit)


def _size(squad: Squad) -> int:
    if squad.any_has("Gargantuan") or squad.any_has("Super-heavy"):
        return 2
    return int(squad.vehicle or squad.any_has("Massive"))


def _drive_on(run: Run, unit: str, target: str, through: bool) -> int:
    """The models of the target that it hits. 0 if terrain stops it first."""
    passed = [piece.feature for piece in run.table.hint(run, Hazards(unit, "rough")) or ()]
    prompt = Prompt("collide", run.owner(unit), "Collision", units=(unit, target))
    number: int = run.survey(prompt, models=DriveOn(unit, target, through, 3))["models"]
    if not terrain.drive(run, unit, "ram", passed):
        return 0
    return number


def _collide(run: Run, unit: str, target: str, facing: str) -> None:
    """The smaller takes a critical hit; of equals, both do. It drives on over what it destroys."""
    own, other = units.squad(run, unit), units.squad(run, target)
    larger, before = _size(own) - _size(other), models_in(run, target)
    number = _drive_on(run, unit, target, larger > 0) if larger > 0 or run.table.measures else 1
    if not number:
        return
    lead = armour_facing(own, "front") - armour_facing(other, facing)
    lead *= own.vehicle and other.vehicle
    if larger >= 0:
        hit = units.with_rules(units.squad(run, target), ("reduce", 1 + max(0, -lead)))
        harm.critical_hits(run, target, number, "Collision", unit, hit)
    if larger <= 0:
        hit = units.with_rules(units.squad(run, unit), ("reduce", 1 + max(0, lead)))
        harm.critical_hits(run, unit, 1, "Collision", target, hit)
    crushed = not larger and models_in(run, target) < before
    if crushed and run.table.measures and not terrain.is_halted(run, unit):
        _drive_on(run, unit, target, False)

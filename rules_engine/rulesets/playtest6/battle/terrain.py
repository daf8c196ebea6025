"""Dangerous terrain tests, and the scatter die."""

from __future__ import annotations

from collections.abc import Collection

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import Crossed, GoOn, HaltAt, Hazards, ModelsCrossed, models_in
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import Faces, Result, at_least, roll
from rules_engine.rulesets.playtest6.battle import gaits, harm, keys, units


def danger(run: Run, unit: str, models: int, *, harsh: bool = False, less: int = 0) -> None:
    """Each 6 is a critical hit, or in the harsher test each 1 and 2 (R37, R45)."""
    _suffer(run, unit, _failures(run, unit, models, harsh), less)


def _failures(run: Run, unit: str, models: int, harsh: bool, where: str = "") -> int:
    squad = units.squad(run, unit)
    if not models or not squad.present or gaits.all_have(squad, "Move Through Cover"):
        return 0
    skilled = squad.any_has("Skilled")

    def judge(faces: Faces) -> Result:
        safe = faces[0] > 2 if harsh else faces[0] < 6
        return Result(passed=safe, reroll=skilled and not safe)

    why = [where] * bool(where) + ["Skilled: re-roll failures"] * skilled
    test = roll("Dangerous terrain", "3+" if harsh else "5 or less", judge, why)
    return sum(not t.result.passed for t in run.roll(run.owner(unit), squad.name, test, models))


def _suffer(run: Run, unit: str, failed: int, less: int) -> None:
    softened = units.with_rules(units.squad(run, unit), ("reduce", less)) if less else None
    harm.critical_hits(run, unit, failed, "Dangerous terrain", squad=softened)


def endanger(run: Run, unit: str, models: int) -> None:
    """For models that have just come to rest. Those that met mines take the harsher test (R197)."""
    mined = min(models, run.table.hint(run, ModelsCrossed(unit, "mined")) or 0)
    danger(run, unit, mined, harsh=True)
    danger(run, unit, min(models - mined, models_in(run, unit)))


def is_halted(game: Game, unit: str) -> bool:
    return not units.in_play(game, unit) or game.has(unit, "Stunned") or units.is_stuck(game, unit)


def drive(run: Run, unit: str, kind: str, passed: Collection[int] = ()) -> bool:
    """A vehicle tests for each piece on its way, and stops in one that stops it (R37, R154).

    False if it was stopped. Only a table that measures knows the pieces; `passed` are left out.
    """
    squad, rams = units.squad(run, unit), kind == "ram"
    if not rams and (not squad.vehicle or kind == "turn" or _is_above_it(run, unit)):
        return True
    prompt, before = Prompt("terrain", run.owner(unit), "Dangerous terrain"), models_in(run, unit)
    on_the_ground = rams or not gaits.gait(squad, kind).flies
    for piece in run.table.hint(run, Hazards(unit, "rough" if rams else "dangerous")) or ():
        if piece.feature in passed:
            continue
        harsh = rams or "mined" in piece.traits
        if not (failed := _failures(run, unit, piece.models, harsh, piece.name)):
            continue
        if on_the_ground:
            run.survey(prompt, halt=HaltAt(unit, piece.feature))
        _suffer(run, unit, failed, int(rams))
        if is_halted(run, unit) or models_in(run, unit) < before:
            run.log(f"{run.name(unit)} is stopped by {piece.name.lower()}.", unit=unit)
            run.then("tidy")
            return False
        if on_the_ground:
            run.survey(prompt, on=GoOn(unit))
    return True


def after_moving(run: Run) -> None:
    """All of a phase's tests together, since a unit takes only one."""
    moved = [u for u in units.acting(run) if run.get(keys.DID, u) not in ("", "turn", "ram")]
    exposed = tuple(unit for unit in moved if not _is_above_it(run, unit))
    if run.table.measures:
        for unit in moved:
            afoot = unit in exposed and not units.squad(run, unit).vehicle
            met = run.table.hint(run, ModelsCrossed(unit, "dangerous")) if afoot else 0
            endanger(run, unit, models_in(run, unit) if run.has(unit, "Entangled") else met)
        return
    traits = ["mined"] * units.bought_by_any(run, "minefield") + ["dangerous"] * run.get(
        keys.DANGER
    )
    prompt = Prompt("terrain", run.active, "Dangerous terrain")
    found = run.survey(prompt, **{trait: Crossed(trait, exposed) for trait in traits})
    worst = {unit: trait for trait in reversed(traits) for unit in found[trait]}
    queries = {u: ModelsCrossed(u, t, "all") for u, t in worst.items() if models_in(run, u) > 1}
    numbers = run.survey(Prompt("terrain models", run.active, "Dangerous terrain"), **queries)
    for unit in moved:
        harsh = worst.get(unit) == "mined"
        if run.has(unit, "Entangled"):
            danger(run, unit, models_in(run, unit), harsh=harsh)
        elif unit in worst:
            danger(run, unit, numbers.get(unit, 1), harsh=harsh)


def _is_above_it(run: Run, unit: str) -> bool:
    """R43."""
    did = run.get(keys.DID, unit)
    airborne = gaits.all_have(units.squad(run, unit), "Airborne")
    return did in ("teleport", "supersonic") or (airborne and did not in ("flat out", "charge"))


def direction(run: Run, player: int) -> int:
    return run.total(player, "Scatter arrow", Dice(1, 12), ["As the hour on a clock face"])


def scatter(run: Run, player: int, name: str, dice: Dice) -> tuple[int, int]:
    """Inches and direction; no inches on a hit, which is two faces of the scatter die."""
    if run.roll(player, name, at_least("Scatter die", 5, why=["5 and 6 stand for its hits"]))[
        0
    ].result.passed:
        return 0, 0
    return run.total(player, "Scatter distance", dice), direction(run, player)

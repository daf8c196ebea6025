"""Dangerous terrain tests, and the scatter die."""

from __future__ import annotations

from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import Crossed, ModelsCrossed, models_in
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import Faces, Result, at_least, roll
from rules_engine.rulesets.playtest6.battle import gaits, harm, keys, units


def danger(run: Run, unit: str, models: int, *, harsh: bool = False, less: int = 0) -> None:
    """Each 6 is a critical hit, or in the harsher test each 1 and 2 (R37, R45)."""
    squad = units.squad(run, unit)
    if not models or not squad.present or gaits.all_have(squad, "Move Through Cover"):
        return
    skilled = squad.any_has("Skilled")

    def judge(faces: Faces) -> Result:
        safe = faces[0] > 2 if harsh else faces[0] < 6
        return Result(passed=safe, reroll=skilled and not safe)

    why = ["Skilled: re-roll failures"] * skilled
    test = roll("Dangerous terrain", "3+" if harsh else "5 or less", judge, why)
    failed = sum(
        not each.result.passed for each in run.roll(run.owner(unit), squad.name, test, models)
    )
    softened = units.with_rules(units.squad(run, unit), ("reduce", less)) if less else None
    harm.critical_hits(run, unit, failed, "Dangerous terrain", squad=softened)


def after_moving(run: Run) -> None:
    """All of a phase's tests together, since a unit takes only one."""
    moved = [u for u in units.acting(run) if run.get(keys.DID, u) not in ("", "turn", "ram")]
    exposed = tuple(unit for unit in moved if not _is_above_it(run, unit))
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

"""Morale checks in a battle, and what failing them leads to."""

from __future__ import annotations

from typing import Literal

from rules_engine.battle import state
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Move, Within
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.playtest6.battle import combined, gaits, keys, units
from rules_engine.rulesets.playtest6.combat import Squad
from rules_engine.rulesets.playtest6.combat.checks import morale_check

Kind = Literal["casualties", "regrouping", "pinning", "ability"]

RALLYING_DISTANCE = 12
NO_FEAR = "And They Shall Know No Fear"
_FEARLESS_LEVEL = {"casualties": 1, "regrouping": 1, "pinning": 2, "ability": 3}
_STEPS = {"pinning": "Pinning check", "ability": "Ability check"}


def exemption(squad: Squad, kind: Kind) -> str:
    """The rule by which it passes without a roll (R30, R33, R34)."""
    if squad.rules.level("Fearless") >= _FEARLESS_LEVEL[kind]:
        return "Fearless"
    if kind == "regrouping":
        return NO_FEAR if NO_FEAR in squad.rules else ""
    return "Stunned" if kind != "ability" and "Stunned" in squad.conditions else ""


def passes(run: Run, unit: str, kind: Kind, penalty: int = 0, cause: str = "") -> bool:
    squad, owner, name = units.squad(run, unit), run.owner(unit), run.name(unit)
    if rule := exemption(squad, kind):
        run.log(f"{name} passes its check for {kind}: {rule}.", unit=unit)
        return True
    if "Cold-blooded" in squad.rules and kind in ("casualties", "pinning"):
        field = Field("passes", f"It passes its check for {kind}", "yes", True)
        return bool(run.pick(owner, f"{name} is cold-blooded", field, unit))
    leadership = squad.groups[squad.leader].leadership
    if kind == "pinning" and units.bought(run, owner, "battle-address"):
        leadership = 10
    steady = next((rule for rule in ("Stubborn", "Fearless") if rule in squad.rules), "")
    why = [f"{steady}: no penalty" if steady else f"-{penalty} for {cause}"] if penalty else []
    step = _STEPS.get(kind, "Morale check")
    check = morale_check(step, leadership, penalty=0 if steady else penalty, why=why)
    return run.roll(owner, f"{name}: {kind}", check)[0].result.passed


def shake(run: Run, unit: str) -> None:
    if run.members(unit) and not run.has(unit, "Broken"):
        run.set_condition(unit, "Shaken")


def break_unit(run: Run, unit: str, *, falls_back: bool = True) -> None:
    """A Fearless unit is only shaken (R34)."""
    if "Fearless" in units.squad(run, unit).rules:
        shake(run, unit)
        return
    run.set_condition(unit, "Shaken", False)
    run.set_condition(unit, "Broken")
    if falls_back and not units.is_stuck(run, unit):
        _fall_back(run, unit)


def _fall_back(run: Run, unit: str) -> None:
    """One Consolidation, at once (R27)."""
    owner, squad = run.owner(unit), units.squad(run, unit)
    inches = run.total(owner, f"{run.name(unit)}: Fall Back", Dice(1, 6, gaits.retreat(squad)))
    move = Move(unit, inches, gaits.consolidating(squad), "own edge", may_leave=True)
    if not run.survey(Prompt("fall back", owner, "Fall Back", units=(unit,)), stays=move)["stays"]:
        withdraw(run, unit)


def withdraw(run: Run, unit: str) -> None:
    combined.put(run, unit, "gone")
    run.log(f"{run.name(unit)} withdraws from the battle, and is not destroyed.", unit=unit)


def after_shooting(run: Run, unit: str, before: int, pins: int) -> None:
    """Pinning (R116), then heavy casualties (R77). `before` is how many models it had."""
    squad = units.squad(run, unit)
    if not units.in_play(run, unit) or squad.vehicle or run.get(state.ENGAGED, unit):
        return
    if pins and not passes(run, unit, "pinning", min(3, pins), "pinning wounds"):
        run.set(keys.GROUNDED, False, unit)
        if run.has(unit, "Shaken"):
            break_unit(run, unit, falls_back=False)
        shake(run, unit)
    heavy = 4 * (before - sum(squad.counts)) >= before
    if heavy and not run.has(unit, "Broken") and not run.get(keys.TESTED, unit):
        run.set(keys.TESTED, True, unit)
        if not passes(run, unit, "casualties"):
            break_unit(run, unit)


def regroup(run: Run, unit: str) -> None:
    """Compulsory, with a character and no enemy near (R86)."""
    squad = units.squad(run, unit)
    if not (NO_FEAR in squad.rules or any(group.character for group in squad.present)):
        run.log(f"{run.name(unit)} has no character to regroup it.", unit=unit)
        return
    near = Within(unit, RALLYING_DISTANCE, units.enemies(run, unit), called="an enemy")
    prompt = Prompt("regroup", run.owner(unit), f"{run.name(unit)} tries to regroup", units=(unit,))
    if run.get(state.ENGAGED, unit) or run.survey(prompt, near=near)["near"]:
        run.log(f"{run.name(unit)} is too near the enemy to regroup.", unit=unit)
    elif passes(run, unit, "regrouping"):
        run.set_condition(unit, "Broken", False)


def steady_the_fearless(run: Run) -> None:
    """A broken unit that has become Fearless is shaken instead (R34)."""
    for unit in units.heads(run):
        if run.has(unit, "Broken"):
            fearless = "Fearless" in units.squad(run, unit).rules
            run.set_condition(unit, "Broken", not fearless)
            run.set_condition(unit, "Shaken", fearless)

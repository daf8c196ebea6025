"""Mending vehicles: Repair, bolstering, Damage Control and void shields."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Within
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.playtest6.battle import harm, keys, units
from rules_engine.rulesets.playtest6.battle.permissions import barred, unless
from rules_engine.rulesets.playtest6.battle.procedures import procedure

_SHARED = ("Immobilised", "Stunned", "Shaken")
_WEAPONS, _BOLSTER = "Weapons", "Bolster"


def _faults(game: Game, vehicle: str) -> list[str]:
    found = [name for name in _SHARED if game.has(vehicle, name)]
    return found + [_WEAPONS] * bool(game.get(keys.WEAPONS_LOST, vehicle))


def _field(faults: list[str]) -> Field:
    labels = {_WEAPONS: "One Damaged - Weapons result", _BOLSTER: "Bolster: +1 Multi-targeting"}
    return Field("fault", "Mend", "choice", faults[0], tuple((f, labels.get(f, f)) for f in faults))


def _mend(run: Run, vehicle: str, fault: str) -> None:
    if fault == _BOLSTER:
        level = dict(gained := run.get(keys.GAINED, vehicle)).get("Bolstered", 0) + 1
        others = tuple(pair for pair in gained if pair[0] != "Bolstered")
        run.set(keys.GAINED, (*others, ("Bolstered", level)), vehicle)
        run.log(f"{run.name(vehicle)} gains 1 Multi-targeting.", unit=vehicle)
    elif fault == _WEAPONS and (lost := run.get(keys.WEAPONS_LOST, vehicle)):
        (group, number), *rest = lost
        run.set(keys.WEAPONS_LOST, (*[(group, number - 1)] * (number > 1), *rest), vehicle)
        run.log(f"{run.name(vehicle)} has its weapons mended.", unit=vehicle)
    else:
        run.set_condition(vehicle, fault, False)


def _mechanic(game: Game, unit: str) -> str:
    groups = units.squad(game, unit).present
    return next((units.member_of(group) for group in groups if "Repair" in group.rules), "")


def repair_actions(game: Game, unit: str) -> list[Action]:
    if not (mechanic := _mechanic(game, unit)):
        return []
    spent = mechanic in game.get(keys.BUSY, unit) or game.get(keys.SHOT, unit)
    reason = "It has used its Shooting action." * spent or barred(game, unit, "Shooting", "Support")
    return [
        Action(
            ("repair", unit, vehicle),
            "Repair",
            unit,
            vehicle,
            reason or unless(game, Within(unit, 0, (vehicle,)), "It is not in contact."),
            "On a 5+, in contact.",
        )
        for vehicle in units.heads(game, game.owner(unit))
        if units.squad(game, vehicle).vehicle and vehicle != unit
        if _faults(game, vehicle) or game.alive(vehicle) == 1
    ]


@procedure
def repair(run: Run, unit: str, vehicle: str) -> None:
    """For a result that a squadron shares, every vehicle must be mended (R150)."""
    player, field = run.owner(unit), _field(_faults(run, vehicle) or [_BOLSTER])
    prompt = Prompt(
        "repair", player, f"Repair {run.name(vehicle)}", (field,), units=(unit, vehicle)
    )
    found = run.survey(prompt, touches=Within(unit, 0, (vehicle,), True))
    if found["touches"] and units.in_play(run, unit, vehicle):
        run.set(keys.BUSY, (*run.get(keys.BUSY, unit), _mechanic(run, unit)), unit)
        dice = run.alive(vehicle) if found["fault"] in _SHARED else 1
        if all(
            t.result.passed for t in run.roll(player, run.name(unit), at_least("Repair", 5), dice)
        ):
            _mend(run, vehicle, found["fault"])


def _structure(game: Game, unit: str) -> int:
    squad = units.squad(game, unit)
    points = max((group.rules.level("Structure Points") for group in squad.present), default=0)
    return points - squad.conditions.level("Structure Points lost")


def damage_control_actions(game: Game, player: int) -> list[Action]:
    text = "On a 4+ it mends one result; otherwise it loses a Structure Point."
    return [
        Action(("damage_control", unit), "Damage Control", unit, "", reason, text)
        for unit in units.heads(game, player)
        if _faults(game, unit) and units.squad(game, unit).any_has("Super-heavy")
        for reason in ["It has no Structure Point left." * (_structure(game, unit) < 1)]
    ]


@procedure
def damage_control(run: Run, unit: str) -> None:
    """R153."""
    player = run.owner(unit)
    fault = run.pick(player, "Damage Control", _field(_faults(run, unit)), unit)
    if run.roll(player, run.name(unit), at_least("Damage Control", 4))[0].result.passed:
        _mend(run, unit, fault)
    else:
        lost = units.squad(run, unit).conditions.level("Structure Points lost")
        harm.set_counter(run, unit, "Structure Points lost", lost + 1)


def raise_shields(run: Run, unit: str) -> None:
    """If it has not moved, each Structure Point raises a fallen void shield on a 5+."""
    squad = units.squad(run, unit)
    down = squad.conditions.level("Fields down")
    if down and squad.any_has("Void Shields") and not run.get(keys.MOVED, unit):
        thrown = run.roll(
            run.owner(unit), squad.name, at_least("Void shields", 5), _structure(run, unit)
        )
        raised = sum(each.result.passed for each in thrown)
        harm.set_counter(run, unit, "Fields down", max(0, down - raised))

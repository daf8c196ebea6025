"""Whom a unit may shoot at, and Divide Fire."""

from __future__ import annotations

import math
from collections.abc import Sequence

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import Sees, named
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.rulesets.playtest6.battle import firers, keys, units
from rules_engine.rulesets.playtest6.battle.permissions import barred
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat import Group
from rules_engine.rulesets.playtest6.combat.units import Arm


def refusal(game: Game, unit: str, target: str, guns: Sequence[tuple[Group, Arm]]) -> str:
    """Sight is checked before a target is declared, and range only after (R2)."""
    allowed = game.get(keys.STRAFING, unit)
    if allowed is not None and target not in allowed:
        return 'It is not within 2" of the attack marker.'
    if game.get(state.ENGAGED, target):
        return "It is locked in combat."
    if any(firers.can_aim(game, unit, target, *gun) for gun in guns):
        return ""
    seen = game.table.hint(game, Sees(unit, target))
    return "No weapon can bear on it." if seen else "It is out of sight."


def _reach(guns: Sequence[tuple[Group, Arm]]) -> str:
    each = {mode.reach for _, arm in guns for mode in arm.modes if firers.is_gun(mode)}
    if not (known := sorted(each - {math.inf})):
        return ""
    return "Reach: " + " to ".join(f'{n:g}"' for n in dict.fromkeys((known[0], known[-1]))) + "."


def actions(game: Game, unit: str, enemies: tuple[str, ...]) -> list[Action]:
    if reason := firers.refusal(game, unit):
        return [Action(("shoot", unit, ""), "Shoot", unit, "", reason)]
    guns = firers.guns(game, unit)
    text = _reach(guns)
    found = [
        Action(("shoot", unit, e), "Shoot", unit, e, refusal(game, unit, e, guns), text)
        for e in enemies
    ]
    if len(guns) > 1 and len(enemies) > 1 and all(group.multi_targeting for group, _ in guns):
        few = "It has too few Shooting actions." * (firers.actions_of(game, unit, guns[0][0]) < 3)
        reason = barred(game, unit, "Shooting", "Stationary", "Disembarked") or few
        text = "One Shooting action lets the others take different targets."
        found.append(Action(("divide_fire", unit), "Divide Fire", unit, "", reason, text))
    return found


@procedure
def divide_fire(run: Run, unit: str) -> None:
    """It costs one Shooting action, and all targets are declared first (R79)."""
    guns = firers.guns(run, unit)
    targets = [e for e in units.enemies(run, unit) if not refusal(run, unit, e, guns)]
    bearers = {arm.name: (group, arm) for group, arm in guns}
    able = {
        n: [e for e in targets if not refusal(run, unit, e, [gun])] for n, gun in bearers.items()
    }
    left = {group.id: firers.actions_of(run, unit, group) - 1 for group, _ in guns}

    def overspent(answers: Answers) -> bool:
        costs = [
            (g.id, arm.count * arm.modes[0].actions) for g, arm in guns if answers.get(arm.name)
        ]
        return any(sum(n for whose, n in costs if whose == key) > left[key] for key in left)

    def check(answers: Answers) -> None:
        if overspent(answers):
            raise RefusedCommand(f"After dividing, it has {min(left.values())} Shooting actions.")

    likely: dict[str, str] = {}
    for _, arm in guns:
        likely[arm.name] = (
            "" if overspent({**likely, arm.name: "any"}) else next(iter(able[arm.name]), "")
        )
    fields = tuple(
        Field(name, name, "choice", first, (*named(run, able[name]), ("", "Holds fire")))
        for name, first in likely.items()
    )
    answers = run.ask(
        Prompt("divide", run.owner(unit), "Divide Fire", fields, units=(unit,), check=check)
    )
    run.set(keys.SHOT, True, unit)
    for target in targets:
        if names := tuple(name for name in likely if answers[name] == target):
            run.then("shoot", unit, target, names)

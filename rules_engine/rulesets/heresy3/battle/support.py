"""Help from friends: a vox to shed a status, and a Battlesmith's repairs."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Within
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.rulesets.heresy3.battle import checks, state
from rules_engine.rulesets.heresy3.battle.troops import Figure, Troop, troops, wounds_left

_SMITH_RANGE = 6


def _voices(troop: Troop, commander: Troop) -> list[Figure]:
    """The commander's models whose characteristics the unit's vox lets it use."""
    linked = troop.any_has("Vox Interlock") and commander.any_has("Command Vox")
    relayed = troop.any_has("Nuncio-vox")
    return [model for model in commander.kinds if linked or (relayed and model.is_a("command"))]


def vox_actions(game: Game, player: int) -> Iterator[Action]:
    ours = troops(game, player)
    for troop in ours:
        if troop.statuses and not game.get(state.USED, f"vox {troop.id}"):
            for other in (other for other in ours if _voices(troop, other)):
                why = "It has given its orders." * game.get(state.USED, f"orders {other.id}")
                note = "Check with a commander's Cool or Leadership to shed a status."
                yield Action(
                    ("vox", troop.id, other.id), "Vox for orders", troop.id, other.id, why, note
                )


def vox(run: Run, unit: str, commander_id: str) -> None:
    troop, commander = Troop(run, unit), Troop(run, commander_id)
    voices = _voices(troop, commander)
    run.set(state.USED, True, f"vox {unit}")
    run.set(state.USED, True, f"orders {commander_id}")
    status = checks.which_status(run, troop)
    stat = checks.stat_against(status)
    changes = {"Fear": -checks.fear(run, [commander])[commander_id]}
    value = max(model.stat(stat) for model in voices)
    if checks.throw(run, commander, stat, value, f"rally {troop.name}", changes).result.passed:
        run.set_condition(unit, status, False)


def _damaged(troop: Troop) -> list[Figure]:
    return [m for m in troop.figures if wounds_left(troop.game, m) < m.group.wounds]


def repair_actions(game: Game, player: int) -> Iterator[Action]:
    ours = troops(game, player)
    for smith in (troop for troop in ours if troop.highest("Battlesmith")):
        why = "It has tried this turn." * game.get(state.USED, f"smith {smith.id}")
        why = why or "It is locked in combat." * smith.locked
        for machine in ours:
            if machine.any_is("vehicle", "automata", "walker") and (
                machine.statuses or _damaged(machine)
            ):
                yield Action(("repair", smith.id, machine.id), "Repair", smith.id, machine.id, why)


def repair(run: Run, unit: str, target: str) -> None:
    troop, machine = Troop(run, unit), Troop(run, target)
    smith = max(troop.kinds, key=lambda model: model.level("Battlesmith"))
    level = smith.level("Battlesmith")
    jobs = [("wounds", f"Restore up to {level} Wounds or Hull Points")] * bool(_damaged(machine))
    jobs += [("statuses", f"Shed up to {level} statuses")] * bool(machine.statuses)
    fields = (Field("job", "Work", "choice", jobs[0][0], tuple(jobs)),) * (len(jobs) > 1)
    prompt = Prompt("repair", troop.player, f"Repair {machine.name}", fields, units=(unit, target))
    answers = run.survey(prompt, near=Within(unit, _SMITH_RANGE, (target,), likely=True))
    if not answers["near"]:
        return
    run.set(state.USED, True, f"smith {unit}")
    changes = {"Fear": -checks.fear(run, [troop])[unit]}
    if not checks.throw(run, troop, "IN", smith.stat("IN"), "Battlesmith", changes).result.passed:
        return
    if answers.get("job", jobs[0][0]) == "statuses":
        for status in machine.statuses[:level]:
            run.set_condition(target, status, False)
    elif damaged := _damaged(machine):
        model = min(damaged, key=lambda each: wounds_left(run, each))
        left = list(run.wounds(model.piece))
        left[model.place] = min(left[model.place] + level, model.group.wounds)
        run.set_wounds(model.piece, left)

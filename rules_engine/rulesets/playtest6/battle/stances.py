"""What either side may declare before a combat is fought: Combat Drill, and striding on."""

from __future__ import annotations

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.rulesets.playtest6.battle import keys, units
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.combat import Squad


def actions(game: Game, player: int) -> list[Action]:
    found = []
    for unit in units.heads(game, player):
        foes = game.get(state.ENGAGED, unit)
        if not foes or game.get(keys.FOUGHT, unit):
            continue
        squad = units.squad(game, unit)
        if len(squad.present) > 1:
            label = f"{'Drop' if game.get(keys.DRILL, unit) else 'Use'} Combat Drill"
            text = "All its models strike together, with the slowest."
            found.append(Action(("drill", unit), label, unit, help=text))
        if _is_colossal(squad) and "Intractable" not in squad.rules:
            matched = squad.any_has("Gargantuan") and any(
                units.squad(game, e).any_has("Gargantuan") for e in foes
            )
            reason = "Another gargantuan creature holds it." * matched
            text = "It is intractable this turn: it does not strike, and cannot be held."
            found.append(Action(("stride_on", unit), "Ignore the combat", unit, "", reason, text))
    return found


def _is_colossal(squad: Squad) -> bool:
    return squad.all_have("Gargantuan") or squad.all_have("Titan")


@procedure
def drill(run: Run, unit: str) -> None:
    run.set(keys.DRILL, not run.get(keys.DRILL, unit), unit)
    run.log(f"{run.name(unit)} {'uses' if run.get(keys.DRILL, unit) else 'drops'} Combat Drill.")


@procedure
def stride_on(run: Run, unit: str) -> None:
    run.set(keys.PASSING, (*run.get(keys.PASSING, unit), ("Intractable", 1)), unit)
    run.log(f"{run.name(unit)} is intractable for this turn.", unit=unit)

"""The Morale phase, for every unit that has lost enough models this turn to be able to fail."""

from __future__ import annotations

from itertools import zip_longest

from rules_engine.battle.game import Game
from rules_engine.battle.rules import Procedure
from rules_engine.battle.run import Run
from rules_engine.rulesets.ninth.battle.stratagems import INSANE_BRAVERY
from rules_engine.rulesets.ninth.combat import COMBAT
from rules_engine.rulesets.turns import casualties, state, stratagems, units
from rules_engine.rulesets.turns.datasheets import number_in


def _leadership(game: Game, unit: str) -> int:
    return max(
        number_in(models.stats.get("Ld", "")) for _, _, models, _ in units.groups(game, unit)
    )


def _at_risk(game: Game, player: int) -> list[str]:
    return [
        unit
        for unit in units.units(game, player)
        if (lost := game.get(state.LOST, unit)) and 0 < _leadership(game, unit) < lost + 6
    ]


def start(run: Run) -> None:
    """The players alternate, the one whose turn it is first."""
    queues = []
    for player in (run.active, run.after(run.active)):
        testing = _at_risk(run, player)
        text = "; ".join(
            f"{run.name(unit)} lost {run.get(state.LOST, unit)}, Ld {_leadership(run, unit)}"
            for unit in testing
        )
        if brave := stratagems.offer(run, INSANE_BRAVERY, testing, f"Morale tests: {text}."):
            stratagems.pay(run, INSANE_BRAVERY, brave)
        queues.append([unit for unit in testing if unit != brave])
    for pair in zip_longest(*queues):
        for unit in filter(None, pair):
            run.then("morale", unit)


def take_test(run: Run, unit: str) -> None:
    lost, strength = run.get(state.LOST, unit), units.starting_size(run, unit)
    casualties.strike(
        run, unit, lambda side: COMBAT.morale_test(side, lost, strength), violent=False
    )


PROCEDURES: dict[str, Procedure] = {"morale": take_test}

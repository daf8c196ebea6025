"""The combats of an Assault phase, numbered, with each side's Combat Resolution Points."""

from __future__ import annotations

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.queries import names
from rules_engine.battle.run import Run
from rules_engine.rulesets.heresy3.battle import state
from rules_engine.rulesets.heresy3.battle.troops import Troop, units

ENGAGEMENT_RANGE = 2


def schedule(run: Run) -> None:
    """Every challenge, then every fight, then every result."""
    count = 0
    for unit in units(run):
        if run.get(keys.ENGAGED, unit) and not run.get(state.COMBAT, unit):
            count += 1
            linked = [unit]
            for each in linked:
                run.set(state.COMBAT, count, each)
                linked += [enemy for enemy in run.get(keys.ENGAGED, each) if enemy not in linked]
    for sub_phase in ("challenge", "fight", "resolve"):
        for number in range(1, count + 1):
            run.then(sub_phase, number)


def side(game: Game, number: int, player: int) -> list[Troop]:
    return [Troop(game, u) for u in units(game, player) if game.get(state.COMBAT, u) == number]


def title(game: Game, number: int) -> str:
    players = (game.active, game.after(game.active))
    return " against ".join(names(game, (t.id for t in side(game, number, p))) for p in players)


def points(game: Game, number: int, player: int) -> int:
    return game.get(state.POINTS, f"{number} {player}")


def earn(run: Run, number: int, player: int, more: int) -> None:
    run.set(state.POINTS, points(run, number, player) + more, f"{number} {player}")

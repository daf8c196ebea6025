"""The Reserves sub-phase: rolling to arrive, Deep Strike and Outflank."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import LeftOver
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.heresy3.battle import casualties, reactions, state, upkeep
from rules_engine.rulesets.heresy3.battle.queries import Deploy
from rules_engine.rulesets.heresy3.battle.troops import Troop, units

_OUTFLANK_GAP = 7


def actions(game: Game, player: int) -> Iterator[Action]:
    for unit in units(game, player, "reserve"):
        why = "It failed its roll this turn." * game.get(state.RESERVE_ROLLED, unit)
        yield Action(("arrive", unit), "Roll to arrive", unit, refusal=why, help="It needs a 3+.")


def arrive(run: Run, unit: str) -> None:
    troop = Troop(run, unit)
    run.set(state.RESERVE_ROLLED, True, unit)
    if run.roll(troop.player, f"{troop.name}: Reserves", at_least("Reserves Test", 3))[
        0
    ].result.passed:
        _enter(run, troop)
        reactions.intercept(run, troop)
    else:
        run.log(f"{troop.name} stays in reserve.", unit=unit)
    run.then("move on if idle")


def _enter(run: Run, troop: Troop) -> None:
    unit, pace = troop.id, troop.slowest("M")
    ways = [("edge", "From its own table edge")]
    if troop.all_have("Outflank"):
        ways.insert(0, ("outflank", "Outflank, and no charge this turn"))
    if troop.all_have("Deep Strike") and run.round > 1 and not run.get(state.DEEP_STRUCK):
        ways.insert(0, ("deep strike", "Deep Strike, and no move or charge this turn"))
    field = Field("way", "It enters by", "choice", ways[0][0], tuple(ways))
    way = run.pick(troop.player, f"{troop.name} arrives", field, unit)
    upkeep.put(run, unit, "table")
    run.set(state.MOVED, "Arrived", unit)
    prompt = Prompt("enter", troop.player, f"{troop.name} arrives", units=(unit,))
    if way == "deep strike":
        _deep_strike(run, troop)
    elif way == "outflank":
        run.set(state.NO_CHARGE, "It Outflanked this turn.", unit)
        where = f"outside the enemy's zone, over {_OUTFLANK_GAP}\" from enemies"
        run.log(f'{troop.name} moves on up to {pace}" from any edge {where}.', "move", unit=unit)
        edges = Deploy(
            (unit,), ("side edge", "own edge"), pace, _OUTFLANK_GAP, outside_enemy_zone=True
        )
        run.survey(prompt, placed=edges)
    else:
        run.log(f'{troop.name} moves on up to {pace}" from its table edge.', "move", unit=unit)
        run.survey(prompt, placed=Deploy((unit,), ("own edge",), pace))


def _deep_strike(run: Run, troop: Troop) -> None:
    unit = troop.id
    run.set(state.DEEP_STRUCK, True)
    run.set(state.NO_CHARGE, "It arrived by Deep Strike this turn.", unit)
    run.log(f"{troop.name} arrives by Deep Strike.", "move", unit=unit)
    text = 'Place one model anywhere, and the rest within 6" of it, all 1" from enemies and edges.'
    prompt = Prompt("deep strike", troop.player, "Deep Strike", text=text, units=(unit,))
    lost = run.survey(prompt, placed=Deploy((unit,), ("anywhere",)), lost=LeftOver(unit))["lost"]
    casualties.remove(run, troop.figures[:lost])

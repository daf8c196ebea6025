"""The ruleset's entry point for a whole game."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.rules import Action, BattleRules, Procedure
from rules_engine.battle.run import Run
from rules_engine.combat.sides import Models, Side
from rules_engine.rulesets.heresy3.battle import (
    challenges,
    charges,
    checks,
    combats,
    company,
    deployment,
    fights,
    mission,
    movement,
    psychic,
    reactions,
    reserves,
    resolution,
    shooting,
    state,
    support,
    turn,
    upkeep,
)
from rules_engine.rulesets.heresy3.battle.troops import unit_of
from rules_engine.rulesets.heresy3.combat.reading import read_groups
from rules_engine.rulesets.heresy3.combat.vocabulary import STATUSES

_PROCEDURES: dict[str, Procedure] = {
    "begin": deployment.begin,
    "deploy": deployment.deploy,
    "seize": deployment.seize,
    "turn": turn.turn,
    "sub-phase": turn.enter,
    "move on": turn.move_on,
    "move on if idle": turn.move_on_if_idle,
    "end turn": turn.end_turn,
    "vox": support.vox,
    "manifest": psychic.manifest,
    "arrive": reserves.arrive,
    "move": movement.move,
    "move the rest": movement.move_the_rest,
    "rush": movement.rush,
    "drive through": movement.drive_through,
    "embark": company.embark,
    "disembark": company.disembark,
    "join": company.join,
    "leave": company.leave,
    "repair": support.repair,
    "reposition": reactions.reposition,
    "automated fire": reactions.automated_fire,
    "after moving": movement.after_moving,
    "rout": movement.rout,
    "shoot": shooting.shoot,
    "morale": checks.morale,
    "charge": charges.charge,
    "combats": combats.schedule,
    "challenge": challenges.challenge,
    "duel": challenges.duel,
    "fight": fights.fight,
    "resolve": resolution.resolve,
    "recover": checks.recover,
    "victory": mission.victory,
    "score by hand": mission.score_by_hand,
    "finish": mission.finish,
}


def _with_upkeep(procedure: Procedure) -> Procedure:
    def played(run: Run, *arguments: Any) -> None:
        procedure(run, *arguments)
        if not run.over:
            upkeep.wreckage(run)
            mission.mourn(run)
            upkeep.tidy(run)

    return played


@lru_cache(maxsize=1024)
def _wounds(name: str, wounds: str, hull_points: str) -> int:
    stats = {stat: text for stat, text in (("W", wounds), ("HP", hull_points)) if text}
    return read_groups(Models(name, 1, stats), Side(name, ()))[0].wounds


class Heresy3Battle(BattleRules):
    missions = (mission.HEART, mission.BY_HAND)
    phases = state.PHASES
    conditions = STATUSES
    round_name = "Battle Turn"
    resource_name = "RP"

    def __init__(self) -> None:
        self.procedures = {name: _with_upkeep(each) for name, each in _PROCEDURES.items()}

    def full_wounds(self, models: Models) -> int:
        return _wounds(models.name, models.stats.get("W", ""), models.stats.get("HP", ""))

    def actions(self, game: Game, player: int) -> list[Action]:
        return turn.actions(game, player)

    def unit_notes(self, game: Game, unit: str) -> list[str]:
        own, unit = unit, unit_of(game, unit)
        moved = game.get(state.MOVED, unit)
        flags = {
            "Shot": game.get(state.SHOT_AT, unit),
            "Reacted": game.get(state.REACTED, unit),
            "Check due": game.get(state.CHECKS_DUE, unit),
            "Disgraced": any(m.startswith(f"{own}#") for m in game.get(state.DISGRACED)),
            "Tranquillity": game.get(state.STILLED, unit),
        }
        notes = ["Cannot move" if moved == "Held" else moved, game.get(state.CHARGE, unit)]
        notes += [note for note, holds in flags.items() if holds]
        notes += [*game.get(state.BOONS, unit), *game.get(keys.CONDITIONS, unit) * (own != unit)]
        notes += [f"-1 {stat.upper()}" for stat in game.get(state.PHAGE, own)]
        notes += [f"{weapon} fired" for weapon in dict.fromkeys(game.get(state.SPENT, own))]
        if lost := game.get(state.SHIELDS_LOST, own):
            notes.append(f"Void shields lost: {lost}")
        return [note for note in notes if note]

    def player_notes(self, game: Game, player: int) -> list[str]:
        doubled = ["Counter-offensive: double points"] * game.get(state.COUNTER_OFFENSIVE, player)
        return [*game.get(state.ACHIEVED, player), *doubled]

    def after_override(self, run: Run) -> None:
        mission.mourn(run)
        upkeep.tidy(run)


BATTLE = Heresy3Battle()

"""The ruleset's entry point for a whole game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.rules import Action, BattleRules, Mission
from rules_engine.battle.run import Run
from rules_engine.combat.roller import Request
from rules_engine.combat.rules import Setting
from rules_engine.combat.sides import Models
from rules_engine.rulesets.playtest6.battle import (  # noqa: F401 (some only add procedures)
    combined,
    deployment,
    fate,
    keys,
    movement,
    pregame,
    ramming,
    reserves,
    scoring,
    transports,
    turn,
    units,
)
from rules_engine.rulesets.playtest6.battle.guide import Playtest6Guide
from rules_engine.rulesets.playtest6.battle.procedures import PROCEDURES
from rules_engine.rulesets.playtest6.battle.tabletop import Playtest6Tabletop
from rules_engine.rulesets.playtest6.house_rules import SWITCHES
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS
from rules_engine.rulesets.playtest6.tactics.play import Playtest6Tactics

_BY_ROSTER = (("", "As the first roster has it"), ("on", "On"), ("off", "Off"))
_SAID = {
    keys.SHOT: "Has shot",
    keys.GROUNDED: "Gone to ground",
    keys.DRILL: "Combat Drill",
    keys.WATCHING: "Overwatch",
    keys.SPOTTED: "Marked",
}


class Playtest6Battle(BattleRules):
    procedures = PROCEDURES
    missions = (
        Mission(
            "dawn-of-war",
            "Dawn of War",
            "Long edges and six cycles. Score for units destroyed and for objectives held.",
        ),
        Mission(
            "massive-attack",
            "Massive Attack",
            "For 3,000 points and up: each side has four turns a cycle, one for each quarter.",
        ),
        Mission(
            "eye-of-the-storm",
            "Eye of the Storm",
            "All against all from a ring of entry points, for five to seven cycles.",
            (3, 4, 5, 6),
        ),
    )
    phases = turn.PHASES
    options = (
        Setting("random_length", "Random Game Length", help="Five to seven cycles, not six."),
        *(
            Setting(
                each.key, each.name, "choice", _BY_ROSTER, group="House rules", help=each.effect
            )
            for each in SWITCHES
        ),
    )
    conditions = (
        "Shaken", "Broken", "Stunned", "Immobile", "Immobilised", "Weapons damaged", "Cannot shoot",
        "Entangled", "Smoke", "Flying",
    )  # fmt: skip
    round_name = "Cycle"
    tabletop = Playtest6Tabletop()
    guide = Playtest6Guide()
    tactics = Playtest6Tactics()

    def full_wounds(self, models: Models) -> int:
        return units.full_wounds(models)

    def actions(self, game: Game, player: int) -> list[Action]:
        return turn.actions(game, player)

    def second_chance(
        self, run: Run, player: int, request: Request, faces: Sequence[int]
    ) -> Sequence[int]:
        return fate.second_chance(run, player, request, faces)

    def unit_notes(self, game: Game, unit: str) -> list[str]:
        notes = [word for key, word in _SAID.items() if game.get(key, unit)]
        if did := game.get(keys.DID, unit):
            notes.insert(0, movement.KINDS[did].label)
        elif game.get(keys.MOVED, unit):
            notes.insert(0, "Moved")
        if game.get(state.PLACE, unit) == "reserve":
            notes.append(reserves.WAYS[game.get(keys.ARRIVAL, unit)])
        if lost := sum(number for _, number in game.get(keys.WEAPONS_LOST, unit)):
            notes.append(f"Weapons damaged ×{lost}")
        notes += [name for name, _ in game.get(keys.GAINED, unit)]
        return [*notes, *game.get(keys.POWERS, unit)]

    def player_notes(self, game: Game, player: int) -> list[str]:
        times = Counter(key for key, _ in game.get(keys.BOUGHT, player))
        times["battle-fate"] = game.get(keys.FATE, player)
        notes = [STRATAGEMS[key].name + f" ×{n}" * (n > 1) for key, n in times.items() if n]
        band = game.get(keys.BAND)
        return notes + [f"1 kill point per {band} points"] * bool(band)

    def after_override(self, run: Run) -> None:
        combined.tidy(run)
        transports.tidy(run)
        scoring.recount(run)


BATTLE = Playtest6Battle()

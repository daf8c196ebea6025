"""9th edition's turn, put together."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.queries import Gait
from rules_engine.battle.run import Run
from rules_engine.rulesets.ninth.battle import (
    command,
    melee,
    morale,
    movement,
    mustering,
    psychic,
    shots,
)
from rules_engine.rulesets.ninth.combat import COMBAT
from rules_engine.rulesets.turns import casualties, fights, scoring, sequence, state, units
from rules_engine.rulesets.turns.edition import Cap, Form, Phase
from rules_engine.rulesets.turns.queries import Stragglers

_SECONDARY = ("First secondary", "Second secondary", "Third secondary")
_SECURED = "Objective Secured"


class NinthBattle(sequence.TurnRules):
    combat = COMBAT
    turn = (
        Phase("Command", start=command.start, end=command.end, waits=sequence.has_commands),
        Phase("Movement", movement.actions, waits=lambda game: True),
        Phase("Psychic", psychic.actions),
        Phase("Shooting", shots.actions),
        Phase("Charge", melee.charge_actions, end=melee.end_charges),
        Phase("Fight", melee.fight_actions, waits=fights.has_fights),
        Phase("Morale", start=morale.start),
    )
    phases = tuple(phase.name for phase in turn)
    procedures = {
        **sequence.SHARED,
        **mustering.PROCEDURES,
        **movement.PROCEDURES,
        **psychic.PROCEDURES,
        **melee.PROCEDURES,
        **morale.PROCEDURES,
    }
    missions = (command.TAKE_AND_HOLD, command.DOMINATION)
    options = (scoring.OBJECTIVES, mustering.PACK)
    conditions = (state.FIGHTS_FIRST, state.FIGHTS_LAST, _SECURED)

    engagement_range = 1
    second_rank = 0.5
    reserve_gap = 9
    reroll_steps = frozenset(
        {"Advance", "Attacks", "Charge", "Damage", "Hit", "Save", "Wound"}
        | {"Psychic test", "Deny the Witch"}
    )
    caps = (
        Cap((scoring.PRIMARY,), 45),
        *(Cap((objective,), 15) for objective in _SECONDARY),
        Cap((scoring.PAINTED,), 10),
    )

    def scored_by_hand(self, game: Game) -> tuple[str, ...]:
        return (*_SECONDARY, scoring.PAINTED)

    def claim(self, game: Game, piece: str, models: int) -> tuple[bool, int]:
        fielded = game.piece(piece)
        never = units.keywords(game, piece) & {"aircraft", "fortification"}
        if never or fielded.role == "Fortification":
            return False, 0
        by_right = fielded.facts.get("secures") and mustering.is_forged(game, fielded.player)
        return bool(by_right) or game.has(piece, _SECURED), models

    def gait(self, game: Game, unit: str) -> tuple[Gait, int]:
        return Gait(flies="fly" in units.keywords(game, unit)), 0

    def embark_refusal(self, game: Game, unit: str) -> str:
        if game.get(state.BOARDED, unit):
            return "It disembarked this phase."
        return game.get(state.DONE, unit)

    def target_refusal(self, game: Game, unit: str, target: str) -> str:
        return shots.target_refusal(game, unit, target)

    def shot_form(self, game: Game, unit: str, target: str, overwatch: bool) -> Form:
        return shots.form(game, unit, target, overwatch)

    def fight_form(self, game: Game, unit: str, target: str) -> Form:
        return melee.fight_form(game, unit, target)

    def opens_fights(self, game: Game, rank: int, due: int) -> int:
        return game.after(game.active) if rank == 1 else game.active

    def strike_refusal(self, game: Game, unit: str, target: str) -> str:
        return melee.strike_refusal(game, unit, target)

    def end_turn(self, run: Run) -> None:
        everybody = tuple(units.units(run))
        casualties.check_coherency(run, Stragglers(everybody, 2, two_neighbours_from=6))

    def score_turn(self, run: Run) -> None:
        command.score_turn(run)


BATTLE = NinthBattle()

"""11th edition's turn, put together."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.queries import Gait
from rules_engine.battle.run import Run
from rules_engine.rulesets.eleventh.battle import command, melee, movement, mustering, shots
from rules_engine.rulesets.eleventh.combat import COMBAT
from rules_engine.rulesets.eleventh.combat.aftermath import BATTLE_SHOCKED
from rules_engine.rulesets.turns import casualties, fights, scoring, sequence, state, units
from rules_engine.rulesets.turns.datasheets import number_in
from rules_engine.rulesets.turns.edition import Cap, Form, Phase
from rules_engine.rulesets.turns.queries import Stragglers

_FIXED = ("First fixed secondary", "Second fixed secondary")
_SECONDARY = ("Tactical secondary", *_FIXED)


class EleventhBattle(sequence.TurnRules):
    combat = COMBAT
    turn = (
        Phase("Command", start=command.start, end=command.end, waits=sequence.has_commands),
        Phase("Movement", movement.actions, end=movement.end, waits=lambda game: True),
        Phase("Shooting", shots.actions, shots.start),
        Phase("Charge", melee.charge_actions, end=melee.end_charges),
        Phase("Fight", melee.fight_actions, fights.start, waits=fights.has_fights),
    )
    phases = tuple(phase.name for phase in turn)
    procedures = {
        **sequence.SHARED,
        **mustering.PROCEDURES,
        **command.PROCEDURES,
        **movement.PROCEDURES,
        **shots.PROCEDURES,
        **melee.PROCEDURES,
    }
    missions = (command.DOMINANCE, command.OWN_MISSION)
    options = (scoring.OBJECTIVES,)
    conditions = (BATTLE_SHOCKED, state.FIGHTS_FIRST)

    engagement_range = 2
    reserve_gap = 8
    reroll_steps = frozenset(
        {"Advance", "Attacks", "Charge", "Damage", "Hazard", "Hit", "Save", "Wound"}
    )
    rerolls_one_die = True
    secures_objectives = True
    caps = (
        *(Cap((scoring.PRIMARY,), 45), Cap((scoring.PRIMARY,), 15, each_round=True)),
        *(Cap(_SECONDARY, 45), Cap(_SECONDARY, 15, each_round=True)),
        *(Cap((card,), 20) for card in _FIXED),
        Cap((scoring.PAINTED,), 10),
    )

    def scored_by_hand(self, game: Game) -> tuple[str, ...]:
        primary = () if command.is_scored(game) else (scoring.PRIMARY,)
        return (*primary, *_SECONDARY, scoring.PAINTED)

    def stratagem_refusal(self, game: Game, unit: str) -> str:
        if game.has(unit, BATTLE_SHOCKED):
            return "It is battle-shocked."
        had = game.get(state.TARGETED, unit)
        return f"It has had {had} this phase." if had else ""

    def claim(self, game: Game, piece: str, models: int) -> tuple[bool, int]:
        if game.has(units.head(game, piece), BATTLE_SHOCKED):
            return False, 0
        control = [
            number_in(group.stats.get("OC", ""))
            for owner, _, group, left in units.groups(game, piece)
            if owner == piece
            for _ in left
        ]
        return False, sum(sorted(control, reverse=True)[:models])

    def gait(self, game: Game, unit: str) -> tuple[Gait, int]:
        return movement.gait(game, unit)

    def after_move(self, run: Run, unit: str) -> None:
        movement.after_move(run, unit)

    def embark_refusal(self, game: Game, unit: str) -> str:
        return "It was set up this turn." if game.get(state.SET_UP, unit) else ""

    def target_refusal(self, game: Game, unit: str, target: str) -> str:
        return shots.target_refusal(game, unit, target)

    def shot_form(self, game: Game, unit: str, target: str, overwatch: bool) -> Form:
        return shots.form(game, unit, target, overwatch)

    def fight_form(self, game: Game, unit: str, target: str) -> Form:
        return melee.fight_form(game, unit, target)

    def opens_fights(self, game: Game, rank: int, due: int) -> int:
        return due

    def strike_refusal(self, game: Game, unit: str, target: str) -> str:
        return melee.out_of_reach(game, unit, target)

    def end_turn(self, run: Run) -> None:
        casualties.check_coherency(run, Stragglers(tuple(units.units(run)), 2, span=9))
        movement.recall_aircraft(run)

    def score_turn(self, run: Run) -> None:
        command.score_turn(run)

    def unit_notes(self, game: Game, unit: str) -> list[str]:
        return super().unit_notes(game, unit) + ["Acting"] * game.get(shots.ACTING, unit)


BATTLE = EleventhBattle()

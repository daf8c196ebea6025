"""Five rounds of two turns. A phase in which there is nothing to decide passes by itself."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.battle.game import Game
from rules_engine.battle.queries import names
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import ABOARD, PLACE, Key
from rules_engine.combat.roller import Request
from rules_engine.rulesets.turns import (
    by_hand,
    casualties,
    fights,
    moves,
    scoring,
    shooting,
    state,
    stratagems,
    transports,
    units,
)
from rules_engine.rulesets.turns.datasheets import datasheet
from rules_engine.rulesets.turns.edition import Edition, Phase, edition

BEFORE, AFTER = "Before the battle", "Final scores"
_SCORED = Key("turn scored", False, "turn")


def has_commands(game: Game) -> bool:
    return any(datasheet(game, piece).commands for piece in game.units(game.active, None))


def _phase(game: Game) -> Phase | None:
    return next((phase for phase in edition(game).turn if phase.name == game.phase), None)


def open_turn(run: Run, player: int, number: int | None) -> None:
    first = edition(run).turn[0]
    run.begin(first.name, player, number)
    _open(run, first)


def first_turn(run: Run, player: int) -> None:
    run.set(state.FIRST, player)
    run.log(f"{run.player_name(player)} takes the first turn.", player=player)


def _open(run: Run, phase: Phase) -> None:
    phase.start(run)
    run.then("pass if idle")


def _pass_if_idle(run: Run) -> None:
    if (phase := _phase(run)) is None:
        return
    offered = (action for action in phase.actions(run, run.active) if action.unit)
    if not (phase.waits(run) if phase.waits else any(not each.refusal for each in offered)):
        run.then("end phase")


def _end_phase(run: Run) -> None:
    if phase := _phase(run):
        phase.end(run)
        run.then("next phase")


def _next_phase(run: Run) -> None:
    rules = edition(run)
    if later := rules.turn[rules.phases.index(run.phase) + 1 :]:
        run.begin(later[0].name)
        _open(run, later[0])
    else:
        rules.end_turn(run)
        run.then("score turn")
        run.then("next turn")


def _score_turn(run: Run) -> None:
    edition(run).score_turn(run)
    run.set(_SCORED, True)


def _next_turn(run: Run) -> None:
    following = run.after(run.active)
    if following != run.get(state.FIRST):
        run.then("turn", following, None)
        return
    if run.round == moves.LAST_ARRIVAL:
        moves.lose_reserves(run)
    if run.round < state.LAST_ROUND:
        run.then("turn", following, run.round + 1)
    else:
        run.begin(AFTER)


def _finish(run: Run) -> None:
    """A last turn that is cut short still scores what waits for its end."""
    if run.round == state.LAST_ROUND and not run.get(_SCORED):
        _score_turn(run)
    run.end("The last round is over." if run.phase == AFTER else "Time is up.")


SHARED: dict[str, Procedure] = {
    "turn": open_turn,
    "pass if idle": _pass_if_idle,
    "end phase": _end_phase,
    "next phase": _next_phase,
    "score turn": _score_turn,
    "next turn": _next_turn,
    "finish": _finish,
    **by_hand.PROCEDURES,
    **casualties.PROCEDURES,
    **fights.PROCEDURES,
    **moves.PROCEDURES,
    **shooting.PROCEDURES,
    **transports.PROCEDURES,
}


class TurnRules(Edition):
    def actions(self, game: Game, player: int) -> list[Action]:
        phase = _phase(game)
        if phase is None:
            note = "Enter any secondary or painting points first."
            found = [Action(("finish",), "End the game", help=note, advances=True)]
        else:
            found = phase.actions(game, player)
            if player == game.active and not any(action.advances for action in found):
                found.append(Action(("end phase",), f"End {phase.name} phase", advances=True))
        return found + by_hand.actions(game, player)

    def second_chance(
        self, run: Run, player: int, request: Request, faces: Sequence[int]
    ) -> Sequence[int]:
        return stratagems.second_chance(run, request, faces)

    def after_override(self, run: Run) -> None:
        units.regroup(run)
        transports.tidy(run)
        for unit in units.units(run) if run.round else ():
            run.set(state.FIELDED, True, unit)

    def unit_notes(self, game: Game, unit: str) -> list[str]:
        if not game.alive(unit) or units.head(game, unit) != unit:
            return []
        foes, riders = units.engaged(game, unit), transports.riders(game, unit)
        embarked = game.get(PLACE, unit) == "embarked"
        notes = (
            game.get(state.MOVE, unit),
            "Shot" * (game.get(state.SHOT_IN, unit) == state.turn_number(game)),
            "Charged" * bool(game.get(state.CHARGED, unit)),
            "Fought" * game.get(state.FOUGHT, unit),
            f"Engaged with {names(game, foes)}" if foes else "",
            f"In {game.name(game.get(ABOARD, unit))}" if embarked else "",
            f"Carries {names(game, riders)}" if riders else "",
            *(f"{weapon} spent" for weapon in dict.fromkeys(game.get(state.SPENT, unit))),
        )
        return [note for note in notes if note]

    def player_notes(self, game: Game, player: int) -> list[str]:
        held = [
            f"{number}{' (secured)' * (game.get(scoring.SECURED, number) == player)}"
            for number in scoring.held(game, player)
        ]
        return [f"Holds objective{'s' * (len(held) > 1)} {', '.join(held)}"] if held else []

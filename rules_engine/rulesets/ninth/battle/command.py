"""The Command phase, and the primary objectives of the Eternal War missions."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.rules import Mission
from rules_engine.battle.run import Run
from rules_engine.rulesets.ninth.battle.mustering import is_forged, is_late
from rules_engine.rulesets.turns import scoring, state, stratagems

TAKE_AND_HOLD = Mission(
    "take-and-hold", "Take and Hold", "From round 2, score for holding one, two, and more."
)
DOMINATION = Mission(
    "domination", "Domination", "From round 2, score for holding two, three, and more."
)


def start(run: Run) -> None:
    for player in (run.active, run.after(run.active)):
        if is_forged(run, player) and (player == run.active or is_late(run)):
            stratagems.gain(run, player)


def _scores_last(game: Game) -> bool:
    """Whether this is the turn that scores at its end, and not in its Command phase."""
    second = game.active != game.get(state.FIRST)
    return is_late(game) and game.round == state.LAST_ROUND and second


def end(run: Run) -> None:
    if run.round > 1 and not _scores_last(run):
        _score(run)


def score_turn(run: Run) -> None:
    if _scores_last(run):
        _score(run)


def _score(run: Run) -> None:
    player = run.active
    scoring.survey(run, player)
    held, theirs = (len(scoring.held(run, each)) for each in (player, run.after(player)))
    least = 2 if run.setup.mission == DOMINATION.key else 1
    met = (held >= least) + (held > least) + (held > theirs)
    reason = f"{held} held against {theirs}"
    scoring.score_primary(run, player, reason, met * (4 if is_late(run) else 5))

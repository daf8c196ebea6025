"""Victory points: Annihilation, Seize Ground, and the end of the game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import AtObjective
from rules_engine.battle.run import Run
from rules_engine.rulesets.playtest6.army import kill_points
from rules_engine.rulesets.playtest6.battle import keys, units
from rules_engine.rulesets.playtest6.battle.procedures import procedure

HOLDING_DISTANCE = 3
_USUAL_BAND = 50


def worth(game: Game, piece: str) -> int:
    points = game.get(keys.PRICE, piece) or game.piece(piece).side.points
    return kill_points.worth(points, game.get(keys.BAND) or _USUAL_BAND)


def credit(run: Run, piece: str, players: Sequence[int]) -> None:
    """For a piece that is dead. With no enemy among `players`, every opponent scores (R179)."""
    if not run.alive(piece):
        _award(run, piece, players, "destroyed")


def _award(run: Run, piece: str, players: Sequence[int], fate: str) -> None:
    if not run.get(keys.CREDITED, piece):
        opponents = [player for player in run.players if player != run.owner(piece)]
        scorers = tuple([player for player in opponents if player in players] or opponents)
        run.set(keys.CREDITED, scorers, piece)
        for player in scorers:
            run.score(player, f"Annihilation, {run.name(piece)} {fate}", worth(run, piece))


def recount(run: Run) -> None:
    """After wounds were set by hand."""
    for piece in run.setup.pieces:
        if run.get(state.PLACE, piece) != "absent":
            credit(run, piece, [])
        if run.alive(piece):
            for player in run.get(keys.CREDITED, piece):
                run.score(player, f"Annihilation, {run.name(piece)} is back", -worth(run, piece))
            run.set(keys.CREDITED, (), piece)


def can_hold(game: Game, unit: str) -> bool:
    if game.has(unit, "Broken") or game.has(unit, "Stunned"):
        return False
    on_duty = unit in units.chosen_for(game, game.owner(unit), "call-to-duty")
    return on_duty or not units.squad(game, unit).vehicle


def is_scoring(game: Game, unit: str) -> bool:
    return bool(game.piece(unit).facts.get("scoring"))


def seize_ground(run: Run, player: int, holders: Sequence[str], times: int = 1) -> None:
    """1 point for each objective held, or 3 with a scoring unit (R181)."""
    able = tuple(unit for unit in holders if can_hold(run, unit))
    queries = {
        f"objective {n}": AtObjective(
            n, HOLDING_DISTANCE, able, run.get(keys.HOLDERS, f"{player}-{n}")
        )
        for n in range(1, run.get(keys.OBJECTIVES) + 1)
    }
    found = run.survey(Prompt("objectives", player, "Who holds the objectives?"), **queries)
    near = {query.objective: found[key] for key, query in queries.items()}
    for number, there in near.items():
        elsewhere = (u for u in run.get(keys.HOLDERS, f"{player}-{number}") if u not in holders)
        run.set(keys.HOLDERS, (*elsewhere, *there), f"{player}-{number}")
    best_first = sorted(able, key=lambda unit: not is_scoring(run, unit))
    for number, unit in sorted(_claims(best_first, near).items()):
        reason = f"Seize Ground, {run.name(unit)} holds objective {number}"
        run.score(player, reason, times * (3 if is_scoring(run, unit) else 1), unit)


def _claims(best_first: Sequence[str], near: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """One objective to a unit, shared out for the most points."""
    held: dict[int, str] = {}

    def claim(unit: str, tried: set[int]) -> bool:
        for number, there in near.items():
            if unit in there and number not in tried:
                tried.add(number)
                if number not in held or claim(held[number], tried):
                    held[number] = unit
                    return True
        return False

    for unit in best_first:
        claim(unit, set())
    return held


@procedure
def finish(run: Run) -> None:
    if not run.round:
        run.end("The game ends before its first turn.")
        return
    recount(run)
    for player in run.get(keys.TURN_ORDER):
        seize_ground(run, player, units.heads(run, player), 2)
    for piece in run.units(place=None):
        place = run.get(state.PLACE, piece)
        if place == "table" and run.has(units.head(run, piece), "Broken"):
            _award(run, piece, [], "broken at the end")
        elif _is_held_back(run, piece) and run.round >= 4:
            _award(run, piece, [], "never arrived")
    if run.setup.mission == "eye-of-the-storm":
        _spare_a_neighbour(run)
    run.end("The battle is over.")


def _is_held_back(game: Game, piece: str) -> bool:
    """A flyer that is turning round off the table has arrived."""
    carrier = game.get(state.ABOARD, piece) or piece
    return game.get(state.PLACE, carrier) == "reserve" and not game.has(carrier, "Flying")


def _spare_a_neighbour(run: Run) -> None:
    """The larger of the kill points taken from the left and the right do not count (R192)."""
    for player in run.players:
        taken = [
            sum(
                worth(run, piece.id)
                for piece in run.setup.armies[(player + step) % len(run.players)].pieces
                if player in run.get(keys.CREDITED, piece.id)
            )
            for step in (1, -1)
        ]
        if taken[0] != taken[1]:
            run.score(player, "Annihilation, the harder-hit neighbour does not count", -max(taken))

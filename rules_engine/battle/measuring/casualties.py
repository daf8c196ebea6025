"""Keeps the models on the table in step with wounds and places.

Models of one group are alike, so when one falls its owner may take off any of them. The table
takes the one that a player would: out of contact, not holding the unit together, and rearmost.
"""

from __future__ import annotations

import numpy as np

from rules_engine.battle import queries as q
from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import standing
from rules_engine.battle.geometry.bases import Bases, Flags, gaps, linked
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.board import Board, board_of, put
from rules_engine.battle.run import Run


def follow(run: Run, piece: str) -> None:
    wounds, known = run.wounds(piece), run.get(keys.FALLEN, piece)
    fell = [at for at, left in enumerate(wounds) if not left and at not in known]
    poses = list(run.get(keys.AT, piece)) if run.get(state.PLACE, piece) == "table" else []
    if poses:
        for at in known:
            poses[at] = () if wounds[at] else poses[at]
        run.set(keys.AT, tuple(poses), piece)
        if fell and any(wounds):
            poses = _give_up(run, piece, fell)
    run.set(keys.AT, tuple(poses), piece)
    run.set(keys.FALLEN, (*(at for at in known if not wounds[at]), *fell), piece)
    if fell or len(known) > wounds.count(0):
        _find_room(run, run.get(state.JOINED, piece) or piece)


def _give_up(game: Game, piece: str, fell: list[int]) -> list[tuple[float, ...]]:
    """The piece's poses, swapped so that those who fell have the ones best given up."""
    alive = tuple(left or int(at in fell) for at, left in enumerate(game.wounds(piece)))
    before = {**game.state, state.WOUNDS.path(piece): alive}
    board = Board(Game(game.setup, game.rules, game.table, before))
    models, poses = board.standing(game.get(state.JOINED, piece) or piece), game.get(keys.AT, piece)
    enemies = board.everyone[board.owners(board.everyone) != game.owner(piece)]
    away = gaps(models, enemies).min(axis=1, initial=999)
    rows = {board.model(number): row for row, number in enumerate(models.ids)}
    links, left = board.spacing(piece).links(models, models), np.ones(len(models), dtype=bool)
    found = list(poses)
    for index in range(len(game.piece(piece).side.models)):
        places = [at for at in game.group_places(f"{piece}/{index}")[1] if alive[at]]
        ranked = sorted((at for at in places if poses[at]), key=lambda at: -away[rows[piece, at]])
        gone = [at for at in places if not poses[at]][: sum(at in fell for at in places)]
        while len(gone) < sum(at in fell for at in places):
            spare = (at for at in ranked if _holds_without(links, left, rows[piece, at]))
            gone.append(next(spare, ranked[0]))
            ranked.remove(gone[-1])
            left[rows[piece, gone[-1]]] = False
        dying = [at for at in places if at in fell and at not in gone]
        for one, other in zip(dying, (at for at in gone if at not in fell), strict=True):
            found[one], found[other] = found[other], found[one]
    return found


def _holds_without(links: Flags, left: Flags, row: int) -> bool:
    rest = left & (np.arange(len(left)) != row)
    return not rest.any() or bool(linked(links[rest][:, rest], [0]).all())


def _find_room(run: Run, unit: str) -> None:
    """A living model with no place, in a unit that has one, stands by the rest."""
    board = board_of(run)
    present = board.standing(unit)
    if len(present) == q.models_in(run, unit):
        return
    anchor = Bases.joined((present, *map(board.fallen, (unit, *run.members(unit)))))
    party, room = board.party(unit), board.room(unit)
    for at, number in enumerate(party.ids) if len(anchor) else ():
        if number not in present.ids:
            model = party[at].at(anchor.xy[0])
            spot = standing.nearest_spot(room, model, present, present)
            spot = spot if len(spot) else standing.nearest_spot(room, model, present)
            present = Bases.joined((present, spot))
    put(run, present)

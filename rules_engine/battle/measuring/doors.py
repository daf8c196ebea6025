"""A transport's ways in and out."""

from __future__ import annotations

import numpy as np

from rules_engine.battle import state
from rules_engine.battle.geometry.bases import (
    FACING,
    Bases,
    Flags,
    Floats,
    direction,
    gaps,
    point_gaps,
)
from rules_engine.battle.geometry.figures import Face
from rules_engine.battle.measuring.board import Board

_TURNS: dict[Face, float] = {"front": 0.0, "right": 90.0, "rear": 180.0, "left": 270.0}


def doors_of(board: Board, transport: str) -> Floats:
    """Each door's point and its outward direction. With no doors, points all round stand in."""
    found = [np.empty((0, 4))]
    models = board.where(transport)
    for at, number in enumerate(models.ids):
        piece, place = board.model(number)
        faces = board.figures(piece)[place].doors or tuple(_TURNS)
        out = direction(np.array([_TURNS[face] for face in faces]) + models.rows[at, FACING])
        found.append(np.hstack([models.xy[at] + out * models[at].extent(out)[:, None], out]))
    return np.concatenate(found)


def blocked_by(board: Board, transport: str, enemy: str) -> Flags:
    doors = doors_of(board, transport)
    if board.game.get(state.ENGAGED, enemy):
        return np.zeros(len(doors), dtype=bool)
    near = point_gaps(doors[:, :2], board.standing(enemy)) <= board.rules.blocked_within
    return np.asarray(near.any(axis=1))


def open_doors(board: Board, transport: str) -> Flags:
    """Those that no enemy blocks, and that do not give onto impassable terrain or a table edge."""

    def find() -> Flags:
        game, doors, terrain = board.game, doors_of(board, transport), board.terrain
        outside = doors[:, :2] + doors[:, 2:] / 2
        found = ((outside > 0) & (outside < terrain.size)).all(axis=1)
        found &= ~terrain.holds(outside, ("impassable",))
        for enemy in game.setup.pieces:
            hostile = game.owner(enemy) != game.owner(transport)
            if hostile and len(board.of_piece(enemy)) and not game.get(state.JOINED, enemy):
                found &= ~blocked_by(board, transport, enemy)
        return np.asarray(found)

    return board.once(("open doors", transport), find)


def to_doors(board: Board, transport: str, models: Bases) -> Floats:
    """From the nearest of some models to each door; infinite to one that is not open."""
    doors, carrier = doors_of(board, transport), board.where(transport)
    away = point_gaps(doors[:, :2], models).min(axis=1, initial=np.inf)
    if len(away) and not board.figures(transport)[0].doors:
        away += gaps(models, carrier).min(initial=np.inf) - away.min()
    return np.where(open_doors(board, transport), away, np.inf)

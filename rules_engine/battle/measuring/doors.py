"""A transport's ways in and out."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rules_engine.battle import state
from rules_engine.battle.geometry.bases import (
    FACING,
    Bases,
    Flags,
    Floats,
    direction,
    point_gaps,
)
from rules_engine.battle.geometry.figures import Face
from rules_engine.battle.measuring.board import Board

_TURNS: dict[Face, float] = {"front": 0.0, "right": 90.0, "rear": 180.0, "left": 270.0}
_EVERY_WAY = (0, 90, 180, 270, 45, 135, 225, 315)


def _all_round(board: Board, transport: str) -> bool:
    """Then no enemy can shut its passengers in, short of leaving them no room."""
    figure = board.figures(transport)[0]
    return not (figure.hull and figure.doors) or board.rules.is_open(board.game, transport)


def _facing(models: Bases, turns: Sequence[float]) -> Floats:
    found = [np.empty((0, 4))]
    for at in range(len(models)):
        out = direction(np.array(turns) + models.rows[at, FACING])
        points = models.xy[at] + out * models[at].extent(out)[:, None]
        found.append(np.hstack([points, out]))
    return np.concatenate(found)


def _named_doors(board: Board, transport: str) -> Floats:
    faces = () if board.rules.is_open(board.game, transport) else board.figures(transport)[0].doors
    return _facing(board.where(transport), [_TURNS[face] for face in faces])


def doors_of(board: Board, transport: str) -> Floats:
    """Each door's point and its outward direction. With no doors, points all round stand in."""
    if _all_round(board, transport):
        return _facing(board.where(transport), _EVERY_WAY)
    return _named_doors(board, transport)


def blocked_by(board: Board, transport: str, enemy: str) -> Flags:
    doors = _named_doors(board, transport)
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
        for enemy in () if _all_round(board, transport) else game.setup.pieces:
            hostile = game.owner(enemy) != game.owner(transport)
            if hostile and len(board.of_piece(enemy)) and not game.get(state.JOINED, enemy):
                found &= ~blocked_by(board, transport, enemy)
        return np.asarray(found)

    return board.once(("open doors", transport), find)


def to_doors(board: Board, transport: str, models: Bases) -> Floats:
    """From the nearest of some models to each door; infinite to one that is not open."""
    doors, carrier = doors_of(board, transport), board.where(transport)
    away = np.hypot(point_gaps(doors[:, :2], models).clip(0), models.z).min(axis=1, initial=np.inf)
    if len(away) and _all_round(board, transport):
        away += board.distances(models, carrier).min(initial=np.inf) - away.min()
    return np.where(open_doors(board, transport), away, np.inf)

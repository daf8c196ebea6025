"""Answers to the queries about who can attack whom, model by model."""

from __future__ import annotations

import numpy as np

from rules_engine.battle import queries as q
from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import sight
from rules_engine.battle.geometry.bases import CONTACT, Bases, Flags
from rules_engine.battle.geometry.figures import Mount
from rules_engine.battle.measuring.answering import looks
from rules_engine.battle.measuring.board import Board, board_of, majority_save


def aims(board: Board, firers: Bases, targets: Bases, mount: Mount, blind: bool) -> Flags:
    """By firer and target."""
    found = sight.bears(mount, firers, targets)
    return found if blind or not found.any() else found & board.look(firers, targets, mount).visible


def rows_of(board: Board, unit: str, group: str) -> list[int]:
    """For each living model of a group, its row in `where`. Passengers share their transport's."""
    if len(standing := board.standing(unit)):
        return board.in_group(standing, group)
    piece, places = board.game.group_places(group)
    return [0 for at in board.living(piece) if at in places and len(board.where(unit))]


@looks(q.CanAim)
def can_aim(game: Game, query: q.CanAim) -> bool:
    board = board_of(game)
    firers, targets = board.where(query.unit), board.where(query.target)
    return board.once(
        query, lambda: bool(aims(board, firers, targets, query.mount, query.blind).any())
    )


@looks(q.Ranges)
def ranges(game: Game, query: q.Ranges) -> dict[str, tuple[float, ...]]:
    board, unit = board_of(game), query.unit

    def find() -> dict[str, tuple[float, ...]]:
        firers, targets = board.where(unit), board.where(query.target)
        able = aims(board, firers, targets, query.mount, query.blind)
        away = board.distances(firers, targets).min(axis=1, initial=np.inf, where=able).round(4)
        return {g: tuple(away[rows_of(board, unit, g)].tolist()) for g in board.groups(unit)}

    return board.once(query, find)


@looks(q.CoverWithin)
def cover_within(game: Game, query: q.CoverWithin) -> int:
    board = board_of(game)
    terrain = board.terrain
    within = terrain.touched(board.standing(query.unit)) & terrain.having("rough")
    saves = [min(terrain.covers[row & (terrain.covers > 0)], default=0) for row in within]
    return majority_save(np.array(saves))


@looks(q.Opponents)
def opponents(game: Game, query: q.Opponents) -> dict[str, tuple[tuple[str, ...], ...]]:
    board, found = board_of(game), {}
    foes = board.standing(*game.get(state.ENGAGED, query.unit))
    whose = np.array([board.model(number)[0] for number in foes.ids], dtype=object)
    for piece in game.members(query.unit):
        own = board.of_piece(piece)
        touches = board.distances(own, foes) <= CONTACT + 1e-6
        helps = (board.distances(own, own) <= query.inches + 1e-6) @ touches
        strikes = np.where(touches.any(axis=1, keepdims=True), touches, helps)
        for index in range(len(game.piece(piece).side.models)):
            rows = strikes[board.in_group(own, f"{piece}/{index}")]
            found[f"{piece}/{index}"] = tuple(tuple(dict.fromkeys(whose[row])) for row in rows)
    return found


@looks(q.Fighting)
def fighting(game: Game, query: q.Fighting) -> int:
    found = opponents(game, q.Opponents(query.unit, query.inches))
    return sum(bool(pieces) for models in found.values() for pieces in models)

"""Answers to the queries about blasts, templates and lines."""

from __future__ import annotations

import numpy as np
import shapely

from rules_engine.battle import queries as q
from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import markers
from rules_engine.battle.geometry.bases import Bases, point_gaps
from rules_engine.battle.geometry.markers import Marker
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.answering import does, looks
from rules_engine.battle.measuring.board import Board, board_of
from rules_engine.battle.measuring.placing import clock
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.run import Run

_TIP_REACH = 3
_FIRERS = 3


def _spared(board: Board, unit: str) -> Bases:
    """Friends, and models that are locked in combat."""
    game, everyone = board.game, board.everyone
    locked = (piece for piece in board.pieces if game.get(state.ENGAGED, piece))
    return everyone[(board.owners(everyone) == game.owner(unit)) | board.among(everyone, *locked)]


def _first(board: Board, query: q.UnderMarker) -> Marker | None:
    firers, targets = board.where(query.unit), board.standing(query.target)
    if not (len(firers) and len(targets)):
        return None
    if query.shape == "circle":
        candidates = markers.circles(targets, query.size)
    else:
        nearest = board.distances(firers, targets).min(axis=1).argsort(kind="stable")[:_FIRERS]
        reach = _TIP_REACH * (query.shape == "template")
        candidates = markers.rays(query.shape, firers[nearest], targets, query.size, reach)
    return markers.best(candidates, targets, _spared(board, query.unit))


def _placed(board: Board, query: q.UnderMarker) -> list[Marker]:
    key = ("marker", query.unit, query.target, query.shape, query.size)
    if (marker := board.once(key, lambda: _first(board, query))) is None:
        return []
    if query.scatter:
        shift = clock(query.direction) * query.scatter
        start = marker.start + shift * (query.shape != "line")
        marker = Marker.of(marker.shape, start, marker.end + shift, marker.size, marker.z)
    if query.shape == "circle" and not shapely.contains_xy(board.terrain.table, *marker.start):
        return []
    found, targets = [marker], board.standing(query.target)
    while query.shape == "circle" and len(found) < query.markers:
        more = markers.best(markers.touching(found[-1]), targets, _spared(board, query.unit))
        if more is None:
            break
        found.append(more)
    return found


@does(q.UnderMarker)
def under_marker(run: Run, prompt: Prompt, query: q.UnderMarker) -> int:
    board = board_of(run)
    placed: list[Marker] = board.once(query, lambda: _placed(board, query))
    run.set(keys.MARKERS, tuple(map(tuple, placed)), query.name)
    return models_under(run, q.ModelsUnder(query.name, query.target))


def lying(game: Game, name: str) -> list[Marker]:
    return [Marker(*fields) for fields in game.get(keys.MARKERS, name)]


@looks(q.ModelsUnder)
def models_under(game: Game, query: q.ModelsUnder) -> int:
    return int(markers.touched(lying(game, query.name), board_of(game).standing(query.unit)).sum())


@looks(q.AlsoUnder)
def also_under(game: Game, query: q.AlsoUnder) -> tuple[str, ...]:
    return tuple(u for u in query.candidates if models_under(game, q.ModelsUnder(query.name, u)))


@looks(q.OverHull)
def over_hull(game: Game, query: q.OverHull) -> bool:
    centres = np.array([marker.start for marker in lying(game, query.name)])
    return bool((point_gaps(centres, board_of(game).standing(query.unit)) <= 0).any())

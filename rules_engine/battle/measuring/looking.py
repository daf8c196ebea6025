"""Answers to the queries that only look."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np

from rules_engine.battle import queries as q
from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import sight
from rules_engine.battle.geometry.bases import (
    CONTACT,
    COS,
    HULL,
    SIN,
    A,
    B,
    Bases,
    Floats,
    R,
    close_to,
    point_gaps,
)
from rules_engine.battle.measuring import doors, keys, zones
from rules_engine.battle.measuring.answering import looks
from rules_engine.battle.measuring.board import board_of


def _reach(inches: float) -> float:
    return (inches or CONTACT) + 1e-6


@looks(q.Distance)
def distance(game: Game, query: q.Distance) -> float:
    """Rounded up to a tenth, which changes no comparison with a range."""
    inches = board_of(game).distance(query.unit, query.other)
    return math.ceil(inches * 10 - 1e-5) / 10 if math.isfinite(inches) else inches


@looks(q.Sees)
def sees(game: Game, query: q.Sees) -> bool:
    return bool(board_of(game).sight(query.unit, query.target).visible.any())


@looks(q.Cover)
def cover(game: Game, query: q.Cover) -> int | bool:
    board, unit, target = board_of(game), query.unit, query.target
    key = ("cover", unit, target)
    save = board.once(key, lambda: board.cover(board.leader(unit), board.where(target)))
    return save if query.saves else bool(save)


def side_towards(point: Floats, vehicle: Bases) -> str:
    """By the diagonals of a hull, or in four right angles on a base."""
    row, (x, y) = vehicle.rows[0], point - vehicle.xy[0]
    along, across = x * row[COS] + y * row[SIN], y * row[COS] - x * row[SIN]
    slope = (row[B] + row[R]) / (row[A] + row[R]) if row[HULL] else 1
    return "Side" if abs(across) > abs(along) * slope else "Front" if along >= 0 else "Rear"


@looks(q.Facing)
def facing(game: Game, query: q.Facing) -> str:
    board = board_of(game)
    leader, vehicles = board.leader(query.unit), board.where(query.target)
    if not (len(leader) and len(vehicles)):
        return "Front"
    return side_towards(leader.xy[0], vehicles[int(board.distances(leader, vehicles).argmin())])


@looks(q.Fighting)
def fighting(game: Game, query: q.Fighting) -> int:
    board = board_of(game)
    own, foes = board.standing(query.unit), board.standing(*game.get(state.ENGAGED, query.unit))
    touching = (board.distances(own, foes) <= CONTACT).any(axis=1)
    return int((board.distances(own, own[touching]) <= _reach(query.inches)).any(axis=1).sum())


def _near_points(
    game: Game, points: Floats, inches: float, candidates: Iterable[str]
) -> tuple[str, ...]:
    board = board_of(game)
    return tuple(u for u in candidates if (point_gaps(points, board.where(u)) <= inches).any())


@looks(q.Near)
def near(game: Game, query: q.Near) -> tuple[str, ...]:
    if query.marker:
        point = np.array(game.get(keys.POINTS, f"{query.unit}: {query.marker}"))
        return _near_points(game, point, query.inches, query.candidates)
    board, most = board_of(game), _reach(query.inches)
    return tuple(other for other in query.candidates if board.distance(query.unit, other) <= most)


@looks(q.AtObjective)
def at_objective(game: Game, query: q.AtObjective) -> tuple[str, ...]:
    points = game.get(keys.OBJECTIVES)
    points = points[query.objective - 1 : query.objective] if query.objective else points
    return _near_points(game, np.array(points), query.inches, query.candidates)


@looks(q.Within)
def within(game: Game, query: q.Within) -> bool:
    board, most = board_of(game), _reach(query.inches)
    others = [other for other in query.others if board.distance(query.unit, other) <= most]
    if query.seen:
        others = [other for other in others if sees(game, q.Sees(query.unit, other))]
    if not (query.wholly and others):
        return bool(others)
    away = board.distances(board.where(query.unit), Bases.joined(map(board.where, others)))
    return bool((away.min(axis=1) <= most).all())


@looks(q.ModelsNear)
def models_near(game: Game, query: q.ModelsNear) -> int:
    board = board_of(game)
    away = board.distances(board.where(query.unit), board.where(query.other))
    return int((away <= _reach(query.inches)).any(axis=1).sum())


@looks(q.Nearest)
def nearest(game: Game, query: q.Nearest) -> str:
    board = board_of(game)
    ranked = sorted(query.candidates, key=lambda other: board.distance(query.unit, other))
    return next((other for other in ranked if sees(game, q.Sees(query.unit, other))), "")


@looks(q.Between)
def between(game: Game, query: q.Between) -> tuple[str, ...]:
    board = board_of(game)

    def find() -> tuple[str, ...]:
        leader, targets = board.leader(query.unit), board.where(query.target)
        models = board.standing(*query.candidates)
        if not (len(leader) and len(models)) or targets.rows[:, HULL].all():
            return ()
        screens = models[sight.screening(leader, targets, models) & (models.rows[:, HULL] == 0)]
        found = (unit for unit in query.candidates if board.among(screens, unit).any())
        return tuple(found) if len(screens) else ()

    return board.once(query, find)


@looks(q.Blocking)
def blocking(game: Game, query: q.Blocking) -> tuple[str, ...]:
    board = board_of(game)
    return tuple(u for u in query.candidates if doors.blocked_by(board, query.transport, u).any())


@looks(q.InSector)
def in_sector(game: Game, query: q.InSector) -> tuple[str, ...]:
    board = board_of(game)
    width = board.terrain.size[0] / query.sectors
    return tuple(
        unit
        for unit in query.candidates
        if (board.leader(unit).xy[:, 0] // width + 1 == query.sector).any()
    )


@looks(q.HasTerrain)
def has_terrain(game: Game, query: q.HasTerrain) -> bool:
    return bool(board_of(game).terrain.having(query.trait).any())


def _models_on(game: Game, unit: str, trait: str) -> int:
    board = board_of(game)
    touched = board.once(("touched", unit), lambda: board.terrain.touched(board.standing(unit)))
    return int(touched[:, board.terrain.having(trait)].any(axis=1).sum())


@looks(q.InTerrain)
def in_terrain(game: Game, query: q.InTerrain) -> bool:
    return 2 * _models_on(game, query.unit, "rough") >= max(1, q.models_in(game, query.unit))


@looks(q.StandsIn)
def stands_in(game: Game, query: q.StandsIn) -> bool:
    return bool(_models_on(game, query.unit, query.trait))


@looks(q.CanGetOut)
def can_get_out(game: Game, query: q.CanGetOut) -> bool:
    usable = doors.open_doors(board_of(game), query.transport)
    door = game.get(keys.DOOR, query.unit) if query.same_exit else -1
    return bool(usable[door] if 0 <= door < len(usable) else usable.any())


@looks(q.ModelsCrossed)
def models_crossed(game: Game, query: q.ModelsCrossed) -> int:
    board = board_of(game)
    wanted = board.terrain.having(query.trait)
    return sum(
        any(wanted[number] for number in met[at])
        for member in game.members(query.unit)
        if (met := game.get(keys.MET, member))
        for at in board.living(member)
    )


@looks(q.Crossed)
def crossed(game: Game, query: q.Crossed) -> tuple[str, ...]:
    return tuple(
        unit
        for unit in query.candidates
        if models_crossed(game, q.ModelsCrossed(unit, query.trait))
    )


@looks(q.PassedOver)
def passed_over(game: Game, query: q.PassedOver) -> bool:
    path, under = zones.flight_path(game, query.unit), board_of(game).standing(query.target)
    return bool(close_to(path, under.cores(), under.rows[:, R]).any())


@looks(q.LeftOver)
def left_over(game: Game, query: q.LeftOver) -> int:
    return q.models_in(game, query.unit) - len(board_of(game).standing(query.unit))

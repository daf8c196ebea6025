"""Answers to the queries that only look."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from rules_engine.battle import queries as q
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
    gaps,
    point_gaps,
)
from rules_engine.battle.measuring import doors, keys, zones
from rules_engine.battle.measuring.answering import looks
from rules_engine.battle.measuring.board import Board, board_of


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
    """Of a squadron, the strongest side that at least half of it shows."""
    board = board_of(game)
    leader, vehicles = board.leader(query.unit), board.where(query.target)
    if not (len(leader) and len(vehicles)):
        return "Front"
    sides = (side_towards(leader.xy[0], vehicles[at]) for at in range(len(vehicles)))
    return sorted(sides, key=("Front", "Side", "Rear").index)[(len(vehicles) - 1) // 2]


@looks(q.LongEdge)
def long_edge(game: Game, query: q.LongEdge) -> float:
    return float(board_of(game).terrain.size.max())


def _near_points(
    game: Game, points: Floats, inches: float, candidates: Iterable[str]
) -> tuple[str, ...]:
    """The points are on the ground."""
    models = {unit: board_of(game).where(unit) for unit in candidates}
    away = {u: np.hypot(point_gaps(points, each).clip(0), each.z) for u, each in models.items()}
    return tuple(unit for unit in models if (away[unit] <= _reach(inches)).any())


def _origin(board: Board, unit: str, casualty: int | None) -> Bases:
    return board.where(unit) if casualty is None else board.casualties(unit, casualty, casualty + 1)


@looks(q.Near)
def near(game: Game, query: q.Near) -> tuple[str, ...]:
    if query.marker:
        point = np.array(game.get(keys.POINTS, f"{query.unit}: {query.marker}"))
        return _near_points(game, point, query.inches, query.candidates)
    board, most = board_of(game), _reach(query.inches)
    if query.casualty is None:
        return tuple(u for u in query.candidates if board.distance(query.unit, u) <= most)
    origin = _origin(board, query.unit, query.casualty)
    return tuple(
        u for u in query.candidates if (board.distances(origin, board.where(u)) <= most).any()
    )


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
    if query.leader or query.flat:
        own = board.leader(query.unit) if query.leader else board.where(query.unit)
        measure = gaps if query.flat else board.distances
        return bool((measure(own, Bases.joined(map(board.where, query.others))) <= most).any())
    if not (query.wholly and others):
        return bool(others)
    away = board.distances(board.where(query.unit), Bases.joined(map(board.where, others)))
    return bool((away.min(axis=1) + 2 * board.where(query.unit).inner <= most).all())


@looks(q.ModelsNear)
def models_near(game: Game, query: q.ModelsNear) -> int:
    board = board_of(game)
    away = board.distances(board.where(query.unit), _origin(board, query.other, query.casualty))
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
    leaders = {unit: board.leader(unit) for unit in query.candidates}
    off = {u: np.abs(each.xy[:, 0] - width * (query.sector - 0.5)) for u, each in leaders.items()}
    across = np.array([1.0, 0.0])
    return tuple(
        u for u, each in leaders.items() if (off[u] - each.extent(across) < width / 2).any()
    )


@looks(q.Sectors)
def sectors(game: Game, query: q.Sectors) -> dict[str, Any]:
    numbers = range(1, query.sectors + 1)
    return {str(n): zones.rings_of(zones.sector_of(game, n, query.sectors)) for n in numbers}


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


@looks(q.GetsIn)
def may_get_in(game: Game, query: q.GetsIn) -> bool:
    board = board_of(game)
    away = doors.to_doors(board, query.transport, board.leader(query.unit))
    return bool((away <= _reach(query.inches)).any())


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

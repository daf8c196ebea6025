"""Deployment zones, table edges, and the other areas in which things are set up."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules_engine.battle.game import Game
from rules_engine.battle.geometry.bases import Floats, heading
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.board import Board, board_of, map_of
from rules_engine.battle.queries import Area

_SMOOTH = 12


def zone_of(game: Game, player: int) -> BaseGeometry:
    return shape_of(game, game.get(keys.ZONE, player))


def shape_of(game: Game, zone: tuple[Any, ...]) -> BaseGeometry:
    layout = map_of(game)
    table = shapely.box(0, 0, layout.width, layout.depth)
    if not zone:
        return table
    if zone[0] == "long edge":
        return table & shapely.box(0, zone[1] - zone[2], layout.width, zone[1] + zone[2])
    return table & shapely.Point(zone[1], zone[2]).buffer(zone[3], _SMOOTH)


def sector_of(game: Game, sector: int, sectors: int) -> BaseGeometry:
    layout = map_of(game)
    width = layout.width / sectors
    return shapely.box(width * (sector - 1), 0, width * sector, layout.depth)


def home_of(game: Game, player: int) -> Floats:
    return np.asarray(shapely.get_coordinates(zone_of(game, player).centroid)[0])


def homeward(game: Game, player: int) -> Floats:
    """The direction of a player's own edge: with an entry point, the edge nearest to that."""
    layout, (x, y) = map_of(game), home_of(game, player)
    ways = {(0, -1): y, (0, 1): layout.depth - y, (-1, 0): x, (1, 0): layout.width - x}
    return np.array(min(ways, key=ways.__getitem__), dtype=float)


def inward(board: Board, point: Floats) -> float:
    """The facing, square to the table, of a unit set up at a point."""
    offset = (board.terrain.size / 2 - point) / board.terrain.size * (1, 2)
    return round(float(heading(offset)) / 90) * 90.0


def _edge(game: Game, way: Floats, inches: float) -> BaseGeometry:
    layout = map_of(game)
    size = np.array([layout.width, layout.depth])
    low, high = np.where(way > 0, size - inches, 0), np.where(way < 0, inches, size)
    return shapely.box(*low, *high)


def _entry_points(game: Game, player: int, inches: float) -> BaseGeometry:
    """From the rim of one that is impassable, and else from the middle."""
    terrain, found = board_of(game).terrain, []
    for feature, shape in zip(terrain.features, terrain.shapes, strict=True):
        if feature.owner == player and "entry point" in feature.traits:
            found.append(
                (shape if "impassable" in feature.traits else shape.centroid).buffer(inches)
            )
    return shapely.union_all(found)


def flight_path(game: Game, piece: str) -> BaseGeometry:
    """The ground that a piece's models passed over in their last move."""
    board, origins = board_of(game), game.get(keys.CAME_FROM, piece)
    models, strips = board.where(piece), []
    for at, number in enumerate(models.ids):
        start = origins[board.model(number)[1]] if origins else ()
        line = shapely.LineString([start[:2] or models.xy[at], models.xy[at]])
        strips.append(line.buffer(float(models.inner[at]), 4))
    return shapely.union_all(strips)


def area_of(game: Game, player: int, area: Area, inches: float = 0) -> BaseGeometry:
    if area == "zone":
        return zone_of(game, player)
    if area in ("own edge", "enemy edge"):
        return _edge(game, homeward(game, player) * (1 if area == "own edge" else -1), inches)
    if area == "side edge":
        return shapely.union_all([_edge(game, np.array([x, 0]), inches) for x in (-1, 1)])
    if area == "entry point":
        return _entry_points(game, player, inches)
    return board_of(game).terrain.table


def rings_of(area: BaseGeometry) -> list[list[list[float]]]:
    """For pages: every ring of an area, to be filled even-odd."""
    parts = [part for part in shapely.get_parts(area) if part.area]
    rings = shapely.get_rings(parts) if parts else ()
    return [shapely.get_coordinates(ring)[:-1].round(2).tolist() for ring in rings]

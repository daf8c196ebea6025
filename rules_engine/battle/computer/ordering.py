"""Answers to what the table asks: where to set a unit up, move it, or put a marker."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules_engine.battle.computer import moving
from rules_engine.battle.computer.prospects import Prospects
from rules_engine.battle.computer.tactics import Go
from rules_engine.battle.computer.view import View
from rules_engine.battle.geometry.bases import FACING, Floats, direction, heading, norm
from rules_engine.battle.measuring import zones
from rules_engine.battle.prompts import Answers, Field, Prompt

_PLACES_TRIED = 60
_ELBOW_ROOM = 2


def orders(view: View, prompt: Prompt) -> Iterator[Answers]:
    """What it has no opinion on is left to the table's own proposal."""
    taken: list[tuple[Floats, float]] = []
    found: dict[str, Any] = {}
    for field in prompt.fields:
        kind = field.details.get("order")
        if kind == "set up":
            found[field.key] = _set_up(view, field, taken)
        elif kind == "move":
            found[field.key] = _move(view, field)
        elif kind == "fly":
            found[field.key] = _fly(view, field)
        elif field.details.get("what") == "objective":
            found[field.key] = _objective(view)
    yield found


def _to(point: Floats, enemies: Floats) -> tuple[Any, ...]:
    """Facing the nearest enemy, where there is one."""
    steps = enemies - point
    facing = [round(float(heading(steps[norm(steps).argmin()])))] if len(steps) else []
    return ("to", *point.round(2).tolist(), *facing)


def _move(view: View, field: Field) -> tuple[Any, ...]:
    details, unit = field.details, field.details["unit"]
    force = view.force(unit)
    if carrier := details["out_of"]:
        force = view.stepping_out(force, carrier)
    shoots = view.tactics.may_shoot(view.game, unit)
    go = Go(details["inches"], shoots, tuple(details["barred"]), details["flies"], shoots)
    prospects = Prospects(view, force)
    worth, point = moving.best_place(prospects, go)
    if force.placed and worth <= prospects.of_move(prospects.places(force.centre[None]), go)[0]:
        return ()
    return _to(point, prospects.centres)


def _fly(view: View, field: Field) -> tuple[Any, ...]:
    unit, size = field.details["unit"], view.board.terrain.size
    force, way = view.force(unit), direction(view.board.standing(unit).rows[0, FACING])
    points = force.centre + np.arange(field.details["least"], size.max(), 3)[:, None] * way
    points = points[((points > force.radius) & (points < size - force.radius)).all(axis=1)]
    if not len(points):
        return ()
    prospects = Prospects(view, force)
    worths = prospects.of_move(prospects.places(points), Go(field.details["least"], True))
    return ("to", *points[worths.argmax()].round(2).tolist())


def _set_up(view: View, field: Field, taken: list[tuple[Floats, float]]) -> tuple[Any, ...]:
    """`taken` holds the places given to the units before it in the same prompt."""
    force = view.force(field.details["unit"])
    points = _spread_over(view, field.details["area"], force.radius)
    if not len(points):
        return ()
    prospects = Prospects(view, force)
    worths = prospects.of_move(prospects.places(points), Go(1))
    worths += moving.whims(view, force, len(points)) - 3 * moving.crowding(view, force, points)
    for point, radius in taken:
        worths -= 6 * (1 - norm(points - point) / (radius + force.radius + _ELBOW_ROOM)).clip(0, 1)
    taken.append((points[worths.argmax()], force.radius))
    return _to(taken[-1][0], prospects.centres)


def _spread_over(view: View, rings: list[list[list[float]]], margin: float) -> Floats:
    whole: BaseGeometry = shapely.Polygon()
    for ring in rings:
        whole ^= shapely.Polygon(ring).buffer(0)
    area = whole if (inner := whole.buffer(-margin - 0.5)).is_empty else inner
    if area.is_empty:
        return np.empty((0, 2))
    low, high = np.array(area.bounds).reshape(2, 2)
    step = max(1.5, (area.area / _PLACES_TRIED) ** 0.5)
    x, y = (np.linspace(a, b, int((b - a) / step) + 2) for a, b in zip(low, high, strict=True))
    points = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    inside = shapely.intersects_xy(area, points) & ~view.board.terrain.holds(
        points, ("impassable",)
    )
    return np.asarray(points[inside])


def _objective(view: View) -> tuple[Any, ...]:
    """As near to its own zone as is allowed; the skilled player picks a place with cover."""
    terrain, home = view.board.terrain, zones.home_of(view.game, view.player)
    point = home + view.chance("objective", len(view.objectives)).uniform(-15, 15) * np.array(
        [1, 0]
    )
    middles = (terrain.bounds[:, :2] + terrain.bounds[:, 2:]) / 2
    middles = middles[(terrain.covers > 0) & ~terrain.having("impassable") & (terrain.heights > 1)]
    free = middles[(norm(middles[:, None] - view.objectives) > 12).all(axis=1)]
    free = free[np.abs(free[:, 1] - home[1]) < terrain.size[1] / 4]
    if view.temperament.skilled and len(free):
        point = free[norm(free - home).argmin()]
    return ("to", *point.round(2).tolist())

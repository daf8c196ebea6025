"""Answers to the queries that lay the table out: zones, objectives and terrain."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from rules_engine.battle import queries as q
from rules_engine.battle.geometry.bases import HULL, Floats, H, R, norm
from rules_engine.battle.geometry.maps import Feature, Trait
from rules_engine.battle.geometry.room import lattice
from rules_engine.battle.geometry.terrain import outline_of
from rules_engine.battle.measuring import keys, zones
from rules_engine.battle.measuring.answering import does
from rules_engine.battle.measuring.board import Board, board_of, set_feature
from rules_engine.battle.measuring.orders import Order, Outcome, ask_orders, order_field
from rules_engine.battle.measuring.placing import clock
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.run import Run

_USUAL_OBJECTIVES = ((0.5, 0.5), (0.25, 0.5), (0.75, 0.5), (0.38, 0.27), (0.62, 0.73))
_MARKER_ROOM = 1.0
_SHRINKING = (1, 0.75, 0.5, 0.3)
_MARK = "mark"


def _zone(size: Floats, query: q.ChooseZone, hour: float) -> tuple[Any, ...]:
    way = clock(hour)
    if query.shape == "long edge":
        return query.shape, float(size[1] * (way[1] > 0)), float(size[1] / 2 - query.inches)
    x, y = (size / 2 + way * query.inches).clip(0, size).round(2).tolist()
    return query.shape, x, y, round(query.radius + query.marker / 2, 2)


@does(q.ChooseZone)
def choose_zone(run: Run, prompt: Prompt, query: q.ChooseZone) -> None:
    """The first to choose settles it: the others take the zones that follow round the table."""
    size, player = board_of(run).terrain.size, query.player
    if run.get(keys.ZONE, player):
        return
    if query.shape == "long edge":
        choices: tuple[tuple[str, str], ...] = (("6", "The bottom edge"), ("12", "The top edge"))
    else:
        choices = tuple((str(hour), f"At {hour} o'clock") for hour in (*range(6, 13), *range(1, 6)))
    areas = {
        hour: zones.rings_of(zones.shape_of(run, _zone(size, query, int(hour))))
        for hour, _ in choices
    }
    field = Field("zone", "Your deployment zone", "choice", "6", choices, details={"areas": areas})
    hour = int(run.pick(player, "Choose a zone", field))
    for step in run.players:
        zone, owner = (
            _zone(size, query, hour + 12 * step / len(run.players)),
            (player + step) % len(run.players),
        )
        run.set(keys.ZONE, zone, owner)
        if query.marker:
            rim = outline_of(shapely.Point(zone[1:3]).buffer(query.marker / 2, 2))
            traits: tuple[Trait, ...] = ("impassable", "entry point")
            set_feature(
                run, Feature("Entry point", rim, 0, traits, kind="entry point", owner=owner)
            )
    run.log(f"{run.player_name(player)} chooses a zone.", player=player)


def _ask_point(
    run: Run, prompt: Prompt, label: str, area: BaseGeometry, usual: Floats, **details: Any
) -> tuple[float, float]:
    board = board_of(run)

    def snapped(order: Order) -> Outcome:
        line = shapely.shortest_line(area, shapely.Point(order.point(board, usual)))
        return Outcome(more={"point": shapely.get_coordinates(line)[0].round(2).tolist()})

    field = order_field(board, "point", label, "point", area=zones.rings_of(area), **details)
    found = ask_orders(run, board, prompt, [field], lambda each: {"point": snapped(each["point"])})
    x, y = found["point"].more["point"]
    return x, y


def _objective_area(board: Board, query: q.PlaceObjectives, placed: Any) -> BaseGeometry:
    terrain = board.terrain
    solid = shapely.union_all(terrain.shapes[terrain.having("impassable")]).buffer(_MARKER_ROOM)
    for share in (1, 0.5, 0):
        area = terrain.table.buffer(-query.from_edges * share) - solid
        if query.from_centre:
            area &= terrain.table.centroid.buffer(query.from_centre - 0.01)
        area -= shapely.MultiPoint(placed).buffer(query.apart * share * 1.002 + 0.01)
        if area.area > 0.01:
            return area
    return terrain.table


@does(q.PlaceObjectives)
def place_objectives(run: Run, prompt: Prompt, query: q.PlaceObjectives) -> None:
    board = board_of(run)
    for number, player in enumerate(query.players, 1):
        placed, label = run.get(keys.OBJECTIVES), f"Objective {number}"
        area = board.once((query, placed), lambda: _objective_area(board, query, placed))  # noqa: B023
        usual = board.terrain.size * _USUAL_OBJECTIVES[(number - 1) % len(_USUAL_OBJECTIVES)]
        title, text = f"Place objective {number} of {len(query.players)}", "Within the lit area."
        asked = Prompt("objective", player, title, text=text, button="Place it")
        point = _ask_point(run, asked, label, area, usual, what="objective")
        run.set(keys.OBJECTIVES, (*placed, point))
        run.log(f"{run.player_name(player)} places objective {number}.", player=player)


@does(q.Aim)
def aim(run: Run, prompt: Prompt, query: q.Aim) -> None:
    terrain, asked = board_of(run).terrain, replace(prompt, text=query.instruction(run))
    point = _ask_point(run, asked, "Aim at", terrain.table, terrain.size / 2, what="aim")
    run.set(keys.POINTS, point, _MARK)


@does(q.Wreck)
def wreck(run: Run, prompt: Prompt, query: q.Wreck) -> None:
    board = board_of(run)
    fallen = board.fallen(query.unit, query.models)
    if query.casualty is not None:
        fallen = board.casualties(query.unit, query.casualty, query.casualty + query.models)
    for row, corners, core in zip(
        fallen.rows, fallen.corners(grown=True), fallen.cores(), strict=True
    ):
        shape = shapely.Polygon(corners) if row[HULL] else core.buffer(row[R], 2)
        feature = board.rules.feature("wreck", outline_of(shape))
        set_feature(run, replace(feature, height=float(row[H])))


def _feature(board: Board, query: q.PlaceTerrain, shape: BaseGeometry) -> Feature:
    feature = board.rules.feature(query.name, outline_of(shape))
    traits = cast(tuple[Trait, ...], query.traits)
    return replace(feature, traits=traits, cover=query.cover, owner=query.player)


def _fitted(
    board: Board, query: q.PlaceTerrain, area: BaseGeometry, objectives: Any, order: Order
) -> Outcome:
    """The largest piece near the point that is centred in the area and clear of all else."""
    point = order.point(board, shapely.get_coordinates(area.centroid)[0])
    marks = shapely.MultiPoint(objectives).buffer(_MARKER_ROOM)
    free = board.terrain.table - shapely.union_all([*board.terrain.shapes, marks]).buffer(0.05)
    shapely.prepare(free)
    for step in (0.5, 4):
        points = point + step * lattice(12)
        points = points[shapely.intersects_xy(area, points)]
        for share in _SHRINKING:
            long, wide = (max(1, inches * share) / 2 for inches in query.size)
            box = affinity.rotate(shapely.box(-long, -wide, long, wide), order.facing or 0)
            shapes = np.asarray(shapely.polygons(points[:, None] + shapely.get_coordinates(box)))
            if (fits := shapely.contains(free, shapes)).any():
                found = {"point": points[fits.argmax()].round(2).tolist()}
                return Outcome(more={**found, "outline": outline_of(shapes[fits.argmax()])})
    return Outcome(more={"point": point.tolist(), "outline": ()})


@does(q.PlaceTerrain)
def place_terrain(run: Run, prompt: Prompt, query: q.PlaceTerrain) -> None:
    if query.area == "mark":
        _land(run, query)
        return
    for number in range(1, query.count + 1):
        title = prompt.title + f": {query.name} {number} of {query.count}" * (query.count > 1)
        text = replace(query, count=1).instruction(run)
        _place_one(run, replace(prompt, title=title, text=text, button="Place it"), query)


def _place_one(run: Run, prompt: Prompt, query: q.PlaceTerrain) -> None:
    board, objectives = board_of(run), run.get(keys.OBJECTIVES)
    area, player = zones.area_of(run, query.player, query.area), run.player_name(query.player)
    field = order_field(
        board, "piece", query.name.capitalize(), "terrain", size=query.size, kind=query.name,
        area=zones.rings_of(area),
    )  # fmt: skip

    def judged(order: Order) -> Outcome:
        return board.once((query, order), lambda: _fitted(board, query, area, objectives, order))

    found = ask_orders(run, board, prompt, [field], lambda each: {"piece": judged(each["piece"])})
    if outline := found["piece"].more["outline"]:
        set_feature(run, _feature(board, query, shapely.Polygon(outline)))
    run.log(f"{player} {'places' if outline else 'finds no room for'} a {query.name}.")


def _land(run: Run, query: q.PlaceTerrain) -> None:
    board, (long, wide) = board_of(run), query.size
    terrain = board.terrain
    point = np.array(run.get(keys.POINTS, _MARK)) + clock(query.direction) * query.scatter
    if not shapely.contains_xy(terrain.table, *point):
        run.log("It comes down off the table.")
        return
    bounds = shapely.box(*(point - (long / 2, wide / 2)), *(point + np.array((long, wide)) / 2))
    under = np.flatnonzero(shapely.contains_xy(terrain.shapes, *point))
    if (terrain.having("entry point") & terrain.having("impassable"))[under].any():
        run.log("It comes down on an entry point, and does no harm.")
        return
    if query.replaces and len(under):
        shape = terrain.shapes[under[0]] & bounds
        set_feature(run, _feature(board, query, shape), int(under[0]))
        run.log(f"{terrain.features[under[0]].name} becomes a {query.name}.")
        return
    shape = shapely.Point(point).buffer(min(long, wide) / 2, 3) & terrain.table
    parts = shapely.get_parts(shape - shapely.union_all(terrain.shapes))
    shape = parts[shapely.distance(parts, shapely.Point(point)).argmin()]
    set_feature(run, _feature(board, query, shape))
    run.log(f"It leaves a {query.name}.")


@does(q.AlterTerrain)
def alter_terrain(run: Run, prompt: Prompt, query: q.AlterTerrain) -> None:
    """The pieces farthest from the player's zone are proposed."""
    terrain, home = board_of(run).terrain, zones.home_of(run, query.player)
    numbers = np.flatnonzero(terrain.having("rough") & ~terrain.having(query.trait))
    centres = shapely.get_coordinates(shapely.centroid(terrain.shapes[numbers]))
    numbers = numbers[(-norm(centres - home)).argsort(kind="stable")]
    choices = tuple((str(n), f"{terrain.features[n].name} ({n + 1})") for n in numbers)
    if not choices:
        run.log(f"There is no rough terrain to be {query.trait}.")
        return
    usual = tuple(value for value, _ in choices[: query.count])
    field = Field(
        "features", query.instruction(run), "several", usual, choices, most=query.count,
        details={"features": True},
    )  # fmt: skip
    for value in run.ask(replace(prompt, fields=(field,)))["features"]:
        feature = terrain.features[int(value)]
        gained = cast(tuple[Trait, ...], (query.trait, *query.also))
        traits = tuple(dict.fromkeys((*feature.traits, *gained)))
        set_feature(run, replace(feature, traits=traits), int(value))
        run.log(f"{feature.name} ({int(value) + 1}) is {query.trait}.")

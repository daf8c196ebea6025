"""Answers to the queries that set units up."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules_engine.battle import queries as q
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import standing
from rules_engine.battle.geometry.bases import SNUG, Bases, Floats, direction, norm
from rules_engine.battle.geometry.room import Room
from rules_engine.battle.measuring import doors, keys, sizes, zones
from rules_engine.battle.measuring.answering import does
from rules_engine.battle.measuring.board import Board, board_of
from rules_engine.battle.measuring.orders import Order, Outcome, ask_orders, order_field
from rules_engine.battle.measuring.tracks import record
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.run import Run

_OVERSPILL = (0, 2, 5, 10, 20, 200)
"""How far an area is widened, step by step, for a unit that must be set up and has no room."""
_PLAY = 0.6
_RINGS = 5
"""How far from its first model one may stand that is ringed round it."""


def clock(hour: float) -> Floats:
    """12 is towards the top of the map."""
    return direction(30.0 * hour - 90)


@does(q.ChooseSizes)
def choose_sizes(run: Run, prompt: Prompt, query: q.ChooseSizes) -> None:
    rules, fields = board_of(run).rules, {}
    for piece in query.pieces:
        groups = zip(run.piece(piece).side.models, rules.figures(run, piece), strict=True)
        for index, (group, figure) in enumerate(groups):
            label = ": ".join(dict.fromkeys((run.name(piece), group.name)))
            field = Field(f"{piece}/{index}", label, "choice", "", sizes.choices(figure))
            fields[piece, index] = q.folded(field)
    answers = run.ask(replace(prompt, fields=tuple(fields.values()))) if fields else {}
    for piece in query.pieces:
        chosen = tuple(answers[field.key] for (whose, _), field in fields.items() if whose == piece)
        run.set(keys.SIZES, chosen if any(chosen) else (), piece)


class _Placing:
    def __init__(self, game: Game, query: q.SetUp) -> None:
        self.board, self.query = board_of(game), query
        self.player = game.owner(query.units[0])
        depth = self._depth()
        areas = [zones.area_of(game, self.player, area, depth) for area in query.areas]
        self.area: BaseGeometry = shapely.union_all(areas) & zones.sector_of(game, *query.sector)
        self.path = zones.flight_path(game, query.transport) if "path" in query.areas else None
        self.home = zones.home_of(game, self.player)
        self.key = (query, self.area.wkb, self.path and self.path.wkb)

    def _depth(self) -> float:
        """A model that is too long for the area need only be at its edge or entry point."""
        pieces = (piece for unit in self.query.units for piece in self.board.game.members(unit))
        longest = max(figure.length for piece in pieces for figure in self.board.figures(piece))
        return max(self.query.inches, longest + _PLAY)

    def may_spill(self, unit: str) -> bool:
        return not self.query.may_fail and unit not in self.query.optional

    def room(self, unit: str, placed: Bases) -> Room:
        room = self.board.room(unit, q.Gait(gap=self.query.gap))
        keep = np.concatenate([room.keep, np.zeros(len(placed))])
        return replace(room, others=Bases.joined((room.others, placed)), keep=keep, area=self.area)

    def usual_point(self, unit: str) -> Floats:
        """Side by side across the area, from its middle outwards; or by its owner's zone."""
        if self.area.is_empty or "anywhere" in self.query.areas:
            return self.home
        left, top, right, bottom = self.area.bounds
        nth, number = self.query.units.index(unit), len(self.query.units)
        across = 0.5 + (nth + 1) // 2 * (-1) ** nth * 0.8 / max(number, 4)
        return np.array([left + (right - left) * across, (top + bottom) / 2])

    def nearest(self, unit: str, placed: Bases, order: Order) -> tuple[Room, Bases]:
        board, room = self.board, self.room(unit, placed)
        point = order.point(board, self.usual_point(unit))
        if not (allowed := self.path or self.area).is_empty:
            line = shapely.shortest_line(allowed, shapely.Point(point))
            point = shapely.get_coordinates(line)[0]
        party = board.party(unit)
        facing = zones.inward(board, point) if order.facing is None else order.facing
        dropped = self.path is not None or "anywhere" in self.query.areas
        heights = board.terrain.highest(point, False)
        heights = heights if dropped else [z for z in (order.z, 0.0) if z in heights]
        best = party[:0]
        for more in _OVERSPILL[: None if self.may_spill(unit) else 1]:
            room = replace(room, area=self.area.buffer(more) if more else self.area)
            for z in dict.fromkeys(heights):
                raised = party.at(party.xy, facing, z)
                found = (standing.gather if z else standing.set_down)(room, raised, point)
                if len(best := max(best, found, key=len)) == len(party):
                    return room, best
        return room, party[:0] if unit in self.query.optional else best

    def outcome(self, unit: str, placed: Bases, order: Order) -> Outcome:
        if order.kind != "at":
            found = self.nearest(unit, placed, order)[1]
            if order.kind and len(found) < len(self.board.party(unit)):
                found = max(found, self.nearest(unit, placed, Order())[1], key=len)
            return Outcome(found, more={} if len(found) else {"note": "There is no room for it."})
        ends = order.poses_for(self.board.party(unit))
        faults = self.room(unit, placed).faults(ends)
        if any(faults) and self.may_spill(unit):
            faults = self.nearest(unit, placed, Order())[0].faults(ends)
        over = self.path is None or shapely.dwithin(self.path, ends.outlines(), SNUG).any()
        return Outcome(ends, faults, refusal="" if over else "Its transport did not pass there.")

    def judge(self, orders: Mapping[str, Order]) -> dict[str, Outcome]:
        """Units with exact places go down first, and the rest find room round them."""
        found: dict[str, Outcome] = {}
        for unit in sorted(orders, key=lambda unit: orders[unit].kind != "at"):
            placed = Bases.joined(each.models for each in found.values())
            found[unit] = self.board.once(
                (self.key, unit, orders[unit], placed.rows.tobytes()),
                lambda: self.outcome(unit, placed, orders[unit]),  # noqa: B023 (called at once)
            )
        return {unit: found[unit] for unit in orders}


@does(q.SetUp)
def set_up(run: Run, prompt: Prompt, query: q.SetUp) -> bool:
    query = replace(query, units=tuple(unit for unit in query.units if run.members(unit)))
    if not query.units:
        return True
    if "exit" in query.areas:
        for unit in query.units:
            record(run, _bailed_out(board_of(run), unit, query))
        return True
    placing, board = _Placing(run, query), board_of(run)
    if query.may_fail:
        usual = placing.judge(dict.fromkeys(query.units, Order()))
        if any(len(each.models) < q.models_in(run, unit) for unit, each in usual.items()):
            return False
    area = zones.rings_of(placing.path or placing.area)
    fields = [
        order_field(
            board, unit, run.name(unit), "set up", unit=unit, area=area, gap=query.gap,
            areas=query.areas, models=[board.model(number) for number in board.party(unit).ids],
        )
        for unit in query.units
    ]  # fmt: skip
    text = " ".join(filter(None, (query.instruction(run), prompt.text)))
    found = ask_orders(run, board, replace(prompt, text=text), fields, placing.judge)
    record(run, Bases.joined(each.models for each in found.values()))
    return True


def _ringed(room: Room, unit: Bases, point: Floats) -> Bases:
    reach = _RINGS + float(np.sqrt((unit.outer**2).sum()))
    room = replace(room, area=shapely.Point(point).buffer(reach))
    return standing.gather(room, unit, point, SNUG)


def _bailed_out(board: Board, unit: str, query: q.SetUp) -> Bases:
    room, party = board.room(unit, q.Gait(gap=query.gap)), board.party(unit)
    ways = doors.doors_of(board, query.transport)[doors.open_doors(board, query.transport)]
    points = (*(ways[:, :2] + ways[:, 2:] * party.outer.max()), *board.where(query.transport).xy)
    best = party[:0]
    for point in points:
        if len(best := max(best, _ringed(room, party, point), key=len)) == len(party):
            break
    return best


@does(q.Scatter)
def scatter(run: Run, prompt: Prompt, query: q.Scatter) -> bool:
    board, unit = board_of(run), query.unit
    if not len(models := board.standing(unit)):
        return False
    room, party = board.room(unit), board.party(unit)
    start = models[int(norm(models.xy - models.centre).argmin())]
    party = party.at(party.xy, start.poses[0][2], 0)
    steps = np.linspace(query.inches, 0, int(query.inches * 10) + 1)
    spots = party[int(party.outer.argmax())].at(start.xy + steps[:, None] * clock(query.direction))
    landing = int(room.free(spots).argmax())
    point = spots.xy[landing] if room.free(spots[landing])[0] else start.xy[0]
    heights = board.terrain.highest(point, False)
    found = max((_ringed(room, party.at(party.xy, z=z), point) for z in heights), key=len)
    for member in run.members(unit):
        run.set(keys.AT, (), member)
    record(run, found if len(found) else start)
    towards = f"scatters {float(norm(point - start.xy[0])):.1f}\" towards {query.direction} o'clock"
    run.log(f"{run.name(unit)} {towards if query.inches else 'lands on target'}.", unit=unit)
    return bool(query.inches and (point != spots.xy[0]).any())

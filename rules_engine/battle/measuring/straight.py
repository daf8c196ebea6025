"""Answers to the queries that move a unit in a straight line: flying and ramming."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from rules_engine.battle import queries as q
from rules_engine.battle import state
from rules_engine.battle.geometry import driving, standing
from rules_engine.battle.geometry.bases import (
    FACING,
    ID,
    Bases,
    Floats,
    direction,
    gaps,
    heading,
    norm,
    overlapping,
)
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.answering import does
from rules_engine.battle.measuring.board import Board, board_of, put
from rules_engine.battle.measuring.orders import Order, Outcome, ask_orders, order_field
from rules_engine.battle.measuring.tracks import record
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.run import Run

_NUDGE = 4 * driving.STEP
_SWERVES = (0, 4, -4, 10, -10)


def fly(run: Run, prompt: Prompt, query: q.Move) -> bool:
    """An attack run takes three orders, each a point: where it enters, its mark, and its end."""
    board, unit = board_of(run), query.unit
    if not len(board.standing(unit)):
        return True
    points = {"entry": "Enter the table at", "mark": f"The {query.marker}"} if query.marker else {}
    fields = [order_field(board, key, label, "point", unit=unit) for key, label in points.items()]
    fields.append(
        order_field(
            board, "move", f"Fly {run.name(unit)}", "fly", unit=unit, least=query.straight,
            inches=query.inches, may_leave=query.may_leave,
            models=[board.model(number) for number in board.standing(unit).ids],
        )
    )  # fmt: skip
    found = ask_orders(run, board, prompt, fields, lambda orders: _flight(board, query, **orders))
    if found["move"].leaves:
        return False
    if query.marker:
        run.set(keys.POINTS, tuple(found["mark"].more["point"]), f"{unit}: {query.marker}")
        put(run, found["entry"].models)
    record(run, found["move"].models)
    return True


def _flight(
    board: Board, query: q.Move, move: Order, entry: Order | None = None, mark: Order | None = None
) -> dict[str, Outcome]:
    unit, found = board.standing(query.unit), {}
    facing = float(unit.rows[0, FACING])
    if entry is not None and mark is not None:
        centre, size = unit.centre, board.terrain.size
        gate = _to_edge(
            size, centre, _ahead(centre, facing, query.arc, entry.point(board, size / 2))
        )
        aim = mark.point(board, size / 2)
        turn = _ahead(centre, facing, query.arc, aim)
        most = float(norm(_to_edge(size, centre, turn) - centre)) - 1
        aim = centre + direction(turn) * max(0, min(most, float(norm(aim - centre))))
        facing = round(float(heading(aim - gate)))
        unit = unit.at(unit.xy + gate - centre, facing)
        found["entry"] = Outcome(unit, more={"point": gate.round(2).tolist()})
        found["mark"] = Outcome(more={"point": aim.round(2).tolist()})
    wanted = float((move.point(board, unit.centre) - unit.centre) @ direction(facing))
    steps = np.arange(query.straight, min(query.inches, float(norm(board.terrain.size))), 0.25)
    room, fits = board.room(query.unit, query.gait), np.ones(len(steps), dtype=bool)
    for at in range(len(unit)):
        fits &= room.free(unit[at].at(unit.xy[at] + steps[:, None] * direction(facing), facing))
    steps = steps[fits]
    ends = unit
    if len(steps):
        ends = unit.at(unit.xy + steps[np.abs(steps - wanted).argmin()] * direction(facing), facing)
    if move.kind == "leave" or not len(steps) or overlapping(ends, ends).sum() > len(ends):
        return {**found, "move": Outcome(unit, leaves=True)}
    return {**found, "move": Outcome(ends)}


def _ahead(centre: Floats, facing: float, arc: float, point: Floats) -> float:
    """The heading of a point, turned into the front arc if it lies outside."""
    off = (float(heading(point - centre)) - facing + 180) % 360 - 180
    return facing + max(-arc / 2, min(arc / 2, off))


def _to_edge(size: Floats, start: Floats, degrees: float) -> Floats:
    way = direction(degrees)
    room = np.where(way > 0, size - start, start) / np.maximum(np.abs(way), 1e-9)
    return np.asarray(start + way * room.min())


def ram(run: Run, query: q.Reaches) -> bool:
    board = board_of(run)
    found = board.once(query, lambda: line_of_ram(board, query))
    if found is not None:
        run.set(keys.RUN_LEFT, round(query.inches - found[1], 2), query.unit)
        _drive(run, query.unit, *found)
    return found is not None


def line_of_ram(board: Board, query: q.Reaches) -> tuple[float, float] | None:
    """The facing and the inches that bring it to just short of its target, if any do."""
    own, foes = board.standing(query.unit), board.standing(*query.targets)
    foes, room = foes[foes.z == 0], board.room(query.unit, query.gait)
    if not (len(own) and len(foes)) or gaps(own, foes).min() > query.inches + own.outer.max():
        return None
    first, foe = np.unravel_index(gaps(own, foes).argmin(), (len(own), len(foes)))
    locked = (piece for piece in board.pieces if board.game.get(state.ENGAGED, piece))
    gap, stoppers = query.gait.gap, driving.are_large(room.others) | (room.keep == 0)
    stoppers = (stoppers | board.among(room.others, *query.targets, *locked)) & (room.others.z == 0)
    for swerve in _SWERVES:
        facing = round(float(heading(foes.xy[foe] - own.xy[first]))) + swerve
        inches = driving.free_run(room, own, facing, query.inches - gap, stoppers)
        ends = own.at(own.xy + direction(facing) * max(0, inches), facing)
        arrives = gaps(ends, foes).min() <= gap + 2 * driving.STEP
        if inches >= 0 and arrives and overlapping(ends, ends).sum() == len(ends):
            return facing, inches
    return None


@does(q.DriveOn)
def drive_on(run: Run, prompt: Prompt, query: q.DriveOn) -> int:
    board, unit = board_of(run), query.unit
    own, room = board.standing(unit), board.room(unit)
    if not len(own):
        return 0
    facing, hit = float(own.rows[0, FACING]), board.among(room.others, query.target)
    stoppers = (room.others.z == 0) & ~(hit & query.through)
    left, gap = run.get(keys.RUN_LEFT, unit), board.rules.gap
    inches = max(0, driving.free_run(room, own, facing, left, stoppers, gap))
    reach = inches if query.through else min(left, inches + gap + _NUDGE) + _NUDGE
    number = int(driving.swept(own, facing, reach, room.others[hit]).sum())
    run.set(keys.RUN_LEFT, 0.0 if query.through or not number else round(left - inches, 2), unit)
    _drive(run, unit, facing, inches)
    return number if query.through else min(1, number)


def _drive(run: Run, unit: str, facing: float, inches: float) -> None:
    """Models that it stops on or beside are then moved the shortest way clear of it."""
    board = board_of(run)
    own = board.standing(unit)
    ends = own.at(own.xy + direction(facing) * inches, facing)
    stations = (driving.stations(own[at], facing, inches)[1][::10] for at in range(len(own)))
    met = np.array([board.terrain.touched(each).any(axis=0) for each in stations], dtype=bool)
    record(run, ends, (), met.reshape(len(own), -1) | board.terrain.touched(ends))
    others = board.room(unit).others
    keep = (board.rules.gap - 2 * driving.STEP) * (board.owners(others) != run.owner(unit))
    crowded = (gaps(ends, others) < keep).any(axis=0) & (others.z == 0)
    for at in np.flatnonzero(crowded).tolist():
        put(run, make_way(board_of(run), others[at]))


def make_way(board: Board, model: Bases) -> Bases:
    """The nearest place for one model that is clear of all else, in coherency if there is one."""
    piece = board.model(model.ids[0])[0]
    unit = board.game.get(state.JOINED, piece) or piece
    room = board.room(unit, None, board.game.get(state.ENGAGED, unit))
    room, friends = replace(room, flies=True), board.standing(unit)
    friends = friends[friends.rows[:, ID] != model.rows[0, ID]]
    found = standing.nearest_spot(room, model, friends)
    if len(found) and len(friends) and not room.spacing.links(found, friends).any():
        return max(standing.nearest_spot(room, model, friends, friends), found, key=len)
    return found


@does(q.StepBack)
def step_back(run: Run, prompt: Prompt, query: q.StepBack) -> None:
    board = board_of(run)
    room = board.room(query.unit, None, run.get(state.ENGAGED, query.unit))
    own = board.standing(query.unit)
    close = (gaps(own, room.others) < room.keep - 1e-6) & (own.z[:, None] == room.others.z)
    for at in np.flatnonzero(close.any(axis=1)).tolist():
        put(run, make_way(board_of(run), own[at]))

"""Answers to the queries that move a unit: by its owner's order, into combat, or back."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from rules_engine.battle import queries as q
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import marching, standing
from rules_engine.battle.geometry.bases import (
    CONTACT,
    FACING,
    NOBODY,
    Bases,
    Flags,
    Floats,
    direction,
    gaps,
)
from rules_engine.battle.geometry.moves import Mover
from rules_engine.battle.measuring import doors, keys, looking, straight, zones
from rules_engine.battle.measuring.answering import does
from rules_engine.battle.measuring.board import Board, board_of, put
from rules_engine.battle.measuring.orders import Order, Outcome, ask_orders, finite, order_field
from rules_engine.battle.measuring.tracks import record
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.run import Run

_STEPS_OUT = 2.5


def mover_for(
    board: Board, unit: str, inches: float, gait: q.Gait, out_of: str = "", door: int = -1,
    touching: tuple[str, ...] = (),
) -> Mover:  # fmt: skip
    def make() -> Mover:
        room = board.room(unit, gait, touching)
        if not out_of:
            return Mover(room, board.standing(unit), inches, gait.climb)
        ways, usable = doors.doors_of(board, out_of), doors.open_doors(board, out_of)
        usable = np.arange(len(ways)) == door if 0 <= door < len(ways) else usable
        party, carrier = board.party(unit), board.where(out_of)
        party = party.at(np.tile(carrier.xy[0], (len(party), 1)))
        return Mover(room, party, inches, gait.climb, ways[usable] if usable.any() else ways)

    return board.once(("mover", unit, inches, gait, out_of, door, touching), make)


def _mover(game: Game, query: q.Move) -> Mover:
    door = game.get(keys.DOOR, query.unit) if query.same_exit else -1
    return mover_for(board_of(game), query.unit, query.inches, query.gait, query.out_of, door)


def _outcome(board: Board, query: q.Move, mover: Mover, order: Order) -> Outcome:
    if order.kind == "leave":
        able = query.may_leave and mover.to_edge() <= query.inches
        return Outcome(
            mover.unit, leaves=able, refusal="" if able else "It cannot leave the table."
        )
    if query.clear_of and not order.kind:
        order = _sidestep(board, mover, query.clear_of)
    if order.kind == "at":
        ends = order.poses_for(mover.unit)
        faults = mover.faults(ends)
    else:
        ends, faults = _toward(board, mover, order), []
    edged = not mover.stays(ends) and (board.terrain.to_edge(ends) <= CONTACT).any()
    return Outcome(ends, faults, bool(query.may_leave and edged))


def _sidestep(board: Board, mover: Mover, rammer: str) -> Order:
    """Straight out of its lane, on the nearer side, if any model is in it."""
    own, other = mover.unit, board.leader(rammer)
    side = direction(other.rows[0, FACING] + 90)
    off, clear = (own.xy - other.xy[0]) @ side, other.extent(side)[0] + own.outer + board.rules.gap
    if (np.abs(off) > clear).all():
        return Order()
    inches = min(float((clear - off).max()), -float((clear + off).max()), key=abs)
    return Order("to", tuple((own.centre + side * inches).tolist()))


def _toward(board: Board, mover: Mover, order: Order) -> Bases:
    if mover.doors is None:
        point = order.point(board, mover.unit.centre)
        found = marching.toward(mover, point, order.facing, order.z) if order.kind else None
        return mover.unit if found is None else found
    outside = mover.doors[:, :2] + mover.doors[:, 2:] * _STEPS_OUT
    for point in (order.point(board, outside[0]), *outside):
        if (found := marching.toward(mover, point, order.facing)) is not None:
            return found
    # Passengers with no room to move are still not lost: they stand as near as they can.
    return standing.set_down(mover.room, mover.unit, outside[0])


def _described(board: Board, unit: str, mover: Mover, outcome: Outcome) -> dict[str, Any]:
    ends, features = outcome.models, board.terrain.features
    if len(ends) != len(mover.unit) or outcome.leaves:
        return {}
    routes, met = mover.routes(ends)
    return {
        "allowance": mover.allowance(ends),
        "lengths": [finite(length) for length in mover.travelled(ends)],
        "routes": [route.round(2).tolist() for route in routes],
        "terrain": [features[n].name for n in np.flatnonzero(met.any(axis=0))],
        "hazards": int(met[:, board.terrain.having("dangerous", "mined")].any(axis=1).sum()),
    }


@does(q.Move)
def move(run: Run, prompt: Prompt, query: q.Move) -> bool:
    if query.straight:
        return straight.fly(run, prompt, query)
    board, unit, mover = board_of(run), query.unit, _mover(run, query)
    if not len(mover.unit):
        return True

    def judged(order: Order) -> Outcome:
        key = (query, order, run.get(keys.DOOR, unit))
        return board.once(key, lambda: _outcome(board, query, mover, order))

    if query.toward:
        outcome = _compelled(run, query, mover)
    else:
        field = order_field(
            board, "move", f"Move {run.name(unit)}", "move", unit=unit, inches=query.inches,
            models=[board.model(number) for number in mover.unit.ids], out_of=query.out_of,
            may_leave=query.may_leave, flies=query.gait.flies, climb=query.gait.climb,
            barred=query.gait.barred, gap=query.gait.gap, clear_of=query.clear_of,
        )  # fmt: skip
        outcome = ask_orders(
            run, board, replace(prompt, player=run.owner(unit), units=(unit,), button="Move"),
            [field], lambda orders: {"move": judged(orders["move"])},
            lambda _, found: _described(board, unit, mover, found),
        )["move"]  # fmt: skip
    _carry_out(run, mover, outcome.models)
    return not outcome.leaves


def _compelled(game: Game, query: q.Move, mover: Mover) -> Outcome:
    board, centre = board_of(game), mover.unit.centre
    if query.toward == "own edge":
        way = zones.homeward(game, game.owner(query.unit))
        point = np.where(way, (way > 0) * board.terrain.size, centre)
    else:
        point = board.where(query.toward).centre
    key = (query, *point.tolist())
    found = board.once(key, lambda: marching.toward(mover, point))
    ends = mover.unit if found is None else found
    if query.toward == "own edge" and query.may_leave:
        return Outcome(ends, leaves=board.once((*key, "leaves"), lambda: _gets_away(mover, way)))
    return Outcome(ends)


def _gets_away(mover: Mover, way: Floats) -> bool:
    """Whether any model reaches the edge that lies that way."""
    size = mover.room.terrain.size
    for at in range(len(mover.unit)):
        model = mover.unit[at]
        end = np.where(way, (way > 0) * size - way * model.inner, model.xy[0])
        if mover.lengths(at, model.at(end, z=0))[0] <= mover.inches:
            return True
    return False


def _carry_out(run: Run, mover: Mover, ends: Bases) -> None:
    board = board_of(run)
    if len(ends) != len(mover.unit):
        record(run, ends)
        return
    key = ("routes", mover, ends.rows.tobytes())
    found: tuple[list[Floats], Flags] = board.once(key, lambda: mover.routes(ends))
    record(run, ends, *found)


@does(q.Reaches)
def reaches(run: Run, prompt: Prompt, query: q.Reaches) -> bool:
    run.revealed = True
    if query.ram:
        return straight.ram(run, query)
    board, door = board_of(run), run.get(keys.DOOR, query.unit) if query.same_exit else -1
    if (found := board.once((query, door), lambda: assault(board, query, door=door))) is None:
        return False
    if also := _joins_in(run, prompt, query, found[1]):
        found = board.once((query, door, also), lambda: assault(board, query, also, door)) or found
    _carry_out(run, *found)
    return True


def assault(
    board: Board, query: q.Reaches, also: tuple[str, ...] = (), door: int = -1
) -> tuple[Mover, Bases] | None:
    """The move that takes a unit into combat, if there is one."""
    clear = replace(query.gait, barred=(*query.gait.barred, "difficult"))
    tries = [(query.clear_inches, clear)] * bool(query.clear_inches) + [(query.inches, query.gait)]
    foes, touching = board.standing(*query.targets), (*query.targets, *also)
    away = gaps(board.where(query.out_of or query.unit), foes).min(initial=np.inf)
    for inches, gait in tries:
        if away <= inches + 2 * CONTACT:
            mover = mover_for(board, query.unit, inches, gait, query.out_of, door, touching)
            ends = marching.close_with(mover, foes, board.standing(*also), piles=False)
            if ends is not None:
                return mover, ends
    return None


def _joins_in(run: Run, prompt: Prompt, query: q.Reaches, ends: Bases) -> tuple[str, ...]:
    """Other enemies that its owner wants it to touch, of those that are near enough."""
    board, most = board_of(run), board_of(run).spacing(query.unit).coherency + 1
    near = [u for u in query.others if (board.distances(ends, board.standing(u)) <= most).any()]
    if not near:
        return ()
    text = "Models that can will move into contact with these too."
    field = Field("also", "Also assault", "several", (), q.named(run, near), help=text)
    asked = replace(prompt, key=f"{prompt.key}: also", fields=(field,), check=None, preview=None)
    return tuple(run.ask(asked)["also"])


@does(q.PileIn)
def pile_in(run: Run, prompt: Prompt, query: q.PileIn) -> tuple[str, ...]:
    board, unit = board_of(run), query.unit

    def find() -> Bases | None:
        mover = mover_for(board, unit, query.inches, query.gait, touching=query.enemies)
        return marching.close_with(mover, board.standing(*query.enemies), piles=True)

    if query.inches and len(board.standing(unit)):
        ends = board.once(query, find)
        put(run, NOBODY if ends is None else ends)
    after = board_of(run)
    return tuple(enemy for enemy in query.enemies if after.distance(unit, enemy) <= CONTACT)


@does(q.Reform)
def reform(run: Run, prompt: Prompt, query: q.Reform) -> None:
    for unit in query.units:
        board = board_of(run)
        models = board.standing(unit)
        if len(models) > 1 and board.spacing(unit).strays(models).any():
            leader = models.ids.index(board.leader(unit).ids[0])
            put(run, standing.reform(board.room(unit), models, leader))
            run.log(f"{run.name(unit)} restores its formation.", "move", unit=unit)


@does(q.GetsIn)
def gets_in(run: Run, prompt: Prompt, query: q.GetsIn) -> bool:
    board = board_of(run)
    if found := looking.may_get_in(run, query):
        away = doors.to_doors(board, query.transport, board.leader(query.unit))
        run.set(keys.DOOR, int(away.argmin()), query.unit)
    return found

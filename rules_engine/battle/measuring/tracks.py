"""Writes a move into the state: where the models are, where they came from and what they met.

A vehicle can be put back along its track, to where terrain stopped it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from rules_engine.battle import queries as q
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import driving
from rules_engine.battle.geometry.bases import Bases, Flags, Floats, norm, overlapping
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.answering import does, looks
from rules_engine.battle.measuring.board import board_of, put
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.run import Run

_STEP = 0.25


def record(run: Run, ends: Bases, routes: Sequence[Floats] = (), met: Flags | None = None) -> None:
    """With no `routes`, the models are set down where they end.

    The event has no text. Its `routes` let a page walk each model round what was in its way.
    """
    board = board_of(run)
    met = board.terrain.touched(ends) if met is None else met
    models = [board.model(number) for number in ends.ids]
    for piece in dict.fromkeys(piece for piece, _ in models):
        features: list[tuple[int, ...]] = [()] * len(board.figures(piece))
        bends: list[tuple[tuple[float, ...], ...]] = [()] * len(features)
        for row, (whose, at) in enumerate(models):
            if whose == piece:
                features[at] = tuple(np.flatnonzero(met[row]).tolist())
                if len(routes) and features[at] and board.figures(piece)[at].faced:
                    bends[at] = tuple(map(tuple, routes[row][1:-1].round(2).tolist()))
        run.set(keys.BENDS, tuple(bends) if any(bends) else (), piece)
        run.set(keys.MET, tuple(features) if any(features) else (), piece)
        run.set(keys.CAME_FROM, run.get(keys.AT, piece), piece)
    put(run, ends)
    bent = [
        (*model, tuple(map(tuple, route.round(2).tolist())))
        for model, route in zip(models, routes, strict=False)
        if len(route) > 2
    ]
    run.log("", "table", routes=tuple(bent))


def _tracks(game: Game, unit: str) -> list[tuple[Bases, Floats]]:
    """Each model as it started its last move, and its route."""
    board, found = board_of(game), []
    models = board.standing(unit)
    for row, (piece, at) in enumerate(map(board.model, models.ids)):
        starts, bends = game.get(keys.CAME_FROM, piece), game.get(keys.BENDS, piece)
        start = (starts and starts[at]) or models.poses[row]
        route = np.array([start[:2], *(bends[at] if bends else ()), models.xy[row]])
        found.append((models[row].at(route[0], start[2]), route))
    return found


def _entries(game: Game, unit: str) -> Floats:
    """How far the unit had gone when it first touched each feature; infinite if it never did."""
    terrain = board_of(game).terrain
    found = np.full(len(terrain.features), np.inf)
    for model, route in _tracks(game, unit):
        steps = np.arange(0, float(norm(route[1:] - route[:-1]).sum()) + _STEP, _STEP)
        touched = terrain.touched(driving.along(model, route, steps))
        found = np.minimum(found, np.where(touched, steps[:, None], np.inf).min(axis=0))
    return found


@looks(q.Hazards)
def hazards(game: Game, query: q.Hazards) -> tuple[q.Hazard, ...]:
    board = board_of(game)
    wanted, features = board.terrain.having(query.trait), board.terrain.features
    counts = Counter(
        number
        for member in game.members(query.unit)
        if (met := game.get(keys.MET, member))
        for at in board.living(member)
        for number in met[at]
        if wanted[number]
    )
    order = (
        sorted(counts, key=_entries(game, query.unit).__getitem__) if len(counts) > 1 else counts
    )
    return tuple(q.Hazard(n, features[n].name, counts[n], features[n].traits) for n in order)


@does(q.HaltAt)
def halt_at(run: Run, prompt: Prompt, query: q.HaltAt) -> None:
    """Or as little short of there as leaves it room to stand."""
    unit, tracks = query.unit, _tracks(run, query.unit)
    room, entry = board_of(run).room(unit), _entries(run, unit)[query.feature]
    run.set(keys.BOUND_FOR, run.get(keys.AT, unit), unit)
    for inches in np.arange(entry, -_STEP / 2, -_STEP).clip(0) if np.isfinite(entry) else ():
        models = [driving.along(model, route, np.array([inches])) for model, route in tracks]
        together = Bases.joined(models)
        apart = overlapping(together, together).sum() == len(models)
        if apart and all(room.free(model)[0] for model in models):
            put(run, together)
            return


@does(q.GoOn)
def go_on(run: Run, prompt: Prompt, query: q.GoOn) -> None:
    run.set(keys.AT, run.get(keys.BOUND_FOR, query.unit), query.unit)
    run.set(keys.BOUND_FOR, (), query.unit)

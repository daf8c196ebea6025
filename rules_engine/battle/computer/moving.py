"""Choosing moves: which unit goes next, by which action, and where to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from rules_engine.battle import state
from rules_engine.battle.computer import eye
from rules_engine.battle.computer.prospects import Prospects
from rules_engine.battle.computer.tactics import Assault, Go
from rules_engine.battle.computer.view import Force, View
from rules_engine.battle.geometry.bases import Floats, direction, norm
from rules_engine.battle.rules import Action

Offer = tuple[Action, Go | Assault]

_ROUND_ABOUT = direction(np.arange(12) * 30.0)
_FAN = np.concatenate([_ROUND_ABOUT, direction(np.arange(6) * 60.0 + 15) / 2])
_FARTHEST = 60
_EFFORT = 0.01
"""A unit stays where it is unless moving gains this much."""
_DETOUR, _HAZARD = 0.3, 0.1


def next_move(view: View, offers: Mapping[str, Sequence[Offer]]) -> Action | None:
    """Units go in a fixed order, so those before the last that moved have chosen to stay."""
    order = list(_order(view))
    moved = [order.index(force) for force in order if force.bearing.has_moved]
    for force in order[max(moved, default=0) :]:
        if force.unit in offers and (action := _best_action(view, force, offers[force.unit])):
            return action
    return None


def _order(view: View) -> Iterator[Force]:
    """Passengers may get out before their transport moves, or after."""
    aboard = {force.unit: view.game.get(state.ABOARD, force.unit) for force in view.friends}
    for force in view.friends:
        if not aboard[force.unit]:
            riders = [each for each in view.friends if aboard[each.unit] == force.unit]
            yield from (*riders, force, *riders)


def _best_action(view: View, force: Force, offers: Sequence[Offer]) -> Action | None:
    prospects, transport = Prospects(view, force), view.game.get(state.ABOARD, force.unit)
    if transport:
        staying = prospects.of_riding_on(view.force(transport))
    else:
        here = prospects.places(force.centre[None])
        staying = float(prospects.of_move(here, Go(0, shoots=True, unloads=True))[0])
    best, most = None, staying + _EFFORT
    columns = {enemy.unit: column for column, enemy in enumerate(view.enemies)}
    for action, intent in offers:
        if isinstance(intent, Go):
            worth = best_place(prospects, intent)[0]
        elif action.target in columns and view.judge(force.unit, action.target) <= intent.inches:
            worth = prospects.of_assault(columns[action.target], intent)
            worth += view.chance(action.call).gauss(0, view.temperament.whim)
        else:
            continue
        if worth > most:
            best, most = action, worth
    return best


def best_place(prospects: Prospects, go: Go) -> tuple[float, Floats]:
    """Where a move is worth most, and how much. With no way open, that is where the unit is."""
    view, force = prospects.view, prospects.force
    terrain, points = view.board.terrain, _within_reach(prospects, go)
    open_ = ~terrain.holds(points, ("impassable", *go.barred))
    if go.barred and not go.flies:
        open_ &= ~eye.crosses(terrain, force.centre, points, go.barred)
    if not open_.any():
        return -np.inf, force.centre
    points = points[open_]
    worths = prospects.of_move(prospects.places(points), go) - crowding(view, force, points)
    if not go.flies:
        worths -= _DETOUR * eye.crosses(terrain, force.centre, points, ("impassable",))
    if terrain.having("dangerous", "mined").any():
        risky = eye.crosses(terrain, force.centre, points, ("dangerous", "mined"))
        worths -= _HAZARD * force.value * view.temperament.caution * risky
    worths += whims(view, force, len(points))
    return float(worths.max()), points[worths.argmax()]


def whims(view: View, force: Force, number: int) -> Floats:
    generator = view.chance(force.unit, number)
    return np.array([generator.gauss(0, view.temperament.whim) for _ in range(number)])


def crowding(view: View, force: Force, points: Floats) -> Floats:
    """A unit that is sent to where another stands will stop short, or straggle."""
    others = [each for each in (*view.friends, *view.enemies) if each.placed and each is not force]
    centres = np.array([each.centre for each in others]).reshape(-1, 2)
    needed = np.array([each.radius for each in others]) + force.radius + 0.5
    overlap = (1 - norm(points[:, None] - centres) / needed).clip(0, 1)
    return np.asarray(overlap.sum(axis=1))


def _within_reach(prospects: Prospects, go: Go) -> Floats:
    """All round it, and towards its objective, its nearest enemies and any cover."""
    view, force = prospects.view, prospects.force
    terrain, start = view.board.terrain, force.centre
    inches = min(go.inches, _FARTHEST) + 1.5 * (not force.placed)
    away = norm(prospects.centres - start)
    aims = [prospects.centres[away.argsort(kind="stable")[:2]]]
    if prospects.objective is not None:
        ring = _ROUND_ABOUT[::3] * (force.radius + 1)
        aims.append(prospects.objective + np.concatenate([np.zeros((1, 2)), ring]))
    middles = (terrain.bounds[:, :2] + terrain.bounds[:, 2:])[terrain.covers > 0] / 2
    aims.append(middles[norm(middles - start) < inches + 4])
    steps = np.concatenate(aims) - start
    steps *= np.minimum(1, inches / np.maximum(norm(steps), 0.01))[:, None]
    margin = force.radius + 1.5
    points = start + np.concatenate([steps, _FAN * inches])
    return np.asarray(points.clip(margin, terrain.size - margin))

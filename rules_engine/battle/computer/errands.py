"""Which unit goes for which objective."""

from __future__ import annotations

import numpy as np

from rules_engine.battle import state
from rules_engine.battle.computer.view import Force, View
from rules_engine.battle.geometry.bases import Floats, norm

_FIGHTING = 0.3
"""The share of its use in a fight that a unit gives up by being tied to an objective."""
_DETOUR = 0.02


def errand(view: View, unit: str) -> Floats | None:
    """The objective of a unit, if it has one. Each is given to one unit, the best gain first."""
    able = [force for force in view.friends if force.bearing.holds]
    if not len(view.objectives) or all(force.unit != unit for force in able):
        return None
    gains = np.array([_gains(view, force) for force in able])
    while gains.max() > 0:
        row, column = np.unravel_index(gains.argmax(), gains.shape)
        if able[row].unit == unit:
            return np.asarray(view.objectives[column])
        gains[row], gains[:, column] = 0, 0
    return None


def _gains(view: View, force: Force) -> Floats:
    bearing, transport = force.bearing, view.game.get(state.ABOARD, force.unit)
    dash = max(bearing.dash, view.force(transport).bearing.dash if transport else 0)
    away = norm(view.objectives - force.centre)
    left = away - force.radius - dash * (not bearing.has_moved and not force.locked)
    income = bearing.holds * view.income(left, dash, late=2 * force.locked)
    return np.asarray(income - _FIGHTING * force.bounty - _DETOUR * away)

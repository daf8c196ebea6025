"""What one unit stands to gain and lose in each of many places, in victory points."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from rules_engine.battle import state
from rules_engine.battle.computer import eye
from rules_engine.battle.computer.appraisal import FARTHEST, INCHES
from rules_engine.battle.computer.errands import errand
from rules_engine.battle.computer.tactics import Assault, Go
from rules_engine.battle.computer.view import Force, View
from rules_engine.battle.geometry.bases import Floats, norm
from rules_engine.battle.measuring import zones

_LATER = 0.6
"""What is expected a turn later counts this much of what is had now."""
_STRIKING_BACK = 0.75
"""Blows without the bonus for assaulting, against those with it."""
_SWEEP = 1.5
"""The winner of a combat takes more than its blows do: the loser flees, or is cut down."""
_ROUT = 0.8
"""How much worse it is to be shot at where a failed check loses the whole unit."""
_IN_THE_WAY = 0.5


@dataclass(frozen=True)
class Places:
    """A row for each place, and a column for each enemy."""

    points: Floats
    gaps: Floats
    glance: eye.Glance


class Prospects:
    def __init__(self, view: View, force: Force) -> None:
        self.view, self.force, self.enemies = view, force, view.enemies
        game, enemies = view.game, view.enemies
        riders = [u for u in game.passengers(force.unit) if not game.get(state.JOINED, u)]
        self.rider = view.force(riders[0]) if riders else None
        self.objective = errand(view, (self.rider or force).unit)
        self.centres = np.array([each.centre for each in enemies]).reshape(-1, 2)
        self.values = np.array([each.value for each in enemies])
        self.free = np.array([not each.locked for each in enemies], dtype=float)
        ours = [view.matchup(force, each) for each in enemies]
        theirs = [view.matchup(each, force) for each in enemies]
        self.moving = _rows([each.moving for each in ours])
        self.standing = _rows([each.standing for each in ours])
        self.through = np.array([each.cover for each in ours])
        self.incoming = _rows([(each.moving + each.standing) / 2 for each in theirs])
        self.let_through = np.array([each.cover for each in theirs])
        dealt = np.array([each.blows for each in ours])
        taken = np.array([each.blows for each in theirs])
        helped = np.where(self.free, 1, 0.4)
        self.charging = self._combat(dealt, taken * _STRIKING_BACK * helped)
        self.charged = self._combat(dealt * _STRIKING_BACK, taken)

    def _combat(self, dealt: Floats, taken: Floats) -> Floats:
        """The gain from a combat with each enemy."""
        wins = dealt > taken
        dealt, taken = dealt * np.where(wins, _SWEEP, 1), taken * np.where(wins, 0.8, _SWEEP)
        gained, lost = np.minimum(dealt, 1) * self.values, np.minimum(taken, 1) * self.force.value
        return np.asarray(gained - lost)

    def places(self, points: Floats) -> Places:
        spread = self.force.radius + np.array([each.radius for each in self.enemies])
        gaps = (norm(points[:, None] - self.centres) - spread).clip(0, FARTHEST)
        return Places(points, gaps, eye.glance(self.view.board.terrain, points, self.centres))

    def of_move(self, places: Places, go: Go) -> Floats:
        """A move of 0 inches is standing still."""
        fire = self._fire(places, self.moving if go.inches else self.standing) * go.shoots
        danger = self._danger(places) * (1 if go.inches else 1.1)
        return self._ground(places.points, go) + fire + self._later(places) - danger

    def of_assault(self, target: int, assault: Assault) -> float:
        enemy = self.enemies[target]
        way = self.force.centre - enemy.centre
        way *= min(1, (enemy.radius + self.force.radius) / 2 / max(float(norm(way)), 0.01))
        places = self.places((enemy.centre + way)[None])
        after = self._later(places) * 0.8 + self._fire(places, self.moving) * 0.2 * assault.shoots
        rest = self._ground(places.points, Go(assault.inches)) + after - 0.4 * self._danger(places)
        return float(rest[0] + self.charging[target])

    def of_riding_on(self, transport: Force) -> float:
        """Staying aboard: it is safe, scores nothing yet, and may be carried on."""
        lead = transport.bearing.dash * (not transport.bearing.has_moved)
        here = self.places(transport.centre[None])
        ahead = Places(here.points, np.maximum(here.gaps - lead, 0), here.glance)
        worth = self._later(ahead)[0] - 0.3 * self._danger(here)[0]
        if self.objective is not None:
            away = norm(here.points - self.objective) - self.force.radius
            pace = transport.bearing.pace * (not transport.bearing.has_moved)
            dash = max(transport.bearing.dash, self.force.bearing.dash)
            carried = self.view.income(away - lead, dash, late=1)[0]
            if pace:
                set_down = self.view.income(away - pace - self.force.bearing.pace, dash)[0]
                carried = max(carried, set_down)
            worth += self.view.temperament.ambition * self.force.bearing.holds * carried
        return float(worth)

    def _ground(self, points: Floats, go: Go) -> Floats:
        if self.objective is None:
            return np.zeros(len(points))
        view, holder = self.view, self.rider or self.force
        away = norm(points - self.objective)
        if self.rider is None:
            income = view.income(away - holder.radius + 1, holder.bearing.dash)
        else:
            walk = holder.bearing.pace * go.unloads + self.force.radius
            dash = max(holder.bearing.dash, self.force.bearing.dash)
            income = view.income(away - walk, dash, late=not go.unloads)
            income -= _IN_THE_WAY * (away < self.force.radius + holder.radius + 1)
        return np.asarray(view.temperament.ambition * holder.bearing.holds * income)

    def _harm(self, curves: Floats, gaps: Floats) -> Floats:
        inches = gaps.clip(0, FARTHEST).round().astype(int)
        return np.asarray(curves[np.arange(len(curves)), inches])

    def _fire(self, places: Places, curves: Floats) -> Floats:
        cover = np.where(places.glance.screened, self.through, 1)
        share = np.minimum(self._harm(curves, places.gaps + 1) * cover, 1)
        gains = share * places.glance.seen * self.values * self.free
        return np.asarray(gains.max(axis=1, initial=0))

    def _later(self, places: Places) -> Floats:
        """The best that it can do in the turns to come, the sooner the better."""
        turns, bearing = len(self.view.scorings) - 1, self.force.bearing
        best = np.zeros(len(places.points))
        for later in range(1, min(turns, 3) + 1):
            gaps = places.gaps - bearing.dash * (later - 1)
            seen = (1 + places.glance.seen) / 2 if later == 1 else 1
            standing = self._harm(self.standing, gaps) * places.glance.seen
            fire = np.maximum(standing, self._harm(self.moving, gaps - bearing.pace) * seen)
            gains = np.minimum(fire, 1) * self.values
            if bearing.reach:
                gains = np.maximum(gains, self.charging * _within(gaps, bearing.reach))
            gains = gains * (1 - places.gaps / (4 * FARTHEST))
            best += _LATER**later * gains.max(axis=1, initial=0)
        if self.rider is not None and self.objective is None and turns:
            near = _within(places.gaps, self.rider.bearing.reach, 3 * self.force.bearing.dash + 1)
            best += 0.5 * self.rider.use * near.max(axis=1, initial=0)
        return best

    def _danger(self, places: Places) -> Floats:
        """Each enemy has other targets too, so only a part of its attacks is counted."""
        view, glance = self.view, places.glance
        paces = np.array([each.bearing.pace for each in self.enemies])
        reaches = np.array([each.bearing.reach for each in self.enemies])
        cover = np.where(glance.sheltered, self.let_through, 1)
        fire = self._harm(self.incoming, places.gaps - paces / 2) * cover * (0.15 + glance.seen)
        focus = max(1, len(view.friends)) ** -0.6
        shot = np.minimum((fire * self.free).sum(axis=1) * focus, 1) * self.force.value
        shot *= 1 + _ROUT * self._near_the_edge(places.points)
        exposed = _within(places.gaps, reaches) * (reaches > 0) * self.free
        struck = (np.maximum(-self.charged, 0) * exposed).max(axis=1, initial=0) * 0.5
        return np.asarray(view.temperament.caution * (shot + struck))

    def _near_the_edge(self, points: Floats) -> Floats:
        """The chance that a flight from each place would take it off the table."""
        way, flight = zones.homeward(self.view.game, self.view.player), self.force.bearing.flight
        edge = ((way > 0) * self.view.board.terrain.size - points) @ way
        return _within(edge - self.force.radius, flight, 3) * bool(flight)


def _rows(curves: list[Floats]) -> Floats:
    return np.array(curves).reshape(-1, len(INCHES))


def _within(gaps: Floats, inches: Floats | float, blur: float = 2) -> Floats:
    return np.asarray(((inches - gaps) / (2 * blur) + 0.5).clip(0, 1))

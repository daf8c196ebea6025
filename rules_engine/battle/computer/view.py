"""The battle as one player sees it: who stands roughly where, and what each unit is worth."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rules_engine.battle import state
from rules_engine.battle.computer import appraisal
from rules_engine.battle.computer.appraisal import Matchup
from rules_engine.battle.computer.tactics import Bearing, Tactics
from rules_engine.battle.computer.temperament import Temperament
from rules_engine.battle.game import Game
from rules_engine.battle.geometry.bases import Floats, norm
from rules_engine.battle.measuring import keys, zones
from rules_engine.battle.measuring.board import board_of

_POINTS_A_TURN = 0.004
"""What one point of a unit's cost earns in a turn of fighting, in victory points."""
_INCOME_AT_STAKE = 0.6
"""Of the points that a unit would score by holding ground, since another may take its place."""
_LAST_TO_FALL = 0.8
"""The best armed models die last, so a unit's attacks shrink more slowly than its numbers."""


@dataclass(frozen=True, eq=False)
class Force:
    """A unit, with the characters that have joined it."""

    unit: str
    members: tuple[str, ...]
    bearing: Bearing
    centre: Floats
    radius: float
    placed: bool
    """Otherwise it is aboard something or not yet set up, and its centre is a guess."""
    health: float
    """The wounds that it has left, as a share of those that `unit` alone began with."""
    bounty: float
    use: float
    """The victory points that it can be expected to earn."""
    locked: bool

    @property
    def value(self) -> float:
        return self.bounty + self.use


class View:
    def __init__(self, game: Game, player: int, temperament: Temperament, seed: int | str) -> None:
        assert game.rules.tactics is not None
        self.game, self.player, self.temperament, self.seed = game, player, temperament, seed
        self.tactics: Tactics = game.rules.tactics
        self.board = board_of(game)
        self.objectives = np.array(game.get(keys.OBJECTIVES)).reshape(-1, 2)
        self.scorings = np.array(self.tactics.scorings(game, player), dtype=float)
        self._forces: dict[str, Force] = {}

    def chance(self, *about: object) -> random.Random:
        """The same for the same matter throughout a turn."""
        return random.Random(f"{self.seed} {self.game.round} {self.game.active} {about}")

    def judge(self, unit: str, target: str) -> float:
        """The distance by eye: nobody may measure before declaring."""
        error = self.chance(unit, target).gauss(0, self.temperament.squint)
        return max(0, min(self.board.distance(unit, target) * (1 + error), appraisal.FARTHEST))

    def force(self, unit: str) -> Force:
        if unit not in self._forces:
            self._forces[unit] = self._size_up(unit)
        return self._forces[unit]

    def stepping_out(self, force: Force, transport: str) -> Force:
        """A unit that has left its transport, and is yet to be given a place."""
        self._forces[force.unit] = replace(force, centre=self.board.where(transport).centre)
        return self._forces[force.unit]

    @cached_property
    def _heads(self) -> list[str]:
        game = self.game
        present = (*game.units(), *game.units(place="embarked"))
        return [unit for unit in present if not game.get(state.JOINED, unit)]

    @cached_property
    def friends(self) -> list[Force]:
        return [self.force(unit) for unit in self._heads if self.game.owner(unit) == self.player]

    @cached_property
    def enemies(self) -> list[Force]:
        """Those on the table, or about to be set up on it."""
        game = self.game
        hostile = (unit for unit in self._heads if game.owner(unit) != self.player)
        return [self.force(unit) for unit in hostile if not game.get(state.ABOARD, unit)]

    def matchup(self, force: Force, target: Force) -> Matchup:
        """Of two units as they now stand; harm is a share of what the target has left."""
        game, parts = self.game, []
        for piece in force.members:
            left = (game.alive(piece) / game.piece(piece).side.count) ** _LAST_TO_FALL
            weight = left * force.bearing.vigour / target.health
            parts.append((weight, appraisal.matchup(game, self.tactics, piece, target.unit)))
        return Matchup(
            sum((weight * each.moving for weight, each in parts), appraisal.INCHES * 0),
            sum((weight * each.standing for weight, each in parts), appraisal.INCHES * 0),
            parts[0][1].cover,
            sum(weight * each.blows for weight, each in parts),
        )

    def _size_up(self, unit: str) -> Force:
        game, members = self.game, tuple(self.game.members(unit))
        models, bearing = self.board.standing(unit), self.tactics.bearing(game, unit)
        if placed := bool(len(models)):
            centre = models.centre
            radius = float((norm(models.xy - centre) + models.inner).mean())
        else:
            centre, radius = self._whereabouts(unit), 0.8 * sum(map(game.alive, members)) ** 0.5
        wounds = {piece: sum(game.wounds(piece)) for piece in members}
        full = {piece: sum(game.full_wounds(piece)) for piece in (unit, *members)}
        points = sum(game.piece(p).side.points * wounds[p] / full[p] for p in members)
        away = float(norm(self.objectives - centre).min(initial=appraisal.FARTHEST))
        income = bearing.holds * self.income(np.array([away - radius]), bearing.dash)[0]
        riders = [u for u in game.passengers(unit) if not game.get(state.JOINED, u)]
        use = points * _POINTS_A_TURN * len(self.scorings) + _INCOME_AT_STAKE * income
        return Force(
            unit, members, bearing, centre, radius, placed, sum(wounds.values()) / full[unit],
            sum(self.tactics.bounty(game, piece) for piece in members),
            float(use) + len(riders), bool(game.get(state.ENGAGED, unit)),
        )  # fmt: skip

    def _whereabouts(self, unit: str) -> Floats:
        carrier = self.board.standing(self.game.get(state.ABOARD, unit) or unit)
        return carrier.centre if len(carrier) else zones.home_of(self.game, self.game.owner(unit))

    def income(self, away: Floats, dash: float, late: int = 0) -> Floats:
        """How often an objective is scored by a unit that ends this move so far from it.

        A longer way counts a little less even if it takes no more moves, since it may be barred.
        """
        moves = np.maximum(away - self.tactics.holding_distance, 0) / max(dash, 0.01)
        moves = np.maximum(0.6 * np.ceil(moves) + 0.5 * moves, late)
        left = np.append(self.scorings[::-1].cumsum()[::-1], 0)
        return np.asarray(np.interp(moves, np.arange(len(left)), left))

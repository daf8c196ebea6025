"""What each piece does to each other piece, from the odds engine. It is worked out once a game."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from rules_engine.battle.computer.tactics import Tactics
from rules_engine.battle.game import Game
from rules_engine.battle.geometry.bases import Floats
from rules_engine.combat.sides import Situation
from rules_engine.errors import LimitExceeded

MATCHUPS = "matchups"
"""Their name among a setup's readings. They hold for any game between the same armies."""
FARTHEST = 80
INCHES = np.arange(FARTHEST + 1.0)
_BLUR = 1.5
"""Models of a unit are not all equally far away, so harm falls off gradually round each range."""
_MOST_RANGES = 4


@dataclass(frozen=True)
class Matchup:
    """Harm is a share of the whole target, and may be more than all of it."""

    moving: Floats
    """By the distance in whole inches."""
    standing: Floats
    cover: float
    """The share of that harm that gets through cover."""
    blows: float
    """In the turn that it assaults."""


def matchup(game: Game, tactics: Tactics, piece: str, target: str) -> Matchup:
    known: dict[tuple[str, str], Matchup] = game.setup.readings.setdefault(MATCHUPS, {})
    key = _kind(game, piece), _kind(game, target)
    if key not in known:
        known[key] = _appraise(game, tactics, *key)
    return known[key]


def _kind(game: Game, piece: str) -> str:
    """The first piece with the same models, which stands for all of them."""
    kinds: dict[str, str] = game.setup.readings.setdefault("kinds", {})
    if piece not in kinds:
        own = game.piece(piece).side
        kinds[piece] = next(
            other.id
            for other in game.setup.pieces.values()
            if replace(other.side, name=own.name) == own
        )
    return kinds[piece]


def _appraise(game: Game, tactics: Tactics, piece: str, target: str) -> Matchup:
    def harm(situation: Situation) -> float:
        try:
            return tactics.harm(tactics.attack(game, piece, target, situation, fresh=True))
        except LimitExceeded:
            return 0

    ranges = sorted({math.floor(min(FARTHEST, each)) for each in tactics.ranges(game, piece)})
    ranges = ranges[:-_MOST_RANGES][:1] + ranges[-_MOST_RANGES:]
    blows = harm(Situation("melee", charged=True))
    standing = [harm(Situation(distance=each, attacker_moved=False)) for each in ranges]
    if not any(standing):
        return Matchup(INCHES * 0, INCHES * 0, 1, blows)
    best = max(standing)
    at_best = Situation(distance=ranges[standing.index(best)], attacker_moved=False)
    moving = standing
    if harm(replace(at_best, attacker_moved=True)) != best:
        moving = [harm(Situation(distance=each, attacker_moved=True)) for each in ranges]
    cover = harm(replace(at_best, cover=True)) / best
    return Matchup(_curve(ranges, moving), _curve(ranges, standing), cover, blows)


def _curve(ranges: list[int], harms: list[float]) -> Floats:
    drops = np.array(harms) - np.array([*harms[1:], 0])
    within = ((np.array(ranges)[:, None] - INCHES) / (2 * _BLUR) + 0.5).clip(0, 1)
    return np.asarray(drops @ within)

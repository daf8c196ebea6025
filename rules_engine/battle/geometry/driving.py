"""Moves in a straight line: ramming and flying."""

from __future__ import annotations

import numpy as np

from rules_engine.battle.geometry.bases import LARGE, Bases, Flags, Floats, direction, gaps
from rules_engine.battle.geometry.room import Room

STEP = 0.05


def stations(model: Bases, facing: float, inches: float, start: float = 0) -> tuple[Floats, Bases]:
    """One model at every small step along a line, and how far each is."""
    steps = np.arange(start, inches + STEP / 2, STEP)
    return steps, model.at(model.xy[0] + steps[:, None] * direction(facing), facing)


def free_run(room: Room, unit: Bases, facing: float, inches: float, stoppers: Flags) -> float:
    """How far the unit gets before an edge, impassable terrain or one of these others stops it.

    Below 0 if it cannot even turn that way.
    """
    others, keep, most = room.others[stoppers], room.keep[stoppers], inches
    for at in range(len(unit)):
        steps, spots = stations(unit[at], facing, inches)
        stopped = room.terrain.meets(spots, ("impassable",)) | (room.terrain.to_edge(spots) < 0)
        between = gaps(spots, others)
        # It may drive away from an enemy that it starts too near.
        stopped |= (between < np.clip(between[:1] - STEP, 0, keep)).any(axis=1)
        if stopped.any():
            most = min(most, float(steps[stopped.argmax()]) - STEP)
    return most


def swept(unit: Bases, facing: float, inches: float, models: Bases) -> Flags:
    """Which models the unit passes over."""
    found = np.zeros(len(models), dtype=bool)
    for at in range(len(unit)):
        found |= (gaps(stations(unit[at], facing, inches)[1][::4], models) < 0).any(axis=0)
    return np.asarray(found & (models.z == 0))


def are_large(models: Bases) -> Flags:
    return models.rows[:, LARGE] > 0

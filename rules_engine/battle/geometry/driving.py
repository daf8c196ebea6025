"""Moves in a straight line: ramming and flying."""

from __future__ import annotations

import numpy as np

from rules_engine.battle.geometry.bases import (
    FACING,
    LARGE,
    Bases,
    Flags,
    Floats,
    direction,
    gaps,
    heading,
    norm,
)
from rules_engine.battle.geometry.room import Room

STEP = 0.05


def stations(model: Bases, facing: float, inches: float, start: float = 0) -> tuple[Floats, Bases]:
    """One model at every small step along a line, and how far each is."""
    steps = np.arange(start, inches + STEP / 2, STEP)
    return steps, model.at(model.xy[0] + steps[:, None] * direction(facing), facing)


def free_run(
    room: Room, unit: Bases, facing: float, inches: float, stoppers: Flags, short: float = 0
) -> float:
    """How far the unit gets before an edge, impassable terrain or one of these others stops it.

    It halts `short` of those that it keeps no gap from. Below 0 if it cannot even turn that way.
    """
    others, keep, most = room.others[stoppers], room.keep[stoppers], inches
    for at in range(len(unit)):
        steps, spots = stations(unit[at], facing, inches)
        stopped = room.terrain.meets(spots, ("impassable",)) | (room.terrain.to_edge(spots) < 0)
        between = gaps(spots, others)
        # It may drive away from an enemy that it starts too near.
        close = (between < np.clip(between[:1] - STEP, 0, keep)).any(axis=1)
        for halts, less in ((stopped | (between < 0).any(axis=1), short), (close, 0)):
            if halts.any():
                most = min(most, float(steps[halts.argmax()]) - STEP - less)
    return most


def swept(unit: Bases, facing: float, inches: float, models: Bases) -> Flags:
    """Which models the unit passes over."""
    found = np.zeros(len(models), dtype=bool)
    for at in range(len(unit)):
        found |= (gaps(stations(unit[at], facing, inches)[1][::4], models) < 0).any(axis=0)
    return np.asarray(found & (models.z == 0))


def are_large(models: Bases) -> Flags:
    return models.rows[:, LARGE] > 0


def along(model: Bases, route: Floats, inches: Floats) -> Bases:
    """One model at some distances along its route, facing the way that it goes."""
    legs = route[1:] - route[:-1]
    marks = np.concatenate([[0], norm(legs).cumsum()])
    points = np.column_stack([np.interp(inches, marks, route[:, axis]) for axis in (0, 1)])
    leg = (np.searchsorted(marks, inches) - 1).clip(0, len(legs) - 1)
    return model.at(
        points, np.where(inches * marks[-1] > 0, heading(legs[leg]), model.rows[0, FACING])
    )

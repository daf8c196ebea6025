"""A volley sampled many times at once, for when the exact answer would be too large."""

from __future__ import annotations

from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from rules_engine.combat import trees
from rules_engine.combat.exact import Spread
from rules_engine.combat.plan import Pool, Volley
from rules_engine.combat.trees import Defences

Counts = NDArray[np.int64]


def resolve(
    volley: Volley, spread: Spread, defences: Defences, trials: int, random: np.random.Generator
) -> Spread:
    wounds, _ = trees.wounds_in_order(volley)
    places = {wound: place for place, wound in enumerate(wounds)}
    counts = np.zeros((trials, len(wounds)), dtype=np.int64)
    for pool in volley.pools:
        rows, chances = zip(*trees.outcomes(pool.tree, places, len(wounds)), strict=True)
        rolled = random.multinomial(_attacks(pool, trials, random), _normal(chances))
        counts += rolled @ np.array(rows, dtype=np.int64).reshape(len(rows), len(wounds))
    states = list(spread)
    current = random.choice(len(states), trials, p=_normal(tuple(spread.values())))
    for wound, numbers in zip(wounds, counts.T, strict=True):
        table = _Table(wound.kind, states, defences)
        for done in range(numbers.max()):
            active = np.flatnonzero(numbers > done)
            if table.settled(current[active]):
                break
            current[active] = table.step(current[active], random)
    weight = sum(spread.values()) / trials
    return {states[place]: weight * n for place, n in enumerate(np.bincount(current).tolist()) if n}


def _normal(chances: tuple[float, ...]) -> NDArray[np.float64]:
    return np.asarray(np.divide(chances, sum(chances)), dtype=np.float64)


def _attacks(pool: Pool, trials: int, random: np.random.Generator) -> Counts:
    each = trees.attacks_of_one(pool)
    rolled = random.multinomial(pool.count, _normal(tuple(each.values())), trials)
    return np.asarray(rolled @ np.array(list(each)), dtype=np.int64)


class _Table:
    """Where one kind of wound takes each state, filled in as states are met."""

    def __init__(self, kind: Hashable, states: list[Hashable], defences: Defences) -> None:
        self.kind, self.states, self.defences = kind, states, defences
        self.index = {state: place for place, state in enumerate(states)}
        self.ends = np.full((0, 1), -1, dtype=np.int64)
        self.thresholds = np.ones((0, 1))

    def settled(self, current: Counts) -> bool:
        """Whether no further wound can change any of these."""
        self._grow(len(self.states), self.ends.shape[1])
        for place in np.unique(current[self.ends[current, 0] < 0]).tolist():
            self._fill(place)
        stay = (self.ends[current, 0] == current) & (self.thresholds[current, 0] >= 1)
        return bool(stay.all())

    def step(self, current: Counts, random: np.random.Generator) -> Counts:
        draws = random.random(len(current))[:, np.newaxis]
        moved: Counts = self.ends[current, (draws >= self.thresholds[current]).sum(axis=1)]
        return moved

    def _fill(self, place: int) -> None:
        reached = self.defences.after(self.states[place], self.kind)
        for state in reached:
            if self.index.setdefault(state, len(self.states)) == len(self.states):
                self.states.append(state)
        self._grow(len(self.states), len(reached))
        self.ends[place, : len(reached)] = [self.index[state] for state in reached]
        self.thresholds[place, : len(reached) - 1] = np.cumsum(list(reached.values()))[:-1]

    def _grow(self, rows: int, columns: int) -> None:
        height, width = self.ends.shape
        if rows > height or columns > width:
            more = ((0, 2 * rows - height if rows > height else 0), (0, max(0, columns - width)))
            self.ends = np.pad(self.ends, more, constant_values=-1)
            self.thresholds = np.pad(self.thresholds, more, constant_values=1)

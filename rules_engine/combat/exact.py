"""A volley worked out exactly, as a Markov chain over the target's states.

Each wound is a matrix. A wound that is next in order is applied die by die; one that must wait for
others is counted on an extra axis of the array of chances, and applied when its turn comes.
"""

from __future__ import annotations

import itertools
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules_engine.combat import trees
from rules_engine.combat.plan import Pool, Volley, Wound
from rules_engine.combat.trees import Defences

Array = NDArray[np.float64]
Spread = dict[Hashable, float]
"""The chance of each state."""
Rows = list[dict[int, float]]
Outcomes = list[tuple[tuple[int, ...], float]]

_DENSE = 320
_ALWAYS_CLOSED = 200
_NEGLIGIBLE = 1e-17
_WORK_PER_ROW = 3_000


class TooLarge(Exception):
    """The exact answer would take more work than was allowed."""


@dataclass
class Budget:
    """Work left, in rough units of one array cell touched."""

    work: float

    def spend(self, work: float) -> None:
        self.work -= work
        if self.work < 0:
            raise TooLarge


class _Matrix:
    """What one wound does to chances over states, which lie along the last axis."""

    def __init__(self, rows: Rows) -> None:
        self.size = len(rows)
        sources = np.array([i for i, row in enumerate(rows) for _ in row])
        ends = np.array([j for row in rows for j in row])
        chances = np.array([p for row in rows for p in row.values()])
        self.dense: Array | None = None
        if self.size <= _DENSE:
            self.dense = np.zeros((self.size, self.size))
            self.dense[sources, ends] = chances
        else:
            order = np.argsort(ends)
            self.sources, self.chances = sources[order], chances[order]
            self.ends, self.starts = np.unique(ends[order], return_index=True)

    def apply(self, chances: Array) -> Array:
        if self.dense is not None:
            return (chances.reshape(-1, self.size) @ self.dense).reshape(chances.shape)
        result = np.zeros_like(chances)
        moved = chances[..., self.sources] * self.chances
        result[..., self.ends] = np.add.reduceat(moved, self.starts, axis=-1)
        return result


def resolve(volley: Volley, spread: Spread, defences: Defences, budget: Budget) -> Spread:
    wounds, by_pool = trees.wounds_in_order(volley)
    states, tables = _explore(volley, wounds, spread, defences, budget)
    places, matrices = _distinct(wounds, tables)
    if not matrices:
        return spread
    chain = _Chain(matrices, np.array([spread.get(state, 0.0) for state in states]), budget)
    fed = [sorted({places[wound] for wound in own if wound in places}) for own in by_pool]
    queue = sorted(
        (pair for pair in zip(fed, volley.pools, strict=True) if pair[0]), key=lambda p: p[0]
    )
    for index, (own, pool) in enumerate(queue):
        later = min((other[0] for other, _ in queue[index + 1 :]), default=len(matrices))
        chain.flush(below=own[0])
        local = {wound: own.index(place) for wound, place in places.items() if place in own}
        chain.attack(pool, own, trees.outcomes(pool.tree, local, len(own)), later)
    chain.flush(below=len(matrices))
    return {state: p for state, p in zip(states, chain.chances.tolist(), strict=True) if p > 0}


def _explore(
    volley: Volley, wounds: list[Wound], spread: Spread, defences: Defences, budget: Budget
) -> tuple[list[Hashable], list[Rows]]:
    """The states within reach, and for each wound where it takes each of them."""
    states = list(spread)
    index = {state: place for place, state in enumerate(states)}
    tables: list[Rows] = [[] for _ in wounds]
    done, depth, deepest = 0, 0, None
    while done < len(states):
        level = states[done:]
        if deepest is None and len(states) > _ALWAYS_CLOSED:
            deepest = _most_wounds(volley, wounds)
        beyond = deepest is not None and depth >= deepest
        budget.spend(len(level) * len(wounds) * _WORK_PER_ROW)
        for wound, table in zip(wounds, tables, strict=True):
            for state in level:
                row = {}
                for new, chance in (
                    {state: 1.0} if beyond else defences.after(state, wound.kind)
                ).items():
                    place = index.get(new)
                    if place is None:
                        place = index[new] = len(states)
                        states.append(new)
                    row[place] = chance
                table.append(row)
        done, depth = done + len(level), depth + 1
    return states, tables


def _most_wounds(volley: Volley, wounds: list[Wound]) -> int:
    together = dict.fromkeys(wounds, 0)
    return sum(
        pool.count
        * max(trees.attacks_of_one(pool))
        * max(counts[0] for counts, _ in trees.outcomes(pool.tree, together, 1))
        for pool in volley.pools
    )


def _distinct(wounds: list[Wound], tables: list[Rows]) -> tuple[dict[Wound, int], list[_Matrix]]:
    """Leave out wounds that do nothing, and count neighbours that do the same as one."""
    places: dict[Wound, int] = {}
    kept: list[Rows] = []
    for wound, table in zip(wounds, tables, strict=True):
        if all(len(row) == 1 and place in row for place, row in enumerate(table)):
            continue
        if not kept or kept[-1] != table:
            kept.append(table)
        places[wound] = len(kept) - 1
    return places, [_Matrix(table) for table in kept]


class _Chain:
    """Chances over waiting wounds (the leading axes, as listed in `waiting`) and states."""

    def __init__(self, matrices: list[_Matrix], chances: Array, budget: Budget) -> None:
        self.matrices = matrices
        self.chances = chances
        self.budget = budget
        self.waiting: list[int] = []

    def flush(self, below: int) -> None:
        """Apply the waiting wounds that come before `below`, by Horner's rule."""
        for place in sorted(place for place in self.waiting if place < below):
            self.budget.spend(4 * self.chances.size)
            layers = np.moveaxis(self.chances, self.waiting.index(place), 0)
            total = layers[-1]
            for layer in layers[-2::-1]:
                total = self.matrices[place].apply(total) + layer
            self.chances = total
            self.waiting.remove(place)

    def attack(self, pool: Pool, own: list[int], outcomes: Outcomes, later: int) -> None:
        """Roll a pool. `own` are its wounds; later pools give none that come before `later`."""
        unhindered = own[-1] <= later and all(place >= own[-1] for place in self.waiting)
        direct = len(own) if unhindered and self._commute(own) else 1
        for place in own[direct:]:
            if place not in self.waiting:
                self.waiting.insert(0, place)
                self.chances = self.chances[np.newaxis]
        die = _Die([self.matrices[place] for place in own[:direct]], own, outcomes, self.waiting)
        total = np.zeros((1,) * self.chances.ndim)
        current = self.chances
        for number, chance in enumerate(_attack_counts(pool)):
            if number:
                self.budget.spend(current.size * die.effort)
                current = die.apply(current)
            if chance:
                total = (
                    _padded_sum(total, chance * current)
                    if total.size > 1
                    else chance * current + total
                )
        self.chances = total

    def _commute(self, places: list[int]) -> bool:
        dense = [self.matrices[place].dense for place in places]
        return all(
            a is not None and b is not None and np.abs(a @ b - b @ a).max() < 1e-14
            for a, b in itertools.combinations(dense, 2)
        )


class _Die:
    """One attack: its direct wounds change the state, and the rest move along their axes."""

    def __init__(
        self, direct: list[_Matrix], own: list[int], outcomes: Outcomes, waiting: list[int]
    ) -> None:
        self.direct = direct
        held = own[len(direct) :]
        self.terms: dict[tuple[int, ...], Outcomes] = {}
        for counts, chance in outcomes:
            shift = tuple(counts[own.index(place)] if place in held else 0 for place in waiting)
            self.terms.setdefault(shift, []).append((counts[: len(direct)], chance))
        self.reach = [max(steps) for steps in zip(*self.terms, strict=True)]
        self.mixed: dict[tuple[int, ...], Array] = {}
        size = direct[0].size
        if direct[0].dense is not None:
            self.mixed = dict(self._moved(np.eye(size)))
        self.effort = len(self.terms) * (3 + size / 25) if self.mixed else 12 * len(outcomes)

    def _moved(self, chances: Array) -> list[tuple[tuple[int, ...], Array]]:
        powers: dict[tuple[int, ...], Array] = {(0,) * len(self.direct): chances}

        def power(counts: tuple[int, ...]) -> Array:
            reached = (0,) * len(counts)
            for axis, number in enumerate(counts):
                for step in range(1, number + 1):
                    before, reached = reached, (*reached[:axis], step, *reached[axis + 1 :])
                    if reached not in powers:
                        powers[reached] = self.direct[axis].apply(powers[before])
            return powers[counts]

        return [
            (shift, np.add.reduce([chance * power(counts) for counts, chance in terms]))
            for shift, terms in self.terms.items()
        ]

    def apply(self, chances: Array) -> Array:
        if self.mixed and chances.ndim == 1:
            return chances @ self.mixed[()]
        flat = chances.reshape(-1, chances.shape[-1])
        parts = [(s, flat @ m) for s, m in self.mixed.items()] if self.mixed else self._moved(flat)
        lengths = chances.shape[:-1]
        result = np.zeros(
            (*(n + more for n, more in zip(lengths, self.reach, strict=True)), flat.shape[1])
        )
        for shift, part in parts:
            window = tuple(slice(s, s + n) for s, n in zip(shift, lengths, strict=True))
            result[window] += part.reshape(chances.shape)
        return _trimmed(result)


def _attack_counts(pool: Pool) -> list[float]:
    """The chance of each total number of attacks, from none up."""
    each = trees.attacks_of_one(pool)
    if len(each) == 1:
        return [0.0] * (pool.count * max(each)) + [1.0]
    one = np.array([each.get(number, 0.0) for number in range(max(each) + 1)])
    total = np.ones(1)
    for _ in range(pool.count):
        total = np.convolve(total, one)
    return list(total[: np.flatnonzero(total > _NEGLIGIBLE)[-1] + 1].tolist())


def _trimmed(chances: Array) -> Array:
    """Without the far end of each counting axis, where it is too unlikely to show in a float."""
    for axis in range(chances.ndim - 1):
        while chances.shape[axis] > 1 and chances.take(-1, axis).sum() < _NEGLIGIBLE:
            chances = chances[(slice(None),) * axis + (slice(-1),)]
    return chances


def _padded_sum(left: Array, right: Array) -> Array:
    if left.shape == right.shape:
        return left + right
    total = np.zeros(np.maximum(left.shape, right.shape))
    for part in (left, right):
        total[tuple(map(slice, part.shape))] += part
    return total

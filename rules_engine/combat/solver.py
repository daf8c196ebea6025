"""The odds of a plan: exact, or sampled and marked as such where that would be too large."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rules_engine.combat import exact, sampling
from rules_engine.combat.exact import Budget, Spread, TooLarge
from rules_engine.combat.funnel import Funnel, Funnels
from rules_engine.combat.plan import Branch, Plan, Stage, Update, Volley, check_size
from rules_engine.combat.trees import Defences

WORK = 1.5e9
"""About two seconds of exact work."""
TRIALS = 10_000
_FEWEST_TRIALS = 50


@dataclass(frozen=True)
class Odds:
    plan: Plan
    states: Spread
    """The chance of each final state of the target."""
    trials: int
    """How many samples stand behind it; 0 if it is exact."""
    _volleys: list[tuple[Volley, Spread]]
    _defences: Defences

    @property
    def error(self) -> float:
        """The most by which any chance is off, 19 times in 20; 0 if exact."""
        return 0.98 / math.sqrt(self.trials) if self.trials else 0

    @property
    def has_attacks(self) -> bool:
        """Whether any dice are rolled at all."""
        return any(pool.count for volley, _ in self._volleys for pool in volley.pools)

    @cached_property
    def slain(self) -> list[float]:
        """The chance that exactly k models die, from none to all."""
        chances = [0.0] * (self.plan.target.models + 1)
        for state, chance in self.states.items():
            chances[self.plan.target.slain(state)] += chance
        return chances

    @property
    def at_least(self) -> list[float]:
        """The chance that k or more die."""
        return [min(1.0, total) for total in np.cumsum(self.slain[::-1])[::-1].tolist()]

    @property
    def mean_slain(self) -> float:
        return sum(number * chance for number, chance in enumerate(self.slain))

    @cached_property
    def lost(self) -> dict[float, float]:
        """The chance of each number of wounds removed."""
        chances: dict[float, float] = {}
        for state, chance in self.states.items():
            number = self.plan.target.lost(state)
            chances[number] = chances.get(number, 0) + chance
        return dict(sorted(chances.items()))

    @property
    def mean_lost(self) -> float:
        return sum(number * chance for number, chance in self.lost.items())

    @cached_property
    def marks(self) -> dict[str, float]:
        """The chance of each of the target's marks."""
        chances: dict[str, float] = {}
        for state, chance in self.states.items():
            for mark in self.plan.target.marks(state):
                chances[mark] = chances.get(mark, 0) + chance
        return chances

    @cached_property
    def figures(self) -> dict[str, float]:
        """The means of the target's further figures, and of each aside."""
        means = dict(self._funnels.asides)
        for state, chance in self.states.items():
            for name, value in self.plan.target.figures(state).items():
                means[name] = means.get(name, 0) + chance * value
        return means

    @property
    def funnels(self) -> list[Funnel]:
        return list(self._funnels.pools.values())

    @cached_property
    def _funnels(self) -> Funnels:
        funnels = Funnels(self._defences)
        for volley, spread in self._volleys:
            funnels.add(volley, _typical(self.plan, spread), sum(spread.values()))
        return funnels


def _typical(plan: Plan, spread: Spread) -> Hashable:
    """The least hurt of the states, so that there is somebody left to roll saves."""
    return min(spread, key=plan.target.lost)


def solve(plan: Plan, *, work: float = WORK, trials: int = TRIALS) -> Odds:
    """The same plan always gives the same answer, sampled or not."""
    run = _Run(plan, work, trials)
    states = run.stages(plan.stages, {plan.target.start: 1.0})
    return Odds(plan, states, trials if run.sampled else 0, run.volleys, run.defences)


class _Run:
    def __init__(self, plan: Plan, work: float, trials: int) -> None:
        self.defences = Defences(plan.target)
        self.budget = Budget(work)
        self.trials = trials
        self.sampled = False
        self.volleys: list[tuple[Volley, Spread]] = []

    @cached_property
    def random(self) -> np.random.Generator:
        return np.random.default_rng(0)

    def stages(self, stages: Iterable[Stage], spread: Spread) -> Spread:
        for stage in stages:
            if isinstance(stage, Volley):
                spread = self._volley(stage, spread)
            elif isinstance(stage, Update):
                spread = _merged((stage.change(state), p) for state, p in spread.items())
            else:
                spread = self._branch(stage, spread)
        return spread

    def _volley(self, volley: Volley, spread: Spread) -> Spread:
        check_size(0, (volley,))
        self.volleys.append((volley, spread))
        try:
            return exact.resolve(volley, spread, self.defences, self.budget)
        except TooLarge:
            self.sampled = True
            trials = max(_FEWEST_TRIALS, math.ceil(self.trials * sum(spread.values())))
            return sampling.resolve(volley, spread, self.defences, trials, self.random)

    def _branch(self, branch: Branch, spread: Spread) -> Spread:
        parts: dict[Hashable, Spread] = {}
        for state, chance in spread.items():
            parts.setdefault(branch.key(state), {})[state] = chance
        ends = (self.stages(branch.stages(key), part) for key, part in parts.items())
        return _merged(pair for end in ends for pair in end.items())


def _merged(pairs: Iterable[tuple[Hashable, float]]) -> Spread:
    spread: Spread = {}
    for state, chance in pairs:
        spread[state] = spread.get(state, 0.0) + chance
    return spread

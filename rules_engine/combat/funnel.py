"""The way from attacks to damage, step by step, in mean numbers of dice."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

from rules_engine.combat import trees
from rules_engine.combat.plan import Aside, Volley, Wound
from rules_engine.combat.rolls import Roll, Then
from rules_engine.combat.trees import Defences


@dataclass
class Step:
    step: str
    need: str
    why: tuple[str, ...]
    rolled: float = 0
    passed: float = 0
    amount: float | None = None
    """The mean total, for a roll that gives a number."""
    notes: dict[str, float] = field(default_factory=dict)
    """The mean number of each noted result, such as `critical`."""


@dataclass
class Funnel:
    """One pool's steps. The target's are those of the model that is hit first."""

    name: str
    why: tuple[str, ...]
    attacks: float = 0
    steps: dict[tuple[str, str, tuple[str, ...]], Step] = field(default_factory=dict)


class Funnels:
    def __init__(self, defences: Defences) -> None:
        self.defences = defences
        self.pools: dict[str, Funnel] = {}
        self.asides: dict[str, float] = {}

    def add(self, volley: Volley, state: Hashable, weight: float) -> None:
        """Count a volley that happens with chance `weight`, against a target in `state`."""
        for pool in volley.pools:
            each = sum(number * chance for number, chance in trees.attacks_of_one(pool).items())
            funnel = self.pools.setdefault(pool.name, Funnel(pool.name, pool.why))
            funnel.attacks += weight * pool.count * each * pool.bundle
            for leaf, mean in self._follow(pool.tree, weight * pool.count * each, funnel).items():
                if isinstance(leaf, Wound):
                    facing = self.defences.target.facing(state, leaf.kind)
                    if facing is not None:
                        self._follow(self.defences.tree(facing, leaf.kind), mean, funnel)

    def _follow(self, tree: Then, weight: float, funnel: Funnel) -> dict[Hashable, float]:
        """Level by level, so that steps are listed as they are rolled. Gives the leaves' means."""
        found: dict[Hashable, float] = {}
        level = [(item, weight) for item in tree]
        while level:
            rolls: dict[Roll, float] = {}
            for item, mean in level:
                if isinstance(item, Roll):
                    rolls[item] = rolls.get(item, 0) + mean
                elif isinstance(item, Aside):
                    self.asides[item.name] = self.asides.get(item.name, 0) + mean
                else:
                    found[item] = found.get(item, 0) + mean
            level = [pair for roll, mean in rolls.items() for pair in _count(roll, mean, funnel)]
        return found


def _count(roll: Roll, mean: float, funnel: Funnel) -> list[tuple[Hashable, float]]:
    step = funnel.steps.setdefault(roll.label, Step(*roll.label))
    step.rolled += mean
    following = []
    for result, chance in roll.chances():
        share = mean * chance
        step.passed += share * result.passed
        if result.amount is not None:
            step.amount = (step.amount or 0) + share * result.amount
        if result.note:
            step.notes[result.note] = step.notes.get(result.note, 0) + share
        following += [(item, share) for item in result.then]
    return following

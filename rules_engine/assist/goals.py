"""What an army is built to fight, and how well a unit does at it by the odds engine."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.combat.sides import Side, Situation
from rules_engine.errors import RollcallError
from rules_engine.roster.compare import Loadout, loadout
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report, Ruleset

GOALS = {"all-round": "All-round", "tanks": "Against tanks", "hordes": "Against hordes"}

_PHASES = {"shooting": 1.0, "melee": 0.5}
"""Blows count for half, since a unit has to get there first."""
_MOST_TARGETS = 4
_SOLVER_WORK = 20_000
_SOLVER_TRIALS = 100
_WORK_OF_AN_ATTACK = 50


@dataclass(frozen=True)
class Goal:
    targets: tuple[Side, ...]


def named_goal(ruleset: Ruleset, key: str) -> Goal | None:
    """One of `GOALS`. A ruleset's typical targets run from light infantry to a tank."""
    typical = ruleset.combat.typical_targets if ruleset.combat else ()
    targets = {"all-round": typical, "tanks": typical[-1:], "hordes": typical[:1]}.get(key)
    return Goal(targets) if targets else None


def against(enemy: Report) -> Goal | None:
    """The kinds of unit on which a roster spends most."""
    combat = enemy.ruleset.combat
    if combat is None:
        return None
    spent: dict[str, float] = {}
    sides: dict[str, Side] = {}
    for unit in enemy.units:
        if unit.model_count:
            spent[unit.name] = spent.get(unit.name, 0) + unit.points
            sides.setdefault(unit.name, combat.side(unit))
    dearest = sorted(spent, key=lambda name: -spent[name])[:_MOST_TARGETS]
    return Goal(tuple(sides[name] for name in dearest)) if dearest else None


@dataclass(frozen=True)
class Blow:
    """What a unit is expected to do to one target in one phase."""

    target: Side
    phase: str
    slain: float
    lost: float

    @property
    def share(self) -> float:
        """How much of the target it removes, from 0 to 1."""
        wounds = _wounds(self.target)
        return min(1.0, max(self.slain / self.target.count, self.lost / wounds if wounds else 0))


class Scorer:
    def __init__(self, ruleset: Ruleset, goal: Goal) -> None:
        self.ruleset, self.goal = ruleset, goal
        self.work = 0
        """Spent so far, in the bench's measure."""
        self._known: dict[Loadout, list[Blow]] = {}

    def blows(self, top: Node) -> list[Blow]:
        key = loadout(top)
        if key not in self._known:
            combat = self.ruleset.combat
            sides = [combat.side(unit) for unit in self.ruleset.units(top)] if combat else []
            self._known[key] = [
                self._blow(sides, target, phase)
                for target in self.goal.targets
                for phase in _PHASES
            ]
        return self._known[key]

    def _blow(self, sides: list[Side], target: Side, phase: str) -> Blow:
        from rules_engine.combat.solver import solve  # a search with no goal starts without NumPy

        assert self.ruleset.combat is not None
        slain = lost = 0.0
        for side in sides:
            self.work += _WORK_OF_AN_ATTACK
            try:
                plan = self.ruleset.combat.plan(side, target, Situation(phase, charged=True))
                odds = solve(plan, work=_SOLVER_WORK, trials=_SOLVER_TRIALS)
            except RollcallError:  # a profile that cannot be read earns the unit nothing
                continue
            slain, lost = slain + odds.mean_slain, lost + odds.mean_lost
        return Blow(target, phase, min(slain, target.count), lost)

    def harm(self, top: Node) -> list[float]:
        """The share of each target that it removes in a turn."""
        blows = self.blows(top)
        return [
            sum(blow.share * _PHASES[blow.phase] for blow in blows if blow.target is target)
            for target in self.goal.targets
        ]

    def worth(self, top: Node, army: Sequence[Node]) -> float:
        """Its harm, counting for more against a target that the army does little to so far."""
        others = [self.harm(other) for other in army if loadout(other) in self._known]
        done = [sum(harms) for harms in zip([0.0] * len(self.goal.targets), *others, strict=True)]
        return sum(harm / (0.5 + so_far) for harm, so_far in zip(self.harm(top), done, strict=True))

    def best_blow(self, top: Node, army: Sequence[Node]) -> Blow | None:
        """That which is the largest part of what the whole army does to its target."""
        harms = zip(*(self.harm(other) for other in army), strict=True)
        totals = {id(t): sum(each) for t, each in zip(self.goal.targets, harms, strict=True)}
        telling = [blow for blow in self.blows(top) if blow.share >= 0.02]
        return max(telling, key=lambda b: b.share / totals[id(b.target)], default=None)


def _wounds(side: Side) -> int:
    printed = ((g.count, g.stats.get("W") or g.stats.get("HP") or "") for g in side.models)
    return sum(count * int(wounds) for count, wounds in printed if wounds.isdecimal())

"""A plan played out with dice, in the handfuls that players would roll."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from rules_engine.combat import trees
from rules_engine.combat.plan import Aside, Branch, Plan, Pool, Stage, Update, Volley, Wound
from rules_engine.combat.rolls import Faces, Result, Roll, Then, amount
from rules_engine.combat.trees import Defences


@dataclass(frozen=True)
class Request:
    """`throws` throws of the roll's dice."""

    pool: str
    roll: Roll
    throws: int
    reroll: bool = False
    by_target: bool = False
    """Whether it belongs to the target's own tree, as a save does."""


class DiceSource(Protocol):
    def throw(self, request: Request) -> Sequence[int]:
        """`request.throws * request.roll.dice` faces, throw by throw."""


class RandomDice:
    def __init__(self, generator: random.Random) -> None:
        self.generator = generator

    def throw(self, request: Request) -> list[int]:
        faces = range(1, request.roll.sides + 1)
        return self.generator.choices(faces, k=request.throws * request.roll.dice)


class ScriptedDice:
    """The given faces, in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = list(faces)

    def throw(self, request: Request) -> list[int]:
        number = request.throws * request.roll.dice
        if number > len(self.left):
            raise ValueError(f"The script has no {number} dice left for {request.roll.step}.")
        thrown, self.left = self.left[:number], self.left[number:]
        return thrown


@dataclass(frozen=True)
class Throw:
    faces: Faces
    result: Result
    first: Faces | None = None
    """What it showed before a re-roll."""


@dataclass
class Handful:
    pool: str
    step: str
    need: str
    why: tuple[str, ...]
    throws: list[Throw]

    @property
    def passed(self) -> int:
        return sum(throw.result.passed for throw in self.throws)


@dataclass
class Rolled:
    state: Hashable
    """The target's final state."""
    handfuls: list[Handful] = field(default_factory=list)
    asides: Counter[str] = field(default_factory=Counter)


def play(plan: Plan, dice: DiceSource) -> Rolled:
    game = _Game(plan, dice)
    game.stages(plan.stages)
    return game.rolled


class _Game:
    def __init__(self, plan: Plan, dice: DiceSource) -> None:
        self.target = plan.target
        self.defences = Defences(plan.target)
        self.dice = dice
        self.rolled = Rolled(plan.target.start)

    def stages(self, stages: Iterable[Stage]) -> None:
        for stage in stages:
            if isinstance(stage, Update):
                self.rolled.state = stage.change(self.rolled.state)
            elif isinstance(stage, Branch):
                self.stages(stage.stages(stage.key(self.rolled.state)))
            else:
                self._volley(stage)

    def _volley(self, volley: Volley) -> None:
        dealt: dict[Wound, Counter[str]] = {
            wound: Counter() for wound in trees.wounds_in_order(volley)[0]
        }
        for pool in volley.pools:
            for leaves in self._trees(pool.name, pool.tree, self._attacks(pool)):
                for leaf, number in leaves.items():
                    if isinstance(leaf, Wound):
                        dealt[leaf][pool.name] += number
        for wound, by_pool in dealt.items():
            for name, number in by_pool.items():
                self._suffer(name, wound.kind, number)

    def _attacks(self, pool: Pool) -> int:
        if not pool.attacks.count:
            return pool.count * max(pool.attacks.bonus, pool.minimum, 0)
        roll = amount(
            "Attacks", pool.attacks, lambda n: ("attack",) * max(n, pool.minimum), pool.why
        )
        return sum(each["attack"] for each in self._trees(pool.name, (roll,), pool.count))

    def _suffer(self, pool: str, kind: Hashable, number: int) -> None:
        while number and (facing := self.target.facing(self.rolled.state, kind)) is not None:
            batch = self._alike(facing, kind, number)
            number -= batch
            for leaves in self._trees(
                pool, self.defences.tree(facing, kind), batch, by_target=True
            ):
                if self.target.facing(self.rolled.state, kind) is not None:
                    self.rolled.state = self.target.apply(self.rolled.state, kind, leaves)

    def _alike(self, facing: Hashable, kind: Hashable, most: int) -> int:
        """How many wounds are sure to meet the same defence, and so can be rolled together."""
        level = seen = {self.rolled.state}
        for batch in range(1, most):
            level = {new for state in level for new in self.defences.after(state, kind)} - seen
            if not level:
                break
            if any(self.target.facing(state, kind) not in (facing, None) for state in level):
                return batch
            seen = seen | level
        return most

    def _trees(
        self, pool: str, tree: Then, copies: int, *, by_target: bool = False
    ) -> list[Counter[Hashable]]:
        """Run a tree `copies` times side by side, and give the leaves of each."""
        leaves: list[Counter[Hashable]] = [Counter() for _ in range(copies)]
        pending: dict[Roll, list[int]] = {}

        def place(then: Then, owner: int) -> None:
            for item in then:
                if isinstance(item, Roll):
                    pending.setdefault(item, []).append(owner)
                else:
                    leaves[owner][item] += 1
                    if isinstance(item, Aside):
                        self.rolled.asides[item.name] += 1

        for owner in range(copies):
            place(tree, owner)
        heights: dict[Roll, int] = {}
        while pending:
            roll = max(pending, key=lambda waiting: _height(waiting, heights))
            owners = pending.pop(roll)
            throws = self._throw(Request(pool, roll, len(owners), by_target=by_target))
            for owner, thrown in zip(owners, throws, strict=True):
                place(thrown.result.then, owner)
        return leaves

    def _throw(self, request: Request) -> list[Throw]:
        roll = request.roll
        throws = throw(request, self.dice)
        handfuls = self.rolled.handfuls
        same = (
            h
            for h in handfuls[::-1]
            if (h.pool, h.step, h.need, h.why) == (request.pool, *roll.label)
        )
        if (handful := next(same, None)) is not None:
            handful.throws += throws
        else:
            handfuls.append(Handful(request.pool, *roll.label, list(throws)))
        return throws


def throw(request: Request, dice: DiceSource) -> list[Throw]:
    """One handful, with its re-rolls."""
    results = request.roll.results
    throws = [Throw(faces, results[faces]) for faces in _faces(request, dice)]
    again = [index for index, first in enumerate(throws) if first.result.reroll]
    second = replace(request, throws=len(again), reroll=True)
    for index, faces in zip(again, _faces(second, dice), strict=True):
        throws[index] = Throw(faces, results[faces], throws[index].faces)
    return throws


def _faces(request: Request, dice: DiceSource) -> list[Faces]:
    each = request.roll.dice
    thrown = dice.throw(request) if each and request.throws else ()
    return [tuple(sorted(thrown[n * each : (n + 1) * each])) for n in range(request.throws)]


def _height(roll: Roll, known: dict[Roll, int]) -> int:
    """The longest chain of rolls from here. Higher ones go first, so that later ones gather."""
    if roll not in known:
        below = {
            item
            for result in roll.results.values()
            for item in result.then
            if isinstance(item, Roll)
        }
        known[roll] = 1 + max((_height(item, known) for item in below), default=0)
    return known[roll]

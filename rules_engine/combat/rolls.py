"""One roll of the dice and what each result leads to. Rolls chain into trees.

A tree's leaves are any hashable values: wounds for the target, or what a wound does to it.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.errors import LimitExceeded

Then = tuple[Hashable, ...]
"""All that follows: further `Roll`s and leaves. Repeat one to have several; empty is nothing."""
Faces = tuple[int, ...]
"""What the dice show, lowest first."""
Reroll = Literal["", "ones", "failures"]

_MOST_RESULTS = 5_000


class Result(NamedTuple):
    then: Then = ()
    passed: bool = False
    """Whether it counts as a success in the funnel and on the dice."""
    reroll: bool = False
    """Whether it is rolled again, once, if it comes up first."""
    note: str = ""
    """What to say beside the dice, such as `critical` or `Immobilised`."""
    amount: float | None = None
    """For a roll that gives a number, such as damage."""


@dataclass(frozen=True, eq=False, slots=True)
class Roll:
    step: str
    """`Hit`, `Wound`, `Save`: rolls with the same step, need and reasons are shown together."""
    need: str
    """`3+`, or for a number `D6`."""
    why: tuple[str, ...]
    """The rule behind the number, and each rule that changed it, in a player's words."""
    dice: int
    sides: int
    results: dict[Faces, Result]

    @property
    def label(self) -> tuple[str, str, tuple[str, ...]]:
        return self.step, self.need, self.why

    def chances(self) -> list[tuple[Result, float]]:
        """Each result with the chance that it is the final one, after any re-roll."""
        pairs = list(
            zip(self.results.values(), _throws(self.dice, self.sides).values(), strict=True)
        )
        again = sum([chance for result, chance in pairs if result.reroll])
        if not again:
            return pairs
        return [(result, chance * (again + (not result.reroll))) for result, chance in pairs]


@lru_cache(maxsize=64)
def _throws(dice: int, sides: int) -> dict[Faces, float]:
    if math.comb(dice + sides - 1, dice) > _MOST_RESULTS:
        raise LimitExceeded(f"{dice}D{sides} is past the limit of dice in one roll.")
    return {
        faces: math.factorial(dice)
        / math.prod(map(math.factorial, Counter(faces).values()))
        / sides**dice
        for faces in itertools.combinations_with_replacement(range(1, sides + 1), dice)
    }


def roll(
    step: str,
    need: str,
    judge: Callable[[Faces], Result],
    why: Iterable[str] = (),
    *,
    dice: int = 1,
    sides: int = 6,
) -> Roll:
    """Any roll: `judge` says what each throw does."""
    results = {faces: judge(faces) for faces in _throws(dice, sides)}
    return Roll(step, need, tuple(why), dice, sides, results)


def at_least(
    step: str,
    need: int,
    success: Then = (),
    failure: Then = (),
    why: Iterable[str] = (),
    reroll: Reroll = "",
) -> Roll:
    """A D6 that passes on `need` or more."""

    def judge(faces: Faces) -> Result:
        passed = faces[0] >= need
        again = (reroll == "failures" and not passed) or (reroll == "ones" and faces[0] == 1)
        return Result(success if passed else failure, passed, again)

    return roll(step, f"{need}+", judge, why)


def amount(step: str, dice: Dice, then: Callable[[int], Then], why: Iterable[str] = ()) -> Roll:
    """A number, such as damage. A fixed one rolls no dice but still shows as a step."""
    outcomes = {total: then(total) for total in range(dice.lowest, dice.highest + 1)}

    def judge(faces: Faces) -> Result:
        total = sum(faces) + dice.bonus
        return Result(outcomes[total], True, amount=total)

    return roll(step, str(dice), judge, why, dice=dice.count, sides=dice.sides)

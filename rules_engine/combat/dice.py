"""Dice expressions as profiles print them: `3`, `D6`, `2D3+1`."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from rules_engine.errors import UnreadableInput

_EXPRESSION = re.compile(r"(?:(\d{1,3})\+)?(\d{0,2})d(\d{1,2})(?:([+-])(\d{1,3}))?")
_DASHES = str.maketrans("−–—", "---")


@dataclass(frozen=True, slots=True)
class Dice:
    """`count` dice of `sides`, plus `bonus`. With no dice it is a fixed number."""

    count: int = 0
    sides: int = 6
    bonus: int = 0

    @classmethod
    def fixed(cls, value: int) -> Dice:
        return cls(0, 6, value)

    @classmethod
    def parse(cls, text: str) -> Dice:
        plain = "".join(text.translate(_DASHES).lower().split())
        if plain.isascii() and plain.isdecimal() and len(plain) < 7:
            return cls.fixed(int(plain))
        found = _EXPRESSION.fullmatch(plain)
        if found is None or int(found[3]) < 2 or int(found[2] or 1) < 1:
            raise UnreadableInput(f"“{text[:40]}” is not a number or a roll such as D6 or 2D3+1.")
        bonus = int(found[1] or 0) + (int(found[4] + found[5]) if found[4] else 0)
        return cls(int(found[2] or 1), int(found[3]), bonus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.count if self.count > 1 else ''}D{self.sides}{bonus}"

    def plus(self, bonus: int) -> Dice:
        return replace(self, bonus=self.bonus + bonus)

    @property
    def lowest(self) -> int:
        return self.count + self.bonus

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.bonus

    @property
    def mean(self) -> float:
        return (self.lowest + self.highest) / 2

    def chances(self) -> dict[int, float]:
        """The chance of each total."""
        return {total + self.bonus: chance for total, chance in _totals(self.count, self.sides)}


@lru_cache(maxsize=256)
def _totals(count: int, sides: int) -> tuple[tuple[int, float], ...]:
    """A further die makes each total from the `sides` totals below it: a running sum."""
    ways, gap = [1], [0] * (sides - 1)
    for _ in range(count):
        sums = list(accumulate([*gap, *ways, *gap], initial=0))
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    rolls = sides**count
    return tuple((total, number / rolls) for total, number in enumerate(ways, count))

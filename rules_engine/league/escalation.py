"""The points limit of each round."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Escalation:
    """Start at `start` points and add `step` after each `every` rounds, up to `cap`."""

    start: int
    step: int = 0
    every: int = 1
    cap: int | None = None

    def limit(self, round_number: int) -> int:
        points = self.start + self.step * (max(round_number - 1, 0) // max(self.every, 1))
        return points if self.cap is None else min(points, self.cap)

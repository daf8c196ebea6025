"""A roll-off: the highest D6 wins, and those who tie for it add further dice."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class RollOff:
    winner: int
    dice: tuple[tuple[int, ...], ...]
    """Each player's dice."""


def roll_off(players: int, d6: Callable[[], int]) -> RollOff:
    dice: list[list[int]] = [[] for _ in range(players)]
    leaders = list(range(players))
    while len(leaders) > 1:
        for player in leaders:
            dice[player].append(d6())
        best = max(sum(dice[player]) for player in leaders)
        leaders = [player for player in leaders if sum(dice[player]) == best]
    return RollOff(leaders[0], tuple(map(tuple, dice)))

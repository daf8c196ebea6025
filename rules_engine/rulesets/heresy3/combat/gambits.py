"""The gambits of a challenge. Each states only what it changes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Gambit:
    name: str
    keep: Callable[[Sequence[int]], int] | None = None
    """Which of two dice the Focus Roll uses; None for a single die."""
    skill: int = 0
    heavier: int = 0
    """Added to Strength and Damage."""
    single_attack: bool = False
    flurry: bool = False
    """D3 more attacks, and Damage 1 for all."""
    next_advantage: bool = False
    counts_misses: bool = False
    taunts: bool = False
    support_attacks: bool = False
    """Support adds attacks, and nothing to Focus."""
    forbids: bool = False
    withdraws: bool = False


NONE = Gambit("None")
GAMBITS = {
    "": NONE,
    "seize": Gambit("Seize the Initiative", keep=max),
    "flurry": Gambit("Flurry of Blows", flurry=True),
    "test": Gambit("Test the Foe", next_advantage=True),
    "guard": Gambit("Guard Up", skill=1, single_attack=True, counts_misses=True),
    "taunt": Gambit("Taunt and Bait", taunts=True),
    "grandstand": Gambit("Grandstand", keep=min, support_attacks=True),
    "feint": Gambit("Feint and Riposte", forbids=True),
    "withdraw": Gambit("Withdraw", single_attack=True, withdraws=True),
    "finishing": Gambit("Finishing Blow", keep=min, heavier=1),
}


def as_picked(first: Gambit, second: Gambit) -> tuple[Gambit, Gambit]:
    """The second picker goes without if its gambit is taken, forbidden or for first pickers."""
    return first, NONE if second is first or first.forbids or second.forbids else second

"""How much of a target an attack takes, in terms that hold for squads, monsters and tanks."""

from contextlib import suppress
from functools import lru_cache

from rules_engine.combat import printed
from rules_engine.combat.sides import Models, Side
from rules_engine.combat.solver import Odds
from rules_engine.errors import UnreadableInput

WIPED_OUT = "Wiped out"
CELL_WORK = 2e7
CELL_TRIALS = 1_000
"""What one of the many attacks in a heat map may cost."""


def share_destroyed(odds: Odds, target: Side) -> float:
    """The mean share of its wounds that the target loses, or of its models if that is more."""
    wounds = sum(group.count * _wounds(group) for group in target.models)
    by_models = odds.mean_slain / max(odds.plan.target.models, 1)
    return min(1.0, max(by_models, odds.mean_lost / max(wounds, *odds.lost, 1)))


def counts_wounds(odds: Odds) -> bool:
    """Whether wounds lost say more than models slain, as they do of one large model."""
    return odds.plan.target.models == 1 and max(odds.lost) > 1


def has_wounds(side: Side) -> bool:
    return any(_wounds(group) > 1 for group in side.models)


def _wounds(group: Models) -> int:
    return _at_least_one(group.stats.get("W") or group.stats.get("HP") or "1")


@lru_cache(maxsize=256)
def _at_least_one(text: str) -> int:
    with suppress(printed.Special, UnreadableInput):
        return printed.number(text) or 1
    return 1

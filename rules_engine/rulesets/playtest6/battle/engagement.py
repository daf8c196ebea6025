"""Whom each engaged model strikes, on a table that knows where they stand (R62)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from rules_engine.battle.game import Game
from rules_engine.battle.queries import Opponents
from rules_engine.rulesets.playtest6.battle import units

SUPPORT = 3
Reach = list[tuple[str, list[str]]]
"""For each engaged model, its group and the pieces that it can strike, the usual one first."""


def reach_of(game: Game, piece: str, targets: Sequence[str]) -> Reach | None:
    found = game.table.hint(game, Opponents(units.head(game, piece), SUPPORT))
    if found is None:
        return None
    return [
        (group, able)
        for group, models in found.items()
        for near in models
        if group.rpartition("/")[0] == piece and (able := [t for t in targets if t in near])
    ]


def free_for(reach: Reach, target: str) -> int:
    """How many could strike it, and otherwise would not."""
    return sum(target in able[1:] for _, able in reach)


def shares(reach: Reach, sent: Mapping[str, int]) -> dict[str, Counter[str]]:
    """By target, how many of each group strike it, when some are `sent` at other targets."""
    left, found = Counter(sent), dict[str, Counter[str]]()
    for group, (usual, *others) in reach:
        target = next((other for other in others if left[other] > 0), usual)
        left[target] -= target != usual
        found.setdefault(target, Counter())[group] += 1
    return found

"""Both units as one machine of states, and what the odds page says of each state."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from rules_engine.combat.plan import Target
from rules_engine.combat.rolls import Then
from rules_engine.rulesets.heresy3.combat.body import Body, Standing
from rules_engine.rulesets.heresy3.combat.harm import ATTACKER, TARGET, Advantage, Harm, Miss

_MOST_MISSES = 20
_STATS = {"s": "Strength", "t": "Toughness", "i": "Initiative", "ws": "WS", "a": "Attacks"}


class Score(NamedTuple):
    """How a fight or a challenge stands. Pairs are indexed by side."""

    lead: int | None = None
    """The attackers' Combat Resolution Points less the target's, once they are counted."""
    advantage: int = ATTACKER
    misses: tuple[int, int] = (0, 0)
    taunts: tuple[int, int] = (0, 0)
    tested: int | None = None
    """The side whose next Advantage is automatic."""
    withdrawn: bool = False


class Clash(NamedTuple):
    target: Standing
    attacker: Standing
    score: Score = Score()

    def of(self, side: int) -> Standing:
        return self.attacker if side else self.target

    def having(self, side: int, standing: Standing) -> Clash:
        if side == TARGET:
            return Clash(standing, self.attacker, self.score)
        return Clash(self.target, standing, self.score)

    def scored(self, **changes: Any) -> Clash:
        return self._replace(score=self.score._replace(**changes))


def bumped(pair: tuple[int, int], side: int) -> tuple[int, int]:
    first, second = (min(n + (i == side), _MOST_MISSES) for i, n in enumerate(pair))
    return first, second


class Fray(Target[Clash]):
    """Without a body for the attackers, nothing befalls them."""

    def __init__(self, target: Body, attacker: Body | None = None) -> None:
        self.bodies = (target, attacker) if attacker else (target,)
        self.start = Clash(target.start, attacker.start if attacker else Standing(()))
        self.models = sum(target.squad.counts)

    def facing(self, state: Clash, kind: Harm) -> Hashable | None:
        if isinstance(kind, (Miss, Advantage)):
            return True
        return self.bodies[kind.side].facing(state.of(kind.side), kind)

    def defence(self, facing: Any, kind: Harm) -> Then:
        if isinstance(kind, (Miss, Advantage)):
            return ()
        return self.bodies[kind.side].defence(facing, kind)

    def apply(self, state: Clash, kind: Harm, leaves: Mapping[Any, int]) -> Clash:
        side = kind.side
        if isinstance(kind, Advantage):
            return state.scored(advantage=side)
        if isinstance(kind, Miss):
            return state.scored(misses=bumped(state.score.misses, side))
        return state.having(side, self.bodies[side].apply(state.of(side), kind, leaves))

    def slain(self, state: Clash) -> int:
        return self.bodies[TARGET].slain(state.target)

    def lost(self, state: Clash) -> float:
        return self.bodies[TARGET].lost(state.target)

    def marks(self, state: Clash) -> Iterator[str]:
        for side, body in enumerate(self.bodies):
            standing = state.of(side)
            words = ["Wiped out"] if body.full and body.wiped(standing) else []
            words += sorted(standing.statuses - body.start.statuses)
            words += ["Explodes"] * (("Explodes", 0) in standing.tags)
            words += [f"{_STATS[str(x)]} lowered" for tag, x in standing.tags if tag == "Phage"]
            yield from (f"Attackers: {word}" if side else word for word in words)
        if (lead := state.score.lead) is not None:
            yield "Attackers win" if lead > 0 else "Target wins" if lead < 0 else "Drawn"

    def figures(self, state: Clash) -> Mapping[str, float]:
        if len(self.bodies) == 1:
            return {}
        body = self.bodies[-1]
        return {
            "Attackers slain": body.slain(state.attacker),
            "Attackers' Wounds lost": body.lost(state.attacker),
            "Attackers' lead in Combat Resolution Points": state.score.lead or 0,
        }

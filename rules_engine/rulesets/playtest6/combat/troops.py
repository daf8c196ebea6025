"""Models with Wounds under attack: who takes each wound, their saves, and Instant Death."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import Then, amount
from rules_engine.rulesets.playtest6.combat import charts
from rules_engine.rulesets.playtest6.combat.attack import Blow
from rules_engine.rulesets.playtest6.combat.body import Body, GroupResult, Turn, UnitResult
from rules_engine.rulesets.playtest6.combat.saves import Shelter, cover_for, saving
from rules_engine.rulesets.playtest6.combat.units import Group, Squad

_SURPLUS = -1
"""In place of a group: the armour group is already dead, and the wound is discarded."""


class Wounds(NamedTuple):
    left: tuple[int, ...]
    """The Wounds that each group has left. Its most hurt model loses them first."""
    turn: Turn
    reeling: frozenset[int] = frozenset()


class Troops(Body):
    start: Wounds

    def __init__(self, squad: Squad, shelter: Shelter) -> None:
        super().__init__(squad, shelter)
        self._each = [_wounds_left(group) for group in squad.groups]
        self._steps = [[0, *accumulate(each)] for each in self._each]
        left = tuple(steps[-1] for steps in self._steps)
        self.start = Wounds(left, self.fresh_turn(left))

    def facing(self, state: Wounds, blow: Blow) -> int | None:
        if not any(state.left):
            return None
        victim = self.victim(state.turn, state.left, blow.directed)
        return _SURPLUS if victim is None else victim

    def defence(self, facing: int, blow: Blow) -> Then:
        if facing == _SURPLUS:
            return ()
        group = self.squad.groups[facing]
        sources = _instant_death(group, blow)
        return saving(
            self.saves[facing],
            _unsaved(*_wounds_lost(group, sources), group.wounds),
            blow.ap,
            cover_for(group, blow, self.shelter),
            critical=blow.kind == "critical",
            strike=blow.strike,
            instant_death=bool(sources),
        )

    def apply(self, state: Wounds, blow: Blow, leaves: Mapping[Any, int]) -> Wounds:
        left, reeling = state.left, state.reeling
        index = self.victim(state.turn, left, blow.directed) if leaves else None
        if index is not None:
            steps = self._steps[index]
            floor = steps[bisect_right(steps, left[index] - 1) - 1]
            after = max(floor, left[index] - next(iter(leaves)))
            left = (*left[:index], after, *left[index + 1 :])
            if after == floor:
                reeling = reeling - {index} if reeling else reeling
            elif blow.stun:
                reeling = reeling | {index}
        return Wounds(left, state.turn.next() if any(left) else Turn(), reeling)

    def harm(self, leaf: int) -> float:
        return leaf

    def settle(self, state: Wounds) -> Wounds:
        return Wounds(state.left, self.fresh_turn(state.left), state.reeling)

    def destroy(self, state: Wounds) -> Wounds:
        return Wounds((0,) * len(state.left), Turn())

    def alive(self, state: Wounds) -> tuple[int, ...]:
        pairs = zip(self._steps, state.left, strict=True)
        return tuple(bisect_right(steps, left - 1) for steps, left in pairs)

    def lost(self, state: Wounds) -> int:
        return sum(self.start.left) - sum(state.left)

    score = lost

    def marks(self, state: Wounds) -> Iterable[str]:
        return ("Strikes last",) if state.reeling else ()

    def result(self, state: Wounds) -> UnitResult:
        groups = []
        for index, (group, alive) in enumerate(
            zip(self.squad.groups, self.alive(state), strict=True)
        ):
            left = self._each[index][:alive]
            if left:
                left[-1] = state.left[index] - self._steps[index][alive - 1]
            hurt = tuple(group.wounds - each for each in reversed(left) if each < group.wounds)
            reeling = index in state.reeling
            groups.append(
                GroupResult(group.id, group.name, alive, group.count - alive, hurt, reeling)
            )
        return UnitResult(tuple(groups))


def _wounds_left(group: Group) -> list[int]:
    """Model by model, the most hurt last."""
    hurt = [max(1, group.wounds - lost) for lost in reversed(group.hurt)]
    return [group.wounds] * (group.count - len(hurt)) + hurt


def _instant_death(group: Group, blow: Blow) -> list[tuple[int, int, str]]:
    """Each source of it, as the Wounds that it takes, its level and its name (R19)."""
    toughness = group.toughness if blow.strike else group.shot_toughness
    by_strength = charts.wounds_by_strength(blow.strength, toughness)
    sources = []
    if by_strength > 1:
        sources.append((by_strength, 1, f"Strength {blow.strength} on Toughness {toughness}"))
    if blow.instant_death:
        sources.append((2, blow.instant_death, f"level {blow.instant_death}"))
    if blow.destroyer:
        sources.append((2, 1, "Destroyer"))
    if blow.area and "Vulnerable to Blasts/Templates" in group.rules:
        sources.append((2, 2, "Vulnerable to Blasts/Templates"))
    return sources


def _wounds_lost(group: Group, sources: list[tuple[int, int, str]]) -> tuple[int, str]:
    """The largest source that Eternal Warrior leaves (R20)."""
    left = [source for source in sources if source[1] > group.rules.level("Eternal Warrior")]
    if not left:
        return 1, "Eternal Warrior: no Instant Death" if sources else ""
    wounds, _, name = max(left)
    less = group.rules.level("reduce")
    return max(1, wounds - less), f"Instant Death: {name}" + f"; {less} less" * bool(less)


@lru_cache(maxsize=1024)
def _unsaved(wounds: int, why: str, most: int) -> Then:
    if most == 1 or not why:
        return (1,)
    return (amount("Wounds lost", Dice.fixed(wounds), lambda n: (min(n, most),), [why]),)

"""A unit under attack: one line of ordinary models, and behind it one of characters.

Damage always goes to the front of a line, so a line's state is just the wounds that it has lost.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Target
from rules_engine.combat.rolls import Then
from rules_engine.rulesets.strikes import damage, sequence
from rules_engine.rulesets.strikes.damage import REROLL_SPENT, Blow, Guard

State = tuple[int, int, int, frozenset[str]]
"""Wounds lost by each line, models fled, and marks."""

FLEES = "A model flees"
"""As a wound's kind. Any other text as a kind is a mark to set."""
WIPED_OUT = "Wiped out"
FLED = "Models fled"


@dataclass(frozen=True, slots=True)
class Model:
    group: int
    """Its place in `Side.models`."""
    wounds: int
    left: int
    toughness: int
    guard: Guard
    character: bool = False
    leadership: int | None = None
    demise: Dice | None = None
    steadfast: str = ""


class Casualties(Target[State]):
    def __init__(
        self,
        troops: Sequence[Model],
        characters: Sequence[Model] = (),
        *,
        halves_first: bool = False,
        command: str = "",
    ) -> None:
        self.lines = (troops, characters)
        self.models = len(troops) + len(characters)
        self.start = (0, 0, 0, frozenset())
        self.halves_first = halves_first
        self.command = command if command in ("save", "damage") else ""
        places: dict[Guard, int] = {}
        self._guard_of = [[places.setdefault(m.guard, len(places)) for m in x] for x in self.lines]
        self.guards = tuple(places)
        self._ends = [list(accumulate(model.left for model in line)) for line in self.lines]
        self._troop_wounds = self._ends[0][-1] if troops else 0
        self._picked_out = characters[0].left if characters else 0

    def _line(self, state: State, blow: Blow) -> int:
        picked_out = state[1] < self._picked_out and "precision" in blow.kinds
        return 1 if picked_out or state[0] >= self._troop_wounds else 0

    def facing(self, state: State, kind: Blow | str) -> Hashable | None:
        if isinstance(kind, str):
            return kind
        line = self._line(state, kind)
        place = bisect_right(self._ends[line], state[1] if line else state[0])
        if place == len(self._ends[line]):
            return None
        return self._guard_of[line][place], "" if REROLL_SPENT in state[3] else self.command

    def defence(self, facing: Any, kind: Blow | str) -> Then:
        if isinstance(kind, str):
            return ()
        return damage.defence(self.guards[facing[0]], kind, self.halves_first, facing[1])

    def apply(self, state: State, kind: Blow | str, leaves: Mapping[Any, int]) -> State:
        troops, characters, fled, marks = state
        if isinstance(kind, str):
            return (
                troops,
                characters,
                *((fled + 1, marks) if kind == FLEES else (fled, marks | {kind})),
            )
        if not leaves:
            return state
        lost = 0
        for leaf, number in leaves.items():
            if leaf == REROLL_SPENT:
                marks |= {REROLL_SPENT}
            else:
                lost += leaf * number
        if self._line(state, kind):
            ends = self._ends[1]
            return troops, min(characters + lost, ends[bisect_right(ends, characters)]), fled, marks
        ends = self._ends[0]
        return min(troops + lost, ends[bisect_right(ends, troops)]), characters, fled, marks

    def _dead(self, state: State) -> tuple[int, int]:
        return bisect_right(self._ends[0], state[0]), bisect_right(self._ends[1], state[1])

    def slain(self, state: State) -> int:
        return sum(self._dead(state))

    def lost(self, state: State) -> float:
        return state[0] + state[1]

    def dead(self, state: State) -> list[Model]:
        troops, characters = self._dead(state)
        return [*self.lines[0][:troops], *self.lines[1][:characters]]

    def living(self, state: State) -> list[Model]:
        """Those not slain, whether or not they then flee."""
        troops, characters = self._dead(state)
        return [*self.lines[0][troops:], *self.lines[1][characters:]]

    def survivors(self, state: State) -> list[tuple[int, int]]:
        """Each model still there, as its place in `Side.models` and the wounds that it has left."""
        left = [
            (model.group, min(model.left, end - lost))
            for line, ends, lost in zip(self.lines, self._ends, state[:2], strict=True)
            for model, end in zip(line, ends, strict=True)
            if end > lost
        ]
        return left[state[2] :]

    def marks(self, state: State) -> Iterable[str]:
        marks = sorted(state[3] - {sequence.FAILED, REROLL_SPENT})
        troops, characters = self._dead(state)
        if troops + characters == self.models:
            marks.append(WIPED_OUT)
        elif troops + characters + state[2] == self.models:
            marks.append("The last survivors flee")
        if characters and self.lines[0]:
            marks.append("A character is slain")
        return marks

    def figures(self, state: State) -> Mapping[str, float]:
        return {FLED: state[2]} if state[2] else {}

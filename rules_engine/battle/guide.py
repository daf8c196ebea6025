"""What a ruleset supplies for a guided first game. The pupil is the first player."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rules_engine.battle.commands import Answer

if TYPE_CHECKING:
    from rules_engine.battle.engine import Engine, Step
    from rules_engine.battle.game import Game
    from rules_engine.battle.geometry.maps import Map
    from rules_engine.battle.prompts import Answers, Prompt
    from rules_engine.battle.setup import Army
    from rules_engine.combat.roller import DiceSource

PUPIL = 0


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    """The rule."""
    task: str = ""
    """What to do now."""


class Guide(ABC):
    mission: str
    options: Mapping[str, str]

    @abstractmethod
    def detachment(self, army: Army) -> Army:
        """The few simple units of an army that take part."""

    @abstractmethod
    def layout(self) -> Map: ...

    @abstractmethod
    def opening(self, prompt: Prompt) -> Answers | None:
        """Either player's answer before the game; None for the first that the pupil gives."""

    @abstractmethod
    def lesson(self, game: Game, prompt: Prompt | None) -> Lesson:
        """For the pupil, whatever the position."""

    def start(self, engine: Engine, dice: DiceSource | None) -> Step:
        """The game up to the pupil's first decision, as one step."""
        step = engine.start(dice)
        while step.prompt and (answers := self.opening(step.prompt)) is not None:
            later = engine.execute(step.battle, Answer(step.prompt.player, answers), dice)
            step = replace(later, events=step.events + later.events)
        return step

"""What keeps a player company on screen: the computer's progress, and a first game's guide."""

from dataclasses import dataclass
from datetime import timedelta

from django import template
from django.utils import timezone

from listbuilder.battles.models import Battle, Step
from listbuilder.battles.services import thinking
from rules_engine.battle.game import Game
from rules_engine.battle.guide import Lesson
from rules_engine.battle.prompts import Prompt

QUIET = timedelta(seconds=20)
"""With no step for this long, the page says what may be wrong."""
STEPS_COUNTED = 200

register = template.Library()


@dataclass(frozen=True)
class Progress:
    share: float | None
    """Of its turn; None outside it."""
    last: str
    is_late: bool
    is_lost: bool
    """Whether no task is left to play it."""


@register.simple_tag
def computer_progress(battle: Battle, game: Game, awaited: int) -> Progress | None:
    """None unless the game waits for the computer. Within a phase it counts actions by units."""
    if game.over or not battle.players[awaited].computer:
        return None
    recent = battle.steps.filter(number__gt=battle.last_step - STEPS_COUNTED, undone=False)
    actions = recent.filter(kind=Step.Kind.ACTION, player=awaited, moment=battle.standing)
    done, phases, share = list(actions.values_list("label", flat=True)), game.rules.phases, None
    if game.active == awaited and game.phase in phases:
        part = min(len(done) / (len(game.units(awaited)) + 1), 0.9)
        share = round((phases.index(game.phase) + part) / len(phases), 3)
    is_late = timezone.now() - battle.updated_at > QUIET
    is_lost = is_late and not thinking.is_under_way(battle)
    return Progress(share, done[-1] if done else "", is_late, is_lost)


@register.simple_tag
def first_game_lesson(battle: Battle, game: Game, prompt: Prompt | None) -> Lesson | None:
    guide = game.rules.guide if battle.guided else None
    return guide.lesson(game, prompt) if guide else None

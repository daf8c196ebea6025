"""The computer's next command."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress
from itertools import chain
from typing import Any

from rules_engine.battle.commands import Act, Answer, Command
from rules_engine.battle.computer import moving, ordering, shooting
from rules_engine.battle.computer.tactics import Chore, Shoot
from rules_engine.battle.computer.temperament import TEMPERAMENTS
from rules_engine.battle.computer.view import View
from rules_engine.battle.engine import Battle, Engine
from rules_engine.battle.prompts import Prompt, RefusedCommand
from rules_engine.battle.random_play import random_action, random_answers
from rules_engine.battle.rules import Action

LEVELS = ("random", *TEMPERAMENTS)
"""People are offered all but the first, which is what the others are measured against."""


def next_command(
    engine: Engine,
    battle: Battle,
    player: int,
    level: str,
    seed: int | str,
    tried: set[Hashable] | None = None,
) -> Command | None:
    """None if the player has nothing to do now.

    Pass the same `tried` from one command to the next: an action that came to nothing, such as a
    shot at what proved to be out of sight, is then not taken again from the same position.
    """
    game, prompt = engine.game(battle), engine.prompt(battle)
    if game.over or (prompt.player if prompt else game.active) != player:
        return None
    view = View(game, player, TEMPERAMENTS[level], seed) if level in TEMPERAMENTS else None
    if prompt:
        answers = _answers(view, prompt) if view else random_answers(prompt, _dice(battle, seed))
        return Answer(player, answers)
    tried, position = set() if tried is None else tried, hash(frozenset(battle.state.items()))
    offered = engine.actions(battle, player)
    actions = [each for each in offered if not each.refusal and (position, each.call) not in tried]
    action = _choose(view, actions) if view else random_action(actions, _dice(battle, seed))
    if action is None:
        return None
    if not action.advances:
        tried.add((position, action.call))
    return Act(player, action.call)


def _choose(view: View, actions: list[Action]) -> Action | None:
    moves: dict[str, list[moving.Offer]] = defaultdict(list)
    shots: dict[str, list[Action]] = defaultdict(list)
    for action in actions:
        intent = view.tactics.intent(view.game, action)
        if isinstance(intent, Chore):
            return action
        if isinstance(intent, Shoot):
            shots[action.unit].append(action)
        elif intent is not None:
            moves[action.unit].append((action, intent))
    chosen = (moving.next_move(view, moves) if moves else None) or shooting.next_shot(view, shots)
    return chosen or next((action for action in actions if action.advances), None)


def _answers(view: View, prompt: Prompt) -> dict[str, Any]:
    """A wish that the prompt would refuse is dropped, as a person sees before sending it."""
    generator = view.chance(prompt.key, prompt.title)
    wishes = view.tactics.answers(view.game, prompt, view.temperament.skilled, generator)
    found: dict[str, Any] = {}
    for wish in chain(wishes, ordering.orders(view, prompt)):
        with suppress(RefusedCommand):
            if wish:
                prompt.accept({**found, **wish})
                found.update(wish)
    return found


def _dice(battle: Battle, seed: int | str) -> random.Random:
    asked = len(battle.pending.records) if battle.pending else -1
    return random.Random(f"{seed} {asked} {sorted(battle.state.items())}")

"""Legal commands picked at random: a way to try every corner of a ruleset."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

from rules_engine.battle.commands import Act, Answer, Command
from rules_engine.battle.engine import Battle, Engine
from rules_engine.battle.prompts import Field, Prompt, RefusedCommand
from rules_engine.battle.rules import Action

_MOVES_ON = 0.08
_KEEPS_DEFAULT = 0.6


def random_command(engine: Engine, battle: Battle, generator: random.Random) -> Command | None:
    """None when nobody can do anything, which only the end of the game may bring about."""
    if prompt := engine.prompt(battle):
        return Answer(prompt.player, random_answers(prompt, generator))
    players = engine.game(battle).players
    legal = [(p, a) for p in players for a in engine.actions(battle, p) if not a.refusal]
    chosen = random_action([action for _, action in legal], generator)
    return next((Act(player, action.call) for player, action in legal if action is chosen), None)


def random_action(legal: Sequence[Action], generator: random.Random) -> Action | None:
    onward = [action for action in legal if action.advances]
    others = [action for action in legal if not action.advances]
    moves_on = onward and (not others or generator.random() < _MOVES_ON)
    return generator.choice(onward if moves_on else others) if legal else None


def random_answers(prompt: Prompt, generator: random.Random) -> dict[str, Any]:
    if request := prompt.dice:
        faces = range(1, request.roll.sides + 1)
        return {"faces": generator.choices(faces, k=request.throws * request.roll.dice)}
    answers = {field.key: _value(field, generator) for field in prompt.fields}
    try:
        prompt.accept(answers)
    except RefusedCommand:
        return {}
    return answers


def _value(field: Field, generator: random.Random) -> Any:
    values = [value for value, _ in field.choices]
    if field.kind == "custom":
        width, depth = field.details["table"]
        return ("to", round(generator.uniform(0, width), 2), round(generator.uniform(0, depth), 2))
    if generator.random() < _KEEPS_DEFAULT:
        return field.default
    if field.kind == "yes":
        return not field.default
    if field.kind == "number":
        return generator.randint(field.least, min(field.most, field.default + 12))
    if field.kind == "choice":
        return generator.choice(values)
    return generator.sample(values, generator.randint(field.least, min(field.most, len(values))))

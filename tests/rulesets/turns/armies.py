"""Whole armies, and a game of random commands in which the players also go off the rules."""

import random

from rules_engine.battle.commands import OverrideUnit
from rules_engine.battle.engine import replay
from rules_engine.battle.overrides import PLACES
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.battle.random_play import random_command
from rules_engine.battle.setup import Setup
from rules_engine.combat.roller import RandomDice
from tests.battle.playing import Table


def setup_from(first, second):
    ruleset = first.ruleset
    armies = (ruleset.army(first, 0, "Ada"), ruleset.army(second, 1, "Bo"))
    return Setup(ruleset.key, armies, max(army.points for army in armies))


def _override(game, prompt, generator):
    unit = generator.choice(list((prompt and prompt.units) or game.setup.pieces))
    full = game.full_wounds(unit)
    change = generator.choice(
        [
            {"wounds": (0,) * len(full)},
            {"wounds": full},
            {"wounds": tuple(generator.randint(0, most) for most in full)},
            {"place": generator.choice(PLACES)},
            {"place": "table"},
            {"conditions": (generator.choice(game.rules.conditions),)},
        ]
    )
    return OverrideUnit(0, unit, **change)


def play_with_overrides(setup, rules, seed):
    generator = random.Random(seed)
    played = Table(setup, rules, RandomDice(generator))
    while not played.game.over:
        if generator.random() < 0.1:
            override = _override(played.game, played.prompt, generator)
            try:
                played.send(override)
            except RefusedCommand as refusal:
                if "changes nothing" not in str(refusal):
                    raise
        command = random_command(played.engine, played.battle, generator)
        assert command is not None, f"dead end after {played.log[-3:]}"
        played.send(command)
    assert replay(played.events) == played.battle.state
    return played

"""The computer's next command."""

from __future__ import annotations

import random

from rules_engine.battle.commands import Command
from rules_engine.battle.engine import Battle, Engine
from rules_engine.battle.random_play import random_command

LEVELS = ("random", "easy", "hard")
"""People are offered the last two."""


def next_command(
    engine: Engine, battle: Battle, player: int, level: str, seed: int | str
) -> Command | None:
    """None if the player has nothing to do now."""
    game, prompt = engine.game(battle), engine.prompt(battle)
    if game.over or (prompt.player if prompt else game.active) != player:
        return None
    asked = len(battle.pending.records) if battle.pending else -1
    generator = random.Random(f"{seed} {asked} {sorted(battle.state.items())}")
    while (command := random_command(engine, battle, generator)) and command.player != player:
        pass
    return command

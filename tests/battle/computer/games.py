"""Seeded games of the hard level against a weaker one, checked after every command."""

import random
from dataclasses import dataclass
from functools import cache

from rules_engine.assist.generate import generate_for
from rules_engine.battle.computer.trials import engine_for, result_of, steps
from rules_engine.battle.engine import replay
from rules_engine.battle.measuring import keys
from rules_engine.formats.game_data import read_game_data
from rules_engine.rulesets.playtest6.battle.rules import BATTLE
from tests.battle.measuring.checks import faults
from tests.rulesets.playtest6.battle.playing import setup_from, starter_report

STARTERS = ("lamplighter-companies", "drowned-court")
MISSIONS = (
    ("dawn-of-war", 2, 1000),
    ("massive-attack", 2, 1500),
    ("dawn-of-war", 2, 500),
    ("eye-of-the-storm", 3, 500),
    ("dawn-of-war", 2, 1000),
)
"""With the players and the points of each, in the proportions that they are played in."""


@dataclass(frozen=True)
class Case:
    """Cases come in pairs with the same armies, of which the hard level has each in turn."""

    number: int

    @property
    def rival(self):
        return ("random", "easy")[self.number // 2 % 2]

    @property
    def armies(self):
        return ("starter", "5th edition")[self.number // 4 % 2]

    @property
    def mission(self):
        return MISSIONS[self.number // 8 % len(MISSIONS)]

    @property
    def seat(self):
        return self.number % 2

    def setup(self, shared):
        mission, players, points = self.mission
        if self.armies == "starter":
            reports = [starter_report(f"{STARTERS[n % 2]}-{points}") for n in range(players)]
        else:
            data, generator = _fifth_edition(shared), random.Random(self.number // 2)
            factions = generator.choices(data.factions, k=players)
            reports = [generate_for(data, each.id, points, generator).report for each in factions]
        return setup_from(reports, points, mission)

    def play(self, shared=None):
        levels = ["hard" if n == self.seat else self.rival for n in range(self.mission[1])]
        return play_checked(self.setup(shared), levels, self.number)


@cache
def _fifth_edition(shared):
    path = shared / "data" / "systems" / "wh40k-5e.zip"
    return read_game_data([(path.name, path.read_bytes())])[0]


def play_checked(setup, levels, seed):
    """An illegal command or a stall raises; so does any model that is where it cannot be."""
    engine, events, checked = engine_for(setup, BATTLE, seed), [], None
    for step in steps(engine, levels, seed):
        events += step.events
        game = engine.game(step.battle)
        poses = [game.get(keys.AT, piece) for piece in setup.pieces]
        if poses != checked:
            found, checked = faults(game, settled=bool(game.round) and not step.prompt), poses
            assert not found, f"cycle {game.round}, {game.phase}: {found}"
    assert replay(events) == step.battle.state
    return result_of(engine, events)

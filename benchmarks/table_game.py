"""Games between computers, and a move's check: `python -m benchmarks.table_game [GAMES]`.

The two 1,000-point starter armies play Dawn of War at the hard level, each game on its own random
map and with nothing kept from the last. A turn is all of one player's commands with their results.
The baseline is the same armies played at random on the table that asks, where nothing is measured.
The move is that of 20 models among 60 others on a ready-made map, checked as a page checks a drag,
each time to a new place.
"""

import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules_engine.battle.commands import Act, Answer
from rules_engine.battle.computer.trials import engine_for, steps
from rules_engine.battle.engine import Engine
from rules_engine.battle.geometry.layouts import ready_made
from rules_engine.battle.geometry.maps import dump_map
from rules_engine.battle.random_play import random_command
from rules_engine.battle.table import AskingTable
from rules_engine.combat.roller import RandomDice
from rules_engine.rulesets.playtest6.battle.rules import BATTLE
from tests.rulesets.playtest6.battle.playing import GUN, setup_of, unit
from tests.rulesets.playtest6.battle.test_whole_games import starters
from tests.rulesets.playtest6.combat.making import models

MOVES = 100


def game(seed: int) -> Counter[tuple[int, int]]:
    """The seconds of each turn, by cycle and player. Cycle 0 holds all before the first."""
    setup, turns, turn = starters(1000), Counter[tuple[int, int]](), (0, 0)
    began = time.process_time()
    engine = engine_for(setup, BATTLE, seed)
    for step in steps(engine, ("hard", "hard"), seed):
        now = time.process_time()
        turns[turn] += now - began
        began, turn = now, (engine.game(step.battle).round, engine.game(step.battle).active)
    return turns


def baseline(seed: int) -> float:
    generator, engine = (
        random.Random(seed),
        Engine(starters(1000), BATTLE, AskingTable(), luck=False),
    )
    began, dice = time.process_time(), RandomDice(generator)
    battle = engine.start(dice).battle
    while command := random_command(engine, battle, generator):
        battle = engine.execute(battle, command, dice).battle
    return time.process_time() - began


def moves() -> Iterator[tuple[float, float]]:
    """The seconds to find the nearest legal move to a point, and to judge exact places."""
    armies = ([unit(f"{side} {n}", models(20, GUN)) for n in (1, 2)] for side in "AB")
    layout = {"map": dump_map(ready_made(BATTLE.tabletop)["ruined-town"])}
    engine = engine_for(replace(setup_of(*armies), layout=layout), BATTLE, 0)
    dice = RandomDice(generator := random.Random(1))
    step = engine.start(dice)
    while step.prompt:
        step = engine.execute(step.battle, Answer(step.prompt.player), dice)
    player = engine.game(step.battle).active
    move = Act(player, ("move", f"{'AB'[player]} 1", "combat"))
    sketch = engine.execute(step.battle, move, dice).prompt.sketch
    poses = sketch({"move": ()})["move"]["poses"]
    for _ in range(MOVES):
        dx, dy = generator.uniform(-7, 7), generator.uniform(-7, 7)
        shifted = [(x + dx, y + dy, facing, z) for x, y, facing, z in poses]
        seconds = []
        for order in (("to", *shifted[0][:2]), ("at", *shifted)):
            began = time.process_time()
            sketch({"move": order})
            seconds.append(time.process_time() - began)
        yield seconds[0], seconds[1]


def main(number: int = 10) -> None:
    games = [game(seed) for seed in range(number)]
    nearest, exact = zip(*moves(), strict=True)
    rows = {
        "A game at random, asking (baseline)": [baseline(seed) for seed in range(number)],
        "A game between computers": [sum(each.values()) for each in games],
        "The computer's turn": [s for each in games for turn, s in each.items() if turn[0]],
        "Its bidding and deployment": [s for each in games for t, s in each.items() if not t[0]],
        "Checking a move of 20 models": exact,
        "Finding the nearest legal move": nearest,
    }
    print("| Processor time | Median | Slowest |\n| --- | --- | --- |")
    for name, seconds in rows.items():
        cells = (f"{each * 1000:,.0f} ms" for each in (statistics.median(seconds), max(seconds)))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

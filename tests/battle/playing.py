"""Plays a battle in a test, as a server would: every snapshot and event goes through JSON."""

import json
import random

from rules_engine.battle import documents
from rules_engine.battle.commands import Act, Answer
from rules_engine.battle.engine import Engine, replay
from rules_engine.battle.random_play import random_command
from rules_engine.battle.table import AskingTable
from rules_engine.combat.roller import RandomDice, ScriptedDice


def stored(document):
    return json.loads(json.dumps(document))


class Table:
    def __init__(self, setup, rules, dice=(), table=None, luck=False):
        """`dice` is a list of faces, a source of dice, or None for real ones."""
        setup = documents.load_setup(stored(documents.dump_setup(setup)))
        self.engine = Engine(setup, rules, table or AskingTable(), luck=luck)
        self.dice = ScriptedDice(dice) if isinstance(dice, list | tuple) else dice
        self.events = []
        self._take(self.engine.start(self.dice))

    def _take(self, step):
        self.step = step
        self.battle = documents.load_battle(stored(documents.dump_battle(step.battle)))
        assert self.battle == step.battle, "the state holds a value that JSON does not give back"
        self.events += [documents.load_event(stored(documents.dump_event(e))) for e in step.events]

    @property
    def game(self):
        return self.engine.game(self.battle)

    @property
    def prompt(self):
        return self.engine.prompt(self.battle)

    @property
    def log(self):
        return [event.text for event in self.events if event.text]

    def send(self, command, dice=()):
        if dice:
            self.dice.left += dice
        self._take(self.engine.execute(self.battle, command, self.dice))

    def act(self, player, *call, dice=()):
        self.send(Act(player, call), dice)

    def answer(self, dice=(), **answers):
        self.send(Answer(self.prompt.player, answers), dice)


def play_at_random(setup, rules, seed, *, real_dice=False, table=None, most=6000):
    """A whole game of random legal commands: it must end, and its log must replay to its state."""
    generator = random.Random(seed)
    played = Table(setup, rules, None if real_dice else RandomDice(generator), table)
    for _ in range(most):
        if played.game.over:
            break
        command = random_command(played.engine, played.battle, generator)
        assert command is not None, f"dead end after {played.log[-3:]}"
        played.send(command)
    assert played.game.over, f"still going after {most} commands"
    assert replay(played.events) == played.battle.state
    return played

"""Playtest games on the measuring table, with every model where a test puts it.

Ada owns the bottom edge (y = 48) and goes first. A trooper's base has a radius of 0.492", and a
truck's hull is 4.5" long, 3" wide and 2" high. Dice beyond the script show 1.
"""

import math
from dataclasses import replace

import pytest

from rules_engine.battle import state
from rules_engine.battle.engine import Battle, Engine
from rules_engine.battle.geometry.maps import Map, dump_map
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.board import board_of
from rules_engine.battle.measuring.table import MeasuringTable
from rules_engine.battle.prompts import RefusedCommand
from rules_engine.rulesets.playtest6.battle import keys as own_keys
from rules_engine.rulesets.playtest6.battle.rules import BATTLE
from tests.battle.measuring import checks
from tests.battle.playing import Table
from tests.rulesets.playtest6.battle.playing import GUN, Game, Ones, setup_of, start, unit
from tests.rulesets.playtest6.combat.making import models

BASE = 25 / 25.4


def box(kind, left, top, right, bottom, **changes):
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return replace(BATTLE.tabletop.feature(kind, corners), **changes)


def troops(name, count=1, *weapons, **more):
    return unit(name, models(count, *weapons or [GUN], **more))


def row(x, y, count, step=1.5):
    return [(x + step * nth, y) for nth in range(count)]


def column(x, y, count, step=1.5):
    return [(x, y + step * nth) for nth in range(count)]


def pose(place):
    return tuple(float(n) for n in (*place, 0, 0)[:4])


def measured(setup, terrain, size=(72, 48)):
    return replace(setup, table="measuring", layout={"map": dump_map(Map("", *size, terrain))})


class Measured(Game):
    def _take(self, step):
        super()._take(step)
        assert checks.faults(self.game, settled=False) == []

    def at(self, name):
        """Where its living models stand, as x and y."""
        return [(x, y) for x, y, _, _ in self.poses(name)]

    def poses(self, name):
        return board_of(self.game).of_piece(name).poses

    def gaps(self, name, other):
        """From each trooper of one unit to the nearest of another."""
        return [min(math.dist(a, b) for b in self.at(other)) - BASE for a in self.at(name)]

    def hint(self, query):
        return self.game.table.hint(self.game, query)

    def move(self, name, *places, kind="combat", dice=()):
        """Exactly there, or the command is refused."""
        self.act(self.game.active, "move", name, kind)
        self.answer(dice, move=["at", *map(pose, places)])
        return self

    def fault(self, *places):
        """Why the move that is being asked for cannot end there; empty if it can."""
        try:
            self.prompt.accept({"move": ["at", *map(pose, places)]})
        except RefusedCommand as refusal:
            return str(refusal)
        return ""

    def moving(self, name="Reds", kind="combat"):
        self.act(self.game.active, "move", name, kind)
        return self

    def phase(self, name):
        self.battle = Battle({**self.battle.state, state.PHASE.path(): name})
        return self

    def shoot(self, *dice, name="Reds", target="Blues"):
        self.phase("Shooting").act(self.game.active, "shoot", name, target, dice=list(dice))
        return self.agree()

    def thrown(self, step):
        return sum(number for _, number in self.needs(step))

    def markers(self, name):
        return self.game.get(keys.MARKERS, name)

    @property
    def terrain(self):
        return board_of(self.game).terrain.features


def field(
    ada, bo, *terrain, size=(72, 48), objectives=((36, 24),) * 3, had=None, arrange=None, **more
):
    """The first Movement phase. An army lists each piece with its places, and `had` is state."""
    places = {piece.id: each for piece, *each in (*ada, *bo)}
    armies = ([piece for piece, *_ in army if "bastion" not in piece.id] for army in (ada, bo))
    asked = start(*armies, arrange=arrange, **more)
    found = {
        **asked.battle.state,
        keys.ZONE.path(0): ("long edge", float(size[1]), size[1] / 2 - 12),
        keys.ZONE.path(1): ("long edge", 0.0, size[1] / 2 - 12),
        keys.OBJECTIVES.path(): tuple(objectives),
        **{keys.AT.path(name): tuple(map(pose, each)) for name, each in places.items() if each},
        **{own_keys.LOSE_FIRST.path(name): "" for name in places},
        **{key.path(owner): value for (key, owner), value in (had or {}).items()},
    }
    game = Measured.__new__(Measured)
    game.engine = Engine(
        measured(asked.engine.setup, terrain, size), BATTLE, MeasuringTable(), luck=False
    )
    game.battle, game.dice, game.events = Battle(found), Ones([]), []
    assert checks.faults(game.game) == []
    return game


def before_the_game(*armies, terrain=(), size=(72, 48), dice=(6, 1), **options):
    """Ada has won the roll-off, and is asked for her zone."""
    game = Measured.__new__(Measured)
    setup = measured(setup_of(*armies, **options), terrain, size)
    Table.__init__(game, setup, BATTLE, Ones(dice), MeasuringTable())
    return game


def near(value, slack=0.07):
    return pytest.approx(value, abs=slack)

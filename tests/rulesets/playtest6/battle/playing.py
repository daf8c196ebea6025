"""Small armies, and games that start at the first Movement phase. Ada goes first, against Bo."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from rules_engine import rulesets
from rules_engine.battle import state
from rules_engine.battle.commands import OverrideUnit
from rules_engine.battle.setup import Army, Piece, Setup
from rules_engine.battle.table import AskingTable
from rules_engine.combat.roller import ScriptedDice
from rules_engine.combat.sides import Ability, Side
from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster
from rules_engine.rulesets.playtest6 import setup as roster_setup
from rules_engine.rulesets.playtest6.battle import muster
from rules_engine.rulesets.playtest6.battle.rules import BATTLE
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS
from tests.battle.playing import Table
from tests.rulesets.playtest6.combat.making import models, vehicle

STARTERS = Path(rulesets.__file__).parents[1] / "starters" / "playtest6"
GUN = "Gun: 24 4 - Assault 1"
"""Hits a moving target on 3+ and a still one on 2+; wounds on 4+."""
CANNON = "Cannon: 48 10 2 Heavy 1"


def unit(name, *groups, points=50, transport_for="", **facts):
    side = Side(name, groups or (models(5, GUN, Sv="3+"),), points)
    return Piece(name, 0, side, transport_for=transport_for, facts=facts)


def hero(name="Hero", *weapons, rules="", powers=(), **stats):
    model = models(
        1, *weapons, rules=f"Independent Character, {rules}", **{"W": 2, "Ld": 9} | stats
    )
    return unit(name, replace(model, rules=(*model.rules, *(Ability(*each) for each in powers))))


def truck(name="Truck", kind="Vehicle", rules="", **facts):
    return unit(name, vehicle(kind, GUN, rules=rules), **{"capacity": 6, "fire_points": 2} | facts)


def setup_of(*armies, mission="dawn-of-war", points=1000, facts=None, **options):
    made = []
    for player, (name, pieces) in enumerate(zip(("Ada", "Bo", "Cy"), armies, strict=False)):
        own = [replace(piece, player=player) for piece in pieces]
        own += muster.bastions(player, roster_setup.Setup())
        made.append(Army(name, name, points, tuple(own), facts or {}))
    return Setup("playtest6", tuple(made), points, mission, options)


class Watched(AskingTable):
    """Keeps the queries that it was put."""

    def __init__(self):
        self.asked = []

    def survey(self, run, prompt, queries):
        self.asked += [getattr(query, "query", query) for query in queries.values()]
        return super().survey(run, prompt, queries)


class Ones(ScriptedDice):
    """Dice beyond the script show 1: shots and blows miss, and checks pass."""

    def throw(self, request):
        self.left += [1] * (request.throws * request.roll.dice - len(self.left))
        return super().throw(request)


class Game(Table):
    def __init__(self, setup, dice=(6, 1)):
        super().__init__(setup, BATTLE, Ones(dice), Watched())

    def do(self, *call, dice=(), **answers):
        """Take an action, and answer its first prompt if it has one."""
        offered = (p for p in self.game.players for a in self.actions(p) if a.call == call)
        self.act(next(offered, self.game.active), *call, dice=dice)
        if self.prompt:
            self.answer(**answers)
        return self

    def say(self, key, dice=(), **answers):
        assert self.prompt, f"nothing is asked after {self.log[-3:]}"
        assert self.prompt.key == key
        self.answer(dice, **answers)
        return self

    def agree(self, until=None, dice=()):
        self.dice.left += dice
        while self.prompt and self.prompt.key != until:
            self.answer()
        return self

    def onward(self, dice=()):
        [action] = [each for each in self.actions() if each.advances]
        self.act(self.game.active, *action.call, dice=dice)
        return self

    def to(self, phase, player=0, cycle=1, until=None, dice=()):
        self.dice.left += dice
        while (self.game.phase, self.game.active, self.game.round) != (phase, player, cycle):
            if self.agree(until).prompt or self.game.over:
                return self
            if (self.game.phase, self.game.active, self.game.round) != (phase, player, cycle):
                self.onward()
        return self.agree(until)

    def clash(self, name="Reds", target="Blues", kind="charge"):
        """Assault, and go on to the form that starts the fight."""
        return self.do("assault", name, target, kind).onward()

    def actions(self, player=None):
        return self.engine.actions(self.battle, self.game.active if player is None else player)

    def refusal(self, name, *arguments):
        """Of the first action with this name that has all these arguments."""
        every = (a for p in self.game.players for a in self.actions(p) if a.call[0] == name)
        return next(a.refusal for a in every if all(each in a.call for each in arguments))

    def offered(self, name):
        return [a.call[1:] for a in self.actions() if a.call[0] == name and not a.refusal]

    def asked(self, kind):
        return [query for query in self.engine.table.asked if isinstance(query, kind)][-1]

    def field(self, key):
        return next((field for field in self.prompt.fields if field.key == key), None)

    def needs(self, step):
        """What each logged roll of this step needed, with how many were thrown."""
        handfuls = (h for event in self.events for h in event.details.get("handfuls", ()))
        return [(h["need"], len(h["throws"])) for h in handfuls if h["step"] == step]

    def make(self, name, *conditions, wounds=None):
        self.send(OverrideUnit(0, name, wounds, conditions or None))
        return self

    def states(self, name):
        return set(self.game.get(state.CONDITIONS, name))

    def place(self, name):
        return self.game.get(state.PLACE, name)

    def locked(self, name):
        return self.game.get(state.ENGAGED, name)

    @property
    def score(self):
        return tuple(map(self.game.victory_points, self.game.players))


def before(ada, bo, *, buys=(), choices=None, buyer=1, danger=False, **options):
    """A game in which Ada has the first turn and `buyer` has just bought stratagems."""
    game = Game(setup_of(ada, bo, **options)).say("table", danger=danger)
    cost = sum(STRATAGEMS[key].cost for key in buys)
    if buyer == 0 and buys:
        game.say("bid", bid="0").say("bid", bid=str(cost)).say("bid")
    else:
        game.say("bid", bid=str(cost)).say("bid")
    game.say("first", first="0")
    if buys:
        answers = {key: buys.count(key) for key in buys if STRATAGEMS[key].repeatable}
        once = [key for key in buys if key not in answers]
        game.say("stratagems", **answers, **({"once": once} if once else {}))
        if game.prompt and game.prompt.key == "stratagem choices":
            game.answer(**choices or {})
    return game


def start(ada=None, bo=None, *, arrange=None, ways=None, until=None, **more):
    """`arrange` and `ways` answer both players' deployment. The kill-point band is 50."""
    game = before(ada or [unit("Reds")], bo or [unit("Blues")], **more)
    game.dice.left += [3]
    while game.prompt and game.prompt.key != until:
        given = {"arrange": arrange, "reserves": ways}.get(game.prompt.key) or {}
        answers = {key: value for key, value in given.items() if game.field(key)}
        if "reserve" in answers:
            own = dict(game.field("reserve").choices)
            answers["reserve"] = [name for name in answers["reserve"] if name in own]
        game.answer(**answers)
    return game


@cache
def starter_report(name):
    data = read_game_data((path.name, path.read_bytes()) for path in STARTERS.glob("*.yaml"))
    path = STARTERS / "armies" / f"{name}.ros"
    read = read_roster(path.name, path.read_bytes(), data)
    return rulesets.check(read.roster, read.data)


def setup_from(reports, points, mission="dawn-of-war"):
    armies = (r.ruleset.army(r, n, f"Player {n + 1}") for n, r in enumerate(reports))
    return Setup("playtest6", tuple(armies), points, mission)

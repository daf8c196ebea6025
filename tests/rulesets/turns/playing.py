"""Small armies made by hand, and a table that a test steers in a few words."""

from dataclasses import replace

from rules_engine.battle import state as keys
from rules_engine.battle.commands import OverridePoints, OverrideUnit
from rules_engine.battle.setup import Army, Piece, Setup
from rules_engine.combat.sides import Ability, Models, Side, Weapon
from rules_engine.rulesets import RULESETS
from tests.battle.playing import Table

ADA, BO = 0, 1
_STATS = {
    "ninth": {
        "M": '6"',
        "WS": "3+",
        "BS": "3+",
        "S": 4,
        "T": 4,
        "W": 1,
        "A": 1,
        "Ld": 7,
        "Sv": "4+",
    },
    "eleventh": {"M": '6"', "T": 4, "Sv": "4+", "W": 1, "Ld": "7+", "OC": 1},
}


def printed(stats):
    return {name: str(value) for name, value in stats.items()}


def gun(name="Rifle", *rules, **stats):
    """One shot that hits on 3+ and wounds on 4+; in 9th edition, give its `type`."""
    own = {} if "type" in stats else {"A": 1, "BS": "3+"}
    stats = {"range": '24"', "S": 4, "AP": 0, "D": 1, **own, **stats}
    return Weapon(name, printed(stats), tuple(map(Ability, rules)), item=name)


BLADE = Weapon("Blade", printed({"A": 1, "WS": "3+", "S": 4, "AP": 0, "D": 1}), melee=True)


def models(count=1, keywords="Infantry", *weapons, rules=(), name="Trooper", **stats):
    rules = tuple(rule if isinstance(rule, Ability) else Ability(rule) for rule in rules)
    return Models(name, count, printed(stats), weapons, rules, tuple(keywords.split()))


def unit(name, *groups, leads="", points=100, **facts):
    return Piece(name, 0, Side(name, groups or (models(),), points), attached_to=leads, facts=facts)


def _army(key, player, pieces, facts):
    def fielded(piece):
        blade = (BLADE,) * (key == "eleventh")
        groups = tuple(
            replace(m, stats=printed(_STATS[key]) | m.stats, weapons=m.weapons + blade)
            for m in piece.side.models
        )
        return replace(piece, player=player, side=replace(piece.side, models=groups))

    name = ("Ada", "Bo")[player]
    return Army(name, name, 1000, tuple(map(fielded, pieces)), facts)


class Game(Table):
    """Ada goes first. Unless `ready` is off, it opens in her first Movement phase."""

    def __init__(self, key, ours, theirs, *, ready=True, mission="", facts=None, table=None):
        armies = (_army(key, ADA, ours, facts or {}), _army(key, BO, theirs, facts or {}))
        super().__init__(Setup(key, armies, 1000, mission), RULESETS[key].battle, [6, 1], table)
        if ready:
            self.until("Movement")

    def do(self, *call, dice=()):
        """As the unit's owner, or else the player whose turn it is."""
        piece = self.game.setup.pieces.get(call[1]) if call[1:] else None
        self.act(piece.player if piece else self.game.active, *call, dice=dice)

    def step_on(self):
        """Take the default answer, or end the phase with nobody moving."""
        if self.prompt:
            self.answer()
        else:
            actions = self.engine.actions(self.battle, self.game.active)
            self.act(self.game.active, *[a for a in actions if a.advances][-1].call)

    def until(self, phase, player=None, number=None):
        game = self.game
        while self.prompt or (game.phase, game.active, game.round) != (
            phase,
            game.active if player is None else player,
            number or game.round,
        ):
            self.step_on()
            game = self.game

    def until_asked(self, key):
        while not self.prompt or self.prompt.key != key:
            self.step_on()

    def refusal(self, *call):
        """None if it is not on offer at all."""
        offered = (a for player in (ADA, BO) for a in self.engine.actions(self.battle, player))
        return next((a.refusal for a in offered if a.call == call), None)

    def cp(self, player):
        return self.game.get(keys.RESOURCE, player)

    def set_cp(self, ada, bo):
        for player, points in enumerate((ada, bo)):
            if points != self.cp(player):
                self.send(OverridePoints(player, player, resource=points))

    def set(self, name, **changes):
        self.send(OverrideUnit(ADA, name, **changes))

    def engage(self, name, *foes):
        player = self.game.owner(name)
        self.act(player, "engagement", player)
        if self.prompt.key == "unit":
            self.answer(unit=name)
        self.answer(foes=foes)

    def place(self, name):
        return self.game.get(keys.PLACE, name)

    def field(self, key):
        return next((field for field in self.prompt.fields if field.key == key), None)

    def choices(self, key):
        return [value for value, _ in self.field(key).choices]

    def needs(self, step):
        """What each handful of that step needed, in the last attack."""
        attack = [event for event in self.events if event.kind == "attack"][-1]
        return [each["need"] for each in attack.details["handfuls"] if each["step"] == step]

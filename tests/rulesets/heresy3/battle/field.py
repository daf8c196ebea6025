"""Small armies, and a table that is driven by the names that players see."""

from dataclasses import replace

from rules_engine.battle import state as keys
from rules_engine.battle.commands import OverrideUnit
from rules_engine.battle.setup import Army, Piece, Setup
from rules_engine.combat.sides import Ability, Models, Side, Weapon
from rules_engine.rulesets.heresy3.battle import state
from rules_engine.rulesets.heresy3.battle.rules import BATTLE
from tests.battle.playing import Table

ANN, BOB = 0, 1
SOLDIER = {"M": 7, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 1, "Sv": "-"}
SOLDIER |= {"Ld": 7, "CL": 7, "WP": 7, "IN": 7}
HULL = {"M": 12, "BS": 4, "Front": 12, "Side": 11, "Rear": 10, "HP": 3}


def gun(*rules, name="Rifle", **stats):
    stats = {"range": 24, "A": 1, "S": 4, "AP": "-", "D": 1} | stats
    return Weapon(
        name, {k: str(v) for k, v in stats.items()}, tuple(map(Ability, rules)), item=name
    )


def blade(*rules, name="Blade", **stats):
    stats = {"I": "I", "A": "A", "S": "S", "AP": "-", "D": 1} | stats
    return replace(gun(*rules, name=name, **stats), melee=True)


def models(count, *gear, name="Soldier", type="Infantry", **stats):
    """`gear` is weapons, and rules by name. A soldier has 4s, 7s to check against, and no save."""
    stats = (HULL if type.startswith("Vehicle") else SOLDIER) | {"type": type} | stats
    weapons = tuple(item for item in gear if isinstance(item, Weapon))
    rules = [Ability(i) if isinstance(i, str) else i for i in gear if not isinstance(i, Weapon)]
    return Models(name, count, {k: str(v) for k, v in stats.items()}, weapons, tuple(rules))


def hero(*gear, **stats):
    return models(1, *gear, **{"name": "Hero", "type": "Infantry (Command)", "W": 3} | stats)


def tank(*gear, seats=0, type="Vehicle", **stats):
    return models(1, *gear, name="Tank", type=type, **{"Transport Capacity": seats}, **stats)


def setup(ann, bob, limit=1000, mission="heart", roles=None):
    def pieces(player, army):
        for unit, groups in army.items():
            side = Side(unit, groups if isinstance(groups, tuple) else (groups,))
            yield Piece(unit, player, side, (roles or {}).get(unit, "Troops"))

    armies = (
        Army(n, n, limit, tuple(pieces(p, a)))
        for p, (n, a) in enumerate((("Ann", ann), ("Bob", bob)))
    )
    return Setup("heresy3", tuple(armies), limit, mission)


class Field(Table):
    """Ann goes first. `deploy` holds the answers of both players."""

    def __init__(self, ann, bob, deploy=None, dangerous=False, seize=1, **more):
        super().__init__(setup(ann, bob, **more), BATTLE, [1, 2, seize])
        self.answer(dangerous=dangerous)
        for _ in (ANN, BOB):
            asked = self.prompt.defaults
            self.answer(**{k: v for k, v in (deploy or {}).items() if k in asked and self._own(v)})

    def _own(self, value):
        unit = value[0] if isinstance(value, list) else value
        return self.game.owner(unit) == self.prompt.player

    def do(self, *call, dice=(), player=None):
        self.act(self.game.active if player is None else player, *call, dice=list(dice))

    def say(self, key, dice=(), **answers):
        """Answer the prompt with this key. Underscores in a field's name stand for spaces."""
        assert getattr(self.prompt, "key", None) == key, (self.prompt, self.log[-4:])
        self.answer(list(dice), **{name.replace("_", " "): v for name, v in answers.items()})

    def to(self, sub_phase, player=None, turn=None):
        """Pass, with every default, until this sub-phase. No dice may be needed."""
        while self.prompt or (
            self.game.get(state.SUB_PHASE) != sub_phase
            or player not in (None, self.game.active)
            or turn not in (None, self.game.round)
        ):
            self.answer() if self.prompt else self.do("move on")
        return self

    def set(self, unit, *conditions, wounds=None):
        self.send(OverrideUnit(ANN, unit, wounds, conditions or None))
        return self

    def action(self, *call, player=None):
        offered = self.engine.actions(self.battle, self.game.active if player is None else player)
        return next((action for action in offered if action.call[: len(call)] == call), None)

    def why(self, *call, player=None):
        return self.action(*call, player=player).refusal

    def choices(self, key):
        return [value for f in self.prompt.fields if f.key == key for value, _ in f.choices]

    def statuses(self, unit):
        return self.game.get(keys.CONDITIONS, unit)

    def foes(self, unit):
        return self.game.get(keys.ENGAGED, unit)

    def points(self, player):
        return self.game.get(keys.RESOURCE, player)

    def scored(self, player):
        return [(why, points) for _, why, points in self.game.get(keys.SCORE, player)]

    def lock(self, *pairs):
        """From the Charge sub-phase, charges that the set-up move completes."""
        self.to("Charge")
        for unit, target in pairs:
            self.do("charge", unit, target)
            self.say("charge", gap="1")
        return self

    @property
    def spent(self):
        return not self.dice.left

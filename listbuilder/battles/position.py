"""A stored battle opened in the engine. It costs the same however long the record is."""

import threading
from functools import cached_property

from cachetools import LRUCache, cached

from listbuilder.battles import snapshots
from listbuilder.battles.models import Battle, Step
from rules_engine.battle import documents
from rules_engine.battle import engine as battles
from rules_engine.battle.engine import Engine
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.rules import Action, BattleRules
from rules_engine.battle.setup import Setup
from rules_engine.battle.tables import table_named
from rules_engine.errors import MissingData
from rules_engine.rulesets import RULESETS

SETUPS_KEPT = 128


def rules_of(ruleset: str) -> BattleRules:
    rules = RULESETS[ruleset].battle if ruleset in RULESETS else None
    if rules is None:
        raise MissingData("Rollcall cannot run a battle of that game.")
    return rules


@cached(LRUCache(SETUPS_KEPT), key=lambda battle: battle.cache_key, lock=threading.Lock())
def setup_of(battle: Battle) -> Setup:
    """A setup never changes, so each worker may keep its own copy."""
    assert battle.setup is not None
    return documents.load_setup(battle.setup)


def engine_for(setup: Setup) -> Engine:
    return Engine(setup, rules_of(setup.ruleset), table_named(setup.table))


class Position:
    """One snapshot, with what can be done in it. Each part is worked out when first read."""

    def __init__(self, engine: Engine, snapshot: battles.Battle) -> None:
        self.engine = engine
        self.snapshot = snapshot
        self.game = engine.game(snapshot)
        self._actions: dict[int, list[Action]] = {}

    @classmethod
    def after(cls, battle: Battle, step: Step) -> "Position":
        return cls(engine_for(setup_of(battle)), snapshots.load(battle, step))

    @classmethod
    def of(cls, battle: Battle) -> "Position":
        return cls.after(
            battle, battle.steps.only("battle", "snapshot").get(number=battle.last_step)
        )

    @cached_property
    def prompt(self) -> Prompt | None:
        return self.engine.prompt(self.snapshot)

    def actions(self, player: int) -> list[Action]:
        if player not in self._actions:
            self._actions[player] = self.engine.actions(self.snapshot, player)
        return self._actions[player]

    @cached_property
    def awaited(self) -> int:
        """Whom the game waits for: who is asked, else who can move it on, else who can act."""
        if self.prompt:
            return self.prompt.player
        game, able = self.game, []
        for player in sorted(game.players, key=lambda player: player != game.active):
            legal = [action for action in self.actions(player) if not action.refusal]
            if any(action.advances for action in legal):
                return player
            able += [player] if legal else []
        return able[0] if able else game.active

    @property
    def moment(self) -> str:
        game = self.game
        if game.over:
            return "Game over"
        if not game.round:
            return game.phase or "Before the battle"
        turn = f"{game.rules.round_name} {game.round}, {game.player_name(game.active)}"
        return f"{turn}: {game.phase}"

"""The playtest's actions, movement and scoring, in the computer's terms."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence

from rules_engine.battle.computer.tactics import Assault, Bearing, Chore, Go, Intent, Shoot, Tactics
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Prompt
from rules_engine.battle.queries import PassedOver, Sees
from rules_engine.battle.rules import Action
from rules_engine.combat.plan import Branch, Plan, Pool, Stage, Volley
from rules_engine.combat.sides import Situation
from rules_engine.rulesets.playtest6.battle import firers, gaits, keys, movement, scoring, units
from rules_engine.rulesets.playtest6.battle.permissions import barred
from rules_engine.rulesets.playtest6.battle.psychic import WITCHBLADE, powers
from rules_engine.rulesets.playtest6.combat import planning
from rules_engine.rulesets.playtest6.combat.aiming import POINT_BLANK
from rules_engine.rulesets.playtest6.combat.clash import Clash
from rules_engine.rulesets.playtest6.combat.fights import plan_melee
from rules_engine.rulesets.playtest6.combat.shooting import plan_shooting
from rules_engine.rulesets.playtest6.combat.vocabulary import granted_by_power
from rules_engine.rulesets.playtest6.tactics import choices

_LIKELY_CYCLES = 6
_VIGOUR = {"Broken": 0.4, "Stunned": 0.5, "Weapons damaged": 0.6, "Cannot shoot": 0.1}


class Playtest6Tactics(Tactics):
    holding_distance = scoring.HOLDING_DISTANCE

    def intent(self, game: Game, action: Action) -> Intent | None:
        name, unit = action.call[0], action.unit
        if name == "shoot":
            return Shoot()
        if name == "move" and (kind := action.call[2]) != "turn":
            gait = gaits.gait(units.squad(game, unit), kind)
            inches, shoots = movement.reach(game, unit, kind), _shoots_after(game, unit, kind)
            return Go(inches, shoots, gait.barred, gait.flies, unloads=kind == "combat")
        if name == "assault":
            kind = action.call[3]
            return Assault(_assault_reach(game, unit, kind), _shoots_after(game, unit, kind))
        return Chore() if _is_worth_it(game, action) else None

    def bearing(self, game: Game, unit: str) -> Bearing:
        squad = units.squad(game, unit)
        move = 0 if units.is_stuck(game, unit) else gaits.move_value(game, unit)
        fights = "Intractable" not in squad.rules and not game.has(unit, "Broken")
        return Bearing(
            pace=move,
            dash=move * (1 if gaits.lumbers(squad) else 1.7),
            reach=2 * move * fights,
            holds=scoring.can_hold(game, unit) * (3 if scoring.is_scoring(game, unit) else 1),
            vigour=min((v for name, v in _VIGOUR.items() if game.has(unit, name)), default=1),
            flight=0 if squad.vehicle or "Fearless" in squad.rules else gaits.retreat(squad) + 3.5,
            has_moved=bool(game.get(keys.DID, unit)),
        )

    def may_shoot(self, game: Game, unit: str) -> bool:
        early = game.phase in ("Movement", "Assault") and units.acts(game, unit)
        return early and not barred(game, unit, "Shooting")

    def scorings(self, game: Game, player: int) -> Sequence[float]:
        """At the start of each later turn, and twice at the end."""
        later = max(0, _LIKELY_CYCLES - max(1, game.round))
        return [0] * (not game.round) + [1] * later + [2]

    def bounty(self, game: Game, piece: str) -> float:
        return scoring.worth(game, piece)

    def ranges(self, game: Game, piece: str) -> Iterable[float]:
        groups = units.fielded(game, piece).groups
        for mode in (mode for group in groups for arm in group.arms for mode in arm.modes):
            if firers.is_gun(mode):
                yield mode.reach
                if mode.kind == "Rapid Fire":
                    yield min(mode.reach, POINT_BLANK)
                if "Melta" in mode.rules:
                    yield mode.reach / 2

    def attack(
        self, game: Game, unit: str, target: str, situation: Situation, *, fresh: bool = False
    ) -> Plan:
        own, other = (
            units.fielded(game, each) if fresh else units.squad(game, each, situation.phase)
            for each in (unit, target)
        )
        make = plan_melee if situation.phase == "melee" else plan_shooting
        return make(planning.Draft(situation), own, other)

    def harm(self, plan: Plan) -> float:
        assert isinstance(plan.target, Clash)
        body = plan.target.bodies[0]
        whole = body.lost(body.destroy(body.start))
        total = sum(planning.worth(pool, body) for pool in _pools(plan, plan.stages))
        return total / whole if whole else 0

    def answers(
        self, game: Game, prompt: Prompt, skilled: bool, generator: random.Random
    ) -> Iterator[Answers]:
        return choices.wishes(game, prompt, skilled, generator)


def _pools(plan: Plan, stages: Iterable[Stage]) -> Iterator[Pool]:
    for stage in stages:
        if isinstance(stage, Volley):
            yield from stage.pools
        elif isinstance(stage, Branch):
            yield from _pools(plan, stage.stages(stage.key(plan.target.start)))


def _shoots_after(game: Game, unit: str, kind: str) -> bool:
    fast = kind in ("run", "charge") and units.squad(game, unit).all_have("Fast")
    return fast or kind in ("combat", "engage", "teleport")


def _assault_reach(game: Game, unit: str, kind: str) -> float:
    gallops = kind == "charge" and gaits.all_have(units.squad(game, unit), "Gallop")
    return movement.reach(game, unit, kind) * (1.25 if gallops else 1)


def _is_worth_it(game: Game, action: Action) -> bool:
    name, unit = action.call[0], action.unit
    if name == "use_power":
        _, piece, power = action.call
        known = granted_by_power(powers(game, piece).get(power, ""))
        return bool(known) or (power == WITCHBLADE and bool(units.enemies(game, unit)))
    if name == "smoke":
        return game.get(keys.DID, unit) in ("run", "flat out") and _is_in_sight(game, unit)
    if name == "bomb":
        return bool(game.table.hint(game, PassedOver(unit, action.target)))
    return bool(name == "draw_back")


def _is_in_sight(game: Game, unit: str) -> bool:
    return any(game.table.hint(game, Sees(enemy, unit)) for enemy in units.enemies(game, unit))

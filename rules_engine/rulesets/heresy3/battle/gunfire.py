"""One unit firing, in any kind of attack: what to measure, the plan, and what it sets off."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from rules_engine.battle.prompts import Answers, Prompt
from rules_engine.battle.queries import (
    AlsoUnder,
    Cover,
    Distance,
    Facing,
    ModelsUnder,
    Rarely,
    Sees,
    UnderMarker,
)
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan
from rules_engine.combat.roller import Rolled
from rules_engine.combat.rolls import at_least
from rules_engine.combat.sides import Side, Situation
from rules_engine.rulesets.heresy3.battle import casualties, checks, mission, state
from rules_engine.rulesets.heresy3.battle.troops import Troop, units
from rules_engine.rulesets.heresy3.combat import COMBAT, aftermath, settings, shooting
from rules_engine.rulesets.heresy3.combat.reading import read_arm
from rules_engine.rulesets.heresy3.combat.units import Arm
from rules_engine.rulesets.heresy3.combat.vocabulary import Rules

_CAUSES = {"Panic": "Routed", "Pinning": "Pinned", "Suppressive": "Suppressed", "Stun": "Stunned"}
_TEMPLATE = 8


def guns(troop: Troop, kind: str = "") -> list[Arm]:
    """The weapons that it could fire. Limited ones are kept for its own Shooting phase."""
    arms = (
        arm
        for model in troop.kinds
        for weapon in troop.weapons(model)
        if shooting.fires_in(kind, model.group, arm := read_arm(weapon))
        and not (kind and arm.rules.has("Limited"))
    )
    return list({arm.name: arm for arm in arms}.values())


@dataclass
class Fire:
    """Who fires is fixed when it is declared, so that Return Fire can come from the fallen."""

    troop: Troop
    target: Troop
    kind: str = ""
    """Empty in its own Shooting phase; else `volley`, `reaction`, `overwatch` or `intercept`."""
    distance: float | None = None
    """If it is known already."""

    def __post_init__(self) -> None:
        self.side, self.arms = self.troop.side(), guns(self.troop, self.kind)
        if left := self.troop.game.get(state.UNFIRED, self.troop.id):
            self.arms = [arm for arm in self.arms if self.kind or arm.item in left]

    def queries(self) -> dict[str, Query]:
        unit, target = self.troop.id, self.target.id
        found: dict[str, Query] = {}
        if self.distance is None:
            reaches = [arm.reach[1] for arm in self.arms if arm.reach]
            likely = max(reaches, key=reaches.count, default=None)
            found["distance"] = Distance(unit, target, self._marks(), likely)
            blind = not self.kind and any(arm.rules.has("Barrage") for arm in self.arms)
            found["seen"] = Sees(unit, target) if blind else Rarely(Sees(unit, target))
        if self.kind != "overwatch" and not self.target.all_are("cavalry"):
            found["cover"] = Cover(unit, target, COMBAT.cover_saves)
        if self.target.vehicle:
            found["facing"] = Facing(unit, target)
        for arm in self.arms:
            if arm.rules.names & {"Blast", "Template"}:
                found[shooting.covered_key(arm)] = self._marker(arm)
        return found

    def _marks(self) -> tuple[float, ...]:
        marks: list[float] = []
        for arm in self.arms:
            least, most = arm.reach or (0, _TEMPLATE if arm.rules.has("Template") else 0)
            braced = most * (1 + (("Ordnance", "r") in arm.rules)) + (("Heavy", "r") in arm.rules)
            marks += [least - 1, most, braced, arm.rules.level("Melta") * self.target.vehicle]
        return tuple(mark for mark in marks if mark > 0)

    def _marker(self, arm: Arm) -> UnderMarker:
        blast = arm.rules.level("Blast")
        size = blast or (arm.reach[1] if arm.reach else _TEMPLATE)
        likely = shooting.likely_covered(arm.rules)
        unit, target = self.troop.id, self.target.id
        return UnderMarker(
            unit, target, arm.name, "circle" if blast else "template", size, likely=likely
        )

    def plan(self, answers: Answers) -> Plan:
        """Beside the queries' results, `answers` may hold `weapons`, `split` and the like."""
        flags = {
            settings.IN_BATTLE: True,
            "unseen": answers.get("seen") is False,
            "split": answers.get("split"),
            "medic": answers.get("medic"),
            "no_force": answers.get("force") is False,
        }
        options = {key: "on" for key, on in flags.items() if on} | {
            "attack": self.kind,
            "facing": answers.get("facing", "").lower(),
            "selector": answers.get("selector", ""),
            **{
                key: str(answers[key])
                for key in map(shooting.covered_key, self.arms)
                if key in answers
            },
        }
        distance = answers.get("distance", self.distance)
        chosen = answers.get("weapons", [arm.name for arm in self.arms])
        situation = Situation(
            distance=None if distance == math.inf and not self._marks() else distance,
            cover=answers.get("cover", 0),
            attacker_moved=self.troop.game.get(state.MOVED, self.troop.id) not in ("", "Held"),
            options=options,
            weapons=frozenset(() if self.kind and flags["unseen"] else chosen),
        )
        return COMBAT.plan(self.side, self.target.side(), situation)

    def roll(self, run: Run, answers: Answers) -> None:
        troop, target = self.troop, self.target
        before, holding = len(target.figures), mission.can_hold(target)
        landed = self._indirect(run, answers) if answers.get("seen") is False else {}
        answers = {**answers, **{shooting.covered_key(a): at[0] for a, at in landed.items()}}
        plan = self.plan(answers)
        if not plan.stages:
            run.log(f"{troop.name} has no weapon in range of {target.name}.", unit=troop.id)
            return
        rolled = casualties.attack(run, plan, target, troop)
        if not self.kind:
            for cause, status in _CAUSES.items():
                if (tags := Rules(casualties.outcome(plan, rolled)[1].tags)).has(cause):
                    checks.fall_due(run, target.id, status, tags.level(cause), cause)
        self._strays(run, rolled, answers)
        for arm, (_, others) in landed.items():
            self._splash(run, arm, self._shells(arm), 0, others, answers)
        if not self.kind:
            _count_losses(run, target, before)
        if holding and not target.figures:
            mission.vanguard(run, [troop], target, in_combat=False)
        backlash(run, troop, self.side, rolled)

    def _indirect(self, run: Run, answers: Answers) -> dict[Arm, tuple[int, tuple[str, ...]]]:
        """A Barrage blast fired blind makes no Hit Test, and scatters first."""
        return {
            arm: self._scatter(run, arm, arm.rules.level("Barrage") or 1)
            for arm in self.arms
            if not self.kind
            and arm.rules.names >= {"Barrage", "Blast"}
            and arm.name in answers.get("weapons", [arm.name])
            and answers.get("distance", 0) <= (arm.reach or (0, math.inf))[1]
        }

    def _shells(self, arm: Arm) -> int:
        carried = (
            m.count * w.count for m in self.side.models for w in m.weapons if w.name == arm.name
        )
        return sum(carried) * (round(arm.attacks.mean) if isinstance(arm.attacks, Dice) else 1)

    def _scatter(self, run: Run, arm: Arm, dice: int) -> tuple[int, tuple[str, ...]]:
        """The target's models under the marker where it lands, and the other units there."""
        player, name, marker = self.troop.player, f"{arm.name}: scatter", self._marker(arm)
        stays = at_least("Scatter die", 5, why=["A 5 or 6 stands for the die's Hit face"])
        if not run.roll(player, name, stays)[0].result.passed:
            inches = run.total(player, f"{name}, inches", Dice(dice))
            hour = run.total(player, f"{name}, o'clock", Dice(1, 12))
            marker = replace(marker, scatter=inches, direction=hour, likely=0)
        others = tuple(unit for unit in units(run) if unit != self.target.id)
        text = "" if marker.scatter else "The marker stays where it is."
        prompt = Prompt("scatter", player, name, text=text, units=(self.troop.id,))
        found = run.survey(prompt, under=marker, others=Rarely(AlsoUnder(arm.name, others)))
        return found["under"], found["others"]

    def _strays(self, run: Run, rolled: Rolled, answers: Answers) -> None:
        """Blasts that missed scatter once for each weapon, and hit whatever is there."""
        for arm in (arm for arm in self.arms if arm.rules.has("Blast")):
            tests = [h for h in rolled.handfuls if (h.pool, h.step) == (arm.name, "Hit")]
            if misses := sum(len(test.throws) - test.passed for test in tests):
                self._splash(run, arm, misses, *self._scatter(run, arm, 1), answers)

    def _splash(
        self, run: Run, arm: Arm, shells: int, under: int, others: tuple[str, ...], answers: Answers
    ) -> None:
        """A hit from each shell for each model under the marker, the target's or another unit's."""
        prompt = Prompt("strays", self.troop.player, f"{arm.name} hits other units")
        more = run.survey(prompt, **{unit: ModelsUnder(arm.name, unit) for unit in others})
        for unit, models in ((self.target.id, under), *((u, more[u]) for u in others)):
            struck = Troop(run, unit)
            if models and struck.figures:
                hits, facing = Dice.fixed(models * shells), answers.get("facing", "Side")
                cover = answers.get("cover", 0) if unit == self.target.id else 0
                plan = aftermath.automatic_hits(struck.side(), arm, hits, facing, cover=cover)
                casualties.attack(run, plan, struck, self.troop)


def _count_losses(run: Run, target: Troop, before: int) -> None:
    lost = before - len(target.figures)
    share = 2 if any(m.group.rules.has("Auxilia Vexilla") for m in target.kinds) else 4
    if lost > 0:
        run.set(state.THINNED, True, target.id)
        if lost * share >= before:
            checks.fall_due(run, target.id, "Routed", 0, "Casualties")


def backlash(run: Run, troop: Troop, side: Side, rolled: Rolled, suffix: str = "") -> None:
    """What an attack costs its maker: Limited uses, misfires, and Perils from Force."""
    pools = {handful.pool for handful in rolled.handfuls}
    for name, weapon in {w.name: w for models in side.models for w in models.weapons}.items():
        bearers = [m for m in troop.figures if name in (w.name for w in m.kind.models.weapons)]
        if name + suffix not in pools or not bearers:
            continue
        if read_arm(weapon).rules.has("Limited"):
            for piece in dict.fromkeys(model.piece for model in bearers):
                run.set(state.SPENT, (*run.get(state.SPENT, piece), name), piece)
        throws = [(h.step, t) for h in rolled.handfuls if h.pool == name + suffix for t in h.throws]
        if misfires := sum(
            t.result.note == "misfire" or (step == "Overload" and not t.result.passed)
            for step, t in throws
        ):
            casualties.attack(run, aftermath.misfires(troop.side(bearers), weapon, misfires), troop)
        for thrown in (t for step, t in throws if step == "Willpower Check"):
            checks.perils(run, troop, thrown, bearers[0].stat("WP"))

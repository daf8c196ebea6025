"""One side's blows in a fight: who strikes, with what, and at which Initiative Step."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.printed import Change
from rules_engine.rulesets.heresy3.combat import charts, planning, settings
from rules_engine.rulesets.heresy3.combat.body import Body, Standing
from rules_engine.rulesets.heresy3.combat.harm import ATTACKER, TARGET
from rules_engine.rulesets.heresy3.combat.planning import Attack, Draft
from rules_engine.rulesets.heresy3.combat.strikes import Mark, Strike
from rules_engine.rulesets.heresy3.combat.units import Arm, Group, Squad
from rules_engine.rulesets.heresy3.combat.vocabulary import Rules

STRIKING_BACK = " (striking back)"
"""Ends the name of each of the target's pools."""

_BASIC = Arm("Close combat attack", melee=True)
_DEMOLITION = Arm(
    "Demolition charge",
    melee=True,
    strength=Change(fixed=8),
    damage=Dice.fixed(2),
    rules=Rules([("Armourbane", 0)]),
)


class View(NamedTuple):
    """All that a side's attacks depend on, so that states which share it are solved together."""

    mark: Mark
    skill: int
    """The enemy's majority Weapon Skill."""
    outnumbered: bool
    phage: frozenset[str]
    """The attackers' own characteristics that Phage has lowered."""


def _phage(standing: Standing) -> frozenset[str]:
    return frozenset(str(stat) for name, stat in standing.tags if name == "Phage")


def _bulk(squad: Squad, counts: tuple[int, ...]) -> int:
    return sum(n * max(group.rules.level("Bulky"), 1) for group, n in squad.living(counts))


def changed(change: Change, own: int) -> int:
    """Modified characteristics round down and stop at 0."""
    value = math.floor(own * change.times) + change.plus if change.fixed is None else change.fixed
    return max(value, 0)


class Fighters:
    """A side in a fight, with each group's weapon chosen."""

    def __init__(self, draft: Draft, side: int, own: Body, enemy: Body, *, checks: bool) -> None:
        self.draft, self.side, self.own, self.enemy = draft, side, own, enemy
        self.checks, self.squad = checks, own.squad
        ordered = not (draft.on("disordered") or self.squad.statuses)
        charged = draft.situation.charged if side == ATTACKER else draft.on(settings.TARGET_CHARGED)
        self.charged = charged and ordered
        self.engaged = settings.number_in(draft.options, ("target_engaged", "engaged")[side])
        self.enemy_traits = {trait for group in enemy.squad.groups for trait in group.traits}
        self.arms = [self._choose(group) for group in self.squad.groups]

    def view(self, own: Standing, enemy: Standing) -> View:
        squad, counts = self.enemy.squad, self.enemy.counts(enemy)
        mark = planning.mark_of(squad, 1 - self.side, counts, "Rear", checks=self.checks)
        lowered = _phage(enemy)
        if "t" in lowered:
            mark = mark._replace(resistance=max(mark.resistance - 1, 0))
        skill = 1 if squad.vehicle else max(squad.majority("WS", counts) - ("ws" in lowered), 1)
        fewer = _bulk(self.squad, self.own.counts(own)) < _bulk(squad, counts)
        return View(mark, skill, fewer, _phage(own))

    def _choose(self, group: Group) -> Arm | None:
        draft = self.draft
        if group.rules.has("Demolition Vehicle"):
            draft.notes.append(f"{group.name} is destroyed by its own charge.")
            return _DEMOLITION
        if group.vehicle or "flyer" in self.enemy.squad.types:
            draft.notes.append("Vehicles do not fight, and Flyers cannot be fought.")
            return None
        carried = [arm for arm in group.arms if arm.melee and self._allowed(arm)]
        wanted = [arm for arm in carried if self.side == TARGET or draft.chosen(arm)]
        if not wanted and not (group.stats.keys() | group.questions.keys()) & {"A", "S"}:
            return None
        bare = [_BASIC] if not wanted or all(arm.rules.has("Detonation") for arm in wanted) else []
        bare = bare if not wanted or group.stats.keys() >= {"A", "S"} else []
        usable = [arm for arm in (*wanted, *bare) if self._readable(group, arm)]
        if len(usable) > 1:
            draft.notes.append("Each model fights with what does most harm to this enemy.")
            view = self.view(self.own.start, self.enemy.start)
            usable.sort(key=lambda arm: -planning.worth(self.attack(group, arm, view), self.enemy))
        draft.uses(*usable[:1])
        return usable[0] if usable else None

    def _allowed(self, arm: Arm) -> bool:
        """Detonation weapons are for vehicles and immobile models only."""
        enemies = self.enemy.squad.groups
        return not arm.rules.has("Detonation") or all(
            group.vehicle or group.stats.get("M") == 0 for group in enemies
        )

    def _readable(self, group: Group, arm: Arm) -> bool:
        self.draft.questions += arm.questions
        needed = ["WS"] * (arm.skill is None) + ["S"] * (arm.strength.fixed is None)
        needed += ["A"] * (isinstance(arm.attacks, Change) and arm.attacks.fixed is None)
        return self.draft.knows(group, *needed) and not arm.questions

    def _impact(self, rules: Rules) -> list[str]:
        return rules.words("Impact") if self.charged else []

    def initiative(self, group: Group, arm: Arm) -> int:
        """Any status makes it 1."""
        if self.squad.statuses or "disgraced" in group.traits:
            return 1
        bonus = "i" in self._impact(planning.rules_with(group, arm))
        return changed(arm.initiative, group.stats.get("I", 1)) + bonus

    def steps(self) -> set[int]:
        pairs = zip(self.squad.groups, self.arms, strict=True)
        return {self.initiative(group, arm) for group, arm in pairs if arm}

    def striking(self, own: Standing, step: int) -> tuple[int, ...]:
        """How many of each group strike at this step. Those listed last are engaged first."""
        room = sum(self.squad.counts) if self.engaged is None else self.engaged
        counts = []
        for group, arm, count in [
            *zip(self.squad.groups, self.arms, self.own.counts(own), strict=True)
        ][::-1]:
            engaged = min(count, room)
            room -= engaged
            counts.append(engaged if arm and self.initiative(group, arm) == step else 0)
        return tuple(counts[::-1])

    def attacks(self, counts: tuple[int, ...], view: View) -> Iterator[tuple[Attack, int]]:
        for group, arm, count in zip(self.squad.groups, self.arms, counts, strict=True):
            if arm and count:
                yield self.attack(group, arm, view), count

    def attack(self, group: Group, arm: Arm, view: View) -> Attack:
        if arm is _DEMOLITION:
            hits = Dice.fixed(sum(self.enemy.squad.counts))
            strike = Strike(view.mark, 8, 0, arm.damage, arm.rules, melee=True)
            return Attack(arm.name, hits, strike, ("A hit for each model",))
        rules = planning.rules_with(group, arm)
        own = {
            s: max(group.stats.get(s, 0) - (s.lower() in view.phage), 0) for s in ("WS", "S", "A")
        }
        skill = (own["WS"] if arm.skill is None else arm.skill) + ("ws" in self._impact(rules))
        dice = arm.attacks
        dice = Dice.fixed(changed(dice, own["A"])) if isinstance(dice, Change) else dice
        strike = Strike(
            view.mark,
            changed(arm.strength, own["S"]),
            arm.ap,
            arm.damage,
            rules,
            charts.melee_hit(skill, view.skill),
            hit_why=(f"Weapon Skill {skill} against {view.skill}",),
            melee=True,
            hated=not self.enemy_traits.isdisjoint(rules.words("Hatred")),
        )
        name = arm.name if self.side == ATTACKER else arm.name + STRIKING_BACK
        attack = Attack(name, dice, strike, (f"Attacks {dice}",))
        if not (skill and dice.highest):
            return attack._replace(dice=Dice.fixed(0))
        for stat in self._impact(rules):
            attack = attack.raised(stat, "Impact, on the charge")
        if view.outnumbered and rules.has("Reaping Blow"):
            attack = attack.raised("a", "Reaping Blow, outnumbered", rules.level("Reaping Blow"))
        return attack.with_effects()._replace(
            willpower=planning.willpower(self.draft, group, rules)
        )

"""One unit's shooting: which weapons its models can fire, and the pool that each rolls."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan, Pool, Stage, Update, Volley, Wound, check_size
from rules_engine.combat.rolls import Then
from rules_engine.rulesets.playtest6.combat import aiming, areas, morale, planning, trees
from rules_engine.rulesets.playtest6.combat.attack import (
    ATTACKERS,
    Attack,
    Mark,
    attack_with,
    can_direct,
)
from rules_engine.rulesets.playtest6.combat.body import Body
from rules_engine.rulesets.playtest6.combat.checks import morale_check
from rules_engine.rulesets.playtest6.combat.clash import Clash, body_of
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.units import Arm, Group, Squad
from rules_engine.rulesets.playtest6.combat.vehicles import weapons_results
from rules_engine.rulesets.playtest6.combat.weapons import Mode

_USUAL_MELTA_RANGE = 12


class Shot(NamedTuple):
    """One weapon of one model, ready to fire."""

    group: int
    attack: Attack
    number: Dice
    why: tuple[str, ...]
    copies: int = 1
    """More than one for a gun battery."""


def plan_shooting(draft: Draft, firers: Squad, target: Squad) -> Plan:
    whole, target = target, _singled_out(draft, target)
    alone = target is not whole
    body = body_of(target, aiming.shelter_of(draft, target))
    clash = Clash(body, morale=draft.on("morale") and not alone)
    if not draft.can_be_hit(body.squad):
        return draft.plan(clash, (), firers, target)
    situation = draft.situation
    facing = situation.options.get("facing") or "front"
    mark = aiming.mark_of(
        body, situation.target_moved, situation.distance, facing, draft.on("leader_far")
    )
    fire = _Fire(draft, firers, body, mark, draft.hates(firers, target, "propaganda"))
    volley = Volley(fire.pools())
    check_size(body.models, [volley])
    stages: list[Stage] = [volley]
    if len(body.armour_groups) > 1 or fire.covering:
        stages.append(Update(clash.settle))
    if clash.morale:
        stages += morale.after_shooting(draft, clash)
    return draft.plan(clash, aiming.spotted(draft, firers, target, stages), firers, target)


def counts_as_stationary(group: Group, squad: Squad, moved: bool | None) -> bool:
    """For its own shooting. A Fast model does unless it has cruised (R52)."""
    fast = "Fast" in group.rules and "Cruised" not in squad.conditions
    return moved is False or fast or "Immobile" in group.rules or "Immobilised" in squad.conditions


def shooting_actions(group: Group, squad: Squad, stationary: bool, damage: int = 0) -> int:
    """For one model, with `damage` Damaged - Weapons results (R78, R146, R168)."""
    value = group.multi_targeting - damage
    if "Stunned" in squad.conditions or value < 0:
        return 0
    if not value or "Shaken" in squad.conditions or "Broken" in squad.conditions:
        return 1
    return value * (6 if "Aerial Assault" in group.rules else 2) if stationary else value


def _singled_out(draft: Draft, target: Squad) -> Squad:
    """A model that is singled out is a unit of its own, unless it is Shielded (R22, R23)."""
    wanted = draft.situation.options.get("single_out")
    if not wanted or "Shielded" in target.rules:
        return target
    named = (i for i, group in enumerate(target.groups) if wanted in (group.id, group.name))
    index = next(named, target.leader)
    return target.with_counts(min(g.count, i == index) for i, g in enumerate(target.groups))


@dataclass
class _Fire:
    draft: Draft
    firers: Squad
    body: Body
    mark: Mark
    hated: bool
    covering: bool = False

    def pools(self) -> tuple[Pool, ...]:
        spotter = next((g for g in self.firers.present if g.character), None)
        self.covering = self.draft.on("covering_fire") and spotter is not None
        shots: Counter[Shot] = Counter()
        pools = []
        for index, group in enumerate(self.firers.groups):
            damage = weapons_results(group, self.firers) if group.vehicle else [0] * group.count
            for results, models in Counter(damage).items():
                models -= self.covering and group is spotter
                chosen = self._choose(index, group, results) if models else []
                pools += self._pair_co_axial(chosen, models)
                for shot in chosen:
                    shots[shot] += models * shot.copies
        salvoes = _salvoes(shots)
        aimed = self._aimed(salvoes)
        pools += [self._pool(shot, n, aimed=shot is aimed) for shot, n in salvoes.items()]
        return planning.merged(pools)

    def _choose(self, index: int, group: Group, damage: int) -> list[Shot]:
        """The weapons, one mode of each, that do the most harm with the actions it has."""
        moved = self.draft.situation.attacker_moved
        stationary = counts_as_stationary(group, self.firers, moved)
        actions = shooting_actions(group, self.firers, stationary, damage)
        if not actions:
            self.draft.note(f"{group.name} cannot shoot.")
            return []
        ready = [found for arm in group.arms if (found := self._modes(index, group, arm))]
        choices = [
            shot
            for arm, modes in ready
            for best in [max(modes, key=self._worth) if len(modes) > 1 else modes[0]]
            for shot in _copies(best, arm)
        ]
        if not group.typed and not group.multi_targeting:
            chosen = choices
        else:
            halted = shooting_actions(group, self.firers, True, damage)
            chosen = self._within(choices, actions, halted if moved is None else actions)
        if len(chosen) < len(choices) or any(len(modes) > 1 for _, modes in ready):
            self.draft.note("Each model fires what does most harm with its Shooting actions.")
        for shot in chosen:
            self.draft.used(shot.attack.mode)
        return chosen

    def _within(self, choices: list[Shot], actions: int, for_one: int) -> list[Shot]:
        """`for_one` actions may go on a single weapon: ordnance, if its moving is left open."""
        costs = {shot: shot.attack.mode.actions for shot in choices}
        if sum(costs[shot] for shot in choices) <= actions:
            return choices
        worths = {shot: self._worth(shot) for shot in costs}
        picks = [[shot] for shot in costs if actions < costs[shot] <= for_one]
        for rank in (lambda s: worths[s] / (costs[s] or 0.1), worths.__getitem__):
            left, pick = actions, []
            for shot in sorted(choices, key=rank, reverse=True):
                if costs[shot] <= left:
                    left -= costs[shot]
                    pick.append(shot)
            picks.append(pick)
        for shot in costs:
            if costs[shot] > max(actions, for_one):
                self.draft.note(f"{shot.attack.mode.name} needs {costs[shot]} Shooting actions.")
        return max(picks, key=lambda pick: (sum(worths[shot] for shot in pick), len(pick)))

    def _worth(self, shot: Shot) -> float:
        return planning.worth(self._pool(shot, shot.copies, trial=True), self.body)

    def _modes(self, index: int, group: Group, arm: Arm) -> tuple[Arm, list[Shot]] | None:
        shots = []
        for mode in arm.modes:
            if mode.melee or not self.draft.chosen(arm.name, mode) or not self.draft.ready(mode):
                continue
            if reason := self._hindrance(group, mode):
                self.draft.note(f"{mode.name} {reason}.")
            elif (
                mode.skill is not None or "Template" in mode.rules or self.draft.knows(group, "BS")
            ):
                shots.append(self._shot(index, group, mode))
        return (arm, shots) if shots else None

    def _distance(self, group: Group, mode: Mode) -> float | None:
        own = next((arm.distance for arm in group.arms if mode in arm.modes), None)
        return self.draft.situation.distance if own is None else own

    def _hindrance(self, group: Group, mode: Mode) -> str:
        situation, distance = self.draft.situation, self._distance(group, mode)
        if distance is not None and not mode.least_range <= distance <= mode.reach:
            return "is out of range"
        if mode.area and areas.measured(self.draft, mode) == ():
            return "has nowhere to put its marker"
        if "Template" in mode.rules and "Flyer" in self.mark.rules:
            return "cannot hit a flyer"
        if mode.kind == "Bomb" and situation.weapons is None and len(group.arms) > 1:
            return "is a bomb, and is dropped only if it is picked"
        steady = "Relentless" in group.rules or counts_as_stationary(
            group, self.firers, situation.attacker_moved
        )
        if mode.kind in ("Heavy", "Ordnance") and situation.attacker_moved and not steady:
            return "cannot fire after moving"
        return ""

    def _shot(self, index: int, group: Group, mode: Mode, *, linked: bool = False) -> Shot:
        draft, distance = self.draft, self._distance(group, mode)

        def within(inches: float) -> bool:
            return distance is not None and distance <= inches

        if distance is not None and mode.range is None and "Melta" in mode.rules:
            draft.note(
                f'{mode.name} has no range given, and is taken to reach {_USUAL_MELTA_RANGE}".'
            )
        added = {
            "Ordnance": mode.kind == "Ordnance",
            "Half range": within((mode.range or _USUAL_MELTA_RANGE) / 2),
            "Melta adds": draft.on("melta_adds"),
            "Hated foe": self.hated,
            "Hard to hit": "reroll_enemy_hits" in self.mark.rules,
            "Directed Hits": group.character and within(aiming.POINT_BLANK),
            "Through a unit": draft.on("through_unit"),
            "Anti-Aircraft": draft.on("air_defences"),
            "Twin-linked": linked or (draft.on("rich_supplies") and within(6)),
        }
        rules = planning.carried(group.rules, *[name for name, holds in added.items() if holds])
        mark = self.mark
        if mode.kind == "Bomb" and mark.armour and "Fields" not in mark.rules:
            mark = mark._replace(armour=aiming.armour_facing(self.body.squad, "side"))
        number, why = mode.shots, [f"{mode.kind} {mode.shots}"]
        if mode.kind == "Rapid Fire" and within(18 if "Relentless" in group.rules else 12):
            number, why = number.plus(1), [*why, "Sustained fire: one more shot"]
        if more := group.rules.level("attacks"):
            number, why = number.plus(more), [*why, f"Effect: {more:+}"]
        attack = attack_with(mode, group.bs, group.strength, rules, mark)
        return Shot(index, attack, number, tuple(why))

    def _pair_co_axial(self, chosen: list[Shot], models: int) -> list[Pool]:
        """Takes a co-axial weapon and the main gun out of `chosen`, and gives their one pool."""
        ranging = next((shot for shot in chosen if "Co-axial" in shot.attack.mode.rules), None)
        others = [shot for shot in chosen if "Co-axial" not in shot.attack.mode.rules]
        if ranging is None or not others:
            return []
        main = max(others, key=lambda shot: shot.attack.strength)
        chosen.remove(ranging)
        chosen.remove(main)
        linked = self._shot(
            main.group, self.firers.groups[main.group], main.attack.mode, linked=True
        )
        plain, better = (planning.as_tree(self._pool(s, main.copies)) for s in (main, linked))
        tree = planning.whole(
            ranging.number, lambda n: trees.co_axial(ranging.attack, n, plain, better)
        )
        name = f"{ranging.attack.mode.name} and {main.attack.mode.name}"
        why = ("Co-axial: if it hits, the main gun is twin-linked",)
        bundle = ranging.number.mean + main.number.mean
        return [Pool(name, models, Dice.fixed(1), tree, why, bundle=bundle)]

    def _aimed(self, shots: dict[Shot, int]) -> Shot | None:
        """The weapon one of whose hits Covering Fire directs: the one with the most shots."""
        able = [
            s
            for s in shots
            if self.covering and can_direct(s.attack) and not s.attack.blow.directed
        ]
        aimed = max(able, key=lambda shot: shots[shot] * shot.number.mean, default=None)
        if aimed is not None:
            self.draft.note(f"Covering Fire directs a hit from the {aimed.attack.mode.name}.")
        return aimed

    def _pool(self, shot: Shot, count: int, *, aimed: bool = False, trial: bool = False) -> Pool:
        attack, group = shot.attack, self.firers.groups[shot.group]
        check_size(0, [Volley((Pool("", count, shot.number, ()),))])
        hot = "Gets Hot!" in attack.rules and not group.vehicle and not trial
        overheat = self.draft.backfire("Gets Hot!", ATTACKERS, shot.group, group) if hot else ()
        six = (trees.SIX,) if self.covering and not trial else ()
        if attack.mode.area:
            area = areas.Area(attack, shot.number, count, overheat, six)
            pool = areas.pool_of(self.draft, self.body, area, trial)
            why = (*shot.why, *pool.why)
        else:
            hit = (Wound(trees.Aimed(attack), 1),) if aimed else trees.harm(attack)
            pool, why = planning.rolled(attack, shot.number, hit, overheat, six), shot.why
        count = 1 if attack.mode.area else count
        if "Psychic Shooting Attack" in attack.rules:
            peril = self.draft.backfire("Perils of the Warp", ATTACKERS, shot.group, group)
            pool = _psychic(pool, group.leadership, peril)
        return replace(pool, count=pool.count * count, why=why)


def _copies(shot: Shot, arm: Arm) -> list[Shot]:
    """A gun battery fires all its guns with one action."""
    if "Gun Battery" in shot.attack.rules:
        return [shot._replace(copies=arm.count)]
    return [shot] * arm.count


def _salvoes(shots: Counter[Shot]) -> dict[Shot, int]:
    """Identical blasts from one unit make one roll, by the best shot among them (R106)."""
    found: dict[Shot, int] = {}
    leading: dict[Mode, Shot] = {}
    for shot in sorted(shots, key=lambda shot: -shot.attack.skill):
        if shot.attack.mode.area == "Blast":
            leading.setdefault(shot.attack.mode, shot)
    for shot, count in shots.items():
        lead = leading.get(shot.attack.mode, shot)
        found[lead] = found.get(lead, 0) + count
    return found


@lru_cache(maxsize=1024)
def _psychic(pool: Pool, leadership: int | None, peril: Then) -> Pool:
    test = morale_check("Psychic test", leadership, planning.as_tree(pool), peril=peril)
    return planning.gated(pool, (test,))

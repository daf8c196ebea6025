"""Plans for close combat: one side's blows, and a whole round in strike order."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules_engine.combat.plan import Branch, Plan, Stage, Update, Volley, check_size, once
from rules_engine.rulesets.playtest6.combat import morale, planning, settings
from rules_engine.rulesets.playtest6.combat.attack import ATTACKERS, TARGET, Mark
from rules_engine.rulesets.playtest6.combat.checks import morale_check
from rules_engine.rulesets.playtest6.combat.clash import Clash, Event, Standing, body_of
from rules_engine.rulesets.playtest6.combat.melee import FIRST, LAST, Fighters, parries
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.saves import Shelter
from rules_engine.rulesets.playtest6.combat.units import Squad

COUNTERS = "Counter Attack"
_UNSTEADY = ("Shaken", "Broken", "Stunned", "Immobilised")


def plan_melee(draft: Draft, squad: Squad, target: Squad) -> Plan:
    """All of one unit's blows, in Initiative order, with nobody striking back."""
    parrying = frozenset(
        index
        for index, group in enumerate(target.groups)
        if "Parry" in group.rules or any(parries(m) for arm in group.arms for m in arm.modes)
    )
    clash = Clash(body_of(target, Shelter(parrying=parrying)))
    if not _can_be_struck(draft, clash.bodies[TARGET].squad):
        return draft.plan(clash, (), squad, target)
    fighters = _attackers(draft, squad, target)
    fighters.enemy = clash.bodies[TARGET]
    fighters.arm()
    stages = _counter_attack(fighters) if draft.on("assaulted") else []
    return draft.plan(clash, [*stages, *_strikes(clash, [fighters])], squad, target)


def plan_round(draft: Draft, squad: Squad, target: Squad) -> Plan:
    """Both units strike by Initiative; then comes the result and, with morale on, the checks."""
    plain = [body_of(each, Shelter(), True) for each in (target, squad)]
    if not all([_can_be_struck(draft, body.squad, "I") for body in plain]):  # noqa: C419
        return draft.plan(Clash(*plain), (), squad, target)
    attackers, defenders = _attackers(draft, squad, target), _defenders(draft, squad, target)
    for fighters in (attackers, defenders):
        fighters.squad = plain[fighters.unit].squad
        fighters.arm()
    clash = Clash(
        body_of(target, Shelter(parrying=defenders.parrying()), True),
        body_of(squad, Shelter(parrying=attackers.parrying()), True),
    )
    assaulted = draft.situation.charged and "Locked" not in target.conditions
    stages = _counter_attack(defenders) if assaulted else []
    stages += [*_strikes(clash, [attackers, defenders]), morale.combat_result(clash)]
    if draft.on("morale"):
        stages += morale.after_combat(draft, clash)
    return draft.plan(clash, [*stages, *morale.hit_and_run(draft, clash)], squad, target)


def _can_be_struck(draft: Draft, squad: Squad, *more: str) -> bool:
    return draft.can_be_hit(squad, *(() if "Intractable" in squad.rules else ("WS", *more)))


def _steady(squad: Squad) -> bool:
    return not any(name in squad.conditions for name in _UNSTEADY) and not squad.any_has("Immobile")


def _attackers(draft: Draft, squad: Squad, target: Squad) -> Fighters:
    situation, locked = draft.situation, "Locked" in target.conditions
    dazzled = situation.charged and "Defensive Grenades" in target.rules and not locked
    if dazzled:
        draft.note("Defensive grenades deny the attackers their assault bonus.")
    return Fighters(
        draft, squad, ATTACKERS, body_of(target, Shelter(), situation.phase == "round"),
        situation.target_moved,
        assaulting=situation.charged,
        bonus=situation.charged and not dazzled,
        hated=draft.hates(squad, target, "propaganda"),
        alpha_strike=situation.charged and locked and _steady(squad),
        drill=draft.on("drill"),
        engaged=settings.count_in(situation.options, "engaged"),
    )  # fmt: skip


def _defenders(draft: Draft, squad: Squad, target: Squad) -> Fighters:
    """In cover they have an Alpha Strike, unless grenades or flight deny it (R59, R122)."""
    situation = draft.situation
    waiting = situation.charged and bool(situation.cover) and "Locked" not in target.conditions
    grenades = "Assault Grenades" in squad.rules or draft.on("frontal_assault")
    alpha_strike = waiting and _steady(target) and not (grenades or draft.on("ignores_terrain"))
    if alpha_strike:
        draft.note(f"{target.name} makes an Alpha Strike from cover, at Initiative 10.")
    return Fighters(
        draft, target, TARGET, body_of(squad, Shelter(), True),
        situation.charged or situation.attacker_moved is not False,
        hated=draft.hates(target, squad, "target_propaganda"),
        alpha_strike=alpha_strike,
        drill=draft.on("target_drill"),
        engaged=settings.count_in(situation.options, "target_engaged"),
    )  # fmt: skip


def _counter_attack(fighters: Fighters) -> list[Stage]:
    """An ability check for one more Attack (R69)."""
    squad, event = fighters.squad, Event(fighters.unit, COUNTERS)
    if "Counter Attack" not in squad.rules:
        return []
    if squad.rules.level("Fearless") >= 3:
        return [Update(lambda state: state.with_events(event))]
    leadership = squad.groups[squad.leader].leadership
    return [
        once(f"{squad.name}: {COUNTERS}", morale_check("Ability check", leadership, event.leaf))
    ]


class _Blows(NamedTuple):
    """All that one unit's pools at one step depend on."""

    counts: tuple[int, ...]
    mark: Mark
    countering: bool
    smashed: int


def _strikes(clash: Clash, sides: list[Fighters]) -> list[Stage]:
    steps = {step for fighters in sides for step in fighters.steps().values()}
    steps |= {FIRST for fighters in sides if fighters.smashes()}
    for fighters in sides:
        pools = fighters.pools(fighters.striking(fighters.squad.counts), fighters.mark(), False)
        check_size(sum(fighters.squad.counts), [Volley(tuple(pools))])
    return [stage for step in sorted(steps, reverse=True) for stage in _step(clash, sides, step)]


def _step(clash: Clash, sides: list[Fighters], step: int) -> list[Stage]:
    """Those alive at the start of a step all strike, even if they die in it."""
    acting = [{index for index, at in fighters.steps().items() if at == step} for fighters in sides]
    both = len(sides) > 1
    when = {FIRST: "first", LAST: "last"}.get(step, f"Initiative {step}")

    def blows(state: Standing, fighters: Fighters, groups: set[int]) -> _Blows | None:
        smashing = step == FIRST and fighters.smashes()
        if not (groups or smashing):
            return None
        own = clash.alive(state, fighters.unit) if both else fighters.squad.counts
        enemies = clash.alive(state, 1 - fighters.unit)
        counts = tuple(n * (i in groups) for i, n in enumerate(fighters.striking(own)))
        if not any(enemies) or not (any(counts) or (smashing and any(own))):
            return None
        key = "target_engaged" if fighters.unit == ATTACKERS else "engaged"
        near = settings.count_in(fighters.draft.situation.options, key) if smashing else 0
        smashed = sum(enemies) if near is None else min(near, sum(enemies))
        countering = Event(fighters.unit, COUNTERS) in state.events
        return _Blows(counts, fighters.mark(enemies), countering, smashed)

    def volleys(keys: tuple[_Blows | None, ...]) -> Iterable[Stage]:
        for fighters, key in zip(sides, keys, strict=True):
            if key is not None:
                pools = fighters.pools(key.counts, key.mark, key.countering)
                pools += [fighters.smash(key.smashed, key.mark)] if key.smashed else []
                if both:
                    pools = [
                        replace(p, name=f"{_title(fighters)}: {p.name}, {when}") for p in pools
                    ]
                yield Volley(planning.merged(pools))

    def key(state: Standing) -> tuple[_Blows | None, ...]:
        return tuple(blows(state, *pair) for pair in zip(sides, acting, strict=True))

    return [Branch(key, volleys), Update(clash.settle)]


def _title(fighters: Fighters) -> str:
    return "Attackers" if fighters.unit == ATTACKERS else "Target"

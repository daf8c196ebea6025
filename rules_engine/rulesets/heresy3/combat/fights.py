"""One side's blows, and a whole fight by Initiative Step with its result and Check."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_engine.combat.plan import Branch, Plan, Stage, Update, once
from rules_engine.rulesets.heresy3.combat import charts, morale, planning, settings
from rules_engine.rulesets.heresy3.combat.body import Body, Standing
from rules_engine.rulesets.heresy3.combat.defence import Setting
from rules_engine.rulesets.heresy3.combat.fray import Clash, Fray
from rules_engine.rulesets.heresy3.combat.harm import ATTACKER, TARGET
from rules_engine.rulesets.heresy3.combat.melee import Fighters, View
from rules_engine.rulesets.heresy3.combat.planning import Draft
from rules_engine.rulesets.heresy3.combat.units import DUELLISTS, Group, Squad
from rules_engine.rulesets.heresy3.combat.vocabulary import Rules

Blows = tuple[tuple[tuple[int, ...], View] | None, ...]


def bodies(attacker: Squad, target: Squad) -> tuple[Body, Body]:
    """The target's, then the attackers'."""
    return Body(target.facing_fear(attacker), Setting()), Body(
        attacker.facing_fear(target), Setting()
    )


def plan_melee(draft: Draft, attacker: Squad, target: Squad) -> Plan:
    enemy, own = bodies(attacker, target)
    if not draft.can_resist(target, "Rear", "WS"):
        return draft.plan(Fray(enemy))
    fighters = Fighters(draft, ATTACKER, own, enemy, checks=draft.on(settings.IN_BATTLE))
    fray = Fray(enemy)
    if (step := settings.number_in(draft.options, settings.STEP)) is not None:
        blows = fighters.attacks(
            fighters.striking(own.start, step), fighters.view(own.start, enemy.start)
        )
        return draft.plan(fray, planning.stages_of(blows))
    steps = _steps([fighters], fray.start._replace(attacker=own.start), alone=True)
    return draft.plan(fray, [*steps, *morale.explosions(enemy), morale.SETTLE])


def order_of_blows(draft: Draft, attacker: Squad, target: Squad) -> dict[str, tuple[int, str]]:
    """By a group's id, its Initiative Step and the weapon that it fights with."""
    enemy, own = bodies(attacker, target.as_target())
    if not draft.can_resist(enemy.squad, "Rear", "WS"):
        return {}
    fighters = Fighters(draft, ATTACKER, own, enemy, checks=False)
    pairs = zip(own.squad.groups, fighters.arms, strict=True)
    return {group.id: (fighters.initiative(group, arm), arm.name) for group, arm in pairs if arm}


def plan_round(draft: Draft, attacker: Squad, target: Squad) -> Plan:
    target = _disgraced(target) if draft.on("refused") else target
    enemy, own = bodies(attacker.as_target(), target)
    fray = Fray(enemy, own)
    known = [draft.can_resist(body.squad, "Rear", "WS", "I") for body in fray.bodies]
    if not all(known):
        return draft.plan(fray)
    checks = [morale.can_check(draft, body, "Ld") for body in fray.bodies]
    sides = [
        Fighters(draft, ATTACKER, own, enemy, checks=checks[TARGET]),
        Fighters(draft, TARGET, enemy, own, checks=checks[ATTACKER]),
    ]
    glory = settings.number_in(draft.options, "glory", -50, 50) or 0
    stages = [*_steps(sides, fray.start, alone=False), *morale.explosions(enemy)]
    stages.append(Update(lambda state: state.scored(lead=_lead(enemy, own, state, glory))))
    stages += [_loser_checks(body, side) for side, body in enumerate(fray.bodies) if checks[side]]
    return draft.plan(fray, [*stages, morale.SETTLE])


def _disgraced(squad: Squad) -> Squad:
    """The best of those who could have accepted has its WS and Leadership halved."""
    eligible = [group for group in squad.groups if group.types & DUELLISTS]
    if not eligible:
        return squad
    chosen = max(eligible, key=lambda group: (group.stats.get("WS", 0), group.wounds))
    stats = {stat: x // 2 if stat in ("WS", "Ld") else x for stat, x in chosen.stats.items()}
    shamed = replace(chosen, count=1, stats=stats, traits=chosen.traits | {"disgraced"})
    rest = (replace(g, count=g.count - 1) if g is chosen else g for g in squad.groups)
    return squad.only([*(group for group in rest if group.count), shamed])


def _steps(sides: Sequence[Fighters], start: Clash, *, alone: bool) -> Iterator[Stage]:
    """Highest first. Casualties leave at the end of a step, so equal steps are simultaneous."""

    def blows(state: Clash, step: int) -> Blows:
        state = state._replace(attacker=start.attacker) if alone else state
        return tuple(_blows(fighters, state, step) for fighters in sides)

    def stages(key: Blows) -> Iterator[Stage]:
        for fighters, found in zip(sides, key, strict=True):
            yield from planning.stages_of(fighters.attacks(*found)) if found else ()

    def later(step: int) -> Branch:
        return Branch(lambda state: blows(state, step), stages)

    steps = sorted({step for fighters in sides for step in fighters.steps()}, reverse=True)
    for place, step in enumerate(steps):
        # Planned at once in any case, so that an attack past the limits is refused at once.
        planned = list(stages(blows(start, step)))
        yield from [later(step)] if place else planned


def _blows(fighters: Fighters, state: Clash, step: int) -> tuple[tuple[int, ...], View] | None:
    own, enemy = state.of(fighters.side), state.of(1 - fighters.side)
    counts = fighters.striking(own, step)
    if not any(counts) or fighters.enemy.wiped(enemy):
        return None
    return counts, fighters.view(own, enemy)


def counts_as(group: Group) -> int:
    """In telling which side has more models, Walkers and Paragons count as their Wounds."""
    return group.wounds if group.types & {"walker", "paragon"} else 1


def _numbers(body: Body, standing: Standing) -> int:
    return sum(n * counts_as(group) for group, n in body.squad.living(body.counts(standing)))


def _lead(enemy: Body, own: Body, state: Clash, glory: int) -> int:
    """A point for each kill and one for having more models. A side that is wiped out has lost."""
    ours, theirs = _numbers(own, state.attacker), _numbers(enemy, state.target)
    lead = enemy.slain(state.target) - own.slain(state.attacker) + glory
    lead += (ours > theirs) - (ours < theirs)
    if not (ours and theirs):
        return max(lead, 1) if ours else min(lead, -1) if theirs else 0
    return lead


def _loser_checks(body: Body, side: int) -> Branch:
    def key(state: Clash) -> tuple[int, int, int] | None:
        margin = (state.score.lead or 0) * (1 if side == TARGET else -1)
        standing = state.of(side)
        if margin <= 0 or body.wiped(standing):
            return None
        aflame = Rules(standing.tags).level("Aflame")
        return body.squad.for_check("Ld", body.counts(standing)), margin, aflame

    def stages(lost: tuple[int, int, int] | None) -> list[Stage]:
        if lost is None:
            return []
        leadership, margin, aflame = lost
        why = [
            f"Leadership {leadership}",
            f"Lost by {margin}",
            *[f"Aflame ({aflame})"] * bool(aflame),
        ]
        routed = morale.gains(side, "Routed")
        check = charts.check("Leadership Check", leadership - margin - aflame, (), routed, why)
        return [once(f"{body.squad.name}: Resolution", check)]

    return Branch(key, stages)

"""Which of a unit's models and weapons take part in its shooting."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.queries import CanAim, Distance, Ranges
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.playtest6.battle import keys, mounts, transports, units
from rules_engine.rulesets.playtest6.battle.permissions import barred, is_embarked, is_steady
from rules_engine.rulesets.playtest6.combat import Group, Squad
from rules_engine.rulesets.playtest6.combat.shooting import shooting_actions
from rules_engine.rulesets.playtest6.combat.units import Arm
from rules_engine.rulesets.playtest6.combat.vehicles import weapons_results
from rules_engine.rulesets.playtest6.combat.weapons import Mode

PSYCHIC = "Psychic Shooting Attack"


def has(arm: Arm, rule: str) -> bool:
    return any(rule in mode.rules for mode in arm.modes)


def is_power(arm: Arm) -> bool:
    return has(arm, PSYCHIC) and not has(arm, "Passive")


def is_gun(mode: Mode) -> bool:
    return mode.kind not in ("Combat", "Bomb") and "Shock Wave" not in mode.rules


def has_moved(game: Game, unit: str) -> bool:
    transport = game.get(state.ABOARD, unit)
    return game.get(keys.MOVED, unit) or bool(transport and not is_steady(game, transport))


def actions_of(game: Game, unit: str, group: Group) -> int:
    """The Shooting actions of the least damaged model of a group."""
    squad = units.squad(game, unit)
    damage = min(weapons_results(group, squad), default=0) if group.vehicle else 0
    return shooting_actions(group, squad, is_steady(game, unit), damage)


def guns(game: Game, unit: str, *, defensive: bool = False) -> list[tuple[Group, Arm]]:
    """All that it could fire now."""
    busy, moved = () if defensive else game.get(keys.BUSY, unit), has_moved(game, unit)
    found = []
    for group in units.squad(game, unit).present:
        if units.member_of(group) in busy or not actions_of(game, unit, group):
            continue
        relentless = defensive or "Relentless" in group.rules or is_embarked(game, unit)
        steady = relentless or is_steady(game, unit)
        for arm in group.arms:
            kinds = {mode.kind for mode in arm.modes if is_gun(mode)}
            if not (kinds if steady else kinds - {"Heavy", "Ordnance"}):
                continue
            if (has(arm, "Bombardment") and (moved or defensive)) or (is_power(arm) and defensive):
                continue
            found.append((group, arm))
    return found


def refusal(game: Game, unit: str) -> str:
    if game.get(keys.SHOT, unit):
        return "It has shot this turn."
    if reason := barred(game, unit, "Shooting"):
        return reason
    if is_embarked(game, unit) and (reason := transports.cannot_fire_out(game, unit)):
        return reason
    return "" if guns(game, unit) else "It has nothing that it can fire."


def needs_no_sight(arm: Arm) -> bool:
    return has(arm, "Indirect") or has(arm, "Rail")


def can_aim(game: Game, unit: str, target: str, group: Group, arm: Arm) -> bool:
    """False only if the table knows that the target is out of its sight or its arcs."""
    return any(
        game.table.hint(game, CanAim(unit, target, mount, needs_no_sight(arm))) is not False
        for mount in dict.fromkeys(mounts.of(game, group, arm))
    )


def _by_range(
    game: Game, unit: str, target: str, group: Group, marks: Sequence[float]
) -> list[Group]:
    """Its models, parted by which weapons they can aim and which of the marks those are within.

    Each model measures to the nearest target that it sees, and a vehicle's weapon from its mount.
    """
    each: list[list[tuple[Arm, int, float]]] = [[] for _ in range(group.count)]
    for arm in group.arms:
        asked = (Ranges(unit, target, m, needs_no_sight(arm)) for m in mounts.of(game, group, arm))
        by_mount = [game.table.hint(game, query)[group.id] for query in asked]
        for own, inches in zip(each, zip(*by_mount, strict=True), strict=False):
            if near := [away for away in inches if away <= marks[-1]]:
                own.append((arm, len(near), marks[bisect_left(marks, min(near))]))
    found, hurt = [], group.hurt
    for alike, count in Counter(map(tuple, each)).items():
        arms = tuple(replace(arm, count=number, distance=mark) for arm, number, mark in alike)
        found.append(replace(group, count=count, arms=arms, hurt=hurt[:count]))
        hurt = hurt[count:]
    return found or [group]


def squad(
    game: Game,
    unit: str,
    picked: Collection[str],
    models: int,
    aim: Distance,
    *,
    defensive: bool = False,
) -> Squad:
    """Only the `picked` weapons, by name, and at most so many models, the best armed first."""
    whole, able = units.squad(game, unit, "shooting"), guns(game, unit, defensive=defensive)
    ready = {(group.id, arm.name) for group, arm in able if arm.name in picked}
    groups = [
        replace(g, arms=tuple(a for a in g.arms if (g.id, a.name) in ready)) for g in whole.groups
    ]
    if game.table.measures:
        parted = [_by_range(game, unit, aim.other, group, sorted(aim.marks)) for group in groups]
        groups = [first for first, *_ in parted] + [g for _, *rest in parted for g in rest]
    groups = [_armed(group, is_embarked(game, unit)) for group in groups]
    places = transports.firing_places(game, unit, aim.other) if is_embarked(game, unit) else 0
    if defensive or places == 1:
        groups = [_single_shot(group, defensive) for group in groups]
    left = min(models, places or models)
    for index in sorted(range(len(groups)), key=lambda i: -_firepower(groups[i])):
        groups[index] = replace(groups[index], count=min(left, groups[index].count))
        left -= groups[index].count
    found = replace(whole, groups=tuple(groups))
    return found if is_steady(game, unit) else units.with_conditions(found, "Cruised")


def _armed(group: Group, embarked: bool) -> Group:
    """A Bombardment takes all of a model's actions (R80), and a power takes one (R141).

    Passengers are Relentless.
    """
    powers = [arm for arm in group.arms if is_power(arm)] if not group.multi_targeting else []
    arms = [arm for arm in group.arms if has(arm, "Bombardment")][:1] or powers[:1] or group.arms
    rules = group.rules.plus([("Relentless", 1)]) if embarked else group.rules
    return replace(group, arms=tuple(map(_tested, arms)), rules=rules)


def _tested(arm: Arm) -> Arm:
    """A battle rolls Psychic tests before the attack, so that they can be countered."""
    if not has(arm, PSYCHIC):
        return arm
    return replace(arm, modes=tuple(units.changed(mode, (PSYCHIC,)) for mode in arm.modes))


def _single_shot(group: Group, defensive: bool) -> Group:
    rules = group.rules.without("Multi-targeting").plus([("Relentless", 1)] * defensive)
    arms = group.arms
    if defensive:
        arms = tuple(replace(arm, modes=tuple(map(_snapped, arm.modes))) for arm in arms)
    return replace(group, rules=rules, arms=arms, typed=True, hurt=())


@lru_cache(maxsize=512)
def _snapped(mode: Mode) -> Mode:
    """In Defensive Fire a template scores D3 hits, and no marker is placed (R90)."""
    if mode.area == "Template":
        return replace(mode, shots=Dice(1, 3))
    return units.changed(mode, ("Blast", "Rail")) if mode.area else mode


def _firepower(group: Group) -> float:
    modes = (mode for arm in group.arms for mode in arm.modes if is_gun(mode))
    return max(((m.strength.of(0) if m.strength else 4) + m.shots.mean for m in modes), default=0)

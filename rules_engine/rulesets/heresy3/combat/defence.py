"""What a model rolls against a wound: one save, one mitigation test, and the Damage."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.rolls import Faces, Reroll, Result, Then, amount, at_least, roll
from rules_engine.rulesets.heresy3.combat.harm import Blow
from rules_engine.rulesets.heresy3.combat.units import Group
from rules_engine.rulesets.heresy3.combat.vocabulary import NEVER

SHIELDED, TREATED = "shielded", "treated"
"""Leaves beside the Damage dealt, which is a number, and the name of a status."""
_VEHICLE_DAMAGE = ("Stunned", "Pinned", "Suppressed")


class Setting(NamedTuple):
    """What the kind of attack and the terrain do for the defender."""

    attack: str = "melee"
    """`melee`, or the kind of shooting attack."""
    cover: int = NEVER
    medic: int = NEVER
    holds_the_line: bool = False


class Guard(NamedTuple):
    """A model's defences; `NEVER` for one that it lacks."""

    armour: int
    invulnerable: int
    cover: int
    no_pain: int
    shrouded: int
    reduction: int
    reroll: Reroll


@lru_cache(maxsize=4096)
def guard_of(group: Group, setting: Setting) -> Guard:
    rules, attack = group.rules, setting.attack
    exposed = attack in ("melee", "overwatch")
    flares = 5 if attack == "intercept" and rules.has("Flare Launchers") else NEVER
    rerolls = rules.words("reroll_saves")
    return Guard(
        NEVER if group.vehicle else group.stats.get("Sv") or NEVER,
        min(group.stats.get("Inv") or NEVER, rules.score("Invulnerable Save"), flares),
        NEVER if exposed or "cavalry" in group.types else setting.cover,
        min(rules.score("Feel No Pain"), _hold_the_line(group, setting)),
        NEVER if exposed or rules.has("Searchlights") else rules.score("Shrouded"),
        rules.level("Eternal Warrior"),
        "failures" if "failures" in rerolls else "ones" if rerolls else "",
    )


def _hold_the_line(group: Group, setting: Setting) -> int:
    """Feel No Pain (5+) against volleys and reactions, for the troops that the rule names."""
    named = {"veletaristercio", "vanguard", "infantry"} <= group.traits
    return 5 if named and setting.holds_the_line and setting.attack not in ("", "melee") else NEVER


def best_save(guard: Guard, blow: Blow) -> tuple[int, list[str]]:
    """Armour is all or nothing."""
    pierced = 0 < blow.ap <= guard.armour < NEVER
    saves = {
        "Armour save": NEVER if pierced else guard.armour,
        "Invulnerable save": guard.invulnerable,
        "Cover save": guard.cover,
    }
    name = min(saves, key=saves.__getitem__)
    why = [name] * (saves[name] < NEVER) + [f"AP {blow.ap} denies {guard.armour}+ armour"] * pierced
    if blow.bypass:
        return NEVER, ["Bypass: no save and no mitigation"]
    return max(saves[name], 2), why or ["It has no save"]


def best_mitigation(guard: Guard, blow: Blow) -> tuple[int, list[str]]:
    shrouded, why = guard.shrouded, ["Shrouded"]
    if blow.unshrouded == "Augury Scanner":
        shrouded = NEVER
    elif blow.unshrouded and shrouded < 6:
        shrouded, why = shrouded + 1, ["Shrouded", "Searchlights: 1 worse"]
    need, why = (guard.no_pain, ["Feel No Pain"]) if guard.no_pain <= shrouded else (shrouded, why)
    return NEVER if blow.bypass else max(need, 2), why


def reduced(damage: int, guard: Guard) -> int:
    """Eternal Warrior leaves at least 1."""
    return max(damage - guard.reduction, min(damage, 1), 0)


@lru_cache(maxsize=8192)
def against(guard: Guard, blow: Blow, medic: int = NEVER) -> Then:
    def dealt(damage: int) -> Then:
        left = reduced(damage, guard)
        if medic == NEVER:
            return (left,)
        why = ["Medic: 1 less Damage, once for each model"]
        return (TREATED, at_least("Recovery", medic, (max(left - 1, 0),), (left,), why))

    reasons = [*blow.why, *[f"Eternal Warrior: {guard.reduction} less"] * bool(guard.reduction)]
    then: Then = (amount("Damage", blow.damage, dealt, reasons),)
    need, why = best_mitigation(guard, blow)
    if need < NEVER:
        then = (at_least("Mitigation", need, (), then, why),)
    need, why = best_save(guard, blow)
    if need == NEVER:
        return (roll("Save", "none", lambda _: Result(then), why, dice=0),)
    why += [f"Re-rolls {guard.reroll}"] * bool(guard.reroll)
    return (at_least("Save", need, (), then, why, guard.reroll),)


def _vehicle_damage(faces: Faces) -> Result:
    status = _VEHICLE_DAMAGE[(faces[0] - 1) // 2]
    return Result((status,), True, note=status)


VOID_SHIELD: Then = (
    roll("Void shield", "automatic", lambda _: Result((SHIELDED,), True), ["No damage"], dice=0),
)
GLANCING: Then = (
    roll("Vehicle damage", "D6", _vehicle_damage, ["A status that it already has costs 1 HP"]),
)
GLANCING_HULL: Then = (
    roll("Vehicle damage", "1 HP", lambda _: Result((1,), True), ["It skips the table"], dice=0),
)

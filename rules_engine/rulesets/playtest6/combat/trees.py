"""The attacker's rolls for one attack: to hit, then to wound or to penetrate armour."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.plan import Wound
from rules_engine.combat.rolls import Faces, Result, Roll, Then, at_least, roll
from rules_engine.rulesets.playtest6.combat.attack import Attack, Blow
from rules_engine.rulesets.playtest6.combat.charts import AUTOMATIC

Landing = Callable[[Blow], Then]
"""What follows from a blow."""

SIX = Wound("six", -1)
"""A 6 to hit, counted for Covering Fire."""
_LONGEST_CHAIN = 100


class Aimed(NamedTuple):
    """A hit that Covering Fire may direct, which is known only once every hit is rolled."""

    attack: Attack


def landed(blow: Blow) -> Then:
    """Directed wounds are allocated last (R18)."""
    return (Wound(blow, 1 if blow.directed else 0),)


def settled(step: str, need: str, then: Then, why: tuple[str, ...] | list[str]) -> Roll:
    """A step that needs no dice, kept so that its reason is shown."""
    return roll(step, need, lambda _: Result(then, bool(then)), why, dice=0)


@lru_cache(maxsize=8192)
def harm(attack: Attack, off_centre: bool = False) -> Then:
    """All that follows from one hit."""
    return harming(attack, attack.blow._replace(off_centre=off_centre), landed)


def harming(attack: Attack, blow: Blow, land: Landing) -> Then:
    if not attack.armour:
        plain = blow._replace(gracing=False, off_centre=False)
        if blow.destroyer:
            critical = land(plain._replace(kind="critical"))
            return (settled("Wound", "Automatic", critical, ["Destroyer: a critical hit"]),)
        return (_wound(attack, plain, land),)
    blow = blow._replace(strength=0, instant_death=0, area=False, pinning=False, stun=False)
    jolt = (Wound(Blow("jolt", blow.unit), 2),) if attack.blow.stun else ()
    if "Fields" in attack.mark.rules:
        field = land(Blow("field", blow.unit))
        return (_penetrate(attack, field, field, field),)
    kinds = (land(blow._replace(kind=kind)) for kind in ("glancing", "penetrating", "critical"))
    return (_penetrate(attack, *kinds), *jolt)


def _wound(attack: Attack, blow: Blow, land: Landing) -> Roll:
    need, plain = attack.wound, land(blow)
    if not attack.rends and need in (None, AUTOMATIC):
        return settled("Wound", "Automatic" if need else "No effect", plain if need else (),
                       attack.wound_why)  # fmt: skip
    rent = land(blow._replace(ap=min(blow.ap or 2, 2))) if attack.rends else ()

    def judge(faces: Faces) -> Result:
        if attack.rends and faces[0] >= attack.critical:
            return Result(rent, True, note="rending")
        passed = need is not None and faces[0] >= need
        again = attack.wound_reroll == "failures" or (attack.wound_reroll, *faces) == ("ones", 1)
        return Result(plain if passed else (), passed, again and not passed)

    shown = min(need or 7, attack.critical if attack.rends else 7)
    return roll("Wound", f"{shown}+", judge, attack.wound_why)


def _penetrate(attack: Attack, glancing: Then, penetrating: Then, critical: Then) -> Roll:
    if attack.blow.destroyer:
        return settled("Penetrate", "Automatic", critical, ["Destroyer: a critical hit"])
    glance = Result(glancing, True, note="glancing")
    pierce = Result(penetrating, True, note="penetrating")
    if "Haywire" in attack.rules:
        table = {1: Result(), 6: pierce}
        why = ["Haywire: 2 to 5 glances, and 6 penetrates"]
        return roll("Penetrate", "2+", lambda faces: table.get(faces[0], glance), why)
    if not attack.strength:
        return settled("Penetrate", "No effect", (), ["No Strength to penetrate armour with"])
    need = attack.armour - attack.strength - attack.bonus

    def outcome(total: int, six: bool) -> Result:
        if total > need:
            return pierce
        return glance if total == need or (six and attack.six_glances) else Result()

    def judge(faces: Faces) -> Result:
        counted = faces[-attack.kept :]
        total, six = sum(counted), counted[-1] == 6
        rending = sum(face >= attack.critical for face in counted) if attack.rends else 0
        if rending and total <= need:
            more = roll("Rending", f"{rending}D3".removeprefix("1"),
                        lambda extra: outcome(total + sum(extra), six),
                        [f"Added to {total}, with {need} needed to glance"],
                        dice=rending, sides=3)  # fmt: skip
            return Result((more,), True, note="rending")
        result = outcome(total, six)
        again = attack.penetration_reroll
        reroll = again == "failures" or (again == "ones" and counted[-1] == 1)
        return result._replace(reroll=reroll and not result.passed)

    return roll("Penetrate", f"{max(need, 1)}+", judge, attack.wound_why, dice=attack.dice)


def to_hit(
    attack: Attack,
    hit: Then,
    *,
    miss: Then = (),
    then: tuple[Then, Then] = ((), ()),
    overheat: Then = (),
    six: Then = (),
    step: str = "Hit",
) -> Roll:
    """`then` follows once a hit or a miss is scored, however many hits the die is worth."""
    need = attack.hit
    if need is None:
        return roll(step, "No effect", lambda _: Result(then[1]), attack.hit_why, dice=0)
    if need == AUTOMATIC and not (overheat or six or attack.extra_hits):
        return settled(step, "Automatic", hit + then[0], attack.hit_why)
    scored, missed = hit + then[0], miss + then[1]

    def judge(faces: Faces) -> Result:
        face, passed = faces[0], faces[0] >= need
        again = attack.reroll_hits if passed else attack.hit_reroll == "failures"
        again = again or (attack.hit_reroll == "ones" and face == 1 and not passed)
        follows, note = scored if passed else missed, ""
        if attack.extra_hits and face >= attack.critical and passed:
            follows, note = hit * attack.extra_hits + follows, "Tesla"
        if face == 1 and overheat:
            follows, note = follows + overheat, "Gets Hot!"
        return Result(follows + six if face == 6 else follows, passed, again, note)

    return roll(step, f"{need}+", judge, attack.hit_why)


def master_crafted(attack: Attack, number: int, hit: Then, overheat: Then, six: Then) -> Then:
    """`number` attacks, of which the first to miss is rolled again."""
    plain = to_hit(attack, hit, overheat=overheat, six=six)
    again = to_hit(attack, hit, overheat=overheat, six=six, step="Master-crafted re-roll")
    chain: Then = ()
    for left in range(min(number, _LONGEST_CHAIN)):
        chain = (to_hit(attack, hit, miss=(again,), then=(chain, (plain,) * left), six=six),)
    return chain + (plain,) * max(0, number - _LONGEST_CHAIN)


def co_axial(attack: Attack, number: int, plain: Then, linked: Then) -> Then:
    """`number` ranging shots, then the main gun: `linked` if any of them hit."""
    shot = to_hit(attack, harm(attack))
    chain = plain
    for left in range(min(number, _LONGEST_CHAIN)):
        chain = (to_hit(attack, harm(attack), then=((shot,) * left + linked, chain)),)
    return chain + (shot,) * max(0, number - _LONGEST_CHAIN)


def overheat_first(attack: Attack, fired: Then, overheat: Then) -> Then:
    """Gets Hot! on a template or blast: a die for each shot, which a 1 cancels (R112)."""
    why = ["Gets Hot!: a 1 wounds the firer and cancels the shot"]
    reroll = "ones" if attack.hit_reroll else ""
    return (at_least("Gets Hot!", 2, fired, overheat, why, reroll),)  # type: ignore[arg-type]


@lru_cache(maxsize=8192)
def mean_blows(tree: Then) -> tuple[tuple[Hashable, float], ...]:
    """The mean number of each kind of wound that a tree ends in."""
    means: dict[Hashable, float] = {}
    for item in tree:
        if isinstance(item, Wound):
            means[item.kind] = means.get(item.kind, 0) + 1
        elif isinstance(item, Roll):
            for result, chance in item.chances():
                for kind, mean in mean_blows(result.then) if result.then else ():
                    means[kind] = means.get(kind, 0) + chance * mean
    return tuple(means.items())

"""The numbers needed to hit and to wound, and the Check."""

from __future__ import annotations

from rules_engine.combat.rolls import Faces, Result, Roll, Then, roll
from rules_engine.rulesets.heresy3.combat.vocabulary import NEVER

AUTOMATIC = 0
_SNAP_SHOTS = (NEVER, NEVER, 6, 6, 5, 5, 4, 4, 3, 3, 2)


def ranged_hit(skill: int, *, snap: bool) -> tuple[int, int]:
    """The die that hits, and the die that is a Critical Hit."""
    if snap:
        return _SNAP_SHOTS[min(skill, 10)], NEVER
    if skill >= 10:
        return AUTOMATIC, 1
    return max(7 - skill, 2), min(12 - skill, NEVER)


def melee_hit(own: int, enemy: int) -> int:
    if own > enemy:
        return 2 if own >= 2 * enemy else 3
    if own == enemy:
        return 4
    return 6 if enemy >= 2 * own else 5


def wound(strength: int, toughness: int) -> int:
    if strength - toughness <= -4:
        return NEVER
    return min(max(4 - strength + toughness, 2), 6)


def passes(face: int, need: int, bonus: int = 0) -> bool:
    """A Test: a natural 1 fails, and a modified die stays within 1 to 6."""
    return face > 1 and min(face + bonus, 6) >= need


def check(
    step: str, value: int, passed: Then, failed: Then, why: list[str], on_double: Then = ()
) -> Roll:
    """2D6 at or under `value`. Double 1 passes, double 6 fails, and at 0 no dice are rolled."""
    if value <= 0:
        return roll(step, "fails", lambda _: Result(failed), why, dice=0)

    def judge(faces: Faces) -> Result:
        made = sum(faces) == 2 or sum(faces) <= min(value, 11)
        extra = on_double if faces[0] == faces[1] else ()
        return Result((*(passed if made else failed), *extra), made, note="double" * bool(extra))

    return roll(step, f"{min(max(value, 2), 11)} or less", judge, why, dice=2)

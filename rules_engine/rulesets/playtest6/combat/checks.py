"""Rolls against a characteristic: tests, Morale checks and Psychic tests."""

from __future__ import annotations

from collections.abc import Iterable

from rules_engine.combat.rolls import Faces, Result, Roll, Then, roll


def characteristic_test(name: str, value: int, passed: Then = (), failed: Then = ()) -> Roll:
    """A 1 always passes and a 6 always fails, but a value of 0 fails unrolled (R6)."""

    def judge(faces: Faces) -> Result:
        success = bool(faces) and faces[0] <= min(value, 5)
        return Result(passed if success else failed, success)

    why = [f"{name} {value}"]
    return roll(f"{name} test", f"{min(value, 5)} or less", judge, why, dice=1 if value > 0 else 0)


def morale_check(
    step: str,
    leadership: int | None,
    passed: Then = (),
    failed: Then = (),
    *,
    penalty: int = 0,
    why: Iterable[str] = (),
    peril: Then = (),
) -> Roll:
    """A double 1 always passes (R26). With no Leadership it is on 10; with 0 it fails (R7).

    `peril` also follows a 2 or a 12, as in a Psychic test (R139).
    """
    value = 10 if leadership is None else leadership
    need = max(2, value - penalty) if value else 0

    def judge(faces: Faces) -> Result:
        success = sum(faces) <= need
        then = passed if success else failed
        if peril and sum(faces) in (2, 12):
            return Result(then + peril, success, note="Perils of the Warp")
        return Result(then, success)

    return roll(step, f"{need} or less", judge, (f"Leadership {value}", *why), dice=2)

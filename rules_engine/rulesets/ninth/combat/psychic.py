"""A psychic test, with Perils of the Warp and Deny the Witch, and what Smite then does."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Aside, Stage, Wound, once
from rules_engine.combat.rolls import Faces, Result, Roll, Then, amount, roll
from rules_engine.rulesets.ninth.combat.abilities import SELF_HARM
from rules_engine.rulesets.strikes import sequence, tracks
from rules_engine.rulesets.strikes.briefing import Briefing, Group

MANIFESTED = "Manifested"
DENIED = "Denied"
PERILS = "Perils of the Warp"
PSYKER_SLAIN = "The psyker is destroyed"

_SMITE_CHARGE = 5
_SMITE_RANGE = 18
_DENY_RANGE = 24
_D3, _D6 = Dice(1, 3), Dice(1, 6)


class _Attempt(NamedTuple):
    charge: int
    bonus: int
    smite: bool
    deny_bonus: int | None
    """None if nobody tries to deny it."""
    wounds: int
    """How many mortal wounds would destroy the psyker's unit."""


def attempt(briefing: Briefing, groups: list[Group]) -> list[Stage]:
    scene = briefing.scene
    if any(group.keywords for group in groups) and not any("psyker" in g.keywords for g in groups):
        briefing.note("The attacker has no Psyker.")
        return []
    distance, charge = scene.situation.distance or 0, scene.number("warp_charge", 1, 20)
    if charge is None and distance > _SMITE_RANGE:
        briefing.note(f'Smite reaches {_SMITE_RANGE}".')
        return []
    if charge is not None:
        briefing.note("Only the test is worked out: what this power does is not applied.")
    denies = {"yes": True, "no": False}.get(
        scene.option("deny"), "psyker" in scene.keywords and distance <= _DENY_RANGE
    )
    tried = _Attempt(
        charge or _SMITE_CHARGE + (scene.number("earlier_smites", 0, 20) or 0),
        scene.number("psychic_bonus", -6, 6) or 0,
        charge is None,
        (scene.number("deny_bonus", -6, 6) or 0) if denies else None,
        min(sum(group.count * _wounds(group) for group in groups), _D3.highest + 1),
    )
    return [once("Smite" if tried.smite else "Psychic power", _test(tried))]


def _wounds(group: Group) -> int:
    """A psyker whose Wounds are not given is taken to survive Perils."""
    if "W" not in group.models.stats:
        return _D3.highest + 1
    return group.wounds_left or tracks.printed_wounds(group.models)


@lru_cache(maxsize=256)
def _test(tried: _Attempt) -> Roll:
    def judge(faces: Faces) -> Result:
        total = sum(faces) + tried.bonus
        passed = total >= tried.charge
        then = _manifest(tried, total) if passed else ()
        if faces in ((1, 1), (6, 6)):
            return Result((Wound(PERILS), _perils(tried.wounds, then)), passed, note=PERILS)
        return Result(then, passed)

    why = [f"Warp charge {tried.charge}", *([f"{tried.bonus:+} to the test"] * bool(tried.bonus))]
    return roll("Psychic test", f"{tried.charge - tried.bonus}+", judge, why, dice=2)


def _perils(wounds: int, power: Then) -> Roll:
    def then(number: int) -> Then:
        return (Aside(SELF_HARM),) * number + (
            (Wound(PSYKER_SLAIN),) if number >= wounds else power
        )

    why = ["A double 1 or 6; if it destroys the psyker, the power fails"]
    return amount(PERILS, _D3, then, why)


@lru_cache(maxsize=1024)
def _manifest(tried: _Attempt, total: int) -> Then:
    power: Then = (Wound(MANIFESTED),)
    if tried.smite:
        power += sequence.mortal_wounds(_D6 if total >= 11 else _D3)
    if tried.deny_bonus is None:
        return power
    need = total + 1 - tried.deny_bonus

    def judge(faces: Faces) -> Result:
        return Result((Wound(DENIED),), True) if sum(faces) >= need else Result(power)

    return (roll("Deny the Witch", f"{need}+", judge, [f"It must beat {total}"], dice=2),)

"""The attacker's rolls: to hit, to wound, and saves where they are all rolled together."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Aside, Wound
from rules_engine.combat.rolls import Faces, Reroll, Result, Roll, Then, amount, roll
from rules_engine.rulesets.strikes.attack import Attack, Changes, Test
from rules_engine.rulesets.strikes.damage import MORTAL, Blow, Guard

LAST = 1e6
"""The order of what waits until every pool of a volley has dealt its ordinary damage."""
FAILED = "A failed roll awaits a Command Re-roll"

_BLOW_KINDS = frozenset({"no invulnerable", "precision", "psychic", "best of two"})


class Check(NamedTuple):
    """A finished `Test`."""

    modifier: int
    reroll: Reroll
    critical: int
    least: int
    enough: int

    def need(self, base: int) -> int:
        """The lowest natural roll that succeeds."""
        return max(self.least, min(base - self.modifier, self.enough, self.critical))

    def chance(self, base: int) -> float:
        once = (7 - self.need(base)) / 6
        return once * (1 + {"": 0, "ones": 1 / 6, "failures": 1 - once}[self.reroll])


class Strike(NamedTuple):
    """All that decides the rolls of one attack."""

    skill: int | None
    """None if it hits automatically."""
    hit: Check
    hit_rolls: int
    more_hits: Dice | None
    lethal: bool
    overheats: str
    strength: Dice
    wound: Check
    devastating: bool
    mortals: Dice | None
    mortals_instead: bool
    critical_ap: int
    blow: Blow
    hit_why: tuple[str, ...]
    wound_why: tuple[str, ...]

    @property
    def numbers(self) -> tuple[object, ...]:
        """Without the reasons: weapons for which these are equal form one pool."""
        return (*self[:-3], *self.blow[:6])


def reasons(changes: Changes) -> list[str]:
    return [name if name[:1] in "+-" else f"{name}: {by:+}" for by, name in changes]


def _check(test: Test) -> tuple[Check, tuple[str, ...]]:
    net = sum([by for by, _ in test.modifiers])
    held = max(-1, min(1, net))
    why = [*reasons(test.modifiers), *test.why]
    if held != net:
        why.append(f"The net modifier is held to {held:+}")
    return Check(held, test.reroll, test.critical, test.least, test.enough), tuple(why)


def strike_of(attack: Attack) -> Strike:
    if not attack.may_reroll_hits:
        attack.hit.reroll = ""
        attack.hit.why = [reason for reason in attack.hit.why if "are re-rolled" not in reason]
    (hit, hit_why), (wound, wound_why) = _check(attack.hit), _check(attack.wound)
    bonuses = attack.damage_bonus.values()
    rolled = next((bonus for bonus in bonuses if bonus.count), Dice())
    blow = Blow(
        attack.damage,
        Dice(rolled.count, rolled.sides, sum([bonus.bonus for bonus in bonuses])),
        attack.least_damage,
        min(attack.ap, 0),
        sum([by for by, _ in attack.save_changes]),
        _BLOW_KINDS & attack.kinds,
        (*attack.save_why, *reasons(attack.save_changes)),
        tuple(attack.damage_why),
    )
    skill = None if attack.automatic else attack.skill
    hitting = (skill, hit, attack.hit_rolls, attack.more_hits, attack.lethal, attack.overheats)
    criticals = (attack.devastating, attack.mortals, attack.mortals_instead, attack.critical_ap)
    rolls = (*hitting, attack.strength, wound, *criticals)
    return Strike(*rolls, blow, hit_why, wound_why)


def to_wound(strength: int, toughness: int) -> int:
    if strength >= toughness:
        return 2 if strength >= 2 * toughness else 3 if strength > toughness else 4
    return 6 if 2 * strength <= toughness else 5


class Setup(NamedTuple):
    """What a strike's tree depends on besides the strike."""

    toughness: int
    order: int = 0
    guards: tuple[Guard, ...] = ()
    """Every model's, in order, where saves are rolled before they are allocated."""
    command: str = ""
    """The step whose failures are noted for a Command Re-roll."""


@lru_cache(maxsize=8192)
def tree(strike: Strike, setup: Setup) -> Then:
    wounding = wound_tree(strike, setup)
    if strike.skill is None:
        return wounding * strike.hit_rolls
    critical = _saving(strike.blow, setup) if strike.lethal else wounding
    if strike.more_hits is not None:
        critical += _several("Extra hits", strike.more_hits, wounding)
    one = (Aside(strike.overheats),) if strike.overheats else ()
    outcomes = _Outcomes(wounding, critical, _failure(setup, "hit"), one)
    return (_test("Hit", strike.hit, strike.skill, outcomes, strike.hit_why),) * strike.hit_rolls


def wound_tree(strike: Strike, setup: Setup) -> Then:
    ordinary = _saving(strike.blow, setup)
    outcomes = _Outcomes(ordinary, _critical(strike, setup, ordinary), _failure(setup, "wound"))

    def wounding(strength: int) -> Then:
        strength = max(strength, 1)
        why = (f"Strength {strength} against Toughness {setup.toughness}", *strike.wound_why)
        return (_test("Wound", strike.wound, to_wound(strength, setup.toughness), outcomes, why),)

    if strike.strength.count:
        return (amount("Strength", strike.strength, wounding),)
    return wounding(strike.strength.bonus)


def mortal_wounds(number: Dice, order: float = LAST) -> Then:
    return _several("Mortal wounds", number, (Wound(MORTAL, order),))


def _several(step: str, number: Dice, then: Then) -> Then:
    return (amount(step, number, lambda n: then * n),) if number.count else then * number.bonus


def _failure(setup: Setup, step: str) -> Then:
    return (Wound(FAILED, setup.order),) if setup.command == step else ()


def _critical(strike: Strike, setup: Setup, ordinary: Then) -> Then:
    blow, then = strike.blow, ordinary
    if strike.devastating:
        why = ("Mortal wounds, all on one model", *blow.damage_why)
        kinds = blow.kinds - {"precision"} | {"mortal"}
        then = (Wound(blow._replace(kinds=kinds, damage_why=why), LAST - 1),)
    elif strike.critical_ap:
        then = _saving(blow._replace(ap=blow.ap - strike.critical_ap), setup)
    if strike.mortals is None:
        return then
    return (() if strike.mortals_instead else then) + mortal_wounds(strike.mortals)


def _saving(blow: Blow, setup: Setup) -> Then:
    """Where models differ in what they need, the die decides when the wound is allocated."""
    needs = {guard.need(blow): guard for guard in setup.guards}
    if len(needs) < 2:
        return (Wound(blow, setup.order),)
    first, reroll = next(iter(needs)), setup.guards[0].save_reroll

    def judge(faces: Faces) -> Result:
        die = max((need for need in needs if need <= faces[0]), default=1)
        then = () if die == max(needs) else (Wound(blow._replace(die=die), setup.order + die / 10),)
        again = faces[0] == 1 if reroll == "ones" else bool(reroll) and faces[0] < first
        return Result(then, faces[0] >= first, again)

    shown = " / ".join(f"{need}+" if need < 7 else "none" for need in needs)
    why = [why for need, guard in needs.items() if need < 7 for why in guard.save_reasons(blow)]
    return (roll("Save", shown, judge, [*dict.fromkeys(why), "Applied from the lowest die up"]),)


class _Outcomes(NamedTuple):
    success: Then
    critical: Then
    failure: Then
    one: Then = ()


def _test(step: str, check: Check, base: int, then: _Outcomes, why: tuple[str, ...]) -> Roll:
    need = check.need(base)
    note = "critical" if then.critical != then.success else ""
    passed, failed = (
        Result(then.success, True),
        Result(then.failure, False, check.reroll == "failures"),
    )

    def judge(faces: Faces) -> Result:
        if faces[0] == 1:
            return Result(then.failure + then.one, False, bool(check.reroll))
        if faces[0] < need:
            return failed
        return Result(then.critical, True, note=note) if faces[0] >= check.critical else passed

    return roll(step, f"{need}+", judge, why)

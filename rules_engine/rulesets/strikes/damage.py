"""What a wound does to the model that takes it: its save, the damage, and ignoring wounds.

The leaves of these trees are numbers of wounds lost.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import Faces, Reroll, Result, Roll, Then, at_least, roll
from rules_engine.rulesets.strikes.attack import Defences

REROLL_SPENT = "Command Re-roll spent"
"""A leaf, and then a mark on the target's state."""


class Blow(NamedTuple):
    """A wound on its way to a model."""

    damage: Dice = Dice.fixed(1)
    bonus: Dice = Dice()
    """A modifier to the damage, where `damage` is the characteristic."""
    least: int = 1
    ap: int = 0
    save_bonus: int = 0
    kinds: frozenset[str] = frozenset()
    save_why: tuple[str, ...] = ()
    damage_why: tuple[str, ...] = ()
    die: int = 0
    """Its saving throw, if that was rolled before the model was known."""


MORTAL = Blow(kinds=frozenset({"mortal"}))


class Guard(NamedTuple):
    """A model's finished `Defences`."""

    save: int
    invulnerable: int
    save_bonus: int
    save_reroll: Reroll
    save_why: tuple[str, ...]
    halves: bool
    reduces: int
    damage_why: tuple[str, ...]
    ignores: tuple[tuple[str, tuple[int, str]], ...]

    @classmethod
    def of(cls, model: Defences) -> Guard:
        saves = (model.save, model.invulnerable, model.save_bonus, model.save_reroll)
        damage = (model.halves, model.reduces, tuple(model.damage_why))
        return cls(*saves, tuple(model.save_why), *damage, tuple(model.ignores.items()))

    def armour(self, blow: Blow) -> int:
        return self.save - blow.ap - blow.save_bonus - self.save_bonus

    def need(self, blow: Blow) -> int:
        """The natural roll that saves; 7 if none does."""
        if "mortal" in blow.kinds:
            return 7
        invulnerable = 7 if "no invulnerable" in blow.kinds else self.invulnerable
        return max(2, min(self.armour(blow), invulnerable, 7))

    def save_reasons(self, blow: Blow) -> tuple[str, ...]:
        if self.need(blow) == self.invulnerable < self.armour(blow):
            return (f"Invulnerable save {self.invulnerable}+, whatever the AP",)
        return (f"Save {self.save}+ against AP {blow.ap}", *blow.save_why, *self.save_why)


@lru_cache(maxsize=8192)
def defence(guard: Guard, blow: Blow, halves_first: bool, command: str = "") -> Then:
    """`command` is the step at which a Command Re-roll is still to be used."""
    harm = _harm(guard, blow, halves_first, command == "damage")
    need = guard.need(blow)
    if need > 6:
        return harm
    if blow.die >= need:
        return ()
    if command == "save" and not guard.save_reroll:
        harm = (REROLL_SPENT, at_least("Save", need, (), harm, ["Command Re-roll"]))
    if blow.die:
        return harm
    return (at_least("Save", need, (), harm, guard.save_reasons(blow), guard.save_reroll),)


def _harm(guard: Guard, blow: Blow, halves_first: bool, command: bool) -> Then:
    usable = [kept for against, kept in guard.ignores if not against or against in blow.kinds]
    point = _ignoring(*min(usable)) if usable else None
    if blow == MORTAL:
        return (point or 1,)
    if "mortal" in blow.kinds:
        guard = guard._replace(halves=False, reduces=0, damage_why=())

    def with_bonus(bonus: int) -> Roll:
        def lost(rolled: int) -> Result:
            total = _modified(max(rolled, blow.least), bonus, guard, halves_first)
            return Result((point,) * total if point else (total,), True, amount=total)

        results = {n: lost(n) for n in range(blow.damage.lowest, blow.damage.highest + 1)}
        return _damage_roll(blow, results, (*blow.damage_why, *guard.damage_why), command)

    if not blow.bonus.count:
        return (with_bonus(blow.bonus.bonus),)
    extra = blow.bonus
    rolls = {bonus: Result((with_bonus(bonus),), True) for bonus in extra.chances()}

    def judge(faces: Faces) -> Result:
        return rolls[sum(faces) + extra.bonus]

    return (roll("Extra damage", str(extra), judge, dice=extra.count, sides=extra.sides),)


def _modified(damage: int, bonus: int, guard: Guard, halves_first: bool) -> int:
    """9th edition divides before it adds, and 11th after. Both subtract last and round up."""
    divisor = 2 if guard.halves else 1
    total = damage / divisor + bonus if halves_first else (damage + bonus) / divisor
    return max(1, math.ceil(total - guard.reduces))


def _damage_roll(
    blow: Blow, results: dict[int, Result], why: tuple[str, ...], command: bool
) -> Roll:
    dice = blow.damage
    best_of_two = "best of two" in blow.kinds and dice.count == 1
    again = None
    if command and dice.count == 1 and not best_of_two:
        again = _damage_roll(blow, results, (*why, "Command Re-roll"), False)

    def judge(faces: Faces) -> Result:
        total = (max(faces) if best_of_two else sum(faces)) + dice.bonus
        return Result((REROLL_SPENT, again)) if again and total < dice.mean else results[total]

    count = 2 if best_of_two else dice.count
    return roll("Damage", str(dice), judge, why, dice=count, sides=dice.sides)


@lru_cache(maxsize=256)
def _ignoring(need: int, name: str) -> Roll:
    return at_least("Ignore wound", need, (), (1,), [f"{name}: one roll for each wound"])

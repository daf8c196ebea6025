"""Chosen attacks gathered into pools, in the order in which they are resolved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Branch, Pool, Stage, Volley, check_size, once
from rules_engine.combat.rolls import Then
from rules_engine.rulesets.strikes import sequence
from rules_engine.rulesets.strikes.arming import Armed
from rules_engine.rulesets.strikes.attack import Attack
from rules_engine.rulesets.strikes.briefing import Briefing
from rules_engine.rulesets.strikes.casualties import State
from rules_engine.rulesets.strikes.sequence import Setup, Strike

_POLICIES = {
    "save": "Command Re-roll is spent on the first failed save.",
    "damage": "Command Re-roll is spent on the first damage die that is below average.",
}


@dataclass
class Batch:
    """Weapons that roll alike, and so are rolled together."""

    members: list[Armed]
    command: str = ""

    @property
    def strike(self) -> Strike:
        return self.members[0].strike

    def pools(self, setup: Setup) -> list[Pool]:
        counts: Counter[tuple[str, Dice, Strike, tuple[str, ...], int]] = Counter()
        for armed in self.members:
            attack = armed.attack
            for dice, least in _numbers(attack):
                key = (attack.name, dice, armed.strike, tuple(attack.attacks_why), least)
                counts[key] += attack.models * attack.each
        setup = setup._replace(command=self.command)
        return [
            Pool(name, count, dice, sequence.tree(strike, setup), why, least)
            for (name, dice, strike, why, least), count in counts.items()
            if count
        ]

    def second_chance(self, setup: Callable[[State], Setup]) -> list[Stage]:
        """The Command Re-roll, if one of this batch's dice failed."""
        if not self.command:
            return []

        def stages(key: Setup | None) -> Iterator[Stage]:
            if key is not None:
                yield once("Command Re-roll", *self._again(key))

        return [Branch(lambda state: setup(state) if sequence.FAILED in state[3] else None, stages)]

    def _again(self, setup: Setup) -> Then:
        if self.command == "wound":
            return sequence.wound_tree(self.strike, setup)
        return sequence.tree(self.strike._replace(hit_rolls=1), setup)


def _numbers(attack: Attack) -> list[tuple[Dice, int]]:
    """One weapon's attacks and the least that they count as; further dice are rolled apart."""
    more = attack.more_attacks.values()
    own = attack.attacks.plus(sum([dice.bonus for dice in more if not dice.count]))
    return [(own, attack.least_attacks), *((dice, 0) for dice in more if dice.count)]


def batches(chosen: Iterable[Armed], briefing: Briefing) -> list[Batch]:
    alike: dict[object, Batch] = {}
    for armed in chosen:
        briefing.applied |= dict.fromkeys(armed.attack.rules)
        alike.setdefault(armed.strike.numbers, Batch([])).members.append(armed)
    found = list(alike.values())
    if briefing.scene.option("order") == "damage":
        found.sort(key=lambda batch: -batch.strike.blow.damage.mean)
        briefing.note("Weapons are resolved from the highest Damage down.")
    elif len(found) > 1:
        briefing.note("Weapons are resolved in the order listed.")
    if not found:
        briefing.note("The attacker has no weapon that it can use here.")
    _check_dice(found)
    _spend_command_reroll(found, briefing)
    return found


def _check_dice(found: list[Batch]) -> None:
    pools = [
        Pool("", attack.models * attack.each * attack.hit_rolls, dice, (), (), least)
        for batch in found
        for attack in (armed.attack for armed in batch.members)
        for dice, least in _numbers(attack)
    ]
    check_size(0, [Volley(tuple(pools))])


def _spend_command_reroll(found: list[Batch], briefing: Briefing) -> None:
    step = briefing.scene.option("command_reroll")
    if step in _POLICIES:
        briefing.note(_POLICIES[step])
    if step not in ("hit", "wound"):
        return
    able = [batch for batch in found if _may_reroll(batch.members[0], step)]
    if not able:
        briefing.note(f"Command Re-roll is not used: no {step} roll here can be re-rolled by it.")
        return
    batch = max(able, key=lambda each: each.members[0].each_worth)
    batch.command = step
    name = batch.members[0].attack.name
    briefing.note(f"Command Re-roll is spent on a failed {step} roll of {name}, resolved after it.")


def _may_reroll(armed: Armed, step: str) -> bool:
    """No die is re-rolled twice, so a roll that has a re-roll already is left alone."""
    strike = armed.strike
    if step == "wound":
        return not strike.wound.reroll
    return strike.skill is not None and armed.attack.may_reroll_hits and not strike.hit.reroll

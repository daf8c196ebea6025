"""One unit's blows in close combat: each model's primary weapon, its attacks and its Initiative."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Pool, Volley, check_size
from rules_engine.rulesets.playtest6.combat import aiming, armoury, planning, trees
from rules_engine.rulesets.playtest6.combat.attack import ATTACKERS, Mark, attack_with
from rules_engine.rulesets.playtest6.combat.body import Body
from rules_engine.rulesets.playtest6.combat.checks import morale_check
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.units import Arm, Group, Squad
from rules_engine.rulesets.playtest6.combat.vehicles import weapons_results
from rules_engine.rulesets.playtest6.combat.vocabulary import Rules, key_of
from rules_engine.rulesets.playtest6.combat.weapons import Mode, read_mode

FIRST, LAST = 11, -1
"""The Initiative steps of Always Strike First and Last."""

_BASIC, _MONSTROUS = (
    Arm(name, (read_mode(armoury.modes_of(name)[0]),))
    for name in ("Basic attack", "Monstrous close combat weapon")
)
_SMASH = Mode("Cleansing Smash", "Combat", None, 2, Rules([("Smashing", 1)]))
_PLAIN_POWER_WEAPON = {"Parry"}


class Primary(NamedTuple):
    mode: Mode
    paired: bool = False
    """Whether a secondary weapon gives it another attack."""


def parries(mode: Mode) -> bool:
    """Only a power weapon with no other rule and no Strength bonus does (R118)."""
    plain = mode.strength is not None and mode.strength.of(4) == 4
    return set(mode.rules) == _PLAIN_POWER_WEAPON and plain


@lru_cache(maxsize=4096)
def mark_of(squad: Squad, unit: int, moved: bool, alive: tuple[int, ...]) -> Mark:
    """An intractable unit defends by moving (R68), and a Hulk is struck in the rear (R71)."""
    defence, why = squad.majority("ws", alive), tuple[str, ...]()
    if "Intractable" in squad.rules:
        still = aiming.is_stationary(squad, moved)
        defence, why = 10 * (not still), (f"Intractable and {'stationary' if still else 'moving'}",)
    armour = aiming.armour_facing(squad, "rear" if squad.any_has("Hulk") else "front")
    toughness = squad.majority("toughness", alive)
    return Mark(unit, defence, why, toughness, armour, rules=aiming.traits(squad))


@dataclass
class Fighters:
    """A unit about to strike `enemy`."""

    draft: Draft
    squad: Squad
    unit: int
    enemy: Body
    enemy_moved: bool
    assaulting: bool = False
    bonus: bool = False
    """Whether it has the assault bonus."""
    hated: bool = False
    alpha_strike: bool = False
    drill: bool = False
    engaged: int | None = None
    primaries: dict[int, Primary] = field(default_factory=dict)

    def mark(self, alive: Sequence[int] | None = None) -> Mark:
        enemy = self.enemy.squad
        return mark_of(enemy, 1 - self.unit, self.enemy_moved, tuple(alive or enemy.counts))

    def arm(self) -> None:
        """Each group takes the primary weapon that does this enemy the most harm."""
        if reason := self._hindrance():
            self.draft.note(f"{self.squad.name} {reason}.")
            return
        for index, group in enumerate(self.squad.groups):
            choices = list(dict.fromkeys(self._choices(group))) if group.count else []
            if len(choices) > 1:
                self.draft.note("Each model strikes with the weapon that does the most harm.")
                choices.sort(key=lambda choice: self._worth(index, choice), reverse=True)
            if choices:
                self.primaries[index] = choices[0]
                self.draft.used(choices[0].mode)

    def _hindrance(self) -> str:
        if "Intractable" in self.squad.rules:
            return "is intractable, and cannot strike"
        if "Stunned" in self.squad.conditions:
            return "is stunned, and cannot strike"
        leaps = all("Jump" in g.rules or "Airborne" in g.rules for g in self.squad.present)
        return "cannot reach a flyer" if aiming.is_flying(self.enemy.squad) and not leaps else ""

    def _worth(self, index: int, primary: Primary) -> tuple[float, bool]:
        pool = self._pool(index, primary, self.mark(), False, trial=True)
        return planning.worth(pool, self.enemy), parries(primary.mode)

    def _choices(self, group: Group) -> Iterator[Primary]:
        arms = [self._as_wielded(group, arm) for arm in group.arms]
        if "Monstrous" in group.rules and "S" not in group.asks:
            arms.append(_MONSTROUS)
        usable = [
            (arm, mode)
            for arm in arms
            for own in arm.modes
            if (mode := self._in_combat(own)) and self._can_use(group, mode)
            if self.unit != ATTACKERS or self.draft.chosen(arm.name, own)
        ]
        armed = any(mode in arm.modes and "Grenade" not in mode.rules for arm, mode in usable)
        if not armed and not (usable and ("S" in group.asks or self._picked())):
            usable.insert(0, (_BASIC, _BASIC.modes[0]))
        for arm, mode in usable:
            needs = ["WS"] * (mode.skill is None) + ["A"] * (mode.attacks is None)
            by_strength = self.enemy.squad.vehicle or "Poison" not in mode.rules
            needs += ["S"] * bool(by_strength and mode.strength and mode.strength.fixed is None)
            if self.draft.ready(mode) and self.draft.knows(group, *needs):
                yield Primary(mode, self._paired(group, arm, mode, arms))

    def _picked(self) -> bool:
        return self.unit == ATTACKERS and self.draft.situation.weapons is not None

    def _as_wielded(self, group: Group, arm: Arm) -> Arm:
        """On anything but a walker, a dreadnought's weapon is a monstrous one (R120)."""
        dreadnought = "Mounted" in arm.modes[0].rules and arm.modes[0].attacks is None
        if dreadnought and group.typed and group.type.name != "Walker":
            return replace(arm, modes=_MONSTROUS.modes)
        return arm

    def _in_combat(self, mode: Mode) -> Mode | None:
        if mode.melee:
            return mode
        if mode.questions or "Psychic Shooting Attack" in mode.rules:
            return None
        if mode.kind == "Pistol":
            return mode.in_combat
        sweeps = "Template" in mode.rules and self.assaulting and mode.strength is not None
        return mode.sweeping if sweeps else None

    def _can_use(self, group: Group, mode: Mode) -> bool:
        enemy = self.enemy.squad
        if "Mine" in mode.rules and not enemy.vehicle:
            return False
        if "Grenade" in mode.rules:
            return enemy.vehicle or enemy.any_has("Massive")
        if "Mounted" in mode.rules and group.vehicle:
            left = group.multi_targeting - max(weapons_results(group, self.squad))
            return left > 0 and "Shaken" not in self.squad.conditions
        return True

    def _paired(self, group: Group, arm: Arm, primary: Mode, arms: list[Arm]) -> bool:
        """The bonus for two weapons (R93)."""
        alone = ("Two-handed", "Grenade", "Mine")
        if (
            primary.attacks
            or "Storm Shield" in group.rules
            or any(n in primary.rules for n in alone)
        ):
            return False
        others = [other for other in arms if other is not arm]
        if arm.count > 1 or any(key_of(other.name) == key_of(arm.name) for other in others):
            return True
        kinds = {"Combat", "Pistol"} | ({"Assault"} if self.assaulting else set())
        kinds |= {"Heavy", "Rapid Fire"} if "Relentless" in group.rules else set()
        return "Coarse" not in primary.rules and any(
            mode.kind in kinds
            and not any(n in mode.rules for n in (*alone, "Psychic Shooting Attack"))
            for other in others
            for mode in other.modes
            if key_of(other.name)[-7:] != "grenade"
        )

    def parrying(self) -> frozenset[int]:
        chosen = {index for index, primary in self.primaries.items() if parries(primary.mode)}
        return frozenset(
            chosen | {i for i, g in enumerate(self.squad.groups) if "Parry" in g.rules}
        )

    def steps(self) -> dict[int, int]:
        """The Initiative step at which each group strikes."""
        steps = {index: self._initiative(index) for index in self.primaries}
        return dict.fromkeys(steps, min(steps.values())) if self.drill and steps else steps

    def _initiative(self, index: int) -> int:
        group = self.squad.groups[index]
        rules = {*group.rules, *self.primaries[index].mode.rules}
        first = "Always Strike First" in rules
        last = "Always Strike Last" in rules or "Strikes last" in self.squad.conditions
        if first != last:
            return FIRST if first else LAST
        furious = self.assaulting and "Furious Charge" in group.rules
        return 10 if self.alpha_strike else min(10, group.initiative + furious)

    def striking(self, alive: Sequence[int]) -> list[int]:
        """How many of each group are engaged. The last in the list are taken to be in front."""
        left = sum(alive) if self.engaged is None else self.engaged
        counts = []
        for count in reversed(alive):
            counts.append(min(count, left))
            left -= counts[-1]
        return counts[::-1]

    def pools(self, counts: Sequence[int], mark: Mark, countering: bool) -> list[Pool]:
        return [
            replace(self._pool(index, primary, mark, countering), count=counts[index])
            for index, primary in self.primaries.items()
            if counts[index]
        ]

    def smashes(self) -> bool:
        able = "Cleansing Smash" in self.squad.rules and not self._hindrance()
        return able and not self.enemy.squad.vehicle

    def smash(self, enemies: int, mark: Mark) -> Pool:
        """One automatic hit for each engaged enemy, on top of its other attacks (R131)."""
        attack = attack_with(_SMASH, 1, 0, Rules(), mark)
        pool = planning.rolled(attack, Dice.fixed(1), trees.harm(attack))
        return replace(pool, count=enemies, why=("One for each engaged enemy",))

    def _number(self, group: Group, primary: Primary, countering: bool) -> tuple[Dice, list[str]]:
        mode = primary.mode
        if "Fire Sweep" in mode.rules:
            return Dice(1), ["Fire Sweep: D6, with no bonuses"]
        if "Grenade" in mode.rules or "Mine" in mode.rules:
            return Dice.fixed(1), ["A grenade makes one attack"]
        number = mode.attacks or Dice.fixed(group.attacks)
        bonuses = {
            "Assault": int(self.bonus),
            "Counter Attack": int(countering),
            "Two weapons": int(primary.paired),
            mode.name: mode.rules.level("Extra Attacks"),
            "Effect": group.rules.level("attacks") + group.rules.level("Extra Attacks"),
        }
        if not number.highest:
            return number, ["With no Attacks it cannot strike"]
        why = [f"Attacks {number}", *(f"{name}: {n:+}" for name, n in bonuses.items() if n)]
        return number.plus(sum(bonuses.values())), why

    def _pool(
        self, index: int, primary: Primary, mark: Mark, countering: bool, trial: bool = False
    ) -> Pool:
        group, mode = self.squad.groups[index], primary.mode
        added = {
            "Charging furiously": self.assaulting and "Furious Charge" in group.rules,
            "Melta adds": self.draft.on("melta_adds"),
            "Hated foe": self.hated,
            "Hard to hit": "reroll_enemy_hits" in mark.rules,
            "Directed Hits": group.character,
        }
        rules = planning.carried(group.rules, *[name for name, holds in added.items() if holds])
        number, why = self._number(group, primary, countering)
        check_size(0, [Volley((Pool("", group.count, number, ()),))])
        hot = "Gets Hot!" in mode.rules and not group.vehicle and not trial
        overheat = self.draft.backfire("Gets Hot!", self.unit, index, group) if hot else ()

        def rolled(rules: Rules) -> Pool:
            attack = attack_with(mode, group.ws, group.strength, rules, mark)
            return planning.rolled(attack, number, trees.harm(attack), overheat)

        pool = rolled(rules)
        if "Channel" in mode.rules and any(g.wounds > 1 for g in self.enemy.squad.present):
            woken = planning.as_tree(rolled(rules.plus([("Instant Death", 2)])))
            peril = self.draft.backfire("Perils of the Warp", self.unit, index, group)
            why_test = ["Channel: the weapon gains Instant Death (2)"]
            test = morale_check(
                "Psychic test",
                group.leadership,
                woken,
                planning.as_tree(pool),
                why=why_test,
                peril=peril,
            )
            pool = planning.gated(pool, (test,))
        return replace(pool, why=tuple(why))

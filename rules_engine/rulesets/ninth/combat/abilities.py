"""9th edition's weapon types and common weapon abilities, and the names that they go by."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from rules_engine.combat import printed
from rules_engine.combat.dice import Dice
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.strikes import common_rules, values
from rules_engine.rulesets.strikes.arming import RISKY
from rules_engine.rulesets.strikes.attack import Attack, Rule
from rules_engine.rulesets.strikes.book import DICE, Book, Names
from rules_engine.rulesets.strikes.common_rules import Kind, Steadfast

BEARER_DESTROYED = "Hit rolls of 1 that destroy their bearer"
SELF_HARM = "Mortal wounds to the attacker"

_TYPE = re.compile(r"(assault|heavy|rapid fire|grenade|pistol|dakka|macro) ?(\S*(?: ?[+/] ?\d+)?)")


@lru_cache(maxsize=1024)
def weapon_type(text: str) -> tuple[Dice | None, tuple[str, ...]]:
    """`Heavy D6, Blast` as its attacks and the names of its rules. Melee gives no attacks."""
    first, *others = printed.split_rules(text) or [text]
    words = printed.tidy(first).replace("-f", " f")
    if words == "melee":
        return None, tuple(others)
    found = _TYPE.fullmatch(words)
    if found is None:
        if words in ("", "*", "-"):
            return printed.dice(words), ()
        raise UnreadableInput(f"“{text[:40]}” is not a weapon type such as Heavy D6.")
    if found[1] == "dakka" and "/" in found[2]:
        near, far = found[2].split("/", 1)
        return values.attacks(far), (f"Dakka {values.attacks(near)}", *others)
    return values.attacks(found[2]) if found[2] else None, (found[1].title(), *others)


class RapidFire(Rule):
    def change(self, attack: Attack, name: str) -> None:
        if not attack.within_half_range or "rapid fire" in attack.kinds:
            return
        attack.kinds.add("rapid fire")
        attack.attacks_why.append(f"{name}: twice the attacks within half range")
        if attack.attacks.count:
            attack.hit_rolls *= 2
        else:
            attack.attacks = attack.attacks.plus(attack.attacks.bonus)


@dataclass(frozen=True)
class Dakka(Rule):
    attacks: Dice

    def change(self, attack: Attack, name: str) -> None:
        if attack.within_half_range:
            attack.attacks = self.attacks
            attack.attacks_why.append(f"Dakka: {self.attacks} attacks within half range")


class Blast(Rule):
    def change(self, attack: Attack, name: str) -> None:
        attack.kinds.add("blast")
        if attack.attacks.count and attack.scene.models >= 11:
            attack.attacks = Dice.fixed(attack.attacks.highest)
            attack.attacks_why.append(f"{name}: the most attacks, against 11 or more models")
        elif attack.attacks.count and attack.scene.models >= 6:
            attack.least_attacks = 3
            attack.attacks_why.append(f"{name}: at least 3 attacks, against 6 or more models")


@dataclass(frozen=True)
class AdditionalAttacks(Rule):
    number: int

    def change(self, attack: Attack, name: str) -> None:
        attack.additional += self.number
        attack.attacks_why.append(name)


@dataclass(frozen=True)
class AtMost(Rule):
    attacks: int

    def change(self, attack: Attack, name: str) -> None:
        attack.most_attacks = self.attacks
        attack.attacks_why.append(name)


@dataclass(frozen=True)
class HitRolls(Rule):
    number: int

    def change(self, attack: Attack, name: str) -> None:
        attack.hit_rolls *= self.number
        attack.attacks_why.append(name)


@dataclass(frozen=True)
class Damage(Rule):
    """Another Damage characteristic, as a melta weapon has at half range."""

    damage: Dice

    def change(self, attack: Attack, name: str) -> None:
        attack.damage = self.damage
        attack.damage_why.append(name)


@dataclass(frozen=True)
class Melta(Rule):
    bonus: int

    def change(self, attack: Attack, name: str) -> None:
        if attack.within_half_range:
            Damage(attack.damage.plus(self.bonus)).change(attack, name)


@dataclass(frozen=True)
class LeastDamage(Rule):
    damage: int

    def change(self, attack: Attack, name: str) -> None:
        attack.least_damage = self.damage
        attack.damage_why.append(name)


class BestOfTwo(Rule):
    def change(self, attack: Attack, name: str) -> None:
        attack.kinds.add("best of two")
        attack.damage_why.append(name)


@dataclass(frozen=True)
class Overheats(Rule):
    harm: str

    def change(self, attack: Attack, name: str) -> None:
        attack.kinds.add(RISKY)
        attack.overheats = self.harm
        attack.hit.why.append(f"{name}: a natural 1 harms the bearer")


_NAMES: Names = {
    r"(assault|heavy|grenade|pistol|macro)(?: [d\d+]+)?": Kind,
    r"rapid fire(?: [d\d+]+)?": RapidFire,
    rf"dakka {DICE}": lambda n: Dakka(Dice.parse(n)),
    r"blast": Blast,
    r"combi weapon": lambda: Kind("combi"),
    r"(\d{1,2}) (?:additional|extra) attacks?": lambda n: AdditionalAttacks(int(n)),
    r"at most (\d{1,2}) attacks?": lambda n: AtMost(int(n)),
    r"([1-9]) hit rolls per attack": lambda n: HitRolls(int(n)),
    rf"damage {DICE}": lambda n: Damage(Dice.parse(n)),
    r"melta(?: (\d))?": lambda n: Melta(int(n or 2)),
    r"damage at least (\d)": lambda n: LeastDamage(int(n)),
    r"best of two damage dice": BestOfTwo,
    r"overheats": lambda: Overheats(BEARER_DESTROYED),
    r"gets hot!?": lambda: Overheats(SELF_HARM),
    r"ignores light cover": lambda: Kind("ignores light cover"),
    r"ignores look out,? sir": lambda: Kind("sniper"),
    r"overwatch": lambda: Kind("overwatch"),
    r"passes morale tests": Steadfast,
}
_ELSEWHERE = (
    r"warlord|transport|objective secured|combat squads?|teleport strike|death from above"
    r"|concealed positions|outflank|airborne|supersonic|hover jet|psyker|smite"
)

BOOK = Book({**_NAMES, **common_rules.NAMES}, _ELSEWHERE)

SUGGESTED = (
    *("Blast", "Automatic hits", "1 extra hit on 6s", "6s to hit wound automatically", "Melta"),
    *("1 additional attack", "At most 2 attacks", "2 hit rolls per attack", "Damage at least 3"),
    *("Damage 3 against Vehicles", "Best of two damage dice at half range", "Overheats"),
    *("Gets hot", "Ignores Light Cover", "Ignores Look Out Sir", "Overwatch"),
    "Passes Morale tests",
    *common_rules.SUGGESTED,
)

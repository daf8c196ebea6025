"""11th edition's weapon and unit abilities (section 24), and the names that they go by."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine.combat.dice import Dice
from rules_engine.rulesets.strikes import common_rules
from rules_engine.rulesets.strikes.arming import RISKY
from rules_engine.rulesets.strikes.attack import Attack, Defences, DefensiveRule, Rule, keep_best
from rules_engine.rulesets.strikes.book import DICE, Book, Names, keywords_in
from rules_engine.rulesets.strikes.common_rules import Critical, Kind, Rerolls


@dataclass(frozen=True)
class Anti(Rule):
    keywords: frozenset[str]
    roll: int
    unless: bool = False

    def change(self, attack: Attack, name: str) -> None:
        if bool(self.keywords & attack.scene.keywords) != self.unless:
            Critical("wound", self.roll).change(attack, name)


@dataclass(frozen=True)
class PerFiveModels(Rule):
    """Blast and Cleave."""

    ability: str
    attacks: int

    def change(self, attack: Attack, name: str) -> None:
        attack.kinds.add(self.ability)
        if more := self.attacks * (attack.scene.models // 5):
            keep_best(attack.more_attacks, self.ability, Dice.fixed(more))
            attack.attacks_why.append(f"{name}: +{more} for {attack.scene.models} models")


@dataclass(frozen=True)
class RapidFire(Rule):
    attacks: Dice

    def change(self, attack: Attack, name: str) -> None:
        if attack.within_half_range:
            keep_best(attack.more_attacks, "rapid fire", self.attacks)
            attack.attacks_why.append(f"{name}: +{self.attacks} within half range")


@dataclass(frozen=True)
class Melta(Rule):
    bonus: Dice

    def change(self, attack: Attack, name: str) -> None:
        if attack.within_half_range:
            keep_best(attack.damage_bonus, "melta", self.bonus)
            attack.damage_why.append(f"{name}: +{self.bonus} within half range")


class DevastatingWounds(Rule):
    def change(self, attack: Attack, name: str) -> None:
        attack.devastating = True
        attack.wound.why.append(f"{name}: a critical wound allows no save")


class Heavy(Rule):
    def change(self, attack: Attack, name: str) -> None:
        scene = attack.scene
        steady = scene.situation.attacker_moved is False or scene.ticked("moved_little")
        busy = scene.option("engaged") or scene.ticked("advanced") or scene.ticked("overwatch")
        if steady and not (busy or scene.melee or "heavy" in attack.kinds):
            attack.kinds.add("heavy")
            attack.hit.modifiers.append((1, name))


class Lance(Rule):
    def change(self, attack: Attack, name: str) -> None:
        if attack.scene.situation.charged and "lance" not in attack.kinds:
            attack.kinds.add("lance")
            attack.wound.modifiers.append((1, name))


class Precision(Rule):
    def change(self, attack: Attack, name: str) -> None:
        if attack.scene.led and not attack.scene.ticked("decline_precision"):
            attack.kinds.add("precision")
            attack.attacks_why.append(f"{name}: the first character takes the wounds")


@dataclass(frozen=True)
class BetterSkill(Rule):
    """A change to BS or WS, which is apart from the modifiers to the roll."""

    amount: int

    def change(self, attack: Attack, name: str) -> None:
        attack.skill_changes.append((self.amount, name))


@dataclass(frozen=True)
class Damaged(Rule):
    wounds: int

    def change(self, attack: Attack, name: str) -> None:
        if attack.wounds_left is not None and attack.wounds_left <= self.wounds:
            attack.hit.modifiers.append((-1, name))


@dataclass(frozen=True)
class Stealth(DefensiveRule):
    def change(self, attack: Attack, name: str) -> None:
        attack.cover = name


@dataclass(frozen=True)
class LoneOperative(DefensiveRule):
    inches: int

    def change(self, attack: Attack, name: str) -> None:
        scene = attack.scene
        if not scene.melee and not scene.led and (scene.situation.distance or 0) > self.inches:
            attack.bar(f'a Lone Operative cannot be shot from beyond {self.inches}"')


@dataclass(frozen=True)
class DeadlyDemise(DefensiveRule):
    wounds: Dice

    def protect(self, model: Defences, name: str) -> None:
        model.demise = self.wounds


_NAMES: Names = {
    r"anti (non )?([a-z][a-z /,']*) ([2-6])\+": lambda unless, words, n: Anti(
        keywords_in(words), int(n), bool(unless)
    ),
    r"assault": lambda: Kind("assault"),
    r"(blast|cleave)(?: (\d{1,2}))?": lambda ability, n: PerFiveModels(ability, int(n or 1)),
    r"close quarters|pistol": lambda: Kind("pistol"),
    r"devastating wounds": DevastatingWounds,
    r"extra attacks": lambda: Kind("extra attacks"),
    r"hazardous": lambda: Kind(RISKY),
    r"heavy": Heavy,
    r"lance": Lance,
    rf"melta {DICE}": lambda n: Melta(Dice.parse(n)),
    r"precision": Precision,
    r"psychic": lambda: Kind("psychic"),
    rf"rapid fire {DICE}": lambda n: RapidFire(Dice.parse(n)),
    r"twin ?linked": lambda: Rerolls("wound", "failures"),
    r"([+-]\d) (?:to )?(?:bs|ws)": lambda n: BetterSkill(int(n)),
    r"plunging fire": lambda: Kind("plunging"),
    r"overwatch|snap shooting": lambda: Kind("snap"),
    r"stealth": Stealth,
    r'lone operative(?: (\d{1,2})"?)?': lambda n: LoneOperative(int(n or 12)),
    rf"deadly demise {DICE}": lambda n: DeadlyDemise(Dice.parse(n)),
}
_DAMAGED = r"damaged 1 ?- ?(\d{1,3}) wounds remaining"
_ELSEWHERE = (
    r"leader|support|warlord|transport|attached unit|supreme commander|deep strike|infiltrators"
    r'|scouts(?: \d+"?)?|firing deck(?: \d+)?|fights first|hover|super heavy walker'
)

BOOK = Book(
    {**_NAMES, _DAMAGED: lambda n: Damaged(int(n)), **common_rules.NAMES},
    _ELSEWHERE,
    prose_first=_DAMAGED,
)

SUGGESTED = (
    *("Anti-Infantry 4+", "Anti-Monster 4+", "Anti-Vehicle 4+", "Assault", "Blast", "Cleave 1"),
    *("Close-Quarters", "Devastating Wounds", "Extra Attacks", "Hazardous", "Heavy", "Lance"),
    *("Lethal Hits", "Melta 2", "Pistol", "Precision", "Psychic", "Rapid Fire 1"),
    *("Sustained Hits 1", "Sustained Hits 2", "Sustained Hits D3", "Torrent", "Twin-linked"),
    *("+1 BS", "+1 WS", "Plunging Fire", "Stealth", "Lone Operative", "Deadly Demise D3"),
    *common_rules.SUGGESTED,
)

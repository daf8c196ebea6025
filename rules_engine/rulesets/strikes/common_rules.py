"""Special rules that mean the same in both editions, and the names that they can be typed by."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import Reroll
from rules_engine.rulesets.strikes.attack import Attack, Defences, DefensiveRule, Rule, Test
from rules_engine.rulesets.strikes.book import DICE, Names

Step = Literal["hit", "wound"]

_REROLLED = {"ones": "1s", "failures": "failures"}


def _test(attack: Attack, step: Step) -> Test:
    return attack.hit if step == "hit" else attack.wound


@dataclass(frozen=True)
class Kind(Rule):
    """A mark that the edition's other rules look for, such as Assault."""

    mark: str

    def change(self, attack: Attack, name: str) -> None:
        attack.kinds.add(self.mark)


@dataclass(frozen=True)
class Modifier(Rule):
    step: Step
    amount: int

    def change(self, attack: Attack, name: str) -> None:
        _test(attack, self.step).modifiers.append((self.amount, name))


class Elusive(Modifier):
    """A modifier to the enemy's rolls."""

    defensive = True


@dataclass(frozen=True)
class Rerolls(Rule):
    step: Step
    which: Reroll

    def change(self, attack: Attack, name: str) -> None:
        test = _test(attack, self.step)
        if test.reroll != "failures":
            test.reroll = self.which
            test.why.append(f"{name}: {_REROLLED[self.which]} are re-rolled")


@dataclass(frozen=True)
class Critical(Rule):
    """A lower natural roll succeeds and sets off whatever a 6 does."""

    step: Step
    roll: int

    def change(self, attack: Attack, name: str) -> None:
        test = _test(attack, self.step)
        test.critical = min(test.critical, self.roll)
        test.why.append(f"{name}: a natural {self.roll}+ is critical")


@dataclass(frozen=True)
class AlwaysWounds(Rule):
    roll: int

    def change(self, attack: Attack, name: str) -> None:
        attack.wound.enough = min(attack.wound.enough, self.roll)
        attack.wound.why.append(f"{name}: a natural {self.roll}+ always wounds")


@dataclass(frozen=True)
class OnlyOn(DefensiveRule):
    """Lower natural rolls against the unit fail."""

    step: Step
    roll: int

    def change(self, attack: Attack, name: str) -> None:
        test = _test(attack, self.step)
        test.least = max(test.least, self.roll)
        test.why.append(f"{name}: a natural roll under {self.roll} fails")


class AutomaticHits(Rule):
    def change(self, attack: Attack, name: str) -> None:
        attack.automatic = name


@dataclass(frozen=True)
class SustainedHits(Rule):
    hits: Dice

    def change(self, attack: Attack, name: str) -> None:
        if attack.more_hits is None or self.hits.mean > attack.more_hits.mean:
            attack.more_hits = self.hits
            attack.hit.why.append(f"{name}: a critical hit scores {self.hits} more")


class LethalHits(Rule):
    def change(self, attack: Attack, name: str) -> None:
        if not attack.scene.ticked("decline_lethal_hits"):
            attack.lethal = True
            attack.hit.why.append(f"{name}: a critical hit wounds without a roll")


@dataclass(frozen=True)
class MortalWounds(Rule):
    """On a critical wound, on top of its damage or in its place."""

    number: Dice
    instead: bool

    def change(self, attack: Attack, name: str) -> None:
        attack.mortals, attack.mortals_instead = self.number, self.instead
        how = "in place of its damage" if self.instead else "as well"
        attack.wound.why.append(f"{name}: a critical wound deals {self.number} mortal {how}")


@dataclass(frozen=True)
class Rending(Rule):
    """Better AP on a critical wound."""

    amount: int

    def change(self, attack: Attack, name: str) -> None:
        attack.critical_ap = max(attack.critical_ap, self.amount)
        attack.wound.why.append(f"{name}: a critical wound has {self.amount} better AP")


@dataclass(frozen=True)
class MoreAttacks(Rule):
    amount: int

    def change(self, attack: Attack, name: str) -> None:
        attack.attacks = attack.attacks.plus(self.amount)
        attack.least_attacks = max(attack.least_attacks, 1)
        attack.attacks_why.append(name)


@dataclass(frozen=True)
class Stronger(Rule):
    amount: int

    def change(self, attack: Attack, name: str) -> None:
        attack.strength = attack.strength.plus(self.amount)
        attack.wound.why.append(name)


@dataclass(frozen=True)
class BetterAP(Rule):
    amount: int

    def change(self, attack: Attack, name: str) -> None:
        attack.ap -= self.amount
        attack.save_why.append(name)


class BluntsAP(BetterAP):
    defensive = True


@dataclass(frozen=True)
class MoreDamage(Rule):
    amount: int

    def change(self, attack: Attack, name: str) -> None:
        before = attack.damage_bonus.get("", Dice())
        attack.damage_bonus[""] = before.plus(self.amount)
        attack.damage_why.append(name)


class OneShot(Rule):
    def change(self, attack: Attack, name: str) -> None:
        if attack.scene.ticked("one_shot_spent"):
            attack.bar("its one shot is spent")


@dataclass(frozen=True)
class Invulnerable(DefensiveRule):
    roll: int

    def protect(self, model: Defences, name: str) -> None:
        model.invulnerable = min(model.invulnerable, self.roll)


@dataclass(frozen=True)
class SaveModifier(DefensiveRule):
    amount: int

    def protect(self, model: Defences, name: str) -> None:
        model.save_bonus += self.amount
        model.save_why.append(f"{name}: {self.amount:+} to the armour save")


@dataclass(frozen=True)
class RerollsSaves(DefensiveRule):
    which: Reroll

    def protect(self, model: Defences, name: str) -> None:
        if model.save_reroll != "failures":
            model.save_reroll = self.which
            model.save_why.append(f"{name}: {_REROLLED[self.which]} are re-rolled")


@dataclass(frozen=True)
class Tougher(DefensiveRule):
    amount: int

    def protect(self, model: Defences, name: str) -> None:
        model.toughness = max(1, model.toughness + self.amount)


@dataclass(frozen=True)
class FeelNoPain(DefensiveRule):
    """Only the best such roll is made for a wound."""

    roll: int
    against: str = ""

    def protect(self, model: Defences, name: str) -> None:
        own = (self.roll, name)
        model.ignores[self.against] = min(own, model.ignores.get(self.against, own))


@dataclass(frozen=True)
class ReducesDamage(DefensiveRule):
    amount: int

    def protect(self, model: Defences, name: str) -> None:
        model.reduces += self.amount
        model.damage_why.append(f"{name}: {self.amount} less, but at least 1")


class HalvesDamage(DefensiveRule):
    def protect(self, model: Defences, name: str) -> None:
        model.halves = True
        model.damage_why.append(f"{name}: halved, rounding up")


class Steadfast(DefensiveRule):
    """Passes the edition's test of nerve without rolling."""

    def protect(self, model: Defences, name: str) -> None:
        model.steadfast = name


def _step(word: str) -> Step:
    return "hit" if word.startswith("hit") else "wound"


_BY = r"([+-]\d{1,2})"
_ROLLS = r"(hit|wound)(?:s| rolls?)?"
_ONES = r"(?:1s|1's|1|ones)"
_PAIN = r"(?:feel no pain|fnp|ignores? wounds(?: on)?) ([2-6])\+*"
_SIXES = r"on (?:a )?6s?(?: to wound)?"

NAMES: Names = {
    rf"{_BY} (?:to )?{_ROLLS}(?: modifier)?": lambda n, step: Modifier(_step(step), int(n)),
    rf"{_BY} to be (hit|wound)(?:ed)?": lambda n, step: Elusive(_step(step), int(n)),
    rf"reroll {_ROLLS} (?:of )?{_ONES}": lambda step: Rerolls(_step(step), "ones"),
    rf"reroll {_ONES} to (hit|wound)": lambda step: Rerolls(_step(step), "ones"),
    rf"reroll {_ONES}": lambda: Rerolls("hit", "ones"),
    rf"reroll (?:all )?(?:failed )?{_ROLLS}": lambda step: Rerolls(_step(step), "failures"),
    r"reroll misses": lambda: Rerolls("hit", "failures"),
    r"critical (hit|wound)s? (?:on )?([2-6])\+": lambda step, n: Critical(_step(step), int(n)),
    r"(?:wounds on|poison(?:ed)?) ([2-6])\+": lambda n: AlwaysWounds(int(n)),
    r"only (hit|wound)(?:ed)? on ([2-6])\+": lambda step, n: OnlyOn(_step(step), int(n)),
    r"torrent|auto(?:matic)? ?hits?|hits automatically": AutomaticHits,
    rf"sustained hits {DICE}": lambda n: SustainedHits(Dice.parse(n)),
    rf"{DICE} (?:extra|additional) hits? on (?:a )?6s?": lambda n: SustainedHits(Dice.parse(n)),
    r"lethal hits|6s to hit wound automatically": LethalHits,
    rf"(?:{DICE} )?mortal wounds? {_SIXES}( instead)?": lambda n, instead: MortalWounds(
        Dice.parse(n or "1"), bool(instead)
    ),
    rf"\+(\d) ap {_SIXES}": lambda n: Rending(int(n)),
    rf"{_BY} attacks?": lambda n: MoreAttacks(int(n)),
    rf"{_BY} strength": lambda n: Stronger(int(n)),
    r"(?:\+|improve ap by )(\d)(?: ap)?": lambda n: BetterAP(int(n)),
    r"worsens? ap by (\d)": lambda n: BluntsAP(-int(n)),
    r"\+(\d{1,2}) damage": lambda n: MoreDamage(int(n)),
    r"ignores? cover": lambda: Kind("ignores cover"),
    r"ignores? invulnerable saves": lambda: Kind("no invulnerable"),
    r"indirect fire": lambda: Kind("indirect"),
    r"one shot|one use only": OneShot,
    r"([2-6])\+\+? invulnerable(?: save)?": lambda n: Invulnerable(int(n)),
    r"invulnerable(?: save)? ([2-6])\+\+?": lambda n: Invulnerable(int(n)),
    rf"{_BY} to (?:armour )?saves?": lambda n: SaveModifier(int(n)),
    rf"reroll save(?:s| rolls) of {_ONES}": lambda: RerollsSaves("ones"),
    r"reroll (?:failed )?saves": lambda: RerollsSaves("failures"),
    rf"{_BY} toughness": lambda n: Tougher(int(n)),
    rf"{_PAIN}(?: against (mortal|psychic)(?: wounds| attacks)?)?": lambda n, against: FeelNoPain(
        int(n), against or ""
    ),
    r"-(\d{1,2}) (?:to )?damage": lambda n: ReducesDamage(int(n)),
    r"(?:damage reduction|reduces? damage(?: by)?) -?(\d{1,2})": lambda n: ReducesDamage(int(n)),
    r"hal(?:f|ves?|ved) damage|damage halved": HalvesDamage,
}

SUGGESTED = (
    *("+1 to hit", "-1 to hit", "+1 to wound", "-1 to wound", "-1 to be hit", "-1 to be wounded"),
    *("Re-roll hit rolls of 1", "Re-roll hits", "Re-roll wound rolls of 1", "Re-roll wounds"),
    *("Critical hits 5+", "Critical wounds 5+", "Wounds on 4+", "Only wounded on 4+"),
    *("Mortal wounds on 6s", "D3 mortal wounds on 6s instead", "+2 AP on 6s"),
    *("+1 Attack", "+1 Strength", "+1 AP", "+1 Damage", "Worsens AP by 1", "+1 Toughness"),
    *("Ignores Cover", "Ignores invulnerable saves", "Indirect Fire", "One Shot"),
    *("4+ invulnerable save", "+1 to saves", "Re-roll save rolls of 1", "Re-roll saves"),
    *("Feel No Pain 5+", "Feel No Pain 4+ against mortal wounds", "-1 Damage", "Halve damage"),
)

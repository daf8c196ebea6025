"""From a model's weapons to its attacks, and which of them it is best to use."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from rules_engine.combat import printed
from rules_engine.combat.dice import Dice
from rules_engine.combat.sides import Weapon
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.strikes import sequence, values
from rules_engine.rulesets.strikes.attack import Attack
from rules_engine.rulesets.strikes.book import Known
from rules_engine.rulesets.strikes.briefing import Briefing, Group
from rules_engine.rulesets.strikes.casualties import Model
from rules_engine.rulesets.strikes.sequence import Strike
from rules_engine.rulesets.strikes.values import Sheet, Unanswered

Draft = Callable[[Briefing, Group, Weapon, Sheet], tuple[Dice | None, list[Known]]]
"""An edition's reading of a weapon's attacks, and of the rules that its type and prose give."""

RISKY = "risky"
"""The kind of an attack that can harm its bearer."""

_USUAL_RANGE, _USUAL_MELTA_RANGE = 24, 12


@dataclass
class Armed:
    """An attack that can be made, with the model that it would meet first."""

    attack: Attack
    strike: Strike
    facing: Model

    @cached_property
    def each_worth(self) -> float:
        """Roughly the wounds that one attack removes: enough to choose between weapons."""
        strike, model = self.strike, self.facing
        hits = 1.0
        if strike.skill is not None:
            more = strike.more_hits.mean if strike.more_hits else 0
            hits = strike.hit.chance(strike.skill) + more * (7 - strike.hit.critical) / 6
        base = sequence.to_wound(max(1, round(strike.strength.mean)), model.toughness)
        wounds = hits * strike.wound.chance(base)
        if strike.lethal and strike.skill is not None:
            wounds += (1 - strike.wound.chance(base)) * (7 - strike.hit.critical) / 6
        criticals = hits * (7 - strike.wound.critical) / 6
        unsaved = criticals if strike.devastating else 0
        unsaved += (wounds - unsaved) * (model.guard.need(strike.blow) - 1) / 6
        damage = strike.blow.damage.mean + strike.blow.bonus.mean
        damage = max(1, damage / (1 + model.guard.halves) - model.guard.reduces)
        mortals = criticals * strike.mortals.mean if strike.mortals else 0
        return strike.hit_rolls * (unsaved * min(damage, model.wounds) + mortals)

    @property
    def worth(self) -> float:
        attack = self.attack
        number = attack.attacks.mean + sum(more.mean for more in attack.more_attacks.values())
        return max(number, attack.least_attacks) * attack.each * self.each_worth


def is_melee(weapon: Weapon) -> bool:
    words = (weapon.stats.get("type", ""), weapon.stats.get("range", ""))
    return weapon.melee or any(word[:5].casefold() == "melee" for word in words)


def own_or_bearers(sheet: Sheet, bearer: Sheet, field: str, absent: str | None) -> Dice | None:
    """A weapon's Strength or Attacks. None where it, or the bearer that it relies on, has none."""
    value = sheet.get(field, values.of_bearer, absent)
    if not isinstance(value, printed.Change):
        return value
    if value.fixed is not None or (value.plus < 0 and field not in bearer.stats):
        raise UnreadableInput(f"{sheet.owner}, {field}: it cannot be negative.")
    own = bearer.get(field, values.attacks)
    if own is None or own.count:
        return own and Dice(own.count * math.ceil(value.times), own.sides, value.of(own.bonus))
    return Dice.fixed(max(1, value.of(own.bonus)) if own.bonus else 0)


class Armoury:
    """`circumstances` applies the edition's own rules of the situation to an attack."""

    def __init__(
        self,
        briefing: Briefing,
        facing: Model,
        draft: Draft,
        circumstances: Callable[[Attack], None],
    ) -> None:
        self.briefing = briefing
        self.facing = facing
        self.draft = draft
        self.circumstances = circumstances

    def usable(self, group: Group, weapons: Iterable[Weapon]) -> list[Armed]:
        scene, found = self.briefing.scene, []
        wanted = scene.situation.weapons
        for weapon in weapons:
            if is_melee(weapon) != scene.melee or (
                wanted is not None and weapon.name not in wanted
            ):
                continue
            try:
                attack = self._attack(group, weapon)
            except Unanswered:
                continue
            if isinstance(attack, Attack):
                found.append(Armed(attack, sequence.strike_of(attack), self.facing))
            elif attack:
                self.briefing.note(f"{weapon.name} is not used: {attack}.")
        return found

    def _attack(self, group: Group, weapon: Weapon) -> Attack | str:
        """The attack, or why there is none."""
        briefing, scene = self.briefing, self.briefing.scene
        sheet = briefing.sheet(weapon.name, weapon.stats, group.models)
        rules = briefing.read(weapon.rules)
        attacks, implied = self.draft(briefing, group, weapon, sheet)
        if attacks is None:
            return "it makes no attacks"
        strength = own_or_bearers(
            sheet, group.sheet, "S", "User" if "S" in group.sheet.stats else None
        )
        if strength is None:
            return "it has no Strength"
        if strength.highest < 1 or strength.highest > 999:
            raise UnreadableInput(f"{weapon.name}, S: it must be between 1 and 999.")
        attack = Attack(
            *(scene, weapon.name, weapon.item or weapon.name, group.count, weapon.count),
            *(group.keywords, group.wounds_left, attacks, strength),
            sheet.get("AP", values.penetration, "0") or 0,
            sheet.get("D", values.damage, "1") or Dice.fixed(1),
        )
        self._measure(attack, sheet, rules)
        for known in (*implied, *rules, *group.rules, *briefing.hindrances):
            attack.rules.append(known.name)
            if not known.half_range or attack.within_half_range:
                known.rule.change(attack, known.name)
        self._aim(attack, sheet, group.sheet)
        self.circumstances(attack)
        return attack.barred or attack

    def _measure(self, attack: Attack, sheet: Sheet, rules: Iterable[Known]) -> None:
        distance = attack.scene.situation.distance
        if distance is None or attack.scene.melee:
            return
        attack.reach = sheet.get("range", values.reach, "-")
        if attack.reach is None:
            melta = any(known.name.casefold().startswith("melta") for known in rules)
            half = (_USUAL_MELTA_RANGE if melta else _USUAL_RANGE) // 2
            attack.near = distance <= half
            self.briefing.note(f'{attack.name} has no range given: half range is taken as {half}".')
        elif attack.reach[0] <= distance <= attack.reach[1]:
            attack.near = distance <= attack.reach[1] / 2
        else:
            attack.bar("the target is out of its range")

    def _aim(self, attack: Attack, sheet: Sheet, bearer: Sheet) -> None:
        if attack.strength.count:
            self.briefing.note(f"{attack.name}: its Strength is rolled anew for each hit.")
        if attack.automatic:
            attack.attacks_why.append(f"{attack.automatic}: every attack hits")
            return
        field = "WS" if attack.scene.melee else "BS"
        attack.skill = (sheet if field in sheet.stats else bearer).get(field, values.skill)
        if attack.skill is None:
            attack.bar(f"it has no {field}")
        attack.hit.why.insert(0, f"{field} {attack.skill}+")


def best(choices: list[Armed], briefing: Briefing, worth: Callable[[Armed], float]) -> Armed:
    """The one that does most, leaving aside what can harm its bearer unless the player says."""
    if len(choices) == 1:
        return choices[0]
    safe = [armed for armed in choices if RISKY not in armed.attack.kinds]
    if safe and len(safe) < len(choices) and not briefing.scene.ticked("overcharge"):
        briefing.note("A profile that can harm its bearer is passed over for a safe one.")
        choices = safe
    briefing.note("Where a model must choose, it uses what does most to this target on average.")
    return max(choices, key=worth)


def by_item(choices: Iterable[Armed]) -> list[list[Armed]]:
    items: dict[str, list[Armed]] = {}
    for armed in choices:
        items.setdefault(armed.attack.item, []).append(armed)
    return list(items.values())


def one_mode_each(choices: Iterable[Armed], briefing: Briefing) -> list[Armed]:
    return [best(modes, briefing, lambda armed: armed.worth) for modes in by_item(choices)]


def pistols_or_others(guns: list[Armed], briefing: Briefing) -> list[Armed]:
    pistols = [armed for armed in guns if "pistol" in armed.attack.kinds]
    others = [armed for armed in guns if "pistol" not in armed.attack.kinds]
    if not pistols or not others:
        return guns
    briefing.note("A model fires its pistols or its other guns, whichever do more.")
    return max(others, pistols, key=lambda chosen: sum(armed.worth for armed in chosen))

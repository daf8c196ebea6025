"""Which weapons a unit uses, and how a model divides its attacks in a fight."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.combat.dice import Dice
from rules_engine.combat.sides import Ability, Weapon
from rules_engine.rulesets.ninth.combat import abilities
from rules_engine.rulesets.strikes import arming, values
from rules_engine.rulesets.strikes.arming import Armed, Armoury
from rules_engine.rulesets.strikes.book import Known
from rules_engine.rulesets.strikes.briefing import Briefing, Group
from rules_engine.rulesets.strikes.values import Sheet

BARE_HANDS = Weapon("Close combat weapon", {"S": "User", "AP": "0", "D": "1"}, melee=True)


def draft(
    briefing: Briefing, group: Group, weapon: Weapon, sheet: Sheet
) -> tuple[Dice | None, list[Known]]:
    rules = briefing.take(briefing.book.weapon_text(weapon.name, weapon.stats.get("Abilities", "")))
    attacks, names = sheet.get("type", abilities.weapon_type, "Melee")
    if "A" in weapon.stats or briefing.scene.melee:
        bearers = briefing.scene.melee and "A" in group.sheet.stats
        attacks = arming.own_or_bearers(sheet, group.sheet, "A", "User" if bearers else None)
    elif attacks is None and not sheet.from_data:
        attacks = sheet.get("A", values.attacks)
    return attacks, [*briefing.read(map(Ability, names)), *rules]


def shooting(armoury: Armoury, groups: list[Group]) -> list[Armed]:
    briefing = armoury.briefing
    guns: list[list[Armed]] = []
    throws: list[tuple[float, int, Armed]] = []
    for place, group in enumerate(groups):
        usable = armoury.usable(group, group.models.weapons)
        others = [armed for armed in usable if "grenade" not in armed.attack.kinds]
        guns.append(arming.pistols_or_others(_modes(others, briefing), briefing))
        if len(others) < len(usable) and (not others or _near(briefing)):
            lost = sum(armed.worth for armed in guns[-1])
            grenades = [armed for armed in usable if "grenade" in armed.attack.kinds]
            throws += [(armed.worth / armed.attack.each - lost, place, armed) for armed in grenades]
    if throws:
        gain, place, grenade = max(throws, key=lambda throw: throw[0])
        if gain > 0 or briefing.scene.situation.weapons is not None:
            briefing.note(f"One model throws {grenade.attack.name} and fires nothing else.")
            for armed in guns[place]:
                armed.attack.models -= 1
            grenade.attack.models = grenade.attack.each = 1
            guns[place].append(grenade)
    return [armed for chosen in guns for armed in chosen if armed.attack.models]


def _near(briefing: Briefing) -> bool:
    """A grenade is thrown in place of a gun only when the player's word puts it in range."""
    situation = briefing.scene.situation
    return situation.distance is not None or situation.weapons is not None


def _modes(usable: list[Armed], briefing: Briefing) -> list[Armed]:
    """A combi-weapon's modes are its two guns, one of which may have modes of its own."""
    if briefing.scene.ticked("both_profiles"):
        for armed in usable:
            if "combi" in armed.attack.kinds:
                armed.attack.item += "/bolt" if _is_main_gun(armed, usable) else "/other"
    return arming.one_mode_each(usable, briefing)


def _is_main_gun(armed: Armed, usable: list[Armed]) -> bool:
    item = armed.attack.item.partition("/")[0]
    modes = [each for each in usable if each.attack.item.partition("/")[0] == item]
    return armed is min(modes, key=lambda each: (-each.attack.ap, each.attack.strength.mean))


def melee(armoury: Armoury, group: Group) -> list[Armed]:
    """A model's own attacks go to its best weapon, and additional ones to those that give them."""
    weapons = group.models.weapons
    if not any(map(arming.is_melee, weapons)) and group.sheet.stats.keys() >= {"A", "S"}:
        weapons = (*weapons, BARE_HANDS)
    usable = armoury.usable(group, weapons)
    items = [arming.best(modes, armoury.briefing, _melee_worth) for modes in arming.by_item(usable)]
    free = [armed for armed in items if armed.attack.most_attacks is None]
    main = arming.best(free, armoury.briefing, _melee_worth) if free else None
    spare = main.attack.attacks if main else Dice.fixed(0)
    counts: dict[int, Dice] = {}
    for armed in sorted((a for a in items if a is not main), key=lambda a: -a.each_worth):
        attack, share = armed.attack, 0
        if attack.most_attacks is not None and (not main or armed.each_worth > main.each_worth):
            room = max(0, attack.most_attacks - attack.additional) * attack.each
            share = min(room, spare.bonus if main else attack.attacks.lowest)
            spare = spare.plus(-share)
        counts[id(armed)] = Dice.fixed(share)
    chosen = []
    for armed in items:
        attack = armed.attack
        number = counts.get(id(armed), spare).plus(attack.additional * attack.each)
        if number.highest > 0:
            armed.attack = replace(attack, attacks=number, each=1, least_attacks=0)
            chosen.append(armed)
    return chosen


def _melee_worth(armed: Armed) -> float:
    return armed.each_worth * armed.attack.attacks.mean

"""One weapon's attack on one target, as the special rules leave it.

Each rule is a small function that states only what it changes. They run in the order written.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.rolls import Reroll
from rules_engine.rulesets.playtest6.combat import charts
from rules_engine.rulesets.playtest6.combat.vocabulary import Rules
from rules_engine.rulesets.playtest6.combat.weapons import Mode

TARGET, ATTACKERS = 0, 1
"""The two units of a plan."""
_UNDIRECTED = ("Coarse", "Two-handed", "Template", "Blast", "Rail", "Indirect", "Fire Sweep")


class Blow(NamedTuple):
    """A wound, or a hit that got through a vehicle's armour: what is left to allocate and save."""

    kind: str = "wound"
    """Or `critical`, `glancing`, `penetrating`, `field`, or `jolt` for one that only shakes."""
    unit: int = TARGET
    strike: bool = False
    """Whether it is a blow in close combat."""
    strength: int = 0
    ap: int = 0
    instant_death: int = 0
    destroyer: bool = False
    area: bool = False
    """From a blast or a template."""
    ignores_cover: bool = False
    indirect: bool = False
    directed: bool = False
    pinning: bool = False
    stun: bool = False
    gracing: bool = False
    off_centre: bool = False


class Mark(NamedTuple):
    """What an attack needs to know of the unit that it is aimed at."""

    unit: int
    defence: int
    """Its Evasion, or in close combat its WS."""
    why: tuple[str, ...]
    toughness: int = 0
    armour: int = 0
    """The Armour Value that is hit; 0 if it is no vehicle."""
    still: int = 0
    """Its Evasion if it were stationary."""
    rules: frozenset[str] = frozenset()
    """Any of Tank, Massive, Flyer, Shielded, Fields and reroll_enemy_hits."""


@dataclass(eq=False)
class Attack:
    mode: Mode
    rules: Rules
    """The weapon's, with those of its bearer and of the situation."""
    mark: Mark
    skill: int
    strength: int
    defence: int
    armour: int
    blow: Blow
    hit: int | None = None
    wound: int | None = None
    hit_reroll: Reroll = ""
    reroll_hits: bool = False
    """Whether successful rolls to hit are rolled again."""
    wound_reroll: Reroll = ""
    penetration_reroll: Reroll = ""
    critical: int = 6
    extra_hits: int = 0
    rends: bool = False
    six_glances: bool = False
    dice: int = 1
    """Rolled to penetrate; the highest `kept` of them count."""
    kept: int = 1
    bonus: int = 0
    hit_why: list[str] = field(default_factory=list)
    wound_why: list[str] = field(default_factory=list)

    def deals(self, **changes: int) -> None:
        self.blow = self.blow._replace(**changes)  # type: ignore[arg-type]


Change = Callable[[Attack, int], None]
BEFORE_CHARTS: dict[str, Change] = {}
AFTER_CHARTS: dict[str, Change] = {}


def _rule(table: dict[str, Change], name: str) -> Callable[[Change], Change]:
    return lambda change: table.setdefault(name, change)


@lru_cache(maxsize=8192)
def attack_with(mode: Mode, skill: int, strength: int, rules: Rules, mark: Mark) -> Attack:
    """`skill` and `strength` are the bearer's. The result is shared: do not change it."""
    rules = rules.plus(mode.rules.items())
    strength = 0 if mode.strength is None else mode.strength.of(strength)
    skill = skill if mode.skill is None else mode.skill
    blow = Blow(unit=mark.unit, strike=mode.melee, ap=mode.ap)
    attack = Attack(mode, rules, mark, skill, strength, mark.defence, mark.armour, blow)
    attack.hit_why += mark.why
    _apply(BEFORE_CHARTS, attack)
    attack.strength = max(0, min(10, attack.strength))
    attack.deals(strength=attack.strength)
    chart, names = (charts.to_strike, "WS WS") if mode.melee else (charts.to_shoot, "BS Evasion")
    attack.hit = chart(attack.skill, attack.defence)
    own, other = names.split()
    attack.hit_why.insert(0, f"{own} {attack.skill} against {other} {attack.defence}")
    attack.wound = charts.to_wound(attack.strength, mark.toughness)
    against = f"armour {attack.armour}" if mark.armour else f"Toughness {mark.toughness}"
    attack.wound_why.insert(0, f"Strength {attack.strength or '-'} against {against}")
    _apply(AFTER_CHARTS, attack)
    return attack


def _apply(table: dict[str, Change], attack: Attack) -> None:
    for name, change in table.items():
        if name in attack.rules:
            change(attack, attack.rules[name])


@_rule(BEFORE_CHARTS, "Targeter")
def targeter(attack: Attack, _: int) -> None:
    if not attack.mode.melee and attack.mark.still != attack.defence:
        attack.defence = attack.mark.still
        attack.hit_why.append("Targeter: it counts as stationary")


@_rule(BEFORE_CHARTS, "Anti-Aircraft")
def anti_aircraft(attack: Attack, _: int) -> None:
    if "Flyer" in attack.mark.rules and not attack.mode.melee:
        attack.defence = 3
        attack.hit_why.append("Anti-Aircraft: a flyer's Evasion is 3")


@_rule(BEFORE_CHARTS, "Grenade")
def grenade(attack: Attack, _: int) -> None:
    if attack.mode.melee:
        attack.defence = (attack.defence + 1) // 2
        attack.hit_why.append("Grenade: the target's WS is halved")
        if "Massive" in attack.mark.rules and "Grenade Launcher" not in attack.rules:
            attack.skill = 1
            attack.hit_why.append("Grenade: WS 1 against a massive target")


@_rule(BEFORE_CHARTS, "Charging furiously")
def furious_charge(attack: Attack, _: int) -> None:
    if attack.strength and "Fire Sweep" not in attack.rules:
        attack.strength += 1
        attack.wound_why.append("Furious Charge: +1 Strength")


@_rule(BEFORE_CHARTS, "strength")
def added_strength(attack: Attack, bonus: int) -> None:
    attack.strength += bonus if attack.strength else 0
    attack.wound_why.append(f"Effect: {bonus:+} Strength")


@_rule(BEFORE_CHARTS, "Sniper")
def sniper(attack: Attack, _: int) -> None:
    if attack.armour and not attack.strength:
        attack.strength = 3
        attack.wound_why.append("Sniper: Strength 3 against vehicles")


@_rule(BEFORE_CHARTS, "Lance")
def lance(attack: Attack, _: int) -> None:
    if attack.armour > 12:
        attack.armour = 12
        attack.wound_why.append("Lance: armour counts as 12")


@_rule(AFTER_CHARTS, "Hated foe")
def preferred_enemy(attack: Attack, _: int) -> None:
    if attack.hit is not None and attack.hit > 3 and not attack.armour:
        attack.hit = 3
        attack.hit_why.append("Preferred Enemy: hits on 3+")


@_rule(AFTER_CHARTS, "hit")
def hit_modifier(attack: Attack, bonus: int) -> None:
    attack.hit = _modified(attack.hit, bonus)
    attack.hit_why.append(f"Effect: {bonus:+} to hit")


@_rule(AFTER_CHARTS, "Template")
def template(attack: Attack, _: int) -> None:
    attack.hit, attack.hit_why = charts.AUTOMATIC, ["A template hits all that it covers"]
    attack.deals(area=True, ignores_cover=True)


@_rule(AFTER_CHARTS, "Blast")
def blast(attack: Attack, _: int) -> None:
    attack.deals(area=True)


@_rule(AFTER_CHARTS, "Fire Sweep")
def fire_sweep(attack: Attack, _: int) -> None:
    attack.hit, attack.hit_why = charts.AUTOMATIC, ["A Fire Sweep hits automatically"]


@_rule(AFTER_CHARTS, "Smashing")
def cleansing_smash(attack: Attack, _: int) -> None:
    attack.hit, attack.hit_why = charts.AUTOMATIC, ["A Cleansing Smash hits automatically"]
    attack.wound, attack.wound_why = 4, ["A Cleansing Smash wounds on 4+"]


@_rule(AFTER_CHARTS, "reroll_hits")
def rerolled_hits(attack: Attack, level: int) -> None:
    attack.hit_reroll = "ones" if level == 1 else "failures"
    attack.hit_why.append(f"Effect: re-roll {attack.hit_reroll}")


@_rule(AFTER_CHARTS, "reroll_wounds")
def rerolled_wounds(attack: Attack, level: int) -> None:
    attack.wound_reroll = attack.penetration_reroll = "ones" if level == 1 else "failures"
    attack.wound_why.append(f"Effect: re-roll {attack.wound_reroll}")


@_rule(AFTER_CHARTS, "Twin-linked")
def twin_linked(attack: Attack, _: int) -> None:
    if "Template" in attack.rules:
        attack.wound_reroll = attack.penetration_reroll = "failures"
        attack.wound_why.append("Twin-linked template: re-roll failures")
    else:
        attack.hit_reroll = "failures"
        attack.hit_why.append("Twin-linked: re-roll misses")


@_rule(AFTER_CHARTS, "Hard to hit")
def enemy_rerolls_hits(attack: Attack, _: int) -> None:
    """Re-rolling both passes and failures cancels out."""
    attack.reroll_hits = attack.hit_reroll != "failures"
    attack.hit_reroll = "ones" if attack.hit_reroll == "ones" else ""
    attack.hit_why.append("Effect: re-roll hits" if attack.reroll_hits else "The re-rolls cancel")


@_rule(AFTER_CHARTS, "Tesla")
def tesla(attack: Attack, _: int) -> None:
    attack.extra_hits = 2
    attack.hit_why.append("Tesla: a 6 scores two more hits")


@_rule(AFTER_CHARTS, "Poison")
def poison(attack: Attack, score: int) -> None:
    if not attack.armour:
        attack.wound = score
        attack.wound_why[0] = f"Poison: wounds on {score}+"


@_rule(AFTER_CHARTS, "wound")
def wound_modifier(attack: Attack, bonus: int) -> None:
    attack.wound = _modified(attack.wound, bonus)
    attack.bonus += bonus
    attack.wound_why.append(f"Effect: {bonus:+} to the roll")


@_rule(AFTER_CHARTS, "Deep Cuts")
def deep_cuts(attack: Attack, _: int) -> None:
    if not attack.armour:
        attack.wound_reroll = "failures"
        attack.wound_why.append("Deep Cuts: re-roll failures")


@_rule(AFTER_CHARTS, "critical")
def critical_threshold(attack: Attack, score: int) -> None:
    attack.critical = max(2, min(6, score))


@_rule(AFTER_CHARTS, "Rending")
def rending(attack: Attack, _: int) -> None:
    attack.rends = True
    does = "adds D3" if attack.armour else "always wounds, at AP 2"
    attack.wound_why.append(f"Rending: a {attack.critical}{'+' * (attack.critical < 6)} {does}")


@_rule(AFTER_CHARTS, "Ordnance")
def ordnance(attack: Attack, _: int) -> None:
    _another_die(attack, "Ordnance: the higher of two dice", adds=False)


@_rule(AFTER_CHARTS, "Melta")
def melta(attack: Attack, _: int) -> None:
    if attack.mode.melee or "Half range" in attack.rules:
        adds = "Melta adds" in attack.rules
        _another_die(attack, f"Melta: {'add' if adds else 'the higher of'} two dice", adds=adds)


@_rule(AFTER_CHARTS, "Cleave")
def cleave(attack: Attack, _: int) -> None:
    _another_die(attack, "Cleave: add two dice", adds=True)


@_rule(AFTER_CHARTS, "Tank Hunter")
def tank_hunter(attack: Attack, _: int) -> None:
    if "Tank" in attack.mark.rules:
        attack.bonus += 1
        attack.wound_why.append("Tank Hunter: +1")


@_rule(AFTER_CHARTS, "Gauss")
def gauss(attack: Attack, _: int) -> None:
    if attack.armour:
        attack.six_glances = True
        attack.wound_why.append("Gauss: a 6 at least glances")


@_rule(AFTER_CHARTS, "Destroyer")
def destroyer(attack: Attack, _: int) -> None:
    attack.deals(destroyer=True, strength=0)


@_rule(AFTER_CHARTS, "Instant Death")
def instant_death(attack: Attack, level: int) -> None:
    attack.deals(instant_death=level)


@_rule(AFTER_CHARTS, "Directed Hits")
def directed_hits(attack: Attack, _: int) -> None:
    attack.deals(directed=can_direct(attack))


@_rule(AFTER_CHARTS, "Pinning")
def pinning(attack: Attack, _: int) -> None:
    attack.deals(pinning=not attack.mode.melee)


@_rule(AFTER_CHARTS, "Stun")
def stun(attack: Attack, _: int) -> None:
    attack.deals(stun=True)


@_rule(AFTER_CHARTS, "Gracing Hit")
def gracing_hit(attack: Attack, _: int) -> None:
    attack.deals(gracing=True)


@_rule(AFTER_CHARTS, "Ignores Cover")
def ignores_cover(attack: Attack, _: int) -> None:
    attack.deals(ignores_cover=True)


@_rule(AFTER_CHARTS, "Indirect")
def indirect(attack: Attack, _: int) -> None:
    attack.deals(indirect=True)


@_rule(AFTER_CHARTS, "ap")
def better_ap(attack: Attack, ap: int) -> None:
    attack.deals(ap=min(attack.blow.ap or 7, max(1, ap)) % 7)


def can_direct(attack: Attack) -> bool:
    """R97."""
    barred = any(name in attack.rules for name in (*_UNDIRECTED, "Through a unit", "Smashing"))
    return not (barred or attack.mode.kind == "Bomb" or "Shielded" in attack.mark.rules)


def _modified(score: int | None, bonus: int) -> int | None:
    return score if score in (None, charts.AUTOMATIC) else max(2, min(6, (score or 0) - bonus))


def _another_die(attack: Attack, why: str, *, adds: bool) -> None:
    if attack.armour:
        attack.dice += 1
        attack.kept += adds
        attack.wound_why.append(why)

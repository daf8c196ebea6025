"""Plans for what an attack sets off: misfires, an explosion, stray hits, Perils of the Warp."""

from __future__ import annotations

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan, Pool, Volley, Wound
from rules_engine.combat.sides import Side, Situation, Weapon
from rules_engine.rulesets.heresy3.combat import morale, planning
from rules_engine.rulesets.heresy3.combat.body import Body
from rules_engine.rulesets.heresy3.combat.defence import Setting
from rules_engine.rulesets.heresy3.combat.fray import Fray
from rules_engine.rulesets.heresy3.combat.harm import TARGET, Blow
from rules_engine.rulesets.heresy3.combat.planning import Attack, Draft
from rules_engine.rulesets.heresy3.combat.reading import read_arm, read_squad
from rules_engine.rulesets.heresy3.combat.strikes import Strike
from rules_engine.rulesets.heresy3.combat.units import Arm, Squad
from rules_engine.rulesets.heresy3.combat.vocabulary import NEVER, Rules

_FACINGS = ("Front", "Side", "Rear")


def misfires(firers: Side, weapon: Weapon, number: int) -> Plan:
    """Overload's hits, with the weapon's own profile. `firers` holds only those who fired it."""
    squad, arm = read_squad(firers, "shooting").as_target(), read_arm(weapon)
    stats = squad.groups[0].stats
    weakest = min(_FACINGS, key=lambda facing: stats.get(facing, 99))
    return _hits(squad, arm, f"{arm.name}: Misfires", Dice.fixed(number), weakest)


def explosion(unit: Side, wounds: int, facing: str = "Side") -> Plan:
    """For a unit within 6" of an exploding model with this many base Wounds or Hull Points."""
    blast = read_arm(Weapon("Explosion", {"A": "1", "S": "8"}))
    return automatic_hits(unit, blast, Dice.fixed(wounds), facing)


def warp_rupture(unit: Side, willpower: int) -> Plan:
    """Perils on a double 1 or 6: wounds that only invulnerable saves stop. Other doubles Stun."""
    return plain_wounds(unit, "Perils of the Warp", max(13 - willpower, 0))


def plain_wounds(unit: Side, name: str, number: int, *, saves: bool = True) -> Plan:
    """Wounds of 1 Damage that only invulnerable saves stop, or nothing at all."""
    body = Body(read_squad(unit).as_target(), Setting())
    body.guards = [guard._replace(no_pain=7) for guard in body.guards]
    wound = Wound(Blow(TARGET, Dice.fixed(1), ap=2, bypass=not saves))
    return Plan(Fray(body), (Volley((Pool(name, number, Dice.fixed(1), (wound,)),)),))


def automatic_hits(
    unit: Side, arm: Arm, number: Dice, facing: str = "Side", strength: int = 0, cover: int = 0
) -> Plan:
    """Hits that need no Hit Test. `strength` is the bearer's, for a melee weapon."""
    squad = read_squad(unit, "melee" if arm.melee else "shooting").as_target()
    return _hits(squad, arm, arm.name, number, facing, strength, cover)


def _hits(
    squad: Squad, arm: Arm, name: str, number: Dice, facing: str, strength: int = 0, cover: int = 0
) -> Plan:
    draft, body = Draft(Situation()), Body(squad, Setting("melee" * arm.melee, cover or NEVER))
    if not draft.can_resist(squad, facing):
        return draft.plan(Fray(body))
    mark = planning.mark_of(squad, TARGET, squad.counts, facing, checks=False)
    rules = Rules(rule for rule in arm.rules if rule[0] != "Overload")
    strike = Strike(mark, arm.strength.of(strength), arm.ap, arm.damage, rules)
    stages = [*planning.stages_of([(Attack(name, number, strike), 1)]), *morale.explosions(body)]
    return draft.plan(Fray(body), stages)

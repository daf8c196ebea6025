"""Plans for what an attack sets off: misfires, an explosion, Perils of the Warp."""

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
from rules_engine.rulesets.heresy3.combat.vocabulary import Rules

_FACINGS = ("Front", "Side", "Rear")


def misfires(firers: Side, weapon: Weapon, number: int) -> Plan:
    """Overload's hits, with the weapon's own profile. `firers` holds only those who fired it."""
    squad, arm = read_squad(firers, "shooting").as_target(), read_arm(weapon)
    stats = squad.groups[0].stats
    weakest = min(_FACINGS, key=lambda facing: stats.get(facing, 99))
    return _hits(squad, arm, f"{arm.name}: Misfires", number, weakest)


def explosion(unit: Side, wounds: int, facing: str = "Side") -> Plan:
    """For a unit within 6" of an exploding model with this many base Wounds or Hull Points."""
    blast = read_arm(Weapon("Explosion", {"A": "1", "S": "8"}))
    return _hits(read_squad(unit, "shooting").as_target(), blast, blast.name, wounds, facing)


def warp_rupture(unit: Side, willpower: int) -> Plan:
    """Perils on a double 1 or 6: wounds that only invulnerable saves stop. Other doubles Stun."""
    body = Body(read_squad(unit).as_target(), Setting())
    body.guards = [guard._replace(no_pain=7) for guard in body.guards]
    wound = Wound(Blow(TARGET, Dice.fixed(1), ap=2))
    pool = Pool("Perils of the Warp", max(13 - willpower, 0), Dice.fixed(1), (wound,))
    return Plan(Fray(body), (Volley((pool,)),))


def _hits(squad: Squad, arm: Arm, name: str, number: int, facing: str) -> Plan:
    draft, body = Draft(Situation()), Body(squad, Setting(""))
    if not draft.can_resist(squad, facing):
        return draft.plan(Fray(body))
    mark = planning.mark_of(squad, TARGET, squad.counts, facing, checks=False)
    rules = Rules(rule for rule in arm.rules if rule[0] != "Overload")
    attack = Attack(
        name, Dice.fixed(1), Strike(mark, arm.strength.of(0), arm.ap, arm.damage, rules)
    )
    stages = [*planning.stages_of([(attack, number)]), *morale.explosions(body)]
    return draft.plan(Fray(body), stages)

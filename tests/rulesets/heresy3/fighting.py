"""Sides written in a line, and their odds."""

from rules_engine.combat.printed import split_rules
from rules_engine.combat.sides import Ability, Models, Side, Situation, Weapon
from rules_engine.combat.solver import solve
from rules_engine.rulesets.heresy3.combat import COMBAT

FIELDS = {"phase", "distance", "cover", "attacker_moved", "charged", "weapons", "answers"}


def parts(line):
    """`A=2 S=4; Shred (6+)` as stats and rules."""
    stats, _, rules = line.partition(";")
    return dict(pair.split("=") for pair in stats.split()), tuple(map(Ability, split_rules(rules)))


def weapon(line, name="Weapon", **more):
    return Weapon(name, *parts(line), **more)


def models(count, line, *weapons, name="Model", **more):
    stats, rules = parts(line)
    return Models(name, count, stats, weapons, rules, **more)


def side(*groups, **more):
    return Side("Unit", groups, **more)


def plan(attacker, target, **stated):
    options = {key: str(value) for key, value in stated.items() if key not in FIELDS}
    fields = {key: value for key, value in stated.items() if key in FIELDS}
    attacker, target = (x if isinstance(x, Side) else side(x) for x in (attacker, target))
    return COMBAT.plan(attacker, target, Situation(options=options, **fields))


def odds(attacker, target, **stated):
    return solve(plan(attacker, target, **stated))


def plan_of_case(case):
    """`by` and `at` are a count and a line; `with` is a weapon's line."""
    stated = case.get("when", {})
    melee = stated.get("phase", "shooting") != "shooting"
    (count, line), (targets, defence) = (case[key].split(" ", 1) for key in ("by", "at"))
    attacker = models(int(count), line, weapon(case["with"], melee=melee))
    return plan(attacker, models(int(targets), defence, name="Foe"), **stated)

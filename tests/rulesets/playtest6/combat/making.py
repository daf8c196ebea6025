"""Small units and attacks. Unless a test says otherwise every stat is 4, and nobody has a save."""

from rules_engine.combat.printed import split_rules
from rules_engine.combat.sides import Ability, Models, Side, Situation, Weapon
from rules_engine.combat.solver import solve
from rules_engine.rulesets.playtest6.combat import COMBAT

PLAIN = {"WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 1, "Ld": 7}
FIELDS = ("distance", "cover", "attacker_moved", "target_moved", "charged", "weapons", "answers")


def weapon(line):
    """`24 4 5 Assault 1` is a profile; anything else is a name to look up."""
    name, _, line = line.rpartition(": ")
    if not (line[0].isdigit() or line.startswith(("- ", "Template "))):
        return Weapon(line, {})
    stats = dict(zip(("range", "S", "AP", "type"), line.split(maxsplit=3), strict=True))
    return Weapon(name or line, stats)


def models(count=1, *weapons, rules="", name="Trooper", hurt=(), base=PLAIN, **stats):
    stats = {key: str(value) for key, value in (base | stats).items() if value is not None}
    abilities = tuple(map(Ability, split_rules(rules)))
    return Models(name, count, stats, tuple(map(weapon, weapons)), abilities, hurt=hurt)


def vehicle(kind="Vehicle", *weapons, count=1, **more):
    base = {"BS": 4, "Front": 10, "Side": 10, "Rear": 10, "type": kind}
    return models(count, *weapons, name="Vehicle", base=base, **more)


def side(*groups, conditions=(), effects=()):
    return Side("Unit", groups, conditions=frozenset(conditions), effects=tuple(effects))


def plan(attacker, target=None, phase="shooting", **settings):
    if isinstance(attacker, str):
        attacker = models(1, attacker)
    sides = [s if isinstance(s, Side) else side(s) for s in (attacker, target or models(20))]
    given = {key: settings.pop(key) for key in FIELDS if key in settings}
    options = {key: "on" if value is True else str(value) for key, value in settings.items()}
    return COMBAT.plan(*sides, Situation(phase, options=options, **given))


def odds(*args, **settings):
    return solve(plan(*args, **settings))


def lost(*args, **settings):
    return odds(*args, **settings).mean_lost


def struck(*args, **settings):
    return lost(*args, phase="melee", **settings)


def chance(mark, *args, **settings):
    return odds(*args, **settings).marks.get(mark, 0)


def shots(*args, **settings):
    return sum(funnel.attacks for funnel in odds(*args, **settings).funnels)


def noted(result, step, note=None):
    """The mean number of passes, or of one noted result, at a step."""
    steps = [s for funnel in result.funnels for s in funnel.steps.values() if s.step == step]
    return sum(s.passed if note is None else s.notes.get(note, 0) for s in steps)

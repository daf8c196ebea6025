"""The solver beside icepool in the same run, the heat map, and how much real data is understood.

python -m benchmarks.odds [speed] [heat] [data]
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import icepool

from benchmarks import armies
from benchmarks.evaluation import milliseconds
from listbuilder.odds.armies import Army
from listbuilder.odds.measures import CELL_TRIALS, CELL_WORK, share_destroyed
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import Entry, Info, InfoGroup, Profile
from rules_engine.combat.rules import CombatRules
from rules_engine.combat.sides import Side, Situation
from rules_engine.combat.solver import solve
from rules_engine.errors import RollcallError
from rules_engine.formats.attack import read_attack
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.units import Gear, ModelGroup, Unit
from rules_engine.rulesets import check, ruleset_for

ATTACK = """
ruleset: eleventh
attackers: [{{count: {attacks}, BS: 3+, weapon: {{A: 1, S: 4, AP: 0, D: D3}}}}]
target: [{{count: {models}, T: 4, W: 3, Sv: 4+, rules: [Feel No Pain 5+]}}]
"""
UNITS = 15
SKILLS = {"BS": "3", "WS": "3", "S": "4", "A": "1"}
FACTIONS = {
    "wh40k-5e": ("Space Marines", "Imperial Guard"),
    "wh40k-9e": ("Astra Militarum", "Necrons"),
    "wh40k-11e": ("Necrons", "Orks"),
    "heresy-3e": ("Solar Auxilia", "Mechanicum"),
}


def by_icepool(attacks: int, models: int) -> float:
    """The state is the wounds that the unit has lost; damage does not pass to the next model."""
    d6 = icepool.d6
    unsaved = (d6 >= 3) & (d6 >= 4) & (d6 < 4)
    damage = unsaved.if_else(icepool.d3 @ (d6 < 5), 0).simplify()

    def suffer(lost: int, harm: int) -> int:
        return min(lost + min(harm, 3 - lost % 3), 3 * models)

    return float((icepool.map(suffer, 0, damage, repeat=attacks) // 3).mean())


def speed() -> None:
    for attacks, models, runs in ((40, 10, 15), (400, 100, 3)):
        attack = read_attack("", ATTACK.format(attacks=attacks, models=models).encode())

        def ours(attack=attack) -> float:
            return solve(attack.plan()).mean_slain

        theirs = partial(by_icepool, attacks, models)
        print(f"{attacks} attacks into {models} models: {ours():.6f}, icepool {theirs():.6f}")
        quick, slow = milliseconds(ours, 31), milliseconds(theirs, runs)
        print(f"  plan and solve {quick:.2f} ms, icepool {slow:.1f} ms: {slow / quick:.0f} times")


def army_of(data: GameData, faction: str) -> list[Side]:
    """Units spread evenly through a faction's list, as they come by default."""
    army = armies.Army(data, faction, 2000)
    roster, force = army.roster, army.report.evaluation.node(army.main)
    ruleset, entries = ruleset_for(data), force.option.faction.roots.entries
    shown = [(entry, force.stand_in(entry)) for entry in entries]
    keys = [
        entry.key
        for entry, node in shown
        if not (node.hidden or ruleset.is_setting(node) or ruleset.optional_content(node))
    ]
    for key in keys[:: max(1, len(keys) // (UNITS + 3))]:
        roster, _ = edits.select(roster, data, army.main, key)
    built = Army(check(roster, data))
    return [built.side(each.members) for each in built.fielded[:UNITS]]


def heat_map(combat: CombatRules, ours: list[Side], theirs: list[Side], phase: str) -> int:
    """Both directions. Gives the number of cells that were sampled."""
    sampled = 0
    for attackers, targets in ((ours, theirs), (theirs, ours)):
        for attacker in attackers:
            for target in targets:
                plan = combat.plan(attacker, target, Situation(phase))
                odds = solve(plan, work=CELL_WORK, trials=CELL_TRIALS)
                share_destroyed(odds, target)
                sampled += bool(odds.trials)
    return sampled


def heat() -> None:
    for name, factions in FACTIONS.items():
        data = armies.system(name)
        combat = ruleset_for(data).combat
        ours, theirs = (army_of(data, faction) for faction in factions)
        print(f"{name}: {' and '.join(factions)}, {len(ours)} by {len(theirs)}, both directions")
        for phase in ("shooting", "melee"):
            start = time.process_time()
            sampled = heat_map(combat, ours, theirs, phase)
            first = 1000 * (time.process_time() - start)
            again = milliseconds(partial(heat_map, combat, ours, theirs, phase), 1)
            print(f"  {phase:<9}{first:5.0f} ms at first, {again:5.0f} ms again; {sampled} sampled")


def profiles_in(items: Iterable[Entry | Info]) -> Iterator[Profile]:
    for item in items:
        if isinstance(item, Profile):
            yield item
        elif isinstance(item, Entry):
            yield from profiles_in((*item.info, *item.children))
        elif isinstance(item, InfoGroup):
            yield from profiles_in(item.info)


def weapon_rules(combat: CombatRules, bearer: Unit, profile: Profile) -> tuple[int, int]:
    """How many rules a weapon's profile prints, and how many of those are not applied."""
    gear = (Gear(profile.name, weapons=(profile,)),)
    side = combat.side(replace(bearer, models=(ModelGroup("Bearer", 1, gear=gear),)))
    (armed,) = side.models
    typical = combat.typical_targets[0].models[0]
    plain = replace(typical, count=1, rules=(), stats={**SKILLS, **typical.stats})
    attacker = Side("Bearer", (replace(plain, weapons=armed.weapons),))
    target = Side("Target", (plain,))
    plans = (combat.plan(attacker, target, Situation(phase)) for phase in ("shooting", "melee"))
    missed = len({name for plan in plans for name in plan.not_applied})
    listed = sum(len(w.rules) + w.stats.get("type", "").count(",") for w in armed.weapons)
    listed += len(profile.get("Abilities") or "") > 1
    return max(listed, missed), missed


def understood() -> None:
    print("zip         profiles  read or special  read alone  weapon rules  applied")
    for path in sorted(armies.SYSTEMS.glob("*.zip")):
        data = armies.system(path.stem)
        combat, counts = ruleset_for(data).combat, Counter()
        bearer = Unit("", "Bearer", evaluate(edits.new_roster(data, ""), data).root)
        for file in map(data.file, data.headers):
            for profile in profiles_in((*file.roots, *file.shared, *file.shared_info)):
                reading = combat.reading(profile)
                counts[reading] += 1
                if reading in ("read", "special") and profile.get("AP") is not None:
                    try:
                        listed, missed = weapon_rules(combat, bearer, profile)
                    except RollcallError:
                        listed = missed = 1
                    counts.update(rules=listed, missed=missed)
        total = counts["read"] + counts["special"] + counts["unread"]
        print(
            f"{path.stem:<12}{total:8,}{1 - counts['unread'] / total:17.1%}"
            f"{counts['read'] / total:12.1%}{counts['rules']:14,}"
            f"{1 - counts['missed'] / counts['rules']:9.1%}"
        )


if __name__ == "__main__":
    parts = {"speed": speed, "heat": heat, "data": understood}
    for part in sys.argv[1:] or parts:
        parts[part]()

"""Every root entry of some game data, as it comes and with random options, and what must hold.

`python -m tests.roster.units.sweep DATA.zip...` tries them all; the suite runs a sample.
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

from rules_engine.formats.game_data import read_game_data
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.offers import offers
from rules_engine.roster.units import units_of
from rules_engine.roster.units.kinds import kind_of


def empty_roster(data, catalogue_id):
    kind = data.faction(catalogue_id).forces[0]
    roster = edits.new_roster(data, "Test", 2000)
    roster, force_id = edits.add_force(roster, data, kind.entry_id, catalogue_id)
    return replace(roster, forces=(replace(roster.forces[0], selections=()),)), force_id


def root_entries(data):
    return [(h.id, option) for h in data.factions for option in data.faction(h.id).roots.entries]


def equipped(data, catalogue_id, option, seed, clicks):
    """The top-level node of one entry after some random, allowed clicks."""
    chance = random.Random(seed)
    roster, force_id = empty_roster(data, catalogue_id)
    roster, top_id = edits.select(roster, data, force_id, option.key)
    for _ in range(clicks):
        nodes = evaluate(roster, data).node(top_id).walk()
        holders = [node for node in nodes if node.option.contents.entries]
        if not holders:
            break
        node = chance.choice([holders[0], chance.choice(holders)])
        choices = [offer for offer in _entries(offers(node)) if not offer.blocked]
        if choices:
            offer = chance.choice(choices)
            roster = edits.set_amount(roster, data, node.id, offer.key, offer.amount + 1)
    return evaluate(roster, data).node(top_id)


def _entries(found):
    for offer in found:
        yield from _entries(offer.children) if offer.option.is_group else [offer]


def faults(top):
    """Breaches of the invariants, in words."""
    units = units_of(top)
    if not units:
        return []
    found = [f"{u.name} has no models" for u in units if min(g.count for g in u.models) < 1]
    if abs(sum(unit.points for unit in units) - top.points) > 0.01:
        found.append(f"{top.name}: the points do not add up")
    if len({unit.id for unit in units}) < len(units):
        found.append(f"{top.name}: two units share an id")
    carried = {
        mode.name for u in units for g in u.models for item in g.gear for mode in item.weapons
    }
    chosen = {p.name for node in top.walk() for p in node.profiles if kind_of(p) == "weapon"}
    return found + [f"{top.name}: nobody carries {name}" for name in sorted(chosen - carried)]


def main(paths):
    failed = False
    for path in map(Path, paths):
        (data,) = read_game_data([(path.name, path.read_bytes())])
        entries = root_entries(data)
        found = [
            fault
            for seed, (catalogue_id, option) in enumerate(entries)
            for clicks in (0, 8)
            for fault in faults(equipped(data, catalogue_id, option, seed, clicks))
        ]
        print(f"{path}: {len(entries)} entries, {len(found)} faults", *found, sep="\n  ")
        failed = failed or bool(found)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

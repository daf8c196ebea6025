"""Turns what a player says a unit is into the smallest correction that makes it so."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from rules_engine.catalogue.game_data import GameData
from rules_engine.errors import RefusedEdit
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import corrections, parts, splitting
from rules_engine.roster.units.assembly import units_in
from rules_engine.roster.units.corrections import Carriers, Correction
from rules_engine.roster.units.model import Unit


@dataclass(frozen=True)
class Makeup:
    """What a player can correct. Models are keyed by kind, and items by name in lower case."""

    counts: Mapping[str, int]
    types: Mapping[str, str]
    carried: Mapping[str, Mapping[str, int]]
    """For each item, how many each kind of model has in all. Empty for the whole unit's."""
    unique: bool

    @classmethod
    def of(cls, unit: Unit) -> Makeup:
        counts: Counter[str] = Counter()
        carried: dict[str, Counter[str]] = {}
        for group in unit.models:
            counts[group.kind] += group.count
            for item in group.gear:
                holders = carried.setdefault(item.name.casefold(), Counter())
                holders[group.kind] += item.count * group.count
        for item in unit.gear:
            carried.setdefault(item.name.casefold(), Counter())
        types = {group.kind: group.unit_type for group in unit.models}
        return cls(counts, types, carried, unit.unique)


@dataclass(frozen=True)
class Split:
    """A selection that could be a unit of its own."""

    node: Node
    depth: int
    apart: bool
    inferred: bool


def uncorrected(unit: Unit, correction: Correction = corrections.NONE) -> Unit:
    """The unit as it would be with no correction of its own, or with another one."""
    top = parts.read(unit.node.top)
    for part in top.walk():
        if part.node is unit.node:
            part.correction = replace(correction, apart=part.correction.apart)
    return next(other for other in units_in(top) if other.id == unit.id)


def amend(roster: Roster, data: GameData, unit: Unit, wanted: Makeup) -> Roster:
    """Gear that `wanted` leaves as it stands now goes on following the models and the data."""
    if not any(wanted.counts.values()):
        raise RefusedEdit(f"{unit.title} needs at least one model.")
    before, now, plain = corrections.of(unit.node), Makeup.of(unit), Makeup.of(uncorrected(unit))
    changes = {kind: wanted.counts.get(kind, n) - n for kind, n in plain.counts.items()}
    correction = Correction(
        extra_models={kind: change for kind, change in changes.items() if change},
        model_types={k: t for k, t in wanted.types.items() if t and t != plain.types.get(k)},
        unique=None if wanted.unique == plain.unique else wanted.unique,
        apart=before.apart,
    )
    inferred = Makeup.of(uncorrected(unit, correction)).carried
    carriers = dict(before.carriers)
    for item, given in wanted.carried.items():
        held = {kind: n for kind, n in given.items() if n}
        if held == now.carried.get(item, {}):
            continue
        held = {kind: n for kind, n in held.items() if wanted.counts.get(kind)}
        carriers.pop(item, None)
        if held != inferred.get(item, {}):
            total = sum(inferred.get(item, {}).values())
            carriers[item] = _carriers(held, wanted.counts, total)
    return corrections.save(roster, data, unit.node.id, replace(correction, carriers=carriers))


def splits(top: Node) -> list[Split]:
    """In roster order, each followed by those inside it."""
    return list(_splits(parts.read(top), 0))


def _splits(holder: parts.Part, depth: int) -> Iterator[Split]:
    apart, inferred = splitting.apart(holder), splitting.inferred(holder)
    divisible = len(holder.bearers) > 1 or bool(holder.stats)
    for child in holder.bearers:
        offered = divisible or child in apart
        if offered:
            yield Split(child.node, depth, child in apart, child in inferred)
        yield from _splits(child, depth + offered)


def set_apart(roster: Roster, data: GameData, top: Node, node_ids: Collection[str]) -> Roster:
    """Make these selections units of their own, and the others part of what holds them."""
    for split in splits(top):
        wanted = split.node.id in node_ids
        if wanted != split.apart:
            apart = None if wanted == split.inferred else wanted
            correction = replace(corrections.of(split.node), apart=apart)
            roster = corrections.save(roster, data, split.node.id, correction)
    return roster


def is_corrected(top: Node) -> bool:
    return any(corrections.KEY in node.source.extras for node in top.walk())


def reset(roster: Roster, data: GameData, top: Node) -> Roster:
    """Forget every correction in a selection."""
    for node in top.walk():
        if corrections.KEY in node.source.extras:
            roster = corrections.save(roster, data, node.id, corrections.NONE)
    return roster


def _carriers(held: Mapping[str, int], counts: Mapping[str, int], inferred: int) -> Carriers:
    each = {k: n // counts[k] for k, n in held.items() if counts[k] > 1 and n % counts[k] == 0}
    some = {kind: n for kind, n in held.items() if kind not in each}
    return Carriers(each, some, inferred)

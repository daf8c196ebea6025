"""The army at a glance: its forces, their slots, and what fills them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules_engine.roster.arithmetic import figure
from rules_engine.roster.nodes import Node
from rules_engine.roster.slots import UNSLOTTED, Slot
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Fact, Report


@dataclass(frozen=True)
class Entry:
    """A top-level selection, or one of several units inside it."""

    title: str
    detail: str
    points: float
    card: int = 0
    """The number of its card, if it has one."""
    costs: str = ""
    inner: bool = False
    counted: bool = True
    """False where the line of its platoon or formation already holds its points."""
    notes: str = ""


@dataclass(frozen=True)
class SlotLines:
    name: str
    filled: str
    notes: str
    entries: list[Entry]


@dataclass(frozen=True)
class ForceLines:
    title: str
    faction: str
    points: float
    notes: str
    slots: list[SlotLines]
    open_slots: list[str]


def forces(report: Report, numbers: Mapping[int, int]) -> list[ForceLines]:
    """`numbers` gives the card of each unit, by its `id()`."""
    return [_force(report, force, numbers) for force in report.evaluation.forces]


def units_by_slot(report: Report) -> list[Unit]:
    """Every unit, in the order of the summary, which is the order of the cards."""
    slots = [slot for force in report.evaluation.forces for slot in _slots(report, force)]
    tops = dict.fromkeys(top for slot in slots for top in slot.selections)
    return [unit for top in tops for unit in report.units_in(top)]


def totals(report: Report) -> list[Fact]:
    """The size of the army, the ruleset's facts, and any other cost that they leave out."""
    models = sum(unit.model_count for unit in report.units)
    told = {fact.label.casefold() for fact in report.facts}
    costs = _other_costs(report, report.evaluation.root)
    counted = [Fact("Units", str(len(report.units))), Fact("Models", str(models))]
    counted += [Fact(name, value) for name, value in costs]
    return [*(fact for fact in counted if fact.label.casefold() not in told), *report.facts]


def factions(report: Report) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_faction, report.evaluation.forces))))


def _faction(force: Node) -> str:
    name: str = getattr(force.source, "catalogue_name", "")
    return name


def _force(report: Report, force: Node, numbers: Mapping[int, int]) -> ForceLines:
    slots = _slots(report, force)
    written = {key: rest for key, *rest in getattr(force.source, "slot_notes", ())}
    lines = []
    for slot in slots:
        entries = [e for top in slot.selections for e in _entries(report, top, numbers)]
        name, notes = written.get(slot.id, ("", ""))
        if entries:
            lines.append(SlotLines(name or slot.name, _filled(slot), notes, entries))
    empty = [f"{slot.name} {_filled(slot)}" for slot in slots if _is_open(slot)]
    return ForceLines(force.title, _faction(force), force.points, force.source.notes, lines, empty)


def _slots(report: Report, force: Node) -> list[Slot]:
    slots = report.slots(force)
    listed = {top for slot in slots for top in slot.selections}
    rest = tuple(top for top in force.children if top not in listed)
    return [*slots, Slot("", UNSLOTTED, rest, len(rest))] if rest else slots


def _is_open(slot: Slot) -> bool:
    return not slot.selections and bool(slot.minimum or slot.maximum)


def _filled(slot: Slot) -> str:
    count = figure(slot.count)
    if slot.maximum is None:
        return f"{count} of {slot.minimum}+" if slot.minimum else ""
    if slot.minimum in (0, slot.maximum):
        return f"{count} of {slot.maximum}"
    return f"{count} of {slot.minimum}–{slot.maximum}"


def _entries(report: Report, top: Node, numbers: Mapping[int, int]) -> Iterator[Entry]:
    units = report.units_in(top)
    costs = " · ".join(f"{value} {name}" for name, value in _other_costs(report, top))
    led = bool(units) and units[0].node is top
    if not led:
        title = top.title if top.number == 1 else f"{top.number}× {top.title}"
        chosen = "" if units else _choices(top)
        yield Entry(title, chosen, top.points, costs=costs, notes=top.source.notes)
    for place, unit in enumerate(units):
        first = led and not place
        yield Entry(
            unit.title,
            _models(unit),
            unit.points,
            numbers[id(unit)],
            costs if first else "",
            inner=not first,
            counted=led,
        )


def _choices(top: Node) -> str:
    return ", ".join(
        node.title if node.number == 1 else f"{node.number}× {node.title}"
        for node in top.walk()[1:]
    )


def _models(unit: Unit) -> str:
    if unit.model_count == 1:
        return unit.name if unit.title != unit.name else ""
    counts: Counter[str] = Counter()
    for group in unit.models:
        counts[group.name] += group.count
    return ", ".join(f"{count}×\u00a0{name}" for name, count in counts.items())


def _other_costs(report: Report, node: Node) -> list[tuple[str, str]]:
    kinds = report.evaluation.cost_types
    return [
        (kinds[key].name.strip(), figure(value))
        for key, value in node.total_costs.items()
        if value and key != node.tree.points_id and key in kinds and not kinds[key].hidden
    ]

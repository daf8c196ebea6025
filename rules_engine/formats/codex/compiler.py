"""Compiles a validated codex to a game system and a catalogue."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from rules_engine.catalogue.model import DataFile, Entry, Header
from rules_engine.formats.codex.faults import Faults, choose_from, quoted
from rules_engine.formats.codex.library import Library
from rules_engine.formats.codex.names import fold, make_id
from rules_engine.formats.codex.options import check_armouries
from rules_engine.formats.codex.schema import Codex
from rules_engine.formats.codex.systems import SYSTEMS, TRANSPORT
from rules_engine.formats.codex.units import compile_unit


def compile_codex(
    codex: Codex, faults: Faults, broken_units: Collection[str] = (), *, empty_slots: bool = False
) -> tuple[DataFile, DataFile]:
    """`broken_units` are already reported and left out; other units may still name them.

    `empty_slots` allows a chart a slot that no unit has, as a draft needs.
    """
    system = SYSTEMS.get(fold(codex.ruleset))
    if system is None:
        advice = choose_from(codex.ruleset, SYSTEMS)
        faults.add(("ruleset",), f"{quoted(codex.ruleset)} is not a ruleset.{advice}")
        faults.raise_any()
    assert system is not None
    library = Library(codex, system, faults)
    library.unit_ids |= {fold(name): name for name in broken_units}
    for name, unit in codex.units.items():
        unit_id = library.claim(library.id, "unit", name, unit.id, ("units", name))
        library.unit_ids[fold(name)] = unit_id
        if unit.transports:
            library.passengers.add(unit_id)
    check_armouries(library)
    units = [compile_unit(library, name, unit) for name, unit in codex.units.items()]
    roots = tuple(_roots(library))
    forces = tuple(_charts(library, check_slots=not broken_units and not empty_slots))
    rules = library.rule_links(library.id, codex.army_rules, ("army_rules",))
    faults.raise_any()
    return system.data_file(), DataFile(
        Header(library.id, codex.codex, system.id, revision="1"),
        categories=tuple(library.categories.values()),
        forces=forces,
        roots=roots,
        shared=(*units, *(gear.entry for gear in library.gear.values())),
        rules=rules,
        shared_info=tuple(library.info.values()),
        ruleset=system.key,
    )


def _roots(library: Library) -> Iterator[Entry]:
    """A link to each unit in its slot. A transport with no slot comes only with its unit."""
    codex = library.codex
    own_slots = [slot for chart in codex.charts.values() for slot in chart.slots]
    slots = {fold(slot): slot for slot in (*library.system.slots, *own_slots)}
    for name, unit in codex.units.items():
        if slot := slots.get(fold(unit.slot)):
            unit_id = library.unit_ids[fold(name)]
            link_id = make_id(unit_id, "root")
            primary = library.category(link_id, slot, primary=True)
            yield Entry(link_id, name, target_id=unit_id, categories=(primary,))
        elif fold(unit.slot) != fold(TRANSPORT):
            advice = choose_from(unit.slot, dict.fromkeys([*slots.values(), TRANSPORT]))
            cause = f"{quoted(unit.slot)} is not a slot.{advice}"
            library.faults.add(("units", name, "slot"), cause)


def _charts(library: Library, check_slots: bool) -> Iterator[Entry]:
    codex = library.codex
    used = [*library.system.slots, *(unit.slot for unit in codex.units.values())]
    known = {fold(slot): slot for slot in used}
    for name, chart in codex.charts.items():
        chart_id = library.claim(library.id, "chart", name, chart.id, ("charts", name))
        for slot in chart.slots:
            if check_slots and fold(slot) not in known:
                cause = f"No unit has the slot {quoted(slot)}.{choose_from(slot, known.values())}"
                library.faults.add(("charts", name, "slots", slot), cause)
        slots = {library.category(chart_id, slot).name: n for slot, n in chart.slots.items()}
        yield library.system.chart(chart_id, name, slots)

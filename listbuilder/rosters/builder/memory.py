"""What one click leaves for the next: the last report, and the units that were read from it.

Both are only short cuts. Each is used again only for the very same roster or selection.
"""

import threading
from collections import OrderedDict
from dataclasses import replace
from typing import Any
from uuid import UUID
from weakref import WeakKeyDictionary

from listbuilder.codices import library
from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from rules_engine.catalogue.faction import Faction
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import Unit
from rules_engine.rulesets import Report

MOST_REPORTS = 48
MOST_IN_REPORTS = 8000
"""Selections, in all the reports together."""
MOST_SELECTIONS = 400

_reports: OrderedDict[UUID, tuple[object, Report, int]] = OrderedDict()
_lock = threading.Lock()
_units: WeakKeyDictionary[Faction, dict[object, list[tuple[str, Unit]]]] = WeakKeyDictionary()


def borrow_report(record: Roster) -> Report:
    """A report fills caches as it is read, so nobody else has it until `keep_report`."""
    with _lock:
        document, report, _ = _reports.pop(record.pk, (None, None, 0))
    data = library.game_data(record.revision_id)
    if report and report.evaluation.data is data and document == record.document:
        return report
    if report:
        discard(report)
    return services.report_for(record)


def keep_report(record: Roster, report: Report) -> None:
    """Hand it over. It may be discarded at any moment, so the caller must not read it again."""
    with _lock:
        if before := _reports.pop(record.pk, None):
            discard(before[1])
        _reports[record.pk] = record.document, report, len(report.evaluation.root.tree.nodes)
        while len(_reports) > 1 and _is_crowded():
            discard(_reports.popitem(last=False)[1][1])


def _is_crowded() -> bool:
    held = sum(size for _, _, size in _reports.values())
    return len(_reports) > MOST_REPORTS or held > MOST_IN_REPORTS


def discard(report: Report) -> None:
    """A kept report has grown old, and would lie about until a full collection."""
    report.evaluation.root.tree.dismantle()


def settings_key(report: Report) -> object:
    """Equal for two rosters whose settings are the same."""
    return tuple((node.option.key, node.number) for top in report.settings for node in top.walk())


def units_in(report: Report, top: Node, settings: object) -> list[Unit]:
    """Enough for a unit's row. Its card is read afresh, as another unit may change a profile."""
    if "units" in top.cache:
        return report.units_in(top)
    known = _units.setdefault(top.option.faction, {})
    nodes = {node.id: node for node in top.walk()}
    key = (settings, top.force.option.key, top.points, *map(_state, nodes.values()))
    found = known.get(key)
    if found is None:
        if len(known) >= MOST_SELECTIONS:
            known.clear()
        no_node: Any = None  # A node would keep its whole roster in memory.
        found = known[key] = [(u.node.id, replace(u, node=no_node)) for u in report.units_in(top)]
    return [replace(unit, node=nodes[node_id]) for node_id, unit in found]


def _state(node: Node) -> object:
    source, parent_id = node.source, node.parent.id if node.parent else ""
    told = source.name, source.custom_name, source.notes, source.extras and repr(source.extras)
    return node.id, parent_id, node.option.key, node.number, node.categories, *map(str, told)

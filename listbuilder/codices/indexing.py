"""Works out the rows that list a faction's entries, charts and slots."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from listbuilder.codices import samples
from listbuilder.codices.models import CodexEntry, Faction, ForceChart, Revision, RevisionFile, Slot
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.options import Option
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import check


@dataclass
class FactionIndex:
    """Unsaved rows, worked out before the database is locked for writing."""

    faction: Faction
    entries: list[CodexEntry] = field(default_factory=list)
    charts: list[ForceChart] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)

    def save(self, revision: str) -> None:
        self.faction.revision_id = revision
        self.faction.save()
        CodexEntry.objects.bulk_create(self.entries)
        ForceChart.objects.bulk_create(self.charts)
        Slot.objects.bulk_create(self.slots)


def index_faction(data: GameData, catalogue_id: str) -> FactionIndex:
    faction = data.faction(catalogue_id)
    index = FactionIndex(Faction(catalogue_id=catalogue_id, name=faction.name))
    forces = list(samples.new_forces(data, catalogue_id))
    index.entries = [_entry(index.faction, forces, option) for option in faction.roots.entries]
    for force in forces:
        _add_chart(index, force, within="")
        for kind in force.option.children:
            listed = any(chart.name == kind.name for chart in index.charts)
            if not listed and not force.stand_in(kind).hidden:
                _add_chart(index, samples.inner_force(force, kind), within=force.name)
    return index


def copy_index(base: Revision, revision: Revision) -> None:
    """Give a revision another's files and index."""

    def copies(rows: Iterable[Any], **changes: object) -> list[Any]:
        made = [copy(row) for row in rows]
        for row in made:
            for name, value in {"pk": None, **changes}.items():
                setattr(row, name, value)
        return made

    RevisionFile.objects.bulk_create(copies(base.files.all(), revision=revision))
    for faction in base.factions.prefetch_related("entries", "charts__slots"):
        new = Faction(catalogue_id=faction.catalogue_id, name=faction.name)
        index = FactionIndex(new, copies(faction.entries.all(), faction=new))
        for chart in faction.charts.all():
            index.charts += copies([chart], faction=new)
            index.slots += copies(chart.slots.all(), chart=index.charts[-1])
        index.save(revision.digest)


def _entry(faction: Faction, forces: list[Node], option: Option) -> CodexEntry:
    entry = CodexEntry(faction=faction, key=option.key, name=option.name, is_hidden=True)
    if offer := samples.offer_in(forces, option):
        entry.name, entry.role = offer.name, offer.carrier.role
        entry.keywords = ", ".join(offer.carrier.category_names)
        entry.is_hidden = offer.carrier.hidden
    return entry


def _add_chart(index: FactionIndex, force: Node, within: str) -> None:
    chart = ForceChart(faction=index.faction, key=force.option.key, name=force.name, within=within)
    index.charts.append(chart)
    report = check(force.tree.freeze(), force.tree.data)
    index.slots += [
        Slot(
            chart=chart,
            category_id=slot.id,
            name=slot.name,
            minimum=slot.minimum,
            maximum=slot.maximum,
        )
        for slot in report.slots(report.evaluation.node(force.id))
        if slot.maximum != 0
    ]

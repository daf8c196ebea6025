"""Works out the rows that list a faction's entries, charts and slots."""

from dataclasses import dataclass, field

from listbuilder.codices.models import CodexEntry, Faction, ForceChart, Slot
from rules_engine.catalogue.game_data import GameData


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
    for option in faction.roots.entries:
        role = faction.categories.get(option.primary or "")
        index.entries.append(
            CodexEntry(
                faction=index.faction,
                key=option.key,
                name=option.name,
                role=role.name if role else "",
                is_hidden=option.hidden,
            )
        )
    return index

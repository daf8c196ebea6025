"""House rules: price changes, bans and caps laid over game data, whose files stay as they are."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from rules_engine.catalogue.faction import Faction
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.logic import Constraint, Modifier, Query
from rules_engine.catalogue.model import DataFile, Entry, Rule
from rules_engine.errors import UnreadableInput

FORMAT = 1
_OLD_POINTS_ID = "points"
_IN_ARMY = Query(scope="roster", child_selections=True, child_forces=True)


@dataclass(frozen=True, slots=True)
class Ruling:
    """What changes for one entry, by whichever link it is offered."""

    entry_id: str
    name: str
    catalogue_id: str = ""
    """A faction that offers it, so that it can be found again."""
    points: float = 0
    """Added to the price of each one."""
    most: int | None = None
    """How many an army may hold; 0 is a ban."""

    def __str__(self) -> str:
        changes = [f"{self.points:+g} pts each"] if self.points else []
        if self.most is not None:
            changes.append(f"at most {self.most} in an army" if self.most else "banned")
        return ", ".join(changes)


@dataclass(frozen=True, slots=True)
class Overlay:
    name: str
    rulings: tuple[Ruling, ...] = ()

    def to_document(self) -> dict[str, Any]:
        return {"format": FORMAT, "name": self.name, "rulings": [*map(asdict, self.rulings)]}

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Overlay:
        if document.get("format") != FORMAT:
            raise UnreadableInput("These house rules were saved by a newer Rollcall.")
        return cls(document["name"], tuple(Ruling(**each) for each in document["rulings"]))

    def amend(self, file: DataFile, system: Callable[[], DataFile]) -> DataFile:
        """One file of a game under these rules. `system` gives the game system of a catalogue."""
        points = (file if file.header.is_system else system()).points_type
        entries = _Amender(self, points.id if points else "").entries
        notice = (self._notice(),) if file.header.is_system else ()
        return replace(
            file,
            roots=entries(file.roots),
            shared=entries(file.shared),
            rules=(*file.rules, *notice),
        )

    def over(self, data: GameData) -> GameData:
        """The same game under these rules."""
        return GameData(
            data.headers.values(), lambda key: self.amend(data.file(key), lambda: data.system)
        )

    def _notice(self) -> Rule:
        """An army rule, so that a roster says what it was priced under."""
        lines = (f"{ruling.name}: {ruling}." for ruling in self.rulings)
        return Rule("house-rules", f"House rules: {self.name}", "\n".join(lines))


class _Amender:
    def __init__(self, overlay: Overlay, points_id: str) -> None:
        self.rulings = {ruling.entry_id: ruling for ruling in overlay.rulings}
        self.points_id = points_id

    def entries(self, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
        return tuple([self._entry(entry) for entry in entries])

    def _entry(self, entry: Entry) -> Entry:
        if (children := self.entries(entry.children)) != entry.children:
            entry = replace(entry, children=children)
        ruling = self.rulings.get(entry.target_id or entry.id)
        if ruling is None:
            return entry
        if ruling.points:
            entry = self._repriced(entry, ruling.points)
        if ruling.most is not None and not entry.target_id:
            entry = replace(entry, constraints=(*entry.constraints, _cap(entry.id, ruling.most)))
        return entry

    def _repriced(self, entry: Entry, change: float) -> Entry:
        """Every price that could win moves alike: the entry's, a link's, and any that is set."""
        costs = dict(entry.costs)
        listed = costs.get(self.points_id, costs.get(_OLD_POINTS_ID))
        if listed is not None or not entry.target_id:
            costs[self.points_id] = (listed or 0) + change
        modifiers = tuple(self._moved(modifier, change) for modifier in entry.modifiers)
        return replace(entry, costs=tuple(costs.items()), modifiers=modifiers)

    def _moved(self, modifier: Modifier, change: float) -> Modifier:
        if (modifier.type, modifier.field) != ("set", self.points_id) or modifier.affects:
            return modifier
        try:
            return replace(modifier, value=str(float(modifier.value) + change))
        except ValueError:
            return modifier


def _cap(entry_id: str, most: int) -> Constraint:
    said = "House rules allow an army at most {value} of {of}." if most else "House rules ban {of}."
    return Constraint(f"house-rules-{entry_id}", "max", most, _IN_ARMY, said)


@dataclass(frozen=True, slots=True)
class Subject:
    """Something that a ruling can be about, where a faction first offers it."""

    entry_id: str
    name: str
    within: tuple[str, ...]
    """The names of the entries around it, outermost first; none for a unit."""
    points: float
    """Its own listed price, without what it holds."""
    is_shared: bool
    """Whether it is reached by a link, as other places may reach it too."""


def subjects(faction: Faction) -> Iterator[Subject]:
    """Each entry of a faction once: its units, then what they hold, level by level."""
    points = faction.files[-1].points_type
    points_id, seen = points.id if points else "", set()
    pending = [(option.layers[-1], tuple[str, ...]()) for option in faction.roots.entries]
    for offered, within in pending:
        entry = faction.entry(offered.target_id) if offered.target_id else offered
        if entry is None:
            continue
        inside = within if entry.kind == "group" else (*within, entry.name)
        if offered is not entry:
            pending += [(child, inside) for child in offered.children if offered not in seen]
        if entry not in seen:
            pending += [(child, inside) for child in entry.children]
            if entry.kind == "entry" and not entry.target_id:
                costs = dict((*entry.costs, *offered.costs))
                listed = costs.get(points_id, costs.get(_OLD_POINTS_ID, 0))
                yield Subject(entry.id, entry.name, within, listed, offered is not entry)
        seen |= {offered, entry}

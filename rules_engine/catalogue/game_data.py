"""A game system and its catalogues, compiled only as far as rosters ask for them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from rules_engine import limits
from rules_engine.catalogue.faction import Faction
from rules_engine.catalogue.model import CostType, DataFile, Header
from rules_engine.errors import LimitExceeded, MissingData, UnreadableInput


class GameData:
    """One revision of one game."""

    def __init__(self, headers: Iterable[Header], load: Callable[[str], DataFile]) -> None:
        """`headers` holds exactly one game system. `load` compiles the file with a given id."""
        self.headers = {header.id: header for header in headers}
        self.header = next(header for header in self.headers.values() if header.is_system)
        self.id = self.header.id
        self.name = self.header.title
        self._load = load
        self._files: dict[str, DataFile] = {}
        self._factions: dict[str, Faction] = {}

    @classmethod
    def of(cls, *files: DataFile) -> GameData:
        """Game data from files that are already compiled."""
        by_id = {file.header.id: file for file in files}
        return cls((file.header for file in files), by_id.__getitem__)

    def __repr__(self) -> str:
        return f"<GameData {self.name!r}>"

    @property
    def system(self) -> DataFile:
        return self.file(self.id)

    @property
    def factions(self) -> list[Header]:
        """The catalogues that an army can be built from, by name."""
        playable = (h for h in self.headers.values() if not h.is_system and not h.library)
        return sorted(playable, key=lambda header: header.name.casefold())

    @property
    def loaded(self) -> frozenset[str]:
        """The ids of the files compiled so far."""
        return frozenset(self._files)

    @property
    def points_type(self) -> CostType | None:
        return self.system.points_type

    def file(self, file_id: str) -> DataFile:
        if file_id not in self._files:
            if file_id not in self.headers:
                raise MissingData(f"{self.name} has no catalogue with the id {file_id}.")
            self._files[file_id] = self._load(file_id)
        return self._files[file_id]

    def faction(self, catalogue_id: str) -> Faction:
        if catalogue_id not in self._factions:
            self._factions[catalogue_id] = self._compile(catalogue_id)
        return self._factions[catalogue_id]

    def check(self) -> list[str]:
        """Compile everything, raise on what cannot be used, and return notes on the rest."""
        notes = []
        for header in self.headers.values():
            self._compile(header.id)
            file = self.file(header.id)
            notes += [f"{header.name}: {name} is not understood." for name in file.unknown]
            notes += [
                f"{header.name} links to {link.name or link.target_id}, which is not included."
                for link in file.links
                if link.target_id not in self.headers
            ]
        return notes

    def _compile(self, catalogue_id: str) -> Faction:
        files = self._linked(catalogue_id, [], {}, roots_only=False)
        offering = self._linked(catalogue_id, [], {}, roots_only=True)
        files.setdefault(self.id, self.system)
        offering.setdefault(self.id, self.system)
        faction = Faction(list(files.values()), list(offering.values()))
        faction.check_links()
        return faction

    def _linked(
        self, file_id: str, trail: list[str], found: dict[str, DataFile], *, roots_only: bool
    ) -> dict[str, DataFile]:
        if file_id in trail:
            loop = [*trail[trail.index(file_id) :], file_id]
            names = " → ".join(self.headers[step].name for step in loop)
            raise UnreadableInput(f"The catalogues have a link loop: {names}.")
        if len(trail) > limits.NESTING:
            raise LimitExceeded(f"Catalogue links go past the limit of {limits.NESTING} deep.")
        if file_id not in found:
            found[file_id] = self.file(file_id)
            for link in found[file_id].links:
                wanted = link.import_roots or not roots_only
                if wanted and link.target_id in self.headers and link.target_id != self.id:
                    self._linked(link.target_id, [*trail, file_id], found, roots_only=roots_only)
        return found

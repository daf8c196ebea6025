"""Where a visitor can pick units from: their rosters, example armies, codices, typical targets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property, lru_cache

from listbuilder.codices import library, samples
from listbuilder.codices.models import Faction
from listbuilder.odds.armies import Army
from listbuilder.rosters import services, starting
from listbuilder.rosters.models import Roster
from rules_engine.combat.rules import CombatRules
from rules_engine.combat.sides import Side
from rules_engine.roster.relink import relink
from rules_engine.rulesets import RULESETS, check, ruleset_for

Choices = list[tuple[str, str]]


class Source(ABC):
    group: str

    def __init__(self, key: str, label: str) -> None:
        self.key, self.label = key, label

    @abstractmethod
    def units(self) -> list[tuple[str, Choices]]:
        """The id and label of each unit, under headings."""

    @abstractmethod
    def side(self, unit_id: str, joined_by: str = "") -> Side | None:
        """None if it has no such unit, or that has no models."""

    def companions(self, unit_id: str) -> Choices:
        return []

    def options(self) -> Mapping[str, str]:
        """Options of the situation that follow from it."""
        return {}

    def first(self, unlike: str = "") -> str:
        """The unit to start on: a squad, for the better chart, whose name is not `unlike`."""
        ids = [key for _, choices in self.units() for key, _ in choices]
        sides = ((key, self.side(key)) for key in ids[:12])
        squads = (key for key, side in sides if side and side.count > 2 and side.name != unlike)
        return next(squads, ids[0] if ids else "")


class ArmySource(Source):
    @cached_property
    def army(self) -> Army:
        return self._army()

    @abstractmethod
    def _army(self) -> Army: ...

    def units(self) -> list[tuple[str, Choices]]:
        found: dict[str, Choices] = {}
        for each in self.army.units.values():
            heading = (each.members[0].role or "Units") if each.is_fielded else "On their own"
            found.setdefault(heading, []).append((each.id, each.label))
        return list(found.items())

    def side(self, unit_id: str, joined_by: str = "") -> Side | None:
        known = unit_id in self.army.units
        return self.army.side(self.army.members(unit_id, joined_by)) if known else None

    def companions(self, unit_id: str) -> Choices:
        return self.army.companions(unit_id) if unit_id in self.army.units else []

    def options(self) -> Mapping[str, str]:
        report = self.army.report
        return combat_of(report.ruleset.key).options_of(report.roster)


class RosterSource(ArmySource):
    group = "My rosters"

    def __init__(self, record: Roster) -> None:
        super().__init__(f"roster:{record.pk}", record.name)
        self.record = record

    def _army(self) -> Army:
        return Army(services.report_for(self.record))


class ExampleSource(ArmySource):
    group = "Example armies"

    def __init__(self, example: starting.Example, digest: str) -> None:
        label = f"{example.faction} {example.limit:g} (example)"
        super().__init__(f"example:{example.key}", label)
        self.example, self.digest = example, digest

    def _army(self) -> Army:
        return _example_army(self.example.key, self.digest)


class CodexSource(Source):
    def __init__(self, faction: Faction) -> None:
        super().__init__(f"codex:{faction.pk}", faction.name)
        self.group = f"Codices: {faction.revision.system.name}"
        self.faction = faction

    def units(self) -> list[tuple[str, Choices]]:
        settings = _settings(self.faction.revision_id, self.faction.catalogue_id)
        found: dict[str, Choices] = {}
        for entry in self.faction.entries.order_by("is_hidden", "name"):
            heading = "Not usually on offer" if entry.is_hidden else entry.role or "Units"
            if entry.key not in settings:
                found.setdefault(heading, []).append((entry.key, entry.name))
        return list(found.items())

    def side(self, unit_id: str, joined_by: str = "") -> Side | None:
        return _codex_side(self.faction.revision_id, self.faction.catalogue_id, unit_id)


class TypicalSource(Source):
    group = "Others"

    def __init__(self, combat: CombatRules) -> None:
        super().__init__("typical", "Typical targets")
        self.sides = {str(place): side for place, side in enumerate(combat.typical_targets)}

    def units(self) -> list[tuple[str, Choices]]:
        return [(self.label, [(key, side.name) for key, side in self.sides.items()])]

    def side(self, unit_id: str, joined_by: str = "") -> Side | None:
        return self.sides.get(unit_id)


def playable() -> Choices:
    """The key and name of each ruleset that has attacks."""
    return [(key, ruleset.name) for key, ruleset in RULESETS.items() if ruleset.combat]


def combat_of(ruleset: str) -> CombatRules:
    combat = RULESETS[ruleset].combat
    assert combat is not None
    return combat


def usual_ruleset(user: object) -> str:
    """That of the visitor's latest roster that has one, or else the first."""
    keys = [key for key, _ in playable()]
    digests = Roster.objects.owned_by(user).values_list("revision", flat=True)
    return next((key for key in map(ruleset_of, digests) if key in keys), keys[0])


def sources_for(user: object, ruleset: str) -> dict[str, Source]:
    """By key, the visitor's own first. Nobody else's roster is ever among them."""
    records = Roster.objects.owned_by(user).defer("document")
    factions = [f for f in Faction.objects.current(user) if ruleset_of(f.revision_id) == ruleset]
    digests = {faction.catalogue_id: faction.revision_id for faction in reversed(factions)}
    found: list[Source] = [RosterSource(r) for r in records if ruleset_of(r.revision_id) == ruleset]
    found += [
        ExampleSource(example, digest)
        for example in starting.examples().values()
        if (digest := digests.get(example.roster.forces[0].catalogue_id))
    ]
    found += [*map(CodexSource, factions), TypicalSource(combat_of(ruleset))]
    return {source.key: source for source in found}


def opponents(sources: Mapping[str, Source], mine: str = "") -> tuple[str, str]:
    """Two armies to start with: `mine` or the first, and the likeliest other. Empty for none."""
    armies = [source for source in sources.values() if isinstance(source, ArmySource)]
    armies.sort(key=lambda army: -army.example.limit if isinstance(army, ExampleSource) else -1e9)
    keys = [army.key for army in armies if not _is_empty(army)]
    first = mine or next(iter(keys), "")
    return first, next((key for key in keys if key != first), first)


def grouped(sources: Mapping[str, Source]) -> list[tuple[str, Choices]]:
    found: dict[str, Choices] = {}
    for source in sources.values():
        found.setdefault(source.group, []).append((source.key, source.label))
    return list(found.items())


def _is_empty(source: Source) -> bool:
    return isinstance(source, RosterSource) and not source.record.points


@lru_cache(maxsize=1024)
def ruleset_of(digest: str) -> str:
    return ruleset_for(library.game_data(digest)).key


@lru_cache(maxsize=16)
def _example_army(key: str, digest: str) -> Army:
    data = library.game_data(digest)
    return Army(check(relink(starting.examples()[key].roster, data), data))


@lru_cache(maxsize=256)
def _settings(digest: str, catalogue_id: str) -> frozenset[str]:
    """The keys of a faction's entries that are not units."""
    data = library.game_data(digest)
    ruleset, force = ruleset_for(data), next(samples.new_forces(data, catalogue_id), None)
    entries = data.faction(catalogue_id).roots.entries
    return frozenset(e.key for e in entries if not force or ruleset.is_setting(force.stand_in(e)))


@lru_cache(maxsize=256)
def _codex_side(digest: str, catalogue_id: str, key: str) -> Side | None:
    data = library.game_data(digest)
    ruleset, option = ruleset_for(data), data.faction(catalogue_id).roots.get(key)
    top = option and not option.is_group and samples.new_selection(data, catalogue_id, option)
    units = [unit for unit in ruleset.units(top) if unit.models] if top else []
    return combat_of(ruleset.key).side(units[0]) if units else None

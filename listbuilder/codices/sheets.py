"""An entry laid out for its page: its price, wargear, options, profiles and rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from listbuilder.codices import library, samples
from listbuilder.codices.models import CodexEntry
from rules_engine.catalogue.model import Profile, Rule
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer, offers

OPTION_DEPTH = 4


@dataclass(frozen=True)
class ProfileTable:
    kind: str
    columns: tuple[str, ...]
    profiles: list[Profile]


@dataclass(frozen=True)
class OptionLine:
    offer: Offer
    inside: list["OptionLine"]


@dataclass(frozen=True)
class Sheet:
    costs: list[tuple[str, float]]
    options: list[OptionLine]
    tables: list[ProfileTable]
    rules: list[Rule]


@lru_cache(maxsize=256)
def prices(digest: str, catalogue_id: str) -> dict[str, float]:
    """The points of each of a faction's entries as it comes, by key."""
    data = library.game_data(digest)
    forces = list(samples.new_forces(data, catalogue_id))
    found = (samples.offer_in(forces, o) for o in data.faction(catalogue_id).roots.entries)
    return {offer.key: offer.points for offer in found if offer}


def sheet(entry: CodexEntry) -> Sheet | None:
    """None where the faction has no kind of force to hold the entry."""
    data, catalogue_id = library.game_data(entry.faction.revision_id), entry.faction.catalogue_id
    faction = data.faction(catalogue_id)
    option = faction.roots.get(entry.key)
    unit = samples.new_selection(data, catalogue_id, option) if option else None
    if unit is None:
        return None
    lines = _lines(offers(unit), OPTION_DEPTH)
    nodes = [*unit.walk(), *_carriers(lines)]
    kinds = faction.cost_types
    return Sheet(
        costs=[
            (kinds[k].name, cost) for k, cost in unit.total_costs.items() if cost and k in kinds
        ],
        options=lines,
        tables=_tables([profile for node in nodes for profile in node.profiles]),
        rules=list({rule.name: rule for node in unit.walk() for rule in node.rules}.values()),
    )


def _lines(found: list[Offer], depth: int) -> list[OptionLine]:
    """The options, with those of each thing that the entry comes with."""
    if not depth:
        return []
    return [
        OptionLine(offer, _lines(_inside(offer), depth - (not offer.option.is_group)))
        for offer in found
    ]


def _inside(offer: Offer) -> list[Offer]:
    if offer.option.is_group:
        return offer.children
    return offers(offer.selections[0]) if offer.selections else []


def _carriers(lines: list[OptionLine]) -> Iterator[Node]:
    for line in lines:
        offer = line.offer
        taken = offer.selections or offer.option.is_group
        yield from [offer.carrier] if taken else offer.preview.walk()
        yield from _carriers(line.inside)


def _tables(profiles: list[Profile]) -> list[ProfileTable]:
    tables: dict[tuple[str, tuple[str, ...]], ProfileTable] = {}
    for profile in {(p.name, p.characteristics): p for p in profiles}.values():
        key = (profile.type_name, tuple(column.name for column in profile.characteristics))
        tables.setdefault(key, ProfileTable(*key, [])).profiles.append(profile)
    return sorted(tables.values(), key=lambda table: len(table.columns) <= 1)

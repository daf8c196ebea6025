"""What a new roster starts from: an empty force of a faction, or one of the example armies."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import rules_engine
from listbuilder.accounts.models import User
from listbuilder.codices import library
from listbuilder.codices.models import Faction
from listbuilder.rosters import services
from listbuilder.rosters.builder import wording
from listbuilder.rosters.models import Roster
from rules_engine.catalogue.game_data import GameData
from rules_engine.errors import MissingData
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.roster import edits
from rules_engine.roster import model as engine
from rules_engine.roster.offers import force_offers
from rules_engine.roster.relink import relink
from rules_engine.rulesets import RULESETS, check, ruleset_for


@dataclass(frozen=True)
class Example:
    key: str
    name: str
    faction: str
    limit: float
    ruleset: str
    roster: engine.Roster

    @property
    def game(self) -> str:
        return RULESETS[self.ruleset].name


def kinds_of_force(data: GameData, catalogue_id: str) -> list[tuple[str, str]]:
    """The entry id and name of each force that a roster can begin with, the usual ones first."""
    report = check(edits.new_roster(data, ""), data)
    offered = force_offers(report.evaluation.root, catalogue_id)
    offered.sort(key=lambda offer: bool(report.ruleset.optional_content(offer.carrier)))
    kinds = [offer.option for offer in offered] or data.faction(catalogue_id).forces
    return [(kind.entry_id, wording.plain(kind.name)) for kind in kinds]


def empty_roster(
    data: GameData, catalogue_id: str, force_id: str, name: str, points: float | None
) -> engine.Roster:
    roster = edits.new_roster(data, name)
    if data.points_type:
        roster = edits.set_limit(roster, data.points_type.id, points)
    roster, _ = edits.add_force(roster, data, force_id, catalogue_id)
    return ruleset_for(data).start(roster, data)


def start(owner: User, faction: Faction, force_id: str, name: str, points: int | None) -> Roster:
    data = library.game_data(faction.revision_id)
    name = name or f"{faction.name.rpartition(' - ')[2]} {points or 'army'}"
    roster = empty_roster(data, faction.catalogue_id, force_id, name, points)
    return services.create(owner, roster, faction.revision_id)


@cache
def examples() -> dict[str, Example]:
    found = []
    for file in (Path(rules_engine.__file__).parent / "starters").glob("*/armies/*.ros"):
        roster = read_saved_roster(file.name, file.read_bytes()).roster
        faction, limit = roster.forces[0].catalogue_name, max(roster.limits.values(), default=0)
        ruleset = file.parents[1].name
        found.append(Example(file.stem, roster.name, faction, limit, ruleset, roster))
    found.sort(key=lambda example: (example.faction, example.limit))
    return {example.key: example for example in found}


def examples_by_game() -> list[Example]:
    order = list(RULESETS)
    return sorted(examples().values(), key=lambda example: order.index(example.ruleset))


def copy_example(owner: User, example: Example) -> Roster:
    catalogue_id = example.roster.forces[0].catalogue_id
    faction = Faction.objects.current().filter(catalogue_id=catalogue_id).first()
    if faction is None:
        raise MissingData(f"The {example.faction} codex is not on this server.")
    roster = relink(example.roster, library.game_data(faction.revision_id))
    return services.create(owner, roster, faction.revision_id)

"""The armies that somebody can bring to a battle: their own rosters, and the examples."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from listbuilder.codices import library
from listbuilder.codices.models import Faction
from listbuilder.maps.offers import tabletops
from listbuilder.rosters import services, starting
from listbuilder.rosters.models import Roster
from rules_engine.roster.relink import relink
from rules_engine.rulesets import RULESETS, Report, check, ruleset_for

MOST_ROSTERS = 200
OWN = "My rosters"


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    group: str
    ruleset: str
    points: float
    faction: str
    report: Callable[[], Report]


def choices(user: object) -> dict[str, Choice]:
    """Only those of a game that Rollcall can run."""
    return {each.key: each for each in (*_rosters(user), *_examples()) if each.ruleset}


def on_screen(user: object) -> dict[str, Choice]:
    games = tabletops()
    return {key: each for key, each in choices(user).items() if each.ruleset in games}


def rival_of(army: Choice, others: Iterable[Choice]) -> Choice:
    """A likely opponent: the nearest in points, by preference an example of another faction."""
    return min(
        (each for each in others if each.ruleset == army.ruleset),
        key=lambda each: (
            each.key == army.key,
            abs(each.points - army.points),
            each.faction == army.faction,
            each.group == OWN,
        ),
    )


def nearest(points: float, armies: Iterable[Choice]) -> Choice:
    """The one to offer for a game of that size: by preference a roster of the player's own."""
    return min(armies, key=lambda each: (each.group != OWN, abs(each.points - points)))


def _playable(digest: str) -> str:
    ruleset = ruleset_for(library.game_data(digest))
    return ruleset.key if ruleset.battle else ""


def of_roster(record: Roster) -> Choice:
    return Choice(
        str(record.pk),
        f"{record.name} ({record.points:g} pts{'' if record.legal else ', not legal'})",
        OWN,
        _playable(record.revision_id),
        record.points_limit or record.points,
        record.faction,
        partial(services.report_for, record),
    )


def _rosters(user: object) -> list[Choice]:
    records = Roster.objects.owned_by(user).filter(points__gt=0).defer("document")
    return [of_roster(record) for record in records[:MOST_ROSTERS]]


def _examples() -> list[Choice]:
    examples = [(e, e.roster.forces[0].catalogue_id) for e in starting.examples().values()]
    factions = Faction.objects.current().filter(catalogue_id__in=[key for _, key in examples])
    digests = dict(factions.values_list("catalogue_id", "revision_id"))
    choices = [
        Choice(
            example.key,
            f"{example.name} ({example.limit:g} pts)",
            f"Examples: {example.faction}",
            _playable(digests[catalogue]),
            example.limit,
            example.faction,
            partial(_example_report, example, digests[catalogue]),
        )
        for example, catalogue in examples
        if catalogue in digests
    ]
    return [choice for key in RULESETS for choice in choices if choice.ruleset == key]


def _example_report(example: starting.Example, digest: str) -> Report:
    data = library.game_data(digest)
    return check(relink(example.roster, data), data)

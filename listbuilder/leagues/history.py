"""A club's games across all its events, and the ratings and records that come of them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

from listbuilder.leagues import loading
from listbuilder.leagues.models import Club, Pairing, Player
from rules_engine.league import model as engine
from rules_engine.league import ratings, records


@dataclass(frozen=True, slots=True)
class Played:
    """A confirmed game. Its players' ids are the keys of their records in the club."""

    game: engine.Game
    at: datetime
    pairing_id: int
    event_id: int
    event_name: str
    entries: tuple[int, int]
    declared: tuple[str, str]


class History:
    def __init__(self, club: Club) -> None:
        self.club = club

    @cached_property
    def players(self) -> dict[str, Player]:
        return {str(player.pk): player for player in self.club.players.all()}

    @cached_property
    def games(self) -> list[Played]:
        """Oldest first, without byes."""
        rows = loading.published().filter(
            round__event__club=self.club, state=Pairing.State.CONFIRMED, b__isnull=False
        )
        about = ("played_at", "pk", "round__event", "round__event__name")
        sides = ("a", "b", "a__faction", "b__faction")
        game = ("round__number", "a__player", "b__player", *loading.GAME_COLUMNS)
        ordered = rows.order_by("played_at", "round__number", "pk")
        return [
            Played(loading.game(*row[8:]), row[0], row[1], row[2], row[3], row[4:6], row[6:8])
            for row in ordered.values_list(*about, *sides, *game)
        ]

    @cached_property
    def ratings(self) -> list[ratings.Rating]:
        return _rate(tuple(each.game for each in self.games))

    def head_to_head(self, player: Player) -> list[tuple[Player, records.Record]]:
        found = records.head_to_head((each.game for each in self.games), str(player.pk))
        return [(self.players[other], record) for other, record in found.items()]

    def factions(self) -> dict[str, records.Record]:
        """A game counts for the list last shown by its round, or else the declared faction."""
        shown = defaultdict(list)
        lists = loading.shown_lists().filter(round__event__club=self.club)
        for entry, number, faction in lists.values_list("entry", "round__number", "faction"):
            shown[entry].append((number, faction))

        def side(each: Played, n: int) -> engine.Player:
            fielded = [name for since, name in shown[each.entries[n]] if since <= each.game.round]
            faction = fielded[-1] if fielded else each.declared[n]
            return engine.Player(each.game.players[n], "", faction=faction)

        return records.faction_records(
            engine.League((side(each, 0), side(each, 1)), (each.game,)) for each in self.games
        )


@lru_cache(maxsize=8)
def _rate(games: tuple[engine.Game, ...]) -> list[ratings.Rating]:
    """Keyed by the games themselves, so it cannot be stale."""
    return ratings.rate(games)

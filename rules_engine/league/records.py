"""Win rates of factions, and records between players, from games that were really played."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import sqrt

from rules_engine.league.model import Game, League, Outcome
from rules_engine.league.names import clean, name_key

_Z = 1.959964
"""Standard deviations either side that hold 95% of a normal distribution."""


@dataclass(frozen=True)
class Record:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def win_rate(self) -> float:
        """From 0 to 1, a draw counting half."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate: wide when the games are few."""
        if not self.games:
            return 0, 1
        n, rate = self.games, self.win_rate
        centre = rate + _Z**2 / (2 * n)
        spread = _Z * sqrt(rate * (1 - rate) / n + _Z**2 / (4 * n**2))
        scale = 1 + _Z**2 / n
        return max((centre - spread) / scale, 0), min((centre + spread) / scale, 1)


Tally = Counter[Outcome | None]


def faction_records(leagues: Iterable[League]) -> dict[str, Record]:
    """By faction, most played first. Mirror matches are left out: they always come to a half."""
    tallies: dict[str, Tally] = defaultdict(Counter)
    spellings: dict[str, str] = {}
    for league in leagues:
        factions = {}
        for player in league.players:
            name = clean(player.faction)
            factions[player.id] = spellings.setdefault(name_key(name), name)
        for game in league.games:
            if game.played and len({factions[one] for one in game.players}) == 2:
                for one in game.players:
                    tallies[factions[one]][game.outcome(one)] += 1
    tallies.pop("", None)
    return _records(tallies)


def combined(parts: Iterable[Mapping[str, Record]]) -> dict[str, Record]:
    """The `faction_records` of several events as one, under each faction's first spelling."""
    tallies: dict[str, Tally] = defaultdict(Counter)
    spellings: dict[str, str] = {}
    for part in parts:
        for name, record in part.items():
            tally = tallies[spellings.setdefault(name_key(name), name)]
            tally[Outcome.WIN] += record.wins
            tally[Outcome.DRAW] += record.draws
            tally[Outcome.LOSS] += record.losses
    return _records(tallies)


def head_to_head(games: Iterable[Game], player: str) -> dict[str, Record]:
    """One player's record against each opponent's id, most played first."""
    tallies: dict[str, Tally] = defaultdict(Counter)
    for game in games:
        if game.played and player in game.players and (opponent := game.opponent(player)):
            tallies[opponent][game.outcome(player)] += 1
    return _records(tallies)


def _records(tallies: Mapping[str, Tally]) -> dict[str, Record]:
    return {
        key: Record(tally[Outcome.WIN], tally[Outcome.DRAW], tally[Outcome.LOSS])
        for key, tally in sorted(tallies.items(), key=lambda item: (-item[1].total(), item[0]))
    }

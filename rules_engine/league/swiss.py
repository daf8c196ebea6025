"""Swiss pairing: one maximum-weight matching over the whole field. See docs/pairing.md."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import gcd
from random import Random

from rules_engine.league import swaps
from rules_engine.league.history import History
from rules_engine.league.matching import Pair, cheapest_pairs
from rules_engine.league.model import CannotPair, Game, League, Pairing
from rules_engine.league.names import name_key
from rules_engine.league.scoring import Scoring
from rules_engine.league.standings import Standing, standings
from rules_engine.league.tables import seat

_LUCK = 2**14
_SCORE_STEPS = 2**17
"""Both are as fine as the weights have room for in a field of the largest size."""

_SLACK = 6
"""Neighbours offered beyond those that the best pairing may need, for luck to choose from."""


@dataclass(frozen=True)
class Options:
    separate_teams: bool = False
    """In round one."""
    separate_factions: bool = False
    """In round one."""
    vary_tables: bool = False


def pair(
    league: League, scoring: Scoring | None = None, options: Options | None = None, *, seed: int = 0
) -> Pairing:
    """The next round. The same league and seed always give the same one."""
    options, number = options or Options(), league.next_round
    table = [row for row in standings(league, scoring) if row.player.plays_in(number)]
    if len(table) < 2:
        raise CannotPair(f"Round {number} needs at least two players.")
    luck, history = Random(f"{seed} {number}"), History(league.games)
    if number == 1:
        table = sorted(luck.sample(table, len(table)), key=lambda row: -row.points)
    field = _Field(table, history, options if number == 1 else Options(), luck)
    matched = field.best()
    places = sorted(sorted(field.places[node] for node in nodes) for nodes in matched)
    ids = [row.player.id for row in table]
    pairs = [(ids[a], ids[b]) for a, b in places if b < len(ids)]
    byes = [Game(number, ids[a]) for a, b in places if b == len(ids)]
    games = (*seat(number, pairs, history if options.vary_tables else None), *byes)
    warnings = swaps.warnings(league, games)
    if warnings:
        warnings.insert(0, "Every possible round repeats a game or a bye. This one repeats fewest.")
    why = "there were too few others to keep everybody apart"
    warnings += [f"{clash}: {why}." for clash in clashes(league, games, options)]
    return Pairing(number, games, tuple(warnings))


def clashes(league: League, games: Sequence[Game], options: Options) -> Iterator[str]:
    """The games between players whom the options would keep apart, each as a clause."""
    players = {player.id: player for player in league.players}
    for game in games:
        if game.round == 1 and game.b is not None:
            one, other = players[game.a], players[game.b]
            teams = [_label(each.team, options.separate_teams) for each in (one, other)]
            factions = [_label(each.faction, options.separate_factions) for each in (one, other)]
            if _same(teams, 0, 1):
                yield f"{one.name} and {other.name} are both in {one.team}"
            elif _same(factions, 0, 1):
                yield f"{one.name} and {other.name} both play {one.faction}"


class _Field:
    """The players as nodes, by falling score and then by luck. The bye is one node more."""

    def __init__(
        self, table: Sequence[Standing], history: History, options: Options, luck: Random
    ) -> None:
        self.size, self.history, self.luck = len(table), history, luck
        shuffled = luck.sample(range(self.size), self.size)
        order = sorted(shuffled, key=lambda place: -table[place].points)
        self.places = [*order, self.size]
        self.players = [table[place].player for place in order]
        self.scores = _whole_numbers([table[place].points for place in order])
        self.teams = [_label(one.team, options.separate_teams) for one in self.players]
        self.factions = [_label(one.faction, options.separate_factions) for one in self.players]

    def best(self) -> list[Pair]:
        """Offer each player only the neighbours that a best pairing can need.

        If more players stand between two opponents than the two have players to avoid, some other
        game can exchange opponents with theirs at no cost. docs/pairing.md has the argument.
        """
        met = [len(self.history.met[player.id]) for player in self.players]
        teams, factions = Counter(filter(None, self.teams)), Counter(filter(None, self.factions))
        mates = [teams[t] + factions[f] for t, f in zip(self.teams, self.factions, strict=True)]
        # In a level field, a pairing that parts all who can be parted needs no wider search.
        half = (self.size + 1) // 2
        least = [max(max(kind.values(), default=0) - half, 0) for kind in (teams, factions)]
        most = self.size if any(self.scores) else 4
        while True:
            matched = self._match([n + min(m, most) for n, m in zip(met, mates, strict=True)])
            shared = [
                sum(_same(kind, a, b) for a, b in matched if b < self.size)
                for kind in (self.teams, self.factions)
            ]
            if most >= max(mates) or shared == least:
                return matched
            most *= 3

    def _match(self, avoided: Sequence[int]) -> list[Pair]:
        """Costs, by priority: repeats, the bye's score, team, faction, gap, the bye's place, luck.

        Luck leaves one best pairing, so the result does not depend on how the solver breaks ties.
        """
        costs: dict[Pair, tuple[int, ...]] = {}
        widest, luck = max(avoided), self.luck.random
        for a, player in enumerate(self.players):
            met, reach = self.history.met[player.id], a + avoided[a] + 2 + _SLACK
            for b in range(a + 1, min(reach + widest + 1, self.size)):
                if b <= reach + avoided[b]:
                    repeats = len(met.get(self.players[b].id, ()))
                    team, faction = _same(self.teams, a, b), _same(self.factions, a, b)
                    gap = (self.scores[a] - self.scores[b]) ** 2
                    costs[a, b] = repeats, 0, team, faction, gap, 0, int(luck() * _LUCK)
        if self.size % 2:
            steps = {score: n for n, score in enumerate(sorted(set(self.scores)))}
            for a, player in enumerate(self.players):
                byes, height = len(self.history.rounds(player.id, None)), self.size - self.places[a]
                costs[a, self.size] = byes, steps[self.scores[a]], 0, 0, 0, height, 0
        return cheapest_pairs(self.size + self.size % 2, costs)


def _whole_numbers(points: Sequence[float]) -> list[int]:
    """Scores as small whole numbers from 0, with their gaps in proportion."""
    lowest = min(points)
    scores = [round((value - lowest) * 100) for value in points]
    step = max(gcd(*scores), -(-max(scores) // _SCORE_STEPS), 1)
    return [score // step for score in scores]


def _label(text: str, wanted: bool) -> str:
    return name_key(text) if wanted else ""


def _same(labels: Sequence[str], a: int, b: int) -> bool:
    return labels[a] != "" and labels[a] == labels[b]

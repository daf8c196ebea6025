"""Each player's score card: their finished games, seen from their side of the table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules_engine.league.model import Game, Outcome
from rules_engine.league.scoring import Scoring, System


class Line(NamedTuple):
    """One finished game on a card."""

    round: int
    opponent: str | None
    outcome: Outcome
    points: float
    played: bool = False
    scored: float = 0
    conceded: float = 0
    kills: float = 0
    losses: float = 0

    @property
    def share(self) -> float:
        """1 for a win, a half for a draw."""
        return 1 if self.outcome is Outcome.WIN else 0.5 if self.outcome is Outcome.DRAW else 0


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0


@dataclass
class Card:
    lines: list[Line] = field(default_factory=list)

    @cached_property
    def played(self) -> list[Line]:
        return [line for line in self.lines if line.played]

    @cached_property
    def unplayed(self) -> list[Line]:
        """Byes and forfeits."""
        return [line for line in self.lines if not line.played]

    @cached_property
    def opponents(self) -> list[str]:
        return [line.opponent for line in self.played if line.opponent is not None]

    @cached_property
    def points_per_game(self) -> float:
        return mean([line.points for line in self.played])

    @cached_property
    def win_rate(self) -> float:
        return mean([line.share for line in self.played])

    def count(self, outcome: Outcome) -> int:
        return [line.outcome for line in self.lines].count(outcome)


def score_cards(players: Iterable[str], games: Iterable[Game], scoring: Scoring) -> dict[str, Card]:
    cards = {player: Card() for player in players}
    winning: dict[int, list[float]] = defaultdict(list)
    unplayed = []
    for game in games:
        if not game.played:
            unplayed.append(game)
            continue
        for player in game.players:
            line = _played_line(game, player, scoring)
            cards[player].lines.append(line)
            if line.outcome is not Outcome.LOSS:
                winning[game.round].append(line.points)
    for game in unplayed:
        for player in game.players:
            if outcome := game.outcome(player):
                points = _unplayed_points(outcome, scoring, winning[game.round])
                cards[player].lines.append(Line(game.round, game.opponent(player), outcome, points))
    for card in cards.values():
        card.lines.sort(key=lambda line: line.round)
    return cards


def _played_line(game: Game, player: str, scoring: Scoring) -> Line:
    outcome = game.outcome(player, scoring.draw_within)
    assert outcome is not None
    scored, conceded = game.score_a or 0, game.score_b or 0
    kills, losses, opponent = game.kills_a, game.kills_b, game.b
    if player != game.a:
        scored, conceded, kills, losses, opponent = conceded, scored, losses, kills, game.a
    points = scoring.points(outcome, scored, conceded)
    return Line(game.round, opponent, outcome, points, True, scored, conceded, kills, losses)


def _unplayed_points(outcome: Outcome, scoring: Scoring, winning: Sequence[float]) -> float:
    if outcome is Outcome.LOSS:
        return min(scoring.loss, 0) if scoring.system == System.RESULTS else 0
    if scoring.bye is not None:
        return scoring.bye
    if scoring.system == System.RESULTS:
        return scoring.win
    narrowest_win = len(scoring.margins) + 1 if scoring.system == System.MARGIN else 0
    return max(int(mean(winning) + 0.5), narrowest_win)

"""The tie-breakers. Each gives a figure to every player of a group that is level; higher is better.

Those that look at opponents see only games that were played: see docs/pairing.md.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules_engine.league.cards import Card, Line, mean
from rules_engine.league.model import Outcome


@dataclass
class Field:
    """Every card of an event, and the figures that several tie-breakers share."""

    cards: Mapping[str, Card]

    @cached_property
    def schedules(self) -> dict[str, float]:
        return {
            player: mean([self.cards[other].points_per_game for other in card.opponents])
            for player, card in self.cards.items()
        }

    @cached_property
    def full_scores(self) -> dict[str, float]:
        """What each player would have, had they played every round at their own average."""
        rounds = max(len(card.lines) for card in self.cards.values())
        return {player: card.points_per_game * rounds for player, card in self.cards.items()}

    def opposition(self, player: str) -> list[tuple[Line, float]]:
        """Each game with its opponent's score. An average one stands in for a bye or forfeit."""
        card = self.cards[player]
        scores = [self.full_scores[other] for other in card.opponents]
        stand_in = mean(scores)
        real = zip(card.played, scores, strict=True)
        return [*real, *((line, stand_in) for line in card.unplayed)]


Measure = Callable[[Field, str, Sequence[str]], float | None]
"""The figure of a player among those who are level; None where it does not apply."""


@dataclass(frozen=True)
class TieBreaker:
    key: str
    name: str
    short: str
    """A column heading."""
    description: str
    edge: str
    """Completes "Level on 6 points, but Ann ..."."""
    measure: Measure


def strength_of_schedule(field: Field, player: str, level: Sequence[str]) -> float:
    return field.schedules[player]


def extended_strength_of_schedule(field: Field, player: str, level: Sequence[str]) -> float:
    return mean([field.schedules[other] for other in field.cards[player].opponents])


def buchholz(field: Field, player: str, level: Sequence[str]) -> float:
    return sum(score for _, score in field.opposition(player))


def median_buchholz(field: Field, player: str, level: Sequence[str]) -> float:
    scores = sorted(score for _, score in field.opposition(player))
    return sum(scores[1:-1] if len(scores) > 2 else scores)


def sonneborn_berger(field: Field, player: str, level: Sequence[str]) -> float:
    return sum(line.share * score for line, score in field.opposition(player))


def opponents_win_rate(field: Field, player: str, level: Sequence[str]) -> float:
    return 100 * mean([field.cards[other].win_rate for other in field.cards[player].opponents])


def head_to_head(field: Field, player: str, level: Sequence[str]) -> float | None:
    """Wins among the level players, if all have met. Two who met twice share one point."""
    if len(level) < 2 or not all(
        {one, *field.cards[one].opponents}.issuperset(level) for one in level
    ):
        return None
    played = field.cards[player].played
    return sum(mean([line.share for line in played if line.opponent == other]) for other in level)


def wins(field: Field, player: str, level: Sequence[str]) -> float:
    return field.cards[player].count(Outcome.WIN)


def _total(card: Card, values: Sequence[float]) -> float:
    """A bye or a win by forfeit adds the player's own average."""
    return sum(values) + mean(values) * sum(line.share for line in card.unplayed)


def victory_points(field: Field, player: str, level: Sequence[str]) -> float:
    card = field.cards[player]
    return _total(card, [line.scored for line in card.played])


def victory_margin(field: Field, player: str, level: Sequence[str]) -> float:
    card = field.cards[player]
    return _total(card, [line.scored - line.conceded for line in card.played])


def kill_points(field: Field, player: str, level: Sequence[str]) -> float:
    card = field.cards[player]
    return _total(card, [line.kills for line in card.played])


def kill_margin(field: Field, player: str, level: Sequence[str]) -> float:
    card = field.cards[player]
    return _total(card, [line.kills - line.losses for line in card.played])


_ALL = (
    TieBreaker(
        "strength_of_schedule",
        "Strength of schedule",
        "SoS",
        "The points that your opponents earned per game, on average.",
        "faced stronger opponents",
        strength_of_schedule,
    ),
    TieBreaker(
        "extended_strength_of_schedule",
        "Extended strength of schedule",
        "Ext. SoS",
        "Your opponents' average strength of schedule.",
        "faced opponents who had harder games",
        extended_strength_of_schedule,
    ),
    TieBreaker(
        "buchholz",
        "Buchholz",
        "Buch.",
        "Your opponents' scores, added up.",
        "faced opponents who scored more",
        buchholz,
    ),
    TieBreaker(
        "median_buchholz",
        "Median Buchholz",
        "Med. Buch.",
        "Your opponents' scores, added up without the best and the worst.",
        "faced opponents who scored more, leaving out the best and the worst",
        median_buchholz,
    ),
    TieBreaker(
        "sonneborn_berger",
        "Sonneborn-Berger",
        "S-B",
        "The scores of those you beat, and half the scores of those you drew with.",
        "took points from stronger opponents",
        sonneborn_berger,
    ),
    TieBreaker(
        "opponents_win_rate",
        "Opponents' win rate",
        "Opp. win %",
        "The percentage of their games that your opponents won, a draw counting half.",
        "faced opponents who won more often",
        opponents_win_rate,
    ),
    TieBreaker(
        "head_to_head",
        "Head to head",
        "H2H",
        "Your wins against the players you are level with, if you have all played each other.",
        "did better in the games between those who are level",
        head_to_head,
    ),
    TieBreaker("wins", "Wins", "Wins", "The games you won, with byes.", "won more games", wins),
    TieBreaker(
        "victory_points",
        "Victory points",
        "VP",
        "The victory points you scored.",
        "scored more victory points",
        victory_points,
    ),
    TieBreaker(
        "victory_margin",
        "Victory point margin",
        "VP +/-",
        "The victory points you scored, less those scored against you.",
        "has the better balance of victory points",
        victory_margin,
    ),
    TieBreaker(
        "kill_points",
        "Kill points",
        "KP",
        "The kill points you scored.",
        "scored more kill points",
        kill_points,
    ),
    TieBreaker(
        "kill_margin",
        "Kill point margin",
        "KP +/-",
        "The kill points you scored, less those scored against you.",
        "has the better balance of kill points",
        kill_margin,
    ),
)
TIE_BREAKERS = {tie_breaker.key: tie_breaker for tie_breaker in _ALL}

"""Club ratings over time, by OpenSkill's Plackett-Luce model."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from openskill.models import PlackettLuce, PlackettLuceRating

from rules_engine.league.model import Game, Outcome

START = 1500
SCALE = 40
"""Rating points to one of OpenSkill's, so that the figures read like a chess player's."""

SETTLED_AFTER = 5

_MODEL = PlackettLuce()
_MOMENT, _MEAN, _SIGMA, _WIDTH = 0, 1, 2, 3


@dataclass(frozen=True, slots=True)
class Step:
    """A player's rating after one game."""

    moment: float
    rating: int


@dataclass(frozen=True)
class Rating:
    player: str
    trail: Sequence[float]
    """The moment, mean and sigma after each game. Flat, since a club keeps years of them."""

    @property
    def rating(self) -> int:
        return _points(self.trail[_MEAN - _WIDTH])

    @property
    def deviation(self) -> int:
        """One standard deviation of the estimate."""
        return round(SCALE * self.trail[_SIGMA - _WIDTH])

    @property
    def games(self) -> int:
        return len(self.trail) // _WIDTH

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER

    @property
    def history(self) -> list[Step]:
        points = map(_points, self.trail[_MEAN::_WIDTH])
        return list(map(Step, self.trail[_MOMENT::_WIDTH], points))

    def before(self, moment: float) -> "Rating":
        """Without the games of that moment or later, which may leave none."""
        if self.trail[_MOMENT - _WIDTH] < moment:
            return self
        kept = bisect_left(self.trail[_MOMENT::_WIDTH], moment)
        return Rating(self.player, self.trail[: kept * _WIDTH])


def rate(
    games: Iterable[Game], moments: Iterable[float] | None = None, known: Iterable[Rating] = ()
) -> list[Rating]:
    """Everybody who has played, best first, from games oldest first with club-wide ids.

    `moments` date the games, and are by default 0, 1, 2. `known` are the ratings that earlier games
    led to. Byes and forfeits say nothing about skill, and are passed over.
    """
    trails = {each.player: array("d", each.trail) for each in known if each.games}
    for game, moment in zip(games, count() if moments is None else moments, strict=False):
        if not game.played:
            continue
        both = [trails.setdefault(player, array("d")) for player in game.players]
        skills = [[_skill(trail)] for trail in both]
        ranks = [float(game.outcome(player) is Outcome.LOSS) for player in game.players]
        for trail, (skill,) in zip(both, _MODEL.rate(skills, ranks=ranks), strict=True):
            trail.extend((moment, skill.mu, skill.sigma))
    ratings = [Rating(player, trail) for player, trail in trails.items()]
    return sorted(ratings, key=lambda one: (-one.rating, -one.games, one.player))


def _skill(trail: Sequence[float]) -> PlackettLuceRating:
    if not trail:
        return _MODEL.rating()
    return _MODEL.rating(trail[_MEAN - _WIDTH], trail[_SIGMA - _WIDTH])


def _points(mean: float) -> int:
    return round(START + SCALE * (mean - _MODEL.mu))

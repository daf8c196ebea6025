"""Club ratings over time, by OpenSkill's Plackett-Luce model."""

from collections.abc import Iterable
from dataclasses import dataclass

from openskill.models import PlackettLuce

from rules_engine.league.model import Game, Outcome

START = 1500
SCALE = 40
"""Rating points to one of OpenSkill's, so that the figures read like a chess player's."""

SETTLED_AFTER = 5


@dataclass(frozen=True, slots=True)
class Step:
    """A player's rating after one game."""

    game: int
    """The game's index among those given, by which a caller finds its date."""
    rating: int
    deviation: int
    """One standard deviation of the estimate."""


@dataclass(frozen=True)
class Rating:
    player: str
    history: tuple[Step, ...]

    @property
    def rating(self) -> int:
        return self.history[-1].rating

    @property
    def deviation(self) -> int:
        return self.history[-1].deviation

    @property
    def games(self) -> int:
        return len(self.history)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER


def rate(games: Iterable[Game]) -> list[Rating]:
    """Everybody who has played, best first, from games oldest first with club-wide ids.

    Byes and forfeits say nothing about skill, and are passed over.
    """
    model = PlackettLuce()
    newcomer = model.rating()
    skills = {}
    steps: dict[str, list[Step]] = {}
    for index, game in enumerate(games):
        if not game.played:
            continue
        for player in game.players:
            if player not in skills:
                skills[player], steps[player] = model.rating(), []
        ranks = [float(game.outcome(player) is Outcome.LOSS) for player in game.players]
        rated = model.rate([[skills[player]] for player in game.players], ranks=ranks)
        for player, (skill,) in zip(game.players, rated, strict=True):
            skills[player] = skill
            rating = START + SCALE * (skill.mu - newcomer.mu)
            steps[player].append(Step(index, round(rating), round(SCALE * skill.sigma)))
    ratings = [Rating(player, tuple(history)) for player, history in steps.items()]
    return sorted(ratings, key=lambda one: (-one.rating, -one.games))

"""Who has met whom, who has had a bye, and who has sat where."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rules_engine.league.model import Game


class History:
    """Every pairing counts, whether it was played, forfeited or not yet reported."""

    def __init__(self, games: Iterable[Game]) -> None:
        self.met: dict[str, dict[str | None, list[int]]] = defaultdict(dict)
        """For each player, the rounds in which they had each opponent; None stands for the bye."""
        self.tables: dict[str, Counter[int]] = defaultdict(Counter)
        for game in games:
            for player in game.players:
                self.met[player].setdefault(game.opponent(player), []).append(game.round)
                if game.table is not None:
                    self.tables[player][game.table] += 1

    def rounds(self, player: str, opponent: str | None) -> list[int]:
        return self.met[player].get(opponent, [])

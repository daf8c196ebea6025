"""What an event consists of: its players, their games, and points given or taken by hand."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from rules_engine.errors import LimitExceeded, RollcallError
from rules_engine.limits import LEAGUE_PLAYERS


class CannotPair(RollcallError):
    """There is no such round to be made: too few players, or the event is over."""


class InvalidSetting(RollcallError):
    """An organiser's setting makes no sense."""


class Forfeit(StrEnum):
    """Who failed to play."""

    NONE = ""
    A = "a"
    B = "b"
    BOTH = "both"


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    team: str = ""
    faction: str = ""
    first_round: int = 1
    """Later than 1 for a late entry."""
    last_round: int | None = None
    """Set when the player drops: the last round in which they are paired."""

    def plays_in(self, round_number: int) -> bool:
        gone = self.last_round is not None and round_number > self.last_round
        return round_number >= self.first_round and not gone


@dataclass(frozen=True, slots=True)
class Game:
    """A pairing and, once known, its result. `a` and `b` are players' ids; no `b` is a bye."""

    round: int
    a: str
    b: str | None = None
    score_a: float | None = None
    """Victory points; None until the game is reported."""
    score_b: float | None = None
    kills_a: float = 0
    kills_b: float = 0
    forfeit: Forfeit = Forfeit.NONE
    winner: str | None = None
    """Overrides the scores, as after a concession or a roll-off."""
    table: int | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)

    @property
    def played(self) -> bool:
        """Fought on a table and reported: neither a bye nor a forfeit."""
        scored = self.score_a is not None and self.score_b is not None
        return self.b is not None and not self.forfeit and (scored or self.winner is not None)

    @property
    def finished(self) -> bool:
        return self.b is None or bool(self.forfeit) or self.played

    def opponent(self, player: str) -> str | None:
        return self.b if player == self.a else self.a

    def outcome(self, player: str, draw_within: float = 0) -> Outcome | None:
        """How it ended for one of its players; None while it is unreported."""
        first = player == self.a
        if self.forfeit:
            absent = self.forfeit in (Forfeit.BOTH, Forfeit.A if first else Forfeit.B)
            return Outcome.LOSS if absent else Outcome.WIN
        if self.b is None:
            return Outcome.WIN
        if self.winner is not None:
            return Outcome.WIN if self.winner == player else Outcome.LOSS
        if self.score_a is None or self.score_b is None:
            return None
        lead = round(self.score_a - self.score_b, 6)
        if abs(lead) <= draw_within:
            return Outcome.DRAW
        return Outcome.WIN if (lead > 0) == first else Outcome.LOSS


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Points for painting or sportsmanship, or, when negative, a penalty."""

    player: str
    points: float
    reason: str = ""


@dataclass(frozen=True)
class Knockout:
    """The players of a knockout, best seed first. A top cut starts after round 1."""

    seeds: tuple[str, ...]
    first_round: int = 1


@dataclass(frozen=True)
class Ladder:
    """The rules of an open ladder."""

    reach: int = 3
    """How many places above their own a player may challenge."""


@dataclass(frozen=True)
class League:
    """An event of any format. A ladder's players start, and its games count, in the order given."""

    players: tuple[Player, ...]
    games: tuple[Game, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    knockout: Knockout | None = None
    ladder: Ladder | None = None

    def __post_init__(self) -> None:
        if len(self.players) > LEAGUE_PLAYERS:
            raise LimitExceeded(
                f"A league holds at most {LEAGUE_PLAYERS:,} players; "
                f"this one has {len(self.players):,}."
            )

    @property
    def next_round(self) -> int:
        return max((game.round for game in self.games), default=0) + 1

    @property
    def names(self) -> dict[str, str]:
        return {player.id: player.name for player in self.players}

    def active(self, round_number: int) -> list[Player]:
        return [player for player in self.players if player.plays_in(round_number)]


@dataclass(frozen=True)
class Pairing:
    """A proposed round: unreported games in table order, then any byes."""

    round: int
    games: tuple[Game, ...]
    warnings: tuple[str, ...] = ()
    """What the organiser should know before publishing it."""
    resting: tuple[str, ...] = ()
    """Players of a round robin who sit this round out, for no points."""

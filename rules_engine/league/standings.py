"""The table: every player in order, with the reason why each stands above the next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest

from rules_engine.league import knockout, ladder
from rules_engine.league.cards import Card, Line, score_cards
from rules_engine.league.model import InvalidSetting, League, Outcome, Player
from rules_engine.league.scoring import Scoring
from rules_engine.league.tie_breakers import TIE_BREAKERS, Field, TieBreaker

PLACES = 6
"""Figures that agree to this many decimals are level, whatever order they were added in."""


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    """Shared by players whom nothing separates."""
    player: Player
    points: float
    """With `adjustment` included."""
    adjustment: float
    wins: int
    """With byes and wins by forfeit."""
    draws: int
    losses: int
    byes: int
    tie_breakers: tuple[float | None, ...]
    """In the order of `Scoring.tie_breakers`; None where one does not apply."""
    lines: tuple[Line, ...]
    reason: str
    """Why this player stands above, or level with, the next. Empty for the last."""


@dataclass
class _Row:
    player: Player
    card: Card
    stage: int
    """How far the player has come in a knockout or up a ladder. It outranks points."""
    adjustment: float
    points: float
    figures: list[float | None] = field(default_factory=list)


def standings(league: League, scoring: Scoring | None = None) -> list[Standing]:
    """The table of an event of any format. Unreported games count for nothing."""
    scoring = scoring or Scoring()
    breakers = tie_breakers_of(scoring)
    rows = _rows(league, scoring)
    everyone = Field({row.player.id: row.card for row in rows})
    rows.sort(key=lambda row: (-row.stage, -row.points))
    groups = [list(level) for _, level in groupby(rows, lambda row: (row.stage, row.points))]
    for breaker in breakers:
        groups = [part for group in groups for part in _split(group, breaker, everyone)]
    ranked: list[tuple[int, _Row]] = []
    for group in groups:
        rank = len(ranked) + 1
        ranked += [(rank, row) for row in group]
    return [
        _standing(rank, row, _reason(row, below[1], breakers, league) if below else "")
        for (rank, row), below in zip_longest(ranked, ranked[1:])
    ]


def tie_breakers_of(scoring: Scoring) -> list[TieBreaker]:
    for key in scoring.tie_breakers:
        if key not in TIE_BREAKERS:
            raise InvalidSetting(f"There is no tie-breaker called “{key}”.")
    return [TIE_BREAKERS[key] for key in scoring.tie_breakers]


def figure(value: float | None, places: int = 2) -> str:
    """A number for a table: 6, 4.5, 1.33, or a dash."""
    if value is None:
        return "–"
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")


def _tidy(value: float) -> float:
    value = round(value, PLACES)
    return int(value) if value == int(value) else value


def _rows(league: League, scoring: Scoring) -> list[_Row]:
    games, stages = league.games, {}
    if league.knockout:
        stages = knockout.progress(league)
        if league.knockout.first_round > 1:
            games = tuple(game for game in games if game.round < league.knockout.first_round)
    elif league.ladder:
        stages = {player: rung for rung, player in enumerate(reversed(ladder.places(league)), 1)}
    cards = score_cards((player.id for player in league.players), games, scoring)
    extra: dict[str, float] = defaultdict(int)
    for adjustment in league.adjustments:
        extra[adjustment.player] += adjustment.points
    rows = []
    for player in league.players:
        card, given = cards[player.id], extra[player.id]
        points = sum(line.points for line in card.lines) + given
        rows.append(_Row(player, card, stages.get(player.id, 0), _tidy(given), _tidy(points)))
    return rows


def _split(group: list[_Row], breaker: TieBreaker, everyone: Field) -> Iterator[list[_Row]]:
    level = [row.player.id for row in group]
    for row in group:
        value = breaker.measure(everyone, row.player.id, level)
        row.figures.append(None if value is None else _tidy(value))
    group.sort(key=lambda row: -(row.figures[-1] or 0))
    for _, part in groupby(group, lambda row: row.figures[-1]):
        yield list(part)


def _standing(rank: int, row: _Row, reason: str) -> Standing:
    return Standing(
        rank=rank,
        player=row.player,
        points=row.points,
        adjustment=row.adjustment,
        wins=row.card.count(Outcome.WIN),
        draws=row.card.count(Outcome.DRAW),
        losses=row.card.count(Outcome.LOSS),
        byes=sum(line.opponent is None for line in row.card.unplayed),
        tie_breakers=tuple(row.figures),
        lines=tuple(row.card.lines),
        reason=reason,
    )


def _reason(above: _Row, below: _Row, breakers: Sequence[TieBreaker], league: League) -> str:
    name, other = above.player.name, below.player.name
    if above.stage != below.stage:
        if league.knockout:
            how = "went further in the knockout than" if below.stage else "made the cut, unlike"
            return f"{name} {how} {other}."
        if below.stage:
            return f"{name} holds the place above {other} until a challenge changes that."
        return f"{other} has left the ladder."
    if above.points != below.points:
        gap = _against(above.points, below.points)
        return f"{name} has more points than {other}: {gap}{_adjustments(above, below)}."
    points = f"{figure(above.points)} point{'' if above.points == 1 else 's'}"
    for breaker, high, low in zip(breakers, above.figures, below.figures, strict=True):
        if high != low:
            return (
                f"Level with {other} on {points}, but {name} {breaker.edge} "
                f"({breaker.name}: {_against(high, low)})."
            )
    return f"{name} and {other} are level on {points} and no tie-breaker parts them."


def _against(high: float | None, low: float | None) -> str:
    """Two figures, with as many decimals as it takes to tell them apart."""
    places = next((n for n in range(2, PLACES) if figure(high, n) != figure(low, n)), PLACES)
    return f"{figure(high, places)} to {figure(low, places)}"


def _adjustments(*rows: _Row) -> str:
    parts = [
        f"{row.player.name}'s {'bonus' if row.adjustment > 0 else 'penalty'} "
        f"of {figure(abs(row.adjustment))}"
        for row in rows
        if row.adjustment
    ]
    return f", counting {' and '.join(parts)}" if parts else ""

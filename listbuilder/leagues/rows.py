"""The lines of the standings and the pairings.

A whole room reads them between one result and the next, and a result changes few. So each line is
drawn from plain values alone, and its markup is remembered by them.
"""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from listbuilder.leagues.models import Pairing
from rules_engine.league.standings import Standing


class StandingRow(NamedTuple):
    """All but the rank, which one result changes for many."""

    url: str
    name: str
    faction: str
    has_dropped: bool
    points: float
    is_adjusted: bool
    record: str
    tie_breakers: tuple[float | None, ...]
    reason: str


class GameRow(NamedTuple):
    """With the names that a `Pairing` has, so that the same templates show either."""

    url: str
    table: int | None
    a: str
    b: str
    state: str
    is_confirmed: bool
    score_a: float | None
    score_b: float | None
    forfeit: str
    winner: str


def standings(table: list[Standing], players_url: str = "", own_id: str = "") -> SafeString:
    """Without `players_url` they are for paper, and have no links and no reasons."""
    lines = []
    for row in table:
        mark = ' class="is-current"' if players_url and row.player.id == own_id else ""
        cells = _cells(row, players_url)
        lines.append(f'<tr{mark}><td class="num rank">{row.rank:d}</td>{cells}</tr>')
    return SafeString("".join(lines))


def _cells(row: Standing, players_url: str) -> SafeString:
    player = row.player
    values = StandingRow(
        players_url and f"{players_url}{player.id}/",
        player.name,
        player.faction,
        player.last_round is not None,
        row.points,
        bool(row.adjustment),
        f"{row.wins}–{row.draws}–{row.losses}",
        row.tie_breakers,
        row.reason,
    )
    return _drawn("events/_standing", "row", values)


def game(one: Pairing, event_url: str) -> SafeString:
    seats = f"{event_url}games/{one.pk}/", one.table, str(one.a), str(one.b or "")
    result = one.state, one.is_confirmed, one.score_a, one.score_b, one.forfeit, one.winner
    return _drawn("rounds/_game", "game", GameRow._make((*seats, *result)))


@lru_cache(maxsize=4096)
def _drawn(template: str, name: str, values: tuple[object, ...]) -> SafeString:
    return render_to_string(f"leagues/{template}.html", {name: values})

"""Players, results and standings as CSV in which no name can become a formula."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence

from rules_engine.formats.league.cells import guard
from rules_engine.formats.league.reading import BYES, UNREPORTED
from rules_engine.league.model import League
from rules_engine.league.names import name_key
from rules_engine.league.scoring import Scoring
from rules_engine.league.standings import figure, standings, tie_breakers_of

Cell = str | float | None

_PLAYERS = "name,team,faction,first_round,last_round"
_RESULTS = (
    "round,player_a,player_b,score_a,score_b,kills_a,kills_b,"
    "faction_a,faction_b,table,forfeit,winner,status"
)
_STANDINGS = "rank,player,team,faction,points,adjustment,wins,draws,losses,byes"


def write_players(league: League) -> bytes:
    names = _distinct_names(league)
    rows = [(names[p.id], p.team, p.faction, p.first_round, p.last_round) for p in league.players]
    return _csv(_PLAYERS, rows)


def write_results(league: League) -> bytes:
    """A ladder has no rounds, so its games are numbered in the order played."""
    names = _distinct_names(league)
    factions: dict[str | None, str] = {player.id: player.faction for player in league.players}
    rows = [
        (
            *(position if league.ladder else game.round, names[game.a], names.get(game.b)),
            *(game.score_a, game.score_b),
            *((game.kills_a, game.kills_b) if game.played else (None, None)),
            *(factions[game.a], factions.get(game.b), game.table),
            names.get({"a": game.a, "b": game.b}.get(game.forfeit), game.forfeit.value),
            *(names.get(game.winner), "" if game.finished else UNREPORTED),
        )
        for position, game in enumerate(league.games, 1)
    ]
    return _csv(_RESULTS, rows)


def write_standings(league: League, scoring: Scoring | None = None) -> bytes:
    names = _distinct_names(league)
    keys = [breaker.key for breaker in tie_breakers_of(scoring or Scoring())]
    rows = [
        (
            *(row.rank, names[row.player.id], row.player.team, row.player.faction),
            *(row.points, row.adjustment, row.wins, row.draws, row.losses, row.byes),
            *row.tie_breakers,
        )
        for row in standings(league, scoring)
    ]
    return _csv(",".join([_STANDINGS, *keys]), rows)


def _distinct_names(league: League) -> dict[str | None, str]:
    """A sheet knows players by name alone, so a second Sam is "Sam (2)", and a Mr Bye "Bye (1)"."""
    names: dict[str | None, str] = {}
    seen = Counter[str]()
    for player in league.players:
        name, key = player.name, name_key(player.name)
        seen[key] += 1
        names[player.id] = name if seen[key] == 1 and key not in BYES else f"{name} ({seen[key]})"
    return names


def _csv(header: str, rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte order mark, without which Excel does not read UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([header.split(","), *(map(_cell, row) for row in rows)])
    return out.getvalue().encode("utf-8-sig")


def _cell(value: Cell) -> str:
    if value is None:
        return ""
    return guard(value) if isinstance(value, str) else figure(value, 6)

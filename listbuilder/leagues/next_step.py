"""What an organiser should do next, worked out from where the event stands."""

from collections import Counter
from dataclasses import dataclass

from listbuilder.leagues import loading
from listbuilder.leagues.models import Event, Pairing, Round
from rules_engine.league import knockout, round_robin
from rules_engine.league.model import League

CUTS = (2, 4, 8, 16, 32, 64)


@dataclass(frozen=True)
class Step:
    kind: str
    """One of players, pair, preview, results and finish."""
    number: int
    """The round in preview, or else the next to be paired."""
    players: int
    to_play: int = 0
    to_confirm: int = 0
    disputed: int = 0
    unfinished_round: int = 0
    may_pair: bool = False
    """Whether a further round can be paired, though that is not the obvious step."""
    cuts: tuple[int, ...] = ()


def next_step(event: Event, rounds: list[Round], league: League) -> Step:
    number = sum(round_.is_published for round_ in rounds) + 1
    players = len(league.active(number))
    if any(round_.is_preview for round_ in rounds):
        return Step("preview", number, players)
    if number == 1:
        return Step("pair" if players > 1 else "players", number, players)
    games = loading.published().filter(round__event=event)
    out = list(games.exclude(state=Pairing.State.CONFIRMED).values_list("state", "round__number"))
    more = _has_more(event, league)
    if out:
        count = Counter(state for state, _ in out)
        waiting = count["open"], count["reported"], count["disputed"]
        return Step("results", number, players, *waiting, out[0][1], more and not league.knockout)
    open_ended = event.format in (Event.Format.SWISS, Event.Format.LADDER) and not league.knockout
    due = more and (number <= len(rounds) or not open_ended)
    cuts = () if league.knockout or event.is_ladder else tuple(n for n in CUTS if n <= players)
    return Step("pair" if due else "finish", number, players, may_pair=more and not due, cuts=cuts)


def _has_more(event: Event, league: League) -> bool:
    if league.knockout:
        return not knockout.bracket(league).stages[-1].matches[0].decided
    if event.format == Event.Format.ROUND_ROBIN:
        return round_robin.games_left(league) > 0
    return True

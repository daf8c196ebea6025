"""A club's ratings and records, across all its events.

A rating depends on every game before it, so each process keeps what it last worked out. When an
event's stamp has changed, all is worked out again from that event's first game on.
"""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from django.db import connection
from django.db.models import Min, Q
from django.utils import timezone

from listbuilder.leagues import loading
from listbuilder.leagues.models import Club, Pairing, Player, Round
from rules_engine.league import model as engine
from rules_engine.league import ratings, records

CLUBS_KEPT = 64

Fielded = Mapping[int, list[tuple[int, str]]]
"""By entry, the round and the faction of each list that is shown."""


class Played(NamedTuple):
    """A confirmed game. Its players' ids are the keys of their records in the club."""

    at: datetime
    number: int
    pairing_id: int
    event_id: int
    event_name: str
    entries: tuple[int, int]
    declared: tuple[str, str]
    game: engine.Game


@dataclass(frozen=True)
class _Summary:
    """Of one event. Times are in seconds."""

    stamp: int | None = None
    good_until: float = inf
    """The next deadline, at which lists are shown though nothing is written."""
    first: float = inf
    last: float = -inf
    factions: Mapping[str, records.Record] = field(default_factory=dict)


class _Known(NamedTuple):
    events: Mapping[int, _Summary]
    ratings: list[ratings.Rating]


class _Shelf:
    def __init__(self) -> None:
        self.lock, self.known = threading.Lock(), _Known({}, [])


@lru_cache(CLUBS_KEPT)
def _shelf(club_id: int) -> _Shelf:
    return _Shelf()


class History:
    def __init__(self, club: Club) -> None:
        self.club = club

    @cached_property
    def _known(self) -> _Known:
        shelf = _shelf(self.club.pk)
        with shelf.lock:
            known = _up_to_date(self.club, shelf.known)
            if not connection.in_atomic_block:  # It may yet change more under the same stamp.
                shelf.known = known
        return known

    @property
    def ratings(self) -> list[ratings.Rating]:
        return self._known.ratings

    def factions(self) -> dict[str, records.Record]:
        return records.combined(each.factions for _, each in sorted(self._known.events.items()))

    def latest(self, count: int) -> list[Played]:
        """Newest first."""
        events = self._known.events
        recent = sorted(events, key=lambda pk: -events[pk].last)[:count]
        return _games(Q(round__event__in=recent), latest=count)

    def players(self, keys: Iterable[str | None]) -> dict[str, Player]:
        found = self.club.players.filter(pk__in=set(keys)).order_by()
        return {str(player.pk): player for player in found}


def games_of(player: Player) -> list[Played]:
    """Newest first."""
    entries = list(player.entries.values_list("pk", flat=True))
    return sorted(_games(Q(a__in=entries) | Q(b__in=entries)), reverse=True)


def _games(which: Q, latest: int | None = None) -> list[Played]:
    rows = loading.published().filter(which, state=Pairing.State.CONFIRMED, b__isnull=False)
    order = ("played_at", "round__number", "pk")
    about = ("round__event", "round__event__name", "a", "b", "a__faction", "b__faction")
    columns = (*order, *about, "a__player", "b__player", *loading.GAME_COLUMNS)
    rows = rows.order_by(*order).reverse()[:latest] if latest else rows.order_by()
    return [
        Played._make((*row[:5], row[5:7], row[7:9], loading.game(row[1], *row[9:])))
        for row in rows.values_list(*columns)
    ]


def _up_to_date(club: Club, known: _Known) -> _Known:
    """Stamps are read before games, so a change in between is noticed the next time."""
    stamps, now = dict(club.events.order_by().values_list("pk", "stamp")), timezone.now()
    events = {
        pk: summary
        for pk, summary in known.events.items()
        if summary.stamp == stamps.get(pk) and now.timestamp() < summary.good_until
    }
    outdated = [summary for pk, summary in known.events.items() if pk not in events]
    changed = {pk: stamp for pk, stamp in stamps.items() if pk not in events}
    if not changed and not outdated:
        return known
    games = _games(Q(round__event__in=list(changed)))
    fresh = _summaries(changed, games, now)
    since = min(summary.first for summary in (*outdated, *fresh.values()))
    if later := [pk for pk, summary in events.items() if summary.last >= since]:
        start = datetime.fromtimestamp(since, UTC)
        for each in _games(Q(round__event__in=later, played_at__gte=start)):
            games.append(each)
            if (at := each.at.timestamp()) < events[each.event_id].first:  # Confirmed just now.
                events[each.event_id] = replace(events[each.event_id], first=at)
    games.sort()
    rated = ratings.rate(
        (each.game for each in games),
        (each.at.timestamp() for each in games),
        (rating.before(since) for rating in known.ratings),
    )
    return _Known({**events, **fresh}, rated)


def _summaries(stamps: dict[int, int], games: list[Played], now: datetime) -> dict[int, _Summary]:
    coming = Round.objects.filter(event__in=list(stamps), lists_due__gt=now).order_by()
    deadlines = dict(coming.values_list("event").annotate(Min("lists_due")))
    fielded, by_event = _fielded(list(stamps)), defaultdict(list)
    for each in games:
        by_event[each.event_id].append(each)
    summaries = {}
    for pk, stamp in stamps.items():
        times = [each.at.timestamp() for each in by_event[pk]]
        good_until = deadlines[pk].timestamp() if pk in deadlines else inf
        span = min(times, default=inf), max(times, default=-inf)
        summaries[pk] = _Summary(stamp, good_until, *span, _factions(by_event[pk], fielded))
    return summaries


def _fielded(events: Collection[int]) -> Fielded:
    shown = defaultdict(list)
    lists = loading.shown_lists().filter(round__event__in=events)
    for entry, number, faction in lists.values_list("entry", "round__number", "faction"):
        shown[entry].append((number, faction))
    return shown


def _factions(games: list[Played], fielded: Fielded) -> dict[str, records.Record]:
    """A game counts for the list last shown by its round, or else the declared faction."""

    def side(each: Played, n: int) -> engine.Player:
        shown = [name for since, name in fielded.get(each.entries[n], ()) if since <= each.number]
        return engine.Player(each.game.players[n], "", faction=(shown or [each.declared[n]])[-1])

    return records.faction_records(
        engine.League((side(each, 0), side(each, 1)), (each.game,)) for each in sorted(games)
    )

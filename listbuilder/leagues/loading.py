"""A stored event as the engine's `League`, in a fixed number of queries. Ids are entries' keys.

Only what everybody may know goes in: published rounds, confirmed results, and the factions of
lists that are shown.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from listbuilder.leagues import scoring
from listbuilder.leagues.models import Adjustment, ArmyList, Entry, Event, Pairing, Round
from rules_engine.league import model as engine
from rules_engine.league.scoring import Scoring
from rules_engine.league.standings import Standing, standings

GAME_COLUMNS = ("state", "score_a", "score_b", "kills_a", "kills_b", "forfeit", "winner", "table")


def scoring_of(event: Event) -> Scoring:
    return scoring.from_document(event.scoring)


def standings_of(event: Event) -> list[Standing]:
    return table_of(league_of(event), scoring_of(event))


@lru_cache(maxsize=8)
def table_of(league: engine.League, scoring: Scoring) -> list[Standing]:
    """Keyed by the league itself, so it cannot be stale. Callers share the list."""
    return standings(league, scoring)


def winners_of(events: list[Event]) -> list[tuple[Event, list[str]]]:
    """Each finished event, with the names of those who came first."""
    first = {event: _first_places(event, event.stamp) for event in events}
    entries = Entry.objects.filter(pk__in=[one for ids in first.values() for one in ids])
    names = dict(entries.values_list("pk", "player__name"))
    return [(event, [names[one] for one in ids if one in names]) for event, ids in first.items()]


@lru_cache(maxsize=512)
def _first_places(event: Event, stamp: int) -> list[int]:
    table = standings(league_of(event), scoring_of(event))
    return [int(row.player.id) for row in table if row.rank == 1]


def league_of(event: Event, *, to_pair: bool = False) -> engine.League:
    """With `to_pair`, those who missed check-in are out, and a draw still in preview counts."""
    rows = published().filter(round__event=event)
    games = tuple(
        _known_game(*row) for row in rows.values_list("round__number", "a", "b", *GAME_COLUMNS)
    )
    entries: list[Any] = list(
        event.entries.exclude(state=Entry.State.WAITING).values_list(
            "pk", "player__name", "team", "faction", "state", "checked_in", "seed", named=True
        )
    )
    factions = dict(shown_lists().filter(round__event=event).values_list("entry", "faction"))
    last_rounds = {one: each.round for each in games for one in each.players}
    players = []
    for entry in entries:
        absent = to_pair and event.check_in_open and not entry.checked_in
        gone = absent or entry.state == Entry.State.DROPPED
        players.append(
            engine.Player(
                str(entry.pk),
                entry.player__name,
                entry.team,
                factions.get(entry.pk, entry.faction),
                last_round=last_rounds.get(str(entry.pk), 0) if gone else None,
            )
        )
    knockout = None
    if event.knockout_from and (to_pair or any(event.is_knockout_in(g.round) for g in games)):
        seeded = sorted((entry.seed, str(entry.pk)) for entry in entries if entry.seed)
        knockout = engine.Knockout(tuple(one for _, one in seeded), event.knockout_from)
    ladder = engine.Ladder(event.ladder_reach) if event.is_ladder else None
    return engine.League(tuple(players), games, _adjustments(event), knockout, ladder)


def published() -> QuerySet[Pairing]:
    """Games that count or will, in the order that a ladder needs."""
    order = ("round__number", F("played_at").asc(nulls_last=True), "pk")
    return Pairing.objects.filter(round__state=Round.State.PUBLISHED).order_by(*order)


def shown_lists() -> QuerySet[ArmyList]:
    """The lists that anybody may read, earliest round first."""
    shown = Q(round__lists_revealed=True) | Q(round__lists_due__lte=timezone.now())
    current = ArmyList.objects.filter(shown, is_current=True, round__takes_lists=True)
    return current.order_by("round__number")


def game(number: int, a_id: int, b_id: int | None, *columns: Any) -> engine.Game:
    """`columns` are the values of `GAME_COLUMNS`."""
    state, score_a, score_b, kills_a, kills_b, forfeit, winner, table = columns
    a, b = str(a_id), str(b_id) if b_id else None
    if state != "confirmed":
        return engine.Game(number, a, b, table=table)
    named = (a if winner == "a" else b) if winner else None
    kills = kills_a or 0, kills_b or 0
    return engine.Game(
        number, a, b, score_a, score_b, *kills, engine.Forfeit(forfeit), named, table
    )


_known_game = lru_cache(maxsize=4096)(game)
"""Between two looks at an event, few of its games change."""


def games_of(round_: Round, pairings: Iterable[Pairing]) -> list[engine.Game]:
    return [
        game(round_.number, one.a_id, one.b_id, *(getattr(one, name) for name in GAME_COLUMNS))
        for one in pairings
    ]


def pairings_of(round_: Round) -> list[Pairing]:
    return list(round_.pairings.select_related("a__player", "b__player"))


def _adjustments(event: Event) -> tuple[engine.Adjustment, ...]:
    rows = Adjustment.objects.filter(entry__event=event).values_list("entry", "points", "reason")
    return tuple(engine.Adjustment(str(entry), points, reason) for entry, points, reason in rows)

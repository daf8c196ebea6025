"""Storing players and past results read from a spreadsheet: all of a file, or none of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Club, Entry, Event, Pairing, Player, Round
from listbuilder.leagues.models.clubs import NAME_LENGTH
from listbuilder.leagues.services import clubs, entries, events, rounds
from listbuilder.leagues.services.log import lock, lock_club, note
from rules_engine.formats.league.reading import name_key
from rules_engine.league import model as engine
from rules_engine.limits import LEAGUE_PLAYERS


@dataclass(frozen=True)
class Match:
    """A name in the file, and the club's record of that name, if it has one."""

    read: engine.Player
    known: Player | None


def match(club: Club, players: Sequence[engine.Player]) -> list[Match]:
    for player in players:
        if len(player.name) > NAME_LENGTH:
            raise Refused(f"The name {player.name} is longer than {NAME_LENGTH} characters.")
    known = {name_key(player.name): player for player in club.players.all()}
    return [Match(player, known.get(player.id)) for player in players]


@transaction.atomic
def import_players(
    club: Club, event: Event | None, players: Sequence[engine.Player], *, by: Player
) -> None:
    lock_club(club)
    for each in match(club, players):
        player = each.known or clubs.add_player(club, each.read.name, by=by)
        if event:
            entries.register(event, player, by=by, **_details(each.read))


def check_results(event: Event, league: engine.League) -> None:
    """Refuse results that the event has no room for. A file cannot go in twice."""
    if event.knockout_from or event.format == Event.Format.KNOCKOUT:
        raise Refused("A bracket cannot be imported. Import past knockouts into a Swiss event.")
    paired = event.rounds.exclude(state=Round.State.PLANNED).last()
    if paired and (event.is_ladder or paired.is_preview or league.games[0].round <= paired.number):
        raise Refused(
            f"{paired} is paired already. Import only later rounds, once it is published, or "
            "import this file into a new event."
        )
    if not event.is_ladder and league.games[-1].round > events.MOST_ROUNDS:
        raise Refused(f"An event has at most {events.MOST_ROUNDS} rounds.")


@transaction.atomic
def import_results(event: Event, league: engine.League, *, by: Player) -> None:
    """The rounds are published as they stand, past any cap, and nobody is mailed."""
    lock_club(event.club)
    lock(event)
    check_results(event, league)
    ids = {each.read.id: _entry(event, each, by) for each in match(event.club, league.players)}
    if event.entries.count() > LEAGUE_PLAYERS:
        raise Refused(f"An event holds at most {LEAGUE_PLAYERS:,} players.")
    for number in range(1, (1 if event.is_ladder else league.games[-1].round) + 1):
        round_ = events.add_round(event, number, by=by)
        games = [game for game in league.games if event.is_ladder or game.round == number]
        _store(round_, games, ids)
        event.rounds.filter(number=number).update(state=Round.State.PUBLISHED)
    note(event, by, f"imported {len(league.games)} games from a spreadsheet")


def _entry(event: Event, found: Match, by: Player) -> str:
    player = found.known or clubs.add_player(event.club, found.read.name, by=by)
    entry, _ = event.entries.get_or_create(player=player, defaults=_details(found.read))
    if entry.is_waiting:
        event.entries.filter(pk=entry.pk).update(state=Entry.State.PLAYING)
    return str(entry.pk)


def _details(player: engine.Player) -> dict[str, str]:
    return {"team": player.team[:NAME_LENGTH], "faction": player.faction[:NAME_LENGTH]}


def _store(round_: Round, games: list[engine.Game], ids: dict[str, str]) -> None:
    tables = [game.table or 0 for game in games if game.b]
    own_tables = len(set(tables) - {0}) == len(tables) and max(tables, default=0) < 100_000
    seated = [
        engine.Game(
            round_.number,
            ids[game.a],
            game.b and ids[game.b],
            table=game.table if own_tables else n,
        )
        for n, game in enumerate(games, 1)
    ]
    when = min(round_.starts_at or timezone.now(), timezone.now())
    for pairing, game in zip(rounds.store(round_, seated), games, strict=True):
        if game.b and game.finished:
            _settle(pairing, game, when)


def _settle(pairing: Pairing, game: engine.Game, when: datetime) -> None:
    pairing.state, pairing.played_at = Pairing.State.CONFIRMED, when
    pairing.score_a, pairing.score_b = game.score_a, game.score_b
    pairing.kills_a, pairing.kills_b = game.kills_a or None, game.kills_b or None
    pairing.forfeit = game.forfeit.value
    pairing.winner = "" if game.winner is None else "a" if game.winner == game.a else "b"
    pairing.save()

"""Registration: the cap and the waiting list, check-in, drops, and bonus and penalty points."""

from django.db import transaction
from django.db.models import Q

from listbuilder.leagues import mail
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Adjustment, Entry, Event, Pairing, Player, Round
from listbuilder.leagues.services import clubs
from listbuilder.leagues.services.log import lock, lock_club, note
from rules_engine import limits


@transaction.atomic
def register(
    event: Event, player: Player, *, by: Player, team: str = "", faction: str = ""
) -> Entry:
    """Past the cap a player waits. Organisers can enter players after registration has closed."""
    lock(event)
    if entry := event.entries.filter(player=player).first():
        return entry
    if not event.registration_open and not by.is_organiser:
        raise Refused("Registration is closed. An organiser can still enter you.")
    if event.entries.count() >= limits.LEAGUE_PLAYERS:
        raise Refused(f"An event holds at most {limits.LEAGUE_PLAYERS:,} players.")
    waits = _free_places(event) == 0
    entry = event.entries.create(
        player=player,
        state=Entry.State.WAITING if waits else Entry.State.PLAYING,
        checked_in=event.check_in_open and not waits,
        team=team,
        faction=faction,
    )
    if player == by:
        note(event, by, "joined the waiting list" if waits else "registered")
    else:
        note(event, by, "put $a on the waiting list" if waits else "entered $a", player)
    return entry


@transaction.atomic
def enter_by_name(event: Event, names: list[str], *, by: Player) -> list[Entry]:
    """A name that the club does not know becomes a player without an account."""
    lock_club(event.club)
    return [register(event, clubs.find_or_add(event.club, name, by=by), by=by) for name in names]


@transaction.atomic
def describe(entry: Entry, *, team: str, faction: str, by: Player) -> None:
    _hold(entry)
    if (team, faction) != (entry.team, entry.faction):
        _set(entry, team=team, faction=faction)
        reason = ", ".join(filter(None, (team, faction)))
        note(entry.event, by, "set the team and faction of $a", entry.player, reason=reason)


@transaction.atomic
def check_in(entry: Entry, *, present: bool, by: Player) -> None:
    _hold(entry)
    if not entry.is_playing or not (entry.event.check_in_open or by.is_organiser):
        raise Refused("Check-in is for players with a place, once an organiser has opened it.")
    if entry.checked_in != present:
        _set(entry, checked_in=present)
        note(entry.event, by, "checked in $a" if present else "checked out $a", entry.player)


@transaction.atomic
def drop(entry: Entry, *, by: Player) -> None:
    """Games already paired stand. Somebody who was never paired leaves no trace in the table."""
    _hold(entry)
    event = entry.event
    if entry.is_dropped:
        return
    if Pairing.objects.filter(Q(a=entry) | Q(b=entry)).exists():
        _set(entry, state=Entry.State.DROPPED)
        note(event, by, "dropped $a", entry.player)
    else:
        note(event, by, "took $a off the list of players", entry.player)
        entry.delete()
    fill_places(event)


@transaction.atomic
def admit(entry: Entry, *, by: Player) -> None:
    """Give a place to somebody who is waiting or has dropped, even past the cap."""
    _hold(entry)
    if not entry.is_playing:
        _give_place(entry, by)


def fill_places(event: Event) -> None:
    """Until play begins, free places go to those who have waited longest. Hold the event."""
    if not event.rounds.filter(state=Round.State.PUBLISHED).exists():
        for entry in event.entries.filter(state=Entry.State.WAITING)[: _free_places(event)]:
            _give_place(entry, None)


@transaction.atomic
def adjust(entry: Entry, kind: str, points: float, reason: str, *, by: Player) -> None:
    """A penalty takes points away, whichever sign it is typed with."""
    _hold(entry)
    points = -abs(points) if kind == Adjustment.Kind.PENALTY else points
    added = entry.adjustments.create(kind=kind, points=points, reason=reason)
    note(entry.event, by, f"gave $a {added}", entry.player, reason=reason)


@transaction.atomic
def remove_adjustment(entry: Entry, adjustment_id: int, *, by: Player) -> None:
    _hold(entry)
    for each in entry.adjustments.filter(pk=adjustment_id):
        note(entry.event, by, f"took back {each} from $a", entry.player, reason=each.reason)
        each.delete()


def _give_place(entry: Entry, by: Player | None) -> None:
    _set(entry, state=Entry.State.PLAYING)
    note(entry.event, by, "gave $a a place", entry.player)
    mail.place_given(entry)


def _free_places(event: Event) -> int | None:
    if event.capacity is None:
        return None
    return max(event.capacity - event.entries.filter(state=Entry.State.PLAYING).count(), 0)


def _hold(entry: Entry) -> None:
    lock(entry.event)
    try:
        entry.refresh_from_db(fields=["state", "checked_in", "team", "faction"])
    except Entry.DoesNotExist:
        raise Refused("That player is no longer in the event.") from None


def _set(entry: Entry, **fields: object) -> None:
    for name, value in fields.items():
        setattr(entry, name, value)
    entry.save(update_fields=fields)

"""Writing the log, and the locks that put a club's or an event's changes in one order."""

from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Club, Event, LogLine, Pairing, Player
from listbuilder.leagues.models.events import new_stamp


def note(
    where: Club | Event,
    actor: Player | None,
    action: str,
    a: Player | None = None,
    b: Player | None = None,
    *,
    pairing: Pairing | None = None,
    reason: str = "",
) -> None:
    """`action` follows the actor's name. What users typed goes in `reason`, never in `action`."""
    event = where if isinstance(where, Event) else None
    LogLine.objects.create(
        club_id=event.club_id if event else where.pk,
        event=event,
        pairing=pairing,
        actor=actor,
        action=action,
        a=a,
        b=b,
        reason=reason,
    )


def lock_club(club: Club) -> None:
    """Hold the club until the transaction ends. Take it before any of its events."""
    list(Club.objects.select_for_update(no_key=True).filter(pk=club.pk).values_list("pk"))


def lock_events_of(player: Player) -> None:
    """As `lock`, for a change to all of a player's entries. Take the club's lock first."""
    Event.objects.filter(pk__in=player.entries.values("event")).update(stamp=new_stamp())


def lock(event: Event, *, even_if_finished: bool = False) -> None:
    """Hold the event until the transaction ends, and bring `event` up to date.

    Its new stamp tells every process that what it has worked out from the event is out of date.
    """
    Event.objects.filter(pk=event.pk).update(stamp=new_stamp())
    try:
        event.refresh_from_db()
    except Event.DoesNotExist:
        raise Refused("That event has been deleted.") from None
    if event.finished_at and not even_if_finished:
        raise Refused("This event is finished. An organiser can reopen it.")

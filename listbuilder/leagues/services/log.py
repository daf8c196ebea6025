"""Writing the log, and the locks that put a club's or an event's changes in one order."""

from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Club, Event, LogLine, Pairing, Player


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


def lock(event: Event, *, even_if_finished: bool = False) -> None:
    """Hold the event until the transaction ends, and bring `event` up to date."""
    try:
        event.refresh_from_db(from_queryset=Event.objects.select_for_update(no_key=True))
    except Event.DoesNotExist:
        raise Refused("That event has been deleted.") from None
    if event.finished_at and not even_if_finished:
        raise Refused("This event is finished. An organiser can reopen it.")

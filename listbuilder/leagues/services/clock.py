"""The round clock. The server keeps the time, so every screen shows the same."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Player, Round
from listbuilder.leagues.services.log import lock, note

EXTRA_MINUTES = 5


@transaction.atomic
def press(round_: Round, button: str, *, by: Player | None) -> None:
    """`button` is start (which also resumes), pause, extend or reset."""
    lock(round_.event)
    round_.refresh_from_db(fields=["state", "clock_ends_at", "clock_paused_at"])
    if not round_.is_published:
        raise Refused("Publish the round before starting its clock.")
    now, ends, paused = timezone.now(), round_.clock_ends_at, round_.clock_paused_at
    if button == "start" and ends is None:
        ends, verb = now + timedelta(minutes=round_.event.round_minutes), "started"
    elif button == "start" and ends and paused:
        ends, paused, verb = ends + (now - paused), None, "resumed"
    elif button == "pause" and ends and not paused:
        paused, verb = now, "paused"
    elif button == "extend" and ends:
        ends, verb = ends + timedelta(minutes=EXTRA_MINUTES), f"added {EXTRA_MINUTES} minutes to"
    elif button == "reset" and ends:
        ends, paused, verb = None, None, "reset"
    else:
        return
    round_.clock_ends_at, round_.clock_paused_at = ends, paused
    round_.save(update_fields=["clock_ends_at", "clock_paused_at"])
    note(round_.event, by, f"{verb} the clock of round {round_.number}")

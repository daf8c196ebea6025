"""Rounds and list deadlines as an iCalendar feed.

A calendar app cannot log in, so a private club's feed has a key, which lasts while its member does.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from django.core import signing
from django.utils import timezone

from listbuilder.leagues.models import Club, Player, Role, Round

if TYPE_CHECKING:
    import icalendar

_SALT = "rollcall.calendar"


def key_for(player: Player) -> str:
    return signing.Signer(salt=_SALT).sign(str(player.pk))


def opens(club: Club, key: str) -> bool:
    try:
        player_id = signing.Signer(salt=_SALT).unsign(key)
    except signing.BadSignature:
        return False
    return club.players.filter(pk=player_id, role__gte=Role.MEMBER).exists()


def feed(title: str, rounds: Iterable[Round], site: str) -> bytes:
    """`site` is the server's address, with no slash at its end."""
    import icalendar  # 7 MB that most workers never need

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Rollcall//Leagues//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", title)
    for round_ in rounds:
        if round_.starts_at:
            length = timedelta(minutes=round_.event.round_minutes)
            calendar.add_component(_item(round_, "round", round_.starts_at, length, site))
        if round_.takes_lists and round_.lists_due:
            item = _item(round_, "lists due for round", round_.lists_due, timedelta(), site)
            calendar.add_component(item)
    content: bytes = calendar.to_ical()
    return content


def _item(
    round_: Round, what: str, start: datetime, length: timedelta, site: str
) -> "icalendar.Event":
    import icalendar

    event, item = round_.event, icalendar.Event()
    item.add("uid", f"{what.split()[0]}-{round_.pk}-{event.club.slug}@rollcall")
    item.add("dtstamp", timezone.now())
    item.add("dtstart", start.astimezone(UTC))
    item.add("summary", f"{event}: {what} {round_.number}")
    item.add("description", round_.terms)
    item.add("url", site + event.get_absolute_url())
    if length:
        item.add("dtend", (start + length).astimezone(UTC))
        item.add("location", event.venue)
    return item

"""Rate limits, counted in the database so that every process agrees."""

import ipaddress
import math
from dataclasses import dataclass
from time import time

from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import F
from django.http import HttpRequest

from listbuilder.work.models import Counter
from listbuilder.work.refusals import TooOften, duration

CROWD = 10
"""The guests and visitors at one address together get this many times one person's rate.

A club shares an address, so it is more than one; a guest can drop their cookie, so it has an end.
"""


@dataclass(frozen=True)
class Rate:
    """At most `most` of `what` (a plural, such as "PDFs") in each stretch of `seconds`."""

    what: str
    most: int
    seconds: int = 60


@dataclass(frozen=True)
class Allowance:
    """What is left of one limit."""

    whose: str
    limit: int
    left: int
    """Negative if this was one too many."""
    seconds: int
    """Until it is renewed."""


def spend(request: HttpRequest, rate: Rate, otherwise: str = ", or log in") -> None:
    """Count one use, or raise `TooOften`. Call it outside any transaction that may roll back."""
    user, most = request.user, math.ceil(rate.most * settings.ROLLCALL_RATE_FACTOR)
    if user.is_authenticated:
        own = count(rate.what, "user", user.pk, most, rate.seconds)
        if own.left < 0:
            raise _too_often("You have", rate, own)
    if not user.is_authenticated or user.is_guest:
        address = network(request.META.get("REMOTE_ADDR", ""))
        shared = count(rate.what, "address", address, most * CROWD, rate.seconds)
        if shared.left < 0:
            raise _too_often("Guests on your network have", rate, shared, otherwise)


def _too_often(who: str, rate: Rate, spent: Allowance, otherwise: str = "") -> TooOften:
    return TooOften(
        f"{who} reached the limit of {spent.limit:,} {rate.what} in {duration(rate.seconds)}. "
        f"Try again in {duration(spent.seconds)}{otherwise}.",
        spent.seconds,
    )


def count(what: str, whose: str, who: object, limit: int, seconds: int) -> Allowance:
    """Add one to a counter that starts afresh every `seconds` by the clock."""
    now, key = int(time()), f"{what}: {whose} {who}"
    ends = now - now % seconds + seconds
    row = Counter.objects.filter(key=key, ends=ends)
    try:
        with transaction.atomic():
            Counter.objects.bulk_create([Counter(key=key, ends=ends)], ignore_conflicts=True)
            row.update(count=F("count") + 1)  # Holds the row until the count has been read.
            used = row.values_list("count", flat=True).get()
    except OperationalError:
        used = 0  # With a full disk, a list can still be printed.
    return Allowance(whose, limit, limit - used, ends - now)


def forget_past() -> None:
    """With a minute's grace, for machines whose clocks differ."""
    Counter.objects.filter(ends__lte=time() - 60).delete()


def network(address: str) -> str:
    """One IPv6 household has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)

"""The rate limit: requests in each minute of the clock, counted in the database for all workers."""

import ipaddress
from dataclasses import dataclass
from time import time

from django.conf import settings
from django.db import transaction
from django.db.models import F

from listbuilder.api.models import Token, Usage

TOKENS_AT_FULL_RATE = 3
"""An account's tokens together get this many times the rate, so more tokens buy no more."""


@dataclass(frozen=True)
class Allowance:
    """What is left of the tightest limit that a request counts against."""

    whose: str
    limit: int
    left: int
    """Negative if the request was one too many."""
    seconds: int
    """Until it is renewed."""

    @property
    def headers(self) -> dict[str, str]:
        return {
            "RateLimit-Limit": str(self.limit),
            "RateLimit-Remaining": str(max(self.left, 0)),
            "RateLimit-Reset": str(self.seconds),
        }


def spend(token: Token | None, address: str) -> Allowance:
    """Count one request. One that its token's limit refuses costs the account nothing."""
    rate = settings.ROLLCALL_API_RATE
    if token is None:
        return _spend("address", _network(address), rate)
    own = _spend("token", token.pk, rate)
    if own.left < 0:
        return own
    shared = _spend("account", token.owner_id, rate * TOKENS_AT_FULL_RATE)
    return min(own, shared, key=lambda allowance: allowance.left)


def _spend(whose: str, key: object, limit: int) -> Allowance:
    minute, second = divmod(int(time()), 60)
    row = Usage.objects.filter(caller=f"{whose} {key}", minute=minute)
    with transaction.atomic():
        _, is_first = Usage.objects.get_or_create(caller=f"{whose} {key}", minute=minute)
        row.update(requests=F("requests") + 1)  # Holds the row until the count has been read.
        requests = row.get().requests
    if is_first:
        Usage.objects.filter(minute__lt=minute - 1).delete()
    return Allowance(whose, limit, limit - requests, 60 - second)


def _network(address: str) -> str:
    """One IPv6 household has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)

"""The API's rate limit: requests in each minute of the clock."""

from django.conf import settings

from listbuilder.api.models import Token
from listbuilder.work.rates import Allowance, count, network

TOKENS_AT_FULL_RATE = 3
"""An account's tokens together get this many times the rate, so more tokens buy no more."""


def spend(token: Token | None, address: str) -> Allowance:
    """Count one request, and give the tightest limit that it counts against.

    One that its token's limit refuses costs the account nothing.
    """
    rate = settings.ROLLCALL_API_RATE
    if token is None:
        return _spend("address", network(address), rate)
    own = _spend("token", token.pk, rate)
    if own.left < 0:
        return own
    shared = _spend("account", token.owner_id, rate * TOKENS_AT_FULL_RATE)
    return min(own, shared, key=lambda allowance: allowance.left)


def headers(allowance: Allowance) -> dict[str, str]:
    return {
        "RateLimit-Limit": str(allowance.limit),
        "RateLimit-Remaining": str(max(allowance.left, 0)),
        "RateLimit-Reset": str(allowance.seconds),
    }


def _spend(whose: str, who: object, limit: int) -> Allowance:
    return count("API requests", whose, who, limit, 60)

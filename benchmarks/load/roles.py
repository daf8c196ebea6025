"""Who does what. Users 0 and 1 are opponents, as are 2 and 3, and two opponents share a role."""

USERS = 150
PAUSE_SECONDS = (2, 6)
"""From the answer to one click until the next."""
SMALL, LARGE = (300, 500), (10_000, 50_000)
"""Rosters and results in the store."""

BUILDER, ENTRANT, AT_TABLE, ON_SCREEN = "builder", "entrant", "at a table", "on screen"

_TEN = (BUILDER, ENTRANT, AT_TABLE, ENTRANT, BUILDER, ENTRANT, ON_SCREEN, ENTRANT, BUILDER, ENTRANT)
_PAIRS = (*_TEN, *(AT_TABLE if role == ON_SCREEN else role for role in _TEN))


def role_of(number):
    return _PAIRS[number // 2 % len(_PAIRS)]

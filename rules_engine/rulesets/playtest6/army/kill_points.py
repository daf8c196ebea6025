"""What a unit is worth to the enemy who destroys it (R178)."""

from collections.abc import Sequence
from math import ceil

BANDS = (40, 50, 70)


def band_for(die: int) -> int:
    return BANDS[(die - 1) // 2]


def worth(points: float, band: int) -> int:
    return max(1, ceil(points / band))


def by_band(prices: Sequence[float]) -> tuple[int, ...]:
    """What units of these prices are worth together, in each band."""
    return tuple(sum(worth(points, band) for points in prices) for band in BANDS)

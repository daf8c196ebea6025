"""Chances and means as a player reads them."""


def percent(chance: float, places: int = 1) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    step = 10**-places
    if 1e-12 < chance < step / 200:
        return f"<{step:g}%"
    if 1e-12 < 1 - chance < step / 200:
        return f">{100 - step:g}%"
    return f"{round(abs(100 * chance), places):g}%"


def mean(value: float) -> str:
    return f"{round(value, 2 if abs(value) < 10 else 1) + 0:g}"

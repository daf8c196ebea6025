"""How long work reports on itself, to a terminal or a page."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Told the step in hand, how much of it is done, and out of how much (0 if that is unknown)."""


def silently(step: str, done: int, total: int) -> None:
    """The `Progress` for when nobody is watching."""

"""Makes `functools.cached_property` safe for values that the server's threads share.

Python 3.11 has one lock for each property, across all instances. Two threads that enter two
properties in opposite orders, as they do in game data, wait for each other for good. Later versions
have no lock, and the last thread overwrites a value whose identity the first already relies on.
"""

from functools import cached_property
from typing import Any


def install() -> None:
    cached_property.__get__ = _first_wins  # type: ignore[method-assign]


def _first_wins(self: "cached_property[Any]", instance: Any, owner: Any = None) -> Any:
    if instance is None:
        return self
    if self.attrname in instance.__dict__:
        return instance.__dict__[self.attrname]
    return instance.__dict__.setdefault(self.attrname, self.func(instance))

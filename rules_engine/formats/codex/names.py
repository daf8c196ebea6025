"""How names are compared, and the ids made from them."""

from __future__ import annotations

import hashlib
import unicodedata

_PLAIN = str.maketrans("’‘“”–—_-", "''\"\"    ")


def fold(name: str) -> str:
    """A name without the differences that people do not mean: case, spacing, kinds of quote."""
    if name.isascii():
        return " ".join(name.replace("_", " ").replace("-", " ").lower().split())
    return " ".join(unicodedata.normalize("NFKC", name).translate(_PLAIN).casefold().split())


def make_id(*parts: str) -> str:
    """An id in BattleScribe's shape. Saved rosters hold these, so the recipe must never change."""
    digest = hashlib.sha256("\n".join(fold(part) for part in parts).encode()).hexdigest()
    return "-".join(digest[start : start + 4] for start in range(0, 16, 4))


class Ids:
    """Ids for the things under one parent. A name used again is numbered in order."""

    def __init__(self, parent: str) -> None:
        self.parent = parent
        self._uses: dict[str, int] = {}

    def next(self, *parts: str) -> str:
        first = make_id(self.parent, *parts)
        use = self._uses[first] = self._uses.get(first, 0) + 1
        return first if use == 1 else make_id(first, str(use))

"""Printed characteristics read into numbers, for every ruleset."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass

from rules_engine.combat.dice import Dice
from rules_engine.errors import UnreadableInput

_TIDY = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "x", "”": '"', "“": '"', "″": '"', "’": "'"}
)
_NOTHING = ("-", "--", "n/a", "na", "none")
_SPECIAL = re.compile(r"\*+|x|special|\?|see .*|varies|")
_NUMBER = re.compile(r"""([+-]?\d{1,4})(?:\.0)? ?(?:\+{1,2}|"|'')?\**(?: ?\(.*\))?""")
_CHANGE = re.compile(r"(?:user|[sai])? ?([+x*/-]) ?(\d{1,2})\**|(\d)x")


class Special(Exception):
    """A printed `*`, `X` or blank: only the player can say what it is."""


def tidy(text: str) -> str:
    """In lower case, with plain dashes and quotes and single spaces."""
    return " ".join(text.translate(_TIDY).casefold().split())


def _present(text: str) -> str | None:
    plain = tidy(text)
    if _SPECIAL.fullmatch(plain):
        raise Special(text)
    return None if plain in _NOTHING else plain


def number(text: str) -> int | None:
    """`4`, `3+`, `-1`, `12"` or `4(5)`, which is 4; None for a dash."""
    plain = _present(text)
    if plain is None:
        return None
    if found := _NUMBER.fullmatch(plain):
        return int(found[1])
    raise UnreadableInput(f"“{text[:40]}” is not a number.")


def dice(text: str) -> Dice | None:
    """`2`, `D6` or `2D3+1`; None for a dash."""
    plain = _present(text)
    return None if plain is None else Dice.parse(plain.rstrip("*"))


@dataclass(frozen=True)
class Change:
    """What a melee weapon makes of its bearer's characteristic."""

    fixed: int | None = None
    times: float = 1
    plus: int = 0

    def of(self, own: int) -> int:
        return math.ceil(own * self.times) + self.plus if self.fixed is None else self.fixed


def change(text: str) -> Change:
    """`User`, `+2`, `x2`, `Sx2` or a plain `8`. A dash leaves the bearer's own."""
    plain = _present(text)
    if plain is None or plain.rstrip("*") in ("user", "as user", "s", "a", "i"):
        return Change()
    found = _CHANGE.fullmatch(plain)
    if found is None:
        return Change(fixed=number(text))
    sign, value = ("x", int(found[3])) if found[3] else (found[1], int(found[2]))
    if sign in "+-":
        return Change(plus=int(sign + str(value)))
    return Change(times=1 / max(value, 1) if sign == "/" else value)


def split_rules(text: str) -> list[str]:
    """`Heavy 2, Breaching (6+), Hatred (Orks, Eldar)` as three names."""
    parts = re.findall(r"(?:\([^()]*\)|[^,;\n])+", text)
    return [name for part in parts if tidy(name := part.strip(" .")) not in ("", *_NOTHING)]


_INVULNERABLE = re.compile(
    r"([2-6])\+\+? ?(?:invulnerable|invuln|inv\b)|invulnerable save(?: of|:)? ?\(?([2-6])\+"
)


def invulnerable_save(text: str) -> int | None:
    """The best that prose names, as in "has a 4+ invulnerable save"."""
    return min((int(a or b) for a, b in _INVULNERABLE.findall(tidy(text))), default=None)

"""Names as they are compared, and the prices printed beside them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules_engine.roster.prices import tidy

LONGEST = 300
"""No name is longer, so no more of one is compared."""

_NUMBER = r"[-+−]?\d{1,9}(?:[.,' ]\d{3}){0,3}(?:[.,]\d{1,6})?"
_POINTS = r"(?:pts?|points?|point\(s\))\.?"
_COST = rf"{_NUMBER} ?(?:{_POINTS}|PL|CP|DP|[a-z]{{2,20}} points?)"
_ANY_COST = rf"{_NUMBER} ?[a-z][a-z ()/-]{{0,40}}"
_PRICE = re.compile(
    rf" ?(?:\[ ?{_ANY_COST}(?:, ?{_ANY_COST}){{0,9}}\]|\( ?{_COST}(?:, ?{_COST}){{0,9}} ?\))"
    rf"|(?: [-–—=]|:)? {_NUMBER} ?{_POINTS}(?=$|:)",
    re.IGNORECASE,
)
_IN_POINTS = re.compile(rf"({_NUMBER}) ?{_POINTS}(?![a-z])", re.IGNORECASE)
_ORDINAL = re.compile(r"^\d{1,2}[.)] ")
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_WORD = re.compile(r"[^\W_]+")
_APOSTROPHES = dict.fromkeys(map(ord, "'’‘`´ʼ"))
_CLOSE = 86


def without_prices(text: str) -> str:
    return _PRICE.sub("", text).strip()


def is_priced(text: str) -> bool:
    return _PRICE.search(text) is not None


def stated_points(text: str) -> float | None:
    """The points in the first price of a line."""
    price = _PRICE.search(text)
    found = _IN_POINTS.search(price[0]) if price else None
    return figure(found[1]) if found else None


def figure(text: str) -> float:
    """A number whose thousands may be set off by a comma, a stop or a space."""
    plain = re.sub(r"[.,' ](?=\d{3}(?!\d))", "", text.replace("−", "-"))
    return tidy(float(plain.replace(",", ".")))


@lru_cache(maxsize=50_000)
def spelling(name: str) -> str:
    """Without letter case, accents and punctuation."""
    text = unicodedata.normalize("NFKD", name[:LONGEST].translate(_APOSTROPHES)).casefold()
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return (
        " ".join(_WORD.findall(text.replace("&", " and ").replace("w/", "with "))) or text.strip()
    )


@lru_cache(maxsize=50_000)
def form(name: str) -> str:
    """What two ways to write a name share: also without spaces, plurals, numbering and prices."""
    words = spelling(_ORDINAL.sub("", without_prices(name[:LONGEST]))).split()
    return "".join(word.removesuffix("s") if len(word) > 2 else word for word in words)


def bare(name: str) -> str:
    """Without what is in brackets."""
    return _ASIDE.sub("", name[:LONGEST]).strip() or name


def misspelt(name: str, forms: Iterable[str]) -> str | None:
    """The one of `forms` that a name is a slip of the pen for. A number is never a slip."""
    wanted = form(name)
    digits = re.findall(r"\d+", wanted)
    close = process.extract(wanted, forms, scorer=fuzz.ratio, score_cutoff=_CLOSE, limit=None)
    alike = [(-score, found) for found, score, _ in close if re.findall(r"\d+", found) == digits]
    return min(alike)[1] if alike else None


def likeness(one: str, other: str) -> float:
    """From 0 to 100, with sharing whole words counting for as much as sharing letters."""
    one, other = spelling(one), spelling(other)
    return (fuzz.ratio(one, other) + fuzz.token_set_ratio(one, other)) / 2


def nearest(name: str, names: Iterable[str], most: int = 6) -> tuple[str, ...]:
    return tuple(sorted(set(names), key=lambda each: (-likeness(name, each), each))[:most])

"""Reads from an ability's prose which units a model may be attached to."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

_MARKUP = re.compile(r"[*^_]")
_LIST = re.compile(
    r"(?P<replaces>replace the list of units [^:.]{0,40}attached to)\s*:"
    r"|(?P<adds>to the list of units [^:.]{0,40}attached to)\s*:"
    r"|(?:be attached to|can (?:lead|join|support)) (?:any of |one of )?"
    r"the following(?: units?)?\s*:?",
    re.IGNORECASE,
)
_ONE_UNIT = re.compile(
    r"(?:the bearer|this model|this unit|step,) can be attached to an? ([^.]{1,120}?) unit",
    re.IGNORECASE,
)
_STANDS_IN = re.compile(
    r"can be attached to (?:an? )?([^.,]{1,80}?)(?: unit)?, "
    r"it can be attached to this unit instead",
    re.IGNORECASE,
)
_NAMED_LEADER = re.compile(r"(?:^|\. )([^.,]{1,60}?) can be attached to this unit\.")
_LIST_END = re.compile(r"\.(?:\s|$)|\b(?:you (?:can|must)|this (?:model|unit)|if)\b", re.IGNORECASE)
_SEPARATOR = re.compile(r"[\n,;■▪•●◦()]|(?:^|\s)[-–—]\s|\b(?:including|or)\b", re.MULTILINE)
_SHARES = re.compile(r"even if [^.]{0,200}attached|attach up to two", re.IGNORECASE)
_MOST = 4000
"""Real abilities are a tenth of this; the cut keeps the patterns quick on any text."""


@dataclass(frozen=True)
class Reading:
    """What one ability says about attachments."""

    joins: tuple[str, ...] = ()
    """The units, or runs of keywords, that its owner may be attached to."""
    replaces: bool = False
    """Whether `joins` takes the place of the datasheet's own list."""
    stands_in_for: tuple[str, ...] = ()
    """Units whose leaders may join its owner too."""
    welcomes: tuple[str, ...] = ()
    """Leaders that may join its owner although they do not list it."""
    shares: bool = False
    """Whether it lets a unit take a second leader."""


@lru_cache(maxsize=4096)
def read(text: str) -> Reading:
    if not re.search("attach|following", text, re.IGNORECASE):
        return Reading()
    text = re.sub(r"[^\S\n]+", " ", _MARKUP.sub("", text[:_MOST])).replace("‑", "-")
    flat = " ".join(text.split())
    if heading := _LIST.search(text):
        joins = _names(_LIST_END.split(text[heading.end() :], maxsplit=1)[0])
    else:
        joins = tuple(name for found in _ONE_UNIT.findall(flat) for name in _names(found))
    return Reading(
        joins,
        replaces=bool(heading and heading["replaces"]),
        stands_in_for=tuple(_STANDS_IN.findall(flat)),
        welcomes=tuple(_NAMED_LEADER.findall(flat)),
        shares=bool(_SHARES.search(flat)),
    )


def _names(listing: str) -> tuple[str, ...]:
    """`and` parts names only beside a comma or a bracket: some units have it in their name."""
    if "," in listing:
        listing = re.sub(r"\band\b(?=[^,\n]*(?:\)|$))", ",", listing)
    parts = (part.strip(" -:") for part in _SEPARATOR.split(listing))
    return tuple(dict.fromkeys(part for part in parts if part))

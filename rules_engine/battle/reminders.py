"""The abilities whose text mentions a phase, so that players are reminded of them in it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rules_engine.combat.sides import Ability, Side

_MARKUP = re.compile(r"[*^_]")
# What may stand between a phase's name and the word itself: "Shooting or Fight phase".
_OTHERS = r"(?:(?:,\s*|\s*/\s*|,?\s+(?:and/or|and|or)\s+)(?:the\s+|your\s+)?\w+){0,4}"


def abilities_of(side: Side) -> list[Ability]:
    """All of a unit's, its weapons' included, each once."""

    def every() -> Iterator[Ability]:
        yield from side.rules
        for group in side.models:
            yield from group.rules
            yield from (rule for weapon in group.weapons for rule in weapon.rules if rule.text)

    return list(dict.fromkeys(every()))


def mentioning(side: Side, phase: str) -> list[Ability]:
    """`phase` may name a step too, as `Assault: Challenge` does; a mention of either counts."""
    parts = (re.sub(r"(?i)\s*(sub-)?phase$", "", part.strip()) for part in re.split("[:,]", phase))
    names = "|".join(re.escape(part) for part in parts if part)
    if not names:
        return []
    mention = re.compile(rf"\b(?:{names}){_OTHERS}\s+(?:sub-?)?phases?\b", re.IGNORECASE)
    return [each for each in abilities_of(side) if mention.search(_MARKUP.sub("", each.text))]

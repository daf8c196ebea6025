"""Scoring units: all Troops, but for dedicated transports and those whose rules say otherwise."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from rules_engine.roster.units import Unit
from rules_engine.rulesets.playtest6.army.chart import standard_name
from rules_engine.rulesets.playtest6.army.texts import texts

_NEVER_NAME = re.compile(r"(non|not|never)[- ]scoring( unit)?", re.IGNORECASE)
_NEVER = re.compile(
    r"(\bnever|\bcannot|\bnot|n[’']t) (ever )?((be |counts? |counted |treated |considered |as )*)"
    r"(an? )?scoring\b(?! (an?|one)\b)|\b(is|are|counts? as) (a )?non-scoring",
    re.IGNORECASE,
)
_GRANTS = re.compile(r"\b(counts?|treated) as (a |both )?scoring (units?|and)\b", re.IGNORECASE)


def is_scoring(unit: Unit) -> bool:
    if standard_name(unit.role) != "troops" or unit.transport_for:
        return False
    if any(
        k.casefold() == "dedicated transport" or _NEVER_NAME.fullmatch(k) for k in unit.keywords
    ):
        return False
    return not any(_forbids(*each) for each in texts(unit.rules, unit.abilities))


def not_applied(units: Iterable[Unit]) -> list[str]:
    """The names of rules that make other units scoring. Their prose is left to the players."""
    found = (each for unit in units for each in texts(unit.rules, unit.abilities))
    return list(dict.fromkeys(name for name, text in found if _grants(text)))


@lru_cache(maxsize=2048)
def _forbids(name: str, text: str) -> bool:
    return bool(_NEVER_NAME.fullmatch(name) or _NEVER.search(text))


@lru_cache(maxsize=2048)
def _grants(text: str) -> bool:
    return bool(_GRANTS.search(text)) and not _NEVER.search(text)

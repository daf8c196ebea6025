"""Matches the names in a Leader ability to units: by datasheet, by keywords, or despite a typo."""

from __future__ import annotations

from difflib import get_close_matches
from functools import lru_cache
from weakref import WeakKeyDictionary

from rules_engine.catalogue.faction import Faction
from rules_engine.roster.nodes import Node
from rules_engine.rulesets.muster.lookup import keywords, plain

_NEAR = 0.83
_LONGEST = 12
"""Words in a name; more is a sentence that was mistaken for one."""
_meanings: WeakKeyDictionary[Faction, dict[str, str | None]] = WeakKeyDictionary()
_datasheets: WeakKeyDictionary[Faction, dict[str, frozenset[str]]] = WeakKeyDictionary()


@lru_cache(maxsize=8192)
def stem(name: str) -> str:
    """A name without plurals, which the lists use or drop freely."""
    words = plain(name).removeprefix("faction ").split()
    return " ".join(word.rstrip("sz") or word for word in words)


def meaning(faction: Faction, name: str) -> str | None:
    """The stem that a written name stands for; None if no datasheet of the faction answers."""
    known = _meanings.setdefault(faction, {})
    if name not in known:
        known[name] = _resolve(stem(name), _sheets(faction))
    return known[name]


def _resolve(wanted: str, sheets: dict[str, frozenset[str]]) -> str | None:
    def fits(phrase: str) -> bool:
        return phrase in sheets or any(_spells(phrase, words) for words in sheets.values())

    if fits(wanted):
        return wanted
    if wanted.count(" ") >= _LONGEST:
        return None
    for sheet in sheets:
        if sheet.replace(" ", "") == wanted.replace(" ", ""):
            return sheet
    names = (name for sheet, words in sheets.items() for name in (sheet, *words))
    vocabulary = {word for name in names for word in name.split()}
    mended = " ".join(_respelt(word, vocabulary) for word in wanted.split())
    return mended if fits(mended) else None


def _respelt(word: str, vocabulary: set[str]) -> str:
    """A word that the faction uses is no typo, and a typo keeps the start of its word."""
    alike = sorted(known for known in vocabulary if known[:4] == word[:4])
    return (
        word if word in vocabulary else next(iter(get_close_matches(word, alike, 1, _NEAR)), word)
    )


def answers_to(top: Node, name: str, faction: Faction) -> bool:
    """Whether a unit is what `name` means in an ability of `faction`."""
    key = ("answers to", name, faction)
    if key not in top.cache:
        words = frozenset(map(stem, (top.option.name, *keywords(top))))
        top.cache[key] = _spells(meaning(faction, name) or stem(name), words)
    return bool(top.cache[key])


def _spells(phrase: str, words: frozenset[str]) -> bool:
    """Whether the phrase is a run of these keywords, as `Imperium Battleline Infantry` is."""
    parts = phrase.split()
    reached = [0]
    for end in range(1, min(len(parts), _LONGEST) + 1):
        if any(" ".join(parts[start:end]) in words for start in reached):
            reached.append(end)
    return bool(parts) and reached[-1] == len(parts)


def _sheets(faction: Faction) -> dict[str, frozenset[str]]:
    if faction not in _datasheets:
        known = faction.categories
        _datasheets[faction] = {
            stem(option.name): frozenset(
                stem(known[c].name) for c in option.categories if c in known
            )
            for option in faction.roots.entries
        }
    return _datasheets[faction]

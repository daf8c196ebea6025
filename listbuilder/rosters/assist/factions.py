"""Finds the catalogue that a typed name means."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import Header
from rules_engine.errors import MissingData

_MOST_LISTED = 30


def find_faction(name: str, games: Sequence[GameData]) -> tuple[GameData, Header]:
    """By its whole name, a part between dashes, some of its words, or a near spelling.

    Where several games have a catalogue of the same name, the first game's.
    """
    known: dict[str, tuple[GameData, Header]] = {}
    for data in games:
        for header in data.factions:
            known.setdefault(header.name, (data, header))
    typed = _plain(name)
    near = get_close_matches(typed, [part for each in known for part in _parts(each)], 1, 0.8)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda each: each == name,
        lambda each: _plain(each) == typed,
        lambda each: typed in _parts(each),
        lambda each: set(typed.split()) <= set(_plain(each).split()),
        lambda each: typed in _plain(each),
        lambda each: any(part in near for part in _parts(each)),
    )
    for test in tests if typed else ():
        found = [each for each in known if test(each)]
        if len(found) == 1:
            return known[found[0]]
        if found:
            raise MissingData(f"“{name}” could be {_listed(found)}. Give more of the name.")
    offered = f"It has {_listed(list(known))}." if known else "It has no factions."
    raise MissingData(f"The game data has no faction “{name}”. {offered}")


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join(re.findall(r"\w+", re.sub("['\u2019\u0300-\u036f]", "", letters)))


def _parts(name: str) -> list[str]:
    return [_plain(part) for part in (name, *re.split(" - |:", name))]


def _listed(names: list[str]) -> str:
    more = f"; and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return "; ".join(names[:_MOST_LISTED]) + more

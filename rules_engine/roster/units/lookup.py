"""What the rest of a faction's data says about one of its entries. Each index is built once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from weakref import WeakKeyDictionary

from rules_engine.catalogue.faction import Faction
from rules_engine.catalogue.model import Entry, Info, InfoGroup, InfoLink, Profile
from rules_engine.catalogue.options import Option
from rules_engine.roster.units import names
from rules_engine.roster.units.kinds import is_stat_line

_DEPTH = 2
"""How far below an entry its own kinds of model are looked for."""


class Lookup:
    """Holds no reference to its faction, so that it goes when the faction does."""

    def __init__(self, faction: Faction) -> None:
        roots = faction.roots.entries
        self.root_ids = frozenset(option.target_id for option in roots)
        self._root_names = {option.name for option in roots}
        self._category_names = {category.name for category in faction.categories.values()}
        self._stat_lines: dict[names.Words, Profile] | None = None

    @cached_property
    def root_stems(self) -> frozenset[names.Words]:
        return frozenset(map(names.stem, self._root_names))

    @cached_property
    def category_words(self) -> frozenset[names.Words]:
        return frozenset(map(names.words, self._category_names))

    @cached_property
    def marks_special_characters(self) -> bool:
        return any(map(names.marks_as_unique, self._category_names))

    @cached_property
    def word_counts(self) -> Counter[str]:
        """In how many names of units and categories each word stands."""
        everything = (*self._root_names, *self._category_names)
        return Counter(word for name in everything for word in set(names.words(name)))

    def stat_line(self, faction: Faction, name: str) -> Profile | None:
        """A stat line of that name from anywhere in the faction's data; the nearest file wins."""
        if self._stat_lines is None:
            items = [
                item
                for file in faction.files
                for item in (*file.shared_info, *_all_info((*file.roots, *file.shared)))
            ]
            self._stat_lines = {names.stem(p.name): p for p in _stat_lines(faction, items[::-1])}
        return self._stat_lines.get(names.stem(name))


_LOOKUPS: WeakKeyDictionary[Faction, Lookup] = WeakKeyDictionary()
_OFFERED: WeakKeyDictionary[Option, tuple[tuple[str, str, tuple[Profile, ...]], ...]]
_OFFERED = WeakKeyDictionary()


def lookup(faction: Faction) -> Lookup:
    if faction not in _LOOKUPS:
        _LOOKUPS[faction] = Lookup(faction)
    return _LOOKUPS[faction]


def offered(option: Option) -> tuple[tuple[str, str, tuple[Profile, ...]], ...]:
    """The name, type and stat lines of what an entry can hold, whether or not it is taken."""
    if option not in _OFFERED:
        _OFFERED[option] = tuple(_offered(option, _DEPTH))
    return _OFFERED[option]


def _offered(option: Option, depth: int) -> Iterator[tuple[str, str, tuple[Profile, ...]]]:
    for inner in (*option.contents.entries, *option.contents.groups):
        lines = tuple(_stat_lines(option.faction, inner.info))
        if lines or not inner.is_group:
            yield inner.name, inner.type, lines
        if depth > 1 and not inner.is_group and not lines and inner.type != "model":
            yield from _offered(inner, depth - 1)


def _all_info(entries: Iterable[Entry]) -> Iterator[Info]:
    for entry in entries:
        yield from entry.info
        yield from _all_info(entry.children)


def _stat_lines(faction: Faction, items: Iterable[Info]) -> Iterator[Profile]:
    for item in items:
        found = faction.info(item.target_id) if isinstance(item, InfoLink) else item
        for inner in found.info if isinstance(found, InfoGroup) else (found,):
            if isinstance(inner, Profile) and is_stat_line(typed := faction.typed(inner)):
                yield typed

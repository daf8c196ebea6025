"""The ways in which a list may speak of each entry of a faction."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rules_engine.catalogue.faction import Faction
from rules_engine.catalogue.model import Entry, Info, InfoGroup, InfoLink, Profile
from rules_engine.catalogue.options import Option
from rules_engine.formats.text import names

_WITH = re.compile(r" (?:w/ ?|w\. |with |\()", re.IGNORECASE)
_AND = re.compile(r",? and |, | ?[&+] ?| w/ ?| with ", re.IGNORECASE)
_AMOUNT = re.compile(r"(\d{1,2}) ?x? |(two|three|four|six) ", re.IGNORECASE)
_AMOUNTS = {"two": 2, "three": 3, "four": 4, "six": 6}
_MODE = re.compile(r" [-–] .*")

EXACT = 1.0
VARIANT = 0.8
"""`Boy` for `Boy w/ Shoota`."""


@dataclass(frozen=True)
class Speech:
    """How one entry is spoken of. Every name is a `names.form`."""

    called: dict[str, float]
    """Its names, each with how sure a match it is."""
    parts: dict[str, int]
    """For `2 Heavy bolters` or `Sword and shield`, the pieces that a list may give in its place."""
    profiles: frozenset[str]
    """What it has a profile for, which the official app lists as wargear."""


class Vocabulary:
    def __init__(self, faction: Faction) -> None:
        self.faction = faction
        self.settings: list[Option] | None = None
        """Its top-level entries that are settings, once a ruleset has said which."""
        self._speech: dict[tuple[Entry, ...], Speech] = {}
        self._below: dict[Entry, dict[str, str]] = {}
        self._within: dict[Option, frozenset[str]] = {}
        self._named: dict[Option, dict[str, list[Option]]] = {}

    @cached_property
    def roots(self) -> dict[str, list[Option]]:
        """Top-level entries by each of their names, the surest first."""
        return self._index(self.faction.roots.entries)

    @cached_property
    def roles(self) -> frozenset[str]:
        """What a list may have for a heading."""
        return frozenset(names.form(each.name) for each in self.faction.categories.values())

    def named(self, parent: Option) -> dict[str, list[Option]]:
        """What an entry holds directly, likewise."""
        if parent not in self._named:
            self._named[parent] = self._index(parent.contents.entries)
        return self._named[parent]

    def speech(self, option: Option) -> Speech:
        return self._spoken(option.layers)

    def below(self, option: Option) -> dict[str, str]:
        """Every form used for what it holds at any depth, and an entry's name for each."""
        found: dict[str, str] = {}
        for layer in option.layers:
            found |= self._under(layer)
        return found

    def within(self, option: Option) -> frozenset[str]:
        """Every form used for it, or for anything in it."""
        if option not in self._within:
            own = self.speech(option)
            self._within[option] = own.profiles.union(own.called, own.parts, self.below(option))
        return self._within[option]

    def _index(self, options: Iterable[Option]) -> dict[str, list[Option]]:
        index: dict[str, list[Option]] = {}
        for option in options:
            for form in self.speech(option).called:
                index.setdefault(form, []).append(option)
        return {
            form: sorted(found, key=lambda option: -self.speech(option).called[form])
            for form, found in index.items()
        }

    def _under(self, entry: Entry) -> dict[str, str]:
        """Entries are shared where options are not, so this is worked out once for each."""
        if entry not in self._below:
            found = self._below[entry] = {}
            for child in entry.children:
                layers = self._layers(child)
                for layer in layers:
                    found |= self._under(layer)
                if layers and layers[0].kind == "entry":
                    speech = self._spoken(layers)
                    for form in (*speech.called, *speech.parts, *speech.profiles):
                        found.setdefault(form, layers[0].name)
                    found[names.form(layers[0].name)] = layers[0].name
        return self._below[entry]

    def _layers(self, entry: Entry) -> tuple[Entry, ...]:
        layers: tuple[Entry, ...] = (entry,)
        while layers[0].target_id:
            target = self.faction.entry(layers[0].target_id)
            if target is None or target in layers:
                return ()
            layers = (target, *layers)
        return layers

    def _spoken(self, layers: tuple[Entry, ...]) -> Speech:
        if layers not in self._speech:
            entry = layers[0]
            info = (item for layer in layers for item in layer.info)
            profiles = frozenset(map(_profile_form, self._profiles(info, 0)))
            called = _called(layers)
            if entry.type == "model":
                called = dict.fromkeys(profiles, 0.5) | called if len(profiles) == 1 else called
            parts = {} if entry.type == "model" else _parts(entry.name)
            self._speech[layers] = Speech(called, parts, profiles - called.keys())
        return self._speech[layers]

    def _profiles(self, info: Iterable[Info], depth: int) -> Iterator[Profile]:
        for item in info:
            target = self.faction.info(item.target_id) if isinstance(item, InfoLink) else item
            if isinstance(target, Profile):
                yield target
            elif isinstance(target, InfoGroup) and depth < 3:
                yield from self._profiles(target.info, depth + 1)


def _profile_form(profile: Profile) -> str:
    return names.form(names.bare(_MODE.sub("", profile.name)))


def _called(layers: tuple[Entry, ...]) -> dict[str, float]:
    name = layers[0].name
    ways = [(name.rpartition(": ")[2], 0.6), (names.bare(name), 0.7)]
    if layers[0].type == "model":
        ways.append((_WITH.split(name)[0], VARIANT))
    for layer in layers:
        ways.append((layer.name, 0.85))
        for change in layer.modifiers:
            if change.field == "name" and not change.affects:
                changed = {"append": f"{name} {change.value}", "prepend": f"{change.value} {name}"}
                ways.append((changed.get(change.type, change.value), 0.9))
    ways.sort(key=lambda way: way[1])
    return {names.form(way): sure for way, sure in (*ways, (name, EXACT)) if way.strip()}


def _parts(name: str) -> dict[str, int]:
    parts: dict[str, int] = {}
    for piece in filter(None, map(str.strip, _AND.split(names.bare(name)))):
        amount = _AMOUNT.match(piece)
        count = (_AMOUNTS.get((amount[2] or "").lower()) or int(amount[1])) if amount else 1
        form = names.form(piece[amount.end() :] if amount else piece)
        parts[form] = parts.get(form, 0) + max(count, 1)
    return {} if list(parts) == [names.form(names.bare(name))] else parts

"""One catalogue together with those it links to and its game system: all that a force can see."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from rules_engine import limits
from rules_engine.catalogue.model import (
    Category,
    CostType,
    DataFile,
    Entry,
    Info,
    InfoGroup,
    InfoLink,
    Profile,
    ProfileType,
)
from rules_engine.catalogue.options import Contents, Layers, Option, Trait
from rules_engine.errors import LimitExceeded, UnreadableInput


class Faction:
    """Resolves ids for the forces of one catalogue. The nearest file wins where ids repeat."""

    def __init__(self, files: Sequence[DataFile], offering: Sequence[DataFile]) -> None:
        """`files` runs from the catalogue to the game system; `offering` give root entries."""
        self.files = tuple(files)
        self._offering = tuple(offering)
        self.header = files[0].header
        self.id = self.header.id
        self.name = self.header.name
        self.stepwise = any(file.stepwise for file in files)
        far_first = self.files[::-1]
        self.cost_types: dict[str, CostType] = {c.id: c for f in far_first for c in f.cost_types}
        self.categories: dict[str, Category] = {c.id: c for f in far_first for c in f.categories}
        self.profile_types: dict[str, ProfileType] = {
            kind.id: kind for file in far_first for kind in file.profile_types
        }
        self.limited_categories = tuple(c for c in self.categories.values() if c.constraints)
        self.priced_categories = tuple(
            c for c in self.categories.values() if any(price for _, price in c.costs)
        )
        self._traits: dict[tuple[Entry, object], bool] = {}
        self._typed: dict[int, Profile] = {}
        self._entries = {e.id: e for f in far_first for e in (*f.forces, *f.roots, *f.shared)}
        self._info = {i.id: i for f in far_first for i in (*f.rules, *f.shared_info)}

    def __repr__(self) -> str:
        return f"<Faction {self.name!r}>"

    @cached_property
    def roots(self) -> Contents:
        """What its forces may take at their top level."""
        own, *imported = self._offering
        entries = [*own.roots, *(e for file in imported for e in file.roots if e.importable)]
        unique = {option.key: option for option in reversed(self.options(entries))}
        return Contents(tuple(reversed(unique.values())))

    @cached_property
    def forces(self) -> tuple[Option, ...]:
        """The kinds of top-level force it can field, the game system's first."""
        files = dict.fromkeys((self.files[-1], *self.files))
        return self.options(entry for file in files for entry in file.forces)

    @cached_property
    def rules(self) -> tuple[Info, ...]:
        """Rules of the whole army."""
        return tuple(rule for file in self._offering for rule in file.rules)

    def options(
        self, entries: Iterable[Entry], prefix: str = "", group: Option | None = None
    ) -> tuple[Option, ...]:
        """The entries with links followed, in display order. A link to nothing offers nothing."""
        found = [layers for entry in entries if (layers := self._follow(entry))]
        found.sort(key=_display_order)
        return tuple(Option(self, layers, prefix, group) for layers in found)

    def holds(self, layers: Layers, trait: Trait) -> bool:
        """Whether an entry has a trait, or a group has it anywhere within. Builds no options."""
        key = (layers[-1], trait)
        if key not in self._traits:
            inside = self._below(layers) if layers[0].kind == "group" else ()
            self._traits[key] = trait(layers) or any(self.holds(each, trait) for each in inside)
        return self._traits[key]

    def _below(self, layers: Layers) -> Iterator[Layers]:
        children = (child for layer in layers for child in layer.children)
        return (found for child in children if (found := self._follow(child)))

    def stand_in(self, entry_id: str, name: str, *, force: bool = False) -> Option:
        """An empty option for something that a roster holds and this data lacks."""
        entry = Entry(entry_id, name, kind="force" if force else "entry")
        return Option(self, (entry,), missing=True)

    @cached_property
    def blank(self) -> Option:
        """An option with nothing to it, for nodes that stand for no entry."""
        return Option(self, (Entry(""),))

    def typed(self, profile: Profile) -> Profile:
        """One of this faction's profiles with its type's name, and its columns in printed order."""
        if id(profile) not in self._typed:
            kind = self.profile_types.get(profile.type_id)
            columns = dict(kind.characteristics) if kind else {}
            place = {type_id: index for index, type_id in enumerate(columns)}
            ordered = sorted(
                profile.characteristics, key=lambda c: place.get(c.type_id, len(place))
            )
            named = tuple(replace(c, name=columns.get(c.type_id) or c.name) for c in ordered)
            type_name = kind.name if kind else profile.type_name
            self._typed[id(profile)] = replace(profile, type_name=type_name, characteristics=named)
        return self._typed[id(profile)]

    def entry(self, entry_id: str) -> Entry | None:
        return self._entries.get(entry_id) or self._nested_entries.get(entry_id)

    def info(self, info_id: str) -> Info | None:
        return self._info.get(info_id) or self._nested_info.get(info_id)

    def _follow(self, entry: Entry) -> tuple[Entry, ...]:
        layers: tuple[Entry, ...] = (entry,)
        while layers[0].target_id:
            target = self.entry(layers[0].target_id)
            if target is None or target in layers:
                return ()
            layers = (target, *layers)
        return layers

    def _all_entries(self) -> Iterator[Entry]:
        pending = [e for file in self.files for e in (*file.forces, *file.roots, *file.shared)]
        while pending:
            entry = pending.pop()
            yield entry
            pending.extend(entry.children)

    @cached_property
    def link_targets(self) -> dict[str, str]:
        """What a shared query that names a link counts: in BattleScribe, every route to its target.

        New Recruit counts the link alone, so for its data this is empty.
        """
        links = () if self.stepwise else self._all_entries()
        return {link.id: link.target_id for link in links if link.target_id}

    @cached_property
    def _nested_entries(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self._all_entries() if not entry.target_id}

    @cached_property
    def _nested_info(self) -> dict[str, Info]:
        found: dict[str, Info] = {}
        pending = [*self._info.values(), *(i for e in self._all_entries() for i in e.info)]
        while pending:
            item = pending.pop()
            if isinstance(item, InfoGroup):
                pending.extend(item.info)
            if not isinstance(item, InfoLink):
                found[item.id] = item
        return found

    def check_links(self) -> None:
        """Refuse links that lead back to themselves, or nest past the limit."""
        heights: dict[Entry, int] = {}
        for entry in self._entries.values():
            self._height(entry, [], heights)

    def _height(self, entry: Entry, trail: list[Entry], heights: dict[Entry, int]) -> int:
        if entry in heights:
            return heights[entry]
        if entry in trail:
            steps = [step for step in trail[trail.index(entry) :] if not step.target_id] or [entry]
            names = " → ".join(step.name or step.id for step in (*steps, steps[0]))
            raise UnreadableInput(f"{self.name} has a link loop: {names}.")
        height = 0
        if len(trail) <= 2 * limits.NESTING:  # a link and its target are one level
            trail.append(entry)
            for child in entry.children:
                height = max(height, 1 + self._height(child, trail, heights))
            if entry.target_id and (target := self.entry(entry.target_id)):
                height = max(height, self._height(target, trail, heights))
            trail.pop()
        if height > limits.NESTING or len(trail) > 2 * limits.NESTING:
            raise LimitExceeded(
                f"{self.name} nests its entries past the limit of {limits.NESTING} deep."
            )
        heights[entry] = height
        return height


def _display_order(layers: tuple[Entry, ...]) -> tuple[bool, int]:
    index = layers[-1].sort_index
    return (index is None, index or 0)

"""What a codex defines once and its units name: rules, keywords, weapons, wargear and powers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules_engine.catalogue.model import (
    Category,
    CategoryLink,
    Entry,
    Info,
    InfoLink,
    Profile,
    Rule,
)
from rules_engine.errors import LimitExceeded
from rules_engine.formats.codex import schema
from rules_engine.formats.codex.bounds import army_limit
from rules_engine.formats.codex.faults import Faults, Path, choose_from, quoted, suggestion
from rules_engine.formats.codex.names import fold, make_id
from rules_engine.formats.codex.notation import parse_amount
from rules_engine.formats.codex.profiles import Profiles
from rules_engine.formats.codex.systems import System

MOST_PARTS = 500_000
"""Armouries and options multiply, so a small file could otherwise compile to a vast one."""

LEVEL = re.compile(r" ?\([^()]*\)$| [\dD][\dD+\"]*$")
_INVULNERABLE = re.compile(r"([2-6]\+) invulnerable save")
RULE_COLUMNS = ("Type", "Keywords", "Special Rules")


@dataclass(frozen=True, slots=True)
class UnitType:
    text: str
    keywords: tuple[str, ...]
    profile_type: str


@dataclass(frozen=True, slots=True, eq=False)
class Gear:
    """A weapon, a piece of wargear or a power, as the shared entry that models link to."""

    entry: Entry
    change: tuple[tuple[str, str], ...] = ()
    """The stats it changes on its bearer."""
    type: UnitType | None = None
    """The unit type it gives its bearer."""


Kit = tuple[tuple[Gear, int], ...]
"""Gear, with how many of each."""


def kit_name(kit: Kit) -> str:
    return " and ".join(g.entry.name if n == 1 else f"{n}× {g.entry.name}" for g, n in kit)


def kit_key(kit: Kit) -> str:
    return " ".join(sorted(f"{count} {gear.entry.id}" for gear, count in kit))


class Library:
    def __init__(self, codex: schema.Codex, system: System, faults: Faults) -> None:
        self.codex, self.system, self.faults = codex, system, faults
        self.id = system.id_of("codex", codex.id or codex.codex)
        self.profiles = Profiles(system, faults)
        self.info: dict[str, Info] = {}
        self.categories: dict[str, Category] = {}
        self.gear: dict[str, Gear] = {}
        self.unit_ids: dict[str, str] = {}
        self.passengers: set[str] = set()
        """The ids of the units that may take a transport."""
        self.armouries = {fold(name): name for name in codex.armouries}
        self._parts = 0
        self._owners: dict[str, str] = {}
        self._standard = {fold(name): name for name in system.categories}
        self._rules = {
            fold(name): Rule(system.id_of("rule", name), name, text)
            for name, text in system.rules.items()
        }
        for name, text in codex.rules.items():
            rule = Rule(make_id(self.id, "rule", name), name, text)
            self._rules[fold(name)] = self.info[rule.id] = rule
        for section in ("weapons", "wargear", "powers"):
            for name, item in getattr(codex, section).items():
                self._define(name, item, (section, name))

    def claim(self, parent: str, kind: str, name: str, explicit: str, path: Path) -> str:
        """The id of a named thing, which no other may have."""
        new_id = make_id(parent, kind, explicit or name)
        if (owner := self._owners.setdefault(new_id, name)) != name:
            self.faults.add((*path, "id"), f"{name} has the same id as {owner}. Change one.")
        return new_id

    def count_parts(self, parts: int) -> None:
        self._parts += parts
        if self._parts > MOST_PARTS:
            raise LimitExceeded(
                f"{self.faults.file}: its options multiply to more than {MOST_PARTS:,} entries, "
                "the limit for a codex."
            )

    def share(self, owner: str, info: Profile) -> InfoLink:
        self.info[info.id] = info
        return InfoLink(make_id(owner, info.id), info.id)

    def category(self, owner: str, name: str, primary: bool = False) -> CategoryLink:
        target = self.system.id_of("category", name)
        known = self._standard.get(fold(name))
        name = known or self.categories.setdefault(target, Category(target, name)).name
        return CategoryLink(make_id(owner, target), target, name, primary)

    def unit_type(self, text: str, path: Path) -> UnitType:
        """Reads `Infantry (Character)` or `Skimmer, Tank`: a unit type, then any keywords."""
        types = self.system.unit_types
        first, *rest = [word.strip() for word in re.split(r"[,()]", text) if word.strip()] or [text]
        name = next((name for name in types if fold(name) == fold(first)), None)
        if name is None:
            self.faults.add(path, f"{quoted(first)} is not a unit type.{choose_from(first, types)}")
            return UnitType(text, (first,), "")
        return UnitType(text.replace(first, name, 1), (name, *rest), types[name])

    def rule_links(self, owner: str, names: Iterable[str], path: Path) -> tuple[InfoLink, ...]:
        links = {}
        for index, name in enumerate(names):
            if rule := self._rule(name):
                links[rule.id] = InfoLink(make_id(owner, rule.id), rule.id)
                continue
            known = [rule.name for rule in self._rules.values()]
            advice = suggestion(name, known, "Give its text under rules: at the top level.")
            self.faults.add((*path, index), f"There is no rule called {quoted(name)}.{advice}")
        return tuple(links.values())

    def _rule(self, name: str) -> Rule | None:
        """`Stealth (2)` is a rule of its own, with the text of `Stealth`."""
        if rule := self._rules.get(fold(name)):
            return rule
        plain = LEVEL.sub("", name)
        if base := self._rules.get(fold(plain)):
            name, text = base.name + name[len(plain) :], base.description
        elif save := _INVULNERABLE.fullmatch(fold(name)):
            text = f"May save on {save[1]} in place of its armour, whatever the attack's AP."
        else:
            return None
        rule = Rule(make_id(self.id, "rule", name), name, text)
        self._rules[fold(name)] = self.info[rule.id] = rule
        return rule

    def kit(self, names: Iterable[str], path: Path) -> Kit:
        """Reads names such as `Rifle`, `2x Claw` and `Sword + Shield`."""
        counts: dict[Gear, int] = {}
        for index, written in enumerate(names):
            for part in [written] if fold(written) in self.gear else written.split(" + "):
                count, name = (1, part) if fold(part) in self.gear else parse_amount(part.strip())
                if gear := self.gear.get(fold(name)):
                    counts[gear] = counts.get(gear, 0) + count
                    continue
                known = [*(gear.entry.name for gear in self.gear.values()), *self.codex.armouries]
                advice = suggestion(name, known, "Define it under weapons, wargear or powers.")
                if fold(name) in self.armouries:
                    advice = " An armoury can only be offered by an option."
                self.faults.add((*path, index), f"There is no gear called {quoted(name)}.{advice}")
        return tuple(counts.items())

    def _define(self, name: str, item: schema.Item, path: Path) -> None:
        if fold(name) in self.gear or fold(name) in self.armouries:
            self.faults.add(path, f"{quoted(name)} also names other gear or an armoury.")
        gear_id = self.claim(self.id, "gear", name, item.id, path)
        profiles = list(self._gear_profiles(gear_id, name, item, path))
        printed = [
            word.strip()
            for profile in profiles
            for word in (profile.get(*RULE_COLUMNS) or "").split(",")
        ]
        rules = [*item.rules, *(word for word in printed if self._rule(word))]
        info: tuple[Info, ...] = (*profiles, *self.rule_links(gear_id, rules, (*path, "rules")))
        entry = Entry(gear_id, name, info=info, constraints=army_limit(gear_id, item.army_limit))
        self.gear[fold(name)] = (
            self._wargear(entry, item, path) if isinstance(item, schema.Wargear) else Gear(entry)
        )

    def _gear_profiles(
        self, gear_id: str, name: str, item: schema.Item, path: Path
    ) -> Iterator[Profile]:
        weapon = self.profiles.weapon
        if isinstance(item, schema.Weapon):
            if item.stats or not item.modes:
                yield weapon(make_id(gear_id, "stats"), name, item.stats, (*path, "stats"))
            for mode, stats in item.modes.items():
                mode_id = make_id(gear_id, "mode", mode)
                yield weapon(mode_id, f"{name} ({mode})", stats, (*path, "modes", mode))
        profile_type, stats = self.system.wargear, ""
        if isinstance(item, schema.Power):
            profile_type, stats = self.system.power, item.stats
            if item.attack:
                yield weapon(make_id(gear_id, "attack"), name, item.attack, (*path, "attack"))
        if item.text or stats:
            text = {self.system.columns(profile_type)[-1]: item.text}
            text_id = make_id(gear_id, "text")
            yield self.profiles.build(text_id, name, profile_type, stats, (*path, "stats"), text)

    def _wargear(self, entry: Entry, wargear: schema.Wargear, path: Path) -> Gear:
        kinds = dict.fromkeys(self.system.unit_types.values())
        for key in wargear.change:
            if not any(self.profiles.column(kind, key) for kind in kinds):
                columns = dict.fromkeys(c for kind in kinds for c in self.system.columns(kind))
                cause = f"No model has the stat {quoted(key)}.{choose_from(key, columns)}"
                self.faults.add((*path, "change", key), cause)
        unit_type = self.unit_type(wargear.type, (*path, "type")) if wargear.type else None
        return Gear(entry, tuple(wargear.change.items()), unit_type)

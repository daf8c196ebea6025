"""A selection read for what it is: a model, something that holds models, or gear."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.catalogue.model import Profile, Rule
from rules_engine.catalogue.options import Option
from rules_engine.roster import info
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import corrections, names
from rules_engine.roster.units.kinds import can_be_hurt, is_stat_line, kind_of
from rules_engine.roster.units.lookup import offered


class Part:
    """A node with its profiles sorted by kind."""

    def __init__(self, node: Node, parent: Part | None = None) -> None:
        self.node = node
        self.parent = parent
        self.name = node.name
        self.correction = corrections.of(node)
        self.stats: list[Profile] = []
        self.weapons: list[Profile] = []
        self.abilities: list[Profile] = []
        self.rules: list[Rule] = []
        self.group_stats: list[Profile] = []
        """The stat lines on the group that it was chosen from."""
        self.group_weapons: list[Profile] = []
        self.has_models = False
        """Whether it is a model, or holds some."""
        self.children = [Part(child, self) for child in node.children]
        self._sort_profiles()

    def walk(self) -> Iterator[Part]:
        yield self
        for child in self.children:
            yield from child.walk()

    def lineage(self) -> Iterator[Part]:
        """Itself, then what holds it."""
        part: Part | None = self
        while part is not None:
            yield part
            part = part.parent

    @property
    def bearers(self) -> list[Part]:
        return [child for child in self.children if child.has_models]

    @property
    def labels(self) -> list[str]:
        """Its name, then those of the groups that it was chosen from."""
        return [self.name, *(group.name for group in self.node.option.groups)]

    @property
    def is_armoured(self) -> bool:
        """Whether its first model has armour values."""
        lines = next((part.stats for part in self.walk() if part.stats), [])
        return any(kind_of(line) == "vehicle" for line in lines)

    def _sort_profiles(self) -> None:
        node, shown = self.node, info.visible(self.node)
        lent: set[int] = set()
        if node.children:
            end = len(shown)
            # Inner groups come later in `shown`, and have the last word on their members.
            for group in reversed(node.option.contents.groups):
                if group.info and node.taken(group):
                    start = end - len(info.shown(node, group.info))
                    lent.update(start + i for i in self._lend(group, shown[start:end]))
                    end = start
        for index, item in enumerate(shown):
            if isinstance(item, Rule):
                self.rules.append(item)
            elif index not in lent:
                kind = kind_of(item)
                sorts = {"weapon": self.weapons, "ability": self.abilities}
                sorts.get(kind, self.stats).append(item)

    def _lend(self, group: Option, items: list[info.Shown]) -> list[int]:
        """Hand a group's stat lines and weapons to the models in it; say which were handed on."""
        members = [child for child in self.children if group in child.node.option.groups]
        profiles = {i: item for i, item in enumerate(items) if isinstance(item, Profile)}
        stats = {i: item for i, item in profiles.items() if is_stat_line(item)}
        weapons = {i: item for i, item in profiles.items() if kind_of(item) == "weapon"}
        if not stats:
            members = [m for m in members if m.stats or m.node.option.type == "model"]
        for member in members:
            member.group_stats = member.group_stats or list(stats.values())
            member.group_weapons += weapons.values()
        return [*stats, *weapons] if members else []


def read(top: Node) -> Part:
    part = Part(top)
    _mark(part)
    return part


def _mark(part: Part) -> None:
    for child in part.children:
        _mark(child)
    if part.stats and not _only_changes_its_bearer(part):
        part.has_models = True
    else:
        part.has_models = bool(part.bearers or part.group_stats) or _is_bare_model(part)


def _only_changes_its_bearer(part: Part) -> bool:
    """Armour or a mount that comes with its wearer's new stat line, or a tank's commander."""
    bearer = part.parent
    if bearer is None or not bearer.stats or part.node.option.type != "upgrade":
        return False
    if not any(map(can_be_hurt, part.stats)):
        return True
    wearer = set(names.stem(names.without_band(bearer.stats[0].name)))
    lone = part.node.number == bearer.node.number and not part.bearers
    renamed = not wearer & set(names.words(part.name))
    return lone and renamed and all(wearer <= set(names.words(line.name)) for line in part.stats)


def _is_bare_model(part: Part) -> bool:
    """Whether something with no stat line is a model, by its entry's type or by its name."""
    holder, kind = part.parent, part.node.option.type
    if holder is None or part.stats:
        return False
    if any(names.likeness(part.name, weapon.name) >= 0.9 for weapon in part.weapons):
        return False
    lines = [line for above in holder.lineage() for line in above.stats]
    if holder.stats and holder.node.option.type == "model":
        named = any(names.likeness(part.name, line.name) >= 0.9 for line in holder.stats)
        return named and (kind == "model" or len(holder.stats) > 1) and not part.abilities
    if kind == "model":
        return True
    if part.abilities and not part.children:
        return False
    stem = names.stem(part.name)
    if any(stem == names.stem(line.name) for line in lines):
        return True
    if holder.node.option.type == "model" or not (part.children or part.weapons):
        return False
    return any(
        stem == names.stem(name) and name != part.name and (other == "model" or stats)
        for name, other, stats in offered(holder.node.option)
    )

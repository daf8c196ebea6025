"""The models of one unit: which there are, how many, and with which stat lines."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field, replace

from rules_engine.catalogue.model import Profile
from rules_engine.roster.units import corrections, names
from rules_engine.roster.units.kinds import can_be_hurt
from rules_engine.roster.units.lookup import lookup, offered
from rules_engine.roster.units.model import Gear
from rules_engine.roster.units.parts import Part

_SURE = 0.9
_SENTENCE = frozenset({"may", "additional", "extra", "add"})
_SQUADS = frozenset({"squad", "mob", "brood", "team", "unit"})
_LEADERS = frozenset({"sergeant", "leader", "champion", "commander", "superior", "exarch", "boss"})


@dataclass(eq=False)
class Stack:
    """Models that are alike so far."""

    kind: str
    """The id of their entry, or of their stat line where they have no entry."""
    name: str
    count: int
    profiles: tuple[Profile, ...]
    part: Part
    """The selection that they are, or that implies them."""
    implied: bool = False
    gear: list[Gear] = field(default_factory=list)
    specials: int = 0
    """How many of the unit's odd weapons each has been handed."""


class Muster:
    """Collects a unit's stacks. `root` may be a stack of several such units: `share` of them."""

    def __init__(self, root: Part, elsewhere: Container[Part], share: int) -> None:
        self.root = root
        self.share = share
        self.stacks: list[Stack] = []
        self.guesses: dict[str, list[str]] = {}
        """By topic: a correction of that topic settles them."""
        self.parts: list[Part] = []
        """Every selection in the unit, holders before what they hold."""
        self._elsewhere = elsewhere
        self._gather(root)
        self._count(root)
        self._make_way()
        kinds: dict[str, str] = {}
        for stack in self.stacks:  # each gun's crew may be an entry of its own
            stack.kind = kinds.setdefault(stack.name, stack.kind)

    def number(self, part: Part) -> int:
        return max(1, round(part.node.number / self.share))

    def children(self, part: Part) -> list[Part]:
        return [child for child in part.children if child not in self._elsewhere]

    def guess(self, topic: str, text: str) -> None:
        self.guesses.setdefault(topic, []).append(text)

    def under(self, part: Part) -> list[Stack]:
        if part is self.root:
            return list(self.stacks)
        return [stack for stack in self.stacks if part in stack.part.lineage()]

    def divide(self, stack: Stack, count: int) -> Stack:
        """`count` of a stack's models, as a stack of their own."""
        if count >= stack.count:
            return stack
        stack.count -= count
        taken = replace(stack, count=count, gear=list(stack.gear))
        self.stacks.insert(self.stacks.index(stack) + 1, taken)
        return taken

    def resize(self, kind: str, change: int) -> None:
        """The largest stack of a kind grows, or gives way first. One model always remains."""
        for stack in sorted((s for s in self.stacks if s.kind == kind), key=lambda s: -s.count):
            others = sum(other.count for other in self.stacks) - stack.count
            count = max(stack.count + change, 0 if others else 1)
            change -= count - stack.count
            stack.count = count

    def stand_in(self) -> None:
        """One model for a unit in which the data shows none."""
        root = self.root
        lines = () if root.node.missing else self._borrowed(root)
        self.stacks.append(
            Stack(root.node.option.target_id, root.name, self.number(root), lines, root)
        )
        if not root.node.missing:
            self.guess("models", "The data lists no models, so it counts as one.")

    def _gather(self, part: Part) -> None:
        self.parts.append(part)
        for child in self.children(part):
            self._gather(child)

    def _count(self, part: Part) -> None:
        start = len(self.stacks)
        for child in self.children(part):
            if child.has_models:
                self._count(child)
        inner = self.stacks[start:]
        if part.stats and part.has_models:
            self.stacks[start:start] = self._implied(part, inner)
        elif part.has_models and (not part.bearers or (part.group_stats and not inner)):
            self.stacks.append(self._bare(part))

    def _bare(self, part: Part) -> Stack:
        """A model whose stat line is on its group, on its unit, or nowhere."""
        times, name = names.counted(part.name)
        kind = part.node.option.target_id
        pool = part.group_stats or next((p.stats for p in part.lineage() if p.stats), [])
        lines = _closest(name, pool, 0) if pool else ()
        if not part.group_stats and (not lines or names.likeness(name, lines[0].name) < _SURE):
            lines = self._borrowed(part, lines)
        if lines and names.has_any(name, _SENTENCE):
            kind, name = lines[0].id, names.without_band(lines[0].name)
        elif _is_named_for_gear(part, lines):
            name = names.without_band(lines[0].name)
        return Stack(kind, name, times * self.number(part), lines, part)

    def _borrowed(self, part: Part, pooled: tuple[Profile, ...] = ()) -> tuple[Profile, ...]:
        """The stat line of a model of the same name in the unit or the faction, or the nearest."""
        option, holder = part.node.option, part.parent or part
        near = [line for _, _, lines in offered(holder.node.option) for line in lines]
        taken = [line for sibling in holder.children for line in sibling.stats]
        if same := _closest(part.name, taken, _SURE) or _closest(part.name, near, _SURE):
            return same
        if pooled:
            return pooled
        far = lookup(option.faction).stat_line(option.faction, part.name)
        lines = (far,) if far else _closest(part.name, taken or near, 0.2)
        whose = "another unit's" if far else f"that of {lines[0].name}" if lines else ""
        remedy = f", so {whose} is shown" if whose else ""
        self.guess("stats", f"The data gives {part.name} no stat line{remedy}.")
        return lines

    def _implied(self, part: Part, inner: list[Stack]) -> list[Stack]:
        """The models that a selection's own stat lines stand for."""
        number, option = self.number(part), part.node.option
        tracks = _tracks(part.stats)
        known = corrections.known(part.node).extra_models
        used = {names.without_band(line.name) for stack in inner for line in stack.profiles}
        spare = [
            lines
            for name, lines in tracks.items()
            if lines[0].id in known or (name not in used and not _is_optional(part, name, tracks))
        ]
        if not inner and all(c.stats or c.group_stats or c.bearers for c in part.bearers):
            spare = spare or list(tracks.values())[:1]
        if not spare:
            return []
        if not known and _is_one_model(part, spare, inner):
            times, name = names.counted(part.name)
            lines = tuple(line for track in spare for line in track)
            if len(spare) == 1 and (inner or _is_named_for_gear(part, lines)):
                name = names.without_band(lines[0].name)
            return [Stack(option.target_id, name, times * number, lines, part)]
        stacks = [
            Stack(lines[0].id, names.without_band(lines[0].name), number, lines, part, implied=True)
            for lines in spare
        ]
        self._size(part, stacks)
        return stacks

    def _size(self, part: Part, stacks: list[Stack]) -> None:
        known = corrections.known(part.node).extra_models
        rank_and_file = [s for s in stacks if not names.has_any(s.name, _LEADERS)][:1]
        for stack in stacks:
            if stack.kind in known:
                stack.count *= known[stack.kind]
            elif stack in rank_and_file and not known:
                stack.count *= max(names.counted(part.name)[0], _fixed_weapons(part))
        sizes = names.listed(f"{stack.count}× {stack.name}" for stack in stacks)
        source = "as in the army's book" if known else "which may be too few"
        self.guess("models", f"The data gives no model count: {sizes} assumed, {source}.")

    def _make_way(self) -> None:
        """`Replace two Guardsmen with a team` takes two from those that no selection counts."""
        for stack in list(self.stacks):
            for label in () if stack.implied else stack.part.labels:
                count = names.models_replaced(label)
                for other in self.under(stack.part.parent or self.root) if count else ():
                    if other.implied and set(names.stem(other.name)) <= set(names.words(label)):
                        other.count = max(0, other.count - count * stack.count)


def _tracks(lines: list[Profile]) -> dict[str, tuple[Profile, ...]]:
    """Stat lines by model: those that differ only in their band of wounds are one model's."""
    found: dict[str, tuple[Profile, ...]] = {}
    for line in lines:
        name = names.without_band(line.name)
        if line not in found.get(name, ()):
            found[name] = (*found.get(name, ()), line)
    return found


def _closest(name: str, lines: list[Profile], least: float) -> tuple[Profile, ...]:
    tracks = _tracks(lines)
    said = set(names.words(name))

    def score(other: str) -> float:
        quoted = names.has_any(name, _SENTENCE) and set(names.stem(other)) <= said
        return _SURE + len(other) / 1000 if quoted else names.likeness(name, other)

    best = max(tracks, key=lambda o: (score(o), not names.has_any(o, _LEADERS)), default=None)
    return tracks[best] if best is not None and score(best) >= least else ()


def _is_optional(part: Part, name: str, tracks: dict[str, tuple[Profile, ...]]) -> bool:
    """Whether a stat line on a unit is for a model that it could take, and has not."""
    if len(tracks) == 1 and not part.bearers:
        return False
    return any(
        names.likeness(other, name) >= _SURE
        or (kind == "model" and not lines and _closest(other, part.stats, 0) == tracks[name])
        for other, kind, lines in offered(part.node.option)
        if not names.has_any(other, _SENTENCE)
    )


def _is_one_model(part: Part, tracks: list[tuple[Profile, ...]], inner: list[Stack]) -> bool:
    """Whether a selection is itself the model, and not a squad that only lists stat lines."""
    if len(tracks) == 1:
        squad = names.has_any(part.name, _SQUADS) and part.node.option.type != "model"
        return not squad or (names.likeness(part.name, tracks[0][0].name) >= 0.5 and not inner)
    firsts = [lines[0] for lines in tracks]
    if len({line.type_name for line in firsts}) == len(firsts) or sum(map(can_be_hurt, firsts)) < 2:
        return True
    if len({names.stem(names.without_mode(line.name)) for line in firsts}) == 1:
        return True
    return part.node.option.type == "model" and not names.has_any(part.name, _SQUADS)


def _is_named_for_gear(part: Part, lines: tuple[Profile, ...]) -> bool:
    """Whether a selection is called `Autocannon` or `Power Armour`, and brings its bearer."""
    if not lines or names.likeness(part.name, lines[0].name) > 0.3:
        return False
    holder = part.parent if part.node.option.type == "upgrade" else None
    if holder and names.likeness(holder.name, lines[0].name) >= _SURE:
        return True
    said = set(names.stem(part.name))
    return any(said >= set(names.stem(item.name)) for item in part.children) or any(
        names.likeness(part.name, weapon.name) > 0.3 for weapon in part.weapons
    )


def _fixed_weapons(part: Part) -> int:
    """A squad that must take three of a weapon has at least three models."""
    fixed = [c.node.amount for c in part.children if c.weapons and c.node.option.is_fixed]
    return max(fixed, default=1)

"""An entry as it is offered in one place, with its links followed and their contents merged."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from rules_engine.catalogue.logic import Constraint, Modifier
from rules_engine.catalogue.model import Association, CategoryLink, Entry, Info

if TYPE_CHECKING:
    from rules_engine.catalogue.faction import Faction

_STEPS = (
    ("set", "add", "remove", "set-primary", "unset-primary"),
    ("append", "prepend"),
    ("increment", "decrement", "multiply", "divide", "modulo", "power"),
    ("floor", "ceil"),
    ("replace",),
)
MODIFIER_STEP = {kind: step for step, kinds in enumerate(_STEPS) for kind in kinds}
"""The modifier types the engine applies, and the order New Recruit applies them in."""


Layers = tuple[Entry, ...]
"""An entry and then the links that led to it, innermost first."""
Trait = Callable[[Layers], bool]

_OLD_POINTS_ID = "points"
_MESSAGES = ("error", "warning", "info")


def _modified(layers: Layers) -> set[str]:
    return {m.field for layer in layers for m in layer.modifiers if not m.affects}


def _compulsory(layers: Layers) -> bool:
    minimums = [limit for layer in layers for limit in layer.constraints if limit.type == "min"]
    return any(limit.value > 0 or limit.id in _modified(layers) for limit in minimums)


def _starts_filled(layers: Layers) -> bool:
    given = any(layer.default_amount for layer in layers)
    return given or _compulsory(layers) or "defaultAmount" in _modified(layers)


def _speaks(layers: Layers) -> bool:
    modifiers = (modifier for layer in layers for modifier in layer.modifiers)
    return layers[0].kind == "group" and any(m.affects or m.field in _MESSAGES for m in modifiers)


class Contents:
    """What a selection or a force may hold. A group is opened only when it is needed."""

    def __init__(self, options: tuple[Option, ...]) -> None:
        self.options = options

    @cached_property
    def _flat(self) -> list[Option]:
        return [member for option in self.options for member in option.flattened()]

    @cached_property
    def entries(self) -> tuple[Option, ...]:
        return tuple(option for option in self._flat if not option.is_group)

    @cached_property
    def groups(self) -> tuple[Option, ...]:
        return tuple(option for option in self._flat if option.is_group)

    @cached_property
    def watched(self) -> tuple[Option, ...]:
        """Options that can be in breach while nothing is chosen from them."""
        return tuple(_having(self.options, _compulsory))

    @cached_property
    def shifting(self) -> tuple[Option, ...]:
        """Options that an edit elsewhere can make compulsory, or withdraw."""
        return tuple(option for option in self._flat if option.may_shift)

    @cached_property
    def speaking_groups(self) -> tuple[Option, ...]:
        """Groups whose modifiers matter even when nothing is chosen from them."""
        return tuple(_having(self.options, _speaks))

    @cached_property
    def _by_key(self) -> dict[str, Option]:
        return {option.key: option for option in reversed(self._flat)}

    @cached_property
    def _by_entry_id(self) -> dict[str, Option]:
        return {option.entry_id: option for option in reversed(self.entries)}

    def get(self, key: str) -> Option | None:
        return self._by_key.get(key)

    def resolve(self, entry_id: str, group_id: str = "") -> Option | None:
        """The option that a saved selection names."""
        key = f"{entry_id}@{group_id}" if group_id else entry_id
        return self._by_key.get(key) or self._by_entry_id.get(entry_id)

    def find(self, identifier: str) -> Option | None:
        """An entry by its key, its own id, or the id of a link to it; direct matches first."""
        found = self.resolve(identifier)
        return found or next((option for option in self.entries if identifier in option.ids), None)


def _having(options: tuple[Option, ...], trait: Trait) -> Iterator[Option]:
    for option in options:
        if option.faction.holds(option.layers, trait):
            if trait(option.layers):
                yield option
            if option.is_group:
                yield from _having(option.children, trait)


class Option:
    """An entry, group or force entry at one place in a faction's tree. Children load lazily."""

    def __init__(
        self,
        faction: Faction,
        layers: Layers,
        prefix: str = "",
        group: Option | None = None,
        *,
        missing: bool = False,
    ) -> None:
        entry = layers[0]
        self.faction = faction
        self.layers = layers
        self.group = group
        self.missing = missing
        """A stand-in for something that a roster holds and the data does not."""
        self.name = entry.name
        self.type = entry.type
        self.is_group = entry.kind == "group"
        self.is_force = entry.kind == "force"
        self.target_id = entry.id
        self._prefix = prefix + "".join(f"{link.id}::" for link in layers[:0:-1])
        self.entry_id = self._prefix + entry.id
        """The id that roster files use: each link crossed from the root, then the entry."""
        self.group_id: str = group.entry_id if group else ""
        self.key = f"{self.entry_id}@{self.group_id}" if group else self.entry_id
        """Names this option among everything its parent offers."""
        self.groups: tuple[Option, ...] = group.enclosing if group else ()
        """The groups around it, innermost first."""
        self.hidden = any(layer.hidden for layer in layers)
        self.collective = any(layer.collective for layer in layers)
        self.constraints: tuple[Constraint, ...] = sum((x.constraints for x in layers), ())
        self.modifiers, self.reaching = self._split_modifiers()
        self.may_be_compulsory = _compulsory(layers)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        """Its entry's id and those of the links to it."""
        return tuple(layer.id for layer in self.layers)

    @cached_property
    def own_key(self) -> str:
        """What a constraint that is not shared counts: this option and no other route to it."""
        return "=" + self.key

    @cached_property
    def enclosing(self) -> tuple[Option, ...]:
        return (self, *self.groups)

    @property
    def place_keys(self) -> frozenset[str]:
        return frozenset(key for each in (self, *self.groups) for key in (*each.ids, each.own_key))

    def __repr__(self) -> str:
        return f"<Option {self.name!r}>"

    def _split_modifiers(self) -> tuple[dict[str, list[Modifier]], tuple[Modifier, ...]]:
        """Its own modifiers by field, and those that reach other nodes."""
        own: dict[str, list[Modifier]] = {}
        reaching = []
        if self.group and "category" in self.group.modifiers:
            own["category"] = list(self.group.modifiers["category"])
        for layer in self.layers:
            for modifier in layer.modifiers:
                if modifier.affects:
                    reaching.append(modifier)
                else:
                    own.setdefault(modifier.field, []).append(modifier)
        return own, tuple(reaching)

    @cached_property
    def plain_range(self) -> tuple[int, int | None] | None:
        """Its least and most, if every limit on it is an unmodified count in its own parent."""
        for limit in self.constraints:
            query = limit.query
            simple = (query.field, query.scope) == ("selections", "parent") and not query.percent
            deep = query.child_selections or query.child_forces
            if (
                not simple
                or deep
                or limit.id in self.modifiers
                or limit.value % 1
                or limit.negative
            ):
                return None
        limits = [(c.type, max(0, int(c.value))) for c in self.constraints if c.value != -1]
        least = max((value for kind, value in limits if kind == "min"), default=0)
        return least, min((value for kind, value in limits if kind == "max"), default=None)

    @cached_property
    def grows_with(self) -> frozenset[str]:
        """What a limit in its parent, its own or a group's, counts beyond that parent."""
        local = (limit.id for limit in self.constraints if limit.query.scope == "parent")
        gates = (g for field in local for m in self.modifiers.get(field, ()) for g in m.gates)
        queries = (repeat.query for gate in gates for repeat in gate.repeats)
        own = frozenset(q.child_id for q in queries if q.scope not in ("self", "parent"))
        return own | self.group.grows_with if self.group else own

    @cached_property
    def may_hide(self) -> bool:
        return any(each.hidden or "hidden" in each.modifiers for each in (self, *self.groups))

    @cached_property
    def members(self) -> tuple[Option, ...]:
        """For a group, everything in it and in its groups."""
        return tuple(self.flattened()[1:])

    @cached_property
    def prices(self) -> dict[str, float]:
        """The price of one before modifiers, by cost type id. A link's beats its target's."""
        listed = {kind: price for layer in self.layers for kind, price in layer.costs}
        if _OLD_POINTS_ID in listed and _OLD_POINTS_ID not in self.faction.cost_types:
            points = self.faction.files[-1].points_type
            listed.setdefault(points.id if points else "", listed[_OLD_POINTS_ID])
        return {k: price for k, price in listed.items() if price and k in self.faction.cost_types}

    @cached_property
    def modified_costs(self) -> tuple[str, ...]:
        return tuple(field for field in self.modifiers if field in self.faction.cost_types)

    @cached_property
    def brings_costs(self) -> bool:
        """Whether a new one starts with anything, which may add to its price or change it."""
        return any(option.starts_filled for option in self.contents.options)

    @property
    def may_shift(self) -> bool:
        if any(limit.automatic and limit.id in self.modifiers for limit in self.constraints):
            return True
        return self.may_be_compulsory and any("hidden" in o.modifiers for o in (self, *self.groups))

    @cached_property
    def has_messages(self) -> bool:
        return not self.modifiers.keys().isdisjoint(_MESSAGES)

    @cached_property
    def children(self) -> tuple[Option, ...]:
        group = self if self.is_group else None
        prefix = "" if self.is_force else self._prefix
        entries = [child for layer in self.layers for child in layer.children]
        return self.faction.options(entries, prefix, group)

    @cached_property
    def contents(self) -> Contents:
        """For a force, its faction's root entries; `children` are then its kinds of child force."""
        return self.faction.roots if self.is_force else Contents(self.children)

    def shares(self, constraint: Constraint) -> bool:
        """Whether a limit counts every route to its entry, and not this one alone.

        A link's limit in its own parent is its own, whatever it says: one heavy weapon in the
        turret does not forbid the same in the hull.
        """
        query = constraint.query
        return query.shared and (
            query.scope != "parent" or constraint in self.layers[0].constraints
        )

    def flattened(self) -> list[Option]:
        """Itself and, for a group, everything in it and in its groups."""
        if not self.is_group:
            return [self]
        return [self, *(member for child in self.children for member in child.flattened())]

    @cached_property
    def category_links(self) -> tuple[CategoryLink, ...]:
        return sum((layer.categories for layer in self.layers), ())

    @cached_property
    def primary(self) -> str | None:
        """The id of its battlefield role before modifiers. A link's beats its target's."""
        for layer in reversed(self.layers):
            for link in layer.categories:
                if link.primary:
                    return link.target_id
        return None

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """Category ids before modifiers, those of the groups around it included."""
        if self.is_force:
            return ()
        role = self.primary
        replaced = self.layers[0].categories if len(self.layers) > 1 else ()
        old_role = next((link for link in replaced if link.primary), None)
        own = [
            link.target_id
            for link in self.category_links
            if link is not old_role or link.target_id == role
        ]
        return tuple(dict.fromkeys([*own, *(self.group.categories if self.group else ())]))

    @property
    def kind_keys(self) -> frozenset[str]:
        """Everything but categories that a `childId` can name it by."""
        if self.is_force:
            return self.place_keys | {"any", "force", self.faction.id}
        return self.place_keys | ({"group"} if self.is_group else {"any", "entry", self.type})

    @cached_property
    def keys(self) -> frozenset[str]:
        return self.kind_keys.union(self.categories)

    @cached_property
    def info(self) -> tuple[Info, ...]:
        return sum((layer.info for layer in self.layers), ())

    @cached_property
    def associations(self) -> tuple[Association, ...]:
        return sum((layer.associations for layer in self.layers), ())

    @property
    def default_id(self) -> str:
        return next((x.default_id for x in reversed(self.layers) if x.default_id), "")

    @property
    def default_amount(self) -> str:
        return next((x.default_amount for x in reversed(self.layers) if x.default_amount), "")

    @property
    def step(self) -> int:
        return max(layer.step for layer in self.layers)

    @property
    def flatten(self) -> bool:
        return any(layer.flatten for layer in self.layers)

    @property
    def exportable(self) -> bool:
        return all(layer.exportable for layer in self.layers)

    @cached_property
    def starts_filled(self) -> bool:
        """Whether a new parent may start with some of it."""
        return self.faction.holds(self.layers, _starts_filled)

    @cached_property
    def has_choices(self) -> bool:
        """Whether two of it can be equipped differently, so that they do not simply stack."""
        return any(
            not option.collective and not option.hidden and not option.is_fixed
            for option in self.contents.entries
        )

    @cached_property
    def is_fixed(self) -> bool:
        """Whether its parent always holds the same number of it, equipped the same way."""
        limits = [limit for limit in self.constraints if limit.query.scope == "parent"]
        least = {limit.value for limit in limits if limit.type == "min"}
        most = {limit.value for limit in limits if limit.type == "max"}
        modified = any(limit.id in self.modifiers for limit in limits)
        return bool(least & most) and not modified and not self.has_choices

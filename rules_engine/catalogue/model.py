"""One file of game data as immutable values. Every format compiles to these."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from rules_engine.catalogue.logic import ConditionGroup, Constraint, Modifier, Query

POINTS_NAMES = ("pts", "points", "point(s)", "pt", "point")
_FOLDER_NAME = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)+")
_SHORT_FOR = {"wh40k": "Warhammer 40,000", "40k": "40,000"}


@dataclass(frozen=True, slots=True)
class CostType:
    id: str
    name: str
    default_limit: float | None = None
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Characteristic:
    name: str
    value: str
    type_id: str = ""


@dataclass(frozen=True, slots=True)
class ProfileType:
    id: str
    name: str
    characteristics: tuple[tuple[str, str], ...] = ()
    """Each characteristic type's id and name, in printed order."""


@dataclass(frozen=True, slots=True)
class Profile:
    """A stat line: a model's, a weapon's, or an ability with one column of text."""

    id: str
    name: str
    type_id: str = ""
    type_name: str = ""
    characteristics: tuple[Characteristic, ...] = ()
    hidden: bool = False
    modifiers: tuple[Modifier, ...] = ()
    page: str = ""
    publication_id: str = ""
    annotation: str = ""

    def get(self, *names: str) -> str | None:
        """The value of the first characteristic with one of these names, in any letter case."""
        wanted = {name.casefold() for name in names}
        return next((c.value for c in self.characteristics if c.name.casefold() in wanted), None)


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    name: str
    description: str = ""
    hidden: bool = False
    modifiers: tuple[Modifier, ...] = ()
    page: str = ""
    publication_id: str = ""
    annotation: str = ""


@dataclass(frozen=True, slots=True)
class InfoLink:
    """Attaches the shared profile, rule or info group `target_id`."""

    id: str
    target_id: str
    hidden: bool = False
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class InfoGroup:
    id: str
    name: str
    info: tuple[Info, ...] = ()
    hidden: bool = False
    modifiers: tuple[Modifier, ...] = ()


Info = Profile | Rule | InfoLink | InfoGroup


@dataclass(frozen=True, slots=True, eq=False)
class Category:
    """A keyword or a battlefield role."""

    id: str
    name: str
    hidden: bool = False
    constraints: tuple[Constraint, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    info: tuple[Info, ...] = ()
    costs: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class CategoryLink:
    """On an entry, gives it a category. On a force entry, is a slot of its chart."""

    id: str
    target_id: str
    name: str = ""
    primary: bool = False
    hidden: bool = False
    constraints: tuple[Constraint, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Association:
    """Lets a selection point at others, as an item is given to one model."""

    id: str
    name: str
    query: Query
    minimum: int = 0
    maximum: int | None = None
    when: ConditionGroup | None = None
    label: str = ""
    fills_itself: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """Something to select, a group of such things, a kind of force, or a link to any of them.

    A link has a `target_id`; it takes its target's name and adds its own contents to the target's.
    """

    id: str
    name: str = ""
    kind: Literal["entry", "group", "force"] = "entry"
    type: str = "upgrade"
    """`unit`, `model` or `upgrade`. Real data is unreliable about it."""
    target_id: str = ""
    children: tuple[Entry, ...] = ()
    costs: tuple[tuple[str, float], ...] = ()
    """Cost type id and the price of one."""
    constraints: tuple[Constraint, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    categories: tuple[CategoryLink, ...] = ()
    info: tuple[Info, ...] = ()
    associations: tuple[Association, ...] = ()
    hidden: bool = False
    collective: bool = False
    importable: bool = True
    default_id: str = ""
    """A group's starting choice: the id of one of its entries or links, or `none`."""
    default_amount: str = ""
    """How many to start with; `1,1` is two stacks of one."""
    step: int = 1
    sort_index: int | None = None
    flatten: bool = False
    exportable: bool = True
    page: str = ""
    publication_id: str = ""


@dataclass(frozen=True, slots=True)
class CatalogueLink:
    target_id: str
    name: str = ""
    import_roots: bool = True


@dataclass(frozen=True, slots=True)
class Header:
    """What can be said of a data file without compiling it."""

    id: str
    name: str
    system_id: str = ""
    """Empty for a game system."""
    revision: str = ""
    library: bool = False

    @property
    def is_system(self) -> bool:
        return not self.system_id

    @property
    def title(self) -> str:
        """Its name for people. Some games go by their repository's, such as `wh40k-5th-edition`."""
        if not _FOLDER_NAME.fullmatch(self.name):
            return self.name
        words = re.split("[-_]", self.name)
        return " ".join(_SHORT_FOR.get(word, word.capitalize()) for word in words)


@dataclass(frozen=True, slots=True, eq=False)
class DataFile:
    """A game system or a catalogue."""

    header: Header
    links: tuple[CatalogueLink, ...] = ()
    cost_types: tuple[CostType, ...] = ()
    profile_types: tuple[ProfileType, ...] = ()
    categories: tuple[Category, ...] = ()
    forces: tuple[Entry, ...] = ()
    roots: tuple[Entry, ...] = ()
    """What a force may take at its top level."""
    shared: tuple[Entry, ...] = ()
    rules: tuple[Info, ...] = ()
    """Rules of the whole army."""
    shared_info: tuple[Info, ...] = ()
    publications: tuple[tuple[str, str], ...] = ()
    stepwise: bool = False
    """Written for New Recruit, which orders modifiers by type where BattleScribe goes as listed."""
    ruleset: str = ""
    """The ruleset's key, where the file states it; otherwise rulesets recognise their data."""
    unknown: tuple[str, ...] = ()
    """Constructs in the file that the engine does not know, by name."""

    @property
    def points_type(self) -> CostType | None:
        """The cost that players call points; it has no fixed id or spelling."""
        named = (kind for kind in self.cost_types if kind.name.casefold() in POINTS_NAMES)
        return next(named, self.cost_types[0] if self.cost_types else None)

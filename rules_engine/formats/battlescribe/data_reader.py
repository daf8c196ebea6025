"""A game system or catalogue, in XML or JSON of any schema, compiled to catalogue values."""

from __future__ import annotations

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from rules_engine.catalogue.logic import ConditionGroup
from rules_engine.catalogue.model import (
    Association,
    CatalogueLink,
    Category,
    CategoryLink,
    Characteristic,
    CostType,
    DataFile,
    Entry,
    Header,
    Info,
    InfoGroup,
    InfoLink,
    Profile,
    ProfileType,
    Rule,
)
from rules_engine.errors import MissingData, UnreadableInput
from rules_engine.formats.battlescribe import vocabulary
from rules_engine.formats.battlescribe.logic_reader import LogicReader
from rules_engine.formats.battlescribe.old_schemas import upgrade_data
from rules_engine.formats.battlescribe.tree import (
    Tree,
    flag,
    items,
    keyword,
    number,
    parse,
    parse_root,
    prose,
    text,
)

Kind = Literal["entry", "group", "force"]

_CHILDREN: tuple[tuple[str, Kind], ...] = (
    ("selectionEntries", "entry"),
    ("entryLinks", "entry"),
    ("selectionEntryGroups", "group"),
)
_FORCES: tuple[tuple[str, Kind], ...] = (("forceEntries", "force"), ("forceEntryLinks", "force"))
_SHARED: tuple[tuple[str, Kind], ...] = (
    ("sharedSelectionEntries", "entry"),
    ("sharedSelectionEntryGroups", "group"),
    ("sharedForceEntries", "force"),
)
_INFO = ("profiles", "rules", "infoGroups", "infoLinks")
_OURS = "rollcall-"
"""A game system exported with a codex has this id, followed by its ruleset's key."""
_WORD = re.compile(r"[A-Za-z-]*[g-zG-Z][A-Za-z-]*")


def read_header(name: str, content: bytes) -> Header | None:
    """What a file says it is, or None if it is XML or JSON of another kind."""
    root, tree = parse_root(name, content)
    return _header(name, root, tree) if root in ("gameSystem", "catalogue") else None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A file compiles to many objects and no cycles; looking for some takes a third of the time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


@_collector_paused()
def read_data_file(name: str, content: bytes) -> DataFile:
    root, tree = parse(name, content)
    if root not in ("gameSystem", "catalogue"):
        raise UnreadableInput(f"{name} is neither a game system nor a catalogue.")
    header = _header(name, root, tree)
    try:
        file = _Reader().file(header, upgrade_data(tree))
    except UnreadableInput as fault:
        raise UnreadableInput(f"In {name}, {fault}") from fault
    ids = [force.id for force in file.forces] + [kind.id for kind in file.cost_types]
    if header.is_system and not any(ids):
        raise UnreadableInput(f"{name} is not a game system: it has no forces and no cost types.")
    return file


def _header(name: str, root: str, tree: Tree) -> Header:
    system_id = text(tree, "gameSystemId") if root == "catalogue" else ""
    if not text(tree, "id"):
        raise UnreadableInput(f"{name} has no id.")
    if root == "catalogue" and not system_id:
        raise MissingData(f"{name} is a catalogue that names no game system.")
    title = _name(tree) or name
    return Header(text(tree, "id"), title, system_id, text(tree, "revision"), flag(tree, "library"))


def _name(tree: Tree) -> str:
    return prose(tree, "name").strip()


def _costs(tree: Tree) -> tuple[tuple[str, float], ...]:
    """Entries pasted in from an older file keep its `costTypeId`."""
    return tuple(
        (text(cost, "typeId") or text(cost, "costTypeId"), number(cost, "value"))
        for cost in items(tree, "costs")
    )


def _cost_type(tree: Tree) -> CostType:
    limit = number(tree, "defaultCostLimit", -1)
    return CostType(
        text(tree, "id"), _name(tree), limit if limit >= 0 else None, flag(tree, "hidden")
    )


def _profile_type(tree: Tree) -> ProfileType:
    columns = tuple((text(c, "id"), _name(c)) for c in items(tree, "characteristicTypes"))
    return ProfileType(text(tree, "id"), _name(tree), columns)


def _catalogue_link(tree: Tree) -> CatalogueLink:
    return CatalogueLink(text(tree, "targetId"), _name(tree), flag(tree, "importRootEntries"))


class _Reader:
    def __init__(self) -> None:
        self.logic = LogicReader()
        self.ids: set[str] = set()

    def file(self, header: Header, tree: Tree) -> DataFile:
        self.logic.note_keys(tree)
        shared_info = {key: tree.get(f"shared{key[0].upper()}{key[1:]}") for key in _INFO}
        return DataFile(
            header,
            links=tuple(map(_catalogue_link, items(tree, "catalogueLinks"))),
            cost_types=tuple(map(_cost_type, items(tree, "costTypes"))),
            profile_types=tuple(map(_profile_type, items(tree, "profileTypes"))),
            categories=tuple(map(self.category, items(tree, "categoryEntries"))),
            forces=self.entries(tree, _FORCES),
            roots=self.entries(tree, _CHILDREN),
            shared=self.entries(tree, _SHARED),
            rules=self.info(tree),
            shared_info=self.info(shared_info),
            publications=tuple((text(p, "id"), _name(p)) for p in items(tree, "publications")),
            stepwise=self.logic.extended or "type" in tree or "$json" in tree,
            ruleset=header.id.removeprefix(_OURS) if header.id.startswith(_OURS) else "",
            unknown=self.unknown(tree),
        )

    def unknown(self, tree: Tree) -> tuple[str, ...]:
        self.ids.update(text(kind, "id") for kind in items(tree, "costTypes"))
        strange = [
            f"{role} “{word}”"
            for role, word in self.logic.names_used
            if _WORD.fullmatch(word) and word not in vocabulary.KEYWORDS[role] | self.ids
        ]
        return (*self.logic.unknown, *strange)

    def entries(self, tree: Tree, keys: tuple[tuple[str, Kind], ...]) -> tuple[Entry, ...]:
        return tuple(
            [
                self.entry(item, kind)
                for key, kind in keys
                if key in tree
                for item in items(tree, key)
            ]
        )

    def entry(self, tree: Tree, kind: Kind) -> Entry:
        self.logic.note_keys(tree)
        entry = Entry(
            text(tree, "id"),
            _name(tree),
            kind,
            keyword(tree, "type", "upgrade").lower(),
            text(tree, "targetId"),
            self.entries(tree, _FORCES if kind == "force" else _CHILDREN),
            _costs(tree),
            self.logic.constraints(tree),
            self.logic.modifiers(tree),
            tuple(map(self.category_link, items(tree, "categoryLinks"))),
            self.info(tree),
            tuple(map(self.association, items(tree, "associations"))),
            hidden=flag(tree, "hidden"),
            collective=flag(tree, "collective"),
            importable=flag(tree, "import", True),
            default_id=text(tree, "defaultSelectionEntryId"),
            default_amount=text(tree, "defaultAmount"),
            step=max(1, int(number(tree, "step", 1))),
            sort_index=int(number(tree, "sortIndex")) if "sortIndex" in tree else None,
            flatten=flag(tree, "flatten"),
            exportable=flag(tree, "exportable", True),
            page=text(tree, "page"),
            publication_id=text(tree, "publicationId"),
        )
        self.ids.add(entry.id)
        self.ids.update([kind for kind, _ in entry.costs])
        self.ids.update([constraint.id for constraint in entry.constraints])
        return entry

    def category(self, tree: Tree) -> Category:
        self.logic.note_keys(tree)
        self.ids.add(text(tree, "id"))
        return Category(
            text(tree, "id"),
            _name(tree),
            flag(tree, "hidden"),
            self.logic.constraints(tree),
            self.logic.modifiers(tree),
            self.info(tree),
            _costs(tree),
        )

    def category_link(self, tree: Tree) -> CategoryLink:
        return CategoryLink(
            text(tree, "id"),
            text(tree, "targetId"),
            _name(tree),
            flag(tree, "primary"),
            flag(tree, "hidden"),
            self.logic.constraints(tree),
            self.logic.modifiers(tree),
        )

    def association(self, tree: Tree) -> Association:
        self.logic.note_keys(tree)
        tests = self.logic.tests(tree)
        most = int(number(tree, "max", -1))
        return Association(
            text(tree, "id"),
            _name(tree),
            self.logic.query(tree),
            int(number(tree, "min")),
            most if most >= 0 else None,
            ConditionGroup("and", tests) if tests else None,
            text(tree, "label"),
            text(tree, "defaultSelectionEntryId") != "none",
        )

    def info(self, tree: Tree) -> tuple[Info, ...]:
        return tuple(
            [self.info_item(key, item) for key in _INFO if key in tree for item in items(tree, key)]
        )

    def info_item(self, key: str, tree: Tree) -> Info:
        self.logic.note_keys(tree)
        own_id, hidden, modifiers = (
            text(tree, "id"),
            flag(tree, "hidden"),
            self.logic.modifiers(tree),
        )
        if key == "infoLinks":
            return InfoLink(own_id, text(tree, "targetId"), hidden, modifiers)
        if key == "infoGroups":
            return InfoGroup(own_id, _name(tree), self.info(tree), hidden, modifiers)
        source = text(tree, "page"), text(tree, "publicationId")
        if key == "rules":
            return Rule(own_id, _name(tree), prose(tree, "description"), hidden, modifiers, *source)
        columns = tuple(
            [
                Characteristic(_name(item), prose(item, "$text").strip(), text(item, "typeId"))
                for item in items(tree, "characteristics")
            ]
        )
        kind = text(tree, "typeId"), prose(tree, "typeName").strip()
        return Profile(own_id, _name(tree), *kind, columns, hidden, modifiers, *source)

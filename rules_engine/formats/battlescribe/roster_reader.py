"""A saved roster (`.ros`, `.rosz` or New Recruit's JSON), without trusting any price in it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from rules_engine import limits
from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.formats.archives import (
    Budget,
    check_depth,
    is_zip,
    members,
    refuse_other_archives,
)
from rules_engine.formats.battlescribe.old_schemas import upgrade_roster
from rules_engine.formats.battlescribe.tree import Tree, items, number, parse, text
from rules_engine.roster.model import Force, Roster, Selection

_SAFE_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_MOST_COPIES = 1_000_000
_SUFFIXES = (".ros", ".rosz", ".json", "")


@dataclass(frozen=True)
class SavedRoster:
    """A roster, and what its file claims about it."""

    roster: Roster
    stated_costs: dict[str, float] = field(default_factory=dict)
    """The file's totals, by cost type id."""
    stated_prices: dict[str, dict[str, float]] = field(default_factory=dict)
    """The file's own costs of each selection, without its contents, by selection id."""
    revisions: dict[str, str] = field(default_factory=dict)
    """The revision of the game system and of each catalogue that it was built with, by id."""


def read_saved_roster(name: str, content: bytes) -> SavedRoster:
    root, tree = parse(name, unzipped(name, content))
    if root != "roster":
        found = "game data" if root in ("gameSystem", "catalogue") else "something else"
        raise UnreadableInput(f"{name} holds {found}, not a roster.")
    try:
        return _Reader().roster(upgrade_roster(tree))
    except UnreadableInput as fault:
        raise type(fault)(f"In {name}, {fault}") from fault


def unzipped(name: str, content: bytes) -> bytes:
    """The one roster inside a `.rosz`, which may have been zipped again, or the content itself."""
    if len(content) > limits.ROSTER_BYTES:
        size = limits.ROSTER_BYTES // limits.MB
        raise LimitExceeded(f"{name} is past the limit of {size} MB for a roster.")
    budget = Budget(limits.ROSTER_BYTES, limits.ROSTER_BYTES, limits.DATA_FILES)
    depth = 0
    while is_zip(content):
        check_depth(name, depth)
        files = list(members(name, content, budget, lambda _: True))
        content, depth = _likeliest(name, files), depth + 1
    refuse_other_archives(name, content)
    return content


def _likeliest(name: str, files: list[tuple[str, bytes]]) -> bytes:
    if any(path in ("[Content_Types].xml", "mimetype") for path, _ in files):
        raise UnreadableInput(f"{name} is an office document. Paste the list, or save it as text.")
    kinds = ([each for path, each in files if path.lower().endswith(kind)] for kind in _SUFFIXES)
    rosters = next(filter(None, kinds), [])
    if len(rosters) != 1:
        raise UnreadableInput(f"{name} holds {len(rosters)} files; a roster's zip holds one.")
    return rosters[0]


def _costs(tree: Tree, key: str = "costs") -> dict[str, float]:
    return {text(cost, "typeId"): number(cost, "value") for cost in items(tree, key)}


class _Reader:
    def __init__(self) -> None:
        self.ids: set[str] = set()
        self.selections = 0
        self.prices: dict[str, dict[str, float]] = {}
        self.revisions: dict[str, str] = {}

    def roster(self, tree: Tree) -> SavedRoster:
        self.revisions[text(tree, "gameSystemId")] = text(tree, "gameSystemRevision")
        roster = Roster(
            text(tree, "name").strip() or "Unnamed roster",
            text(tree, "gameSystemId"),
            text(tree, "gameSystemName"),
            tuple(map(self.force, items(tree, "forces"))),
            {kind: limit for kind, limit in _costs(tree, "costLimits").items() if limit >= 0},
            text(tree, "customNotes"),
        )
        return SavedRoster(roster, _costs(tree), self.prices, self.revisions)

    def own_id(self, tree: Tree) -> str:
        """The file's id, if it is unique and fit for an address."""
        if (
            len(self.ids) >= 2 * limits.ROSTER_SELECTIONS
            or self.selections > limits.ROSTER_SELECTIONS
        ):
            raise LimitExceeded(
                f"the roster is past the limit of {limits.ROSTER_SELECTIONS:,} selections."
            )
        found, spare = text(tree, "id"), len(self.ids)
        while found in self.ids or not _SAFE_ID.fullmatch(found):
            found, spare = f"read-{spare}", spare + 1
        self.ids.add(found)
        return found

    def force(self, tree: Tree) -> Force:
        self.revisions[text(tree, "catalogueId")] = text(tree, "catalogueRevision")
        return Force(
            self.own_id(tree),
            text(tree, "entryId"),
            text(tree, "catalogueId"),
            text(tree, "name").strip(),
            text(tree, "catalogueName").strip(),
            self.contents(tree),
            tuple(map(self.force, items(tree, "forces"))),
            text(tree, "customName"),
            text(tree, "customNotes"),
            slot_notes=tuple(
                (text(slot, "entryId"), text(slot, "customName"), text(slot, "customNotes"))
                for slot in items(tree, "categories")
                if slot.get("customName") or slot.get("customNotes")
            ),
        )

    def contents(self, tree: Tree) -> tuple[Selection, ...]:
        taken = [item for item in items(tree, "selections") if number(item, "number", 1) != 0]
        return tuple(map(self.selection, taken))

    def selection(self, tree: Tree) -> Selection:
        self.selections += 1
        own_id = self.own_id(tree)
        self.prices[own_id] = _costs(tree)
        copies = int(number(tree, "number", 1))
        if copies < 1:
            raise UnreadableInput(f"the number of “{text(tree, 'name')}” is less than 1.")
        if copies > _MOST_COPIES:
            raise LimitExceeded(
                f"{text(tree, 'name')} is past the limit of {_MOST_COPIES:,} copies."
            )
        return Selection(
            own_id,
            text(tree, "entryId"),
            text(tree, "name").strip(),
            copies,
            text(tree, "entryGroupId"),
            self.contents(tree),
            text(tree, "customName"),
            text(tree, "customNotes"),
            tuple((text(a, "associationId"), text(a, "to")) for a in items(tree, "associations")),
        )

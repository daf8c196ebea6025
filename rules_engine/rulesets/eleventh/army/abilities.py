"""The abilities of a unit that bear on mustering, found without reading all of them each time."""

from __future__ import annotations

import re
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from rules_engine.catalogue.faction import Faction
from rules_engine.catalogue.model import Info, InfoGroup, InfoLink, Profile, Rule
from rules_engine.catalogue.options import Option
from rules_engine.roster import info
from rules_engine.roster.nodes import Node
from rules_engine.rulesets.muster.lookup import contents, plain

KINDS = ("leader", "support")
_BEARS = re.compile("attach|warlord", re.IGNORECASE)
_relevant: WeakKeyDictionary[Option, tuple[Info, ...]] = WeakKeyDictionary()


def abilities(top: Node) -> list[tuple[str, str]]:
    """The plain name and the text of each one that the unit, its models and its gear show."""
    if "muster abilities" not in top.cache:
        top.cache["muster abilities"] = [
            (plain(item.name), _text(item))
            for node in contents(top)
            if (items := _relevant_info(node.option))
            for item in info.shown(node, items)
        ]
    found: list[tuple[str, str]] = top.cache["muster abilities"]
    return found


def _relevant_info(option: Option) -> tuple[Info, ...]:
    found = _relevant.get(option)
    if found is None:
        found = _relevant[option] = tuple(i for i in option.info if _bears([i], option.faction))
    return found


def _bears(items: Iterable[Info], faction: Faction) -> bool:
    pending, seen = list(items), set()
    while pending:
        item = pending.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, InfoLink):
            pending += filter(None, [faction.info(item.target_id)])
        elif isinstance(item, InfoGroup):
            pending += item.info
        elif plain(item.name) in KINDS or _BEARS.search(_text(item)):
            return True
    return False


def _text(item: Profile | Rule) -> str:
    if isinstance(item, Rule):
        return item.description
    return "\n".join(column.value for column in item.characteristics)

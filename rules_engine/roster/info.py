"""The profiles and rules that a node shows, with links followed and modifiers applied."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rules_engine.catalogue.logic import Modifier
from rules_engine.catalogue.model import Characteristic, Info, InfoGroup, InfoLink, Profile, Rule
from rules_engine.roster import fields

if TYPE_CHECKING:
    from rules_engine.roster.nodes import Node

Shown = Profile | Rule


def visible(node: Node) -> list[Shown]:
    found: list[Shown] | None = node.cache.get("info")
    if found is None:
        added = [InfoLink("", mod.value) for mod, _ in fields.active(node, "add-info")]
        found = shown(node, (*node.option.info, *added))
        faction = node.option.faction
        if node.kind == "force" and node.parent and node.parent.option.faction is not faction:
            found += shown(node, faction.rules)
        for group in {group: None for child in node.children for group in child.option.groups}:
            found += shown(node, group.info)
        node.cache["info"] = found
    return found


def shown(node: Node, items: Iterable[Info]) -> list[Shown]:
    """Any profiles and rules, as they would read on `node`."""
    return list(_resolve(node, items, set()))


def _resolve(node: Node, items: Iterable[Info], opened: set[int]) -> Iterator[Shown]:
    for start in items:
        item: Info | None = start
        hidden, modifiers = start.hidden, start.modifiers
        if isinstance(start, InfoLink):
            item = node.option.faction.info(start.target_id)
            if item is None or isinstance(item, InfoLink):
                continue
            hidden, modifiers = hidden or item.hidden, item.modifiers + modifiers
        if isinstance(item, InfoGroup):
            changes = _by_field(fields.passing(modifiers, node))
            if id(item) not in opened and not fields.as_flag(hidden, changes.get("hidden", [])):
                opened.add(id(item))
                yield from _resolve(node, item.info, opened)
        elif isinstance(item, Profile | Rule):
            yield from _modified(node, item, hidden, modifiers)


def _modified(node: Node, item: Shown, hidden: bool, own: tuple[Modifier, ...]) -> Iterator[Shown]:
    if isinstance(item, Profile):
        item = node.option.faction.typed(item)
    incoming = [pair for pair in node.incoming if _aims_at(pair[0], item)]
    changes = _by_field(fields.passing(own, node, incoming)) if own or incoming else {}
    if fields.as_flag(hidden, changes.pop("hidden", [])):
        return
    if not changes:
        yield item
        return

    def after(field: str, value: str) -> str:
        return fields.as_text(value, changes.get(field, [])).strip()

    item = replace(
        item,
        name=after("name", item.name),
        annotation=after("annotation", ""),
        page=after("page", item.page),
    )
    if isinstance(item, Rule):
        yield replace(item, description=after("description", item.description))
    else:
        columns = [
            Characteristic(c.name, after(c.type_id, c.value), c.type_id)
            for c in item.characteristics
        ]
        yield replace(item, characteristics=tuple(columns))


def _aims_at(modifier: Modifier, item: Shown) -> bool:
    affects = modifier.affects
    if affects is None:
        return False
    return affects.rules if isinstance(item, Rule) else affects.profile_type == item.type_name


def _by_field(modifiers: fields.Active) -> dict[str, fields.Active]:
    grouped: dict[str, fields.Active] = {}
    for pair in modifiers:
        grouped.setdefault(pair[0].field, []).append(pair)
    return grouped

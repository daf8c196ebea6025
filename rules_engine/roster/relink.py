"""Fits a roster to game data that it was not built with."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.options import Contents, Option
from rules_engine.roster.model import Force, Roster, Selection
from rules_engine.roster.tree import Tree


def relink(roster: Roster, data: GameData) -> Roster:
    """Find each selection by its path, else its entry, else its name. The rest stay, missing."""
    forces = tuple(_force(force, data) for force in roster.forces)
    moved = replace(roster, system_id=data.id, system_name=data.name, forces=forces)
    return Tree(moved, data).freeze()


def _force(force: Force, data: GameData) -> Force:
    force = replace(force, forces=tuple(_force(child, data) for child in force.forces))
    if force.catalogue_id not in data.headers:
        named = [h.id for h in data.headers.values() if h.name == force.catalogue_name]
        if not named:
            return force
        force = replace(force, catalogue_id=named[0])
    roots = data.faction(force.catalogue_id).roots
    return replace(force, selections=tuple(_selection(each, roots) for each in force.selections))


def _selection(selection: Selection, contents: Contents) -> Selection:
    option = contents.resolve(selection.entry_id, selection.group_id) or _nearest(
        selection, contents
    )
    if option is None:
        return selection
    children = tuple(_selection(child, option.contents) for child in selection.selections)
    return replace(
        selection, entry_id=option.entry_id, group_id=option.group_id, selections=children
    )


def _nearest(selection: Selection, contents: Contents) -> Option | None:
    path = set(selection.entry_id.split("::") + selection.group_id.split("::"))
    own_id = selection.entry_id.rpartition("::")[2]
    name = selection.name.casefold()
    alike = [option for option in contents.entries if own_id in option.ids]
    alike = alike or [option for option in contents.entries if option.name.casefold() == name]
    return max(alike, key=lambda option: len(path & option.place_keys), default=None)

"""Units that the player wants kept as they are. A lock is saved with its selection."""

from rules_engine.catalogue.game_data import GameData
from rules_engine.roster import edits
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node

KEY = "locked"


def is_locked(node: Node) -> bool:
    """Whether it is a locked unit, is inside one, or is a force that holds one."""
    if node.kind == "selection":
        return bool(node.top.source.extras.get(KEY))
    return any(map(is_locked, (*node.children, *node.forces)))


def set_lock(roster: Roster, data: GameData, top_id: str, locked: bool) -> Roster:
    return edits.set_extra(roster, data, top_id, KEY, True if locked else None)

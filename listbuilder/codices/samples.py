"""A faction as a new roster meets it, for showing its entries and charts outside any roster."""

from collections.abc import Iterable, Iterator

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.options import Option
from rules_engine.roster import edits
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer
from rules_engine.rulesets import ruleset_for

POINTS = 2000


def new_forces(data: GameData, catalogue_id: str) -> Iterator[Node]:
    """One of each kind of force that the faction is offered, each alone in a new roster."""
    empty, ruleset = edits.new_roster(data, "", POINTS), ruleset_for(data)
    for kind in data.faction(catalogue_id).forces:
        roster, force_id = edits.add_force(empty, data, kind.entry_id, catalogue_id)
        force = evaluate(ruleset.start(roster, data), data).node(force_id)
        if not force.hidden:
            yield force


def inner_force(outer: Node, kind: Option) -> Node:
    """A new force of one kind inside another."""
    data, roster = outer.tree.data, outer.tree.freeze()
    roster, force_id = edits.add_force(roster, data, kind.entry_id, kind.faction.id, outer.id)
    return evaluate(roster, data).node(force_id)


def offer_in(forces: Iterable[Node], option: Option) -> Offer | None:
    """An entry as offered by the first force that shows it, or else hidden in the first."""
    first = None
    for force in forces:
        if not force.stand_in(option).hidden:
            return Offer(force, option)
        first = first or force
    return Offer(first, option) if first else None


def new_selection(data: GameData, catalogue_id: str, option: Option) -> Node | None:
    """An entry with its defaults, in a new force. None if the faction has no kind of force."""
    offer = offer_in(new_forces(data, catalogue_id), option)
    if offer is None:
        return None
    if offer.selections:
        return offer.selections[0]
    roster, node_id = edits.select(offer.parent.tree.freeze(), data, offer.parent.id, option.key)
    return evaluate(roster, data).find(node_id)

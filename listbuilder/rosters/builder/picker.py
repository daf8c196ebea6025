"""The units that a force can add. A request of its own draws it, so that no edit waits for it."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django.utils.safestring import SafeString

from listbuilder.rosters.builder import memory, search, wording
from listbuilder.rosters.builder.attachments import distinct_titles
from listbuilder.rosters.builder.extras import ContentFilter
from listbuilder.rosters.builder.focus import anchor, command, link
from listbuilder.rosters.builder.fragments import fragment, joined
from rules_engine.catalogue.faction import Faction
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer, offers
from rules_engine.roster.slots import UNSLOTTED, Slot
from rules_engine.rulesets import Report

MOST_PRICE_LISTS = 16
_price_lists: WeakKeyDictionary[Faction, dict[object, dict[str, float]]] = WeakKeyDictionary()


class OfferRow(NamedTuple):
    id: str
    name: str
    points: str
    taken: int
    why: str
    content: str
    categories: str
    keywords: str
    weapons: str
    url: str
    add: str


@dataclass(frozen=True)
class Shelf:
    id: str
    name: str
    why: str
    """Why nothing more fits in the slot."""
    rows: SafeString


def picker(report: Report, force: Node | None) -> dict[str, Any]:
    if force is None:
        return {}
    content, ruleset = ContentFilter(report), report.ruleset
    units = [o for o in offers(force) if not ruleset.is_setting(o.carrier) and content.shows(o)]
    slots = {slot.id: slot for slot in report.slots(force)}
    by_role: dict[str, list[Offer]] = {role: [] for role in slots}
    for offer in sorted(units, key=lambda offer: offer.name.casefold()):
        by_role.setdefault(offer.carrier.primary or "", []).append(offer)
    prices = _price_list(report, force)
    shelves = [
        _shelf(report, role, slots.get(role), listed, prices)
        for role, listed in by_role.items()
        if listed
    ]
    return {
        "shelves": shelves,
        "force_id": force.id,
        "forces": [(f.id, title) for f, title in distinct_titles(report.evaluation.forces).items()],
        "switches": content.switches("picker"),
        "more_forces": link(pane="unit", faction=force.option.faction.id),
    }


def _shelf(
    report: Report, role: str, slot: Slot | None, listed: list[Offer], prices: dict[str, float]
) -> Shelf:
    name = wording.plain(slot.name if slot else listed[0].carrier.role) or UNSLOTTED
    note = f"Full: at most {slot.maximum}" if slot and _is_full(slot) else ""
    rows = (fragment("_offer.html", _row(report, offer, slot, prices)) for offer in listed)
    return Shelf(role, name, note, joined(rows))


def _is_full(slot: Slot | None) -> bool:
    return slot is not None and slot.maximum is not None and slot.count >= slot.maximum


def _row(report: Report, offer: Offer, slot: Slot | None, prices: dict[str, float]) -> OfferRow:
    force, carrier = offer.parent, offer.carrier
    why = "" if _is_full(slot) else offer.blocked
    return OfferRow(
        anchor("offer", offer.key),
        wording.plain(offer.name),
        wording.figure(_price(offer, prices)),
        offer.amount,
        wording.plain(why),
        report.ruleset.optional_content(carrier),
        " ".join(carrier.categories),
        "|".join(carrier.category_names),
        "|".join(search.weapons_of(offer.option)),
        link(pane="unit", force=force.id, preview=offer.key),
        command("add", node=force.id, key=offer.key),
    )


def _price_list(report: Report, force: Node) -> dict[str, float]:
    """The prices worked out so far for this kind of force under these settings."""
    lists = _price_lists.setdefault(force.option.faction, {})
    key = (force.option.key, memory.settings_key(report))
    if key not in lists and len(lists) >= MOST_PRICE_LISTS:
        lists.clear()
    return lists.setdefault(key, {})


def _price(offer: Offer, prices: dict[str, float]) -> float:
    """Pricing a unit means building one, so a price that no modifier can change is kept."""
    if not offer.option.brings_costs:
        return offer.points
    if offer.key not in prices:
        points_id = offer.parent.tree.points_id
        if any(points_id in n.option.modified_costs or n.incoming for n in offer.preview.walk()):
            return offer.points
        prices[offer.key] = offer.points
    return prices[offer.key]

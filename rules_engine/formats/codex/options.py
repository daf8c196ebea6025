"""Resolves an option's names, and compiles it to the entries that a player picks from."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from rules_engine.catalogue.logic import Query
from rules_engine.catalogue.model import Entry
from rules_engine.formats.codex import bounds, schema
from rules_engine.formats.codex.faults import Path, quoted, suggestion
from rules_engine.formats.codex.library import Gear, Kit, Library, kit_key, kit_name
from rules_engine.formats.codex.names import Ids, fold, make_id
from rules_engine.formats.codex.notation import Span, Who, parse_span, parse_who
from rules_engine.formats.codex.systems import POINTS

Terms = tuple[tuple[schema.Restricted, Path], ...]
"""The restrictions on something, each with the place where it was written."""


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    kit: Kit
    points: float
    most: int
    terms: Terms


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    name: str
    key: str
    offers: tuple[Offer, ...]
    gives_up: Kit
    pick: Span | None
    """How many of the offers may be taken together; None if each stands alone."""
    who: Who | None
    path: Path

    @property
    def gear(self) -> list[Gear]:
        return [gear for offer in self.offers for gear, _ in offer.kit]


@dataclass(frozen=True, slots=True)
class Place:
    """Where something is offered, which is where its requirements are looked for."""

    unit_id: str = ""
    models: Query | None = None
    """Counts the unit's models."""
    within_reach: Collection[Gear] = ()
    """Gear to look for on the model that chooses, and not in its whole unit."""


def resolve(library: Library, option: schema.Option, path: Path) -> Option:
    key, choices = option.offer
    offers = tuple(_offers(library, choices, (*path, key), ((option, path),)))
    library.count_parts(len(offers))
    gives_up = library.kit(option.swap, (*path, "swap"))
    who = parse_who(option.who) if option.who else None
    pick = {"add": None, "any_of": Span(0, None)}.get(key, Span(0, 1))
    if option.pick:
        pick = parse_span(option.pick)
        if pick.least > (offered := sum(offer.most for offer in offers)):
            cause = f"This asks for {pick.least} choices and offers {offered}."
            library.faults.add((*path, "pick"), cause)
    if (who or gives_up or option.one_of) and any(offer.most > 1 for offer in offers):
        library.faults.add((*path, key), "max goes with add or any_of, and not with who.")
    armoury = library.armouries.get(fold(next(iter(choices)))) if len(choices) == 1 else None
    usual = f"Replace {kit_name(gives_up)}" if gives_up else armoury or "Upgrades"
    name = option.name or usual
    group_key = option.id or (kit_key(gives_up) if gives_up else name)
    return Option(name, group_key, offers, gives_up, pick, who, path)


def check_armouries(library: Library) -> None:
    """Finds the mistakes in an armoury even if no unit uses it yet."""
    for name, choices in library.codex.armouries.items():
        for written in choices:
            library.kit([written], ("armouries", name, written))


def _offers(
    library: Library, choices: dict[str, schema.Choice], path: Path, terms: Terms
) -> Iterator[Offer]:
    for written, choice in choices.items():
        here = (*path, written)
        own = (*terms, (choice, here))
        armoury = library.armouries.get(fold(written))
        if armoury and path[0] != "armouries":
            stock = library.codex.armouries[armoury]
            for offer in _offers(library, stock, ("armouries", armoury), own):
                yield replace(offer, points=offer.points + choice.points)
        else:
            yield Offer(library.kit([written], here), choice.points, choice.max, own)


def price(points: float) -> tuple[tuple[str, float], ...]:
    return ((POINTS, points),)


def carried(ids: Ids, gear: Gear, count: int) -> Entry:
    """Gear that a model always has."""
    link_id = ids.next("gear", kit_key(((gear, 1),)))
    return Entry(
        link_id,
        gear.entry.name,
        target_id=gear.entry.id,
        constraints=bounds.between(link_id, count, count),
        collective=True,
    )


def _choice(entry_id: str, kit: Kit, points: float, most: int) -> Entry:
    entry = Entry(
        entry_id, kit_name(kit), costs=price(points), constraints=bounds.between(entry_id, 0, most)
    )
    if len(kit) == 1 and kit[0][1] == 1:
        return replace(entry, target_id=kit[0][0].entry.id)
    ids = Ids(entry_id)
    return replace(entry, children=tuple(carried(ids, gear, count) for gear, count in kit))


def own_choices(library: Library, option: Option, ids: Ids, place: Place) -> list[Entry]:
    """An option that one model, or the unit as a whole, decides for itself."""
    entries = []
    for offer in option.offers:
        if option.gives_up and kit_key(offer.kit) == kit_key(option.gives_up):
            continue
        entry_id = ids.next("option", kit_key(option.gives_up), kit_key(offer.kit))
        entry = _choice(entry_id, offer.kit, offer.points, offer.most)
        entries.append(restrict(library, entry, offer.terms, place))
    if not option.gives_up:
        return grouped(option, ids, entries)
    kept = _choice(ids.next("gear", kit_key(option.gives_up)), option.gives_up, 0, 1)
    return grouped(replace(option, pick=Span(1, 1)), ids, [kept, *entries])


def grouped(option: Option, ids: Ids, entries: Sequence[Entry]) -> list[Entry]:
    """The entries in the option's group, if it has one, starting with as many as it needs."""
    if option.pick is None or not entries:
        return list(entries)
    group_id, least = ids.next("group", option.key), option.pick.least
    if least > 1:
        entries = [*(replace(e, default_amount="1") for e in entries[:least]), *entries[least:]]
    group = Entry(
        group_id,
        option.name,
        kind="group",
        children=tuple(entries),
        constraints=bounds.between(group_id, least, option.pick.most),
        default_id=entries[0].id if least == 1 else "",
    )
    return [group]


def restrict(library: Library, entry: Entry, terms: Terms, place: Place) -> Entry:
    """The entry with its `requires`, `excludes` and `army_limit`."""
    if limits := [term.army_limit for term, _ in terms if term.army_limit]:
        cap = bounds.army_limit(make_id(entry.id, "choice"), min(limits))
        entry = replace(entry, constraints=(*entry.constraints, *cap))
    for term, path in terms:
        library.count_parts(len(term.requires) + len(term.excludes))
        for name in term.requires:
            if found := _look_for(library, name, place, (*path, "requires")):
                count, query, what = found
                reason = f"{entry.name} needs {what}. Add that, or remove this."
                entry = bounds.forbid(entry, bounds.fewer_than(count, query), reason)
        for name in term.excludes:
            if found := _look_for(library, name, place, (*path, "excludes")):
                count, query, what = found
                reason = f"{entry.name} cannot be taken with {what}. Remove one of them."
                entry = bounds.forbid(entry, bounds.at_least(count, query), reason)
    return entry


def _look_for(
    library: Library, name: str, place: Place, path: Path
) -> tuple[int, Query, str] | None:
    """How many of what meet a requirement, and how to name it to the player."""
    if gear := library.gear.get(fold(name)):
        gear_id, name = gear.entry.id, gear.entry.name
        if gear in place.within_reach:
            return 1, bounds.inside("parent", gear_id), name
        if place.unit_id:
            return 1, bounds.inside(place.unit_id, gear_id), f"{name} in the unit"
        return 1, bounds.in_army(gear_id), f"{name} in the army"
    if unit_id := library.unit_ids.get(fold(name)):
        return 1, bounds.in_army(unit_id), f"{name} in the army"
    if (size := re.fullmatch(r"(\d{1,4}) models", fold(name))) and place.models:
        return int(size[1]), place.models, f"{size[1]} or more models in the unit"
    known = [*(gear.entry.name for gear in library.gear.values()), *library.codex.units]
    advice = suggestion(name, known, "Name gear, a unit or, in a squad, a size such as 10 models.")
    library.faults.add(path, f"There is no gear or unit called {quoted(name)}.{advice}")
    return None

"""Compiles one model: its profile, what it carries, and what its wargear changes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules_engine.catalogue.logic import Constraint, Modifier, Query
from rules_engine.catalogue.model import Entry, Info, Profile
from rules_engine.formats.codex import bounds, options, schema
from rules_engine.formats.codex.faults import Path, choose_from, quoted
from rules_engine.formats.codex.library import Gear, Kit, Library, UnitType, kit_key
from rules_engine.formats.codex.names import Ids, fold, make_id
from rules_engine.formats.codex.options import Option, Place
from rules_engine.formats.codex.systems import TYPE_COLUMNS


@dataclass(frozen=True, slots=True, eq=False)
class Switch:
    """The tick on a unit that gives every model the same upgrade."""

    id: str
    option: Option
    offer: options.Offer


@dataclass(frozen=True, slots=True, eq=False)
class Blueprint:
    """A kind of model, from which the plain one and each specialist are made."""

    id: str
    name: str
    spec: schema.Body
    type: UnitType
    profile: Profile
    kit: Kit
    options: tuple[Option, ...]
    path: Path


def blueprint(
    library: Library, model_id: str, name: str, spec: schema.Body, unit_type: UnitType, path: Path
) -> Blueprint:
    profile = Profile(make_id(model_id, "stats"), name)
    if kind := unit_type.profile_type:
        given = {c: unit_type.text for c in library.system.columns(kind) if c in TYPE_COLUMNS}
        profile = library.profiles.build(
            profile.id, name, kind, spec.stats, (*path, "stats"), given
        )
    kit = library.kit(spec.gear, (*path, "gear"))
    resolved = tuple(
        options.resolve(library, option, (*path, "options", index))
        for index, option in enumerate(spec.options)
    )
    return Blueprint(model_id, name, spec, unit_type, profile, kit, resolved, path)


def joined(first: Kit, second: Kit) -> Kit:
    counts = dict(first)
    for gear, count in second:
        counts[gear] = counts.get(gear, 0) + count
    return tuple(counts.items())


def without(kit: Kit, taken: Kit) -> Kit | None:
    """What is left of a kit, or None if it does not hold all that is taken."""
    counts = dict(kit)
    for gear, count in taken:
        counts[gear] = counts.get(gear, 0) - count
    if any(count < 0 for count in counts.values()):
        return None
    return tuple((gear, count) for gear, count in counts.items() if count)


def build(
    library: Library,
    model: Blueprint,
    place: Place,
    switches: Sequence[Switch] = (),
    extra: Kit = (),
) -> tuple[Entry, list[Switch]]:
    """The model's entry, and the switches that reach it. `extra` is gear that it cannot swap."""
    ids, fixed = Ids(model.id), model.kit
    own = [option for option in model.options if option.who is None]
    reach = dict.fromkeys(gear for gear, _ in (*model.kit, *extra))
    for option in own:
        reach |= dict.fromkeys(option.gear)
    reach |= dict.fromkeys(gear for switch in switches for gear, _ in switch.offer.kit)
    library.count_parts(1 + len(fixed) + len(switches) + len(model.spec.rules))
    choices: list[Entry] = []
    for option in own:
        library.count_parts(1 + len(option.gear))
        if (left := without(fixed, option.gives_up)) is not None:
            fixed = left
            choices += options.own_choices(library, option, ids, replace(place, within_reach=reach))
    taken = [s for s in switches if without(fixed, s.option.gives_up) is not None]
    keywords = dict.fromkeys((*model.type.keywords, *model.spec.keywords))
    entry = Entry(
        model.id,
        model.name,
        type="model",
        children=(*_kit_entries(ids, joined(fixed, extra), taken, place), *choices),
        costs=options.price(model.spec.points),
        modifiers=tuple(type_changes(library, model.id, model.type, reach)),
        categories=tuple(library.category(model.id, keyword) for keyword in keywords),
        info=_info(library, model, reach),
    )
    return entry, taken


def _kit_entries(ids: Ids, kit: Kit, switches: Sequence[Switch], place: Place) -> Iterator[Entry]:
    counts = dict(kit)
    shifts: dict[Gear, list[tuple[str, int, Switch]]] = {}
    for switch in switches:
        for kind, moved in (("increment", switch.offer.kit), ("decrement", switch.option.gives_up)):
            for gear, count in moved:
                counts.setdefault(gear, 0)
                shifts.setdefault(gear, []).append((kind, count, switch))
    for gear, count in counts.items():
        if gear in shifts:
            yield _switched(ids, gear, count, shifts[gear], place.unit_id)
        else:
            yield options.carried(ids, gear, count)


def _switched(
    ids: Ids, gear: Gear, count: int, shifts: list[tuple[str, int, Switch]], unit_id: str
) -> Entry:
    """Gear whose amount follows the unit's switches, so that each model really holds it."""
    link_id = ids.next("gear", kit_key(((gear, 1),)))
    limits = tuple(
        Constraint(make_id(link_id, kind), kind, count, bounds.OWN, automatic=True)
        for kind in ("min", "max")
    )
    modifiers = []
    for kind, amount, switch in shifts:
        ticked = bounds.at_least(1, Query(scope=unit_id, child_id=switch.id))
        modifiers += [Modifier(kind, limit.id, str(amount), ticked) for limit in limits]
        if not count:
            modifiers.append(Modifier("set", "hidden", "false", ticked))
        elif all(shift[:2] == ("decrement", count) for shift in shifts):
            modifiers.append(Modifier("set", "hidden", "true", ticked))
    return Entry(
        link_id,
        gear.entry.name,
        target_id=gear.entry.id,
        constraints=limits,
        modifiers=tuple(modifiers),
        hidden=not count,
        collective=True,
    )


def _info(library: Library, model: Blueprint, reach: Iterable[Gear]) -> tuple[Info, ...]:
    changes = tuple(
        change
        for gear in reach
        if (gear.change or gear.type) and model.type.profile_type
        for change in _stat_changes(library, model, gear)
    )
    return (
        replace(library.share(model.id, model.profile), modifiers=changes),
        *extra_profiles(library, model.id, model.spec, model.path),
        *library.rule_links(model.id, model.spec.rules, (*model.path, "rules")),
    )


def _stat_changes(library: Library, model: Blueprint, gear: Gear) -> Iterator[Modifier]:
    kind, changes = model.type.profile_type, dict(gear.change)
    gates = bounds.at_least(1, bounds.inside(model.id, gear.entry.id))
    if gear.type:
        # Only the type itself is replaced: a character on a bike is still a character.
        text = model.type.text.replace(model.type.keywords[0], gear.type.text, 1)
        changes |= dict.fromkeys(TYPE_COLUMNS, text)
    for key, value in changes.items():
        if column := library.profiles.column(kind, key):
            field = library.system.id_of("column", kind, column)
            if step := re.fullmatch(r"([-+−–])(\d+)\"?", value):
                yield Modifier(
                    "increment" if step[1] == "+" else "decrement", field, step[2], gates
                )
            else:
                yield Modifier("set", field, value, gates)


def type_changes(
    library: Library, owner: str, old: UnitType, reach: Iterable[Gear]
) -> Iterator[Modifier]:
    """Moves `owner` from one unit type's category to another's while it holds such wargear."""
    for gear in reach:
        if gear.type:
            gates = bounds.at_least(1, bounds.inside(owner, gear.entry.id))
            for kind, names in (("remove", old.keywords[:1]), ("add", gear.type.keywords)):
                for name in names:
                    yield Modifier(kind, "category", library.category(owner, name).target_id, gates)


def extra_profiles(
    library: Library, owner: str, spec: schema.Body, path: Path
) -> Iterator[Profile]:
    kinds = {fold(kind): kind for kind in library.system.profiles}
    library.count_parts(len(spec.profiles))
    for name, extra in spec.profiles.items():
        here = (*path, "profiles", name)
        if kind := kinds.get(fold(extra.profile)):
            profile_id = make_id(owner, "profile", name)
            yield library.profiles.build(profile_id, name, kind, extra.stats, (*here, "stats"))
        else:
            advice = choose_from(extra.profile, kinds.values())
            cause = f"{quoted(extra.profile)} is not a kind of profile.{advice}"
            library.faults.add((*here, "profile"), cause)

"""Compiles a unit: its models, its specialists, its whole-squad upgrades and its transports."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_engine.catalogue.logic import Constraint, Modifier, Query
from rules_engine.catalogue.model import Entry
from rules_engine.formats.codex import bounds, models, options, schema
from rules_engine.formats.codex.faults import Path, quoted, suggestion
from rules_engine.formats.codex.library import Kit, Library, kit_key, kit_name
from rules_engine.formats.codex.models import Blueprint, Switch
from rules_engine.formats.codex.names import Ids, fold, make_id
from rules_engine.formats.codex.notation import Who, parse_fills, parse_span
from rules_engine.formats.codex.options import Option, Place
from rules_engine.formats.codex.systems import POINTS, TRANSPORT


def compile_unit(library: Library, name: str, unit: schema.Unit) -> Entry:
    """The unit as a shared entry. Its slot is on the link that offers it to a force."""
    path: Path = ("units", name)
    unit_id = library.unit_ids[fold(name)]
    if unit.models:
        entry = _Squad(library, unit_id, unit, path).entry(name)
    else:
        entry = _lone_model(library, unit_id, name, unit, path)
    marks = ["Unique" if unit.unique else "", parse_fills(unit.fills), *unit.keywords]
    links = [*entry.categories, *(library.category(unit_id, mark) for mark in marks if mark)]
    entry = replace(
        entry,
        children=(*entry.children, *_transports(library, unit_id, unit, path)),
        categories=tuple({link.id: link for link in links}.values()),
        constraints=bounds.army_limit(unit_id, 1 if unit.unique else None),
    )
    return options.restrict(library, entry, ((unit, path),), Place())


def _lone_model(library: Library, unit_id: str, name: str, unit: schema.Unit, path: Path) -> Entry:
    unit_type = library.unit_type(unit.type or "Infantry", (*path, "type"))
    model = models.blueprint(library, unit_id, name, unit, unit_type, path)
    for option in model.options:
        if option.who:
            cause = f"{name} is a single model, so who does not apply. List a squad under models."
            library.faults.add((*option.path, "who"), cause)
    _check_swaps(library, model)
    return models.build(library, model, Place(unit_id))[0]


def _check_swaps(library: Library, model: Blueprint) -> None:
    unswapped = model.kit
    for option in model.options:
        left = models.without(model.kit if option.who else unswapped, option.gives_up)
        if left is None:
            cause = f"{model.name} has no {kit_name(option.gives_up)} in its gear to swap."
            if models.without(model.kit, option.gives_up) is not None:
                cause = f"An earlier option swaps {kit_name(option.gives_up)}. Join the two."
            library.faults.add((*option.path, "swap"), cause)
        elif not option.who:
            unswapped = left


def _transports(library: Library, unit_id: str, unit: schema.Unit, path: Path) -> Iterator[Entry]:
    links = {}
    for index, name in enumerate(unit.transports):
        here, target = (*path, "transports", index), library.unit_ids.get(fold(name))
        if target is None:
            advice = suggestion(name, library.codex.units)
            library.faults.add(here, f"There is no unit called {quoted(name)}.{advice}")
            continue
        if target in library.passengers:
            library.faults.add(here, f"{name} takes a transport itself, so it cannot be one.")
        link_id = make_id(unit_id, "transport", target)
        links[link_id] = Entry(
            link_id,
            name,
            target_id=target,
            constraints=bounds.between(link_id, 0, 1),
            categories=(library.category(link_id, TRANSPORT),),
        )
    if links:
        group_id = make_id(unit_id, "transports")
        limit = bounds.between(group_id, 0, 1)
        yield Entry(group_id, TRANSPORT, "group", children=tuple(links.values()), constraints=limit)


class _Squad:
    """A unit that lists its models."""

    def __init__(self, library: Library, unit_id: str, unit: schema.Unit, path: Path) -> None:
        self.library, self.id, self.unit, self.path = library, unit_id, unit, path
        self.ids = Ids(unit_id)
        self.models_id = make_id(unit_id, "models")
        self.size = Query(scope=unit_id, child_id=self.models_id)
        self.place = Place(unit_id, self.size)
        self.type = library.unit_type(unit.type or "Infantry", (*path, "type"))
        self.kit = library.kit(unit.gear, (*path, "gear"))
        self.switches: dict[Option, list[Switch]] = {}
        self.bearers: dict[Switch, list[str]] = {}

    def entry(self, name: str) -> Entry:
        library, path = self.library, self.path
        own = [
            options.resolve(library, option, (*path, "options", index))
            for index, option in enumerate(self.unit.options)
        ]
        for_all = self._add_switches(own, "")
        kinds = tuple(self._kind(name, spec, for_all) for name, spec in self.unit.models.items())
        children = [Entry(self.models_id, "Models", "group", children=kinds, flatten=True)]
        for option in self.switches:
            children += self._switch_entries(option)
        for option in own:
            if option not in self.switches:
                children += self._unit_option(option)
        everyone_has = [gear for gear, _ in self.kit]
        everyone_has += [gear for switch in for_all for gear, _ in switch.offer.kit]
        return Entry(
            self.id,
            name,
            type="unit",
            children=tuple(children),
            costs=options.price(self.unit.points),
            modifiers=tuple(models.type_changes(library, self.id, self.type, everyone_has)),
            categories=tuple(library.category(self.id, word) for word in self.type.keywords),
            info=(
                *models.extra_profiles(library, self.id, self.unit, path),
                *library.rule_links(self.id, self.unit.rules, (*path, "rules")),
            ),
        )

    def _unit_option(self, option: Option) -> list[Entry]:
        if option.who or option.gives_up or any(gear.change or gear.type for gear in option.gear):
            cause = "Move this option under the model that takes it, or write who: all."
            self.library.faults.add(option.path, cause)
        return options.own_choices(self.library, option, self.ids, self.place)

    def _add_switches(self, offered: Sequence[Option], owner: str) -> list[Switch]:
        added: list[Switch] = []
        for option in offered:
            if option.who and option.who.everyone:
                key = ("all", owner, kit_key(option.gives_up))
                self.switches[option] = [
                    Switch(self.ids.next(*key, kit_key(offer.kit)), option, offer)
                    for offer in option.offers
                ]
                added += self.switches[option]
        return added

    def _switch_entries(self, option: Option) -> list[Entry]:
        entries = []
        for switch in self.switches[option]:
            if switch not in self.bearers:
                cause = f"No model has {kit_name(option.gives_up)} as fixed gear to swap."
                self.library.faults.add((*option.path, "swap"), cause)
            each = f"{switch.offer.points:g}"
            entry = Entry(
                switch.id,
                f"{kit_name(switch.offer.kit)} for all",
                costs=options.price(0),
                constraints=bounds.between(switch.id, 0, 1),
                modifiers=tuple(
                    Modifier("increment", POINTS, each, bounds.for_every(1, Query(child_id=bearer)))
                    for bearer in self.bearers.get(switch, ())
                ),
            )
            entries.append(options.restrict(self.library, entry, switch.offer.terms, self.place))
        return options.grouped(option, self.ids, entries)

    def _kind(self, name: str, spec: schema.Model, for_all: list[Switch]) -> Entry:
        """One kind of model. With specialists it is a group, whose default is the plain one."""
        library, path = self.library, (*self.path, "models", name)
        model_id = library.claim(self.id, "model", name, spec.id, path)
        unit_type = library.unit_type(spec.type, (*path, "type")) if spec.type else self.type
        body = spec.model_copy(update={"stats": spec.stats or self.unit.stats})
        model = models.blueprint(library, model_id, name, body, unit_type, path)
        model = replace(model, kit=models.joined(model.kit, self.kit))
        _check_swaps(library, model)
        switches = [*for_all, *self._add_switches(model.options, model_id)]
        plain, count, ids = self._build(model, switches), parse_span(spec.count), Ids(model_id)
        specialists = [
            entry
            for option in model.options
            if option.who and not option.who.everyone
            for entry in self._specialists(model, option, option.who, switches, ids)
        ]
        if not specialists:
            return replace(plain, constraints=bounds.between(model_id, count.least, count.most))
        group_id = make_id(model_id, "group")
        return Entry(
            group_id,
            name,
            "group",
            children=(plain, *specialists),
            constraints=bounds.between(group_id, count.least, count.most),
            default_id=model_id,
        )

    def _build(self, model: Blueprint, switches: list[Switch], extra: Kit = ()) -> Entry:
        entry, taken = models.build(self.library, model, self.place, switches, extra)
        for switch in taken:
            self.bearers.setdefault(switch, []).append(entry.id)
        return entry

    def _specialists(
        self, model: Blueprint, option: Option, who: Who, switches: list[Switch], ids: Ids
    ) -> list[Entry]:
        kit = models.without(model.kit, option.gives_up) or ()
        entries = []
        for offer in option.offers:
            entry_id = ids.next("specialist", kit_key(option.gives_up), kit_key(offer.kit))
            name = f"{model.name} with {kit_name(offer.kit)}"
            entry = self._build(
                replace(model, id=entry_id, name=name, kit=kit), switches, offer.kit
            )
            entry = replace(entry, costs=options.price(model.spec.points + offer.points))
            entries.append(options.restrict(self.library, entry, offer.terms, self.place))
        if option.pick is None or option.pick.most != 1 or len(entries) == 1 or who.most is None:
            return [self._capped(entry, who) for entry in entries]
        group = Entry(ids.next("specialists", option.key), option.name, "group")
        return [self._capped(replace(group, children=tuple(entries)), who)]

    def _capped(self, entry: Entry, who: Who) -> Entry:
        if who.most is None:
            return entry
        cap = Constraint(make_id(entry.id, "max"), "max", who.most, bounds.OWN)
        growth: tuple[Modifier, ...] = ()
        if who.per:
            reason = f"{who.most} for every {who.per} models. Remove one, or add models."
            cap = replace(cap, value=0, message=f"{entry.name}: {reason}")
            gates = bounds.for_every(who.per, self.size)
            growth = (Modifier("increment", cap.id, str(who.most), gates),)
        return replace(
            entry, constraints=(*entry.constraints, cap), modifiers=(*entry.modifiers, *growth)
        )

"""Who carries what."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules_engine.catalogue.model import Profile
from rules_engine.roster.units import names
from rules_engine.roster.units.corrections import Carriers
from rules_engine.roster.units.model import Gear
from rules_engine.roster.units.muster import Muster, Stack
from rules_engine.roster.units.parts import Part

_SEVERAL = re.compile(r"(?i)&|\+|\band\b|\bwith\b|\bw/")
_EVERYONE = re.compile(r"(?i)^(the )?(entire|whole|all|every|each)\b")
_ISSUED = frozenset({"grenade", "stikkbomb"})
_WEAPON = frozenset({"weapon"})


def arm_models(muster: Muster) -> None:
    """Give models what the data puts on the models themselves."""
    for stack in list(muster.stacks):
        part = stack.part
        if _is_model(muster, part):
            own = [stack]
            stack.gear += weapons_of(part.group_weapons + part.weapons, part)
            for child in muster.children(part):
                if not child.has_models:
                    _restat(stack, child)
                    for item in _items(muster, child):
                        if names.counted(part.name)[0] > 1 and item.count == muster.number(part):
                            item = replace(item, count=sum(s.count for s in own))
                        own = _deal(muster, own, item)


def issue_weapons(muster: Muster) -> None:
    """A weapon's profile on a squad arms all whose stat lines stand beside it, or else everyone."""
    for part in _holders(muster):
        scope = muster.under(part)
        rank_and_file = [stack for stack in scope if _uses_stats_of(stack, part)] or scope
        for item in weapons_of(part.group_weapons + part.weapons, part):
            for stack in rank_and_file:
                _add(stack, item, more=False)


def arm_unit(muster: Muster) -> list[Gear]:
    """Hand out what was bought for the unit. Returns what belongs to no one model."""
    upgrades: list[Gear] = []
    for part in _holders(muster):
        for child in muster.children(part):
            if not child.has_models:
                for item in _items(muster, child):
                    if not _place(muster, part, child, item):
                        upgrades.append(item)
    return upgrades


def reassign(muster: Muster, upgrades: list[Gear], carriers: Mapping[str, Carriers]) -> None:
    """Move items to the models that a correction names, if the unit still has any of those."""
    for key, by in carriers.items():
        held = [(g, s.count) for s in muster.stacks for g in s.gear if g.name.casefold() == key]
        held += [(item, 1) for item in upgrades if item.name.casefold() == key]
        present = {stack.kind for stack in muster.stacks if stack.count}
        some = {kind: count for kind, count in by.some.items() if kind in present}
        if not held or (present.isdisjoint((*by.each, *some)) and (by.each or by.some)):
            continue
        item, total = held[0][0], sum(gear.count * models for gear, models in held)
        if some and by.out_of and not by.each:
            first = next(iter(some))
            some[first] = max(1, some[first] + total - by.out_of)
        upgrades[:] = [other for other in upgrades if other.name.casefold() != key]
        for stack in muster.stacks:
            stack.gear = [other for other in stack.gear if other.name.casefold() != key]
            if stack.kind in by.each:
                _add(stack, replace(item, count=by.each[stack.kind]))
        for kind, count in some.items():
            _deal(muster, [s for s in muster.stacks if s.kind == kind], replace(item, count=count))
        muster.guesses.pop(f"gear:{key}", None)


def weapons_of(profiles: list[Profile], part: Part) -> list[Gear]:
    """Loose weapon profiles as weapons, each with its modes."""
    modes: dict[str, list[Profile]] = {}
    for profile in profiles:
        found = modes.setdefault(names.without_mode(profile.name), [])
        if profile not in found:
            found.append(profile)
    return [
        Gear(name if len(found) > 1 else found[0].name, 1, tuple(found), node_id=part.node.id)
        for name, found in modes.items()
    ]


def _holders(muster: Muster) -> list[Part]:
    bearers = (part for part in muster.parts if part.has_models or part is muster.root)
    return [part for part in bearers if not _is_model(muster, part)]


def _is_model(muster: Muster, part: Part) -> bool:
    return any(stack.part is part and not stack.implied for stack in muster.stacks)


def _uses_stats_of(stack: Stack, part: Part) -> bool:
    return bool(stack.profiles) and stack.profiles[0] in part.stats


def _restat(stack: Stack, gear: Part) -> None:
    """A stat line that comes with gear is the model's new one, or a second one."""
    for inner in gear.walk():
        for line in inner.stats:
            replaces = stack.profiles and names.likeness(line.name, stack.profiles[0].name) > 0
            kept = tuple(other for other in stack.profiles if other != line)
            stack.profiles = (line, *kept) if replaces else (*kept, line)


def _items(muster: Muster, part: Part) -> Iterator[Gear]:
    """A selection and all in it as gear. Here `count` is how many there are in all."""
    count, name, inner = muster.number(part), names.thing(part.name), muster.children(part)
    weapons = weapons_of(part.weapons, part)
    if names.counted(name)[0] == part.node.amount > 1:
        name = names.counted(name)[1]
    elif len(weapons) == 1 and names.counted(weapons[0].name)[0] == 1:
        times, bare = names.counted(name)
        if times == 1 and any(map(names.comes_in_pairs, part.labels[1:])):
            times = 2
        if times > 1 and not _SEVERAL.search(bare):
            same = names.words(bare) == names.words(weapons[0].name)
            count, name = count * times, weapons[0].name if same else bare
    item = Gear(
        name, count, tuple(part.weapons), tuple(part.abilities), tuple(part.rules), part.node.id
    )
    if len(weapons) > 1 and _SEVERAL.search(name):
        yield from (replace(item, name=w.name, weapons=w.weapons) for w in weapons)
    elif item.abilities and all(line.get("Remaining W") for line in item.abilities):
        pass  # a damage track is no gear; it stays among the unit's abilities
    elif weapons or item.abilities or item.rules or not _only_wraps(part, inner):
        yield item
    for child in inner:
        yield from _items(muster, child)


def _only_wraps(part: Part, inner: list[Part]) -> bool:
    """`Bolter and chainsword` says nothing that the bolter and the chainsword in it do not."""
    said = set(names.words(part.name))
    return any(said.issuperset(names.stem(child.name)) for child in inner)


def _place(muster: Muster, holder: Part, source: Part, item: Gear) -> bool:
    """Put an item that was bought for a unit on its models; False if it is the unit's own."""
    scope = [stack for stack in muster.under(holder) if stack.count]
    size = sum(stack.count for stack in scope)
    named = _named(scope, source.labels) if size > 1 else []
    if item.weapons and source.node.option.may_be_compulsory and len(named) == len(scope):
        named = []  # a fixed weapon that bears the name of all its models singles none out
    is_weapon = item.weapons or any(names.has_any(g, _WEAPON) for g in source.labels[1:])
    if not scope or not (named or is_weapon or size == 1):
        return False
    if size == 1:
        _restat(scope[0], source)
    if size == 1 or (not named and item.count % size == 0):
        _deal(muster, scope, item)
    elif not named and source.node.amount == 1 and _is_for_all(source, item):
        for stack in scope:
            _add(
                stack, replace(item, count=max(1, item.count // muster.number(holder))), more=False
            )
    else:
        bearers = named or _rank_and_file(scope, item.count)
        old = next(filter(None, map(names.given_up, source.labels)), ())
        _deal(muster, bearers, item, old)
        if not named and len({stack.kind for stack in scope}) > 1:
            muster.guess(f"gear:{item.name.casefold()}", f"{item.name} goes to {bearers[0].name}.")
    return True


def _named(scope: list[Stack], labels: list[str]) -> list[Stack]:
    """The models that `Sergeant's weapons` or `One Guardsman may take` speaks of."""
    for label in labels:
        said = set(names.words(label))
        fits = {}
        for stack in scope:
            stem = names.stem(stack.name)
            if stem and stem[-1] in said and not said.issubset(stem):
                shared = len(said.intersection(stem))
                fits[stack] = (shared, shared / len(stem))
        if fits:
            return [stack for stack, fit in fits.items() if fit == max(fits.values())]
    return []


def _is_for_all(source: Part, item: Gear) -> bool:
    """Whether one selection on a unit arms every model: it is compulsory, or priced by the head."""
    node, option = source.node, source.node.option
    assert node.parent is not None
    pricing = (modifier for cost in option.modified_costs for modifier in option.modifiers[cost])
    by_the_head = any(gate.repeats for modifier in pricing for gate in modifier.gates)
    if option.may_be_compulsory or by_the_head or _ISSUED.intersection(names.stem(item.name)[-1:]):
        return True
    if any(map(_EVERYONE.search, source.labels)):
        return True
    group = option.group
    if group is None or not group.may_be_compulsory:
        return False
    return sum(taken.amount for taken in node.parent.taken(group)) == 1


def _rank_and_file(scope: list[Stack], wanted: int) -> list[Stack]:
    """The most numerous kind of model; of equals, the last, since leaders are listed first."""
    sizes: dict[str, int] = {}
    for stack in scope:
        sizes[stack.kind] = sizes.get(stack.kind, 0) + stack.count
    kind = max(reversed(sizes), key=sizes.__getitem__)
    return [stack for stack in scope if stack.kind == kind] if sizes[kind] >= wanted else scope


def _deal(muster: Muster, stacks: list[Stack], item: Gear, old: names.Words = ()) -> list[Stack]:
    """Share `item.count` out evenly, the odd ones to whoever has fewest. Returns the new stacks."""
    each, odd = divmod(item.count, sum(stack.count for stack in stacks) or 1)
    result = list(stacks)
    if not odd and not old:
        for stack in stacks if each else ():
            _add(stack, item if item.count == each else replace(item, count=each))
        return result
    for stack in sorted(stacks, key=lambda s: (s.specials, -s.count)):
        given = [(stack, each)]
        if odd and stack.count:
            lucky = muster.divide(stack, odd)
            odd -= lucky.count
            lucky.specials += 1
            given = [(lucky, each + 1)] + (given if lucky is not stack else [])
            result += [lucky] if lucky is not stack else []
        for taker, count in given:
            if count:
                taker.gear = [g for g in taker.gear if not old or names.words(g.name) != old]
                _add(taker, replace(item, count=count))
    return result


def _add(stack: Stack, item: Gear, *, more: bool = True) -> None:
    """Without `more`, a model that has the item already gets no second one."""
    for index, held in enumerate(stack.gear):
        if held.name == item.name and held.weapons == item.weapons:
            if more:
                stack.gear[index] = replace(held, count=held.count + item.count)
            return
    stack.gear.append(item)

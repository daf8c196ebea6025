"""Makes one top-level selection from the items listed for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules_engine.catalogue.options import Option
from rules_engine.errors import LimitExceeded
from rules_engine.formats.text import names
from rules_engine.formats.text.fitting import Fit, Fitter, Pick
from rules_engine.formats.text.items import Item
from rules_engine.formats.text.vocabulary import VARIANT, Vocabulary
from rules_engine.roster import bounds, defaults
from rules_engine.roster.nodes import Node

_MOST_COPIES = 1_000_000
_MOST_ITEMS = 400
"""A unit with more items than this is no real one, and they are placed by name alone."""


@dataclass(frozen=True)
class Manner:
    """How far a layout can be taken at its word."""

    literal: bool = False
    """It names entries as the data does, each in its place."""
    complete: bool = True
    """What is compulsory and not listed is to be added."""
    choose: bool = True
    """Also where that takes a choice."""


@dataclass
class Built:
    node: Node
    left: list[Item] = field(default_factory=list)
    """What could not be placed, each with the number that is left of it."""
    added: list[str] = field(default_factory=list)
    """What was not listed, is compulsory, and costs points."""
    guesses: list[tuple[int, str, str]] = field(default_factory=list)
    flaws: int = 0


def build_unit(
    force: Node,
    option: Option,
    items: list[Item],
    words: Vocabulary,
    manner: Manner,
    *,
    copies: int = 1,
    models: int | None = None,
) -> Built:
    """Add a selection of `option` to the force. `models` is the count before the unit's name."""
    tree = force.tree
    _check_copies(option, copies)
    kinds = model_entries(option)
    items = items if manner.literal else _regrouped(option, items, kinds, words, models)
    candidates = _model_candidates(option, items, kinds, words)
    best: Built | None = None
    for settled in (False, True):
        asked = best.node if best else tree.add(force, option, copies)
        fitter = Fitter(words, candidates, settled=settled)
        fit = (
            fitter.by_name(asked, items)
            if _is_huge(items)
            else fitter.fit(asked, items, literal=manner.literal)
        )
        tree.remove(asked)
        built = _realise(tree.add(force, option, copies), fit, items, words, manner)
        if best and built.flaws >= best.flaws:
            tree.remove(built.node)
            force.children.append(best.node)
            tree.nodes.update((node.id, node) for node in best.node.walk())
            tree.touch(force)
        else:
            best = built
        if not best.flaws or not manner.complete:
            break
    assert best is not None
    best.guesses = list(_guesses(best, candidates))
    return best


def _guesses(
    built: Built, candidates: dict[Item, dict[Option, float]]
) -> Iterator[tuple[int, str, str]]:
    """What each model's unknown name became: the likeliest kind that no known name accounts for."""
    left = {item.key for item in built.left}
    spare: Counter[Option] = Counter()
    for node in built.node.walk():
        spare[node.option] += node.number
    for item in sorted(candidates, key=lambda each: not each.known):
        kind = max(candidates[item].items(), key=lambda pair: (spare[pair[0]] > 0, pair[1]))[0]
        spare[kind] -= item.count
        if not item.known and item.key not in left:
            yield item.line, item.text, kind.name


def _is_huge(items: list[Item]) -> bool:
    return sum(1 for item in items for _ in item.walk()) > _MOST_ITEMS


def model_entries(option: Option, depth: int = 0) -> list[Option]:
    """The models that a unit can hold, those inside a choice of unit sizes included."""
    found = []
    for entry in option.contents.entries:
        if entry.type == "model":
            found.append(entry)
        elif depth < 2 and any(layer.children for layer in entry.layers):
            found += model_entries(entry, depth + 1)
    return found


def _regrouped(
    unit: Option, items: list[Item], kinds: list[Option], words: Vocabulary, models: int | None
) -> list[Item]:
    """Put the items as `models, and what each has`, however the layout has them."""
    called = {form for kind in kinds for form in words.speech(kind).called}
    direct = words.named(unit)
    own = {"", *words.speech(unit).called}
    found: list[Item] = []
    holder: Item | None = None
    for item in items:
        if not kinds and item.form in own and item.form not in direct:
            found += _regrouped(unit, item.children, kinds, words, None)
        elif shares := [child for child in item.children if not child.form]:
            found += _shared_out(item, shares)
        elif holder and item.line > holder.line and _is_gear(item, called | own, direct):
            holder.children += [replace(each, children=[]) for each in item.walk()]
        else:
            found.append(item)
            is_bare_model = (item.form in called | own or not item.known) and not item.children
            holder = item if is_bare_model and kinds and _may_be_model(item, kinds) else None
    listed = [i for i in found if i.form in own or i.form in called or (i.children and not i.known)]
    counted = sum(item.count for item in listed)
    unlisted = 0 if any(item.own_line for item in listed) else (models or 0) - counted
    if kinds and unlisted > 0 and (unit.type != "model" or models != 1):
        found.append(Item(items[0].line if items else 0, "models", "", unlisted))
    return found


def _is_gear(item: Item, models: set[str], direct: dict[str, list[Option]]) -> bool:
    return item.known and bool(item.form) and item.form not in models and item.form not in direct


def _may_be_model(item: Item, kinds: list[Option]) -> bool:
    return item.known or any(_resemblance(item.text, kind) for kind in kinds)


def _resemblance(text: str, kind: Option) -> float:
    """Whether a model's name in a list shares a telling word with one in the data."""
    ours, theirs = (
        {names.form(word) for word in names.spelling(name).partition(" with ")[0].split()}
        for name in (text, kind.name)
    )
    shared = {word for word in ours & theirs if len(word) > 2}
    return len(shared) / len(ours | theirs)


def _shared_out(item: Item, shares: list[Item]) -> Iterator[Item]:
    """`10x Warrior`, with `6 with …` and `4 with …` under it, as two lines of warriors."""
    for share in shares:
        yield replace(item, count=share.count, children=share.children)
    rest = [child for child in item.children if child.form]
    if (spare := item.count - sum(share.count for share in shares)) > 0:
        yield replace(item, count=spare, children=rest)
    else:
        yield from rest


def _model_candidates(
    unit: Option, items: list[Item], kinds: list[Option], words: Vocabulary
) -> dict[Item, dict[Option, float]]:
    """For each item that stands for models, the entries that it may be and how surely."""
    listed = {item.form for item in items}
    found = {}
    for item in items:
        sure = {k: s for k in kinds if (s := words.speech(k).called.get(item.form, 0))}
        if not item.form:
            sure = dict.fromkeys(kinds, 0.5)
        elif sure:
            groups = {kind.groups[-1] for kind in sure if kind.groups}
            for kind in kinds:
                spoken_for = not listed.isdisjoint(words.speech(kind).called)
                if item.children and not spoken_for and not groups.isdisjoint(kind.groups):
                    sure.setdefault(kind, 0.1)
        elif not item.known or item.form in words.speech(unit).called:
            armed = any(child.known for child in item.children)
            for kind in kinds:
                alike = _resemblance(item.text, kind)
                if item.known or armed or alike > 0.5:
                    sure[kind] = 0.5 if item.known else 0.1 + alike * (VARIANT - 0.1)
        if sure:
            found[item] = sure
    return found


def _realise(node: Node, fit: Fit, items: list[Item], words: Vocabulary, manner: Manner) -> Built:
    built = Built(node)
    _add(node, fit.picks)
    forced, may_force = 0, not _is_huge(items)
    for item, spare in _leftovers(items, fit.used):
        if may_force and item.known and item.form and _force_in(node, item, spare, words):
            forced += 1
        elif item.form or item.line:
            built.left.append(replace(item, count=spare))
    if manner.complete:
        listed = set(node.walk())
        for _ in range(2):  # what one compulsory entry adds can call for another
            for each in node.walk():
                _complete(each, each.option.contents.options, choose=manner.choose)
        built.added = [
            each.name
            for each in node.walk()
            if each not in listed and each.parent in listed and each.points
        ]
        built.flaws = 2 * (len(built.left) + forced) + sum(map(_breaches, node.walk()))
    return built


def _add(parent: Node, picks: Sequence[Pick]) -> None:
    """Picks that are alike become one stack, unless the list has them apart."""
    merged: dict[object, Pick] = {}
    for index, pick in enumerate(picks):
        key = index if pick.total else (pick.option, frozenset(pick.contents))
        earlier = merged[key].amount if key in merged else 0
        merged[key] = replace(pick, amount=pick.amount + earlier)
    places = {option: index for index, option in enumerate(parent.option.contents.entries)}
    for pick in sorted(merged.values(), key=lambda each: 0 if each.total else places[each.option]):
        number = pick.total or pick.amount * parent.copies
        _check_copies(pick.option, number)
        _add(parent.tree.add(parent, pick.option, number), pick.contents)


def _check_copies(option: Option, number: int) -> None:
    if number > _MOST_COPIES:
        raise LimitExceeded(f"{option.name} is past the limit of {_MOST_COPIES:,} copies.")


def _leftovers(items: list[Item], used: Counter[Item]) -> Iterator[tuple[Item, int]]:
    for item in items:
        if (spare := item.count - used[item]) > 0:
            yield item, spare
        if used[item]:
            yield from _leftovers(item.children, used)


def _force_in(unit: Node, item: Item, spare: int, words: Vocabulary) -> bool:
    """Place what the limits have no room for all the same, so that it is priced and reported."""
    homes = [
        (node, option)
        for node in unit.walk()
        for option in words.named(node.option).get(item.form, [])[:1]
    ]
    if not homes:
        return any(item.form in words.speech(node.option).profiles for node in unit.walk())
    node, option = min(homes, key=lambda home: spare % home[0].copies)
    _check_copies(option, spare)
    if taken := node.taken(option):
        unit.tree.renumber(taken[0], taken[0].number + spare)
    else:
        added = unit.tree.add(node, option, spare)
        for child in item.children:
            if not _force_in(added, child, max(1, child.count * spare // item.count), words):
                return False
    return True


def _complete(parent: Node, options: tuple[Option, ...], *, choose: bool) -> None:
    for option in options:
        if not option.starts_filled or parent.carrier(option).hidden:
            continue
        if option.is_group:
            _complete(parent, option.children, choose=choose)
            if choose:
                defaults.top_up(parent, option)
        elif needed := bounds.needed(parent.carrier(option)):
            defaults.grow(parent, option, needed)


def _breaches(node: Node) -> int:
    groups = {group: None for child in node.children for group in child.option.groups}
    carriers = (node, *(node.stand_in(group) for group in groups))
    broken = sum(bound.broken for each in carriers for bound in bounds.of(each) if bound.is_local)
    is_inner = node.parent is not None and node.parent.kind == "selection"
    return broken + node.hidden if is_inner or broken else 0

"""Spreads what a list names over a unit's nested options. Prices play no part in it.

Lists leave out the entries that only wrap others, and pool the wargear of different models. So one
copy of an entry is filled at a time, with whatever accounts best for the items that are left.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules_engine.catalogue.options import Option
from rules_engine.formats.text import names
from rules_engine.formats.text.items import Item
from rules_engine.formats.text.vocabulary import EXACT, VARIANT, Vocabulary
from rules_engine.roster import bounds
from rules_engine.roster.nodes import Node

# What a way to read a unit scores. Accounting for one item is worth between 1 and 1.5.
_ABSENT = 1.2  # compulsory, and not in the list
_HIDDEN = 0.6
_OVER = 0.7  # past a limit that other choices can move
_UNNAMED = 0.15
_LEAST = 0.02  # something named outright is always worth placing
_STEPS = 4_000  # for each unit; after that, no more is tried than placing things by name

Stock = Counter[Item]


@dataclass(frozen=True)
class Pick:
    """So many of an option for each copy of its parent."""

    option: Option
    amount: int
    contents: tuple[Pick, ...] = ()
    total: int | None = None
    """The number over all copies of the parent, where the list's is not a multiple of theirs."""


@dataclass
class Fit:
    picks: list[Pick] = field(default_factory=list)
    used: Stock = field(default_factory=Counter)
    score: float = 0
    flaws: int = 0


@dataclass(frozen=True)
class _Place:
    """An option under one parent, with its limits as far as they can be known yet."""

    option: Option
    node: Node
    least: int
    most: float
    firm: bool
    moves: bool
    """Whether other choices change its limits, as specialists lower the minimum of the rest."""
    hidden: bool


class Fitter:
    def __init__(
        self, vocabulary: Vocabulary, models: dict[Item, dict[Option, float]], *, settled: bool
    ) -> None:
        """`models` gives the entries that each line of models may be, and how surely.

        With `settled` the nodes asked hold an earlier fit, so the limits that they give are firm.
        """
        self.vocabulary = vocabulary
        self.models = models
        self.settled = settled
        self.steps = 0
        self._homes: Stock = Counter()
        """The most entries side by side that could take each item. The rarest is placed first."""
        self.banned: Option | None = None
        self._places: dict[Node, dict[Option, _Place]] = {}

    def fit(self, node: Node, items: Sequence[Item], *, literal: bool) -> Fit:
        """The contents of a unit. `literal` lists name every entry, whatever its limits."""
        if literal and (picks := self._literally(node, items, node.copies)) is not None:
            return Fit(picks, Counter({i: i.count for item in items for i in item.walk()}))
        stock = Counter({i: i.count for item in items for i in item.walk() if self._usable(i)})
        shares = dict.fromkeys(items, node.copies)
        best = self._fill(node, shares, stock)
        for self.banned in dict.fromkeys(_options(best.picks)):
            if not stock - best.used or self.steps > _STEPS / 2:
                break
            other = self._fill(node, shares, stock)
            best = other if other.used.total() > best.used.total() else best
        self.banned = None
        best.used = Counter({item: count * node.copies for item, count in best.used.items()})
        return best

    def by_name(self, node: Node, items: Sequence[Item]) -> Fit:
        """Only what is named as the data names it, in time that grows in line with the items."""
        fit = Fit()
        for item in items:
            if picks := self._literally(node, [item], node.copies):
                fit.picks += picks
                fit.used.update({each: each.count for each in item.walk()})
        return fit

    def _usable(self, item: Item) -> bool:
        return item.known or item in self.models

    def places(self, node: Node) -> dict[Option, _Place]:
        if node not in self._places:
            contents = node.option.contents
            self._places[node] = {
                option: self._place(node, option)
                for option in (*contents.groups, *contents.entries)
            }
        return self._places[node]

    def _place(self, parent: Node, option: Option) -> _Place:
        node = parent.carrier(option)
        least, most = bounds.local_range(bounds.of(node)) if option.constraints else (0, None)
        moves = any(limit.id in option.modifiers for limit in option.constraints)
        firm = self.settled or not moves
        hidden = node.hidden
        limit = math.inf if most is None else most
        return _Place(option, node, 0 if hidden else least, limit, firm, moves, hidden)

    def _literally(self, node: Node, items: Sequence[Item], holders: int) -> list[Pick] | None:
        """Each item as an entry of that very name in that very place, if they all are."""
        picks: dict[Item, Pick] = {}
        held: Counter[Option] = Counter()
        choices = {item: self.namesakes(node.option, item) for item in items if item.count}
        for item, options in sorted(choices.items(), key=lambda choice: len(choice[1])):
            amount = max(1, item.count // holders)
            if len(options) > 1:
                places = self.places(node)
                options.sort(key=lambda option: _reluctance(places, option, held, amount))
            for option in options:
                inner = self._literally(node.carrier(option), item.children, item.count)
                if inner is not None:
                    picks[item] = Pick(option, amount, tuple(inner), item.count)
                    held.update(dict.fromkeys((option, *option.groups), amount))
                    break
            else:
                return None
        return [picks[item] for item in choices]

    def namesakes(self, parent: Option, item: Item) -> list[Option]:
        options = self.vocabulary.named(parent).get(item.form, [])
        return qualified(options, item.text, item.qualifier, self.vocabulary)

    def _fill(self, node: Node, shares: dict[Item, int], stock: Stock) -> Fit:
        """One copy of `node`. `shares` says among how many copies each item is still to go."""
        quota = Counter({i: -(-stock[i] // among) for i, among in shares.items() if stock[i] > 0})
        named = self.vocabulary.named(node.option)
        places = self.places(node)
        for item in quota:  # an even share can be less than this one copy must have
            least = sum(places[option].least for option in named.get(item.form, ()))
            quota[item] = max(quota[item], min(least, stock[item]))
        plain = all(item.form in named and item not in self.models for item in quota)
        direct = self._greedy(node, quota, stock, wrappers=False) if plain else None
        if direct and (self.steps > _STEPS or not (direct.flaws or quota - direct.used)):
            return direct
        full = self._greedy(node, quota, stock, wrappers=self.steps <= _STEPS)
        return direct if direct and direct.score >= full.score else full

    def _greedy(self, node: Node, quota: Stock, stock: Stock, *, wrappers: bool) -> Fit:
        places, fit = self.places(node), Fit()
        held: Counter[Option] = Counter()
        quota, stock = quota.copy(), stock.copy()
        carriers = self._carriers(places, quota)
        able = [places[option] for option in dict.fromkeys(o for c in carriers.values() for o in c)]
        self._homes |= Counter({item: len(found) for item, found in carriers.items()})
        worth = {item: 1 + 0.5 / max(1, self._homes[item]) for item in carriers}
        while +quota:
            self.steps += 1
            step = None
            for tier in _tiers(places, able, held):
                ways = (
                    way
                    for place in tier
                    for way in self._ways(places, place, held, quota, stock, worth, wrappers)
                )
                if step := max(ways, key=lambda way: way.score, default=None):
                    break
            if step is None:
                break
            pick = step.picks[0]
            times = _repeats(places, pick.option, held, step.used, quota, stock)
            fit.picks.append(replace(pick, amount=times))
            for item, count in step.used.items():
                for counter, sign in ((quota, -1), (stock, -1), (fit.used, 1)):
                    counter[item] += sign * count * times
            held.update(dict.fromkeys((pick.option, *pick.option.groups), times))
            fit.score += step.score * times
            fit.flaws += step.flaws
        for item in +quota:
            if item.form in self.vocabulary.speech(node.option).profiles:
                fit.used[item] += quota[item]
                fit.score += quota[item]
        absent = sum(max(0, place.least - held[option]) for option, place in places.items())
        fit.score -= _ABSENT * absent
        fit.flaws += absent
        return fit

    def _carriers(self, places: dict[Option, _Place], quota: Stock) -> dict[Item, list[Option]]:
        """The entries that could account for each item."""
        entries = [option for option in places if not option.is_group and option is not self.banned]
        within = self.vocabulary.within
        found = {}
        for item in quota:
            forms = {names.form(option.name) for option in self.models.get(item, ())} or {item.form}
            found[item] = [option for option in entries if not forms.isdisjoint(within(option))]
        return found

    def _ways(
        self,
        places: dict[Option, _Place],
        place: _Place,
        held: Counter[Option],
        quota: Stock,
        stock: Stock,
        worth: dict[Item, float],
        wrappers: bool,
    ) -> Iterator[Fit]:
        """Each way in which one more of an option accounts for something."""
        option = place.option
        full = [places[o] for o in (option, *option.groups) if held[o] >= places[o].most]
        if any(limit.firm for limit in full):
            return
        cost = _OVER * bool(full) + _HIDDEN * place.hidden
        loose = [item for item in +quota if self._is_loose(item, places, place, wrappers)]
        for item in +quota:
            if sure := self._sureness(item, option):
                wrappers = wrappers and sure < EXACT
                way = self._as_named(place, item, loose, quota, stock)
                way.score += worth[item] + 0.3 * sure - cost
                way.score = max(way.score, _LEAST / (1 + abs(way.score - _LEAST)))
                way.flaws += bool(cost)
                yield way
        is_counted = option.type == "model" and any(item in self.models for item in worth)
        if wrappers and (not is_counted or held[option] < place.least):
            way = self._as_wrapper(place, held, quota, stock, worth)
            way.score -= cost + _UNNAMED
            way.flaws += bool(cost)
            if way.used and way.score > 0:
                yield way

    def _is_loose(
        self, item: Item, places: dict[Option, _Place], place: _Place, wrappers: bool
    ) -> bool:
        """Whether an item may belong inside an option that is listed beside it."""
        within = self.vocabulary.within(place.option)
        if kinds := self.models.get(item):
            forms = (names.form(kind.name) for kind in kinds)
            return places.keys().isdisjoint(kinds) and not within.isdisjoint(forms)
        parent = place.node.parent
        is_direct = parent is not None and item.form in self.vocabulary.named(parent.option)
        return item.form in within and (not is_direct or (wrappers and not item.children))

    def _sureness(self, item: Item, option: Option) -> float:
        if item in self.models:
            return self.models[item].get(option, 0)
        if item.qualifier and not _is_in(option, item.qualifier):
            return 0
        return self.vocabulary.speech(option).called.get(item.form, 0)

    def _as_named(
        self, place: _Place, item: Item, loose: list[Item], quota: Stock, stock: Stock
    ) -> Fit:
        """With nothing listed under it, it may take of what is listed beside it."""
        option, among = place.option, stock[item]
        if item.children:
            inner = self._fill(place.node, dict.fromkeys(item.children, among), stock)
            owed = sum(stock[c] // among > inner.used[c] for c in item.children)
            inner.score -= 0.5 * owed
        else:
            others = [other for other in loose if other.form != item.form]
            offered = stock.copy()
            for other in others:
                offered[other] = quota[other]
            inner = self._fill(place.node, dict.fromkeys(others, quota[item]), offered)
            if not inner.used and option.type != "model":
                inner = Fit()
        inner.used[item] += 1
        return replace(inner, picks=[Pick(option, 1, tuple(inner.picks))])

    def _as_wrapper(
        self,
        place: _Place,
        held: Counter[Option],
        quota: Stock,
        stock: Stock,
        worth: dict[Item, float],
    ) -> Fit:
        """An entry that the list gives only the contents or the pieces of."""
        option = place.option
        speech = self.vocabulary.speech(option)
        among = max(1, place.least - held[option])
        offered = stock.copy()
        for item in worth:
            offered[item] = quota[item]
        forms = self.vocabulary.within(option)
        shares = {item: among for item in +quota if item in self.models or item.form in forms}
        inner = self._fill(place.node, shares, offered)
        if not inner.picks and speech.parts:
            inner = _from_parts(speech.parts, quota, inner)
        rare = sum(worth.get(item, 1) - 1 for item in inner.used)
        picks = [Pick(option, 1, tuple(inner.picks))]
        return replace(inner, picks=picks, score=0.9 * inner.score + 0.5 * rare)


def qualified(options: list[Option], text: str, which: str, words: Vocabulary) -> list[Option]:
    """Of the options that go by a name, those most truly called so, and that `which` points at."""
    if len(options) < 2:
        return list(options)
    alike = [option for option in options if names.spelling(option.name) == names.spelling(text)]
    if which[1:].isdecimal() and which[0] == "#" and 0 < int(which[1:]) <= len(alike):
        return [alike[int(which[1:]) - 1]]
    inside = [option for option in alike if which and _is_in(option, which)]
    if inside or alike:
        return inside or alike
    form = names.form(text)
    sure = [o for o in options if words.speech(o).called.get(form, EXACT) > VARIANT]
    return sure or list(options)


def _is_in(option: Option, group: str) -> bool:
    if group.startswith("#"):
        return True
    return option.group is not None and names.spelling(option.group.name) == names.spelling(group)


def _from_parts(parts: dict[str, int], quota: Stock, profiles: Fit) -> Fit:
    """By the pieces of its name, or by its profiles where those account for more."""
    fit = Fit()
    for form, needed in parts.items():
        for item in +quota:
            if item.form == form and (taken := min(needed, quota[item])):
                fit.used[item] += taken
                needed -= taken
        fit.score -= _ABSENT * needed
        fit.flaws += needed
    fit.score += 1.3 * fit.used.total()
    return profiles if profiles.used.keys() - fit.used.keys() else fit


def _tiers(
    places: dict[Option, _Place], able: list[_Place], held: Counter[Option]
) -> Iterator[list[_Place]]:
    """What is compulsory goes first, then what a compulsory choice can take, then the rest."""
    own = [place for place in able if held[place.option] < place.least and not place.moves]
    yield own
    short = {option for option, place in places.items() if held[option] < place.least}
    yield [place for place in able if not short.isdisjoint(place.option.groups)]
    yield able


def _repeats(
    places: dict[Option, _Place],
    option: Option,
    held: Counter[Option],
    used: Stock,
    quota: Stock,
    stock: Stock,
) -> int:
    """How many more can be taken in just the same way."""
    room = min(places[each].most - held[each] for each in (option, *option.groups))
    if held[option] < places[option].least:
        room = min(room, places[option].least - held[option])
    left = {item: quota[item] if quota[item] > 0 else stock[item] for item in used}
    if any(left[item] % count for item, count in used.items() if count):
        return 1
    return max(1, int(min(room, *(left[item] // count for item, count in used.items() if count))))


def _reluctance(
    places: dict[Option, _Place], option: Option, held: Counter[Option], amount: int
) -> tuple[bool, ...]:
    around = [places[each] for each in (option, *option.groups)]
    return (
        places[option].hidden,
        any(held[place.option] + amount > place.most for place in around),
        held[option] >= places[option].least,
        all(held[place.option] >= place.least for place in around),
    )


def _options(picks: Sequence[Pick]) -> Iterator[Option]:
    for pick in picks:
        yield pick.option
        yield from _options(pick.contents)

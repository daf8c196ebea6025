"""What a unit's lines say that it holds. Names hold commas and colons too, so the data is asked."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field

from rules_engine.formats.text import names
from rules_engine.formats.text.outline import SHARE, Block

_COUNT = re.compile(r"(\d{1,7}) ?[x×] ?(?=\S)|(\d{1,7}) (?=\D)", re.IGNORECASE)
_COUNT_AFTER = re.compile(r" \(?[x×] ?(\d{1,7})\)?$", re.IGNORECASE)
_QUALIFIER = re.compile(r" ?\{([^{}]{1,200})\}$")
_LABEL = re.compile(r"(?:enhancements?|upgrades?|wargear|selections|options): ", re.IGNORECASE)
_DESCRIPTION = re.compile(
    r"(?:categories|rules|abilities|profiles?|unit|weapons?|keywords): ", re.IGNORECASE
)
_BRACKET = re.compile(r"[(\[{]|[)\]}]|, ?|: ")
_MOST_PIECES = 8
_DEEPEST = 8


@dataclass(eq=False)
class Item:
    """One thing that a list names. With no `form`, it is some models of whatever kind."""

    line: int
    text: str
    form: str
    count: int = 1
    """The total over all that hold it."""
    children: list[Item] = field(default_factory=list)
    qualifier: str = ""
    """Tells it from a namesake: the name of its group, or `#2`."""
    known: bool = True
    own_line: bool = False
    """Whether it heads a line, as a model with its wargear does."""

    @property
    def key(self) -> str:
        return choice_key(self.line, self.text)

    def walk(self) -> Iterator[Item]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Head:
    """`2x Name {qualifier}: rest`, taken apart."""

    name: str
    count: int | None = None
    qualifier: str = ""
    rest: str = ""


def choice_key(line: int, text: str) -> str:
    return f"{line}-{names.form(text)[:60]}"


def head_of(text: str, known: Container[str]) -> Head:
    """The longest start of the text that is a known name; else all up to the first colon."""
    text = names.without_prices(text).removesuffix(":")
    cuts = [*_outside_brackets(text, ":")[:_MOST_PIECES], len(text)]
    heads = [_head(text[:cut], text[cut + 1 :].strip(), known) for cut in cuts]
    return next((head for head in heads[::-1] if names.form(head.name) in known), heads[0])


def _head(text: str, rest: str, known: Container[str]) -> Head:
    qualifier = _QUALIFIER.search(text[-210:])
    name, which = (text[: -len(qualifier[0])], qualifier[1]) if qualifier else (text, "")
    count = _COUNT.match(name)
    after = name[count.end() :] if count else ""
    if names.form(name) in known and not (count and count[1] and names.form(after) in known):
        return Head(name, None, which, rest)
    if count:
        return Head(after, int(count[1] or count[2]), which, rest)
    if count := _COUNT_AFTER.search(name):
        return Head(name[: count.start()], int(count[1]), which, rest)
    return Head(name, None, which, rest)


def _outside_brackets(text: str, sign: str) -> list[int]:
    depth, found = 0, []
    for mark in _BRACKET.finditer(text):
        if mark[0] in "([{":
            depth += 1
        elif mark[0] in ")]}":
            depth = max(0, depth - 1)
        elif not depth and mark[0][0] == sign:
            found.append(mark.start())
    return found


class ItemReader:
    """Reads the lines of one unit."""

    def __init__(
        self, known: Mapping[str, str], choices: Mapping[str, str], *, each: bool = False
    ) -> None:
        """With `each`, a count is for each of the models that hold it, and not their total."""
        self.known = known
        self.choices = choices
        self.each = each
        self.guesses: list[tuple[int, str, str]] = []
        """A line, what it says, and the name that it was read as."""
        self.described = False
        """Whether lines of rules and profiles were passed over."""

    def contents(self, rest: str, line: int, blocks: list[Block], holders: int) -> list[Item]:
        """What follows a name's colon, and the lines under it."""
        found = self._listed(rest, line, holders, self.each, 0)
        for block in blocks:
            found += self._block(block, holders)
        return found

    def _block(self, block: Block, holders: int) -> list[Item]:
        text, line = names.without_prices(block.text), block.line.number
        head = head_of(text, self.known)
        is_name = names.form(head.name) in self.known
        if not is_name and _DESCRIPTION.match(text):
            self.described = True
            return []
        label = None if is_name and not head.rest else _LABEL.match(text)
        if label or (not is_name and not block.children and self._is_list(text, head)):
            rest = text[label.end() :] if label else text
            return self.contents(rest, line, block.children, holders)
        item = self._item(head, line, holders, self.each)
        item.own_line = True
        item.children += self.contents(head.rest, line, block.children, item.count)
        return [item]

    def _is_list(self, text: str, head: Head) -> bool:
        return bool(SHARE.match(text)) or not head.rest

    def _listed(self, text: str, line: int, holders: int, each: bool, depth: int) -> list[Item]:
        found: list[Item] = []
        share: Item | None = None
        for piece in self._pieces(names.without_prices(text)):
            if (some := SHARE.match(piece)) and not self._knows(piece):
                share = Item(line, f"{some[1]} with …", "", int(some[1]))
                found.append(share)
                piece = piece[some.end() :]
            if share:
                share.children += self._piece(piece, line, share.count, True, depth)
            else:
                found += self._piece(piece, line, holders, each, depth)
        return found

    def _pieces(self, text: str) -> Iterator[str]:
        cuts = [-1, *_outside_brackets(text, ","), len(text)]
        start = 0
        while start < len(cuts) - 1:
            ends = range(min(start + _MOST_PIECES, len(cuts) - 1), start + 1, -1)
            joined = (end for end in ends if self._is_one(text[cuts[start] + 1 : cuts[end]]))
            end = next(joined, start + 1)
            if piece := text[cuts[start] + 1 : cuts[end]].strip():
                yield piece
            start = end

    def _is_one(self, text: str) -> bool:
        if len(text) > names.LONGEST:
            return False
        name = _head(SHARE.sub("", text.strip(), 1), "", self.known).name
        return "," in self.known.get(names.form(name), "")

    def _knows(self, text: str) -> bool:
        return names.form(_head(text, "", self.known).name) in self.known

    def _piece(self, text: str, line: int, holders: int, each: bool, depth: int) -> list[Item]:
        """One name from a list, which may bring its own contents in brackets."""
        head = _head(text, "", self.known)
        if names.form(head.name) not in self.known and depth < _DEEPEST:
            opens = [mark.start() for mark in re.finditer(r" \(", text)][:_MOST_PIECES]
            for cut in opens[::-1] if text.endswith(")") else ():
                if self._knows(text[:cut]):
                    item = self._item(_head(text[:cut], "", self.known), line, holders, each)
                    inner = self._listed(text[cut + 2 : -1], line, item.count, each, depth + 1)
                    item.children = inner if any(child.known for child in inner) else []
                    return [item]
            pieces = re.split(r" and | & ", head.name, flags=re.IGNORECASE)
            if len(pieces) > 1 and (split := self._joined(pieces)):
                return [self._item(Head(p, head.count), line, holders, each) for p in split]
        return [self._item(head, line, holders, each)]

    def _joined(self, pieces: list[str]) -> list[str]:
        """`A and B and C` as known names, some of which may have an `and` in them."""
        for end in range(min(len(pieces), _MOST_PIECES), 0, -1):
            name = " and ".join(pieces[:end])
            if len(pieces) <= _MOST_PIECES and names.form(name) in self.known:
                others = self._joined(pieces[end:])
                if others or end == len(pieces):
                    return [name, *others]
        return []

    def _item(self, head: Head, line: int, holders: int, each: bool) -> Item:
        count = holders if head.count is None else head.count * (holders if each else 1)
        form = self._form(head.name, line)
        return Item(line, head.name, form or "?", count, [], head.qualifier, known=bool(form))

    def _form(self, name: str, line: int) -> str | None:
        name = self.choices.get(choice_key(line, name)) or name
        for way in (name, names.bare(name), name.partition(": ")[2]):
            if way and names.form(way) in self.known:
                return names.form(way)
        close = names.misspelt(name, self.known.keys())
        if close:
            self.guesses.append((line, name, self.known[close]))
        return close

"""Which game and faction a text list is for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import Header
from rules_engine.errors import MissingData, UnreadableInput
from rules_engine.formats.text import names
from rules_engine.formats.text.items import Head, head_of
from rules_engine.formats.text.outline import ATTACHMENT, Block, Outline
from rules_engine.formats.text.vocabulary import Vocabulary

NUMBERING = re.compile(r"char ?\d{1,4}: ", re.IGNORECASE)
"""Tournament lists number their characters."""

_BARE_PRICE = re.compile(r" [(\[]\d{1,4}[)\]]$")
_AFTER = re.compile(r", | with | w/ ?| [-–] | \(", re.IGNORECASE)
_DETACHMENT = re.compile(r"\(\d{1,2} detachment points?\)$", re.IGNORECASE)
_SAMPLE = 60
_PREAMBLE = 12


def detect(name: str, outline: Outline, games: Sequence[GameData]) -> tuple[GameData, str]:
    """The data and the id of the catalogue in which most of the list is found."""
    hints = _hints(outline)
    ranked = [
        ((data.name == outline.game, _named_at(header, hints)), data, header)
        for data in games
        for header in data.headers.values()
        if not header.is_system
    ]
    ranked = [each for each in ranked if each[0][1] or not each[2].library]
    ranked.sort(key=lambda each: (not each[0][1], not each[0][0], -each[0][1], each[2].library))
    units = list(islice(_unit_blocks(outline.blocks), _SAMPLE))
    priced = [block for block in units if block.children or names.is_priced(block.text)]
    best: tuple[float, GameData, str] | None = None
    for (is_game, named), data, header in ranked:
        if best and not named and best[0] >= 0.5 * max(1, len(priced)) and _is_named(best, hints):
            break
        score = _score(outline, units, Vocabulary(data.faction(header.id)))
        if best is None or score > best[0]:
            best = (score, data, header.id)
        if is_game and named and outline.exact and score >= len(units):
            break
    stated = _stated_faction(outline)
    if best and _is_named(best, hints) and (best[0] >= min(3, 0.3 * len(priced)) or outline.exact):
        return best[1:]
    if best and best[0] >= max(0.9, (0.7 if stated else 0.3) * len(priced)):
        return best[1:]
    if stated:
        game = f" of “{outline.game}”" if outline.game else ", in the edition that it was made for"
        raise MissingData(f"{name} needs the game data for “{stated[:80]}”{game}.")
    if priced:
        raise MissingData(f"{name} names no faction or unit that is in the game data here.")
    raise UnreadableInput(f"{name} is not a roster: no army list was found in it.")


def unit_head(text: str, words: Vocabulary) -> Head:
    """Also as people type it: `Captain with Power fist (95)`, `10 Guards, Banner`."""
    head = head_of(text, words.roots)
    if names.form(head.name) in words.roots:
        return head
    text = _BARE_PRICE.sub("", names.without_prices(text)[: names.LONGEST])
    for start, rest in (
        (text, ""),
        *((text[: m.start()], text[m.end() :]) for m in _AFTER.finditer(text)),
    ):
        typed = head_of(start, words.roots)
        found = words.roots.get(names.form(typed.name))
        rest = rest.removesuffix(")") if rest.count(")") > rest.count("(") else rest
        known = words.within(found[0]) if found else frozenset()
        first = head_of(re.split(", | and ", rest)[0], known).name
        if found and (not rest or names.form(first) in known):
            return replace(typed, rest=rest or typed.rest)
    return head


def catalogue_named(text: str, data: GameData) -> Header | None:
    """The catalogue that a line consists of the name of."""
    headers = sorted(data.headers.values(), key=lambda header: header.library)
    exact = (h for h in headers if names.spelling(h.name) == names.spelling(text))
    loose = (h for h in headers if not h.is_system and names.form(text) in _forms(h))
    return next(exact, None) or next(loose, None)


def force_parts(text: str) -> Iterator[tuple[str, str]]:
    """Each way to read a heading as a kind of force and, in brackets, its catalogue."""
    text = names.without_prices(text)[: 2 * names.LONGEST]
    if text.endswith(")"):
        for mark in re.finditer(r" \(", text):
            yield text[: mark.start()], text[mark.end() : -1]
    yield text, ""


def _forms(header: Header) -> set[str]:
    """`Imperium - Adeptus Astartes - Ultramarines` also goes by its last parts."""
    parts = header.name.split(" - ")
    ways = [" ".join(parts[start:]) for start in range(len(parts))]
    short = (re.split(r":| \(", way)[0] for way in ways)
    return {names.form(way) for way in (*ways, *short)}


def _hints(outline: Outline) -> list[str]:
    """What may be a faction's name, the most telling first."""
    forces = [block for block in outline.blocks if block.kind == "force"][:1]
    hints = [catalogue for block in forces for _, catalogue in force_parts(block.text)]
    parts = outline.faction.split(" - ")
    hints += [" - ".join(parts[:end]) for end in range(min(len(parts), 6), 0, -1)] + parts[:-7:-1]
    opening = [block.text for block in outline.blocks[:_PREAMBLE] if block.kind != "force"]
    hints += [text.rpartition("action: ")[2] for text in opening[::-1]]  # a chapter comes second
    return [names.form(hint) for hint in hints if hint]


def _named_at(header: Header, hints: list[str]) -> float:
    forms, whole = _forms(header), names.form(header.name)
    places = (i + 0.5 * (hint != whole) for i, hint in enumerate(hints) if hint in forms)
    return len(hints) - next(places, len(hints))


def _is_named(best: tuple[float, GameData, str], hints: list[str]) -> bool:
    return bool(_named_at(best[1].headers[best[2]], hints))


def _stated_faction(outline: Outline) -> str:
    for block in outline.blocks:
        if block.kind == "force" and (catalogue := next(force_parts(block.text))[1]):
            return catalogue
    if outline.layout == "app" and not outline.faction:
        lines = [block.text for block in outline.blocks[:_PREAMBLE]]
        return next((b for a, b in pairwise(lines) if names.is_priced(a)), "")
    return outline.faction


def _unit_blocks(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.kind == "line":
            yield block
            if not names.is_priced(block.text) or len(blocks) < 3:
                yield from (child for child in block.children if names.is_priced(child.text))


def _score(outline: Outline, units: list[Block], words: Vocabulary) -> float:
    """One for each unit found, and a little for its options and forces, to tell editions apart."""
    score = 0.0
    costs = {kind.name.strip().casefold() for kind in words.faction.cost_types.values()}
    for block in units:
        if _DETACHMENT.search(block.text):  # an older edition may have a formation of that name
            score += 0.5 * ("detachment points" in costs)
            continue
        head = unit_head(NUMBERING.sub("", block.text, 1), words)
        form = names.form(head.name)
        found = words.roots.get(form) or words.roots.get(
            names.misspelt(form, words.roots.keys()) or ""
        )
        if found:
            known = words.within(found[0])
            listed = [*head.rest.split(", "), *_texts(block.children)]
            forms = [names.form(head_of(text, known).name) for text in listed[:_SAMPLE] if text]
            share = sum(each in known for each in forms) / len(forms) if forms else 1
            score += (1 if form in words.roots else 0.9) * (0.6 + 0.4 * share)
    kinds = {names.form(force.name) for force in words.faction.forces}
    for block in outline.blocks[:_SAMPLE]:
        if block.kind == "force":
            score += 0.5 * any(names.form(kind) in kinds for kind, _ in force_parts(block.text))
    return score


def _texts(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        if not ATTACHMENT.match(block.text):
            yield from re.split(r", |: ", block.text)
            yield from _texts(block.children)

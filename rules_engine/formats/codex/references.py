"""Where a codex document names its own gear, units and rules, so that a new name can follow."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from copy import deepcopy

from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.library import LEVEL, RULE_COLUMNS
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.notation import parse_amount

GEAR = ("weapons", "wargear", "powers")
OFFERS = ("add", "one_of", "any_of", "for")


def parts(document: Document) -> Iterator[Document]:
    """Every piece of gear, unit, model, option and choice."""
    for section in GEAR:
        yield from document.get(section, {}).values()
    for choices in document.get("armouries", {}).values():
        yield from choices.values()
    for unit in document.get("units", {}).values():
        for body in (unit, *unit.get("models", {}).values()):
            yield body
            for option in body.get("options", ()):
                yield option
                yield from (choice for key in OFFERS for choice in option.get(key, {}).values())


def follow_rename(document: Document, section: str, old: str, new: str) -> Document:
    """A copy in which whatever named `old`, a thing in `section`, names `new`."""
    document = deepcopy(document)

    def whole(name: str) -> str:
        return new if fold(name) == fold(old) else name

    def in_kit(written: str) -> str:
        if fold(written) == fold(old):
            return new
        amounts = (parse_amount(part.strip()) for part in written.split(" + "))
        found = [f"{n}x {whole(name)}" if n > 1 else whole(name) for n, name in amounts]
        return " + ".join(found) if any(new in part for part in found) else written

    def levelled(name: str) -> str:
        plain = name if fold(name) == fold(old) else LEVEL.sub("", name)
        return whole(plain) + name[len(plain) :]

    if section == "rules":
        _rename(document, ("army_rules", "rules"), levelled)
        for weapon in document.get("weapons", {}).values():
            for holder, key in _stat_lines(weapon):
                holder[key] = _in_stats(holder[key], old, new)
    elif section == "units":
        gear = {fold(name) for key in GEAR for name in document.get(key, ())}
        terms = () if fold(old) in gear else ("requires", "excludes")  # these mean the gear
        _rename(document, ("transports", *terms), whole)
    elif section in (*GEAR, "armouries"):
        _rename(document, ("gear", "swap", "requires", "excludes", *OFFERS), in_kit)
        for name, choices in document.get("armouries", {}).items():
            document["armouries"][name] = {in_kit(key): each for key, each in choices.items()}
    return document


def _rename(document: Document, keys: tuple[str, ...], change: Callable[[str], str]) -> None:
    if "army_rules" in keys and "army_rules" in document:
        document["army_rules"] = [change(name) for name in document["army_rules"]]
    for part in parts(document):
        for key in part.keys() & keys:
            held = part[key]
            names = [change(name) for name in held]
            is_list = isinstance(held, list)
            part[key] = names if is_list else dict(zip(names, held.values(), strict=True))


def _stat_lines(weapon: Document) -> Iterator[tuple[Document, str]]:
    if "stats" in weapon:
        yield weapon, "stats"
    yield from ((weapon["modes"], mode) for mode in weapon.get("modes", ()))


def _in_stats(stats: str | dict[str, str], old: str, new: str) -> str | dict[str, str]:
    """A weapon prints its rules at the end of its line, between commas."""
    printed = re.compile(rf"(?i)(?<!\w){re.escape(old)}(?= *(?:$|[,|(\d]))")
    if isinstance(stats, str):
        return printed.sub(lambda _: new, stats)
    columns = {fold(column) for column in RULE_COLUMNS}
    return {
        column: printed.sub(lambda _: new, text) if fold(column) in columns else text
        for column, text in stats.items()
    }

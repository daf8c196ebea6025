"""The four text layouts. Each turns the same sheet of rows into lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from rules_engine.formats.text.forces import NESTED
from rules_engine.formats.text.outline import ATTACHMENT
from rules_engine.roster.model import Force
from rules_engine.roster.nodes import Node
from rules_engine.roster.prices import tidy
from rules_engine.rulesets import Report

_FOOTER = "Created with Rollcall"
_BULLETS = "•◦▪"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&!@]|(?<=:)/|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_BBCODE = str.maketrans("[]", "［］")


@dataclass
class Row:
    name: str
    listed: list[str] = field(default_factory=list)
    """What follows its colon."""
    rows: list[Row] = field(default_factory=list)

    @property
    def rest(self) -> str:
        return f": {', '.join(self.listed)}" if self.listed else ""


@dataclass(frozen=True)
class Top:
    node: Node
    role: str
    row: Row
    is_setting: bool
    enhancements: tuple[Node, ...]

    @property
    def price(self) -> str:
        return "" if self.is_setting and not self.node.points else f" ({self.node.points} pts)"


@dataclass(frozen=True)
class Sheet:
    report: Report
    forces: dict[Node, list[Top]]

    @property
    def title(self) -> str:
        return _one_line(self.report.roster.name)

    @property
    def game(self) -> str:
        return _one_line(self.report.evaluation.data.name)

    @property
    def limits(self) -> str:
        kinds = self.report.evaluation.cost_types
        limits = self.report.roster.limits.items()
        stated = (
            f"{tidy(most)} {kinds[k].name.strip()}"
            for k, most in limits
            if k in kinds and most >= 0
        )
        return ", ".join(stated) or "none"

    @property
    def total(self) -> str:
        evaluation = self.report.evaluation
        points = evaluation.data.points_type
        others = [
            f"{spent} {kind.name.strip()}"
            for kind in evaluation.cost_types.values()
            if (spent := evaluation.costs[kind.id]) and kind != points and not kind.hidden
        ]
        return f"Total: {evaluation.points} pts" + (f" ({', '.join(others)})" if others else "")

    def roles(self, force: Node) -> Iterator[tuple[str, list[Top]]]:
        return ((role, list(tops)) for role, tops in groupby(self.forces[force], lambda t: t.role))


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _catalogue(force: Node) -> str:
    assert isinstance(force.source, Force)
    header = force.tree.data.headers.get(force.source.catalogue_id)
    return header.name if header else force.source.catalogue_name


def _force(force: Node) -> str:
    depth = sum(1 for _ in force.ancestors()) - 1
    return _one_line(
        f"{NESTED * depth}{force.option.name} ({_catalogue(force)}) ({force.points} pts)"
    )


def _bulleted(rows: list[Row], depth: int = 0, margin: str = "  ") -> Iterator[str]:
    for row in rows:
        bullets = _BULLETS[min(depth, 2)] * max(1, depth - 1)
        yield f"{margin}{'  ' * depth}{bullets} {_one_line(row.name + row.rest)}"
        yield from _bulleted(row.rows, depth + 1, margin)


def plain(sheet: Sheet) -> Iterator[str]:
    yield from (sheet.title, f"Game: {sheet.game}", f"Limit: {sheet.limits}")
    for force in sheet.forces:
        yield from ("", f"++ {_force(force)} ++")
        for role, tops in sheet.roles(force):
            yield from ("", f"+ {_one_line(role)} +")
            for top in tops:
                yield top.row.name + top.price + top.row.rest
                yield from _bulleted(top.row.rows)
    yield from ("", sheet.total, _FOOTER)


def markdown(sheet: Sheet) -> Iterator[str]:
    def text(words: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _one_line(words))

    def items(rows: list[Row], depth: int) -> Iterator[str]:
        for row in rows:
            yield f"{'  ' * depth}- {text(row.name + row.rest)}"
            yield from items(row.rows, depth + 1)

    yield from (f"# {text(sheet.title)}", "")
    yield from (f"- Game: {text(sheet.game)}", f"- Limit: {text(sheet.limits)}")
    for force in sheet.forces:
        yield from ("", f"## {text(_force(force))}")
        for role, tops in sheet.roles(force):
            yield from ("", f"### {text(role)}")
            for top in tops:
                yield from ("", f"**{text(top.row.name)}**{top.price}{text(top.row.rest)}")
                yield from items(top.row.rows, 0)
    yield from ("", f"**{text(sheet.total)}**", "", _FOOTER)


def bbcode(sheet: Sheet) -> Iterator[str]:
    def text(words: str) -> str:
        """BBCode has no escape, so square brackets become their full-width twins."""
        return _one_line(words).translate(_BBCODE)

    def items(rows: list[Row]) -> Iterator[str]:
        if rows:
            yield "[list]"
            for row in rows:
                yield f"[*]{text(row.name + row.rest)}"
                yield from items(row.rows)
            yield "[/list]"

    yield f"[b]{text(sheet.title)}[/b]"
    yield from (f"Game: {text(sheet.game)}", f"Limit: {text(sheet.limits)}")
    for force in sheet.forces:
        yield from ("", f"[b]++ {text(_force(force))} ++[/b]")
        for role, tops in sheet.roles(force):
            yield from ("", f"[u]+ {text(role)} +[/u]")
            for top in tops:
                yield f"[b]{text(top.row.name)}[/b]{top.price}{text(top.row.rest)}"
                yield from items(top.row.rows)
    yield from ("", f"[b]{text(sheet.total)}[/b]", _FOOTER)


def tournament(sheet: Sheet) -> Iterator[str]:
    """The header and the unit lines that WTC events ask for."""
    forces = list(sheet.forces)
    first = sheet.forces[forces[0]] if forces else []
    in_header = [top for top in first if _fits_header(top)]
    units = [top for tops in sheet.forces.values() for top in tops if not top.is_setting]
    characters = [top.node for top in units if "Character" in top.node.category_names]
    numbers = {node: f"Char{index}: " for index, node in enumerate(characters, 1)}
    yield from _header(sheet, in_header, units, numbers)
    is_usual = len(forces) == 1 and forces[0].option in forces[0].option.faction.forces[:1]
    for force, tops in sheet.forces.items():
        if not is_usual or force.option.children:
            yield from ("", f"++ {_force(force)} ++")
        listed = [top for top in tops if top not in in_header]
        for top in sorted(listed, key=lambda each: not each.is_setting):
            models = sum(unit.model_count for unit in sheet.report.units_in(top.node))
            start = f"{numbers.get(top.node, '')}{max(models, 1)}x " if not top.is_setting else ""
            yield from ("", start + top.row.name + top.price + top.row.rest)
            for row in top.row.rows:
                if ATTACHMENT.match(row.name) or row.name.startswith("Enhancement: "):
                    yield f"  {_one_line(row.name + row.rest)}"
                    yield from _bulleted(row.rows, 1, "")
                else:
                    yield from _bulleted([row], 0, "")
    yield from ("", _FOOTER)


def _fits_header(top: Top) -> bool:
    is_word = re.fullmatch(r"[\w /'-]{1,60}", top.row.name)
    return bool(top.is_setting and top.row.listed and not top.row.rows and is_word)


def _header(
    sheet: Sheet, settings: list[Top], units: list[Top], numbers: dict[Node, str]
) -> Iterator[str]:
    def label(top: Top) -> str:
        return numbers.get(top.node, "") + _one_line(top.node.name)

    yield "+" * 47
    yield f"+ ARMY NAME: {sheet.title}"
    yield from (f"+ FACTION KEYWORD: {_catalogue(force)}" for force in list(sheet.forces)[:1])
    yield from (f"+ {top.row.name.upper()}{top.row.rest}" for top in settings)
    yield from (f"+ TOTAL ARMY POINTS: {sheet.report.evaluation.points}pts", "+")
    for top in units:
        if any(node.name.casefold() == "warlord" for node in top.node.walk()):
            yield f"+ WARLORD: {label(top)}"
    given = [f"{_one_line(e.name)} (on {label(top)})" for top in units for e in top.enhancements]
    yield from (f"{'&' if index else '+ ENHANCEMENT:'} {each}" for index, each in enumerate(given))
    yield f"+ NUMBER OF UNITS: {len(sheet.report.units)}"
    yield from (f"+ GAME: {sheet.game}", f"+ LIMIT: {sheet.limits}", "+" * 47)


LAYOUTS: dict[str, Callable[[Sheet], Iterator[str]]] = {
    "txt": plain,
    "tournament": tournament,
    "md": markdown,
    "bbcode": bbcode,
}

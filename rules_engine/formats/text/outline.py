"""The shape of a text list, as far as it can be told without game data."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from rules_engine import limits
from rules_engine.errors import LimitExceeded
from rules_engine.formats.text import names
from rules_engine.formats.text.lines import Line, lines_of

Layout = Literal["app", "newrecruit", "battlescribe", "tournament", "rollcall", "plain"]
Kind = Literal["line", "force", "heading", "field"]

LAYOUT_NAMES: dict[Layout, str] = {
    "app": "Text from the official app",
    "newrecruit": "New Recruit text",
    "battlescribe": "BattleScribe text",
    "tournament": "Tournament (WTC) text",
    "rollcall": "Rollcall text",
    "plain": "Plain text",
}
SHARE = re.compile(r"(\d{1,7}) with (?=\S)", re.IGNORECASE)
"""`6 with Gauss flayer`: some of the models named above it."""
ATTACHMENT = re.compile(r"(leading|supporting|attached to|attached as)\b:? *(.*)", re.IGNORECASE)

_FOOTER = re.compile(r"(?:created|exported|made|generated) (?:with|by|using) (.*)", re.IGNORECASE)
_TOTAL = re.compile(r"(?:\+\+ ?)?total(?: points| cost)?(?=:| [\[(\d])", re.IGNORECASE)
_FIELD = re.compile(r"\+ ?([^:+]{1,80}):(.*)")
_TITLE = re.compile(r"\+\+\+ ?(.+?) ?\+\+\+")
_FORCE = re.compile(r"(?:#+ ?)?\+\+ ?(.+?) ?\+\+(.*)")
_HEADING = re.compile(r"#+ (.+)|\+ ?(.+?) ?\+")
_NEW_RECRUIT_TITLE = re.compile(r"(.+) - (.+?) - \[[^\[\]]*\]")
_COUNTED = re.compile(r"\d{1,7} ?[x×] ", re.IGNORECASE)
_MOST_LINES = 5 * limits.ROSTER_SELECTIONS
_LONGEST_LINE = 20_000


@dataclass
class Block:
    """A line, and those listed under it."""

    line: Line
    text: str
    kind: Kind = "line"
    children: list[Block] = field(default_factory=list)
    label: str = ""
    """A header field's name; its `text` is the value."""


@dataclass
class Outline:
    layout: Layout = "plain"
    exact: bool = False
    """Written by Rollcall, so that it lists every selection and nothing is to be filled in."""
    title: str = ""
    game: str = ""
    faction: str = ""
    """Where the layout has a place for it."""
    total: float | None = None
    limits: str = ""
    blocks: list[Block] = field(default_factory=list)
    outside: list[Line] = field(default_factory=list)
    """A greeting above the list, or a sign-off below it."""


def outline_of(name: str, text: str) -> Outline:
    lines = []
    for line in lines_of(text):
        lines.append(line)
        if len(line.text) > _LONGEST_LINE:
            raise LimitExceeded(
                f"Line {line.number} of {name} is past the limit of {_LONGEST_LINE:,} characters."
            )
        if len(lines) > _MOST_LINES:
            raise LimitExceeded(f"{name} is past the limit of {_MOST_LINES:,} lines for a list.")
    outline = Outline()
    lines = _below_own_header(lines, outline)
    lines = _above_footer(lines, outline)
    labels = {line.text.partition(":")[0].casefold() for line in lines}
    outline.exact |= labels >= {"+ game", "+ limit"}
    _Nester(outline).run(lines)
    _read_fields(outline)
    if outline.layout == "plain":
        outline.layout = _layout(outline)
    return outline


def _below_own_header(lines: list[Line], outline: Outline) -> list[Line]:
    """Rollcall's exports open with the name, `Game:` and `Limit:`."""
    for index, line in enumerate(lines[:-1]):
        game, limit = line.text.partition(": "), lines[index + 1].text.partition(": ")
        if (game[0].casefold(), limit[0].casefold()) == ("game", "limit"):
            outline.layout, outline.exact = "rollcall", True
            outline.game, outline.limits = game[2], limit[2]
            if index:
                outline.title = lines[index - 1].whole.removeprefix("# ")
                outline.outside += lines[: index - 1]
            return lines[index + 2 :]
    return lines


def _above_footer(lines: list[Line], outline: Outline) -> list[Line]:
    """A footer ends the list, unless prices follow it."""
    last = max((i for i, line in enumerate(lines) if names.is_priced(line.text)), default=0)
    kept, ended = [], False
    for index, line in enumerate(lines):
        if footer := _FOOTER.match(line.text):
            maker = names.form(footer[1])
            known: tuple[Layout, ...] = ("newrecruit", "battlescribe", "app")
            outline.layout = next((each for each in known if each in maker), outline.layout)
            ended = index >= last
        elif _TOTAL.match(line.text):
            outline.total = names.stated_points(line.text)
            ended = index >= last and index > len(lines) / 2
        elif ended:
            outline.outside.append(line)
        else:
            kept.append(line)
    return kept


class _Nester:
    """Nests lines by where their text starts and, where indentation is lost, by their bullets."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.open: list[tuple[tuple[int, int], Block]] = []
        self.bullets: list[str] = []

    def run(self, lines: list[Line]) -> None:
        for line in lines:
            if self.structure(line):
                self.open = []
            elif self.open and not line.bullet and _runs_on(self.open[-1][1].text):
                self.open[-1][1].text += " " + line.text
            else:
                self.place(line)

    def structure(self, line: Line) -> bool:
        outline, text = self.outline, line.text
        last = outline.blocks[-1] if outline.blocks else None
        if title := _TITLE.fullmatch(text):
            outline.title = re.sub(r" \([^()]*\)$", "", names.without_prices(title[1]))
        elif force := _FORCE.fullmatch(text):
            outline.blocks.append(Block(line, force[1] + force[2], "force"))
        elif heading := _HEADING.fullmatch(text):
            is_force = outline.exact and text.startswith("## ")
            kind: Kind = "force" if is_force else "heading"
            outline.blocks.append(Block(line, heading[1] or heading[2], kind))
        elif found := _FIELD.fullmatch(text):
            outline.blocks.append(Block(line, found[2].strip(), "field", label=found[1].strip()))
        elif last and last.kind == "field" and text.startswith(("&", "+")):
            outline.blocks.append(Block(line, text[1:].strip(), "field", label=last.label))
        elif not outline.title and (title := _NEW_RECRUIT_TITLE.fullmatch(text[:600])):
            outline.faction, outline.title = title[1], title[2]
            outline.total, outline.layout = names.stated_points(text), "newrecruit"
        else:
            return False
        return True

    def place(self, line: Line) -> None:
        block = Block(line, line.text)
        if self.open and ATTACHMENT.match(line.text):
            self.open[0][1].children.append(block)
            return
        depth = self.depth(line)
        while self.open and self.open[-1][0] >= depth:
            self.open.pop()
        del self.open[limits.NESTING // 4 :]
        if not self.open:
            self.bullets = [line.bullet]
            depth = (line.column, 0)
        (self.open[-1][1].children if self.open else self.outline.blocks).append(block)
        self.open.append((depth, block))

    def depth(self, line: Line) -> tuple[int, int]:
        if not self.open:
            return (line.column, 0)
        (top_depth, top), (last_depth, last) = self.open[0], self.open[-1]
        if line.bullet:
            if line.bullet not in self.bullets:
                self.bullets.append(line.bullet)
            return (line.column, self.bullets.index(line.bullet))
        if SHARE.match(line.text):
            return last_depth if SHARE.match(last.text) else (last_depth[0], last_depth[1] + 1)
        if _starts_unit(line.text) and not top.line.bullet:
            return (-1, 0)
        if line.column > top_depth[0]:
            same = (depth for depth, _ in self.open[::-1] if depth[0] == line.column)
            return next(same, (line.column, 0))
        if _COUNTED.match(line.text) and _starts_unit(top.text) and not self.outline.exact:
            return last_depth if last is not top else (top_depth[0], 1)
        return (-1, 0)


def _runs_on(text: str) -> bool:
    """Whether it is a list of wargear that was wrapped after a comma."""
    return text.endswith(",") and len(text) < _LONGEST_LINE and (": " in text or " with " in text)


def _starts_unit(text: str) -> bool:
    """Whether it has a price of its own, as against an option's price after a label."""
    head, _, rest = text.partition(": ")
    return names.is_priced(rest.partition(": ")[0] if head[:4].lower() == "char" else head)


def _read_fields(outline: Outline) -> None:
    """Take out of the tournament header what is about the list as a whole."""
    kept = []
    for block in outline.blocks:
        label = names.spelling(block.label)
        if block.kind == "field":
            outline.layout = "tournament"
        if label in ("faction keyword", "faction", "factions used", "army faction"):
            outline.faction = block.text
        elif label in ("total army points", "total points"):
            outline.total = names.stated_points(f"Total {block.text}")
        elif label in ("army name", "list name"):
            outline.title = block.text
        elif label == "game":
            outline.game = block.text
        elif label == "limit":
            outline.limits = block.text
        elif block.kind != "field" or block.text:
            kept.append(replace(block, text=block.text.removesuffix(":")))
    # Settings in the header belong to the first force, so they go after its heading.
    first = next((block for block in kept if block.kind != "field"), None)
    is_force = first is not None and first.kind == "force"
    outline.blocks = sorted(kept, key=lambda block: not (is_force and block is first))


def _layout(outline: Outline) -> Layout:
    forces = [block for block in outline.blocks if block.kind == "force"]
    if forces:
        return "newrecruit" if forces[0].line.text.startswith("#") else "battlescribe"
    headings = ("characters", "battleline", "other datasheets", "attached units")
    return "app" if any(b.text.casefold() in headings for b in outline.blocks) else "plain"

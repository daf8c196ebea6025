"""Reads a text list: goes through its outline, and puts each unit and setting in its force."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.options import Option
from rules_engine.errors import MissingData
from rules_engine.formats.text import leaders, names, settings
from rules_engine.formats.text.detection import NUMBERING, catalogue_named, detect
from rules_engine.formats.text.forces import Forces
from rules_engine.formats.text.items import choice_key, head_of
from rules_engine.formats.text.lines import Line
from rules_engine.formats.text.outline import LAYOUT_NAMES, Block, Outline, outline_of
from rules_engine.formats.text.placing import Placer
from rules_engine.formats.text.reading import LEAVE_OUT, Reading
from rules_engine.roster.model import Roster
from rules_engine.roster.tree import Tree

_HEADINGS = re.compile(
    r"(?:other datasheets|allied units|attached units?(?: \d+)?|characters?|battle ?line"
    r"|dedicated transports?|epic heroe?s?|fortifications?|units|other|hq|troops|elites?"
    r"|fast attack|heavy support|flyers?|lords? of war|configuration)"
)
_BATTLE_SIZE = re.compile(r"(?:combat patrol|incursion|strike force|onslaught)")
_SUMMARY = ("warlord", "enhancement", "enhancements", "number of units", "secondary")
_MOST_QUOTED = 12
_LOOK_AHEAD = 60
_WRAPPED = 55
_AFTER_NAME = re.compile(r"(?:[)\]]|pts|points)(?::|$)", re.IGNORECASE)


def read_text(
    name: str, text: str, games: Sequence[GameData], choices: Mapping[str, str]
) -> Reading:
    outline = outline_of(name, text)
    data, catalogue_id = detect(name, outline, games)
    return _Army(name, outline, data, catalogue_id, choices).read()


def _passed_over(lines: list[Line]) -> list[str]:
    lines = sorted(lines, key=lambda line: line.number)
    notes = [
        f"Line {line.number}: “{line.text[:80]}” is taken as no part of the list."
        for line in lines[:_MOST_QUOTED]
    ]
    more = len(lines) - len(notes)
    return [*notes, f"So are {more:,} more lines."] if more else notes


def _has_price(block: Block) -> bool:
    """As a unit has, after its name; prose has its figures mid-sentence."""
    return names.is_priced(block.text) and _AFTER_NAME.search(block.text) is not None


def _lists_wargear(block: Block) -> bool:
    """As against a sign-off with a dash before the name."""
    counted = (child.text[0].isdecimal() or child.children for child in block.children)
    return bool(block.children) and (_has_price(block) or any(counted))


class _Army:
    def __init__(
        self,
        name: str,
        outline: Outline,
        data: GameData,
        catalogue_id: str,
        choices: Mapping[str, str],
    ) -> None:
        self.name = name
        self.outline = outline
        self.data = data
        self.choices = choices
        self.tree = Tree(Roster("", data.id, data.name), data)
        self.forces = Forces(self.tree, catalogue_id, exact=outline.exact)
        self.placer = Placer(self.tree, outline, choices)
        self.pending = deque(outline.blocks)
        self.begun = False
        """Whether the lines above the first unit are past."""
        self.faction_line = 0
        self.allied = False
        self.limit: float | None = None
        self.stray: list[Block] = []
        """Lines that match nothing, and are prose unless a unit comes after them."""

    def read(self) -> Reading:
        while self.pending:
            self.block(self.pending.popleft())
        self.pass_over()
        placer, outline = self.placer, self.outline
        if not self.tree.root.forces:
            self.forces.start(self.forces.catalogue_id)
        roster = replace(placer.finish(), name=self.title())
        if outline.exact:
            roster = settings.with_stated_limits(roster, self.data, outline.limits)
        else:
            fill = outline.layout != "battlescribe"
            roster, notes = settings.settle(
                roster, self.data, placer.ruleset, self.limit, fill=fill
            )
            placer.notes += notes
        roster, notes = leaders.attach(roster, self.data, placer.claims)
        notes += _passed_over(outline.outside)
        return Reading(
            roster,
            self.data,
            LAYOUT_NAMES[outline.layout],
            tuple(dict.fromkeys((*placer.notes, *notes))),
            tuple(sorted(placer.unmatched, key=lambda each: each.line)),
            outline.total,
            placer.stated,
            is_text=True,
        )

    def title(self) -> str:
        """New Recruit joins the faction and the name with dashes, and either may hold more."""
        outline, faction = self.outline, self.data.headers[self.forces.catalogue_id].name
        whole = f"{outline.faction} - {outline.title}"
        if outline.layout == "newrecruit" and whole.casefold().startswith(
            f"{faction} - ".casefold()
        ):
            return whole[len(faction) + 3 :] or faction
        return outline.title or f"{faction.rpartition(' - ')[2]} list"

    def block(self, block: Block) -> None:
        if block.kind == "force":
            self.force(block)
        elif block.kind == "field":
            self.field(block)
        elif block.kind == "heading":
            self.heading(block)
        else:
            self.line(block)

    def force(self, block: Block) -> None:
        kind, catalogue_id = self.forces.heading(block.text)
        if not catalogue_id:
            wanted = names.without_prices(block.text)[len(kind) :].strip(" ›")[1:-1]
            raise MissingData(
                f"{self.name} needs the catalogue “{wanted}” of “{self.data.name}”, "
                "which the game data here lacks."
            )
        self.begin()
        if names.without_prices(block.text) == kind:
            catalogue_id = self.faction_below(catalogue_id)
        chosen = self.choices.get(choice_key(block.line.number, kind))
        if not self.forces.begin(chosen or kind, catalogue_id, block.text):
            kinds = [option.name for option in self.forces.kinds(catalogue_id)]
            self.placer.miss(block.line.number, kind, kinds)
            self.forces.start(catalogue_id)

    def faction_below(self, usual: str) -> str:
        """For a force whose heading names no catalogue, the one that has most of its units."""
        blocks = takewhile(lambda each: each.kind != "force", islice(self.pending, _LOOK_AHEAD))
        texts = [each.text for each in blocks if each.kind == "line"]

        def found(catalogue_id: str) -> int:
            roots = self.placer.words_of(catalogue_id).roots
            return sum(names.form(head_of(text, roots).name) in roots for text in texts)

        if found(usual) >= 0.75 * len(texts):
            return usual
        return max((usual, *(header.id for header in self.data.factions)), key=found)

    def heading(self, block: Block) -> None:
        text = names.spelling(names.without_prices(block.text))
        if not self.begun and block.line.text.startswith("# ") and not self.outline.title:
            self.outline.title = names.without_prices(block.text)
            return
        self.begin()
        self.allied = text == "allied units"
        self.placer.group += text.startswith("attached unit")
        self.placer.role = names.form(text)
        self.pending.extendleft(block.children[::-1])

    def field(self, block: Block) -> None:
        """A line of the tournament header: a setting, or a summary of what follows."""
        label = names.spelling(block.label)
        if label in _SUMMARY:
            self.placer.summarise(label, block)
            return
        line = replace(block, text=f"{block.label}: {block.text}", kind="line")
        words = self.placer.words(self.forces.current)
        if names.form(head_of(line.text, words.roots).name) in words.roots:
            self.unit(line)
        elif not self.placer.setting(self.forces.current, block):
            if "detachment" in label or "disposition" in label:
                self.placer.miss_setting(self.forces.current, block)
            else:
                self.outline.outside.append(block.line)

    def line(self, block: Block) -> None:
        block.text = NUMBERING.sub("", block.text, 1) if NUMBERING.match(block.text) else block.text
        text = names.spelling(names.without_prices(block.text))
        priced = names.is_priced(block.text)
        if not self.outline.exact and not self.begun and self.preamble(block, text):
            return
        if not self.outline.exact and not priced and _HEADINGS.fullmatch(text):
            self.heading(block)
        elif self.unit(block) or (
            not self.begun
            and not block.children
            and self.placer.setting(self.forces.current, block)
        ):
            pass
        elif self.is_category(block) or self.holds_units(block):
            if priced and not self.begun and not self.is_category(block):
                self.take_title(block)
            self.heading(block)
        elif not block.children and self.placer.setting(self.forces.current, block):
            pass
        elif (
            _lists_wargear(block)
            or (_has_price(block) and self.begun)
            or self.is_near_a_unit(block)
        ):
            self.begin()
            self.miss(block)
        else:
            self.stray.append(block)

    def preamble(self, block: Block, text: str) -> bool:
        """The name, the faction and the battle size, which the official app gives unlabelled."""
        if block.children:
            return False
        if self.is_faction(block):
            self.faction_line = self.faction_line or block.line.number
            return True
        if _BATTLE_SIZE.fullmatch(text):
            self.limit = names.stated_points(block.text) or None
            self.placer.setting(self.forces.current, block)
            return True
        following = self.pending[0] if self.pending else None
        is_title = following and self.is_faction(following) and names.is_priced(block.text)
        if is_title and not self.outline.title:
            self.take_title(block)
            return True
        if any(each.kind == "force" for each in self.outline.blocks[:20]):
            self.stray.append(block)
            return True
        return False

    def is_faction(self, block: Block) -> bool:
        name = re.sub(r"^faction: ", "", block.text, flags=re.IGNORECASE)
        return block.kind == "line" and catalogue_named(name, self.data) is not None

    def take_title(self, block: Block) -> None:
        self.outline.title = self.outline.title or names.without_prices(block.text)
        self.outline.total = names.stated_points(block.text)

    def begin(self) -> None:
        """A unit or a heading has come, which tells what the stray lines before it were."""
        if self.begun:
            for block in self.stray:
                self.miss(block)
            self.stray = []
            return
        self.begun = True
        stray, self.stray = self.stray, []
        for block in stray:
            if self.outline.layout == "app" and block.line.number > self.faction_line > 0:
                self.placer.miss_setting(self.forces.current, block)
            elif _has_price(block) and not self.outline.title:
                self.take_title(block)
            elif _has_price(block) and self.outline.layout in ("plain", "tournament"):
                self.miss(block)
            else:
                self.outline.outside.append(block.line)

    def pass_over(self) -> None:
        if not self.begun:
            self.begin()
        self.outline.outside += [block.line for block in self.stray]

    def miss(self, block: Block) -> None:
        words = self.placer.words(self.forces.current)
        name = head_of(block.text, words.roots).name
        self.placer.miss(block.line.number, name, (o.name for o in words.faction.roots.entries))

    def unit(self, block: Block) -> bool:
        force = self.forces.current
        found = self.placer.find(force, block)
        if found is None and self.allied and (ally := self.ally(block)):
            force = self.forces.start(ally)
            found = self.placer.find(force, block)
        if found is None:
            key = choice_key(block.line.number, head_of(block.text, ()).name)
            if self.choices.get(key) == LEAVE_OUT:
                self.begin()
                self.miss(block)
            return self.choices.get(key) == LEAVE_OUT
        if block.kind == "line" and not block.label:
            self.begin()
            self.gather(block, found[1][0])
        self.placer.place(force, block, self.placer.find(force, block) or found)
        return True

    def gather(self, block: Block, option: Option) -> None:
        """Take in the lines after a unit that lost their bullet, or that a mail program wrapped."""
        words = self.placer.words(self.forces.current)
        while self.pending and (after := self.pending[0]).kind == "line":
            known = words.within(option)
            head = head_of(after.text, words.roots)
            text = names.spelling(after.text)
            if names.form(head.name) in words.roots or _HEADINGS.fullmatch(text):
                return
            last = block
            while last.children:
                last = last.children[-1]
            if self.is_wrapped(last, after, known):
                last.text += f" {after.text}"
                block.children += after.children
            elif names.form(head_of(after.text, known).name) in known or re.match(
                r"enhancements? |named ", text
            ):
                block.children.append(replace(after, children=[]))
                block.children += after.children
            else:
                return
            self.pending.popleft()

    def is_wrapped(self, last: Block, after: Block, known: frozenset[str]) -> bool:
        if after.line.after_gap or len(last.line.text) < _WRAPPED or len(last.text) > 2_000:
            return False
        start, end = re.split(r", |: ", last.text)[-1], after.text.partition(", ")[0]
        return names.form(head_of(f"{start} {end}", known).name) in known

    def ally(self, block: Block) -> str | None:
        """Another faction that has the unit."""
        for header in self.data.factions:
            roots = self.placer.words_of(header.id).roots
            if names.form(head_of(block.text, roots).name) in roots:
                return header.id
        return None

    def is_category(self, block: Block) -> bool:
        return names.form(block.text) in self.placer.words(self.forces.current).roles

    def holds_units(self, block: Block) -> bool:
        roots = self.placer.words(self.forces.current).roots
        units = sum(names.form(head_of(c.text, roots).name) in roots for c in block.children)
        bullets = not any(
            child.children and not names.is_priced(child.text) for child in block.children
        )
        return (
            bullets
            and units > len(block.children) / 2
            and (not self.begun or not names.is_priced(block.text))
        )

    def is_near_a_unit(self, block: Block) -> bool:
        if len(block.text) > 60 or len(self.stray) > 50:
            return False
        entries = self.placer.words(self.forces.current).faction.roots.entries
        name = head_of(block.text, ()).name
        return self.begun and any(names.likeness(name, entry.name) > 72 for entry in entries)

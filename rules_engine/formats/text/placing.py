"""Puts the units and settings of a text list into forces, and keeps count of what will not go."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules_engine import limits
from rules_engine.catalogue.options import Option
from rules_engine.errors import LimitExceeded
from rules_engine.formats.text import names
from rules_engine.formats.text.detection import unit_head
from rules_engine.formats.text.fitting import qualified
from rules_engine.formats.text.items import Head, Item, ItemReader, choice_key
from rules_engine.formats.text.leaders import Claim
from rules_engine.formats.text.outline import ATTACHMENT, Block, Outline
from rules_engine.formats.text.reading import LEAVE_OUT, Unmatched
from rules_engine.formats.text.units import Built, Manner, build_unit, model_entries
from rules_engine.formats.text.vocabulary import Vocabulary
from rules_engine.roster import defaults, slots
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.tree import Tree
from rules_engine.rulesets import ruleset_for

Found = tuple[Head, list[Option], str]
"""A unit's line taken apart, the entries that it may be, and the player's own name for it."""

_NAMED = re.compile(r"named: (.*)", re.IGNORECASE)
_OWN_NAMES = (
    r"(?P<own>.+) [-–] (?P<name>.+)",
    r"(?P<own>.+?) \((?P<name>.+)\)",
    r"(?P<name>.+) [\"“(](?P<own>.+)[\"”)]",
)
_BEARER = re.compile(r"(.+?) \(on (?:char ?(\d+): )?(.+)\)", re.IGNORECASE)
_STACK = re.compile(r"(.*?) ?×(\d{1,6})")
_MOST_WITH_CANDIDATES = 100
_MOST_IN_VIEW = 24


class Placer:
    """A unit is fitted beside the settings alone, then set aside, so that time stays in line."""

    def __init__(self, tree: Tree, outline: Outline, choices: Mapping[str, str]) -> None:
        self.tree = tree
        self.outline = outline
        self.choices = choices
        self.ruleset = ruleset_for(tree.data)
        self.notes: list[str] = []
        self.unmatched: list[Unmatched] = []
        self.stated: dict[str, float] = {}
        self.claims: list[Claim] = []
        self.group = 0
        self.role = ""
        """The heading that the units now stand under."""
        self._placed: dict[Node, list[Node]] = {}
        self._words: dict[str, Vocabulary] = {}
        self._in_view = 0
        self._selections = 0
        self._promised: dict[tuple[str, str], list[Block]] = {}

    def words(self, force: Node) -> Vocabulary:
        return self.words_of(force.option.faction.id)

    def words_of(self, catalogue_id: str) -> Vocabulary:
        if catalogue_id not in self._words:
            self._words[catalogue_id] = Vocabulary(self.tree.faction(catalogue_id))
        return self._words[catalogue_id]

    def finish(self) -> Roster:
        for force, tops in self._placed.items():
            force.children = tops
            self.tree.nodes.update((node.id, node) for top in tops for node in top.walk())
        for blocks in self._promised.values():
            self.notes += [
                f"Line {block.line.number}: the header's “{block.text}” is on no unit below it."
                for block in blocks
            ]
        self.tree.refresh()
        return self.tree.freeze()

    def find(self, force: Node, block: Block) -> Found | None:
        words, line = self.words(force), block.line.number
        head = unit_head(block.text, words)
        chosen = self.choices.get(choice_key(line, head.name))
        ways = [(chosen or head.name, "")]
        if not chosen:
            splits = (re.fullmatch(pattern, head.name[: names.LONGEST]) for pattern in _OWN_NAMES)
            ways += [(split["name"], split["own"]) for split in splits if split]
            ways.append((names.bare(head.name), ""))
        for name, own in ways:
            if options := words.roots.get(names.form(name)):
                own = "" if names.form(own) == "legend" else own
                which = _STACK.sub(r"\1", head.qualifier)
                return head, qualified(options, name, which, words), own
        if chosen or not (close := names.misspelt(head.name, words.roots.keys())):
            return None
        self.guess(line, head.name, words.roots[close][0].name)
        return head, words.roots[close], ""

    def place(self, force: Node, block: Block, found: Found) -> None:
        head, options, own_name = found
        known = self.words(force).within(options[0])
        lines = []
        said = []
        for child in block.children:
            if named := _NAMED.fullmatch(child.text):
                own_name = named[1]
            elif (claim := ATTACHMENT.fullmatch(child.text)) and names.form(
                child.text
            ) not in known:
                said.append((child.line.number, claim[1].casefold(), claim[2]))
            else:
                lines.append(child)
        option = self._likeliest(force, options, head, lines)
        node = self._build(force, option, head, replace(block, children=lines))
        node.source = replace(node.source, custom_name=own_name)
        self.claims += [Claim(node.id, *claim, self.group) for claim in said]
        start = re.split(r"(?<=[)\]]): ", block.text)[0]
        is_own = not head.rest or start != block.text  # else the first price is an option's
        if is_own and (points := names.stated_points(start)) is not None:
            self.stated[node.id] = points
        self._keep(force, node)

    def _likeliest(
        self, force: Node, options: list[Option], head: Head, lines: list[Block]
    ) -> Option:
        """Of namesakes, the one that has the options listed, is on offer and suits the heading."""
        if len(options) == 1:
            return options[0]
        words = self.words(force)

        def doubt(option: Option) -> tuple[int, bool, bool, bool]:
            reader = ItemReader(words.below(option), {})
            items = reader.contents(head.rest, 0, lines, 1)
            node = force.stand_in(option)
            return (
                sum(not each.known for item in items for each in item.walk()),
                names.form(node.role) != self.role,
                node.hidden,
                not slots.has_room_for(force, node.primary),
            )

        return min(options, key=doubt)

    def _build(self, force: Node, option: Option, head: Head, block: Block) -> Node:
        words, layout, line = self.words(force), self.outline.layout, block.line.number
        exact = self.outline.exact
        speech = words.speech(option)
        known = dict.fromkeys((*speech.called, *speech.profiles), option.name) | words.below(option)
        reader = ItemReader(known, self.choices, each=layout == "newrecruit")
        stack = _STACK.fullmatch(head.qualifier)
        literal = exact or layout == "battlescribe"
        counts_models = layout == "tournament" or not literal
        models = head.count if counts_models else None
        copies = int(stack[2]) if stack else (head.count or 1) if not counts_models else 1
        if models and not exact and option.type == "model" and not model_entries(option):
            copies = models
        items = reader.contents(head.rest, line, block.children, max(copies, 1))
        items = (
            _unwrapped(items) if exact else items + self._from_header(option, block, items, reader)
        )
        is_setting = self.ruleset.is_setting(force.stand_in(option))
        if not items and not literal and not is_setting and (models or 1) == 1:
            return defaults.create(force, option)
        manner = Manner(literal, complete=not exact, choose=not is_setting)
        built = build_unit(
            force, option, items, words, manner, copies=max(copies, 1), models=models
        )
        self._report(built, reader, known)
        return built.node

    def _report(self, built: Built, reader: ItemReader, known: dict[str, str]) -> None:
        node = built.node
        for guess in (*reader.guesses, *built.guesses):
            self.guess(*guess)
        for item in built.left:
            if item.form:
                self.miss(item.line, item.text, known.values(), node, is_known=item.known)
            else:
                self.unmatched.append(
                    Unmatched(item.key, item.line, f"{item.count}x model", node.name, (), node.id)
                )
        if built.added:
            added = ", ".join(dict.fromkeys(built.added))
            self.notes.append(f"{node.name} must have {added}, which is added and priced.")
        if reader.described:
            self.notes.append("Printed rules and profiles are passed over: the data gives them.")

    def _keep(self, force: Node, node: Node) -> None:
        self._placed.setdefault(force, []).append(node)
        self._count(len(node.walk()))
        if self.ruleset.is_setting(node) and self._in_view < _MOST_IN_VIEW:
            self._in_view += 1
        else:
            self.tree.remove(node)

    def _count(self, selections: int) -> None:
        self._selections += selections
        if self._selections > limits.ROSTER_SELECTIONS:
            raise LimitExceeded(
                f"The list is past the limit of {limits.ROSTER_SELECTIONS:,} selections."
            )

    def summarise(self, label: str, block: Block) -> None:
        """The header names the warlord and the enhancements, which the units' lines may not."""
        bearer = _BEARER.fullmatch(block.text[: names.LONGEST])
        if label == "warlord":
            which, _, unit = block.text.rpartition(": ")
            key = (re.sub(r"\D", "", which), names.form(unit))
            self._promised.setdefault(key, []).append(replace(block, text="Warlord"))
        elif label.startswith("enhancement") and bearer:
            key = (bearer[2] or "", names.form(bearer[3]))
            self._promised.setdefault(key, []).append(replace(block, text=bearer[1]))
        if self.outline.exact:
            self._promised.clear()

    def _from_header(
        self, option: Option, block: Block, items: list[Item], reader: ItemReader
    ) -> list[Item]:
        if not self._promised:
            return []
        number = re.match(r"char ?(\d+): ", block.line.text, re.IGNORECASE)
        keys = [
            (which, form)
            for which in (number[1] if number else "", "")
            for form in self.words_of(option.faction.id).speech(option).called
        ]
        promised = [each for key in keys for each in self._promised.pop(key, [])]
        listed = {
            name
            for item in items
            for each in item.walk()
            for name in (each.form, names.form(each.text))
        }
        extra = reader.contents("", 0, promised, 1)
        return [item for item in extra if listed.isdisjoint((item.form, names.form(item.text)))]

    def setting(self, force: Node, block: Block) -> bool:
        """A line that gives a setting's value and not its name, such as `Green Tide`."""
        words, line = self.words(force), block.line.number
        ways = (block.text, block.text.partition(": ")[2])
        best: tuple[tuple[int, int], Option, list[Item], ItemReader] | None = None
        for option in self._settings(force) if len(block.text) < names.LONGEST else ():
            for text in filter(None, ways):
                known = {form: found[0].name for form, found in words.named(option).items()}
                reader = ItemReader(known, self.choices)
                items = reader.contents(text, line, [], 1)
                hits = sum(item.known for item in items)
                rank = (-hits, len(items) + len(reader.guesses))
                if hits * 2 >= len(items) > 0 and (best is None or rank < best[0]):
                    best = (rank, option, items, reader)
        if best is None:
            return False
        _, option, items, reader = best
        for earlier in [top for top in force.children if top.option is option][:1]:
            items = [
                Item(line, c.name, names.form(c.option.name), c.number) for c in earlier.children
            ] + items
            self._placed[force].remove(earlier)
            self.tree.remove(earlier)
            self._in_view -= 1
        built = build_unit(force, option, items, words, Manner(choose=False))
        self._report(built, reader, dict(reader.known))
        self._keep(force, built.node)
        return True

    def _settings(self, force: Node) -> list[Option]:
        words = self.words(force)
        if words.settings is None:
            entries = force.option.contents.entries
            found = [each for each in entries if self.ruleset.is_setting(force.stand_in(each))]
            words.settings = sorted(found, key=lambda option: force.stand_in(option).hidden)
        return words.settings

    def miss_setting(self, force: Node, block: Block) -> None:
        values = (
            entry.name for option in self._settings(force) for entry in option.contents.entries
        )
        text = names.without_prices(block.text)
        self.miss(block.line.number, text.partition(": ")[2] or text, values)

    def guess(self, line: int, text: str, name: str) -> None:
        self.notes.append(f"Line {line}: “{text}” is read as {name}.")

    def miss(
        self,
        line: int,
        text: str,
        known: Iterable[str],
        unit: Node | None = None,
        *,
        is_known: bool = False,
    ) -> None:
        key, text = choice_key(line, text), text[: names.LONGEST]
        if self.choices.get(key) == LEAVE_OUT:
            self.notes.append(f"Line {line}: “{text}” is left out, as you chose.")
            return
        self._count(1)
        few = len(self.unmatched) < _MOST_WITH_CANDIDATES
        others = (name for name in known if not is_known or names.form(name) != names.form(text))
        nearest = names.nearest(text, others) if few else ()
        where, node_id = (unit.name, unit.id) if unit else ("", "")
        self.unmatched.append(Unmatched(key, line, text, where, nearest, node_id, is_known))


def _unwrapped(items: list[Item]) -> list[Item]:
    """Rollcall's tournament layout writes `9x Boy: 9 with …` for what all nine have."""
    found = []
    for item in items:
        item.children = _unwrapped(item.children)
        found += [item] if item.form else item.children
    return found

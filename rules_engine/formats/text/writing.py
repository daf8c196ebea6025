"""Prints a roster as text that reads back as the same roster."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules_engine.errors import UnreadableInput
from rules_engine.formats.text import names
from rules_engine.formats.text.army import read_text
from rules_engine.formats.text.layouts import LAYOUTS, Row, Sheet, Top
from rules_engine.roster.compare import Loadout, loadout
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.model import Selection
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report

PLAINLY, WITH_GROUPS, SPELLED_OUT = range(3)


@dataclass(frozen=True)
class Written:
    text: str
    unsure: tuple[str, ...] = ()
    """The units that do not read back the same, however they are put."""


def write_text(report: Report, layout: str) -> Written:
    """Names can be shared or hold commas, so a unit that reads back wrongly is put more fully."""
    writer = _Writer(report, shares=layout == "tournament")
    for care in (WITH_GROUPS, SPELLED_OUT, None):
        text = "\n".join(LAYOUTS[layout](writer.sheet())).strip() + "\n"
        misread = _misread(report, text)
        if not misread or care is None:
            break
        writer.care.update(dict.fromkeys(misread, care))
    return Written(text, tuple(dict.fromkeys(top.title for top in misread)))


def _misread(report: Report, text: str) -> list[Node]:
    evaluation = report.evaluation
    whole = [top for top in evaluation.selections if not any(n.missing for n in top.walk())]
    if not whole:
        return []
    try:
        reading = read_text("The export", text, [evaluation.data], {})
    except UnreadableInput:
        return whole
    found: Counter[Loadout] = Counter(
        map(loadout, evaluate(reading.roster, reading.data).selections)
    )
    wanted = Counter(map(loadout, whole))
    return [top for top in whole if found[loadout(top)] < wanted[loadout(top)]]


@dataclass
class _Writer:
    report: Report
    shares: bool
    """Whether to write `9 with Choppa` for `9x Choppa`."""
    care: dict[Node, int] = field(default_factory=dict)

    def sheet(self) -> Sheet:
        evaluation = self.report.evaluation
        ordered = {force: list(self.by_role(force)) for force in evaluation.forces}
        links = _links([top for tops in ordered.values() for _, top in tops])
        return Sheet(
            self.report,
            {
                force: [self.top(top, role, links.get(top, [])) for role, top in tops]
                for force, tops in ordered.items()
            },
        )

    def by_role(self, force: Node) -> Iterator[tuple[str, Node]]:
        """Settings first, then the chart's order; within a role, the roster's."""
        place = {slot.id: index for index, slot in enumerate(self.report.slots(force))}
        is_setting = self.report.ruleset.is_setting

        def order(top: Node) -> tuple[bool, int, str]:
            return (not is_setting(top), place.get(top.primary or "", len(place)), top.role)

        return ((top.role or "Other", top) for top in sorted(force.children, key=order))

    def top(self, node: Node, role: str, links: list[str]) -> Top:
        care = self.care.get(node, PLAINLY)
        own = [f"Named: {node.source.custom_name}"] if node.source.custom_name else []
        enhancements = [
            c for c in node.children if self.shares and care < SPELLED_OUT and _is_enhancement(c)
        ]
        row = self.row(node, care, enhancements)
        row.rows += [Row(f"Enhancement: {_name(c, care)} (+{c.points} pts)") for c in enhancements]
        row.rows += [Row(line) for line in (*own, *links)]
        stack = f"×{node.number}" if node.number > 1 and self.shares else ""
        row.name = _name(node, care, stack)
        if not self.shares and (node.number > 1 or care == SPELLED_OUT):
            row.name = f"{node.number}x {row.name}"
        return Top(node, role, row, self.report.ruleset.is_setting(node), tuple(enhancements))

    def row(self, node: Node, care: int, besides: list[Node]) -> Row:
        children = [child for child in node.children if child not in besides]
        inline = [c for c in children if not c.children and care < SPELLED_OUT]
        rows = [self.row(child, care, []) for child in children if child not in inline]
        shared = self.shares and node.number > 1 and node is not node.top
        if shared and inline and not any(child.number % node.number for child in inline):
            listed = [_counted(c, care, c.number // node.number, 1) for c in inline]
            listed[0] = f"{node.number} with {listed[0]}"
        else:
            listed = [_counted(child, care, child.number, node.number) for child in inline]
        holders = node.parent.number if node.parent else 1
        always = care == SPELLED_OUT or (self.shares and node.option.type == "model")
        return Row(_counted(node, care, node.number, 0 if always else holders), listed, rows)


def _counted(node: Node, care: int, count: int, holders: int) -> str:
    name = _name(node, care)
    return name if count == holders == 1 else f"{count}x {name}"


def _name(node: Node, care: int, stack: str = "") -> str:
    """With `{Sponsons}` or `{#2}` after it where that is needed to tell it from a namesake."""
    option = node.option
    which = ""
    if care and node.parent:
        spelling = names.spelling(option.name)
        entries = node.parent.option.contents.entries
        alike = [other for other in entries if names.spelling(other.name) == spelling]
        groups = [names.spelling(other.group.name) if other.group else "" for other in alike]
        if len(alike) > 1 and option in alike:
            group = groups[alike.index(option)]
            by_group = care == WITH_GROUPS and option.group and groups.count(group) == 1
            which = group.capitalize() if by_group and group else f"#{alike.index(option) + 1}"
    qualifier = " ".join(filter(None, (which, stack)))
    name = " ".join((option.name if care else node.name).split())
    return f"{name} {{{qualifier}}}" if qualifier else name


def _is_enhancement(node: Node) -> bool:
    groups = (group.name.casefold() for group in node.option.groups)
    return not node.children and node.number == 1 and any("enhancement" in name for name in groups)


def _links(tops: list[Node]) -> dict[Node, list[str]]:
    """The `Leading` and `Attached to` lines of each unit. Namesakes are numbered as listed."""
    seen: Counter[str] = Counter()
    totals = Counter(names.form(top.name) for top in tops)
    labels = {}
    for top in tops:
        form = names.form(top.name)
        seen[form] += 1
        labels[top.id] = (top, f"{top.name} #{seen[form]}" if totals[form] > 1 else top.name)
    found: dict[Node, list[str]] = {}
    for top in tops:
        assert isinstance(top.source, Selection)
        for _, target in top.source.associations:
            if target in labels:
                found.setdefault(top, []).append(f"Leading {labels[target][1]}")
                found.setdefault(labels[target][0], []).append(f"Attached to {labels[top.id][1]}")
    return found

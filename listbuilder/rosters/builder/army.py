"""The army pane: each force by slot, a row for each thing in it."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.utils.safestring import SafeString

from listbuilder.rosters.builder import memory, wording
from listbuilder.rosters.builder.focus import anchor, command, link
from listbuilder.rosters.builder.fragments import fragment, joined
from rules_engine.assist.locks import is_locked
from rules_engine.catalogue.faction import Faction
from rules_engine.roster.nodes import Node
from rules_engine.roster.slots import Slot
from rules_engine.roster.units import Unit
from rules_engine.rulesets import Report


class Tag(NamedTuple):
    text: str
    detail: str = ""
    alert: bool = False


class Member(NamedTuple):
    """One of the several units that a top-level selection amounts to."""

    title: str
    points: str
    url: str
    tags: tuple[Tag, ...]


class UnitRow(NamedTuple):
    id: str
    node_id: str
    url: str
    title: str
    data_name: str
    points: str
    summary: str
    notes: str
    tags: tuple[Tag, ...]
    members: tuple[Member, ...]
    severity: str
    is_open: bool
    duplicate: str
    remove: str


class SlotRow(NamedTuple):
    id: str
    name: str
    tally: str
    state: str
    """`short`, `over`, or nothing."""
    url: str
    points: str = ""


@dataclass(frozen=True)
class ForceBlock:
    id: str
    title: str
    faction: str
    points: str
    url: str
    is_nested: bool
    is_open: bool
    settings: str | None
    """What is chosen; None if the force has no settings."""
    severity: str
    slots: SafeString


class Army:
    def __init__(self, report: Report, subject: Node | None) -> None:
        self.report = report
        self.subject = subject
        self._settings = set(report.settings)
        self._settings_key = memory.settings_key(report)
        self._slots: dict[Node, list[Slot]] = {}
        self._severity: dict[Node, str] = {}
        for problem in report.problems:
            node = report.evaluation.find(problem.node_id)
            if node is not None and node.kind == "selection":
                shown_on = node.force if node.top in self._settings else node.top
                self._severity.setdefault(shown_on, problem.severity)

    def forces(self) -> list[ForceBlock]:
        return [self._force(force) for force in self.report.evaluation.forces]

    def slots(self, force: Node) -> list[Slot]:
        """The slots worth a line: those in use, and the limited ones that something can fill."""
        if force not in self._slots:
            self._slots[force] = [s for s in self.report.slots(force) if self._matters(force, s)]
        return self._slots[force]

    def chart(self, force: Node) -> SafeString:
        """The compulsory slots come first, as a phone may not have room for all."""
        slots = sorted(self.slots(force), key=lambda slot: not slot.minimum)
        return joined(fragment("_chip.html", _slot_row(force, slot)) for slot in slots)

    def _matters(self, force: Node, slot: Slot) -> bool:
        if slot.selections:
            return not self._settings.issuperset(slot.selections)
        return bool(slot.minimum or (slot.maximum and slot.id in _roles(force.option.faction)))

    def _force(self, force: Node) -> ForceBlock:
        settings = [top for top in force.children if top in self._settings]
        chosen = filter(None, (wording.setting(top) for top in settings))
        first_faction = self.report.evaluation.forces[0].option.faction
        is_nested = force.parent is not None and force.parent.kind == "force"
        is_ally = force.option.faction is not first_faction
        return ForceBlock(
            anchor(force.id),
            wording.plain(force.title),
            force.option.faction.name if is_ally or not is_nested else "",
            wording.figure(force.points),
            link(pane="unit", open=force.id, force=force.id),
            is_nested,
            force is self.subject,
            ", ".join(chosen) if settings else None,
            self._severity.get(force, ""),
            joined(self._slot(force, slot) for slot in self._with_strays(force)),
        )

    def _with_strays(self, force: Node) -> list[Slot]:
        """Whatever a ruleset's chart leaves out must still be seen."""
        slots = self.slots(force)
        listed = self._settings.union(*(slot.selections for slot in slots))
        strays = tuple(top for top in force.children if top not in listed)
        return [*slots, Slot("strays", "Other", strays, len(strays))] if strays else slots

    def _slot(self, force: Node, slot: Slot) -> SafeString:
        tops = [top for top in slot.selections if top not in self._settings]
        points = wording.figure(sum(top.points for top in tops)) if tops else ""
        body = joined(fragment("_unit_row.html", self._unit(top)) for top in tops)
        return fragment("_slot.html", _slot_row(force, slot)._replace(points=points), body)

    def _member(self, unit: Unit) -> Member:
        facts = self.report.unit_facts(unit)
        return Member(
            wording.plain(unit.title),
            wording.figure(unit.points),
            link(pane="unit", open=unit.node.id, force=unit.node.force.id),
            tuple(Tag(f"{f.label} {f.value}".strip(), f.detail, f.alert) for f in facts),
        )

    def _unit(self, top: Node) -> UnitRow:
        units = [] if top.missing else memory.units_in(self.report, top, self._settings_key)
        members = tuple(self._member(unit) for unit in units)
        tags: tuple[Tag, ...] = (Tag("Not in this game data", alert=True),) if top.missing else ()
        if units and units[0].node is top:
            tags, members = members[0].tags, members[1:]
        if is_locked(top):
            tags = (*tags, Tag("Locked", "Suggestions and generated armies keep it"))
        title = wording.plain(top.title)
        return UnitRow(
            anchor(top.id, "row"),
            top.id,
            link(pane="unit", open=top.id, force=top.force.id),
            title if top.amount == 1 else f"{top.amount}× {title}",
            wording.plain(top.name) if top.source.custom_name else "",
            wording.figure(top.points),
            wording.choices(top, [unit.node for unit in units if unit.node is not top]),
            top.source.notes[:200],
            tags,
            members,
            self._severity.get(top, ""),
            top is self.subject,
            command("duplicate", node=top.id),
            command("remove", node=top.id),
        )


_known_roles: WeakKeyDictionary[Faction, set[str | None]] = WeakKeyDictionary()


def _roles(faction: Faction) -> set[str | None]:
    """The roles that a faction's units have, or can be given."""
    if faction not in _known_roles:
        roots = faction.roots.entries
        changes = (change for option in roots for change in option.modifiers.get("category", ()))
        given = {change.value for change in changes if change.type == "set-primary"}
        _known_roles[faction] = {option.primary for option in roots} | given
    return _known_roles[faction]


def _slot_row(force: Node, slot: Slot) -> SlotRow:
    tally = wording.tally(slot.count, slot.minimum, slot.maximum)
    is_over = slot.maximum is not None and slot.count > slot.maximum
    state = "short" if slot.count < slot.minimum else "over" if is_over else ""
    url = link(pane="add", force=force.id, slot=slot.id)
    return SlotRow(anchor(force.id, slot.id), wording.plain(slot.name), tally, state, url)

"""A selection's options, or a force's settings, as rows: a choice of one, a tick or a count."""

from collections.abc import Iterable
from typing import cast

from listbuilder.rosters.builder import wording
from listbuilder.rosters.builder.attachments import attachment_rows
from listbuilder.rosters.builder.extras import ContentFilter
from listbuilder.rosters.builder.focus import Focus, anchor, command
from listbuilder.rosters.builder.folds import Folds
from listbuilder.rosters.builder.fragments import Note, notes
from listbuilder.rosters.builder.rows import Kind, Row, Tool
from rules_engine.roster import bounds
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer, offers
from rules_engine.rulesets import Report

SHORT_LIST = 8
"""A group with more options than this starts folded, showing only what is chosen."""


class OptionRows:
    def __init__(self, report: Report, focus: Focus, subject: Node) -> None:
        """`subject` is a top-level selection or a force."""
        self.report = report
        self.subject = subject
        self.content = ContentFilter(report)
        self._folds = Folds(report, focus)
        self._is_force = subject.kind == "force"
        self._units = set() if self._is_force else {u.node for u in report.units_in(subject)}
        # Where a unit's price goes by its size, a model that costs nothing is not free.
        self._shows_zero = not self._is_force and not subject.option.modified_costs
        self._notes: dict[tuple[str, str], tuple[Note, ...]] = {}
        for problem in report.problems:
            place = (problem.node_id, problem.option_key)
            self._notes[place] = self._notes.get(place, ()) + notes([problem])

    def rows(self) -> list[Row]:
        return self._settings() if self._is_force else self._inside(self.subject)

    def _settings(self) -> list[Row]:
        force, is_setting = self.subject, self.report.ruleset.is_setting
        found = {o.option: o for o in offers(force) if is_setting(o.carrier)}
        for top in force.children:
            if top.option not in found and not top.missing and is_setting(top):
                found[top.option] = Offer(force, top.option)
        ordered = sorted(found.values(), key=lambda offer: not _is_required(offer))
        rows = [self._entry(offer, "") for offer in ordered if self.content.shows(offer)]
        return [_unwrapped(row) for row in rows]

    def _inside(self, node: Node) -> list[Row]:
        lost = [self._missing(child) for child in node.children if child.missing]
        rows = self._listed(offers(node), "")
        return [*lost, *attachment_rows(self.report, node), *rows]

    def _listed(self, listed: Iterable[Offer], family: str) -> list[Row]:
        """Gear that always comes with the parent shares one line, at the top."""
        rows: list[Row] = []
        kit: list[Offer] = []
        for offer in self._shown(listed):
            if self._is_kit(offer):
                kit += _leaves(offer)
            elif offer.option.is_group:
                rows += self._group(offer, family)
            else:
                rows.append(self._entry(offer, family))
        if kit:
            words = wording.counted((offer.name, offer.amount) for offer in kit)
            rows.insert(0, Row("kit", "", words))
        return rows

    def _shown(self, listed: Iterable[Offer]) -> list[Offer]:
        return [
            offer
            for offer in listed
            if self.content.shows(offer) and (not offer.children or self._shown(offer.children))
        ]

    def _is_kit(self, offer: Offer) -> bool:
        if (offer.parent.id, offer.key) in self._notes:
            return False
        if offer.option.is_group:
            return all(self._is_kit(child) for child in offer.children)
        if offer.control != "fixed" or offer.option.type != "upgrade":
            return False
        return not any(
            node.option.contents.entries or node.option.associations or (node.id, "") in self._notes
            for node in offer.selections
        )

    def _group(self, offer: Offer, family: str) -> list[Row]:
        own_id, parent = anchor(offer.parent.id, offer.key), offer.parent
        starts_choice = offer.control == "one" and not family
        family = own_id if starts_choice else family
        found = self._notes.get((parent.id, offer.key), ())
        if offer.option.flatten and not starts_choice and not found:
            return self._listed(offer.children, family)
        size = len(_leaves(offer))
        wants_more = offer.amount < offer.minimum
        in_use = bool(offer.amount) and len(offer.children) <= SHORT_LIST
        is_open = self._folds.is_open(own_id, size <= SHORT_LIST or wants_more or in_use)
        shown = [child for child in offer.children if is_open or child.amount]
        children = self._listed(shown, family)
        if starts_choice and not offer.minimum and (is_open or offer.amount):
            nothing = command("amount", node=parent.id, key=offer.key, value="0")
            amount = int(not offer.amount)
            children.insert(0, Row("radio", f"{own_id}-0", "None", nothing, amount, family=family))
        return [
            Row(
                "group",
                own_id,
                wording.plain(offer.name) or "Options",
                amount=offer.amount,
                span=_group_span(offer, family),
                fold=own_id,
                is_open=is_open,
                left_out=size - sum(len(_leaves(child)) for child in shown),
                notes=found,
                children=tuple(children),
            )
        ]

    def _entry(self, offer: Offer, family: str) -> Row:
        parent, kind, costs = offer.parent, _kind(offer, family), offer.costs
        points = costs.get(parent.tree.points_id, 0)
        blocked = "" if kind == "fixed" or (kind != "count" and offer.amount) else offer.blocked
        at_most = offer.maximum is not None and offer.amount >= offer.maximum > 0
        row = Row(
            kind,
            anchor(parent.id, offer.key),
            wording.plain(offer.name),
            command("amount", node=parent.id, key=offer.key),
            offer.amount,
            span=wording.span(offer.minimum, offer.maximum) if kind == "count" else "",
            price=wording.figure(points) if points or self._shows_zero else "",
            other_costs=wording.other_costs(parent, costs, hidden_too=self._is_force),
            hint=wording.hint(offer.carrier) if offer.option.type == "upgrade" else "",
            why="" if at_most else wording.plain(blocked),
            family=family,
            can_add=not blocked,
            can_remove=offer.amount > offer.minimum,
            notes=self._notes.get((parent.id, offer.key), ()),
        )
        if len(offer.selections) == 1:
            only = offer.selections[0]
            return self._holding(row, only, by_default=only not in self._units)
        stacks = (self._stack(row, node, place) for place, node in enumerate(offer.selections, 1))
        return row._replace(children=tuple(stacks))

    def _stack(self, option: Row, node: Node, place: int) -> Row:
        """One of several selections of an option, each equipped in its own way."""
        name = node.source.custom_name or f"{wording.plain(node.name)} {place}"
        row = Row(
            "stack",
            anchor(node.id),
            name,
            command("count", node=node.id),
            node.amount,
            price=wording.figure(node.points) if node.points else "",
            can_add=option.can_add,
            can_remove=option.can_remove,
            tools=(
                Tool(f"Duplicate {name}", "copy", command("duplicate", node=node.id)),
                Tool(f"Remove {name}", "trash", command("count", node=node.id, value="0")),
            ),
        )
        return self._holding(row, node, by_default=False)

    def _holding(self, row: Row, node: Node, *, by_default: bool) -> Row:
        """A row with what its selection holds: its options, or a line of fixed gear."""
        row = row._replace(notes=row.notes + self._notes.get((node.id, ""), ()))
        fold, is_unit = anchor(node.id), node in self._units
        if not is_unit and not self._has_options(node):
            return row._replace(hint=wording.gear(node) or row.hint)
        if not self._folds.is_open(fold, by_default):
            return row._replace(fold=fold, is_open=False, hint=wording.gear(node) or row.hint)
        children = self._inside(node)
        if is_unit:
            children.append(naming_row(node))
        if node.amount > 1 and node.option.has_choices:
            apart = Tool("Equip one differently", "", command("split", node=node.id))
            row = row._replace(tools=(*row.tools, apart))
        return row._replace(fold=fold, children=tuple(children))

    def _has_options(self, node: Node) -> bool:
        if node.option.associations or any(child.missing for child in node.children):
            return True
        if not node.option.contents.entries:
            return False
        if "has options" not in node.cache:
            node.cache["has options"] = any(
                leaf.control != "fixed" or any(map(self._has_options, leaf.selections))
                for offer in self._shown(offers(node))
                for leaf in _leaves(offer)
            )
        return bool(node.cache["has options"])

    def _missing(self, node: Node) -> Row:
        name = node.title
        return Row(
            "missing",
            anchor(node.id),
            name,
            amount=node.amount,
            hint=wording.gear(node),
            tools=(Tool(f"Remove {name}", "trash", command("remove", node=node.id)),),
            notes=self._notes.get((node.id, ""), ()),
        )


def naming_row(node: Node) -> Row:
    """The player's own name and notes: `name` is the data's, `span` the player's."""
    return Row(
        "naming",
        anchor(node.id, "naming"),
        wording.plain(node.name),
        command("describe", node=node.id),
        span=node.source.custom_name,
        hint=node.source.notes,
    )


def _kind(offer: Offer, family: str) -> Kind:
    control = offer.control
    if offer.parent.kind == "force" and offer.amount == 1 and _is_required(offer):
        return "fixed"
    if family and control != "fixed" and offer.amount <= 1:
        return "radio"
    return cast(Kind, control)


def _is_required(setting: Offer) -> bool:
    """Whether the force must have it, or the army must and has no other."""
    if setting.carrier.hidden:
        return False
    minimums = bounds.of(setting.carrier, "min")
    return any(0 < bound.limit >= bound.actual for bound in minimums)


def _group_span(offer: Offer, family: str) -> str:
    if family:
        return "choose one" if offer.minimum else ""
    if not offer.minimum and offer.maximum is None:
        return ""
    return wording.tally(offer.amount, offer.minimum, offer.maximum)


def _leaves(offer: Offer) -> list[Offer]:
    if not offer.option.is_group:
        return [offer]
    return [leaf for child in offer.children for leaf in _leaves(child)]


def _unwrapped(row: Row) -> Row:
    """A compulsory setting that is only a list to choose from needs no second heading."""
    only = row.children[0] if len(row.children) == 1 else None
    if row.kind == "fixed" and only and only.kind == "group":
        return only._replace(notes=row.notes + only.notes)
    return row

"""An evaluated roster as `.ros`, `.rosz` or New Recruit's JSON, with fresh prices and profiles."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping

from lxml import etree

from rules_engine.catalogue.model import Profile, Rule
from rules_engine.formats.archives import pack
from rules_engine.formats.battlescribe.tree import Tree
from rules_engine.roster import prices, slots
from rules_engine.roster.evaluation import Evaluation
from rules_engine.roster.model import Force, Selection
from rules_engine.roster.nodes import Node

_NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
_TEXT_ELEMENTS = ("customNotes", "description")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_ros(evaluation: Evaluation, *, profiles: bool = True) -> bytes:
    """Without `profiles` the file is much smaller, and still loads wherever the data is."""
    root = etree.Element(f"{{{_NAMESPACE}}}roster", nsmap={None: _NAMESPACE})
    _fill(root, _Writer(evaluation, profiles).roster())
    return etree.tostring(root, encoding="UTF-8", standalone=True, pretty_print=True)


def write_rosz(evaluation: Evaluation) -> bytes:
    name = re.sub(r"[^\w -]", "", evaluation.roster.name).strip()[:80] or "roster"
    return pack(f"{name}.ros", write_ros(evaluation))


def write_json(evaluation: Evaluation) -> bytes:
    tree = {**_Writer(evaluation, True).roster(), "xmlns": _NAMESPACE}
    return json.dumps({"roster": tree}, ensure_ascii=False).encode(errors="replace")


def _fill(element: etree._Element, tree: Tree) -> None:
    for key, value in tree.items():
        if isinstance(value, list):
            wrapper = etree.SubElement(element, f"{{{_NAMESPACE}}}{key}")
            tag = key[:-3] + "y" if key.endswith("ies") else key[:-1]
            for item in value:
                _fill(etree.SubElement(wrapper, f"{{{_NAMESPACE}}}{tag}"), item)
            continue
        content = str(value).lower() if isinstance(value, bool) else _NOT_XML.sub("", str(value))
        if key == "$text":
            element.text = content
        elif key in _TEXT_ELEMENTS:
            etree.SubElement(element, f"{{{_NAMESPACE}}}{key}").text = content
        else:
            element.set(key, content)


def _present(**fields: object) -> Tree:
    return {key: value for key, value in fields.items() if value not in ("", [])}


def _info(item: Profile | Rule) -> Tree:
    head = _present(id=item.id, name=item.name, publicationId=item.publication_id, page=item.page)
    head["hidden"] = False
    if isinstance(item, Rule):
        return head | _present(description=item.description)
    columns = [
        {"name": c.name, "typeId": c.type_id, "$text": c.value} for c in item.characteristics
    ]
    return head | _present(typeId=item.type_id, typeName=item.type_name, characteristics=columns)


class _Writer:
    def __init__(self, evaluation: Evaluation, profiles: bool) -> None:
        self.evaluation = evaluation
        self.profiles = profiles

    def roster(self) -> Tree:
        roster, system = self.evaluation.roster, self.evaluation.data.header
        return _present(
            id="roster",
            name=roster.name,
            battleScribeVersion="2.03",
            generatedBy="Rollcall",
            gameSystemId=system.id,
            gameSystemName=system.name,
            gameSystemRevision=system.revision,
            customNotes=roster.notes,
            costs=self.costs(self.evaluation.costs),
            costLimits=self.costs(roster.limits),
            forces=[self.force(force) for force in self.evaluation.root.forces],
        )

    def costs(self, costs: Mapping[str, float]) -> list[Tree]:
        kinds = self.evaluation.cost_types
        return [
            {
                "name": kinds[kind].name if kind in kinds else kind,
                "typeId": kind,
                "value": prices.tidy(value),
            }
            for kind, value in costs.items()
        ]

    def common(self, node: Node) -> Tree:
        entry = node.option.layers[0]
        return _present(
            id=node.id,
            name=node.name,
            entryId=node.option.entry_id,
            customName=node.source.custom_name,
            publicationId=entry.publication_id,
            page=entry.page,
            customNotes=node.source.notes,
            rules=[_info(rule) for rule in node.rules if self.profiles],
            profiles=[_info(profile) for profile in node.profiles if self.profiles],
            selections=[self.selection(child) for child in node.children],
            costs=self.costs(node.costs),
        )

    def force(self, node: Node) -> Tree:
        assert isinstance(node.source, Force)
        header = self.evaluation.data.headers.get(node.source.catalogue_id)
        own = {
            slot_id: _present(customName=name, customNotes=notes)
            for slot_id, name, notes in node.source.slot_notes
        }
        return self.common(node) | _present(
            catalogueId=node.source.catalogue_id,
            catalogueRevision=header.revision if header else "",
            catalogueName=header.name if header else node.source.catalogue_name,
            categories=[
                {"id": f"{node.id}-{slot.id}", "name": slot.name, "entryId": slot.id}
                | {"primary": False, **own.get(slot.id, {})}
                for slot in slots.chart(node).values()
                if self.profiles or slot.id in own
            ],
            forces=[self.force(child) for child in node.forces],
        )

    def selection(self, node: Node) -> Tree:
        assert isinstance(node.source, Selection)
        known = node.option.faction.categories
        return self.common(node) | _present(
            entryGroupId=node.source.group_id if node.missing else node.option.group_id,
            number=node.number,
            type=node.option.type,
            categories=[
                {
                    "id": f"{node.id}-{c}",
                    "name": known[c].name,
                    "entryId": c,
                    "primary": c == node.primary,
                }
                for c in node.categories
                if c in known and self.profiles
            ],
            associations=[
                {"associationId": kind, "to": to} for kind, to in node.source.associations
            ],
        )

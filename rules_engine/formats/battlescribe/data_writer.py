"""A compiled codex as BattleScribe 2.03 data. It writes the constructs that a codex compiles to.

`sortIndex`, `flatten`, `defaultAmount`, `automatic` and `message` are New Recruit's additions.
"""

from __future__ import annotations

import io
import re
import zipfile

from lxml import etree

from rules_engine.catalogue.logic import Condition, Constraint, Modifier, Query, Repeat
from rules_engine.catalogue.model import DataFile, Entry, Info, InfoLink, Profile, Rule

Element = etree._Element

_ENTRY_TAGS = {"entry": "selectionEntry", "group": "selectionEntryGroup", "force": "forceEntry"}
_ORDER = """
    modifiers constraints costTypes profileTypes profiles characteristics rules infoLinks
    categoryEntries forceEntries categoryLinks selectionEntries selectionEntryGroups entryLinks
    sharedSelectionEntries sharedSelectionEntryGroups sharedRules sharedProfiles costs
    repeats conditions characteristicTypes
"""
_PLACE = {name: place for place, name in enumerate(_ORDER.split())}


def write_data_zip(system: DataFile, catalogue: DataFile) -> bytes:
    """A .gst and a .cat in one zip; the same input gives the same bytes."""
    buffer, writer = io.BytesIO(), _Writer(system, catalogue)
    with zipfile.ZipFile(buffer, "w") as archive:
        for file, suffix in ((system, "gst"), (catalogue, "cat")):
            name = re.sub(r"[^\w -]", "", file.header.name).strip()[:80] or "codex"
            member = zipfile.ZipInfo(f"{name}.{suffix}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, writer.file(file), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _add(parent: Element, tag: str, *, shared: bool = False, **attributes: object) -> Element:
    """An element inside its parent's list of such. Empty attributes are left out."""
    plural = tag[:-1] + "ies" if tag.endswith("y") else tag + "s"
    plural = f"shared{plural[0].upper()}{plural[1:]}" if shared else plural
    namespace = f"{{{etree.QName(parent).namespace}}}"
    holder = parent.find(namespace + plural)
    if holder is None:
        holder = etree.SubElement(parent, namespace + plural)
        parent[:] = sorted(parent, key=lambda each: _PLACE[etree.QName(each).localname])
    given = {k.rstrip("_"): _text(v) for k, v in attributes.items() if v is not None and v != ""}
    return etree.SubElement(holder, namespace + tag, given)


def _counting(parent: Element, tag: str, query: Query, **attributes: object) -> None:
    _add(
        parent,
        tag,
        shared=False,
        field=query.field,
        scope=query.scope,
        childId=None if tag == "constraint" else query.child_id,
        shared_=query.shared,
        percentValue=query.percent,
        includeChildSelections=query.child_selections,
        includeChildForces=query.child_forces,
        **attributes,
    )


def _logic(
    parent: Element, modifiers: tuple[Modifier, ...], constraints: tuple[Constraint, ...] = ()
) -> None:
    for modifier in modifiers:
        assert len(modifier.gates) <= 1
        element = _add(
            parent, "modifier", type=modifier.type, field=modifier.field, value=modifier.value
        )
        for gate in modifier.gates:
            for each in gate.repeats:
                assert isinstance(each, Repeat)
                counts = {"value": each.value, "repeats": each.repeats, "roundUp": each.round_up}
                _counting(element, "repeat", each.query, **counts)
            if when := gate.when:
                assert isinstance(when, Condition)
                _counting(element, "condition", when.query, type=when.type, value=when.value)
    for limit in constraints:
        extras = {"message": limit.message, "automatic": limit.automatic or None}
        bound = {"id": limit.id, "type": limit.type, "value": limit.value}
        _counting(parent, "constraint", limit.query, **bound, **extras)


class _Writer:
    def __init__(self, system: DataFile, catalogue: DataFile) -> None:
        self.system = system
        self.shared_info = {item.id: item for item in (*system.shared_info, *catalogue.shared_info)}
        self.cost_names = {kind.id: kind.name for kind in system.cost_types}

    def file(self, file: DataFile) -> bytes:
        root = self._root(file)
        for cost in file.cost_types:
            _add(root, "costType", id=cost.id, name=cost.name, defaultCostLimit=-1, hidden=False)
        for kind in file.profile_types:
            element = _add(root, "profileType", id=kind.id, name=kind.name)
            for column_id, name in kind.characteristics:
                _add(element, "characteristicType", id=column_id, name=name)
        for category in file.categories:
            _add(root, "categoryEntry", id=category.id, name=category.name, hidden=category.hidden)
        for entry in (*file.forces, *file.roots):
            self._entry(root, entry)
        for entry in file.shared:
            self._entry(root, entry, shared=True)
        for item in file.rules:
            self._info(root, item)
        for item in file.shared_info:
            self._info(root, item, shared=True)
        return etree.tostring(root, encoding="UTF-8", standalone=True, pretty_print=True)

    def _root(self, file: DataFile) -> Element:
        header = file.header
        tag = "gameSystem" if header.is_system else "catalogue"
        namespace = f"http://www.battlescribe.net/schema/{tag}Schema"
        given = {"id": header.id, "name": header.name, "revision": header.revision}
        if not header.is_system:
            given |= {"library": "false", "gameSystemId": header.system_id}
            given |= {"gameSystemRevision": self.system.header.revision}
        given["battleScribeVersion"] = "2.03"
        return etree.Element(f"{{{namespace}}}{tag}", given, nsmap={None: namespace})

    def _entry(
        self, parent: Element, entry: Entry, place: int | None = None, *, shared: bool = False
    ) -> None:
        tag = _ENTRY_TAGS[entry.kind]
        given: dict[str, object] = {"id": entry.id, "name": entry.name, "hidden": entry.hidden}
        if entry.kind != "force":
            given |= {"collective": entry.collective, "import": entry.importable}
            given |= {"defaultSelectionEntryId": entry.default_id, "sortIndex": place}
            given |= {"defaultAmount": entry.default_amount, "flatten": entry.flatten or None}
        if entry.target_id:
            tag, given = "entryLink", given | {"targetId": entry.target_id, "type": tag}
        elif entry.kind == "entry":
            given["type"] = entry.type
        element = _add(parent, tag, shared=shared, **given)
        _logic(element, entry.modifiers, entry.constraints)
        for item in entry.info:
            self._info(element, item)
        for link in entry.categories:
            named = {"id": link.id, "name": link.name, "targetId": link.target_id}
            flags = {"hidden": link.hidden, "primary": link.primary}
            category = _add(element, "categoryLink", shared=False, **named, **flags)
            _logic(category, link.modifiers, link.constraints)
        for index, child in enumerate(entry.children, 1):
            self._entry(element, child, index)
        for kind, price in entry.costs:
            _add(element, "cost", name=self.cost_names[kind], typeId=kind, value=price)

    def _info(self, parent: Element, item: Info, *, shared: bool = False) -> None:
        target = self.shared_info[item.target_id] if isinstance(item, InfoLink) else item
        assert isinstance(target, Profile | Rule)
        tag = "profile" if isinstance(target, Profile) else "rule"
        given: dict[str, object] = {"id": item.id, "name": target.name, "hidden": item.hidden}
        if isinstance(item, InfoLink):
            tag, given = "infoLink", given | {"targetId": item.target_id, "type": tag}
        elif isinstance(item, Profile):
            given |= {"typeId": item.type_id, "typeName": item.type_name}
        element = _add(parent, tag, shared=shared, **given)
        _logic(element, item.modifiers)
        if isinstance(item, Profile):
            for cell in item.characteristics:
                column = _add(element, "characteristic", name=cell.name, typeId=cell.type_id)
                column.text = cell.value
        elif isinstance(item, Rule):
            name = f"{{{etree.QName(element).namespace}}}description"
            etree.SubElement(element, name).text = item.description

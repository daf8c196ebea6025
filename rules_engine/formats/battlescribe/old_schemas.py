"""Trees in the 1.15 and 2.00 to 2.02 schemas, rewritten in place as 2.03."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rules_engine.formats.battlescribe.tree import Tree, flag, items, number, text

_RENAMED_IN_2_00 = {
    "entries": "selectionEntries",
    "entryGroups": "selectionEntryGroups",
    "sharedEntries": "sharedSelectionEntries",
    "sharedEntryGroups": "sharedSelectionEntryGroups",
    "forceTypes": "forceEntries",
    "categories": "categoryEntries",
    "categoryId": "categoryEntryId",
    "defaultEntryId": "defaultSelectionEntryId",
    "characteristicId": "characteristicTypeId",
}
_RENAMED_IN_2_02 = {
    "costTypeId": "typeId",
    "profileTypeId": "typeId",
    "characteristicTypeId": "typeId",
    "profileTypeName": "typeName",
}
_LIMITS = {  # attribute without its min or max: field, scope, percentage
    "Selections": ("selections", "parent", False),
    "Points": ("points", "parent", False),
    "InForce": ("selections", "force", False),
    "InRoster": ("selections", "roster", False),
    "Percentage": ("limit::points", "parent", True),
}
_SCOPES = {"direct parent": "parent", "force type": "force"}
_WIDE_SCOPES = ("force", "roster", "category")


def _version(tree: Tree) -> float:
    found = re.match(r"\d{1,3}(\.\d{1,3})?", text(tree, "battleScribeVersion"))
    return float(found[0]) if found else 2.03


def _walk(tree: Tree, key: str = "") -> Iterator[tuple[str, Tree]]:
    """Each element with its wrapper's name. An element may be changed before its children come."""
    yield key, tree
    for wrapper in [wrapper for wrapper, value in tree.items() if type(value) is list]:
        for item in items(tree, wrapper):
            yield from _walk(item, wrapper)


def _rename(tree: Tree, names: dict[str, str]) -> None:
    for old in tree.keys() & names.keys():
        tree[names[old]] = tree.pop(old)


def upgrade_data(root: Tree) -> Tree:
    version = _version(root)
    if version >= 2.03:
        return root
    if version < 2:
        for key, tree in _walk(root):
            _to_2_00(key, tree)
        if "gameSystemId" not in root:
            root["costTypes"] = [{"id": "points", "name": "pts"}]
    categories: dict[str, Tree] = {}
    for key, tree in _walk(root):
        _to_2_03(key, tree, categories)
    root["categoryEntries"] = [*items(root, "categoryEntries"), *categories.values()]
    return root


def _to_2_03(key: str, tree: Tree, categories: dict[str, Tree]) -> None:
    _rename(tree, _RENAMED_IN_2_02)
    if key == "characteristics" and "value" in tree:
        tree["$text"] = tree.pop("value")
    if key == "catalogueLinks":
        tree.setdefault("importRootEntries", True)
    if tree.get("scope") == "category":
        tree["scope"] = "primary-category"
    if "categoryEntryId" in tree:
        role = tree.pop("categoryEntryId")
        if role not in ("", "(No Category)"):
            tree["categoryLinks"] = [{"targetId": role, "primary": True}]
    if key == "forceEntries" and "categoryEntries" in tree:
        slots = items(tree, "categoryEntries")
        del tree["categoryEntries"]
        tree["categoryLinks"] = [{**slot, "targetId": text(slot, "id")} for slot in slots]
        for slot in slots:
            categories.setdefault(
                text(slot, "id"), {"id": slot.get("id"), "name": slot.get("name")}
            )


def _to_2_00(key: str, tree: Tree) -> None:
    _rename(tree, _RENAMED_IN_2_00)
    for name in [name for name in tree if name.startswith("countTowardsParent")]:
        del tree[name]
    if key == "profileTypes":
        _rename(tree, {"characteristics": "characteristicTypes"})
    if "points" in tree:
        tree["costs"] = [{"typeId": "points", "value": tree.pop("points")}]
    for link in items(tree, "links"):
        wrapper = "entryLinks" if text(link, "linkType").startswith("entry") else "infoLinks"
        link.pop("linkType", None)
        tree[wrapper] = [*items(tree, wrapper), link]
    tree.pop("links", None)
    if key == "modifiers":
        _modifier(tree)
    elif key == "conditions":
        first, *rest = text(tree, "type").split() or [""]
        tree["type"] = first + "".join(word.capitalize() for word in rest)
        _query(tree)
    else:
        _limits(tree)


def _limits(tree: Tree) -> None:
    for suffix, (field, scope, percent) in _LIMITS.items():
        for bound in ("min", "max"):
            if (name := bound + suffix) in tree:
                constraint = {
                    "id": name,
                    "type": bound,
                    "value": tree.pop(name),
                    "field": field,
                    "scope": scope,
                    "percentValue": percent,
                    "shared": suffix != "Selections",
                    "includeChildSelections": suffix != "Selections",
                }
                tree["constraints"] = [*items(tree, "constraints"), constraint]


def _modifier(tree: Tree) -> None:
    if tree.get("type") in ("show", "hide"):
        tree.update(value=tree["type"] == "hide", type="set", field="hidden")
    repeat = {
        name: tree.pop(old, None)
        for name, old in (
            ("repeats", "numRepeats"),
            ("value", "incrementValue"),
            ("field", "incrementField"),
            ("parentId", "incrementParentId"),
            ("childId", "incrementChildId"),
        )
    }
    if flag(tree, "repeat"):
        tree["repeats"] = [_query(repeat)]
    tree.pop("repeat", None)


def _query(tree: Tree) -> Tree:
    scope = text(tree, "parentId")
    tree.pop("parentId", None)
    tree["scope"] = _SCOPES.get(scope, scope)
    if tree.get("childId") == "no child":
        tree["childId"] = "any"
    if tree.get("field") == "points limit":
        tree["field"] = "limit::points"
    elif tree.get("field") == "total selections":
        tree.update(field="selections", scope="roster", childId="any")
    tree["includeChildSelections"] = tree["scope"] in _WIDE_SCOPES
    return tree


def upgrade_roster(root: Tree) -> Tree:
    if _version(root) >= 2.03:
        return root
    if number(root, "pointsLimit") > 0:
        root["costLimits"] = [{"typeId": "points", "name": "pts", "value": root["pointsLimit"]}]
    for key, tree in _walk(root):
        _rename(tree, {**_RENAMED_IN_2_02, "forceTypeId": "entryId", "forceTypeName": "name"})
        if "points" in tree:
            tree["costs"] = [{"typeId": "points", "name": "pts", "value": tree.pop("points")}]
        if key == "forces":
            slots = items(tree, "categories")
            inside = [selection for slot in slots for selection in items(slot, "selections")]
            tree["selections"] = [*items(tree, "selections"), *inside]
            tree.pop("categories", None)
    return root

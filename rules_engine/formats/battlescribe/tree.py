"""XML and JSON as one plain tree, in New Recruit's spelling, and typed reads from it.

An element is a dict: attributes are keys, a wrapper such as `<costs>` is a list, text is `$text`.
Neither the root nor a wrapper counts as a level of nesting.
"""

from __future__ import annotations

import json
import math
import re
import unicodedata
from typing import Any

from lxml import etree

from rules_engine import limits
from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.formats.decoding import decode, strict_json, unfenced

Tree = dict[str, Any]

_DECLARATION = re.compile(r"<\?xml[^>]*\?>")
_DOCTYPE = re.compile(r"(?:\s|<!--(?:[^-]|-(?!->))*+-->|<\?[^>]*+>)*+<!DOCTYPE")
_LARGEST = 1e12
_PEEK = 16_384


def parse(name: str, content: bytes) -> tuple[str, Tree]:
    """The root's name and its tree."""
    source = unfenced(decode(content))
    if source.lstrip().startswith("{"):
        return _parse_json(name, source)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(_plain_xml(name, source), parser)
    except etree.XMLSyntaxError as fault:
        raise _xml_fault(name, fault) from fault
    try:
        return _local(root.tag), _from_element(root, 0)
    except RecursionError:
        raise _too_deep(name) from None


def parse_root(name: str, content: bytes) -> tuple[str, Tree]:
    """Like `parse`, but reads no more than the root's own attributes where it can."""
    source = decode(content[:_PEEK])
    if source.lstrip().startswith("<"):
        parser = etree.XMLPullParser(events=("start",), resolve_entities=False)
        try:
            parser.feed(_plain_xml(name, source))
            for _, root in parser.read_events():
                return _local(root.tag), dict(root.items())
        except etree.XMLSyntaxError:
            pass  # the full parse below words the fault
    return _json_ends(content) or parse(name, content)


def _json_ends(content: bytes) -> tuple[str, Tree] | None:
    """The root's keys before its first list and after its last, if they say all a header needs."""
    head, tail = content[:_PEEK].partition(b"["), content[-_PEEK:].rpartition(b"]")
    try:
        [(root, tree)] = json.loads(head[0] + b"[]" + tail[2]).items()
        wanted = {"id", "name", "revision"}
        wanted |= {"gameSystemId", "library"} if root == "catalogue" else set()
        return (root, tree) if tree.keys() >= wanted else None
    except (ValueError, AttributeError, RecursionError):
        return None


def _plain_xml(name: str, source: str) -> bytes:
    source = source.strip()
    if not source:
        raise UnreadableInput(f"{name} is empty.")
    if not source.startswith("<"):
        raise UnreadableInput(f"{name} is neither XML nor JSON.")
    if _DOCTYPE.match(source):
        if re.search(r"<!DOCTYPE\s+html", source[:_PEEK], re.IGNORECASE):
            raise UnreadableInput(f"{name} is a web page. Download the raw file instead.")
        raise UnreadableInput(
            f"{name} has a DOCTYPE, which allows entity expansion. Such XML is refused."
        )
    if declaration := _DECLARATION.match(source):
        source = source[declaration.end() :]  # it may name an encoding that the file is not in
    return source.encode(errors="replace")


def _xml_fault(name: str, fault: etree.XMLSyntaxError) -> UnreadableInput:
    detail = str(fault.msg).split(", line")[0].strip()
    if "depth" in detail:
        return _too_deep(name)
    return UnreadableInput(f"{name} is cut off or damaged XML at line {fault.lineno}: {detail}.")


def _too_deep(name: str) -> LimitExceeded:
    return LimitExceeded(f"{name} is nested past the limit of {limits.NESTING} deep.")


def _local(tag: object) -> str:
    return str(tag).rpartition("}")[2]


def _from_element(element: etree._Element, depth: int) -> Tree:
    if depth > limits.NESTING:
        raise RecursionError
    tree: Tree = dict(element.items())
    if not len(element):
        if content := element.text:
            tree["$text"] = content
        return tree
    for wrapper in element:
        if len(wrapper):
            tree[_local(wrapper.tag)] = [_from_element(item, depth + 1) for item in wrapper]
        elif (content := wrapper.text) and not content.isspace():
            tree[_local(wrapper.tag)] = content
    return tree


def _parse_json(name: str, source: str) -> tuple[str, Tree]:
    try:
        document = _loads(source)
    except json.JSONDecodeError as fault:
        raise UnreadableInput(
            f"{name} is cut off or damaged JSON at line {fault.lineno}: {fault.msg}."
        ) from fault
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError as fault:
        raise UnreadableInput(f"{name} holds a number too long to read.") from fault
    for root in ("gameSystem", "catalogue", "roster"):
        if isinstance(document.get(root), dict):
            _check_depth(name, document[root])
            return root, {**document[root], "$json": True}
    return "", document


def _loads(source: str) -> Any:
    try:
        return json.loads(source, strict=False)
    except json.JSONDecodeError:
        tidied = strict_json(source)
        if tidied == source:
            raise
    return json.loads(tidied, strict=False)


def _check_depth(name: str, root: Tree) -> None:
    level = [root]
    for _ in range(limits.NESTING + 1):
        level = [
            item
            for tree in level
            for value in tree.values()
            if type(value) is list
            for item in value
            if type(item) is dict
        ]
        if not level:
            return
    raise _too_deep(name)


def items(tree: Tree, key: str) -> list[Tree]:
    found = tree.get(key)
    return [item for item in found if type(item) is dict] if type(found) is list else []


def text(tree: Tree, key: str, default: str = "") -> str:
    """JSON turns text that looks like a number or a boolean into one; this turns it back."""
    value = tree.get(key, default)
    if type(value) is str:
        return value if value.isascii() and "\0" not in value else storable(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, int | float) else default


def prose(tree: Tree, key: str) -> str:
    """Text that rules are read from. Pasted from a web page or a PDF, it has no-break spaces."""
    value = text(tree, key)
    return value if value.isascii() else value.replace("\xa0", " ").replace("\u202f", " ")


def keyword(tree: Tree, key: str, default: str = "") -> str:
    return text(tree, key, default).strip()


def storable(value: str) -> str:
    """JSON can spell a NUL or half an emoji, and macOS writes an accent as a mark of its own."""
    return unicodedata.normalize("NFC", value.replace("\0", "").encode(errors="replace").decode())


def flag(tree: Tree, key: str, default: bool = False) -> bool:
    value = tree.get(key)
    if value is None or value == "false":
        return default and value is None
    return value.strip().lower() in ("true", "1") if type(value) is str else value == 1


def number(tree: Tree, key: str, default: float = 0) -> float:
    value = tree.get(key)
    if value is None or value == "":
        return default
    try:
        found = float(value.replace(",", ".") if type(value) is str else value)
    except (TypeError, ValueError, OverflowError):
        found = math.nan
    if not abs(found) < _LARGEST:
        owner = (text(tree, "name") or text(tree, "id") or text(tree, "type"))[:100]
        raise UnreadableInput(
            f"the {key} of “{owner}” is {str(value)[:40]!r}, not a usable number."
        )
    return found

"""From the bytes of a codex, as people save and type them, to lists, mappings and text.

Every scalar stays text, so `no`, `3+`, `010` and `1:30` mean what they say.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

import yaml

from rules_engine import limits
from rules_engine.errors import LimitExceeded
from rules_engine.formats import decoding
from rules_engine.formats.codex.faults import BrokenCodex, Fault, Faults, Path, quoted
from rules_engine.formats.codex.names import fold

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SPACES = str.maketrans("\u00a0\u202f\u2007\u2009\u3000", "     ", "\ufeff\u200b\x1a")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufdd0\ufdd1\ufffe\uffff\ud800-\udfff]")
_FENCE = re.compile(r"(?m)^```\w* *$")  # left on by copying from a chat or a forum
_INDENT = re.compile(r"(?m)^[ \t]+")
_CURLY = re.compile(
    r"""(?m)(^ *|[:-] +|[\[{] *)(?:“([^“”"\\\n]*)”|‘([^‘’'\n]*)’)(?= *(?:$|[,:\]}#]))"""
)
# Profiles print a lone - or *, which YAML reads as syntax. Each travels through the parser as a
# Unicode noncharacter.
_LONE_SIGN = re.compile(r"(?m)(: +)([-*])(?=[ ,}\]]|$)")
_HIDE = {"-": "\ufdd0", "*": "\ufdd1"}
_REVEAL = str.maketrans("\ufdd0\ufdd1", "-*")

_TOO_DEEP = f"this is nested more than {limits.NESTING} deep"
_ADVICE = (
    ("mapping values", "Check the indentation, and put text that holds a colon in quotes."),
    ("quoted scalar", "A quote is opened and never closed."),
    ("flow", "Check that each [ and { is closed, with commas between the items."),
    ("simple key", "A colon and a space must follow the name."),
    ("block", "Line it up with the lines it belongs with; a quoted text must end at its quote."),
    ("", "Put text that starts with a symbol in quotes."),
)


def decode(content: bytes) -> str:
    """The text, with plain spaces and line ends, in whichever encoding an editor chose."""
    text = re.sub("\r{0,2}\n|[\r\x85\u2028\u2029]", "\n", decoding.decode(content))
    return _FENCE.sub("", unicodedata.normalize("NFC", text).translate(_SPACES))


def load(content: bytes, faults: Faults) -> object:
    """The file's one document. Fills `faults.lines`, and notes keys that are written twice."""
    if len(content) > limits.TEXT_BYTES:
        most = limits.TEXT_BYTES // limits.MB
        raise LimitExceeded(
            f"{faults.file} is larger than {most} MB, the limit for a {faults.kind}."
        )
    text = decode(content)
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        cause = f"The control character U+{ord(control[0]):04X} is not text. Save as plain text."
        raise BrokenCodex(faults.file, [Fault(line, cause)])
    errors = []
    for tab_width in (2, 4, 8) if "\t" in text else (2,):
        faults.lines.clear()
        faults.found.clear()
        try:
            return _Builder(faults).document(_as_yaml(text, tab_width))
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in str(error.problem) and error.problem_mark:
                raise _past_limit(faults, error.problem_mark.line + 1, _TOO_DEEP) from None
            errors.append(_explain(error, last_line=text.rstrip().count("\n") + 1))
    raise BrokenCodex(faults.file, [*faults.found, max(errors)])


def _as_yaml(text: str, tab_width: int) -> str:
    text = _INDENT.sub(lambda indent: indent[0].expandtabs(tab_width), text).replace("\t", " ")
    text = _CURLY.sub(lambda m: f"{m[1]}'{m[3]}'" if m[2] is None else f'{m[1]}"{m[2]}"', text)
    return _LONE_SIGN.sub(lambda sign: sign[1] + _HIDE[sign[2]], text)


def _explain(error: yaml.MarkedYAMLError, last_line: int) -> Fault:
    said = f"{error.context or ''} {error.problem}"
    left_open = any(word in said for word in ("flow", "quoted scalar", "simple key"))
    mark = (left_open and error.context_mark) or error.problem_mark
    advice = next(advice for word, advice in _ADVICE if word in said)
    line = min(mark.line + 1, last_line) if mark else 1
    return Fault(line, f"This is not valid YAML ({error.problem}). {advice}")


@dataclass(frozen=True, slots=True)
class _Anchored:
    value: object
    size: int
    depth: int


class _Builder:
    """Builds values from the parser's events, counting what aliases would expand to."""

    def __init__(self, faults: Faults) -> None:
        self.faults = faults
        self.anchors: dict[str, _Anchored] = {}
        self.size = 0
        self.deepest = 0

    def document(self, text: str) -> object:
        self.events = iter(yaml.parse(text, Loader=_LOADER))
        found: object = ""
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.value(event, ())
                if found and value:
                    cause = f"A second document starts here. A file holds one {self.faults.kind}."
                    self.faults.at_line(_line(event), cause)
                found = found or value
        return found

    def value(self, event: Any, path: Path) -> object:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, path)
        size_before, deepest_before = self.size, self.deepest
        self.deepest = 0
        self.grow(event, size=1, depth=len(path))
        value: object
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("~", "null")
            value = "" if is_null else event.value.translate(_REVEAL).strip()
            self.size += len(event.value)
            if _CONTROL.search(value):
                self.faults.at_line(_line(event), "This escape gives a control character.")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(path)
        else:
            value = self.mapping(path)
        if event.anchor:
            depth = self.deepest - len(path)
            self.anchors[event.anchor] = _Anchored(value, self.size - size_before, depth)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def alias(self, event: Any, path: Path) -> object:
        anchored = self.anchors.get(event.anchor)
        if anchored is None:
            cause = f"*{event.anchor} names no &{event.anchor} above. If it is text, quote it."
            raise BrokenCodex(self.faults.file, [*self.faults.found, Fault(_line(event), cause)])
        self.grow(event, anchored.size, len(path) + anchored.depth)
        if self.size > limits.TEXT_BYTES:
            most = limits.TEXT_BYTES // limits.MB
            raise _past_limit(self.faults, _line(event), f"aliases expand to more than {most} MB")
        return anchored.value

    def grow(self, event: Any, size: int, depth: int) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise _past_limit(self.faults, _line(event), _TOO_DEEP)

    def sequence(self, path: Path) -> list[object]:
        items: list[object] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.faults.lines[(*path, len(items))] = _line(event)
            items.append(self.value(event, (*path, len(items))))
        return items

    def mapping(self, path: Path) -> dict[str, object]:
        own: dict[str, object] = {}
        merged: dict[str, object] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            line, key = _line(event), self.value(event, (*path, ""))
            if not isinstance(key, str) or not fold(key):
                self.faults.at_line(line, "A name is needed before the colon.")
                self.value(next(self.events), (*path, ""))
                continue
            here = (*path, fold(key))
            first = self.faults.lines.get(here)
            self.faults.lines.setdefault(here, line)
            value = self.value(next(self.events), here)
            if key == "<<":
                merged = self.merge(value, line) | merged
            elif first is None:
                own[key] = value
            else:
                cause = f"{quoted(key)} is written twice; the first is on line {first}."
                self.faults.at_line(line, cause)
        return merged | own

    def merge(self, value: object, line: int) -> dict[str, object]:
        merged: dict[str, object] = {}
        for source in value if isinstance(value, list) else [value]:
            if isinstance(source, dict):
                merged = source | merged
            else:
                self.faults.at_line(line, "<< takes an alias of a mapping, such as *trooper.")
        return merged


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _past_limit(faults: Faults, line: int, what: str) -> LimitExceeded:
    return LimitExceeded(f"{faults.file}, line {line}: {what}, the limit for a {faults.kind}.")

"""A codex as a document that an editor keeps: its keys in their long forms, each value as text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules_engine.catalogue.model import DataFile
from rules_engine.errors import UnreadableInput
from rules_engine.formats.codex import source
from rules_engine.formats.codex.compiler import compile_codex
from rules_engine.formats.codex.faults import BrokenCodex, Faults, Path
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.schema import Codex
from rules_engine.formats.codex.validation import validate

Document = dict[str, Any]

_FIRST = ("codex", "format", "ruleset")
_PLAIN = re.compile(r"[A-Za-z0-9][\w \"'()+./&!-]*(?<! )")
_TIDIED = re.compile("[`‘“\x7f-\xa0\u2007\u2009\u200b\u2028\u2029\u202f\u3000\ufdd0\ufdd1\ufeff]")
"""What the reader would take for an editor's slip, and so is written as an escape."""
_WIDTH = 100


@dataclass(frozen=True)
class Checked:
    """A document's game system and catalogue, or else its mistakes."""

    files: tuple[DataFile, DataFile] | None
    mistakes: tuple[tuple[Path, str], ...] = ()


@dataclass(slots=True)
class _PlacedFaults(Faults):
    placed: dict[tuple[Path, str], None] = field(default_factory=dict)

    def add(self, path: Path, cause: str) -> None:
        self.placed[path, cause] = None
        Faults.add(self, path, cause)


def read_document(name: str, content: bytes) -> Document:
    """Raises `UnreadableInput` with the file's mistakes."""
    faults = Faults(name)
    codex, broken_units = validate(source.load(content, faults), faults)
    compile_codex(codex, faults, broken_units, empty_slots=True)
    return _document(codex)


def check_document(document: Document, *, empty_slots: bool = True) -> Checked:
    """Compiles the very text that would be published. A draft may have slots with no unit yet."""
    faults = _PlacedFaults("The codex")
    try:
        codex, broken_units = validate(source.load(write_yaml(document).encode(), faults), faults)
        return Checked(compile_codex(codex, faults, broken_units, empty_slots=empty_slots))
    except BrokenCodex as broken:
        return Checked(None, tuple(faults.placed) or tuple(((), f.cause) for f in broken.faults))
    except UnreadableInput as limit:
        return Checked(None, (((), str(limit)),))


def tidy(document: Document) -> Document:
    """A sound document without the values that go without saying."""
    return _document(Codex.model_validate(document))


def _document(codex: Codex) -> Document:
    document: Document = _as_text(codex.model_dump(exclude_defaults=True))
    return document | {"ruleset": fold(codex.ruleset)}


def _as_text(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.6f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def write_yaml(document: Document) -> str:
    """PyYAML's own output would not do: the reader mends quotes and spaces before parsing."""
    head = {key: document[key] for key in _FIRST if key in document}
    sections = ("\n".join(_lines({key: item}, 0)) for key, item in (head | document).items())
    return "".join(f"\n{text}\n" if "\n" in text else f"{text}\n" for text in sections)


def _lines(value: Document | list[Any], depth: int) -> Iterator[str]:
    pad = "  " * depth
    if isinstance(value, dict):
        items = [(f"{_scalar(key)}:", item) for key, item in value.items()]
    else:
        items = [("-", item) for item in value]
    for lead, item in items:
        line = f"{pad}{lead} {_flow(item)}"
        if isinstance(item, str) or not item or (depth and len(line) <= _WIDTH):
            yield line
            continue
        first, *rest = _lines(item, depth + 1)
        yield from [f"{pad}- {first.lstrip()}"] if lead == "-" else [pad + lead, first]
        yield from rest


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_scalar(k)}: {_flow(v)}" for k, v in value.items()) + "}"
    return f"[{', '.join(map(_flow, value))}]" if isinstance(value, list) else _scalar(value)


def _scalar(text: str) -> str:
    if _PLAIN.fullmatch(text) and text != "null":
        return text
    return _TIDIED.sub(lambda odd: f"\\u{ord(odd[0]):04x}", json.dumps(text, ensure_ascii=False))

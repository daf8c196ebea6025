"""Rollcall's own codex YAML, described in docs/codex-format.md."""

import re

from rules_engine import limits
from rules_engine.catalogue.model import DataFile
from rules_engine.formats.codex import source
from rules_engine.formats.codex.compiler import compile_codex
from rules_engine.formats.codex.faults import Faults
from rules_engine.formats.codex.validation import validate

__all__ = ["looks_like_codex", "read_codex"]

_KEY = r"""["']?codex["']?[ \t]*:"""
_FIRST_INDENT = re.compile(r"(?m)^([ \t]*)(?!---|%)[^\s#]")


def looks_like_codex(content: bytes) -> bool:
    """Whether this is YAML with a top-level `codex:` key, even if the rest is broken."""
    text = source.decode(content[: limits.TEXT_BYTES])
    first = _FIRST_INDENT.search(text)
    if first is None:
        return False
    if first[0].endswith("{"):
        return re.match(rf"(?i)\s*{_KEY}", text[first.end() :]) is not None
    return re.search(rf"(?im)^(?:{first[1]})?{_KEY}", text) is not None


def read_codex(name: str, content: bytes) -> tuple[DataFile, DataFile]:
    """The game system and the catalogue that the codex in the file `name` compiles to.

    Raises `UnreadableInput` with one line for each mistake: its file, line and cause.
    """
    faults = Faults(name)
    codex, broken_units = validate(source.load(content, faults), faults)
    return compile_codex(codex, faults, broken_units)

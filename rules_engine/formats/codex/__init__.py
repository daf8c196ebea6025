"""Rollcall's own codex YAML, described in docs/codex-format.md."""

import re

from rules_engine.catalogue.model import DataFile
from rules_engine.errors import UnreadableInput

__all__ = ["looks_like_codex", "read_codex"]


def looks_like_codex(content: bytes) -> bool:
    """Whether this is YAML with a top-level `codex:` key, even if the rest is broken."""
    return re.search(rb"(?m)^(\xef\xbb\xbf)?codex *:", content) is not None


def read_codex(name: str, content: bytes) -> tuple[DataFile, DataFile]:
    """The game system and the catalogue that the codex in the file `name` compiles to."""
    raise UnreadableInput(f"{name}: codex files cannot be read yet.")

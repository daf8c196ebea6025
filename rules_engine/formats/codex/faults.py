"""Collects what is wrong with a codex, so that its author hears of everything at once."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from rules_engine.errors import UnreadableInput
from rules_engine.formats.codex.names import fold

Path = tuple[str | int, ...]
"""The keys and list positions that lead from the top of the file to a value."""

SHOWN = 30
_PATIENCE = 200
"""Faults noted, repeats included, before giving up: each one searches for a suggestion."""


@dataclass(frozen=True, slots=True, order=True)
class Fault:
    line: int
    cause: str


class BrokenCodex(UnreadableInput):
    """A codex has mistakes. The message gives one to a line; `faults` holds them as values."""

    def __init__(self, file: str, faults: Iterable[Fault]) -> None:
        self.faults = tuple(sorted(set(faults)))
        lines = [f"{file}, line {fault.line}: {fault.cause}" for fault in self.faults[:SHOWN]]
        if len(self.faults) > SHOWN:
            lines.append(f"{file}: there are more mistakes after these.")
        super().__init__("\n".join(lines))


@dataclass(slots=True)
class Faults:
    file: str
    lines: dict[Path, int] = field(default_factory=dict)
    """The line of each path, with its keys folded."""
    found: set[Fault] = field(default_factory=set)
    noted: int = 0
    kind: str = "codex"
    """What the file holds, for messages."""

    def at_line(self, line: int, cause: str) -> None:
        self.found.add(Fault(line, cause))
        self.noted += 1
        if len(self.found) > SHOWN or self.noted > _PATIENCE:
            self.raise_any()

    def add(self, path: Path, cause: str) -> None:
        """Note a fault on the line of `path`, or of the nearest thing written above it."""
        known = tuple(fold(step) if isinstance(step, str) else step for step in path)
        while known and known not in self.lines:
            known = known[:-1]
        self.at_line(self.lines.get(known, 1), cause)

    def raise_any(self) -> None:
        if self.found:
            raise BrokenCodex(self.file, self.found)


def quoted(text: object) -> str:
    shown = " ".join(str(text).split())
    return f'"{shown[:60]}…"' if len(shown) > 60 else f'"{shown}"'


def suggestion(wrong: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence to append that names the nearest of `known`, or else `otherwise`."""
    best = process.extractOne(
        wrong, list(known), scorer=fuzz.ratio, processor=fold, score_cutoff=70
    )
    if best:
        return f" Did you mean {quoted(best[0])}?"
    return f" {otherwise}" if otherwise else ""


def choose_from(wrong: str, known: Iterable[str]) -> str:
    """As `suggestion`, for a set small enough to list when nothing is near."""
    names = list(known)
    return suggestion(wrong, names, f"Use one of: {', '.join(names[:30])}.")

"""Writing a form into a codex, remembering what went where so that mistakes find their field."""

import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.faults import Path
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.systems import System

NAME_LENGTH = 200
_WITHOUT_YAML = {
    r" Define it under weapons, wargear or powers\.": "",
    r" Give its text under rules: at the top level\.": "",
    r"or write who: all\.": "or give it to every model.",
    r"max goes with add or any_of, and not with who\.": "Each can be taken only once here.",
    r"An earlier option swaps": "Another option already swaps",
    r"^No unit has the slot (\".*?\")\..*": r"No unit has the slot \1 yet.",
}


def reworded(cause: str) -> str:
    """The compiler's advice is for somebody with the file open."""
    for pattern, plain in _WITHOUT_YAML.items():
        cause = re.sub(pattern, plain, cause)
    return cause


def filled(**keys: Any) -> Document:
    return {key: value for key, value in keys.items() if value}


@dataclass(frozen=True)
class Pen:
    """One place in the codex, and the part of the form that it is written from."""

    system: System
    path: Path = ()
    name: str = ""
    errors: dict[str, list[str]] = field(default_factory=dict)
    """By input name."""
    places: dict[Path, str] = field(default_factory=dict)

    def into(self, name: str, *steps: str | int) -> "Pen":
        inner = replace(self, path=(*self.path, *steps), name=self._input(name))
        self.places[inner.path] = inner.name
        return inner

    def wrong(self, key: str, message: str) -> None:
        self.errors.setdefault(self._input(key), []).append(message)

    def _input(self, key: str) -> str:
        return ".".join(filter(None, (self.name, key)))

    def input_at(self, path: Path) -> str:
        """The input that a value came from, or the nearest part around it; empty if elsewhere."""
        for length in range(len(path), 0, -1):
            if name := self.places.get(path[:length]):
                return ".".join([name, *map(str, path[length : length + 1])])
        return ""

    def unique(self, key: str, name: str, taken: Iterable[str], what: str) -> str:
        """The name; if it will not do, a stand-in, so that the other mistakes are found too."""
        others = {fold(each) for each in taken}
        if not fold(name) or name == "<<":
            self.wrong(key, f"Give the {what} a name.")
        elif len(name) > NAME_LENGTH:
            self.wrong(key, f"A name may be {NAME_LENGTH} characters long.")
        elif fold(name) in others:
            self.wrong(key, f"“{name}” is here already.")
        else:
            return name
        stand_ins = (f"This {what}{'.' * n}" for n in range(len(others) + 1))
        return next(each for each in stand_ins if fold(each) not in others)

    def whole(self, key: str, text: str, least: int = 0) -> int | None:
        """None if it is empty or, with a mistake noted, no such number."""
        if re.fullmatch(r"[0-9]{1,4}", text) and int(text) >= least:
            return int(text)
        if text:
            self.wrong(key, f"Give a whole number from {least} to 9999.")
        return None

    def limit(self, key: str, text: str) -> str:
        return str(self.whole(key, text, 1) or "")

    def span(self, least: str, most: str) -> str:
        """From the inputs `least` and `most`."""
        low, high = self.whole("least", least) or 0, self.whole("most", most)
        if high is not None and high < low:
            self.wrong("most", f"The most cannot be below the least, {low}.")
            high = low
        if high is None:
            return f"{low}+" if low else "any"
        return str(low) if low == high else f"{low}-{high}"


def identity(name: str, kept: str, others: Mapping[str, Any]) -> Document:
    """The `id` by which saved rosters still know a renamed thing, and which no other has."""
    taken = {fold(item.get("id") or other) for other, item in others.items()}
    if fold(kept or name) in taken:
        return {"id": secrets.token_hex(6)}
    return {"id": kept} if kept and fold(kept) != fold(name) else {}

"""A form's state laid out as fields for `editor/_fields.html`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from listbuilder.editor.forms.state import State
from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.systems import System

Choices = Sequence[tuple[str, str]]

_UNKNOWN = re.compile(r'There is no (gear|rule) called "(.*?)"\.')
_CAN_DEFINE = {
    "gear": (("weapons", "Make “{}” a new weapon"), ("wargear", "Make “{}” new wargear")),
    "rule": (("rules", "Write the rule “{}”"),),
}


def input_id(name: str) -> str:
    return "f-" + re.sub(r"[^A-Za-z0-9_]", "-", name)


@dataclass
class Field:
    kind: str
    name: str
    label: str = ""
    value: Any = ""
    help: str = ""
    size: str = ""
    """`short`, `wide`, or a class for a group of fields."""
    suggest: str = ""
    """The id of a list of suggestions."""
    placeholder: str = ""
    choices: Choices = ()
    children: list["Field"] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return input_id(self.name)

    @property
    def template(self) -> str:
        return f"editor/_fields.html#{self.kind}"

    @property
    def remedies(self) -> list[tuple[str, str]]:
        """An action and its label for each way to define a name that the codex lacks."""
        found = (match for error in self.errors if (match := _UNKNOWN.match(error)))
        return [
            (f"define:{section}:{match[2]}", label.format(match[2]))
            for match in found
            for section, label in _CAN_DEFINE[match[1]]
        ]

    @property
    def is_open(self) -> bool:
        return any(each.errors or (each.value and each.kind != "row") for each in self.walk())

    def walk(self) -> Iterator["Field"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class Layout:
    """Makes the fields of one state. What it is not asked for is kept in hidden inputs."""

    state: State
    prefix: str
    codex: Document
    system: System
    errors: dict[str, list[str]]
    """Those not yet given to a field."""
    insists: bool
    """Whether an empty field shows its mistake, as it does once Save has been pressed."""
    shown: set[str] = field(default_factory=set)

    def _field(self, kind: str, key: str, label: str, **more: Any) -> Field:
        self.shown.add(key)
        name, value = f"{self.prefix}.{key}", getattr(self.state, key)
        return Field(kind, name, label, value, errors=self._take(name, bool(value)), **more)

    def _take(self, name: str, has_value: bool) -> list[str]:
        mine = [key for key in self.errors if f"{key}.".startswith(f"{name}.")]
        found = [error for key in mine for error in self.errors.pop(key)]
        return list(dict.fromkeys(found)) if has_value or self.insists else []

    def text(self, key: str, label: str, **more: str) -> Field:
        return self._field("text", key, label, **more)

    def number(self, key: str, label: str, **more: str) -> Field:
        return self._field("text", key, label, size="short", **more)

    def prose(self, key: str, label: str, **more: str) -> Field:
        return self._field("prose", key, label, **more)

    def tick(self, key: str, label: str, **more: str) -> Field:
        return self._field("tick", key, label, **more)

    def names(self, key: str, label: str, suggest: str = "", **more: str) -> Field:
        return self._field("names", key, label, suggest=suggest, **more)

    def select(self, key: str, label: str, choices: Choices, **more: str) -> Field:
        """A value that is no longer on offer stays, so that it is never changed unseen."""
        made = self._field("select", key, label, choices=choices, **more)
        listed = next((value for value, _ in choices if fold(value) == fold(made.value)), None)
        if listed is None and made.value:
            made.choices = [*choices, (made.value, made.value)]
        return replace(made, value=listed or made.value)

    def cells(self, key: str, label: str, columns: Sequence[str], **more: Any) -> Field:
        """Stats. Columns that are not shown now keep what was typed in them."""
        self.shown.add(key)
        name, cells = f"{self.prefix}.{key}", getattr(self.state, key)
        kept = [
            Field("hidden", f"{name}.{c}", value=v) for c, v in cells.items() if c not in columns
        ]
        shown = [
            Field("cell", f"{name}.{c}", c, cells.get(c, ""), size="wide" if len(c) > 8 else "")
            for c in columns
        ]
        errors = self._take(name, has_value=False)
        return Field("cells", name, label, children=[*shown, *kept], errors=errors, **more)

    def rows(
        self,
        key: str,
        label: str,
        noun: str,
        draw: Callable[[Any, "Layout"], list[Field]],
        **more: Any,
    ) -> Field:
        """A list that can be added to. `noun` names one of its rows."""
        self.shown.add(key)
        name, rows = f"{self.prefix}.{key}", []
        for index, state in enumerate(getattr(self.state, key)):
            inner = replace(self, state=state, prefix=f"{name}.{index}", shown=set())
            row = inner.finish(draw(state, inner))
            rows.append(replace(row, kind="row", label=f"{noun} {index + 1}", value=index))
        errors = self._take(name, has_value=False)
        return Field("rows", name, label, children=rows, errors=errors, placeholder=noun, **more)

    def fold(self, label: str, *children: Field) -> Field:
        """Closed until something in it is filled in or wrong."""
        return Field("fold", f"{children[0].name}.fold", label, children=[*children])

    def finish(self, children: Iterable[Field]) -> Field:
        kept = [
            Field("hidden", name, value=value)
            for each in fields(self.state)
            if each.name not in self.shown
            for name, value in self.state.inputs(each.name, f"{self.prefix}.{each.name}")
        ]
        errors = self._take(self.prefix, has_value=False)
        return Field("part", self.prefix, children=[*children, *kept], errors=errors)


def line(*children: Field) -> Field:
    return Field("line", "", children=[*children])


def card(label: str, *children: Field) -> Field:
    return Field("card", "", label, children=[*children])


def plainly(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in dict.fromkeys(names)]

"""What a form holds: a tree of dataclasses whose input names are paths, like `models.0.name`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, Self, get_args, get_origin

from django.http import QueryDict

_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufdd0\ufdd1\ufffe\uffff]")


@dataclass
class State:
    """Its fields are text, ticks, lists of names, cells by column, or lists of other states."""

    @classmethod
    def read(cls, posted: QueryDict, prefix: str) -> Self:
        return cls(**{k: _read(kind, posted, f"{prefix}.{k}") for k, kind in _kinds(cls).items()})

    def inputs(self, key: str, name: str) -> Iterator[tuple[str, str]]:
        """The names and values that `read` would take one field from."""
        value = getattr(self, key)
        if isinstance(value, dict):
            yield from ((f"{name}.{column}", cell) for column, cell in value.items() if cell)
        elif not isinstance(value, list):
            yield from [(name, str(value))] if value else []
        elif _row_type(type(self), key) is None:
            yield from ((name, each) for each in value)
        else:
            for index, row in enumerate(value):
                yield f"{name}.{index}", ""
                for field in fields(row):
                    yield from row.inputs(field.name, f"{name}.{index}.{field.name}")

    def trimmed(self) -> Self:
        return replace(self, **{key: _trimmed(getattr(self, key)) for key in _kinds(type(self))})

    def rearrange(self, verb: str, path: list[str]) -> str:
        """Add to, remove from or reorder the list at `path`. Gives the path of what to look at."""
        key, *rest = path
        rows = getattr(self, key) if key in _kinds(type(self)) else None
        if not isinstance(rows, list):
            return ""
        if not rest:
            if verb == "add" and (kind := _row_type(type(self), key)):
                rows.append(kind())
            return f"{key}.{len(rows) - 1}"
        if rest[0] not in map(str, range(len(rows))):
            return ""
        index = int(rest[0])
        if rest[1:] and isinstance(rows[index], State):
            return f"{key}.{index}.{rows[index].rearrange(verb, rest[1:])}"
        if verb == "up" and index:
            rows.insert(index - 1, rows.pop(index))
            return f"{key}.{index - 1}"
        if verb == "remove":
            del rows[index]
        return f"{key}.add"


def _kinds(state: type[State]) -> dict[str, Any]:
    return {field.name: field.type for field in fields(state)}


def _row_type(state: type[State], key: str) -> type[State] | None:
    held = get_args(_kinds(state)[key])[0]
    return held if issubclass(held, State) else None


def _read(kind: Any, posted: QueryDict, name: str) -> Any:
    if kind is bool:
        return name in posted
    if kind is str:
        return _NOT_TEXT.sub("", str(posted.get(name, "")))
    if get_origin(kind) is dict:
        found = (key for key in posted if key.startswith(f"{name}."))
        return {key[len(name) + 1 :]: _read(str, posted, key) for key in found}
    held = get_args(kind)[0]
    if held is str:
        return [text for each in posted.getlist(name) if (text := _NOT_TEXT.sub("", each)).strip()]
    rows: list[State] = []
    while f"{name}.{len(rows)}" in posted:
        rows.append(held.read(posted, f"{name}.{len(rows)}"))
    return rows


def _trimmed(value: Any) -> Any:
    if isinstance(value, State):
        return value.trimmed()
    if isinstance(value, list):
        return [_trimmed(each) for each in value]
    if isinstance(value, dict):
        return {key: cell.strip() for key, cell in value.items()}
    return value.strip() if isinstance(value, str) else value

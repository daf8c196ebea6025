"""Checks a loaded file against the schema, and words pydantic's findings for an author."""

from __future__ import annotations

from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules_engine.formats.codex.faults import Faults, Path, choose_from, quoted, suggestion
from rules_engine.formats.codex.schema import FORMAT, Codex, Part

_EXPECTED = {
    "string_type": "should be text. Put it in quotes if it holds a colon or brackets",
    "string_too_short": "is empty",
    "string_too_long": "is longer than {max_length} characters",
    "too_long": "lists more than {max_length} things, the limit",
    "list_type": "should be a list, with a dash before each item",
    "dict_type": "should hold name: value lines",
    "model_type": "should hold key: value lines",
    "bool_parsing": "should be yes or no",
    "bool_type": "should be yes or no",
    "int_parsing": "should be a whole number",
    "int_type": "should be a whole number",
    "greater_than_equal": "should be at least {ge}",
    "less_than_equal": "should be at most {le}",
}
_EXAMPLES = {
    "codex": " Add a line such as codex: My Army.",
    "format": f" Add the line format: {FORMAT}.",
    "ruleset": " Add a line such as ruleset: playtest6.",
}


def validate(document: object, faults: Faults) -> tuple[Codex, frozenset[str]]:
    """The codex, less any units that break the schema, and the names of those.

    The rest can then be compiled to find its mistakes too. A fault elsewhere raises at once,
    since whatever refers to the broken part would be blamed as well.
    """
    if not isinstance(document, dict):
        faults.add((), "This is not a codex. A codex starts with a line such as codex: My Army.")
        faults.raise_any()
    assert isinstance(document, dict)
    if document.get("format") not in (None, "", str(FORMAT)):
        version = quoted(document["format"])
        cause = f"This Rollcall reads codex format {FORMAT}, not {version}. Is it out of date?"
        faults.add(("format",), cause)
        faults.raise_any()
    try:
        return Codex.model_validate(document), frozenset()
    except ValidationError as error:
        errors = error.errors(include_url=False)
    for details in errors:
        faults.add(details["loc"], _explain(details))
    places = [details["loc"] for details in errors]
    if "units" not in document or any(len(at) < 2 or at[0] != "units" for at in places):
        faults.raise_any()
    broken = frozenset(str(at[1]) for at in places)
    sound = {name: unit for name, unit in document["units"].items() if name not in broken}
    return Codex.model_validate(document | {"units": sound}), broken


def _explain(details: ErrorDetails) -> str:
    path = details["loc"]
    names = [step for step in path if isinstance(step, str) and step != "[key]"]
    subject = quoted(names[-1]) if names else "The codex"
    if details["type"] == "value_error":
        return str(details["ctx"]["error"])
    if details["type"] == "missing":
        owner = quoted(names[-2]) if len(names) > 1 else "The codex"
        return f"{owner} needs {subject}.{_EXAMPLES.get(names[-1], '')}"
    if details["type"] == "extra_forbidden":
        keys = _keys_at(path[:-1])
        comma = "If it belongs to the value before it, put that whole value in quotes."
        if details["input"] == "":
            return f"{subject} is not a key here.{suggestion(names[-1], keys, comma)}"
        return f"{subject} is not a key here.{choose_from(names[-1], keys)}"
    if details["type"] in _EXPECTED:
        return f"{subject} {_EXPECTED[details['type']].format(**details.get('ctx', {}))}."
    return f"{subject}: {details['msg']}."


def _keys_at(path: Path) -> list[str]:
    part: type[Part] = Codex
    steps = list(path)
    while steps:
        held: Any = part.written_keys()[str(steps.pop(0))]
        while not (isinstance(held, type) and issubclass(held, Part)):
            if hasattr(held, "__metadata__"):
                held = get_args(held)[0]
            else:
                held = get_args(held)[-1]
                steps.pop(0)
        part = held
    return list(part.written_keys())

"""What each type of modifier does to a number or a text."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from rules_engine.catalogue.logic import Modifier

TOLERANCE = 1e-6
_LARGEST = 1e12
_LONGEST = 100_000
_NUMBER = re.compile(r"[-+]?\d{1,12}(?:\.\d+)?")


def _power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):
        return base


OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "set": lambda _, value: value,
    "increment": lambda old, value: old + value,
    "decrement": lambda old, value: old - value,
    "multiply": lambda old, value: old * value,
    "divide": lambda old, value: old / value if value else old,
    "modulo": lambda old, value: old % value if value else old,
    "power": _power,
    "floor": max,
    "ceil": min,
}


def on_number(old: float, modifier: Modifier, times: int) -> float:
    operation = OPERATIONS.get(modifier.type)
    try:
        value = float(modifier.value)
    except ValueError:
        return old
    if operation is None or not math.isfinite(value):
        return old
    if modifier.type in ("increment", "decrement"):
        value *= times
    elif modifier.type in ("multiply", "divide", "power"):
        value = _power(value, times)
    return max(-_LARGEST, min(_LARGEST, operation(old, value)))


def on_text(old: str, modifier: Modifier, times: int) -> str:
    kind, value = modifier.type, modifier.value
    if kind == "set":
        return value
    if kind in ("append", "prepend"):
        if modifier.skip_if_present and modifier.skip_if_present in old:
            return old
        parts = (old, value) if kind == "append" else (value, old)
        return modifier.join.join(parts)[:_LONGEST] if old else value
    if kind == "replace":
        if not modifier.arg:
            return old or value
        pattern = re.compile(re.escape(modifier.arg))
        return _rewrite(old, pattern, modifier.position, lambda _: value)
    if kind in OPERATIONS:
        return _rewrite(old, _NUMBER, modifier.position, lambda m: _on_match(m, modifier, times))
    return old


def _on_match(match: re.Match[str], modifier: Modifier, times: int) -> str:
    found, before = match[0], match.string[: match.start()]
    if found[0] == "-" and re.fullmatch(r'\d+"?', before):  # a range, such as 12-48"
        return "-" + figure(on_number(float(found[1:]), modifier, times))
    result = on_number(float(found), modifier, times)
    signed = found[0] == "+" or (found[0] == "-" and before[-1:].isalnum())
    return ("+" if signed and result >= 0 else "") + figure(result)


def _rewrite(
    old: str, pattern: re.Pattern[str], position: int, change: Callable[[re.Match[str]], str]
) -> str:
    """Change every match, or the one at `position`: 1 is the first and -1 the last."""
    if not position:
        return pattern.sub(change, old, count=1000)[:_LONGEST]
    matches = list(pattern.finditer(old))
    if abs(position) > len(matches):
        return old
    match = matches[position - 1 if position > 0 else position]
    return old[: match.start()] + change(match) + old[match.end() :]


def figure(value: float) -> str:
    """A number as a player writes it: `1500`, `0.5`."""
    return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")

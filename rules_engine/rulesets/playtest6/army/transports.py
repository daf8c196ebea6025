"""Transport capacity, and whether a unit fits the dedicated transport that it bought."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules_engine.roster.problems import Problem, problem_at
from rules_engine.roster.units import ModelGroup, Unit
from rules_engine.roster.units.kinds import kind_of
from rules_engine.rulesets.playtest6.army.texts import texts

_MODELS = re.compile(r"(\d{1,3})(?: +models?)?(?= *(?:$|[.,;(]|or\b))", re.IGNORECASE)
_BULK = {"bulky": 2, "very bulky": 3, "extremely bulky": 5}
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "2": 2, "3": 3, "4": 4, "5": 5}
_COUNTS_AS = re.compile(rf"counts? as ({'|'.join(_NUMBERS)}) models\b[^.]*transport", re.IGNORECASE)
_INFANTRY = re.compile(r"(infantry\b.*)?", re.IGNORECASE)


def is_vehicle(unit: Unit) -> bool:
    return any(kind_of(line) == "vehicle" for group in unit.models for line in group.profiles)


def capacity(unit: Unit) -> int | None:
    """How many models it carries; None if it is no transport, or the data gives no number."""
    found = _MODELS.match(_printed_capacity(unit))
    return int(found[1]) or None if found else None


def carries_only_infantry(transport: Unit) -> bool:
    """So it is unless its capacity says more than a number."""
    return bool(_MODELS.fullmatch(_printed_capacity(transport).rstrip(".")))


def room_needed(unit: Unit) -> int:
    """Its models, with the large ones counted as their rules say."""
    return sum(group.count * _size(unit, group) for group in unit.models)


def misfits(units: Sequence[Unit]) -> Iterator[Problem]:
    """Warnings only: a unit may buy a transport and walk beside it."""
    by_id = {unit.id: unit for unit in units}
    for transport in units:
        riders = by_id.get(transport.transport_for)
        if riders and (message := _misfit(riders, transport)):
            yield problem_at(riders.node, message, "transport-capacity", "warning")


def _misfit(riders: Unit, transport: Unit) -> str:
    room = capacity(transport)
    if room is None or is_vehicle(riders):
        return ""
    others = [group for group in riders.models if not _INFANTRY.fullmatch(group.unit_type)]
    if others and carries_only_infantry(transport):
        return (
            f"{transport.title} carries only Infantry, so {riders.title} cannot ride in it as "
            f"{others[0].unit_type}. Drop the transport, or let it go empty."
        )
    if (needed := room_needed(riders)) > room:
        return (
            f"{transport.title} carries {room} models, and {riders.title} needs room for {needed}. "
            "Take fewer models, or let it go empty."
        )
    return ""


def _printed_capacity(unit: Unit) -> str:
    lines = (*(line for group in unit.models for line in group.profiles), *unit.abilities)
    return next(filter(None, (p.get("Transport Capacity", "Capacity") for p in lines)), "").strip()


def _size(unit: Unit, group: ModelGroup) -> int:
    """A rule on other models' gear does not make these models large."""
    theirs = {text for each in unit.models for text in _gear_texts(each)} - _gear_texts(group)
    own = (text for text in texts(unit.rules, unit.abilities) if text not in theirs)
    return max((_stated_size(*text) for text in own), default=1)


def _gear_texts(group: ModelGroup) -> set[tuple[str, str]]:
    return {text for gear in group.gear for text in texts(gear.rules, gear.abilities)}


@lru_cache(maxsize=2048)
def _stated_size(name: str, text: str) -> int:
    stated = _COUNTS_AS.search(text)
    return _BULK.get(name.casefold()) or (_NUMBERS[stated[1].lower()] if stated else 1)

"""What a codex may say. Short forms are widened here; a dump of a `Codex` reads back the same."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, ClassVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from rules_engine.formats.codex import notation
from rules_engine.formats.codex.names import fold

FORMAT = 1
LONGEST_LIST = 200


def _written_as(parse: Callable[[str], object]) -> AfterValidator:
    def check(text: str) -> str:
        parse(text)
        return text

    return AfterValidator(check)


def _names(value: object) -> object:
    """A list may be written without its brackets."""
    if isinstance(value, str):
        return [name.strip() for name in value.split(",") if name.strip()]
    return value


def _choices(value: object) -> object:
    """Names alone are free choices, or armouries at their own prices."""
    value = _names(value)
    if not isinstance(value, list):
        return value
    choices: dict[object, object] = {}
    for item in value:
        for name, choice in (item if isinstance(item, dict) else {str(item): {}}).items():
            if name in choices:
                raise ValueError(f'"{name}" is listed twice.')
            choices[name] = choice
    return choices


def _stats(value: object) -> object:
    if isinstance(value, list) and all(isinstance(cell, str) for cell in value):
        return " | ".join(value)
    cells = value.values() if isinstance(value, dict) else [value]
    if not all(isinstance(cell, str) for cell in cells):
        raise ValueError("Write stats as one line of values, or as column: value pairs.")
    return value


Name = Annotated[str, Field(min_length=1, max_length=200)]
Names = Annotated[list[Name], Field(max_length=LONGEST_LIST), BeforeValidator(_names)]
Points = Annotated[float, BeforeValidator(notation.parse_points)]
Count = Annotated[str, _written_as(notation.parse_span)]
Limit = Annotated[int, Field(ge=1, le=9999)]
Stats = Annotated[str | dict[str, str], BeforeValidator(_stats)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True)

    short_key: ClassVar[str] = ""
    """The key that a bare value stands for."""

    @classmethod
    def written_keys(cls) -> dict[str, Any]:
        """Each key as it is written, with its type."""
        return {field.alias or name: field.annotation for name, field in cls.model_fields.items()}

    @model_validator(mode="before")
    @classmethod
    def _widen(cls, value: object) -> object:
        if not isinstance(value, dict):
            return {cls.short_key: value} if cls.short_key else value
        spelt = _spellings(cls)
        return {
            spelt.get(fold(key), key): item
            for key, item in value.items()
            if item != "" or fold(key) not in spelt
        }


@cache
def _spellings(part: type[Part]) -> dict[str, str]:
    return {fold(key): key for key in part.written_keys()}


class Named(Part):
    id: str = ""
    """Stands in for the name when ids are made, so that a renamed thing keeps them."""


class Item(Named):
    text: str = ""
    rules: Names = []
    army_limit: Limit | None = None


class Weapon(Item):
    short_key = "stats"
    stats: Stats = ""
    modes: dict[Name, Stats] = {}


class Wargear(Item):
    short_key = "text"
    type: str = ""
    change: dict[Name, Name] = {}


class Power(Item):
    short_key = "text"
    stats: Stats = ""
    attack: Stats = ""


class Restricted(Part):
    requires: Names = []
    excludes: Names = []
    army_limit: Limit | None = None


class Choice(Restricted):
    short_key = "points"
    points: Points = 0
    max: Limit = 1


Choices = Annotated[dict[Name, Choice], BeforeValidator(_choices)]


class Option(Restricted, Named):
    name: str = ""
    who: Annotated[str, _written_as(notation.parse_who)] = ""
    add: Choices = {}
    one_of: Choices = {}
    any_of: Choices = {}
    swap: Names = []
    swap_for: Choices = Field(default={}, alias="for")
    pick: Count = ""

    @model_validator(mode="after")
    def _offers_one_thing(self) -> Option:
        if bool(self.swap) != bool(self.swap_for):
            raise ValueError("A swap needs both swap: (what goes) and for: (what may replace it).")
        if sum(map(bool, (self.add, self.one_of, self.any_of, self.swap))) != 1:
            raise ValueError(
                "An option takes exactly one of add, one_of, any_of and swap. "
                "Start each option with its own dash."
            )
        if self.pick and not (self.one_of or self.any_of):
            raise ValueError("pick goes with one_of or any_of.")
        if self.pick and self.one_of and notation.parse_span(self.pick).most != 1:
            raise ValueError("one_of takes pick: 1 or pick: 0-1. For more, use any_of.")
        if self.pick and self.who and not notation.parse_who(self.who).everyone:
            raise ValueError("pick cannot go with this who: each such model takes one choice.")
        return self

    @property
    def offer(self) -> tuple[str, dict[str, Choice]]:
        """The key that holds the choices, and the choices."""
        offers = {
            "add": self.add,
            "one_of": self.one_of,
            "any_of": self.any_of,
            "for": self.swap_for,
        }
        return next((key, choices) for key, choices in offers.items() if choices)


class ExtraProfile(Part):
    profile: Name
    stats: Stats


class Body(Named):
    """What a model and a unit of one model have in common."""

    type: str = ""
    points: Points = 0
    stats: Stats = ""
    profiles: dict[Name, ExtraProfile] = {}
    gear: Names = []
    rules: Names = []
    keywords: Names = []
    options: list[Option] = Field(default=[], max_length=LONGEST_LIST)


class Model(Body):
    count: Count = "1"


class Unit(Restricted, Body):
    slot: Name
    about: str = ""
    fills: Annotated[str, _written_as(notation.parse_fills)] = "1"
    unique: bool = False
    models: dict[Name, Model] = {}
    transports: Names = []


class Chart(Named):
    slots: dict[Name, Count]


class Codex(Named):
    codex: Name
    format: int
    ruleset: Name
    about: str = ""
    army_rules: Names = []
    rules: dict[Name, str] = {}
    weapons: dict[Name, Weapon] = {}
    wargear: dict[Name, Wargear] = {}
    powers: dict[Name, Power] = {}
    armouries: dict[Name, Choices] = {}
    charts: dict[Name, Chart] = {}
    units: dict[Name, Unit] = {}

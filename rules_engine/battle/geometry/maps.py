"""A map as it is stored: the table's size and its terrain."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError
from shapely import MultiPoint

from rules_engine.errors import UnreadableInput

VERSION = 1
MOST_FEATURES = 60
MOST_CORNERS = 24

Trait = Literal[
    "difficult", "dangerous", "dense", "impassable", "multi-level", "roof", "mined", "entry point"
]
"""`roof` lets models that fly stop on top of something impassable."""
_Inches = Annotated[float, Field(ge=-24, le=168, allow_inf_nan=False)]


@dataclass(frozen=True)
class Feature:
    """One piece of terrain."""

    name: Annotated[str, Field(min_length=1, max_length=40)]
    outline: Annotated[
        tuple[tuple[_Inches, _Inches], ...], Field(min_length=3, max_length=MOST_CORNERS)
    ]
    height: Annotated[float, Field(ge=0, le=24)]
    traits: tuple[Trait, ...] = ()
    cover: Annotated[int, Field(ge=0, le=6)] = 0
    """The save that it gives to what it partly hides; 0 for none."""
    levels: Annotated[int, Field(ge=0, le=6)] = 0
    """Floors above the ground, each over the whole outline."""
    kind: Annotated[str, Field(max_length=40)] = ""
    """Which of the ruleset's kinds of terrain it is drawn as."""
    owner: int = -1
    """The player whose entry point it is."""


@dataclass(frozen=True)
class Map:
    name: Annotated[str, Field(max_length=80)] = ""
    width: Annotated[float, Field(ge=36, le=144)] = 72
    depth: Annotated[float, Field(ge=36, le=96)] = 48
    features: Annotated[tuple[Feature, ...], Field(max_length=MOST_FEATURES)] = ()


@cache
def _maps() -> TypeAdapter[Map]:
    return TypeAdapter(Map)


def dump_map(layout: Map) -> dict[str, Any]:
    return {"version": VERSION, **_maps().dump_python(layout, mode="json")}


def load_map(document: Mapping[str, Any]) -> Map:
    if not isinstance(document, Mapping) or document.get("version") != VERSION:
        raise UnreadableInput(f"That is not a map in format {VERSION}, which this release reads.")
    try:
        layout = _maps().validate_python(document)
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(at + 1 if isinstance(at, int) else at) for at in first["loc"])
        raise UnreadableInput(f"The map cannot be used ({where}): {first['msg']}.") from None
    for number, feature in enumerate(layout.features, 1):
        if not MultiPoint(feature.outline).convex_hull.area:
            raise UnreadableInput(f"The map cannot be used: piece {number} holds no ground.")
    return layout

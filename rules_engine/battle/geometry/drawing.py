"""What a map that somebody has drawn must satisfy, beyond its format."""

from __future__ import annotations

import shapely

from rules_engine.battle.geometry.maps import Feature, Map
from rules_engine.battle.tabletop import Tabletop
from rules_engine.errors import UnreadableInput

LEAST_AREA = 0.1
"""In square inches."""
MOST_IMPASSABLE = 0.5
"""Of either half of the table, so that an army has room to deploy."""


def check_drawn(layout: Map, rules: Tabletop) -> None:
    table = shapely.box(0, 0, layout.width, layout.depth)
    if not all(name.isprintable() for name in (layout.name, *(f.name for f in layout.features))):
        raise UnreadableInput("A name on the map holds a character that cannot be shown.")
    for number, feature in enumerate(layout.features, 1):
        if fault := _fault(feature, table, rules):
            raise UnreadableInput(f"{feature.name} (piece {number}) {fault}.")
    solid = shapely.union_all(
        [shapely.Polygon(f.outline) for f in layout.features if "impassable" in f.traits]
    )
    for top in (0, layout.depth / 2):
        half = shapely.box(0, top, layout.width, top + layout.depth / 2)
        if (half & solid).area > MOST_IMPASSABLE * half.area:
            raise UnreadableInput(
                f"More than {MOST_IMPASSABLE:.0%} of one side of the table is impassable, "
                "which leaves an army too little room."
            )


def _fault(feature: Feature, table: shapely.Polygon, rules: Tabletop) -> str:
    shape = shapely.Polygon(feature.outline)
    if feature.kind not in rules.terrain:
        return "is of a kind that this game does not have"
    if feature.owner != -1 or {"mined", "entry point"} & set(feature.traits):
        return "has a trait that only a stratagem can give"
    if feature.cover == 1:
        return "gives a cover save better than 2+"
    if not shape.is_valid or shape.area < LEAST_AREA:
        return "has an outline that crosses itself or holds almost nothing"
    return "" if table.intersects(shape) else "is off the table"

"""What the measuring table keeps in a battle's state."""

from __future__ import annotations

from typing import Any

from rules_engine.battle.state import Key

AT: Key[tuple[tuple[float, ...], ...]] = Key("at", ())
"""The pose of each of a piece's models, as in `WOUNDS`; empty if it is not set up. A model that
has fallen keeps its last one."""
FALLEN: Key[tuple[int, ...]] = Key("fallen", ())
"""A piece's models that have been taken off, in the order that they fell."""
SIZES: Key[tuple[str, ...]] = Key("sizes", ())
"""The size that its owner chose for each of a piece's groups; empty for the usual one."""
TERRAIN: Key[tuple[tuple[int, tuple[Any, ...]], ...]] = Key("terrain", ())
"""Features that differ from the map's, or come after them: the number, and the fields."""
ZONE: Key[tuple[Any, ...]] = Key("zone", ())
"""A player's: `long edge`, the y of that edge and the zone's depth; or `entry point`, its x and y,
and the zone's radius."""
OBJECTIVES: Key[tuple[tuple[float, float], ...]] = Key("objective markers", ())
DOOR = Key("door", -1)
"""The door of its transport by which a unit last went in."""

CAME_FROM: Key[tuple[tuple[float, ...], ...]] = Key("came from", (), "turn")
"""The poses in which a piece began its last move."""
MET: Key[tuple[tuple[int, ...], ...]] = Key("met", (), "turn")
"""The features that each of a piece's models met in its last move, or as it was set up."""
BENDS: Key[tuple[tuple[tuple[float, ...], ...], ...]] = Key("bends", (), "phase")
"""The corners of the route of each of a vehicle's models, if its last move met terrain."""
BOUND_FOR: Key[tuple[tuple[float, ...], ...]] = Key("bound for", (), "phase")
"""The poses in which a piece that has been halted would have ended its move."""
POINTS: Key[tuple[float, ...]] = Key("point", (), "turn")
"""A point that was marked, by name."""
RUN_LEFT = Key("run left", 0.0, "phase")
"""How much of its reach a ramming unit has not used."""
MARKERS: Key[tuple[tuple[Any, ...], ...]] = Key("markers", (), "phase")
"""The `Marker`s last placed for a weapon, by its name."""
AIMED: Key[tuple[tuple[Any, ...], ...]] = Key("aimed", (), "phase")
"""The same, as they lay before any scatter."""
ALREADY_FALLEN: Key[tuple[tuple[str, int], ...]] = Key("already fallen", (), "phase")
"""By a weapon's name: its target's pieces, and how many of each had fallen when it was aimed."""

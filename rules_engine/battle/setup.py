"""What is fixed when a battle starts. It holds every profile, so a battle outlives its rosters."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules_engine.combat.sides import Side


@dataclass(frozen=True)
class Piece:
    """One unit as it was fielded."""

    id: str
    player: int
    side: Side
    role: str = ""
    transport_for: str = ""
    """For a dedicated transport, the piece that bought it."""
    attached_to: str = ""
    """For a leader attached in the roster, its unit."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """JSON that the ruleset took from the roster, such as whether it is the warlord."""

    @property
    def name(self) -> str:
        return self.side.name


@dataclass(frozen=True)
class Army:
    player_name: str
    name: str
    points: float
    pieces: tuple[Piece, ...]
    facts: Mapping[str, Any] = field(default_factory=dict)
    """JSON that the ruleset took from the roster, such as its stratagem plan."""


def told_apart(armies: Sequence[Army]) -> tuple[Army, ...]:
    """A unit whose name another army has too gets its player's: `Rangers (Ada)`."""
    holders = Counter(name for army in armies for name in {piece.name for piece in army.pieces})

    def named(piece: Piece, army: Army) -> Piece:
        side = replace(piece.side, name=f"{piece.name} ({army.player_name})")
        return replace(piece, side=side) if holders[piece.name] > 1 else piece

    return tuple(replace(a, pieces=tuple(named(piece, a) for piece in a.pieces)) for a in armies)


@dataclass(frozen=True)
class Setup:
    ruleset: str
    armies: tuple[Army, ...]
    points_limit: float
    mission: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    """Values of the ruleset's `options`, such as house rules. A ticked one is `on`."""
    table: str = "asking"
    """Which `Table` it is played on."""
    layout: Mapping[str, Any] = field(default_factory=dict)
    """JSON of that table's own, such as a map."""

    @cached_property
    def readings(self) -> dict[Any, Any]:
        """Where rules may keep what they have worked out from the pieces."""
        return {}

    @cached_property
    def pieces(self) -> dict[str, Piece]:
        return {piece.id: piece for army in self.armies for piece in army.pieces}

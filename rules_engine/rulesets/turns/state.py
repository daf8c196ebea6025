"""What both editions keep track of. A unit's keys are held by the piece that heads it."""

from __future__ import annotations

from typing import Any

from rules_engine.battle.game import Game
from rules_engine.battle.state import CONDITIONS, ENGAGED, Key

Names = tuple[str, ...]

LAST_ROUND = 5
NORMAL, ADVANCED, FELL_BACK = "Moved", "Advanced", "Fell back"
STAYED, ARRIVED, DISEMBARKED = "Stationary", "Arrived", "Disembarked"
FIGHTS_FIRST, FIGHTS_LAST = "Fights first", "Fights last"

FIRST = Key("first", 0)
"""The player who takes the first turn of every round."""

MOVE = Key("move", "", "turn")
"""The kind of move that a unit has made; empty while it may still make one."""
SET_UP = Key("set up", False, "turn")
BOARDED = Key("boarded", False, "phase")
"""Whether it has got on or off a transport."""
FIELDED = Key("fielded", False)
"""Whether it has ever been on the table."""
NO_CHARGE = Key("no charge", "", "turn")
NO_SHOOTING = Key("no shooting", "", "turn")
"""Why it may not, apart from its kind of move."""
DONE = Key("done", "", "turn")
"""Why it does nothing more this turn."""
DECLARED = Key("declared", False, "phase")
CHARGED: Key[Names] = Key("charged", (), "turn")
"""The units that it reached with a charge."""
FIRED: Key[Names] = Key("fired", (), "phase")
"""The weapons that it has had its chance with."""
SHOT_IN = Key("shot in", -9)
"""The turn in which it last shot."""
SPENT: Key[Names] = Key("spent", ())
"""Its one-shot weapons that have been fired."""
FOUGHT = Key("fought", False, "phase")
WAS_ENGAGED = Key("was engaged", False, "phase")
CLOSED_IN: Key[Names] = Key("closed in", (), "phase")
"""Which of its pile-in and its consolidation it has made."""
LOST = Key("lost", 0, "turn")
"""Its models destroyed."""
TARGETED = Key("targeted", "", "phase")
"""The stratagem that it has received."""
IN_COVER = Key("in cover", False)
"""What the players last said of it."""

OF_A_UNIT: tuple[Key[Any], ...] = (
    *(MOVE, SET_UP, BOARDED, FIELDED, NO_CHARGE, NO_SHOOTING, DONE, DECLARED, CHARGED, FIRED),
    *(SHOT_IN, SPENT, FOUGHT, WAS_ENGAGED, CLOSED_IN, LOST, TARGETED, IN_COVER),
    *(CONDITIONS, ENGAGED),
)
"""What passes to a character when its bodyguard is gone."""

HEAD = Key("head", "")
"""For a bodyguard that is gone, the character that now heads what is left."""
RANGES: Key[tuple[tuple[str, float], ...]] = Key("ranges", ())
"""How far a unit last was from each of its targets."""
VALUES: Key[tuple[tuple[str, str], ...]] = Key("values", ())
"""What players last gave for characteristics printed as `*`."""

ASK_REROLLS = Key("ask re-rolls", "key")
"""A player's wish to be offered Command Re-roll: on `key` rolls, on `every` one, or `never`."""
ASK_CASUALTIES = Key("ask casualties", True)


def turn_number(game: Game) -> int:
    return 2 * game.round + (game.active != game.get(FIRST))


def has_moved(game: Game, unit: str) -> bool:
    return game.get(MOVE, unit) not in ("", STAYED) or game.get(SET_UP, unit)

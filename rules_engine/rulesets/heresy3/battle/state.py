"""What this edition keeps track of. A unit's values are kept under its leading piece."""

from __future__ import annotations

from rules_engine.battle.state import Key

Ids = tuple[str, ...]

START, MOVEMENT, SHOOTING, ASSAULT, END = PHASES = (
    "Start",
    "Movement",
    "Shooting",
    "Assault",
    "End",
)
BATTLE_TURNS = 4

SUB_PHASE = Key("sub-phase", "", "phase")
FIRST_PLAYER = Key("first player", 0)
DANGEROUS = Key("dangerous terrain", False)
"""Whether the table has any."""

MOVED = Key("moved", "", "turn")
"""`Moved`, `Rushed`, `Arrived`, `Embarked`, `Disembarked` or `Held`; empty if it has not."""
JUST_MOVED: Key[Ids] = Key("just moved", (), "phase")
"""The units whose move the other player may still react to."""
RESERVE_ROLLED = Key("reserve rolled", False, "turn")
DEEP_STRUCK = Key("deep struck", False, "turn")
NO_CHARGE = Key("no charge", "", "turn")
"""Why a unit cannot charge, after the way in which it arrived."""
DISORDERED = Key("disordered", False, "turn")
INFILTRATED = Key("infiltrated", False)
SCATTERED = Key("out of coherency", False)
USED = Key("used", False, "phase")
"""By `rule unit`: a rule that works once in a phase."""

SHOT_AT: Key[Ids] = Key("shot at", (), "turn")
UNFIRED: Key[Ids] = Key("unfired", (), "phase")
"""The weapons that a vehicle which splits its fire has left."""
SPENT: Key[Ids] = Key("spent", ())
"""A piece's Limited weapons, once for each use."""
SHIELDS_LOST = Key("shields lost", 0)
PHAGE: Key[Ids] = Key("phage", ())
"""The characteristics of a piece that are 1 lower for the battle."""
TAKES_FIRST = Key("takes first", "")
"""The kind of model that a unit's owner allocates wounds to first."""
ALLOCATED = Key("allocated", False, "turn")
"""Whether its owner has been asked that this turn."""
CHECKS_DUE: Key[tuple[tuple[str, int, str], ...]] = Key("checks due", (), "phase")
"""For the Morale sub-phase: a status, the penalty, and the cause."""
THINNED = Key("thinned", False, "phase")
FUSES: Key[Ids] = Key("fuses", ())
"""Destroyed models that have yet to roll for Explodes."""

REACTED = Key("reacted", False, "turn")
MANIFESTED = Key("manifested", False, "turn")
BOONS: Key[Ids] = Key("boons", (), "phase")
"""The powers and reactions in effect on a unit, by name."""
STILLED = Key("stilled", False)
"""Under Tranquillity, until its caster's next turn."""

CHARGE = Key("charge", "", "turn")
"""`Charged` or `Charge failed`."""
PURSUED = Key("pursued", False)
"""It caught an enemy in an Aftermath, so its next fight is as after a charge."""
COMBAT = Key("combat", 0, "phase")
"""The number of the combat that a unit began the Challenge sub-phase in."""
POINTS = Key("resolution points", 0, "phase")
"""By `combat player`."""
DUELLED: Key[Ids] = Key("duelled", (), "phase")
DISGRACED: Key[Ids] = Key("disgraced", (), "turn")
AFLAME = Key("aflame", 0, "phase")

AT_OBJECTIVE: Key[Ids] = Key("at objective", ())
"""By marker, the units that were last known to be in range."""
RAIDED: Key[tuple[int, ...]] = Key("raided", (), "turn")
"""By player, the markers that Vanguard has scored for."""
MOURNED = Key("mourned", False)
"""Whether a piece's destruction has been scored."""
ACHIEVED: Key[Ids] = Key("achieved", ())
COUNTER_OFFENSIVE = Key("counter-offensive", False, "round")

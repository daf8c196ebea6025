"""This game's own entries in a battle's state. Most belong to a unit."""

from rules_engine.battle.state import Key

Words = tuple[str, ...]
Levels = tuple[tuple[str, int], ...]

ZONE_ORDER: Key[tuple[int, ...]] = Key("zone order", ())
TURN_ORDER: Key[tuple[int, ...]] = Key("turn order", ())
TURN = Key("turn", 0)
"""How many turns have begun."""
BAND = Key("band", 0)
OBJECTIVES = Key("objectives", 0)
DANGER = Key("danger", False)
"""Whether any terrain is dangerous."""
VALUES: Key[tuple[tuple[str, str], ...]] = Key("values", ())
"""What players gave for stats that their data leaves open."""

HOLDERS: Key[Words] = Key("holders", ())
"""By player and objective: who was there when it was last scored."""
RANGE = Key("range", 0)
"""By firer and target: how far apart they last were."""
BOUGHT: Key[tuple[tuple[str, Words], ...]] = Key("bought", ())
"""A player's stratagems, each with the units chosen for it."""
FATE = Key("fate", 0)
FATE_KEPT = Key("fate kept", False, "turn")
HAS_PLAYED = Key("has played", False)
SECTORS: Key[tuple[int, ...]] = Key("sectors", (), "round")

PRICE = Key("price", 0)
"""Where it is not the piece's own, as for a bastion."""
CREDITED: Key[tuple[int, ...]] = Key("credited", ())
"""The players who have had kill points for it."""
GAINED: Key[Levels] = Key("gained", ())
PASSING: Key[Levels] = Key("passing", (), "turn")
"""Rules gained for this turn."""
POWERS: Key[Words] = Key("powers", ())
"""The psychic powers in effect until its next turn."""
TRIED: Key[Words] = Key("tried", (), "turn")
WEAPONS_LOST: Key[Levels] = Key("weapons lost", ())
"""For each vehicle with Damaged - Weapons results, its group and their number."""
SPENT: Key[tuple[tuple[str, str], ...]] = Key("spent", ())
"""What can be used once and has been, by group and name."""
REELING: Key[Levels] = Key("reeling", ())
"""Groups hit by Stun, each with the turn in which it strikes last."""
LOSE_FIRST: Key[str | None] = Key("lose first", None)
"""The group that its owner gives up first; None until asked."""
DRILL = Key("drill", False)

FORCE = Key("force", "")
"""The strike force that it was put in."""
ARRIVAL = Key("arrival", "edge")
DUE = Key("due", False)
"""Whether it has passed its reserve roll, or needs none."""
ARRIVED = Key("arrived", "", "turn")
INFILTRATED = Key("infiltrated", False, "round")

ACTED = Key("acted", 0, "round")
"""The turn of this cycle in which it acts."""
MOVED = Key("moved", False)
"""As a target, until its next Movement phase (R48)."""
DID = Key("did", "", "turn")
"""Its Move action."""
SPEED = Key("speed", 0, "turn")
"""A Move value that was rolled."""
FELL_SHORT = Key("fell short", False, "turn")
CALM = Key("calm", False, "turn")
ASSAULTED: Key[Words] = Key("assaulted", (), "turn")
"""The enemies that it moved into combat with."""
WAS_LOCKED = Key("was locked", False, "turn")
"""Whether it was in a combat that was already running."""
STRAFING: Key[Words | None] = Key("strafing", None, "turn")
"""The only targets that it has after an attack run."""
WATCHING = Key("watching", False, "turn")
BOMBED = Key("bombed", False, "turn")
DISEMBARKED = Key("disembarked", False, "turn")
BOARDED = Key("boarded", 0)
"""The cycle in which it embarked."""

FOUGHT = Key("fought", False, "turn")
FLED = Key("fled", False, "turn")
BROKE_OFF = Key("broke off", False, "turn")
SHOT = Key("shot", False, "turn")
BUSY: Key[Words] = Key("busy", (), "turn")
"""Its members whose Shooting action went on something else."""
DEFENDED = Key("defended", False, "turn")
TESTED = Key("tested", False, "turn")
GROUNDED = Key("grounded", False, "turn")
SCREENED = Key("screened", False, "turn")
SPOTTED = Key("spotted", False, "turn")
"""A flyer marked by Incoming!"""
STEP = Key("step", 0, "turn")
"""How far through the Consolidation phase's steps it has gone."""
MAY_DRAW_BACK = Key("may draw back", False, "turn")
PARTED: Key[Words] = Key("parted", (), "turn")

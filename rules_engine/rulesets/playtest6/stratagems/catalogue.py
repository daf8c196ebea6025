"""The 28 stratagems: what each costs, how often it can be bought, and what it lets you choose."""

from dataclasses import dataclass
from typing import Literal

STANDARD_LONG_EDGE = 72
TRAININGS = ("Tank Hunter", "Shielded", "Stubborn")


@dataclass(frozen=True)
class Stratagem:
    key: str
    name: str
    cost: int
    summary: str
    repeatable: bool = False
    """Any other is bought once in the whole game, across all players (R194)."""
    chooses: Literal["", "unit", "vehicle"] = ""
    places: str = ""
    """The piece of terrain it places."""
    count: int = 1
    """How many it chooses or places, each time it is bought, for every `per`."""
    per: Literal["", "1000 points", "48 inches"] = ""
    options: tuple[str, ...] = ()
    """Of which the buyer picks one."""

    def allowance(self, points_limit: float, long_edge: int = STANDARD_LONG_EDGE) -> int:
        """How many units or pieces one purchase covers. Only full steps count, and at least one."""
        steps = {"": 1, "1000 points": int(points_limit // 1000), "48 inches": long_edge // 48}
        return self.count * max(1, steps[self.per]) if self.chooses or self.places else 0


_ALL = (
    Stratagem(
        "battle-fate",
        "Battle Fate",
        1,
        "Once in the game, re-roll one of your own rolls: to hit, to wound, a save, penetration, "
        "a sweeping advance, or a terrain, morale or characteristic test.",
        repeatable=True,
    ),
    Stratagem(
        "special-training",
        "Special Training",
        1,
        "One of your units gains Tank Hunter, Shielded or Stubborn.",
        repeatable=True,
        chooses="unit",
        options=TRAININGS,
    ),
    Stratagem(
        "defensive-line",
        "Defensive Line",
        1,
        "Before deployment, set up barricades up to 7″ long anywhere: difficult terrain, 5+ cover.",
        repeatable=True,
        places="barricade",
        count=3,
    ),
    Stratagem(
        "comm-link", "Comm Link", 1, "One more reserve die in every game cycle.", repeatable=True
    ),
    Stratagem(
        "weathered-bastion",
        "Weathered Bastion",
        1,
        "20 points towards bastions and their upgrades, which deploy with your army.",
        repeatable=True,
    ),
    Stratagem("its-a-trap", "It's a Trap!", 1, "No side's infiltrators can assault in cycle 1."),
    Stratagem("orbital-surveillance", "Orbital Surveillance", 2, "You deploy last."),
    Stratagem(
        "minefield",
        "Minefield",
        2,
        "After deployment, each minefield makes a piece of rough terrain dangerous to all sides, "
        "with tests failed on a 1 or 2.",
        places="minefield",
        per="48 inches",
    ),
    Stratagem(
        "fire-at-will",
        "Fire at Will",
        2,
        "Your units within 3″ of a Seize Ground objective have Overwatch.",
    ),
    Stratagem(
        "battle-address",
        "Battle Address",
        2,
        "Your units take pinning checks on Leadership 10, before modifiers.",
    ),
    Stratagem("warp-calm", "Warp Calm", 2, "Your psykers' Psychic Counters succeed on 4+."),
    Stratagem(
        "air-defences",
        "Air Defences",
        2,
        "Every weapon in the chosen units gains Anti-Aircraft.",
        chooses="unit",
        per="1000 points",
    ),
    Stratagem(
        "perfect-timing",
        "Perfect Timing",
        2,
        "Chosen units held in reserve arrive in cycle 3 without a roll, and add no reserve die.",
        chooses="unit",
        count=2,
        per="1000 points",
    ),
    Stratagem(
        "preliminary-bombardment",
        "Preliminary Bombardment",
        3,
        "Before deployment, fire D3 shots that scatter 3D6″. Each leaves a crater, in place of "
        "any terrain it lands on. No model is harmed.",
    ),
    Stratagem(
        "call-to-duty",
        "Call to Duty",
        3,
        "The chosen vehicles can hold objectives.",
        chooses="vehicle",
        per="1000 points",
    ),
    Stratagem("counter-offensive", "Counter Offensive", 3, "Night Fighting for all in cycle 1."),
    Stratagem(
        "urban-warfare",
        "Urban Warfare",
        3,
        "Before deployment, add ruins of up to 12″ × 12″ anywhere, with 5+ cover.",
        places="ruin",
        per="48 inches",
    ),
    Stratagem("frontal-assault", "Frontal Assault", 4, "Your whole army has assault grenades."),
    Stratagem(
        "gravity-traps",
        "Gravity Traps",
        4,
        "In their first Movement phase, enemy units move as if in difficult terrain.",
    ),
    Stratagem(
        "propaganda",
        "Propaganda",
        4,
        "Name one entry in an opponent's list. Your army has Preferred Enemy against any unit "
        "with a model from it.",
    ),
    Stratagem(
        "skyshield-landing-pad",
        "Skyshield Landing Pad",
        4,
        "Set up a pad of up to 16″ × 16″, centred in your zone. Your reserves can enter there.",
    ),
    Stratagem(
        "short-range-scanners",
        "Short Range Scanners",
        4,
        "Your Defensive Fire reaches deep strikers at 18″, up from 12″.",
    ),
    Stratagem(
        "surprise-attack",
        "Surprise Attack",
        6,
        "The chosen units gain Outflank and may enter by the enemy's long edge. Enemy deep "
        "strikes within 24″ of them are critical.",
        chooses="unit",
        per="1000 points",
    ),
    Stratagem("camouflage", "Camouflage", 6, "Your army is Veiled (2) until its first turn."),
    Stratagem(
        "harrying-the-rear",
        "Harrying the Rear",
        6,
        "Opponents roll at most one reserve die for each unit or strike force, and your "
        "outflankers may enter by the enemy's long edge.",
    ),
    Stratagem("night-raid", "Night Raid", 12, "Night Fighting for all, in every cycle."),
    Stratagem(
        "rich-supplies",
        "Rich Supplies",
        12,
        "Your weapons are twin-linked against targets within 6″.",
    ),
    Stratagem(
        "battlefield-analysis",
        "Battlefield Analysis",
        12,
        "Enemy cover saves are never better than 5+, whatever modifies them.",
    ),
)

STRATAGEMS = {stratagem.key: stratagem for stratagem in _ALL}

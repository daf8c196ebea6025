"""The three places where players may choose between readings of the draft."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class HouseRules:
    bailers_quarter: bool = True
    seize_the_initiative: bool = False
    melta_adds_dice: bool = False


class Switch(NamedTuple):
    key: str
    """The field of `HouseRules`."""
    name: str
    effect: str


SWITCHES = (
    Switch(
        "bailers_quarter",
        "The bailer's quarter",
        "Of two players, the one who bails also gets a quarter of their own last bid.",
    ),
    Switch(
        "seize_the_initiative",
        "Seize the Initiative",
        "After the others have bought, the winner rolls a D6. A 6 gives a quarter of their bid "
        "to spend.",
    ),
    Switch(
        "melta_adds_dice",
        "Melta adds both dice",
        "At half range a melta weapon adds its two penetration dice instead of keeping the higher.",
    ),
)

"""How the levels differ. They weigh the same things, and the easy one weighs them badly."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Temperament:
    skilled: bool
    """Whether it works out exact odds for its targets, and takes trouble over lesser choices."""
    ambition: float
    """How much of an objective's points it sees."""
    caution: float
    """How much it minds the harm that it may come to."""
    whim: float
    """The spread, in victory points, of what it adds by chance to the value of each move."""
    squint: float
    """The spread of its error in judging a distance, as a share of that distance."""


TEMPERAMENTS = {
    "easy": Temperament(skilled=False, ambition=0.12, caution=0, whim=0.45, squint=0.2),
    "hard": Temperament(skilled=True, ambition=1, caution=0.7, whim=0.002, squint=0.05),
}

"""The Weathered Bastion. The draft lost its prices, so these are defaults to edit (R170)."""

from __future__ import annotations

from dataclasses import dataclass

from rules_engine.catalogue.model import Characteristic, Profile

STRATAGEM = "weathered-bastion"
POINTS_PER_SP = 20
CAPACITY = 25
BATTLEMENTS = "Battlements"
UPGRADES = (BATTLEMENTS, "Comm Station", "Orbital Defences")
WEAPONS = "Four flamers, one on each side"


@dataclass(frozen=True)
class Prices:
    bastion: int = 40
    upgrade: int = 20


@dataclass(frozen=True)
class Bastion:
    """It takes no slot, is never held in reserve, and admits only its own player's troops."""

    upgrade: str = ""
    member: str = ""
    """In a team, whose it is."""

    @property
    def name(self) -> str:
        return f"Weathered Bastion with {self.upgrade}" if self.upgrade else "Weathered Bastion"

    @property
    def is_open_topped(self) -> bool:
        return self.upgrade == BATTLEMENTS

    def points(self, prices: Prices) -> int:
        return prices.bastion + (prices.upgrade if self.upgrade else 0)

    @property
    def profile(self) -> Profile:
        columns = {
            "Type": "Fortification, Open-Topped" if self.is_open_topped else "Fortification",
            "BS": "3",
            "Front": "12",
            "Side": "12",
            "Rear": "12",
            "Transport Capacity": str(CAPACITY),
            "Fire Points": "4 front, 1 each side, 1 rear",
            "Access Points": "3 front, 1 rear",
        }
        figures = tuple(Characteristic(name, value) for name, value in columns.items())
        return Profile(STRATAGEM, self.name, type_name="Vehicle", characteristics=figures)

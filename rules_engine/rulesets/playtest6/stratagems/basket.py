"""What one player buys with their Strategy Points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from rules_engine.rulesets.playtest6.stratagems import bastion
from rules_engine.rulesets.playtest6.stratagems.bastion import Bastion
from rules_engine.rulesets.playtest6.stratagems.catalogue import STRATAGEMS


@dataclass(frozen=True)
class Purchase:
    """One stratagem, bought once."""

    key: str
    units: tuple[str, ...] = ()
    """The ids of the units chosen for it."""
    option: str = ""


@dataclass(frozen=True)
class Basket:
    purchases: tuple[Purchase, ...] = ()
    bastions: tuple[Bastion, ...] = ()

    @property
    def cost(self) -> int:
        return sum(STRATAGEMS[p.key].cost for p in self.purchases if p.key in STRATAGEMS)

    @property
    def bastion_points(self) -> int:
        """What it gives to spend on bastions."""
        return bastion.POINTS_PER_SP * self.times(bastion.STRATAGEM)

    def times(self, key: str) -> int:
        return sum(purchase.key == key for purchase in self.purchases)

    def adding(self, key: str) -> Basket:
        return replace(self, purchases=(*self.purchases, Purchase(key)))

    def dropping(self, key: str) -> Basket:
        """Without the latest purchase of a stratagem. Bastions go with the last of theirs."""
        last = max((i for i, each in enumerate(self.purchases) if each.key == key), default=None)
        rest = Basket(tuple(each for i, each in enumerate(self.purchases) if i != last))
        return replace(rest, bastions=self.bastions) if rest.bastion_points else rest

    def to_document(self) -> dict[str, Any]:
        return {
            "purchases": [{**asdict(each), "units": list(each.units)} for each in self.purchases],
            "bastions": [asdict(each) for each in self.bastions],
        }

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Basket:
        return cls(
            tuple(
                Purchase(p["key"], tuple(p["units"]), p["option"]) for p in document["purchases"]
            ),
            tuple(Bastion(**each) for each in document["bastions"]),
        )

"""What a roster keeps for this ruleset: its stratagem plan, house rules, team and prices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from rules_engine.errors import UnreadableInput
from rules_engine.roster.model import Roster
from rules_engine.rulesets.playtest6.house_rules import HouseRules
from rules_engine.rulesets.playtest6.stratagems.basket import Basket
from rules_engine.rulesets.playtest6.stratagems.bastion import Prices
from rules_engine.rulesets.playtest6.stratagems.catalogue import STANDARD_LONG_EDGE

KEY = "playtest6"
VERSION = 1


@dataclass(frozen=True)
class Setup:
    plan: Mapping[int, Basket] = field(default_factory=dict)
    """What to buy, by the number of Strategy Points there are to spend."""
    house_rules: HouseRules = field(default_factory=HouseRules)
    prices: Prices = field(default_factory=Prices)
    long_edge: int = STANDARD_LONG_EDGE
    is_team: bool = False
    members: Mapping[str, str] = field(default_factory=dict)
    """In a team army, who commands each detachment, by force id."""


def plan_for(plan: Mapping[int, Basket], points: int) -> int | None:
    """The largest planned budget that `points` Strategy Points can pay for."""
    return max((budget for budget in plan if budget <= points), default=None)


def setup_of(roster: Roster) -> Setup:
    return from_document(roster.extras[KEY]) if KEY in roster.extras else Setup()


def with_setup(roster: Roster, setup: Setup) -> Roster:
    others = {key: value for key, value in roster.extras.items() if key != KEY}
    extras = others if setup == Setup() else {**others, KEY: to_document(setup)}
    return replace(roster, extras=extras)


def to_document(setup: Setup) -> dict[str, Any]:
    return {
        "version": VERSION,
        "plan": {str(budget): setup.plan[budget].to_document() for budget in sorted(setup.plan)},
        "house_rules": asdict(setup.house_rules),
        "prices": asdict(setup.prices),
        "long_edge": setup.long_edge,
        "is_team": setup.is_team,
        "members": dict(setup.members),
    }


def from_document(document: Mapping[str, Any]) -> Setup:
    if document.get("version") != VERSION:
        raise UnreadableInput(
            f"This stratagem plan is stored in format {document.get('version')}; "
            f"this release of Rollcall reads format {VERSION}."
        )
    plan = {int(budget): Basket.from_document(kept) for budget, kept in document["plan"].items()}
    return Setup(
        dict(sorted(plan.items())),
        HouseRules(**document["house_rules"]),
        Prices(**document["prices"]),
        document["long_edge"],
        document["is_team"],
        document["members"],
    )

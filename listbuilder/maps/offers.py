"""The maps that somebody can play on. Shapely is loaded only when they are asked for."""

import random
from dataclasses import dataclass

from listbuilder.maps.models import SavedMap
from rules_engine.battle.geometry.maps import Map
from rules_engine.battle.tabletop import Tabletop
from rules_engine.errors import MissingData
from rules_engine.rulesets import RULESETS

RANDOM = "random"


@dataclass(frozen=True)
class Offer:
    key: str
    layout: Map
    is_own: bool = False


def tabletops() -> dict[str, Tabletop]:
    """By the key of each ruleset that can be played on screen."""
    games = {key: ruleset.battle for key, ruleset in RULESETS.items()}
    return {key: rules.tabletop for key, rules in games.items() if rules and rules.tabletop}


def tabletop_of(ruleset: str) -> Tabletop:
    if (tabletop := tabletops().get(ruleset)) is None:
        raise MissingData("That game cannot be played on screen.")
    return tabletop


def ready_made(ruleset: str) -> list[Offer]:
    from rules_engine.battle.geometry import layouts

    return [Offer(*pair) for pair in layouts.ready_made(tabletop_of(ruleset)).items()]


def own(user: object, ruleset: str) -> list[Offer]:
    saved = SavedMap.objects.owned_by(user).filter(ruleset=ruleset)
    return [Offer(str(each.pk), each.layout, is_own=True) for each in saved]


def offers(user: object, ruleset: str) -> dict[str, Offer]:
    return {each.key: each for each in (*ready_made(ruleset), *own(user, ruleset))}


def at_random(ruleset: str) -> Map:
    from rules_engine.battle.geometry import layouts

    return layouts.random_map(tabletop_of(ruleset), random.Random())

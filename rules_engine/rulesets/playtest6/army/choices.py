"""Army-wide choices, such as Chapter Tactics, which older data lists among the units."""

from rules_engine.catalogue.model import InfoLink, Profile
from rules_engine.catalogue.options import Option
from rules_engine.roster.nodes import Node
from rules_engine.roster.units.kinds import is_stat_line

_OUTSIDE_THE_CHART = ("", "no force org slot", "no foc", "primary detachment")
_DEPTH = 2
"""A formation holds units, and they hold the models."""


def is_army_wide(top: Node) -> bool:
    """A free upgrade or bare switch that fills no slot, has no keywords and holds no model."""
    option = top.option
    if top.missing or top.role.casefold() not in _OUTSIDE_THE_CHART:
        return False
    if option.type != "upgrade" and option.contents.options:
        return False
    has_keywords = any(category != option.primary for category in option.categories)
    return not has_keywords and not any(option.prices.values()) and not _has_models(option, _DEPTH)


def _has_models(option: Option, depth: int) -> bool:
    for item in option.info:
        found = option.faction.info(item.target_id) if isinstance(item, InfoLink) else item
        if isinstance(found, Profile) and is_stat_line(option.faction.typed(found)):
            return True
    return depth > 0 and any(_has_models(inner, depth - 1) for inner in option.contents.entries)

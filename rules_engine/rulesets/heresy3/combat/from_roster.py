"""A roster's unit as a side, and how far a profile can be read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from rules_engine.catalogue.model import Profile
from rules_engine.combat.from_units import side_of, stats_of, weapon_of
from rules_engine.combat.rules import Reading
from rules_engine.combat.sides import Models, Side
from rules_engine.errors import UnreadableInput
from rules_engine.roster.units import Unit
from rules_engine.rulesets.heresy3.combat.reading import read_arm, read_groups
from rules_engine.rulesets.heresy3.combat.vocabulary import look_up

_RANKS = ("specialist", "sergeant", "champion", "command", "paragon")
_MUSTERING = re.compile(r"(?i)\bdetachments?\b|\bunlock|^prime\b")


def side(unit: Unit, attached: Sequence[Unit] = ()) -> Side:
    """Traits become keywords. The rank and file come first, so that they are the first to fall."""
    whole = side_of(unit, attached)
    profiles = [profile for each in (unit, *attached) for profile in each.abilities]
    traits = {profile.name for profile in profiles if profile.type_name == "Traits"}
    models = [_with_traits(models, traits) for models in whole.models]
    return replace(whole, models=tuple(sorted(models, key=_rank)))


def _with_traits(models: Models, traits: set[str]) -> Models:
    own = [rule.name for rule in models.rules if rule.name in traits and not look_up(rule.name)]
    rules = [
        rule
        for rule in models.rules
        if rule.name not in own and (rule.text or not _MUSTERING.search(rule.name))
    ]
    return replace(models, rules=tuple(rules), keywords=(*models.keywords, *own))


def _rank(models: Models) -> tuple[int, int]:
    kind = models.stats.get("type", "").casefold()
    rank = max((place for place, word in enumerate(_RANKS) if word in kind), default=-1)
    return rank, -models.count


def reading(profile: Profile) -> Reading | None:
    stats = stats_of(profile)
    try:
        if stats.keys() >= {"AP", "D"}:
            asked = bool(read_arm(weapon_of(profile)).questions)
        elif "BS" in stats:
            asked = bool(read_groups(Models(profile.name, 1, stats), Side("", ()))[0].questions)
        else:
            return None
    except UnreadableInput:
        return "unread"
    return "special" if asked else "read"

"""Which models count as the same miniature, and which of them a unit or a faction takes.

A miniature outlives an edition and its ids, so a kind goes by its faction's name and its own.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from listbuilder.codices import samples
from listbuilder.rosters.builder.wording import plain
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import Profile
from rules_engine.roster import slots
from rules_engine.roster.offers import Offer
from rules_engine.roster.units import Unit, names
from rules_engine.roster.units.lookup import offered
from rules_engine.rulesets import Ruleset, ruleset_for

NAME_LENGTH = 200
_MORE = frozenset({"add", "additional", "extra", "may", "replace"})
_TAG = re.compile(r"\s*\[[^\]]*\]")
_LOADOUT = re.compile(r"(?i)\s(?:with\b|w/|w\\|\().*")


@dataclass(frozen=True)
class Kind:
    key: str
    """Both names, without case, punctuation or plurals. It is stored: a change needs migrating."""
    faction: str = field(compare=False)
    name: str = field(compare=False)

    @classmethod
    def named(cls, faction: str, name: str) -> "Kind":
        faction, name = faction[:NAME_LENGTH].strip(), name[:NAME_LENGTH].strip()
        return cls(f"{_folded(faction)}/{_folded(name)}", faction, name)


def _folded(name: str) -> str:
    words = re.findall(r"[^\W_]+", name.casefold())
    return " ".join("".join(names.words(w)) or w if w.isalpha() else w for w in words)


def faction_name(catalogue_name: str) -> str:
    """One edition's `Necrons` is the next one's `Xenos - Necrons`."""
    return _TAG.sub("", plain(catalogue_name)).rpartition(" - ")[2]


def _kind(catalogue_name: str, name: str, lines: Sequence[Profile]) -> Kind:
    """A loadout makes another miniature only if the stat line is named for it too."""
    name = names.counted(_TAG.sub("", plain(name)))[1] or name
    if not any(_folded(name) == _folded(names.without_band(line.name)) for line in lines):
        name = _LOADOUT.sub("", name)
    return Kind.named(faction_name(catalogue_name), name)


def needed(units: Iterable[Unit]) -> Counter[Kind]:
    found: Counter[Kind] = Counter()
    for unit in units:
        for group in () if unit.node.missing else unit.models:
            faction = unit.node.force.option.faction.name
            found[_kind(faction, group.name, group.profiles)] += group.count
    return found


def of_faction(data: GameData, catalogue_id: str) -> dict[str, dict[Kind, str]]:
    """By role, each kind of model that the faction offers, and the first unit that takes it."""
    ruleset, faction = ruleset_for(data), data.faction(catalogue_id)
    forces = list(samples.new_forces(data, catalogue_id))
    offers = filter(None, (samples.offer_in(forces, option) for option in faction.roots.entries))
    by_role: dict[str, dict[Kind, str]] = {}
    seen: set[Kind] = set()
    chart = list(slots.chart(forces[0])) if forces else []

    def place(offer: Offer) -> tuple[int, str]:
        role = offer.carrier.primary
        return chart.index(role) if role in chart else len(chart), offer.name.casefold()

    for offer in sorted(offers, key=place):
        if offer.carrier.hidden and not ruleset.optional_content(offer.carrier):
            continue
        for kind in _in_offer(ruleset, faction.name, offer):
            if kind not in seen:
                seen.add(kind)
                role = plain(offer.carrier.role) or "Other"
                by_role.setdefault(role, {})[kind] = plain(offer.name)
    return by_role


def _in_offer(ruleset: Ruleset, catalogue_name: str, offer: Offer) -> list[Kind]:
    """The models that a unit comes with, then those that it may add."""
    units = ruleset.units(offer.preview)
    optional = [
        _kind(catalogue_name, name, lines)
        for unit in units
        for name, entry_type, lines in offered(unit.node.option)
        if _is_a_model(name, entry_type, lines)
    ]
    return [*needed(units), *optional]


def _is_a_model(name: str, entry_type: str, lines: Sequence[Profile]) -> bool:
    """Data calls some models upgrades, and names some by a sentence that asks for more of one."""
    if any(names.stem(name) == names.stem(line.name) for line in lines):
        return True
    return entry_type == "model" and not names.has_any(name, _MORE)

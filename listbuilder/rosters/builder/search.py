"""The weapons that a unit can take, by which the unit list is searched."""

from weakref import WeakKeyDictionary

from rules_engine.catalogue.faction import Faction
from rules_engine.catalogue.model import Entry, InfoLink, Profile
from rules_engine.catalogue.options import Option

_known: WeakKeyDictionary[Faction, dict[Entry, frozenset[str]]] = WeakKeyDictionary()


def weapons_of(option: Option) -> list[str]:
    """Read from the entries, so that the options of units never opened are never built."""
    known = _known.setdefault(option.faction, {})
    found = (_weapons(option.faction, layer, known) for layer in option.layers)
    return sorted(frozenset[str]().union(*found))


def _weapons(faction: Faction, entry: Entry, known: dict[Entry, frozenset[str]]) -> frozenset[str]:
    if entry not in known:
        items = (faction.info(i.target_id) if isinstance(i, InfoLink) else i for i in entry.info)
        profiles = [faction.typed(item) for item in items if isinstance(item, Profile)]
        names = {p.name.strip("➤ ") for p in profiles if "weapon" in p.type_name.casefold()}
        target = faction.entry(entry.target_id) if entry.target_id else None
        for inner in (*entry.children, target):
            if inner is not None and not inner.hidden:
                names |= _weapons(faction, inner, known)
        known[entry] = frozenset(names)
    return known[entry]

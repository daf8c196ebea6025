"""The names that a form suggests: the codex's own, and the rules that its ruleset knows."""

from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.library import LEVEL
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.references import GEAR, parts
from rules_engine.formats.codex.systems import SYSTEMS
from rules_engine.rulesets import RULESETS


def _known_rules(codex: Document) -> tuple[str, ...]:
    combat = RULESETS[codex["ruleset"]].combat
    return combat.known_rules if combat else ()


def suggestions(codex: Document) -> dict[str, list[str]]:
    """By the id of the page's list."""
    system = SYSTEMS[codex["ruleset"]]
    gear = [name for section in GEAR for name in codex.get(section, ())]
    units = list(codex.get("units", ()))
    own_slots = [slot for chart in codex.get("charts", {}).values() for slot in chart["slots"]]
    lists = {
        "gear": gear,
        "offers": [*gear, *codex.get("armouries", ())],
        "units": units,
        "things": [*gear, *units],
        "rules": [*_known_rules(codex), *system.rules, *codex.get("rules", ())],
        "slots": [*system.slots, *own_slots],
    }
    return {
        key: sorted({fold(name): name for name in names}.values(), key=fold)
        for key, names in lists.items()
    }


def admit_known_rules(codex: Document) -> None:
    """A rule that the ruleset applies may be named without a text; the file needs an empty one."""
    known = {fold(LEVEL.sub("", name)) for name in _known_rules(codex)}
    worded = {*map(fold, (*SYSTEMS[codex["ruleset"]].rules, *codex.get("rules", ())))}
    named = [name for part in parts(codex) for name in part.get("rules", ())]
    for name in (*named, *codex.get("army_rules", ())):
        plain = fold(LEVEL.sub("", name))
        if plain in known and worded.isdisjoint((plain, fold(name))):
            codex.setdefault("rules", {})[name] = ""
            worded.add(fold(name))

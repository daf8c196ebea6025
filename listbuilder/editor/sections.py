"""The parts of a codex that the editor lists, and what each says of its items."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from listbuilder.editor.forms import items
from listbuilder.editor.forms.profiles import Attack
from listbuilder.editor.forms.units import Unit
from rules_engine.formats.codex.documents import Document
from rules_engine.formats.codex.references import GEAR, follow_rename
from rules_engine.formats.codex.systems import System


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    noun: str
    form: type[items.Item]
    about: str = ""
    summary: Callable[[System, Any], str] = lambda system, item: ""
    has_ids: bool = True

    @property
    def rivals(self) -> tuple[str, ...]:
        """The sections whose names must differ from this one's."""
        shared = (*GEAR, "armouries")
        return shared if self.key in shared else (self.key,)

    def item(self, codex: Document, name: str) -> Any:
        """None if there is no such item."""
        if self is DETAILS:
            return {key: codex[key] for key in ("codex", "about", "army_rules") if key in codex}
        return codex.get(self.key, {}).get(name)

    def users(self, codex: Document, name: str) -> list[tuple["Section", str]]:
        """Whatever names an item."""
        changed = follow_rename(codex, self.key, name, f"{name} renamed")
        found = [
            (section, other)
            for section in SECTIONS.values()
            for other, item in codex.get(section.key, {}).items()
            if changed[section.key][other] != item
        ]
        is_army_rule = self.key == "rules" and changed.get("army_rules") != codex.get("army_rules")
        return [*found, (DETAILS, codex["codex"])] if is_army_rule else found


def _unit(system: System, unit: Document) -> str:
    models = (f"{m.get('count', '1')} {name}" for name, m in unit.get("models", {}).items())
    return ", ".join(models) or str(unit.get("type", "Infantry"))


def _weapon(system: System, weapon: Document) -> str:
    def printed(attack: Attack) -> str:
        cells = (f"{column} {cell}" for column, cell in attack.stats.items())
        return ", ".join([*cells, *attack.rules])

    lines = items.Weapon.load(system, "", weapon).lines
    return " · ".join(f"{a.mode}: {printed(a)}" if a.mode else printed(a) for a in lines)


def _text(system: System, gear: Document) -> str:
    return str(gear.get("text") or ", ".join(gear.get("rules", ())))


def _prices(system: System, choices: Document) -> str:
    return ", ".join(f"{name} {each.get('points', '0')}" for name, each in choices.items())


def _slots(system: System, chart: Document) -> str:
    return ", ".join(f"{slot} {count}" for slot, count in chart["slots"].items())


DETAILS = Section("details", "Details", "codex", items.Details, has_ids=False)
SECTIONS = {
    section.key: section
    for section in (
        Section("units", "Units", "unit", Unit, "Squads, characters and vehicles.", _unit),
        Section("weapons", "Weapons", "weapon", items.Weapon, "Guns and blades.", _weapon),
        Section(
            "wargear",
            "Wargear",
            "wargear",
            items.Wargear,
            "Armour, mounts and tools, which can change their bearer's stats.",
            _text,
        ),
        Section("powers", "Powers", "power", items.Power, "Psychic powers and the like.", _text),
        Section(
            "rules",
            "Rules",
            "rule",
            items.Rule,
            "Special rules of your own. The ruleset's common ones need no entry here.",
            lambda system, text: str(text),
            has_ids=False,
        ),
        Section(
            "armouries",
            "Armouries",
            "armoury",
            items.Armoury,
            "Price lists that several options can share.",
            _prices,
            has_ids=False,
        ),
        Section(
            "charts",
            "Charts",
            "chart",
            items.Chart,
            "Force organisation charts of your own. The ruleset's are always on offer too.",
            _slots,
        ),
    )
}
